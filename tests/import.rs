//! `battle import`, from outside. The layouts and formats are tested in `crates/import`.

mod support;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};
use support::{Sandbox, says};

fn with_cases() -> Sandbox {
    let here = Sandbox::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/armies")).unwrap().flatten() {
        here.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    here
}

fn texts(list: &Json) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Json::as_str).collect()
}

#[test]
fn every_case_gives_its_answer() {
    for case in with_cases().read("answers.jsonl").lines() {
        let (here, case): (_, Json) = (with_cases(), serde_json::from_str(case).unwrap());
        let words = shlex::try_join([texts(&case["files"]), texts(&case["words"])].concat()).unwrap();
        let line = format!("battle import {words} -o club.yaml");
        let Some(sides) = case["sides"].as_object() else {
            here.fails(&line, &texts(&case["refused"]));
            assert!(!here.path("club.yaml").exists());
            continue;
        };
        here.ok(&line);
        here.ok("check club.yaml --strict");
        let position = here.json("battle new club.yaml club.battle");
        assert_eq!(position["sides"], json!(sides.keys().collect::<Vec<_>>()));
        for (side, expected) in sides {
            let units: Vec<_> = position["units"].as_array().unwrap().iter().filter(|it| it["side"] == *side).collect();
            let strength: i64 = units.iter().filter_map(|unit| unit["bases"].as_i64()).sum();
            let brigades: BTreeSet<_> = units.iter().filter_map(|unit| unit["brigade"].as_str()).collect();
            assert_eq!(json!({"units": units.len(), "strength": strength, "brigades": brigades.len()}), *expected);
        }
    }
}

#[test]
fn it_says_what_it_understood_out_of_the_scenarios_way_and_overwrites_nothing() {
    let here = with_cases();
    let account = here.ok("battle import flat.csv --ruleset grand-empire -o club.yaml");
    says(&account, &["3 units, 15 bases", "columns passed over  Notes"]);
    let printed = here.run("battle import flat.csv --ruleset grand-empire");
    assert_eq!((printed.stdout, printed.stderr), (here.read("club.yaml"), account));
    here.write("mine.yaml", "an evening's edits");
    here.fails("battle import flat.csv --ruleset grand-empire -o mine.yaml", &["exists already"]);
    assert_eq!(here.read("mine.yaml"), "an evening's edits");
}

#[test]
fn faults_and_warnings_are_data_too() {
    let here = with_cases();
    let run = here.run("battle import slips.csv --ruleset grand-empire -o club.yaml --json");
    let answer: Json = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &answer["scenario"], here.path("club.yaml").exists()), (Some(2), &Json::Null, false));
    assert_eq!(answer["faults"][1]["cells"], json!([{"file": "slips.csv", "sheet": null, "row": 3, "column": "D"}]));
    assert_eq!(answer["faults"][1]["question"]["option"], "value");

    here.write("short.csv", "Side,Unit,Bases\nA,a,6\nA,Total,7\nB,b,5");
    let warning = &here.json("battle import short.csv --ruleset grand-empire")["warnings"][0];
    assert_eq!((&warning["file"], &warning["line"]), (&json!("short.csv"), &json!(3)));
}

#[test]
fn a_ruleset_of_ones_own_and_a_house_rule_bring_their_own_columns() {
    let here = Sandbox::new();
    here.ok("new script frontier");
    here.write("army.csv", "Side,Brigade,Unit,Men,Quality,Cover\nRed,Left,Buffs,240,Elite,Y\nBlue,,Legion,300,,N");
    here.ok("battle import army.csv --ruleset frontier --men-per-figure 20 -o own.yaml");
    let buffs = &here.json("battle new own.yaml own.battle --load frontier")["units"][0];
    let expected = [json!(12), json!("elite"), json!(true), json!("Left")];
    assert_eq!(["figures", "quality", "cover", "brigade"].map(|key| buffs[key].clone()), expected);
    fs::remove_file(here.path("frontier/roster.yaml")).unwrap();
    here.fails("battle import army.csv --ruleset frontier", &["has no roster", "roster.yaml"]);

    here.write("flints.rhai", r#"amend("regiment/volley").input("flints", 6, "Good flints").kept_by("unit");"#);
    here.write("flints.csv", "Side,Unit,Men,Flints\nRed,Buffs,600,2\nBlue,Legion,600,");
    here.ok("battle import flints.csv --ruleset regiment --house flints.rhai -o flints.yaml");
    let units = &here.json("battle new flints.yaml flints.battle --house flints.rhai")["units"];
    assert_eq!([&units[0]["flints"], &units[1]["flints"], &units[1]["brigade"]], [&json!(2), &json!(6), &Json::Null]);
}
