//! Hooks on `movement` and `ground`.

use linstock_battle::Bot;
use linstock_battle::testing::plays_soundly;

use super::*;
use crate::GAME;

const FILE: &str = "~./../../../../../..";

const DICED: &str = r#"
let movement = amend("pike-and-shot/movement");
movement.input("tired", 0, "Marches made").kept_by("unit");
movement.after("allowance", |unit| {
    if unit.stance == "marching" { unit.points += d(3); unit.tired += 1; }
});
"#;

const BOGS: &str = r#"
amend("pike-and-shot/ground").after("cost", |step| {
    if step.terrain == "rough" && d(6) == 1 { refuse("it is a bog"); }
});
"#;

const WARY: &str = r#"
let ground = amend("pike-and-shot/ground");
ground.input("square", "", "The square entered");
ground.input("side", "", "Whose the unit is").kept_by("unit");
ground.input("units", [], "Every unit").kept_by("battle");
ground.after("cost", |step| {
    let side = step.side;
    let row = parse_int(step.square.sub_string(1));
    if step.units.some(|other| other.side != side && other.row == row) { step.cost += 1; }
});
"#;

#[test]
fn a_die_for_movement_is_thrown_once_when_the_stance_is_taken_and_again_each_turn() {
    let mut table = house_table(DICED, FILE, "", &["Own A7"], &["Mark B1"]);
    refused(&mut table, "march Own to A4", "must throw dice for its move in marching stance");
    table.order("stance Own marching", &[2]);
    assert_eq!(northward(&mut table, "Own"), "A6 A5 A4 B7 A3 B6");
    table.orders(&["move Own to A6", "umpire set Mark nervous", "umpire set Mark steady"]);
    refused(&mut table, "move Own to A2", "3 of its 4 movement points left");
    table.order("end", &[]);
    table.order("end", &[1]);
    refused(&mut table, "move Own to A2", "3 of its 3 movement points left");
    assert_eq!(shown(&mut table, "Own", "tired"), "2");
}

#[test]
fn an_advance_throws_and_then_goes_as_far_as_it_may() {
    for order in ["march Own", "march all"] {
        let mut table = house_table(DICED, FILE, "", &["Own A7"], &["Mark B1"]);
        table.order(order, &[3]);
        assert_eq!(state(&table, "Own"), "A2 north steady");
    }
}

#[test]
fn what_is_kept_or_typed_changes_a_move_at_once() {
    let house = r#"
        let movement = amend("pike-and-shot/movement");
        movement.input("mud", 0, "Points lost to mud").kept_by("battle");
        movement.input("hurry", false, "It hurries");
        movement.input("pinned", false, "It is pinned").kept_by("unit");
        movement.after("allowance", |unit| {
            if unit.pinned { refuse("it is pinned down"); }
            unit.points -= unit.mud;
            if unit.hurry { unit.points += d(3); }
        });
    "#;
    let mut table =
        house_table(house, FILE, "battle: {mud: 1}", &["Own A7 stance: marching", "Held B7 pinned: yes"], &["Mark B1"]);
    refused(&mut table, "advance Held", "it is pinned down");
    assert_eq!([northward(&mut table, "Own"), northward(&mut table, "Held")], ["A6", ""]);
    table.order("umpire set battle mud=5", &[]);
    assert_eq!(northward(&mut table, "Own"), "");
    table.orders(&["umpire set battle mud=0", "umpire set Held pinned=no", "advance Held"]);
    table.order("advance Own hurry", &[2]);
    assert_eq!([state(&table, "Own"), state(&table, "Held")], ["A3 north steady", "B6 north steady"]);
}

#[test]
fn a_die_for_ground_is_thrown_only_within_reach_and_stands_for_the_phase() {
    let text = scenario("../../:./../..", "", &["Near A4", "Far B5"], &["Mark B1"]);
    let [mut firm, mut bog]: [Table; 2] = [2, 1].map(|face| Drill::new(&text, &amended(&[BOGS]), &[face]));
    firm.order("move Near to A3", &[]);
    bog.order("umpire set Far nervous", &[]);
    refused(&mut bog, "move Near to A3", "it is a bog");
}

#[test]
fn a_hook_on_ground_can_read_the_square_and_the_position() {
    let mut table = house_table(WARY, FILE, "", &["Own A7 troops: horse, stance: marching"], &["Mark B5"]);
    assert_eq!(northward(&mut table, "Own"), "A6 A5 B7");
    table.order("umpire place Mark at B1", &[]);
    assert_eq!(northward(&mut table, "Own"), "A6 A5 A4 B7");
}

#[test]
fn a_script_that_fails_gives_its_line_and_changes_nothing() {
    let house = "amend(\"pike-and-shot/movement\").after(\"allowance\", |unit| {\nif unit.stance == \"defensive\" { unit.points /= 0; } });";
    let mut table = house_table(house, FILE, "", &["Own A7"], &["Mark B1"]);
    refused(&mut table, "stance Own defensive", "club.house.rhai:2");
    assert_eq!(shown(&mut table, "Own", "stance"), "shooting");
}

#[test]
fn bots_play_soundly_under_such_hooks() {
    let (red, blue) = (["A A5", "B C5 troops: horse", "E D5 troops: dragoons"], ["C A1", "D C1 troops: horse"]);
    let field = Source::new("test.yaml", &scenario("..../.:../..:./:.../....", "turns: 5", &red, &blue));
    for (seed, houses) in [&[DICED][..], &[BOGS], &[WARY], &[DICED, BOGS]].into_iter().enumerate() {
        for bots in [[Bot::Random, Bot::General], [Bot::General, Bot::EasyMarshal]] {
            plays_soundly::<Position>(&GAME, &field, &amended(houses), bots, seed as u64);
        }
    }
}
