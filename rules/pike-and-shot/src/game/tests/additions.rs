//! Troops, stances and terrain that house rules add.

use linstock_battle::Bot;
use linstock_battle::testing::{contest, played, plays_soundly};
use linstock_engine::SeededDice;

use super::*;
use crate::GAME;
use crate::movement::{ADVANCES, CHARGE_POINTS, COST, POINTS};

const COPIES: &str = r#"
let rules = amend("pike-and-shot/movement");
for like in ["foot", "horse", "mounted-dragoons", "dismounted-dragoons", "field-guns", "light-guns"] {
    rules.choice("troops", "new-" + like, like);
}
rules.choice("terrain", "marsh", "rough");
rules.choice("terrain", "farm", "buildings");
"#;

const SALVEE: &str = r#"
let rules = amend("pike-and-shot/shoot");
rules.choice("stance", "salvee", "shooting");
rules.set_cell("to-hit", "salvee", "shoots", "2+");
rules.set_cell("movement", "salvee", "foot", 2);
"#;

fn source(text: &str) -> Source {
    Source::new("test.yaml", text)
}

#[test]
fn the_numbers_of_the_board_are_those_of_the_procedures() {
    let book = amended(&[
        COPIES,
        SALVEE,
        r#"amend("pike-and-shot/ground").set_cell("movement-costs", "marsh", "new-horse", 5);"#,
    ]);
    let table: Table = Drill::new(&scenario("../..", "", &["A A2"], &["B A1"]), &book, &[]);
    let (numbers, mut unit) = (table.game().numbers(), table.game().units[0]);
    assert!(!numbers.asks_about_moves());
    assert_eq!(
        [numbers.troops.all().count(), numbers.stances.all().count(), numbers.terrains.all().count()],
        [12, 5, 5]
    );
    for troops in numbers.troops.all() {
        (unit.raised_as, unit.mounted) = (troops, troops.like.is_mounted());
        let roll = |procedure, input| {
            let inputs = [("troops", numbers.troops.value(troops)), input];
            crate::game::situation(&book, procedure, inputs).unwrap().resolve(&mut SeededDice::new(0)).unwrap()
        };
        for stance in numbers.stances.all() {
            let (roll, leeway) =
                (roll("movement", ("stance", numbers.stances.value(stance))), numbers.gait(&unit).leeway(stance));
            let board = (Ok(leeway.points.into()), Ok(leeway.charge.into()), Ok(leeway.advances));
            assert_eq!((roll.get(POINTS), roll.get(CHARGE_POINTS), roll.get(ADVANCES)), board, "{troops:?} {stance:?}");
        }
        for terrain in numbers.terrains.all() {
            let cost = roll("ground", ("terrain", numbers.terrains.value(terrain))).get(COST);
            assert_eq!(cost, Ok(numbers.gait(&unit).entering(terrain).into()), "{troops:?} {terrain:?}");
        }
    }
}

#[test]
fn a_battle_of_copies_goes_as_one_of_their_originals() {
    let battle = |[rough, buildings]: [char; 2], more: &str, [foot, horse, dragoons, guns]: [&str; 4]| {
        let army = |side: &str, row: u8| {
            let units = [(foot, "men: 900"), (horse, "men: 500"), (dragoons, "men: 500"), (guns, "guns: 2")];
            let each = units.iter().zip("BCDE".chars());
            each.map(|((troops, size), at)| format!("{side}{at} {at}{row} troops: {troops}, {size}"))
                .collect::<Vec<_>>()
        };
        let (red, blue) = (army("Red", 6), army("Blue", 1));
        let [red, blue] = [&red, &blue].map(|units| units.iter().map(String::as_str).collect::<Vec<_>>());
        let map = format!("....../....../.{rough}.{buildings}../..{buildings}.{rough}./....../......");
        let text = scenario(&map, &format!("turns: 8\n{more}"), &red, &blue);
        played(&GAME, &source(&text), &amended(&[COPIES]), [Bot::General; 2], 3).story().to_string()
    };
    let originals = battle([':', '#'], "", ["foot", "horse", "dragoons", "field-guns"]);
    let copies = ["new-foot", "new-horse", "new-dismounted-dragoons", "new-field-guns"];
    assert!(originals.contains("fired at") && originals.contains(" attacked "), "{originals}");
    assert_eq!(battle(['m', 'f'], "key: {m: marsh, f: farm}", copies), originals);
}

