//! Orders, formations and movement.

use linstock_core::{D6, Rule};
use linstock_engine::{Change, House, When};

use super::*;
use crate::combat::Formation;
use crate::staff::ORDERS;

/// How far north a unit can move from A7.
fn speed(troops: &str) -> usize {
    offered(&mut field(&[&format!("Unit at A7, {troops}")], &[]), "move Unit to A").len()
}

#[test]
fn each_arm_quality_and_formation_has_its_speed() {
    for (troops, cards) in [
        ("quality: line", 1),
        ("quality: elite", 1),
        ("quality: militia", 1),
        ("quality: light", 2),
        ("quality: light, formation: skirmish", 2),
        ("formation: column", 2),
        ("quality: light, formation: column", 4),
        ("formation: square", 0),
        ("arm: cavalry", 2),
        ("arm: cavalry, quality: light, formation: column", 6),
        ("arm: cavalry, dismounted: yes", 1),
        ("guns: 6", 1),
        ("guns: 6, formation: column", 2),
    ] {
        assert_eq!(speed(troops), cards, "{troops}");
    }
}

#[test]
fn speeds_come_from_the_tables_in_force() {
    let book = with_table("table: formation-speed\ncells: {line: 3, column: 2, skirmish: 1, square: 0}");
    assert_eq!(offered(&mut Drill::new(&scenario(&["Foot at A7"], &[]), &book, &[]), "move Foot to A").len(), 3);
}

#[test]
fn a_diagonal_is_one_card_and_the_board_has_edges() {
    let mut field = field(&["Foot at A4", "Square at D4, formation: square"], &[]);
    assert_eq!(offered(&mut field, "move Foot to "), ["A3", "B3", "B4", "A5", "B5"]);
    refuses(&mut field, "move Foot to C4", "it moves 1 card in line, and that is 2 away");
    refuses(&mut field, "move Foot to H4", "H4 is off the board");
    refuses(&mut field, "move Square to D3", "a square does not move");
}

#[test]
fn the_staff_has_only_so_many_orders_and_a_unit_takes_one() {
    let mut field = field(&["One at A7", "Two at B7", "Three at C7", "Four at D7"], &["Foe at A1"]);
    refuses(&mut field, "move Foe to A2", "the other side's turn");
    field.orders(&["form One in column"]);
    refuses(&mut field, "move One to A6", "one order a turn");
    field.orders(&["ready Two", "move 3 c6", "Form four SQUARE"]);
    refuses(&mut field, "ready \"Blue Reserve\"", "issued all its orders");
    assert_eq!(field.battle().orders(), ["done"]);
}

#[test]
fn formations_change_and_then_units_move_once_the_orders_are_out() {
    let mut field = field(&["Foot at A7", "Guard at B7"], &[]);
    field.orders(&["move Foot to A6", "form Guard in square"]);
    assert_eq!((place(&field, "Foot").as_str(), unit(&field, "Guard").formation.like), ("A7", Formation::Line));
    let story =
        "  Guard forms square.\n  Foot moves from A7 to A6.\n  The turn passes to Red, with 4 orders to issue.\n";
    assert_eq!(field.order("done", &[]), story);
}

#[test]
fn militia_never_move_two_turns_running() {
    let mut field = field(&["Levy at A7, quality: militia"], &[]);
    field.orders(&["move Levy to A6", "done", "done"]);
    refuses(&mut field, "move Levy to A5", "two turns running");
    field.orders(&["done", "done", "move Levy to A5", "done"]);
    assert_eq!(place(&field, "Levy"), "A5");
}

#[test]
fn a_move_passes_through_friends_but_cannot_end_on_one() {
    let mut field = field(&["Light at A7, quality: light", "One at A6", "Two at B6", "Three at B7"], &[]);
    refuses(&mut field, "move Light to A6", "taken by One");
    field.orders(&["move Light to A5"]);
    refuses(&mut field, "move Two to A5", "taken by Light");
    field.orders(&["move Two to A7", "done"]);
    assert_eq!([place(&field, "Light"), place(&field, "Two")], ["A5", "A7"]);
}

