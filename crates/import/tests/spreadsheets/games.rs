//! Every game gets a scenario that opens and can be played.

use linstock_battle::{Bot, Player};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{battle, import, text, units};

fn of_size(each: usize) -> String {
    let row = |at: usize| format!("{},Brigade {},Unit {at},{}\n", ["Red", "Blue"][at % 2], at / 8, 600 + at);
    format!("Side,Brigade,Unit,Men\n{}", (0..2 * each).map(row).collect::<String>())
}

#[test]
fn each_game_takes_an_army_of_any_size_up_to_its_limit() {
    for (ruleset, most) in [
        ("grand-empire", 200),
        ("minimal-chance", 200),
        ("napoleon-at-war", 200),
        ("pike-and-shot", 100),
        ("regiment", 49),
    ] {
        let sized = |each| import(ruleset, &[("army.csv", of_size(each).as_bytes())], "base 150; figure 50");
        for each in [1, 2, 12, 13, 25, most] {
            let units = battle(&sized(each)).units();
            assert_eq!((units.len(), &units[0]["brigade"]), (2 * each, &"Brigade 0".into()), "{ruleset}");
        }
        assert!(sized(most + 1).outcome().unwrap_err().message().contains(&most.to_string()), "{ruleset}");
        let mut battle = battle(&sized(3));
        battle.play_on(|_| Some(Bot::Random), &mut Player::new(battle.book())).unwrap();
        assert!(battle.result().is_some(), "{ruleset}");
    }
}

#[test]
fn regiments_armies_are_lined_up_around_those_that_have_a_square() {
    let list = b"Side,Unit,Type,Men,Guns,Square\nA,a,Foot,900,0,\nA,b,Horse,400,0,C7\nA,c,,,6,\nB,d,Foot,900,0,";
    let import = import("regiment", &[("army.csv", list)], "");
    assert_eq!(units(&import, &["arm", "at"]), "infantry/D7, cavalry/C7, artillery/E7, infantry/D1");
}

#[test]
fn pike_and_shots_arms_share_one_table() {
    let list = "Side,Unit,Type,Men,Guns,Ratio,Pistols\nA,a,Infantry,1000,1,1:1,N\nA,b,Cavalry,500,0,,Y\n\
                B,c,Artillery,40,2,,N\nB,d,,,3,,N";
    let scenario = import("pike-and-shot", &[("army.csv", list.as_bytes())], "").outcome().unwrap().to_owned();
    for unit in [
        "{name: a, troops: foot, men: 1000, light_guns: 1, ratio: \"1:1\"}",
        "{name: b, troops: horse, men: 500, pistols: yes}",
        "{name: c, troops: field-guns, guns: 2}",
        "{name: d, troops: field-guns, guns: 3}",
    ] {
        assert!(scenario.contains(unit), "{unit}\n{scenario}");
    }
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_name_stays_the_text_that_it_was(name in r"[-0-9a-fxé#:,&*!|>'%@`~?{}\[\]\\.+=<]{1,6}( [0-9a-f#:,-]{1,3})?|null|yes|1e3|0x10") {
        prop_assume!(name.contains(char::is_alphanumeric));
        let list = format!("Side,Brigade,Unit,Bases\n{0},{0},{0},6\nOthers,,Them,5", quoted(&name));
        for ruleset in ["grand-empire", "regiment"] {
            let import = import(ruleset, &[("army.csv", list.as_bytes())], "base 100");
            prop_assert_eq!(units(&import, &["side", "brigade", "name"]), format!("{name}/{name}/{name}, Others/-/Them"));
        }
    }

    #[test]
    fn any_table_gives_a_scenario_or_a_fault(
        rows in prop::collection::vec(prop::collection::vec("Side|Unit|Bases|Men|Brigade|Total|Red Army|A|B|1st Brigade|[0-3]|-|\"|", 0..5), 0..9),
    ) {
        let rows: Vec<String> = rows.iter().map(|row| row.join(",")).collect();
        for header in ["", "Unit,Bases\n", "Side,Unit,Bases,Brigade\n"] {
            let import = text(&format!("{header}{}", rows.join("\n")), "");
            prop_assert_eq!(import.scenario.is_some(), import.faults.is_empty());
        }
    }
}

#[test]
fn a_column_of_arrivals_makes_reinforcements_in_every_game() {
    let list = "Side,Unit,Men,Arrival\nA,a,900,\nA,b,900,Turn 3\nA,c,900,from turn 2 on a 5+\nB,d,900,start\nB,e,900,-";
    for ruleset in ["grand-empire", "pike-and-shot", "regiment"] {
        let read = |list: &str| import(ruleset, &[("army.csv", list.as_bytes())], "base 150");
        let units = battle(&read(list)).units();
        let each = units.iter().map(|unit| format!("{}/{}/{}", unit["arrives"], unit["arrives_on"], unit["waiting"]));
        let wanted = ["null/null/false", "3/null/true", "2/5/true", "1/null/false", "null/null/false"];
        assert_eq!(each.collect::<Vec<_>>(), wanted, "{ruleset}");
        let fault = read(&list.replace("Turn 3", "dusk")).outcome().unwrap_err();
        assert!(fault.to_string().contains("dusk"), "{fault}");
    }
}
