//! Deployment, the turn sequence, rallies, victory and the umpire.

use linstock_battle::{Game, Side};

use super::*;

const FIELD: &str = "..../..../..../..../:.../:.../..../..../..../....";

#[test]
fn the_lot_says_who_deploys_first_and_the_sides_take_turns() {
    let text = scenario(FIELD, "", &["One -", "Two -", "Three -"], &["Foe -"]).replace("first: Red\n", "");
    let mut table = Table::new(&text, &book(), &[4]);
    refused(&mut table, "deploy One at A10", "on the other side");
    refused(&mut table, "end", "every unit must be deployed");
    table.orders(&["deploy Foe at A3", "deploy One at A8", "deploy Two at B9 facing east", "deploy Three at C10"]);
    assert_eq!(state(&table, "Two"), "B9 east steady");
    assert_eq!(table.battle().standing(), "Turn 1, movement: Blue to act.");
}

#[test]
fn units_deploy_within_three_squares_and_next_to_a_friend() {
    let mut table = table(FIELD, "", &["One A8", "Two -"], &["Foe A1"]);
    assert_eq!(offered(&mut table, "deploy Two at "), ["B8", "A9", "B9"]);
    refused(&mut table, "deploy Two at A7", "so far from their own table edge");
    refused(&mut table, "deploy Two at C8", "next to one already deployed");
    refused(&mut table, "deploy Two at A8", "a square holds one unit");
}

#[test]
fn dragoons_may_lie_out_on_foot_in_rough_ground_within_five_squares() {
    let mut table = table(FIELD, "", &["Own - troops: dragoons, mounted: yes", "Two -"], &["Foe A1"]);
    refused(&mut table, "deploy Own at A5", "so far");
    refused(&mut table, "deploy Own at B6", "so far");
    refused(&mut table, "deploy Two at A6", "so far");
    assert!(table.order("deploy Own at A6", &[]).contains("Own dismounted"));
    assert_eq!(offered(&mut table, "deploy Two at ").len(), 12);
}

#[test]
fn the_phases_come_in_order_until_night_falls() {
    let mut table = table("../..", "turns: 1", &["Own A2"], &["Foe A1"]);
    table.orders(&["umpire set Own nervous", "umpire set Foe nervous"]);
    let mut phases = Vec::new();
    while table.battle().result().is_none() {
        phases.push(format!("{} {}", table.game().sides()[table.game().to_act().index()], table.game().phase()));
        table.orders(&["end"]);
    }
    let expected = "Red movement, Blue defensive fire, Red combat, Blue movement, Red defensive fire, Blue combat, \
                    Red rally, Blue rally";
    assert_eq!(phases.join(", "), expected);
    assert_eq!(table.battle().standing(), "A draw in turn 1: night fell with neither army broken.");
}

#[test]
fn a_scenario_may_give_the_night_to_one_side() {
    let mut table = table(FIELD, "turns: 1\nnightfall: blue", &["Own A10"], &["Foe A1"]);
    table.orders(&["end", "end"]);
    assert_eq!(table.battle().result().unwrap().winner, Some(Side::Second));
}

#[test]
fn each_commander_tries_one_rally_in_his_own_command_and_the_chief_anywhere() {
    let commands = "    commander: King
    commands:
      - {commander: Left, units: [{name: One, at: A10, men: 900}, {name: Two, at: B10, men: 900}]}
      - {commander: Right, units: [{name: Three, at: C10, men: 900}]}
  - name: Blue";
    let text = scenario(FIELD, "", &["Fresh D10"], &["Foe A1"]).replace("  - name: Blue", commands);
    let mut table = Table::new(&text, &book(), &[]);
    table.orders(&["umpire set One breaking", "umpire set Two nervous", "umpire set Three nervous", "end", "end"]);
    refused(&mut table, "rally Fresh", "never rises above its starting confidence");
    refused(&mut table, "rally One by Right", "only its own commander or the commander in chief");
    assert!(table.order("rally One", &[5, 6]).contains("Left tried to rally One"));
    assert_eq!(state(&table, "One"), "A10 north wavering");
    refused(&mut table, "rally One by King", "only one step a turn");
    refused(&mut table, "rally Two by Left", "one rally a turn");
    assert!(table.order("rally Two", &[4, 4]).contains("King tried to rally Two"));
    assert_eq!(table.battle().orders(), ["rally Three by Right", "end"]);
}

#[test]
fn a_side_is_beaten_when_a_third_of_its_units_are_lost() {
    let red = ["One A10", "Two B10", "Three C10", "Guns D10 troops: field-guns"];
    let text = scenario(FIELD, "", &red, &["Foe A1"]).replace("    breaks_at: 4\n", "");
    let mut table = Table::new(&text, &book(), &[]);
    assert!(table.orders(&["umpire remove One"]).battle().result().is_none());
    let standing = table.orders(&["umpire remove Guns"]).battle().standing();
    assert_eq!(standing, "Victory for Blue in turn 1: Red lost 2 of 4 units.");
    table.orders(&["umpire place Guns at D9 facing west because it was cocked"]);
    assert_eq!((state(&table, "Guns").as_str(), table.battle().result()), ("D9 west breaking", None));
}

#[test]
fn both_armies_breaking_at_once_is_a_draw() {
    let mut table = table("../..", "", &["Own A2 confidence: breaking"], &["Foe A1 confidence: breaking"]);
    skip_to(&mut table, "Red", "combat");
    table.order("attack Own", &[6, 6, 1, 1]);
    assert_eq!(table.battle().standing(), "A draw in turn 1: both armies broke at once.");
}

#[test]
fn an_override_leaves_a_game_that_can_go_on() {
    let mut table = table(FIELD, "", &["Own A4", "Horse D10 troops: horse"], &["Foe A3"]);
    refused(&mut table, "umpire place Own at A3", "a square holds one unit");
    refused(&mut table, "umpire set Horse defensive", "only foot");
    table.orders(&["advance Horse", "umpire ready Horse", "advance Horse"]);
    skip_to(&mut table, "Red", "combat");
    table.order("attack Own", &[6, 1, 1]);
    table.orders(&["umpire remove Own"]);
    assert_eq!(table.battle().standing(), "Turn 1, movement: Blue to act.");
}
