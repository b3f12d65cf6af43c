use linstock_battle::{Bot, Player};
use serde_json::json;

use super::*;

const BLUE: [&str; 2] = ["Elk B1", "Fox D1 arrives: 2"];

#[test]
fn reserves_are_no_losses_and_come_as_their_turn_begins() {
    for kind in KINDS {
        let mut table = kind.table("", &["Ant B8 arrives: 1", "Bee C8 arrives: 3", "Cat D8 arrives: 3"], &BLUE);
        let bee = &table.battle.units()[1];
        assert_eq!([&bee["arrives"], &bee["arrives_on"], &bee["waiting"]], [&json!(3), &json!(null), &json!(true)]);
        let army = &table.battle.summary().armies[0];
        assert_eq!((army.strength, 3 * army.waiting), (army.at_start, 2 * army.at_start));
        says(&table.battle.board().to_string(), "in turn 3");
        for statuses in ["fwwfw", "fwwff", "fffff"] {
            assert_eq!((&*table.statuses(), table.outcome()), (statuses, "open"), "{kind:?}");
            assert_eq!(table.battle.orders().iter().any(|order| order.contains("Bee")), statuses == "fffff");
            table.survives_a_save();
            table.end_turn(&[]);
        }
    }
}

#[test]
fn a_waiting_unit_takes_no_order_and_no_fire() {
    for kind in KINDS {
        let mut table = kind.table("", &["Ant D2", "Bee C8 arrives: 2"], &["Elk C2", "Fox D1 arrives: 2"]);
        table.refuses(if kind == Kind::Roster { "fire Bee at Elk" } else { "move Bee to C7" }, "has yet to arrive");
        match kind {
            Kind::Roster => table.refuses("set Bee column", "has yet to arrive"),
            Kind::PikeAndShot => drop([table.order("turn Ant west"), table.order("end")]),
            Kind::Regiment => drop(table.order("done")),
        }
        table.refuses("fire Ant at Fox", "Fox");
    }
}

#[test]
fn a_brigade_comes_on_one_die_of_its_score_or_more() {
    for kind in KINDS {
        let red = ["Ant B8", "Bee C8 brigade: Rear", "Cat D8 brigade: Rear", "Dog E8 brigade: Rear, arrives: 4"];
        let mut table = kind.table("brigades: [{name: Rear, arrives: from turn 3 on a 5+}]", &red, &["Elk B1"]);
        table.end_turn(&[]);
        says(&table.end_turn(&[4]), "Red: the die for Rear to arrive, on 5+");
        assert_eq!(table.statuses(), "fwwwf", "{kind:?}");
        table.end_turn(&[1]);
        assert_eq!(table.statuses(), "fwwff", "{kind:?}");
        table.end_turn(&[5]);
        assert_eq!(table.statuses(), "fffff", "{kind:?}");
        assert!(table.battle.why(None).unwrap().rolls[0].is_some());
        table.survives_a_save();
        table.end_turn(&[]);
    }
}

#[test]
fn units_in_no_brigade_each_have_a_die() {
    let mut table = Kind::Roster.table("", &["Ant -", "Bee - arrives: 2 on 6", "Cat - arrives: 2 on 6"], &BLUE);
    table.end_turn(&[5, 6]);
    assert_eq!(table.statuses(), "fwfff");
}

#[test]
fn reserves_enter_at_their_square_or_the_nearest_free_one() {
    for kind in BOARDS {
        let red = ["Ant C7", "Bee C7 arrives: 2", "Cat F5 arrives: 2", "Dog - arrives: 2"];
        let mut table = kind.table("", &red, &["Elk B1", "Fox - arrives: 2"]);
        assert_eq!(table.square(2), "-");
        table.end_turn(&[]);
        assert_eq!([1, 2, 3, 5].map(|unit| table.square(unit)), ["C8", "F5", "D8", "D1"], "{kind:?}");
    }
}

#[test]
fn with_no_room_a_reserve_goes_on_waiting() {
    let (red, blue) = (["Ant A2", "Bee B2", "Cat A2 arrives: 2"], ["Elk A1", "Fox B1"]);
    let scenario =
        Kind::Regiment.scenario("breaks-at: 100", &red, &blue).replace("columns: 8, rows: 8", "columns: 2, rows: 2");
    let mut table = Table { kind: Kind::Regiment, battle: open(&scenario, "").unwrap() };
    says(&table.end_turn(&[]), "no room for Cat");
    table.order("umpire remove Bee");
    table.end_turn(&[]);
    assert_eq!(table.square(2), "B2");
}

#[test]
fn reserves_take_no_part_in_deployment() {
    let mut table = Kind::PikeAndShot.table("deployment: free", &["Ant C7", "Bee F5 arrives: 2"], &BLUE);
    table.refuses("deploy Bee at C8", "has yet to arrive");
    table.order("deploy Ant at A8");
    table.order("deploy Elk at A1");
    table.end_turn(&[]);
    assert_eq!([table.square(1), table.square(3)], ["F5", "D1"]);
}

#[test]
fn bots_fight_it_out_though_nobody_starts_on_the_table() {
    for (kind, bot) in KINDS.into_iter().flat_map(|kind| [(kind, Bot::General), (kind, Bot::Random)]) {
        let mut table =
            kind.table("turns: 10", &["Ant C6 arrives: 3", "Bee D6 arrives: 2 on 2+"], &["Elk C3 arrives: 4"]);
        let mut player = Player::new(table.battle.book());
        table.battle.play_on(|_| Some(bot), &mut player).unwrap();
        assert!(table.battle.turn() >= 4 && !table.statuses().contains('w'), "{kind:?}");
        assert!(bot == Bot::Random || !table.battle.luck().is_empty(), "{kind:?} never came to blows");
    }
}

#[test]
fn a_house_rule_that_keeps_one_of_these_names_keeps_its_meaning() {
    let house = r#"amend("RULESET/unit-turn-end").input("arrives", 0, "Wagons that arrive").kept_by("unit");"#;
    for kind in KINDS {
        let table = kind.under(house, "", &["Ant B8 arrives: 7"], &["Elk B1"]);
        assert_eq!((&*table.statuses(), &table.battle.units()[0]["arrives"]), ("ff", &json!(7)), "{kind:?}");
    }
}
