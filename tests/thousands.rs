//! Thousands separators: a whole number reads right or is refused by name, in every file, option and order.

mod support;

use serde_json::json;
use support::{Sandbox, says};

const TWELVE_HUNDRED: [&str; 7] = ["1.200", "1,200", "1 200", "1\u{202f}200", "1'200", "1’200", "1_200"];
const SCENARIO: &str = "\
ruleset: regiment
board: {columns: 5, rows: 5}
turns: 6
sides:
  - name: French
    staff: [Commander]
    units:
      - {name: Line, men: MEN, at: C5}
  - name: Prussians
    staff: [Commander]
    units:
      - name: Musketeers
        men: MEN
        at: C1
";

fn with_echo() -> Sandbox {
    let here = Sandbox::new();
    here.write("echo.rhai", r#"input("men", 1)"#);
    here
}

#[test]
fn in_a_scenario_and_its_save() {
    for (typed, men) in TWELVE_HUNDRED.map(|typed| (typed, 1200)).into_iter().chain([("2.000", 2000), ("2,000", 2000)])
    {
        let here = Sandbox::new();
        here.write("field.yaml", SCENARIO.replace("MEN", typed)).ok("battle new field.yaml game");
        here.ok("battle do game umpire rally Line");
        let units = &here.json("battle show game")["units"];
        assert_eq!([&units[0]["men"], &units[1]["men"]], [men, men], "{typed}");
    }
}

#[test]
fn a_save_of_version_1_keeps_the_numbers_and_names_that_it_was_played_with() {
    let here = Sandbox::new();
    here.write("game", include_str!("saves/1-spelling.battle")).ok("battle do game umpire rally Grenadiers");
    says(&here.read("game"), &["version 2\n", "yaml 1\n", "{name: +1, men: 2.000,"]);
    let units = &here.json("battle show game")["units"];
    assert_eq!([&units[0]["name"], &units[0]["men"], &units[1]["men"]], [&json!("1"), &json!(2), &json!(600)]);
}

#[test]
fn in_an_order() {
    let here = Sandbox::new();
    here.write("field.yaml", SCENARIO.replace("MEN", "2000")).ok("battle new field.yaml board");
    let roster = "
        ruleset: grand-empire
        sides: {Red: {Lads: {men: 1.000}}, Blue: {Oafs: {men: 1,000}}}
        roster: {strength: men, record: {men: count}, orders: [{order: drill UNIT, tells: UNIT drills, then: [unit.men -= 1.000 - 400]}]}";
    here.write("roster.yaml", roster).ok("battle new roster.yaml roster");
    let units = &here.json("battle do roster drill Lads")["units"];
    assert_eq!([&units[0]["men"], &units[1]["men"]], [400, 1000]);
    for typed in TWELVE_HUNDRED {
        for (save, order) in [("board", "umpire men Line "), ("roster", "umpire set Lads men=")] {
            let typed = typed.replace('2', "0");
            assert_eq!(here.json(&format!("battle do {save} \"{order}{typed}\""))["units"][0]["men"], 1000, "{typed}");
            here.ok(&format!("battle undo {save}"));
        }
    }
}

#[test]
fn in_an_input_or_an_option() {
    let here = with_echo();
    for typed in TWELVE_HUNDRED {
        let roll = here.json(&format!("roll echo.rhai \"men={typed}\" --seed \"{typed}\""));
        assert_eq!([&roll["inputs"]["men"], &roll["seed"]], [1200, 1200], "{typed}");
        assert_eq!(here.json(&format!("simulate echo.rhai --trials \"{typed}\""))["trials"], 1200, "{typed}");
    }
    here.write("field.yaml", SCENARIO.replace("MEN", "100").replace("turns: 6", "turns: 1"));
    assert_eq!(here.json("battle forecast field.yaml --bots random --games 1,000")["games"], 1000);
    for line in ["roll echo.rhai men=1 200", "battle forecast outpost --games 1 000", "roll echo.rhai --budget 1,000"] {
        here.fails(line, &["thousands separator"]);
    }
    here.fails("simulate echo.rhai --trials 1,5", &["whole number"]);
}

#[test]
fn in_a_sweep() {
    let here = with_echo();
    let swept = |list: &str| -> Vec<_> {
        let lines = here.json_lines(&format!("odds echo.rhai --vary 'men={list}'"));
        lines.iter().map(|line| line["inputs"]["men"].as_i64().unwrap()).collect()
    };
    for list in ["1.000..2.000:500", "1.000,1.500,2.000", "1,000;1,500;2,000", "1 000..2 000:500"] {
        assert_eq!(swept(list), [1000, 1500, 2000], "{list}");
    }
    assert_eq!(
        [swept("5,100,200"), swept("300,200,100"), swept("100,50,200")],
        [[5, 100, 200], [300, 200, 100], [100, 50, 200]]
    );
    says(&here.run("odds echo.rhai --vary men=1,200").stderr, &["1,200 is two values"]);
    for list in ["1,000", "1,000..2,000:500", "600,1,200", "1,200..2,400", "12,500,15,500", "0..5000:1,000"] {
        here.fails(&format!("odds echo.rhai --vary men={list}"), &["thousands separator"]);
    }
}

#[test]
fn in_a_table() {
    let here = Sandbox::new();
    let script = r#"
        let pay = ruleset("army", "Army").procedure("pay", "Pay");
        pay.input("men", 1, "Men");
        pay.output("coins", 0, "Coins");
        pay.step("count", "Count it out", |it| { it.coins = cell("wages", it.men); });"#;
    here.write("army/ruleset.rhai", script);
    for typed in TWELVE_HUNDRED {
        let table = "table: wages\nlabel: house\nrows: {by: men, bands: whole}\nholds: whole 0 to N\ncells:\n  1-N: 5\n  1201+: N\n";
        here.write("army/tables/wages.yaml", table.replace('N', typed));
        let coins = |men| here.json(&format!("roll army pay men={men} --load army"))["outputs"]["coins"].clone();
        assert_eq!([coins(1200), coins(1201)], [5, 1200], "{typed}");
    }
}

#[test]
fn a_decimal_stays_a_decimal() {
    let here = Sandbox::new();
    assert_eq!(here.json("roll grand-empire musketry range=1.500")["inputs"]["range"], 1.5);
    here.fails("roll grand-empire musketry range=1,500", &["thousands separator", "write 1500 or 1.500"]);
}