#[test]
fn an_added_stance_is_ordered_played_by_its_own_numbers_and_taken_up_by_the_general() {
    let mut table = house_table(SALVEE, "../../../../..", "", &["Own A5"], &["Mark A1", "Other B1 stance: salvee"]);
    assert_eq!(offered(&mut table, "stance Own "), ["marching", "close-combat", "defensive", "salvee"]);
    let choice = table.battle().suggest(Bot::General, &mut linstock_battle::Player::new(&amended(&[SALVEE])));
    assert_eq!(choice.unwrap(), "stance Own salvee");
    assert!(table.order("move Own to A3 salvee", &[]).contains("Own took the salvee stance"));
    assert_eq!(shown(&mut table, "Own", "stance"), "salvee");
    skip_to(&mut table, "Red", "combat");
    table.order("fire Own", &[2, 1]);
    assert_eq!(state(&table, "Mark"), "A1 south nervous");
    table.orders(&["umpire set Mark salvee", "umpire set Other stance=shooting"]);
    assert_eq!([shown(&mut table, "Mark", "stance"), shown(&mut table, "Other", "stance")], ["salvee", "shooting"]);
}

#[test]
fn highlanders_march_further_and_charge_on_foot() {
    let red = ["Clan A4 troops: highlanders", "Foot B4", "Reserve C4 troops: highlanders, stance: marching"];
    let mut table = house_table(
        "highlanders",
        ".../.../.../...",
        "",
        &red,
        &["Mark A1 stance: marching", "Other B1 stance: marching"],
    );
    assert_eq!(northward(&mut table, "Reserve"), "C3 C2 C1");
    refused(&mut table, "charge Foot at Other", "no move in close-combat stance ends in contact");
    table.order("charge Clan at Mark", &[]);
    skip_to(&mut table, "Red", "combat");
    let story = table.order("attack Clan", &[4, 4, 4, 1, 1]);
    assert!(story.contains("Clan charged home on Mark"), "{story}");
    assert_eq!(shown(&mut table, "Mark", "confidence"), "destroyed");
}

#[test]
fn earthworks_cover_their_garrison_and_are_closed_to_horse() {
    let red = ["Shot A4", "Horse B3 troops: horse", "Foot C3", "Rider D3 troops: horse, stance: marching"];
    let mut table = house_table(
        "earthworks",
        "..../EEEE/..../....",
        "key: {E: earthworks}\nroads: [D4 to D1]",
        &red,
        &["Mark A2 stance: close-combat"],
    );
    refused(&mut table, "move Horse to B2", "horses cannot climb earthworks");
    refused(&mut table, "move Foot to C2", "C2 costs 2");
    assert_eq!([northward(&mut table, "Horse"), northward(&mut table, "Rider")], ["", "D2 D1 D4"]);
    table.order("march Foot to C2", &[]);
    skip_to(&mut table, "Red", "combat");
    table.order("fire Shot", &[4]);
    assert_eq!(state(&table, "Mark"), "A2 south steady");
}

#[test]
fn horse_are_not_driven_into_ground_that_is_closed_to_them() {
    let mut table =
        house_table("earthworks", "E./../..", "key: {E: earthworks}", &["Foot A3"], &["Horse A2 troops: horse"]);
    skip_to(&mut table, "Red", "combat");
    assert!(table.order("attack Foot", &[6, 1, 1]).contains("Horse had no room to fall back"));
}

