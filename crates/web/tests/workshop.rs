//! Sweeps, comparisons, tables and folders, as the page asks for them.

mod support;

use serde_json::{Value as Json, json};
use support::{answer, ask};

fn new_ruleset() -> Json {
    let files = answer(json!({"ask": "files", "origin": {"from": "new_ruleset", "name": "skirmish"}}));
    json!({"kind": "folder", "name": "skirmish", "files": files})
}

#[test]
fn a_sweep_has_a_row_for_each_value_and_stops_at_its_limit() {
    let setup = json!({"script": {"name": "hits", "text": "let dice = input(\"dice\", 1); total(dice, 6)"}});
    let sweep = |vary: &str| ask(json!({"ask": "sweep", "setup": setup, "vary": [vary], "of": null, "pixels": 320}));
    let rows = sweep("dice=1..3")["answer"]["figures"]["body"].take();
    let means: Vec<f64> = (0..3).map(|row| rows[row][0][1].as_str().unwrap().parse().unwrap()).collect();
    assert_eq!(means, [3.5, 7.0, 10.5]);
    assert_eq!(sweep("dice=1..501")["fault"]["message"], "that is 501 situations, and the page shows 500 at most");
}

#[test]
fn a_comparison_has_a_row_for_each_ruleset() {
    let contest = json!({"sides": [["regiment", {}], ["grand-empire", {}]], "inputs": [["men", "600"]]});
    let compared = answer(json!({"ask": "compare", "contest": contest, "vary": [], "pixels": 320}));
    let rows = compared["charted"]["figures"]["body"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| row[0][0].as_str().unwrap()).collect::<Vec<_>>(), ["regiment", "grand-empire"]);
    let form = answer(json!({"ask": "contest", "contest": contest}));
    assert_eq!(form["inputs"].as_array().unwrap().iter().find(|it| it["name"] == "men").unwrap()["value"], 600);
}

#[test]
fn every_table_written_from_its_grid_reads_back_unchanged() {
    for ruleset in answer(json!({"ask": "catalogue"}))["rulesets"].as_array().unwrap() {
        let outline = answer(json!({"ask": "outline", "ruleset": ruleset["id"], "rules": {}}));
        for name in outline["tables"].as_array().unwrap().iter().map(|it| &it[0]) {
            let grid = |text: &Json| {
                let table = json!({"name": "mine", "ruleset": ruleset["id"], "table": name, "text": text, "edits": []});
                answer(json!({"ask": "grid", "table": table, "own": []}))
            };
            let printed = grid(&Json::Null);
            assert!(printed["yaml"].is_string(), "{name}");
            assert_eq!(grid(&printed["yaml"])["rows"], printed["rows"], "{name}");
        }
    }
}

#[test]
fn an_edited_cell_changes_the_odds_and_a_bad_one_is_named() {
    let folder = new_ruleset();
    let table = |edits: Json| json!({"kind": "table", "name": "mine", "ruleset": "skirmish", "table": "to-hit", "text": null, "edits": edits});
    let grid = answer(json!({"ask": "grid", "table": table(json!([])), "own": [folder]}));
    assert_eq!(grid["readers"][0], "volley");
    let odds = |typed: &str| {
        let columns = grid["columns"].as_array().unwrap();
        let rows = grid["rows"].as_array().unwrap().iter();
        let edits = rows.flat_map(|row| columns.iter().map(move |column| json!([row[0], column["heading"], typed])));
        let setup = json!({"ruleset": "skirmish", "procedure": "volley", "own": [folder, table(edits.collect())]});
        ask(json!({"ask": "odds", "setup": setup}))
    };
    let sides = odds("2")["answer"]["outputs"][0]["sides"].take();
    let mean = |side: usize| sides[side]["figures"][0][1].as_str().unwrap().parse::<f64>().unwrap();
    assert!(mean(1) > mean(0), "{sides}");
    assert!(odds("often")["fault"]["message"].as_str().unwrap().starts_with("the table mine, at "));
}

#[test]
fn a_ruleset_of_ones_own_is_checked_listed_and_carried_in_its_saves() {
    let folder = new_ruleset();
    assert_eq!(answer(json!({"ask": "check_folder", "folder": folder, "own": []}))["unread"], json!([]));
    let held = answer(json!({"ask": "holdings", "own": [folder]}))[0].take();
    assert_eq!(held["ruleset"]["id"], "skirmish");
    let scenario = folder["files"].as_array().unwrap().iter().find(|it| it["name"] == held["scenarios"][0]["path"]);
    let start = json!({"scenario": scenario, "rules": {"own": [folder]}, "seed": "1"});
    let battle =
        json!({"save": answer(json!({"ask": "start", "start": start}))["save"], "bots": ["general", "general"]});
    let ended = answer(json!({"ask": "battle", "battle": battle, "errand": {"to": "play_on"}}));
    assert_eq!(ended["to_act"], Json::Null);
}

#[test]
fn a_folder_packed_from_the_rules_in_force_gives_the_same_odds() {
    let rules = json!({"houses": ["wet-powder", "first-volley"], "rulings": [], "own": []});
    let origin = json!({"from": "in_force", "ruleset": "grand-empire", "rules": rules});
    let folder = json!({"kind": "folder", "name": "club", "files": answer(json!({"ask": "files", "origin": origin}))});
    let odds = |houses: &Json, own: Json| {
        let setup = json!({"ruleset": "grand-empire", "procedure": "musketry", "houses": houses, "own": own});
        answer(json!({"ask": "odds", "setup": setup}))
    };
    let loose = odds(&rules["houses"], json!([]));
    assert_eq!(odds(&json!([]), json!([folder])), loose);
    assert_ne!(odds(&json!([]), json!([])), loose);
    assert!(
        answer(json!({"ask": "sheet", "ruleset": "grand-empire", "rules": rules})).to_string().contains("wet-powder")
    );
}
