use linstock_battle::{Bot, Player};
use serde_json::json;

use super::*;

const RED: [&str; 5] = ["Ant A8", "Bee B8", "Cat C8", "Dog D8", "Gnu E8"];
const BLUE: [&str; 5] = ["Elk A1", "Fox B1", "Hen C1", "Jay D1", "Owl E1"];

/// A farm of 3 points at C8, which Blue holds until Red takes it, and two objectives of 1 that Blue keeps.
fn objectives(kind: Kind) -> String {
    let others = [("Mill", "H1"), ("Ford", "H2")].map(|(name, at)| kind.objective(name, at, "held_by: Blue"));
    format!("objectives: [{}, {}]", kind.objective("Farm", "C8", "points: 3, held_by: Blue"), others.join(", "))
}

#[test]
fn points_decide_a_battle_that_runs_to_its_last_turn() {
    for kind in KINDS {
        let mut table = kind.table(&format!("turns: 1\n{}", objectives(kind)), &RED, &BLUE);
        table.order("umpire remove Ant");
        if kind == Kind::Roster {
            assert_eq!(table.battle.orders().iter().rev().take(2).collect::<Vec<_>>(), ["end", "take Ford"]);
            table.refuses("take farm for Blue", "held by Blue already");
            says(&table.order("take the farm"), "Farm falls to Red, for 3 points.");
        } else {
            table.refuses("take Farm", "by ending its side's turn in that square");
        }
        table.end_turn(&[]);
        assert_eq!(
            table.battle.standing(),
            "Victory for Red in turn 1: night falls with the objectives held 3 points to 2."
        );
        let (position, at) = (json::position(&table.battle), (kind != Kind::Roster).then_some("C8"));
        assert_eq!(position["objectives"][0], json!({"name": "Farm", "at": at, "points": 3, "held_by": "Red"}));
        says(&table.battle.board().to_string(), "Points: Red 3, Blue 2");
        table.survives_a_save();
    }
}

#[test]
fn with_points_level_the_games_own_rule_decides() {
    for (kind, outcome) in KINDS.into_iter().zip(["Blue", "draw", "Blue"]) {
        let mut table =
            kind.table(&format!("turns: 1\nobjectives: [{}]", kind.objective("Mill", "H4", "points: 9")), &RED, &BLUE);
        table.order("umpire remove Ant");
        table.end_turn(&[]);
        assert_eq!(table.outcome(), outcome, "{kind:?}");
    }
}

#[test]
fn generals_go_for_objectives_on_a_board() {
    for kind in BOARDS {
        let head = format!("turns: 8\nobjectives: [{}]", kind.objective("Mill", "F5", "points: 2"));
        let mut table = kind.table(&head, &["Ant C8"], &["Elk A1 arrives: 8"]);
        let mut player = Player::new(table.battle.book());
        table.battle.play_on(|_| Some(Bot::General), &mut player).unwrap();
        assert_eq!(table.battle.summary().armies[0].points, 2, "{kind:?}");
    }
}

#[test]
fn each_side_breaks_at_its_own_point() {
    for kind in KINDS {
        for (losses, outcome) in [(&["Ant", "Bee"][..], "open"), (&["Ant", "Bee", "Cat"], "Blue"), (&["Elk"], "Red")] {
            let mut table = kind.table("breaks-at: {Red: 41, Blue: 20%}", &RED, &BLUE);
            losses.iter().for_each(|unit| drop(table.order(&format!("umpire remove {unit}"))));
            assert_eq!(table.outcome(), outcome, "{kind:?}");
        }
    }
}

#[test]
fn a_side_must_lead_on_points_by_its_own_last_turn() {
    for kind in KINDS {
        let held = format!("\nobjectives: [{}]", kind.objective("Mill", "H4", "held_by: Red"));
        for (more, outcome) in [("", "Blue"), (&*held, "Red")] {
            let mut table = kind.table(&format!("last-turn: {{Red: 2, Blue: 4}}{more}"), &RED, &BLUE);
            table.order("umpire remove Elk");
            table.end_turn(&[]);
            assert_eq!(table.outcome(), "open");
            table.end_turn(&[]);
            assert_eq!((table.outcome(), table.battle.turn()), (outcome, 2), "{kind:?}");
            says(&table.order("umpire play on"), "its last turn is 4");
            (0..2).for_each(|_| drop(table.end_turn(&[])));
            assert_eq!((table.outcome(), table.battle.turn()), ("Red", 4), "{kind:?}");
        }
    }
}

#[test]
fn house_rules_still_stretch_the_day_and_have_the_last_word() {
    let house = r#"amend("RULESET/turn-end").after("clock", |it| { it.time_up = it.turn > it.last_turn; });
        amend("RULESET/victory").after("verdict", |it| {
            if it.over { it.why = it.winner + " led: " + it.why; it.winner = "nobody"; }
        });"#;
    for kind in KINDS {
        let head = format!("last-turn: {{Red: 1}}\nobjectives: [{}]", kind.objective("Mill", "H4", "held_by: Blue"));
        let mut table = kind.under(house, &head, &RED, &BLUE);
        (0..2).for_each(|_| drop(table.end_turn(&[])));
        assert_eq!(table.battle.standing(), "A draw in turn 2: Blue led: night falls with the objectives held 1 to 0.");
    }
}

#[test]
fn either_side_may_concede_and_no_list_offers_it() {
    for kind in KINDS {
        let mut table = kind.table("", &RED, &BLUE);
        assert!(table.battle.orders().iter().all(|order| !order.contains("concede")));
        assert!(table.battle.forms().iter().any(|form| form.words.starts_with("concede")));
        table.refuses("concede Green", "unknown side");
        table.refuses("conceed", "did you mean `concede`");
        table.order("concede");
        assert_eq!(table.battle.standing(), "Victory for Blue in turn 1: Red conceded.");
        table.refuses("end", "the battle is over");
        table.survives_a_save();
        table.battle.undo().unwrap();
        table.order("concede blue");
        assert_eq!(table.outcome(), "Red");
    }
}

#[test]
fn a_house_rules_order_keeps_its_verb() {
    let house = r#"let take = amend("RULESET").procedure("cover", "Take cover");
        take.order("take UNIT");
        take.output("done", false, "Done");
        take.step("do", "Do it", |it| { it.done = true; });"#;
    let mut table = Kind::Roster.under(house, "objectives: [Farm]", &RED, &BLUE);
    assert!(!table.order("take Ant").contains("Farm"));
    says(&table.order("capture Farm"), "Farm falls to Red.");
}