#[test]
fn bots_play_soundly_with_additions() {
    let book = amended(&["highlanders", "earthworks", "hedgehog", SALVEE]);
    let red = ["Clan B6 troops: highlanders, men: 900", "Horse C6 troops: horse", "Foot D6 men: 900"];
    let blue = ["Left B2 men: 900", "Guns C2 troops: field-guns", "Right D2 troops: dragoons, men: 900"];
    let field =
        source(&scenario("...../.EEE./...../..E../...../.....", "turns: 12\nkey: {E: earthworks}", &red, &blue));
    for (seed, bots) in [[Bot::General; 2], [Bot::Random; 2], [Bot::EasyMarshal, Bot::General]].into_iter().enumerate()
    {
        plays_soundly::<Position>(&GAME, &field, &book, bots, seed as u64);
    }
}

#[test]
fn highlanders_win_more_often_than_foot_and_earthworks_help_to_hold_a_line() {
    let book = amended(&["highlanders", "earthworks"]);
    let wins = |map: &str, troops: &str| {
        let row = map.split('/').count();
        let red = format!("Attack A{row} troops: {troops}, men: 900");
        let field = scenario(map, "key: {E: earthworks}", &[&red], &["Line A1 men: 900"]);
        contest(&GAME, &source(&field), &book, [Bot::General; 2], 400).wins[0]
    };
    let (foot, clans) = (wins(".~/.~/.~/.~", "foot"), wins(".~/.~/.~/.~", "highlanders"));
    // A lake between them makes it a firefight, in which nobody is pushed out of the works.
    let (open, dug_in) = (wins(".~/~~/.~", "foot"), wins("E~/~~/.~", "foot"));
    // Two standard errors of a difference between two counts of 400 games are at most 29.
    assert!(clans > foot + 29 && dug_in + 29 < open, "{foot} {clans} {open} {dug_in}");
}

#[test]
fn additions_are_drawn_and_named_in_the_key() {
    let book = amended(&["highlanders", "earthworks", SALVEE]);
    let text =
        scenario("<<./.../...", "key: {'<': earthworks}", &["Clan A3 troops: highlanders"], &["A&B A1 stance: salvee"]);
    let mut table: Table = Drill::new(&text, &book, &[]);
    snapshot("additions", &table.battle().board().to_string());
    let svg = table.battle().svg();
    for wanted in [
        ">&lt;</text>",
        ">earthworks<",
        "A&amp;B: 4 of 4 steps, foot, salvee",
        "highlanders are a sort of foot",
        "salvee is a sort of shooting",
    ] {
        assert!(svg.contains(wanted), "{wanted}");
    }
}

#[test]
fn a_house_rule_that_took_a_name_first_keeps_it_on_the_board() {
    let house = r#"
        let shoot = amend("pike-and-shot/shoot");
        shoot.input("target_terrain", 1, "Extra dice");
        shoot.after("aim", |shot| { shot.dice += shot.target_terrain; });
    "#;
    let mut table = house_table(house, "#./../..", "", &["Shot A3"], &["Mark A1 stance: marching"]);
    skip_to(&mut table, "Red", "combat");
    table.order("fire Shot", &[4, 5, 1]);
    assert_eq!(state(&table, "Mark"), "A1 south nervous");
}

#[test]
fn a_key_is_checked() {
    for (key, fault) in [
        ("{E: earthwork}", "did you mean `earthworks`?"),
        ("{E: moat}", "give that with --house"),
        ("{EE: earthworks}", "one narrow character"),
        ("{'#': earthworks}", "`#` stands for buildings already"),
        ("{E: {terrain: earthworks, sight: no}}", "unknown key `sight`"),
        ("{F: earthworks}", "say under `key` what it means"),
    ] {
        let faults =
            Table::faults(&scenario("E./..", &format!("key: {key}"), &["A A2"], &["B A1"]), &amended(&["earthworks"]));
        assert!(faults.contains(fault), "{faults}");
    }
    let key = "key: {E: {terrain: earthworks, blocks_sight: yes}}";
    let mut table = house_table(
        "earthworks",
        "../E./..",
        key,
        &["Shot A3", "Other B3"],
        &["Mark A1 stance: marching", "Seen B1 stance: marching"],
    );
    skip_to(&mut table, "Red", "combat");
    refused(&mut table, "fire Shot at Mark", "blocking terrain");
}
