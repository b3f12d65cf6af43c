//! `battle forecast`: who goes first, saves, variations, and what is beyond chance.

mod support;

use serde_json::{Value as Json, json};
use support::{Sandbox, says};

const RED: &str = "  Red:\n    Line: {bases: 4}\n    Late: {bases: 4, brigade: Reserve}\n";
const BLUE: &str = "  Blue:\n    Guard: {bases: 5}\n    Post: {bases: 3}\n";

fn table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("even.yaml", format!("ruleset: grand-empire\nsides:\n{RED}{BLUE}"));
    sandbox.write("swapped.yaml", format!("ruleset: grand-empire\nsides:\n{BLUE}{RED}"));
    sandbox
}

fn number(json: &Json) -> f64 {
    json.as_f64().unwrap()
}

#[test]
fn a_roster_gives_the_same_forecast_whichever_side_is_listed_first() {
    let sandbox = table();
    let [listed, swapped] =
        ["even", "swapped"].map(|it| sandbox.json(&format!("battle forecast {it}.yaml --games 200 --seed 1")));
    let (share, interval) = (number(&swapped["wins"][1]) / 200.0, &listed["intervals"]["wins"][0]);
    assert!(number(&interval[0]) < share && share < number(&interval[1]), "{listed}\n{swapped}");
    // Going first matters here, so the test would fail if one side always did.
    assert!(number(&listed["won_going_first"]) > 115.0, "{listed}");
}

#[test]
fn swap_lets_the_sides_of_a_board_take_turns_to_go_first() {
    let sandbox = Sandbox::new();
    let race = "ruleset: regiment\nboard: {columns: 3, rows: 3}\nturns: 1\nobjectives: [{name: Hill, at: B2}]\nsides:
  - {name: Red, staff: [Chief], units: [{name: One, men: 9000, quality: militia, formation: column, at: B3}]}
  - {name: Blue, staff: [Chief], units: [{name: Two, men: 9000, quality: militia, formation: column, at: B1}]}";
    sandbox.write("race.yaml", race);
    let [plain, swapped] = ["", "--swap"]
        .map(|it| sandbox.json(&format!("battle forecast race.yaml --games 10 --seed 1 --bots marshal {it}")));
    assert_eq!((&plain["wins"], &plain["won_going_first"]), (&json!([10, 0]), &json!(null)));
    assert_eq!((&swapped["wins"], &swapped["won_going_first"]), (&json!([5, 5]), &json!(10)));
    assert_eq!(swapped["endings"][0], json!({"winner": "Red", "how": "points", "games": 5, "by_turn": [5]}));
}

#[test]
fn losses_and_endings_add_up() {
    for scenario in ["even.yaml", "windmill", "village-green"] {
        let found = table().json(&format!("battle forecast {scenario} --games 12 --seed 1"));
        let all = |key: &str| found[key].as_array().unwrap().iter();
        assert_eq!(all("endings").map(|it| number(&it["games"])).sum::<f64>(), 12.0);
        for side in [0, 1] {
            let sum = |key: &str, side: usize| -> f64 {
                all("units").filter(|it| it["side"] == found["sides"][side]).map(|it| number(&it[key])).sum()
            };
            let (lost, inflicted) = (number(&found["losses"][side]["mean"]), sum("mean_inflicted", 1 - side));
            assert!(lost > 0.0 && (lost - sum("mean_suffered", side)).abs() < 1e-6, "{found}");
            // Only in Regiment is no loss ever made good.
            assert!(
                if scenario == "windmill" { (inflicted - lost).abs() < 1e-6 } else { inflicted >= lost },
                "{found}"
            );
        }
    }
}

#[test]
fn a_forecast_plays_on_from_a_save_and_leaves_it_alone() {
    let sandbox = table();
    sandbox.ok("battle new even.yaml game --seed 1");
    sandbox.ok("battle do game umpire remove Post");
    let save = sandbox.read("game");
    let found = sandbox.json("battle forecast game --games 40 --seed 1");
    assert_eq!(
        (&found["favours"], &found["from_turn"], &found["losses"][1]["of"]),
        (&json!("Red"), &json!(1), &json!(5))
    );
    assert_eq!(sandbox.read("game"), save);
    sandbox.fails("battle forecast game --swap", &["who goes first is settled"]);
    sandbox.fails("battle forecast game --house wet-powder", &["its own rules"]);
    sandbox.fails("battle forecast game --vary Line.bases=2,3", &["to vary it, forecast its scenario"]);
    sandbox.ok("battle do game concede");
    sandbox.fails("battle forecast game", &["the battle is over"]);
}

#[test]
fn a_variation_finds_where_the_battle_is_even() {
    let sandbox = table();
    let vary = |typed: &str| format!("battle forecast even.yaml --games 60 --seed 1 --vary '{typed}'");
    let found = sandbox.json(&vary("lat.strength=1,4,12"));
    assert_eq!(found["vary"], json!({"name": "Late", "key": "bases"}));
    assert_eq!([0, 2].map(|at| found["values"][at]["favours"].clone()), ["Blue", "Red"]);
    assert_eq!(found["values"][1]["wins"], sandbox.json("battle forecast even.yaml --games 60 --seed 1")["wins"]);
    assert!((2.0..8.0).contains(&number(&found["even_at"])), "{found}");

    let late = sandbox.json(&vary("Reserve.arrives=1,9"));
    assert!(number(&late["values"][0]["wins"][0]) > number(&late["values"][1]["wins"][0]), "{late}");
    says(&sandbox.ok(&vary("Line.bases=30,40")), &["No value makes it even"]);
    for (typed, words) in [
        ("Line=2", "does not say what to vary"),
        ("Lyne.bases=2", "Line"),
        ("Line.bazes=2", "bases"),
        ("Line.bases=2,many", "Line.bases=many"),
        ("Line.bases=1,000", "not 1,000"),
    ] {
        sandbox.fails(&vary(typed), &[words]);
    }
}

#[test]
fn a_house_rule_that_only_throws_more_dice_changes_no_game() {
    let sandbox = table();
    let house = r#"amend("grand-empire/musketry").before("table", |shot| { if d(6) == 7 { refuse("never"); } });"#;
    sandbox.write("idle.house.rhai", house);
    let found = sandbox.json("battle forecast even.yaml --games 30 --seed 1 --house idle.house.rhai");
    assert_eq!(found["units"], found["baseline"]["units"]);
    assert_eq!(found["changes"]["wins"][0]["change"], 0.0);
}

#[test]
fn an_even_scenario_differs_from_its_original_only_in_its_words_and_break_points() {
    let sandbox = Sandbox::new();
    for name in ["edgehill", "lutzen", "naseby"] {
        let [original, even] = ["", "-even"].map(|end| sandbox.ok(&format!("battle scenario {name}{end}")));
        let keys_only_in = |one: &str, other: &str| -> Vec<String> {
            let own = one.lines().filter(|line| other.lines().all(|it| it != *line));
            own.map(|line| line.split(':').next().unwrap().to_owned()).collect()
        };
        assert_eq!(keys_only_in(&original, &even), ["title", "about"], "{name}");
        assert_eq!(keys_only_in(&even, &original), ["title", "about", "breaks-at"], "{name}");
    }
}
