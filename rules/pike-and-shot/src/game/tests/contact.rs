//! Close combat, push-backs and follow-ups.

use linstock_battle::{Game, Side};

use super::*;

const OPEN: &str = ".../.../.../.../...";
/// With a die a side: A hits and B fails to defend; B hits and A fails; neither hits.
const WIN: &[i64] = &[6, 1, 1];
const LOSE: &[i64] = &[1, 6, 1];
const TIE: &[i64] = &[1, 1];

/// The table after `Own` attacks with these faces. Each side has a unit to spare.
fn fought(map: &str, more: &str, red: &[&str], blue: &[&str], faces: &[i64]) -> Table {
    fought_under(&book(), map, more, red, blue, faces)
}

fn fought_under(book: &Rulebook, map: &str, more: &str, red: &[&str], blue: &[&str], faces: &[i64]) -> Table {
    let scenario = scenario(map, more, &[red, &["Spare C5"]].concat(), &[blue, &["Extra C1"]].concat());
    let mut table = Drill::new(&scenario, book, &[]);
    skip_to(&mut table, "Red", "combat");
    table.order("attack Own", faces);
    table
}

#[test]
fn an_attack_goes_straight_ahead_and_not_over_a_river() {
    let red = ["Own A2", "Column B2 stance: marching", "Guns C2 troops: field-guns", "Wet D2", "Dry E2"];
    let blue = ["One A1", "Two B1", "Three C1", "Four D1", "Five E1"];
    let mut table = table("...../.....", "rivers: [north of D2 to E2]\nbridges: [north of E2]", &red, &blue);
    refused(&mut table, "attack Own", "close combat comes after movement");
    skip_to(&mut table, "Red", "combat");
    assert_eq!(offered(&mut table, "attack "), ["Own", "Dry"]);
    refused(&mut table, "attack Own on Two", "only the square directly ahead");
    refused(&mut table, "attack Column", "may not attack");
    refused(&mut table, "attack Guns", "only when they are attacked");
    refused(&mut table, "attack Wet", "only at a bridge or ford");
    table.order("attack Own", TIE);
    refused(&mut table, "fire Own", "once a turn");
}

#[test]
fn foot_may_follow_up_or_stand_and_do_not_fight_again() {
    for (answer, ends) in [("follow up", "A3"), ("stand", "A4")] {
        let mut table = fought(OPEN, "", &["Own A4"], &["Foe A3"], WIN);
        assert_eq!(state(&table, "Foe"), "A2 south nervous");
        assert_eq!(table.battle().orders(), ["follow up", "stand"]);
        refused(&mut table, "end", "must first settle the melee");
        table.orders(&[answer]);
        assert_eq!((&state(&table, "Own")[..2], table.game().to_act()), (ends, Side::Second));
    }
}

#[test]
fn a_defender_who_wins_makes_the_choice() {
    let mut table = fought(OPEN, "", &["Own A4"], &["Foe A3"], LOSE);
    assert_eq!(table.battle().standing(), "Turn 1, follow up or stand: Blue to act.");
    table.orders(&["follow up"]);
    assert_eq!([state(&table, "Own"), state(&table, "Foe")], ["A5 north nervous", "A4 south steady"]);
}

#[test]
fn horse_must_follow_up_but_not_into_rough_ground_and_dragoons_need_not() {
    let ends = |map, own| {
        let table = fought(map, "", &[own], &["Foe A3"], WIN);
        (state(&table, "Own")[..2].to_owned(), table.game().question.is_some())
    };
    let (rough, dragoons) = (".../.../:../.../...", "Own A4 troops: dragoons, mounted: yes");
    assert_eq!(ends(OPEN, "Own A4 troops: horse"), ("A3".into(), false));
    assert_eq!(ends(rough, "Own A4 troops: horse"), ("A4".into(), false));
    assert_eq!(ends(OPEN, dragoons), ("A4".into(), true));
    assert_eq!(ends(rough, dragoons), ("A4".into(), false));
}

#[test]
fn as_printed_horse_follow_up_into_rough_ground_and_dragoons_may() {
    let book = book().with_reading("rough-follow-up", "printed").unwrap();
    let after = |own| fought_under(&book, ".../.../:../.../...", "", &[own], &["Foe A3"], WIN);
    assert_eq!(state(&after("Own A4 troops: horse"), "Own"), "A3 north steady");
    assert_eq!(after("Own A4 troops: dragoons, mounted: yes").battle().orders(), ["follow up", "stand"]);
}

