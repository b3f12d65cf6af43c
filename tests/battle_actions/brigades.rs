use serde_json::json;

use super::*;

const RED: [&str; 4] = ["Ant B8 brigade: Left Wing", "Bee D8", "Cat B7 brigade: left wing", "Dog F8 brigade: Guard"];
const BLUE: [&str; 2] = ["Elk B1 brigade: Left Wing", "Fox D1 brigade: Left Wing"];

#[test]
fn brigades_have_subtotals_in_text_and_json() {
    for (kind, each, noun) in
        [(Kind::Roster, 4, "bases"), (Kind::PikeAndShot, 4, "steps"), (Kind::Regiment, 1000, "men")]
    {
        let mut table = kind.table("breaks-at: 100", &RED, &BLUE);
        table.order("umpire remove Cat");
        says(&table.battle.board().to_string(), &format!("Left Wing: {each} of {} {noun}\n", 2 * each));
        let position = json::position(&table.battle);
        let wanted = json!({
            "name": "Left Wing", "side": "Red", "units": ["Ant", "Cat"], "strength": each, "at_start": 2 * each,
            "waiting": 0, "breaks_at": null, "broken": false,
        });
        assert_eq!((&position["brigades"][0], position["brigades"].as_array().unwrap().len()), (&wanted, 3));
        assert_eq!((&position["armies"][0]["strength"], &position["strength_in"]), (&json!(3 * each), &json!(noun)));
        let lost = json!({
            "name": "Cat", "side": "Red", "brigade": "Left Wing", "strength": 0, "at_start": each, "noun": noun,
            "status": "lost",
        });
        assert_eq!(json!(table.battle.muster()[2]), lost);
    }
}

