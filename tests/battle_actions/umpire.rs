use linstock_battle::{Bot, Player};
use linstock_engine::SeededDice;

use super::*;

const RED: [&str; 3] = ["Ant A8 brigade: Van", "Bee B8 brigade: Rear, arrives: 5", "Cat C8 brigade: Rear, arrives: 5"];
const BLUE: [&str; 2] = ["Elk A1", "Fox B1"];

fn add(kind: Kind, name_and_side: &str, more: &str) -> String {
    format!("umpire add {name_and_side} {} {more}", kind.strength().replace(": ", "="))
}

#[test]
fn an_added_unit_fights_and_survives_a_save_and_an_undo() {
    for kind in KINDS {
        let mut table = kind.table("", &RED, &BLUE);
        let (before, at) = (json::position(&table.battle), if kind == Kind::Roster { "" } else { "at A8" });
        table.order(&add(kind, "Road to Lodz #2 to red", &format!("brigade=Van {at} because they were found")));
        let summary = table.battle.summary();
        assert_eq!(
            (&*table.statuses(), &summary.brigades[0].units[..]),
            ("fwwfff", &["Ant".into(), "Road to Lodz #2".into()][..])
        );
        assert_eq!(summary.armies[0].at_start, 2 * summary.armies[1].at_start);
        assert!(kind == Kind::Roster || table.square(5) == "B8");
        assert!(table.battle.orders().iter().any(|order| order.contains("Road to Lodz")), "{kind:?}");
        table.survives_a_save();
        table.battle.undo().unwrap();
        assert_eq!(json::position(&table.battle), before);

        table.order(&add(kind, "Late to Blue", "arrives=\"2 on 4+\""));
        assert_eq!(table.statuses(), "fwwffw");
        table.end_turn(&[4]);
        assert_eq!(table.statuses(), "fwwfff");
    }
}

#[test]
fn a_unit_that_no_scenario_could_have_is_not_added() {
    for kind in KINDS {
        let mut table = kind.table("", &RED, &BLUE);
        table.refuses(&add(kind, "ant to Red", ""), "used twice");
        table.refuses(&add(kind, "Yak to Green", ""), "unknown side `Green`");
        table.refuses(&add(kind, "Yak", ""), "name and then its side");
        table.refuses(&add(kind, "Yak to Red", "colour=red"), "`colour`");
        table.refuses(&add(kind, "Yak to Red", "name=Ox"), "given twice");
        table.refuses(&add(kind, "Yak to Red", "at=Z40"), if kind == Kind::Roster { "`at`" } else { "is off the" });
        table.refuses("umpire add Yak to Red", "is missing");
        table.refuses("umpire declair Red", "did you mean `declare`");
    }
}

#[test]
fn a_side_cannot_be_added_to_without_end() {
    for (kind, most) in KINDS.into_iter().zip([200, 100, 49]) {
        let mut table = kind.table("", &RED, &BLUE);
        (RED.len()..most)
            .for_each(|number| drop(table.order(&add(kind, &format!("Unit{number} to Red"), "arrives=9"))));
        table.refuses(&add(kind, "Yak to Red", ""), &format!("at most {most}"));
    }
}

#[test]
fn reserves_can_be_brought_on_early() {
    for kind in KINDS {
        let mut table = kind.table("", &RED, &BLUE);
        table.refuses("umpire bring on Ant", "not waiting");
        if kind != Kind::Roster {
            table.refuses("umpire bring on Bee at J9", "is off the");
        }
        table.order(if kind == Kind::Roster { "umpire bring on Bee" } else { "umpire bring on Bee at F6" });
        assert!(table.statuses() == "ffwff" && (kind == Kind::Roster || table.square(1) == "F6"));
        table.order("umpire bring on Rear");
        assert_eq!(table.statuses(), "fffff");
        table.survives_a_save();
    }
}

#[test]
fn a_declared_result_stands_until_the_umpire_plays_on() {
    for kind in KINDS {
        let mut table =
            kind.table(&format!("objectives: [{}]", kind.objective("Mill", "H4", "points: 2")), &RED, &BLUE);
        table.refuses("umpire play on", "the battle is not over");
        for (order, outcome) in [
            ("declare a draw because the hall closes", "draw"),
            ("declare victory for Blue", "Blue"),
            ("give mill to Red", "Blue"),
            ("play on", "open"),
            ("remove Elk", "Red"),
            ("declare blue", "Blue"),
            ("play on", "open"),
        ] {
            table.order(&format!("umpire {order}"));
            assert_eq!((table.outcome(), table.battle.turn()), (outcome, 1), "{kind:?}: {order}");
            table.survives_a_save();
        }
        assert_eq!(table.battle.summary().armies[0].points, 2);
    }
}

