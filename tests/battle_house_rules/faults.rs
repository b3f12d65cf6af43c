//! Scripts that refuse or fail in mid-battle.

use serde_json::json;

use super::support::says;
use super::{DUEL, Table};

#[test]
fn a_refusal_after_the_dice_spends_the_order_and_does_nothing() {
    let house = r#"let v = amend("grand-empire/musketry");
        v.input("shots", 0, "Volleys fired").kept_by("unit");
        v.before("performance", |s| { s.shots += 1; if d(6, "for nerve") < 6 { refuse("they will not fire"); } });"#;
    let table = Table::new(DUEL, house);
    assert_eq!(table.offers("fire Foot at").as_array().unwrap().len(), 3);
    says(&table.0.ok("battle odds b.battle fire Foot at Guard"), &["on some throws only", "they will not fire"]);
    let report = table.give("fire Foot at Guard --dice 2");
    assert_eq!(
        report["story"],
        json!([
            "Foot fires on Guard (range=1 by default). Dice 2. [typed dice]",
            "Nothing comes of it: they will not fire."
        ])
    );
    assert_eq!((table.offers("fire Foot"), table.each("shots")), (json!([]), json!([0, 0, 0])));
    table.0.ok("battle auto b.battle");
    let effect = &Table::forecast(DUEL, house, "")["house_rules"][0];
    assert!(effect["refusals"].as_u64() > Some(20) && effect["changes"].as_u64() > Some(0), "{effect}");
}

#[test]
fn a_script_that_fails_in_mid_battle_gives_its_line_and_changes_nothing() {
    let house = r#"let end = amend("grand-empire/unit-turn-end");
        end.input("rested", 0, "Turns of rest").kept_by("unit");
        end.input("name", "", "The unit").kept_by("unit");
        end.after("upkeep", |it| { it.rested += 1; if it.name == "Guard" && it.turn == 2 { throw "mutiny"; } });"#;
    let table = Table::new(DUEL, house);
    let before = table.0.read("b.battle");
    table.0.fails("battle auto b.battle --bots random", &["club.house.rhai:4", "mutiny"]);
    assert_eq!(table.0.read("b.battle"), before);
    table.end_turn("");
    table.give("end");
    table.refuses("end", &["club.house.rhai:4", "mutiny"]);
    assert_eq!(table.each("rested"), json!([1, 1, 1]));

    let table = Table::new(DUEL, r#"amend("grand-empire/turn-end").after("clock", |it| { it.turn += 1; });"#);
    table.give("end");
    table.refuses("end", &["`turn`", "read but not changed"]);
}