#[test]
fn a_brigades_order_is_one_entry_and_one_undo() {
    for (kind, order, written, key, value) in [
        (Kind::Roster, "set left wing column", r#"set Red "Left Wing" column"#, "formation", "column"),
        (
            Kind::PikeAndShot,
            "stance the Left Wing marching",
            r#"stance Red "Left Wing" marching"#,
            "stance",
            "marching",
        ),
        (Kind::Regiment, "form \"Left Wing\" in column", r#"form Red "Left Wing" in column"#, "order", "form column"),
    ] {
        let mut table = kind.table("", &RED, &BLUE);
        let changed = |table: &Table| table.battle.units().iter().map(|unit| unit[key] == value).collect::<Vec<_>>();
        for order in [order, written] {
            table.order(order);
            assert_eq!(changed(&table), [true, false, true, false, false, false], "{kind:?}");
            assert_eq!((table.battle.journal().len(), &*table.battle.journal()[1].order), (2, written));
            table.survives_a_save();
            table.battle.undo().unwrap();
            assert_eq!(changed(&table), [false; 6]);
        }
    }
}

#[test]
fn a_brigade_fires_unit_by_unit_and_says_which_could_not() {
    let red =
        ["Ant - brigade: First", "Bee - brigade: First, arrives: 2", "Cat - brigade: First", "Dog - brigade: First"];
    let mut table = Kind::Roster.table("", &red, &BLUE);
    table.order("umpire remove Dog");
    assert_eq!(table.battle.attacks("fire First at Elk range=3").unwrap().len(), 2);
    let report = table.battle.order("fire First at Elk range=3").unwrap();
    assert_eq!(report.rolls.len(), 2);
    says(&report.entry.story().to_string(), "Bee has yet to arrive.\n  Dog is out of the battle.\n");
    table.refuses("fire First at Ant", "no unit of First can take that order");
    table.refuses("fire First at Nobody", "unknown target `Nobody`");
    table.refuses("fire First at Elk range=far", "far");
}

#[test]
fn a_brigade_advances_from_the_front() {
    let mut table = Kind::PikeAndShot.table("", &RED, &BLUE);
    table.order("advance Left");
    let mut alone = Kind::PikeAndShot.table("", &RED, &BLUE);
    alone.order("advance Cat");
    alone.order("advance Ant");
    assert_ne!(table.square(0), "B8");
    assert_eq!([0, 2].map(|unit| table.square(unit)), [0, 2].map(|unit| alone.square(unit)));
}

#[test]
fn a_name_on_both_sides_is_the_side_to_acts_unless_the_side_is_given() {
    let mut table = Kind::Roster.table("breaks-at: 100", &RED, &BLUE);
    says(&table.order("set Blue Left Wing column"), "Fox is now in column formation");
    table.order("end");
    says(&table.order("set Left Wing cover=light"), "Elk: cover");
    for kind in KINDS {
        let mut table = kind.table("breaks-at: 100", &RED, &BLUE);
        table.refuses("umpire remove Left Wing", "each side has a brigade called Left Wing");
        table.order("umpire remove Red Left Wing because they fled");
        assert_eq!(table.statuses(), "lflfff", "{kind:?}");
    }
}

#[test]
fn a_unit_keeps_a_name_that_a_brigade_shares() {
    let mut table = Kind::Roster.table("", &["Guard - brigade: Guard", "Bee - brigade: Guard"], &BLUE);
    assert!(!table.order("set Guard column").contains("Bee"));
    says(&table.order("set Red Guard cover=light"), "Bee: cover");
    assert_eq!(table.battle.journal()[2].order, "set Red Guard cover=light");
}

#[test]
fn a_brigade_leaves_at_its_break_point_and_not_before() {
    let red = [
        "Ant A8 brigade: Van",
        "Bee B8 brigade: Van",
        "Cat C8 brigade: Van",
        "Dog D8 brigade: Van, arrives: 2",
        "Gnu E8",
    ];
    for kind in KINDS {
        for (percent, statuses) in [(51, "llfwfff"), (50, "lllwfff")] {
            let head = format!("breaks-at: 100\nbrigades: [{{name: Van, breaks-at: {percent}%}}]");
            let mut table = kind.table(&head, &red, &BLUE);
            says(&table.battle.board().to_string(), "[stand-in]");
            table.order("umpire remove Ant");
            assert_eq!(table.order("umpire remove Bee").contains("Van (Red) broke at 50% lost"), percent == 50);
            assert_eq!((&*table.statuses(), table.battle.summary().brigades[0].broken), (statuses, percent == 50));
            table.survives_a_save();
            table.end_turn(&[]);
            assert_eq!(&table.statuses()[3..4], "f", "{kind:?}");
        }
    }
}

#[test]
fn a_brigade_that_the_umpire_restores_can_break_again() {
    let red = ["Ant A8 brigade: Van", "Bee B8 brigade: Van", "Cat C8"];
    let mut table = Kind::Roster.table("breaks-at: 100\nbrigades-break-at: 50", &red, &BLUE);
    says(&table.order("umpire set Ant bases=0"), "Van (Red) broke");
    says(&table.order("umpire set Van bases=4"), "Van (Red) is no longer broken");
    assert_eq!((&table.statuses()[..3], table.battle.summary().brigades[0].broken), ("fff", false));
    table.survives_a_save();
    says(&table.order("umpire set Bee bases=0"), "Van (Red) broke");
    assert_eq!(&table.statuses()[..3], "llf");
}

#[test]
fn a_broken_brigade_counts_against_its_army() {
    for kind in KINDS {
        let head = "breaks-at: 50\nbrigades-break-at: 50\nbrigades: [{name: Left Wing, side: Blue, breaks-at: 100}]";
        let mut table = kind.table(head, &RED, &BLUE);
        let points: Vec<_> = table.battle.summary().brigades.iter().map(|brigade| brigade.breaks_at).collect();
        assert_eq!(points, [Some(50), Some(50), Some(100)]);
        table.order("umpire remove Ant");
        assert_eq!((&*table.statuses(), table.outcome()), ("lflfff", "Blue"), "{kind:?}");
    }
}