#[test]
fn a_move_stops_within_a_card_of_a_steady_enemy() {
    let mut field = field(&["Horse at A6, arm: cavalry"], &["Foe at B4"]);
    refuses(&mut field, "move Horse to A4", "stops on coming within a card");
    refuses(&mut field, "move Horse to B4", "taken by Foe");
    field.orders(&["umpire disorder Foe", "move Horse to A4"]);
}

#[test]
fn a_move_cannot_pass_through_even_a_disordered_enemy() {
    let mut field = field(&["Horse at A6, arm: cavalry"], &["Left at A5", "Right at B5"]);
    field.orders(&["umpire disorder Left", "umpire disorder Right"]);
    refuses(&mut field, "move Horse to A4", "cannot pass an enemy");
}

#[test]
fn a_unit_may_walk_away_from_an_enemy() {
    let mut field = field(&["Light at D4, quality: light"], &["Foe at D3"]);
    field.orders(&["move Light to D6", "done"]);
    assert_eq!(place(&field, "Light"), "D6");
}

#[test]
fn who_may_take_which_formation() {
    for (troops, formations) in [
        ("quality: elite", &["column", "square"][..]),
        ("quality: militia", &["column"]),
        ("quality: light", &["column", "skirmish", "square"]),
        ("quality: irregular", &["column", "skirmish", "square"]),
        ("arm: cavalry, quality: light", &["column"]),
        ("arm: cavalry, quality: irregular", &["column", "skirmish"]),
        ("arm: cavalry, dismounted: yes", &["column", "square"]),
        ("guns: 6, quality: light", &["column"]),
    ] {
        assert_eq!(
            offered(&mut field(&[&format!("Unit at A7, {troops}")], &[]), "form Unit in "),
            formations,
            "{troops}"
        );
    }
}

#[test]
fn cavalry_dismount_to_form_square_and_leave_it_to_mount() {
    let mut field = field(&["Horse at A7, arm: cavalry", "Foot at B7"], &[]);
    refuses(&mut field, "form Horse in square", "must dismount");
    refuses(&mut field, "mount Foot", "only cavalry");
    field.orders(&["dismount Horse", "done", "done", "form Horse in square", "done", "done", "mount Horse", "done"]);
    assert_eq!((unit(&field, "Horse").mounted, unit(&field, "Horse").formation.like), (true, Formation::Line));
}

#[test]
fn an_override_cannot_put_two_units_on_a_square() {
    let mut field = field(&["One at A7", "Two at D7"], &[]);
    assert!(field.refusal("umpire move Two to A7").contains("taken by One"));
    field.orders(&["move One to A6", "umpire move Two to A6"]);
    assert!(field.order("done", &[]).contains("One finds its way blocked"));
}

#[test]
fn a_house_rule_can_make_the_staff_throw_for_its_orders() {
    let rule = Rule::new(|play| play.roll(&D6, "for orders").and_then(|face| play.set(ORDERS, face)));
    let mut house = House::new("friction");
    house.change(
        "regiment",
        Change::Hook { procedure: "staff".into(), step: "orders".into(), when: When::After, rule },
        None,
    );
    let mut field: Field = Drill::new(&scenario(&[], &[]), &book().with_house(&house).unwrap(), &[2]);
    assert_eq!(field.game().orders_left, 2);
    assert!(field.order("done", &[5]).contains("Red, with 5 orders"));
}

#[test]
fn a_unit_goes_by_its_name_its_number_or_a_first_word_of_its_own() {
    let mut field = field(&["Old Guard at A7", "Young Guard at B7", "Young Line at C7"], &[]);
    field.orders(&["ready old", "ready 2"]);
    assert!(field.refusal("ready young").contains("choose from: Young Guard, Young Line"));
    assert!(field.refusal("ready 0").contains("unknown unit"));
    assert_eq!(field.game().issued, [0, 1]);
}