#[test]
fn after_a_break_the_side_fights_to_the_last() {
    for kind in KINDS {
        let mut table = kind.table("turns: 2", &RED, &BLUE);
        table.end_turn(&[]);
        table.order("umpire remove Elk");
        says(&table.order("umpire play on"), "its last turn is 2. Blue will fight to the last.");
        assert_eq!((table.battle.to_act(), table.battle.turn()), (Some(Side::First), 2), "{kind:?}");
        table.order("umpire remove Fox");
        table.refuses("umpire play on", "Blue has no unit left");
    }
}

#[test]
fn after_nightfall_the_next_turn_begins_and_no_turn_ends_twice() {
    let counts = r#"let end = amend("RULESET/turn-end");
        end.input("ends", 0, "Turns ended").kept_by("battle");
        end.after("clock", |it| { it.ends += 1; });"#;
    let stops = r#"amend("RULESET/victory").after("verdict", |it| { if it.turn == 1 { it.over = true; } });"#;
    for kind in KINDS {
        for (house, turns) in [(String::new(), 1), (counts.to_owned(), 1), (format!("{counts}\n{stops}"), 2)] {
            let red = ["Ant A8", "Bee B8 arrives: 2"];
            let mut table = kind.under(&house, &format!("turns: {turns}"), &red, &BLUE);
            table.end_turn(&[]);
            table.refuses("umpire play on until turn 1", "the earliest last turn is now 2");
            table.order("umpire play on");
            assert_eq!(
                (table.battle.to_act(), table.battle.turn(), &*table.statuses()),
                (Some(Side::First), 2, "ffff")
            );
            table.end_turn(&[]);
            table.order("umpire play on for 2 turns");
            (0..2).for_each(|_| drop(table.end_turn(&[])));
            assert_eq!((table.outcome(), table.battle.turn()), ("draw", 4), "{kind:?}");
            assert!(house.is_empty() || table.battle.kept()["ends"] == 4, "{kind:?}: {}", table.battle.kept());
            table.survives_a_save();
        }
    }
}

#[test]
fn whenever_the_umpire_steps_in_the_battle_goes_on_and_its_save_holds_it() {
    let blue = ["Elk A3 brigade: Van", "Fox B3 brigade: Van", "Hen C3 brigade: Van", "Jay D1 arrives: 2 on 4+"];
    let red = ["Ant A5 brigade: Van", "Bee B5 brigade: Van", "Cat C5", "Dog C8 brigade: Rear, arrives: 4"];
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (0..8).map(move |seed| (kind, seed))) {
        let head = format!(
            "turns: 4\nlast-turn: {{Red: 3}}\nbrigades-break-at: 30\nobjectives: [{}]",
            kind.objective("Mill", "B4", "points: 2")
        );
        let (mut table, mut dice) = (kind.table(&head, &red, &blue), SeededDice::new(seed));
        let mut player = Player::new(table.battle.book());
        for number in 0..120 {
            let side = ["Red", "Blue"][dice.below(2) as usize];
            let order = match dice.below(24) {
                0 => add(kind, &format!("New{number} to {side}"), "brigade=Van"),
                1 => "umpire bring on Rear".to_owned(),
                2 => format!("umpire declare {side}"),
                3 => format!("{} Van", if kind == Kind::PikeAndShot { "fire" } else { "ready" }),
                _ if table.battle.result().is_some() => "umpire play on".to_owned(),
                _ => {
                    let order = table.battle.suggest([Bot::General, Bot::Random][number % 2], &mut player).unwrap();
                    table.battle.order(&order).unwrap_or_else(|fault| panic!("{kind:?} {seed}: {order}: {fault}"));
                    continue;
                }
            };
            let is_taken = table.battle.order(&order).is_ok();
            assert!(is_taken || !order.contains("add"), "{kind:?} {seed}: {order}");
            assert_eq!(table.battle.orders().is_empty(), table.battle.result().is_some());
        }
        table.survives_a_save();
        table.battle.play_on(|_| Some(Bot::Random), &mut player).unwrap();
    }
}

#[test]
fn an_added_unit_and_one_that_never_came_go_on_to_the_next_battle() {
    for (kind, key, value) in [
        (Kind::Roster, "grade", "guards"),
        (Kind::PikeAndShot, "troops", "horse"),
        (Kind::Regiment, "quality", "elite"),
    ] {
        let mut table = kind.table("", &RED, &BLUE);
        table.order(&add(kind, "Yak to Red", &format!("{key}={value} brigade=Van")));
        table.order("concede");
        let next = table.battle.survivors(linstock_catalogue::battles::game_for(table.battle.book())).unwrap();
        let next = Table { kind, battle: open(next.text(), "").unwrap() };
        let yak = &next.battle.units()[3];
        assert_eq!([&yak["name"], &yak[key], &yak["brigade"]], ["Yak", value, "Van"], "{kind:?}");
        assert_eq!(next.statuses(), "ffffff");
    }
}