#[test]
fn as_printed_a_push_back_shoves_an_enemy_too() {
    let book = book().with_reading("shoving", "printed").unwrap();
    let after = |faces| fought_under(&book, OPEN, "", &["Own A4", "Behind A2 stance: marching"], &["Foe A3"], faces);
    assert_eq!(["Foe", "Behind"].map(|name| state(&after(WIN), name)), ["A2 south nervous", "A1 north steady"]);
    assert_eq!(after(TIE).game().question, None, "a unit that only retires shoves no enemy");
}

#[test]
fn a_flanked_unit_goes_straight_away_from_the_winner() {
    let table = fought(OPEN, "", &["Own A4"], &["Foe A3 facing: east"], &[6, 1, 1]);
    assert_eq!(state(&table, "Foe"), "A2 east nervous");
}

#[test]
fn a_push_back_shoves_the_friends_behind() {
    let table = fought(OPEN, "", &["Own A5"], &["Foe A4", "Second A3", "Third A2"], WIN);
    let all = ["Foe", "Second", "Third"].map(|name| state(&table, name));
    assert_eq!(all, ["A3 south nervous", "A2 south steady", "A1 south steady"]);
}

#[test]
fn a_unit_with_no_way_back_stays_and_loses_a_step() {
    let lake = ".../~../.../.../...";
    for (map, more, red, blue) in [
        (OPEN, "", &[][..], &["Second A2", "Third A1"][..]),
        (OPEN, "rivers: [north of A3]", &[], &[]),
        (OPEN, "rivers: [north of A3]\nbridges: [north of A3]", &[], &[]),
        (lake, "", &[], &[]),
        (OPEN, "", &["Behind A2 stance: marching"], &[]),
        (OPEN, "", &[], &["Guns A2 troops: field-guns"]),
    ] {
        let table = fought(map, more, &[&["Own A4"], red].concat(), &[&["Foe A3"], blue].concat(), WIN);
        assert_eq!(
            (state(&table, "Foe").as_str(), table.game().question),
            ("A3 south wavering", None),
            "{more} {blue:?}"
        );
    }
    let table = fought(OPEN, "", &["Own A2 troops: horse"], &["Foe A1 confidence: wavering"], WIN);
    assert_eq!([state(&table, "Foe"), state(&table, "Own")], ["destroyed", "A1 north steady"]);
}

#[test]
fn a_beaten_field_gun_is_lost_and_guns_never_follow_up() {
    let mut table = fought(OPEN, "", &["Own A4"], &["Foe A3 troops: field-guns"], WIN);
    assert_eq!((state(&table, "Foe"), table.battle().orders().remove(0)), ("destroyed".into(), "follow up".into()));
    for guns in ["Foe A3 troops: field-guns", "Foe A3 troops: light-guns"] {
        let table = fought(OPEN, "", &["Own A4"], &[guns], LOSE);
        assert_eq!((state(&table, "Own").as_str(), table.game().question), ("A5 north nervous", None));
    }
}

#[test]
fn after_a_tie_the_attacker_has_both_retire_or_both_stay() {
    for (answer, ends) in [("retire", ["A5", "A2"]), ("stay", ["A4", "A3"])] {
        let mut table = fought(OPEN, "", &["Own A4"], &["Foe A3"], TIE);
        assert_eq!(table.battle().standing(), "Turn 1, retire or stand: Red to act.");
        table.orders(&[answer]);
        assert_eq!(["Own", "Foe"].map(|name| state(&table, name)[..2].to_owned()), ends);
    }
    assert_eq!(fought(OPEN, "", &["Own A2"], &["Foe A1"], TIE).game().question, None);
}

#[test]
fn a_unit_may_turn_and_walk_away() {
    let mut table = table(OPEN, "", &["Own A4"], &["Foe A3"]);
    table.orders(&["march Own to A5"]);
    assert_eq!(state(&table, "Own"), "A5 south steady");
}

#[test]
fn the_story_says_why_there_is_no_follow_up_or_no_choice_after_a_tie() {
    let told = |mut table: Table| table.battle().story().to_string();
    let over_a_ford =
        fought(OPEN, "rivers: [north of A4]\nfords: [north of A4]", &["Own A4 troops: horse"], &["Foe A3"], WIN);
    assert_eq!(state(&over_a_ford, "Own"), "A4 north steady");
    assert!(told(over_a_ford).contains("Own could not follow up"));
    assert!(told(fought(OPEN, "", &["Own A2"], &["Foe A1"], TIE)).contains("Own stayed in contact"));
}
