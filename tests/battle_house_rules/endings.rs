//! House rules for time and victory.

use linstock_catalogue::battles;
use serde_json::{Value as Json, json};

use super::{DUEL, Table};

#[test]
fn night_may_fall_early_or_late_and_has_its_own_victory() {
    let table = Table::new(&format!("{DUEL}breaks-at: 100\n"), "nightfall");
    table.give("umpire remove Reserve");
    table.give("umpire set Guard bases=1");
    // Red has the greater share of its bases, and Blue of its units.
    let result = &table.end_turn("--dice 6")["result"];
    assert_eq!(*result, json!({"winner": "Blue", "why": "darkness finds 100% of its units in the field, against 50%"}));
    assert_eq!(table.position()["result"], *result);

    let table = Table::new(DUEL, "nightfall");
    for turn in 2..=6 {
        assert_eq!(table.end_turn("--dice 1")["turn"], turn);
    }
    assert!(table.end_turn("--dice 1")["result"]["why"].as_str().unwrap().starts_with("time is up"));

    let forecast = Table::forecast(battles::bundled_scenario("brigade-action").unwrap().text(), "nightfall", "");
    assert_ne!(forecast["mean_turns"], forecast["baseline"]["mean_turns"]);
    assert!(forecast["house_rules"][0]["games"].as_u64() > Some(0));
}

#[test]
fn a_house_rule_may_end_a_battle_or_keep_it_going_but_not_for_ever() {
    let sudden = r#"let v = amend("grand-empire/victory");
        v.input("units", [], "").kept_by("battle");
        v.after("verdict", |it| {
            if it.units.some(|unit| unit.name == "Reserve" && !unit.stands) { it.over = true; it.winner = "blue"; it.why = "the reserve is lost"; }
        });"#;
    let table = Table::new(DUEL, sudden);
    assert_eq!(table.end_turn("")["result"], Json::Null);
    table.give("umpire remove Reserve");
    let end = table.end_turn("");
    assert_eq!((&end["result"], &end["turn"]), (&json!({"winner": "Blue", "why": "the reserve is lost"}), &json!(2)));

    let stubborn = r#"amend("grand-empire/victory").after("verdict", |it| { it.over = false; });
        amend("grand-empire/turn-end").after("clock", |it| { it.time_up = false; });"#;
    let table = Table::new(DUEL, stubborn);
    assert_eq!(table.give("umpire remove Guard")["result"], Json::Null);
    let end = table.0.json("battle auto b.battle");
    assert_eq!((&end["result"]["winner"], &end["turn"]), (&json!("Red"), &json!(6)));

    let table = Table::new(DUEL, r#"amend("grand-empire/victory").after("verdict", |it| { refuse("not yet"); });"#);
    assert_eq!(table.give("umpire remove Guard")["result"], Json::Null);
    let end = table.0.json("battle auto b.battle");
    assert_eq!((&end["result"]["winner"], &end["turn"]), (&json!("Red"), &json!(3)));

    let table = Table::new(DUEL, r#"amend("grand-empire/victory").after("verdict", |it| { it.winner = "Blue"; });"#);
    assert_eq!(table.give("umpire remove Guard")["result"], json!({"winner": "Blue", "why": "the house rules say so"}));
}
