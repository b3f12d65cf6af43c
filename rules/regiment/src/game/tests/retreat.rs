//! Disorder, retreat, and the two rules for a unit that is trapped.

use super::*;
use crate::combat::Formation;
use crate::game::unit::State;

/// Blue's `Foot` disorders Red's `Foe` with two volleys, and draws a miss in reply.
fn driven_back(book: &Rulebook, blue: &[&str], red: &[&str]) -> Field {
    let mut field = Drill::new(&scenario(blue, red), book, &[]);
    field.orders(&["done"]).order("fire Foot at Foe", &[1, 1, 6]);
    field.orders(&["done"]);
    field
}

fn refuge(blue: &[&str], red: &[&str]) -> String {
    place(&driven_back(&book(), blue, red), "Foe")
}

fn advanced() -> Rulebook {
    book().with_reading("trapped", "immobile").unwrap()
}

#[test]
fn a_retreat_is_one_card_straight_away() {
    for (from, to) in [("D5", "D3"), ("C4", "E4"), ("C5", "E3"), ("D3", "D5")] {
        assert_eq!(refuge(&[&format!("Foot at {from}")], &["Foe at D4"]), to);
    }
}

#[test]
fn a_retreat_from_distant_guns_takes_the_nearest_way() {
    let mut field = field(&["Guns at B7, guns: 20"], &["Foe at C3"]);
    field.orders(&["ready Guns", "done"]).order("fire Guns at Foe", &[1, 1]);
    assert_eq!(place(field.orders(&["done"]), "Foe"), "C2");
}

#[test]
fn a_retreat_goes_half_aside_for_a_friend_or_an_enemy() {
    assert_eq!(refuge(&["Foot at D5"], &["Foe at D4", "Friend at D3"]), "E3");
    assert_eq!(refuge(&["Foot at D5", "Flanker at E4"], &["Foe at D4"]), "C3");
}

#[test]
fn a_retreat_passes_through_a_line_of_friends() {
    assert_eq!(refuge(&["Foot at D5"], &["Foe at D4", "One at C3", "Two at D3", "Three at E3"]), "D2");
}

#[test]
fn a_unit_with_no_retreat_is_removed() {
    assert_eq!(refuge(&["Foot at D5", "Left at C4", "Right at E4"], &["Foe at D4"]), "removed");
    assert_eq!(refuge(&["Foot at D5", "Rear at D3"], &["Foe at D4"]), "removed");
    assert_eq!(refuge(&["Foot at D2"], &["Foe at D1"]), "removed");
}

#[test]
fn as_printed_only_an_enemy_traps_a_unit() {
    let book = book().with_reading("board-edge", "printed").unwrap();
    let field = driven_back(&book, &["Foot at D2"], &["Foe at D1"]);
    assert_eq!((place(&field, "Foe").as_str(), unit(&field, "Foe").state), ("D1", State::Disordered));
    let ends = |blue: &[&str], red: &[&str]| place(&driven_back(&book, blue, red), "Foe");
    assert_eq!(ends(&["Foot at D3"], &["Foe at D2", "One at C1", "Two at D1", "Three at E1"]), "D2");
    assert_eq!(ends(&["Foot at C2"], &["Foe at D1"]), "E1");
    assert_eq!(ends(&["Foot at D3", "Rear at D1"], &["Foe at D2"]), "removed");
    assert_eq!(ends(&["Foot at D5", "Left at C4", "Right at E4"], &["Foe at D4"]), "removed");
}

#[test]
fn a_disordered_enemy_bars_only_its_own_square() {
    let mut field = field(&["Foot at D5", "Rear at D3"], &["Foe at D4"]);
    field.orders(&["umpire disorder Rear", "done"]).order("fire Foot at Foe", &[1, 1, 6]);
    field.order("done", &[/* discipline */ 1]);
    assert_eq!([place(&field, "Foe"), place(&field, "Rear")], ["E3", "D3"]);
}

#[test]
fn less_than_a_tenth_lost_disorders_nobody() {
    assert_eq!(refuge(&["Foot at D5"], &["Foe at D4, men: 1201"]), "D4");
    assert_eq!(refuge(&["Foot at D5"], &["Foe at D4, men: 1200"]), "D3");
}

#[test]
fn disorder_breaks_a_square() {
    let field = driven_back(&book(), &["Foot at D5"], &["Foe at D4, formation: square"]);
    assert_eq!((place(&field, "Foe").as_str(), unit(&field, "Foe").formation.like), ("D3", Formation::Line));
}

#[test]
fn a_disordered_unit_takes_no_order_until_it_passes_its_check() {
    let mut field = driven_back(&book(), &["Foot at D5"], &["Foe at D4"]);
    refuses(&mut field, "move Foe to D2", "in disorder");
    field.order("done", &[3]);
    assert_eq!((place(&field, "Foe").as_str(), unit(&field, "Foe").state), ("D3", State::Disordered));
    field.orders(&["done"]).order("done", &[4]);
    field.orders(&["done", "move Foe to D2"]);
}

#[test]
fn a_disordered_unit_keeps_retreating_while_an_enemy_presses_it() {
    let mut field = driven_back(&book(), &["Foot at D5"], &["Foe at D4"]);
    field.order("done", &[1]);
    field.orders(&["move Foot to D4", "done", "done"]);
    assert_eq!(place(&field, "Foe"), "D2");
}

#[test]
fn under_the_advanced_rule_it_is_immobile_until_reformed() {
    let mut field = driven_back(&advanced(), &["Foot at D2"], &["Foe at D1"]);
    assert_eq!(unit(&field, "Foe").state, State::Immobile);
    refuses(&mut field, "move Foe to C1", "immobile");
    // It takes no discipline check, so these turns throw no dice.
    field.orders(&["done", "done", "done", "reform Foe", "done"]);
    assert_eq!(unit(&field, "Foe").state, State::Steady);
}

#[test]
fn reforming_needs_a_line_of_communication() {
    let mut field = driven_back(&advanced(), &["Foot at D5", "Rear at D3"], &["Foe at D4", "Friend at A1"]);
    refuses(&mut field, "reform Foe", "no line of communication");
    refuses(&mut field, "reform Friend", "only an immobile unit");
    field.orders(&["umpire move Friend to C3", "reform Foe"]);
}

#[test]
fn an_immobile_unit_surrenders_to_three_times_its_number() {
    let against = |men: i64| {
        let field = driven_back(&advanced(), &["Foot at D5", &format!("Rear at D3, men: {men}")], &["Foe at D4"]);
        unit(&field, "Foe").state
    };
    assert_eq!((against(3 * 880 - 1000), against(3 * 880 - 1001)), (State::Surrendered, State::Immobile));
}
