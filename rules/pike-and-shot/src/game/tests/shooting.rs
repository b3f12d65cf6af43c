//! Arcs, sight and defensive fire.

use linstock_battle::Game;

use super::*;

/// Why `Own` may not fire at `Foe`, in a combat phase that a pair of bystanders keeps open.
fn refusal(map: &str, red: &[&str], blue: &[&str]) -> String {
    let mut table = table(map, "", &[red, &["Other E2"]].concat(), &[blue, &["Mark E1"]].concat());
    skip_to(&mut table, "Red", "combat");
    table.refusal("fire Own at Foe")
}

/// The inputs, where they are not the usual ones, of an order's first roll.
fn inputs(table: &mut Table, order: &str) -> String {
    let situation = table.battle().attacks(order).unwrap().remove(0).situation;
    let changed = situation.inputs().filter(|(field, value)| field.default != **value);
    changed.map(|(field, value)| format!("{}={value}", field.name)).collect::<Vec<_>>().join(" ")
}

const OPEN: &str = "...../...../...../.....";

#[test]
fn muskets_and_light_guns_reach_two_squares_straight_ahead() {
    for own in ["Own A4", "Own A4 troops: light-guns"] {
        assert!(refusal(OPEN, &[own], &["Foe A1"]).contains("out of range"));
        assert!(refusal(OPEN, &[own], &["Foe B3"]).contains("only straight ahead"));
        let mut table = table(OPEN, "", &[own], &["Foe A2"]);
        skip_to(&mut table, "Red", "combat");
        assert_eq!(table.battle().orders(), ["fire Own at Foe", "end"]);
    }
}

#[test]
fn horse_and_marching_units_do_not_fire() {
    assert!(refusal(OPEN, &["Own A3 troops: horse"], &["Foe A2"]).contains("no shooting factor"));
    assert!(refusal(OPEN, &["Own A3 stance: marching, light_guns: 1"], &["Foe A2"]).contains("may not fire"));
}

#[test]
fn only_blocking_ground_and_units_between_block_sight() {
    for symbol in ['^', '*', '%', '@', '!'] {
        let map = format!("...../{symbol}..../.....");
        assert!(refusal(&map, &["Own A3"], &["Foe A1"]).contains("line of sight"), "{symbol}");
    }
    assert!(refusal(OPEN, &["Own A3", "Friend A2"], &["Foe A1"]).contains("line of sight"));
    for map in ["*./../^.", "../:./..", "../#./..", "../~./.."] {
        let mut table = table(map, "rivers: [north of A2]", &["Own A3"], &["Foe A1"]);
        skip_to(&mut table, "Red", "combat");
        assert_eq!(offered(&mut table, "fire Own at "), ["Foe"], "{map}");
    }
}

#[test]
fn a_field_gun_has_an_arc_of_one_square_and_then_three_up_to_six() {
    let field = |map: &str| {
        let table = table(map, "", &["Own C8 troops: field-guns"], &["Foe E1"]);
        table.game().field_of_fire(table.game().unit(0)).map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
    };
    let top = "...../...../...../.....";
    assert_eq!(field(&format!("{top}/{top}")), "C7 C6 C5 C4 C3 C2 B6 B5 B4 B3 B2 D6 D5 D4 D3 D2");
    assert_eq!(field(&format!("{top}/.^.../..*../...../.....")), "C7 C6 B6 B5 D6 D5 D4 D3 D2");
    assert_eq!(field(&format!("{top}/...../...../..^../.....")), "C7");
    assert!(refusal(OPEN, &["Own A4 troops: field-guns"], &["Foe B3"]).contains("arc"));
}

#[test]
fn the_board_fills_in_the_procedure() {
    let blue = ["Foe A1 facing: east, stance: marching, confidence: nervous", "Far D1"];
    let mut table = table("#.../..../..../....", "", &["Own A3 light_guns: 2", "Guns C4 troops: field-guns"], &blue);
    skip_to(&mut table, "Red", "combat");
    let target = "target_factor=1 target_stance=marching target_confidence=nervous \
         target_terrain=buildings";
    assert_eq!(
        inputs(&mut table, "fire Own"),
        format!("factor=1 light_guns=2 range=2 buildings=true flank=true {target}")
    );
    assert_eq!(inputs(&mut table, "fire Guns"), "range=3 target_factor=1");
    table.order("fire Own", &[5, 1]);
    assert_eq!(state(&table, "Foe"), "A1 east wavering");
    refused(&mut table, "fire Own", "once a turn");
}

#[test]
fn defensive_fire_is_for_ready_units_that_held_their_fire() {
    let red = ["Fired A3", "Held B3", "Pikes C3 stance: close-combat"];
    let mut table = table("..../..../....", "", &red, &["One A1", "Two B1", "Three C1"]);
    skip_to(&mut table, "Red", "combat");
    table.order("fire Fired", &[1]);
    skip_to(&mut table, "Red", "defensive fire");
    refused(&mut table, "fire Fired", "has not fired or attacked");
    refused(&mut table, "fire Pikes", "needs the shooting or defensive stance");
    table.order("fire Held", &[5]);
    assert_eq!((state(&table, "Two").as_str(), table.game().phase()), ("B1 south steady", "combat"));
    skip_to(&mut table, "Red", "combat");
    assert_eq!(offered(&mut table, "fire Held at "), ["Two"]);
}
