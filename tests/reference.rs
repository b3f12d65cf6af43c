//! `list`, `describe`, `sheet`, `compare`, and the user's data folder.

mod support;

use serde_json::{Value as Json, json};
use support::{Sandbox, exact, says};

const DUEL: &str = r#"
let rules = ruleset("duel", "Pistols at dawn");
let fire = rules.procedure("fire", "One shot");
fire.output("hits", 0, "Hits");
fire.step("shot", "A hit on 5+", |shot| { shot.hits = count(1, 6, 5); });
"#;

const DUEL_COMPARED: &str = r#"
rules.comparison().step("volley", "Half the men, or none", |shot| { shot.casualties = shot.men / 2 * count(1, 2, 2); });
"#;

fn names<'a>(items: &'a Json, key: &str) -> Vec<&'a str> {
    items.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

fn named<'a>(items: &'a Json, key: &str, name: &str) -> &'a Json {
    items.as_array().unwrap().iter().find(|item| item[key] == name).unwrap()
}

#[test]
fn everything_listed_can_be_described_rolled_and_printed() {
    let here = Sandbox::new();
    let list = here.json("list");
    assert!(names(&list["house_rules"], "name").contains(&"wet-powder"));
    assert!(!names(&list["scenarios"], "name").is_empty());
    for ruleset in list["rulesets"].as_array().unwrap() {
        let id = ruleset["name"].as_str().unwrap();
        let procedures = names(&ruleset["procedures"], "name");
        assert!(!procedures.contains(&"comparison"));
        assert_eq!(names(&here.json(&format!("describe {id}"))["procedures"], "name"), procedures);
        says(&here.ok(&format!("describe {id}")), &procedures);
        says(&here.ok(&format!("sheet {id} --html -")), &procedures);
        for procedure in procedures {
            let outputs = here.json(&format!("describe {id} {procedure}"))["outputs"].clone();
            let roll = here.ok(&format!("roll {id} {procedure} --seed 1"));
            for output in names(&outputs, "name") {
                says(&roll, &[&output.trim_start_matches("a_").trim_start_matches("b_").replace('_', " ")]);
            }
        }
    }
}

#[test]
fn a_description_is_enough_to_build_a_form() {
    let here = Sandbox::new();
    let line = "describe grand-empire musketry --house wet-powder --ruling one-and-four=reasonable";
    let musketry = here.json(line);
    let input = |name| named(&musketry["inputs"], "name", name);
    assert_eq!(
        ["kind", "min", "max", "default"].map(|key| &input("bases")[key]),
        [&json!("whole"), &json!(1), &json!(1000), &json!(4)]
    );
    assert_eq!(input("morale")["choices"], json!(["steady", "shaken", "broken"]));
    assert_eq!([&input("range")["unit"], &input("raining")["added_by"]], ["inch", "wet-powder"]);
    let table = named(&musketry["steps"], "name", "table");
    assert_eq!(
        (&table["changes"], &table["hooks"]),
        (&json!(["kills"]), &json!([{"house": "wet-powder", "when": "after"}]))
    );
    assert_eq!(named(&musketry["rulings"], "name", "one-and-four")["reading"], "reasonable");
    insta::assert_snapshot!("describe", here.ok(line), line);
}

#[test]
fn a_sheet_has_house_rules_applied_and_marked() {
    let here = Sandbox::new();
    let line = "sheet grand-empire --house carbines --house wet-powder";
    let text = here.ok(line);
    let carbine = text.lines().find(|line| line.trim_start().starts_with("carbine ")).unwrap();
    assert_eq!(carbine.split_whitespace().collect::<Vec<_>>(), ["carbine", "none*", "3+*", "–*", "–*"]);
    says(&text, &["* house: carbines", "[then wet-powder]", "Rain spoils", "[stand-in]", "erratum", "15mm Madness"]);
    here.ok(&format!("{line} --html sheet.html"));
    says(&here.read("sheet.html"), &["<td class=\"house\">3+*</td>", "then wet-powder", "size: A4", "Rain spoils"]);
    assert_eq!(
        named(&here.json(line)["tables"], "name", "musketry-range")["cells"][1],
        json!(["none", "3+", null, null])
    );
}

#[test]
fn the_data_folder_holds_rulesets_and_house_rules_and_a_broken_one_harms_nothing() {
    let here = Sandbox::new();
    here.write("home/rulesets/duel/ruleset.rhai", DUEL).write("home/rulesets/bad/ruleset.rhai", "let = ;");
    here.write(
        "home/house-rules/Sure Shot.house.rhai",
        r#"amend("duel/fire").after("shot", |shot| { shot.hits = 1; });"#,
    );
    let odds = here.json("odds Duel fire --house sure-shot");
    assert_eq!([exact(&odds["baseline"]["hits"]), exact(&odds["outputs"]["hits"])], ["0 2/3, 1 1/3", "1 1/1"]);
    let list = here.run("list");
    assert_eq!(list.status, Some(0));
    says(&list.stdout, &["duel", "Sure Shot"]);
    says(&list.stderr, &["warning", "bad"]);
    assert_eq!(here.run("roll grand-empire musketry").stderr, "");
    here.fails("roll bad fire", &["ruleset.rhai:1"]);
    here.fails("roll deul fire", &["did you mean `duel`"]);
    here.fails("list --load home", &["no ruleset.rhai"]);
}

#[test]
fn the_rosters_rulings_and_stand_ins_are_listed_in_every_form() {
    let here = Sandbox::new();
    for (id, ruling) in
        [("grand-empire", "guns-as-bases"), ("minimal-chance", "leaving-the-wall"), ("napoleon-at-war", "cavalry-fire")]
    {
        for form in ["describe", "sheet", "sheet --html -"] {
            says(&here.ok(&format!("{form} {id}")), &["roster-victory", ruling]);
        }
        for form in ["describe", "sheet"] {
            let rulings = &here.json(&format!("{form} {id}"))["rulings"];
            assert_eq!(
                ["roster-victory", ruling].map(|it| &named(rulings, "name", it)["label"]),
                ["stand-in", "ruling"]
            );
        }
    }
}

#[test]
fn a_comparison_gives_each_rulesets_figures_or_its_reason() {
    let here = Sandbox::new();
    here.write("plain/ruleset.rhai", DUEL.replace("duel", "plain"))
        .write("duel/ruleset.rhai", [DUEL, DUEL_COMPARED].concat());
    let all = &here.json("compare men=600 range=250 --load duel --load plain")["rulesets"];
    let duel = named(all, "ruleset", "duel");
    let figures: Json = ["mean", "sd", "middle_80", "no_effect", "luck"].iter().map(|key| duel[key].clone()).collect();
    assert_eq!(figures, json!([150.0, 150.0, [0, 300], 0.5, 1.0]));
    says(named(all, "ruleset", "plain")["refused"].as_str().unwrap(), &["no `comparison`"]);
    says(named(all, "ruleset", "regiment")["refused"].as_str().unwrap(), &["range"]);

    let volley =
        here.json("odds grand-empire musketry bases=2 range=2.5 --of kills")["outputs"]["kills"]["mean"].clone();
    let empire = named(all, "ruleset", "grand-empire");
    assert!((empire["mean"].as_f64().unwrap() - 30.0 * volley.as_f64().unwrap()).abs() < 1e-9);
    for ruleset in here.json("compare")["rulesets"].as_array().unwrap() {
        assert!(
            ruleset["mean"].as_f64().unwrap() > 0.0 && !names(&ruleset["assumptions"], "label").is_empty(),
            "{ruleset}"
        );
    }
    says(
        &here.ok("compare"),
        &["middle 80%", "no effect", "luck", "Grand Empire assumes", "men per base = 360", "stand-in"],
    );
}

#[test]
fn a_comparison_gives_each_turns_length_and_the_losses_per_minute() {
    let here = Sandbox::new();
    // Two bases average one kill, of 30 men, in two minutes.
    let line = "compare --only grand-empire,regiment";
    let [empire, regiment] = [0, 1].map(|at| here.json(line)["rulesets"][at].clone());
    assert_eq!([&empire["minutes_per_turn"], &empire["per_minute"], &regiment["minutes_per_turn"]], [2.0, 15.0, 15.0]);
    assert!((15.0 * regiment["per_minute"].as_f64().unwrap() - regiment["mean"].as_f64().unwrap()).abs() < 1e-9);
    says(&here.ok(line), &["per minute", "2 min", "15 min", "7.5 to 30.0"]);

    let csv = here.ok(&format!("{line} range=200 --csv"));
    let rows: Vec<Vec<&str>> = csv.lines().take(2).map(|row| row.split(',').collect()).collect();
    let cell = |name: &str| rows[1][rows[0].iter().position(|it| *it == name).unwrap()];
    assert_eq!(["minutes_per_turn", "per_minute", "mean_high"].map(cell), ["2.0", "7.5", "30.0"]);

    here.write("duel/ruleset.rhai", [DUEL, DUEL_COMPARED].concat());
    let duel = &here.json("compare --only duel --load duel")["rulesets"][0];
    assert_eq!([&duel["per_minute"], &duel["other_scales"]], [&Json::Null, &json!([])]);
}

#[test]
fn a_comparison_shows_how_far_our_own_scales_move_it() {
    let here = Sandbox::new();
    let all = &here.json("compare")["rulesets"];
    let napoleon = named(all, "ruleset", "napoleon-at-war");
    for (at, men) in [(0, 90), (1, 360)] {
        let table = here.ok("table napoleon-at-war conversion").replace(" 180\n", &format!(" {men}\n"));
        here.write("scale.yaml", table);
        let replaced = &here.json("compare --only napoleon-at-war --table scale.yaml")["rulesets"][0];
        let tried = &napoleon["other_scales"][at];
        assert_eq!([&tried["scale"], &tried["value"]], [&json!("men-per-base"), &json!(men)]);
        assert_eq!([&tried["mean"], &napoleon["spans"]["luck"][at]], [&replaced["mean"], &replaced["luck"]]);
    }
    // Grand Empire prints its own men to a base.
    assert!(!names(&named(all, "ruleset", "grand-empire")["other_scales"], "scale").contains(&"men-per-base"));
    let luck = |id, end: usize| named(all, "ruleset", id)["spans"]["luck"][end].as_f64().unwrap();
    assert!(luck("minimal-chance", 1) < luck("regiment", 0));
    says(&here.ok("compare"), &["0.24 to 2.24"]);
    says(&here.ok("compare range=100 --only regiment"), &["no answer at yards per card = 75"]);
}

#[test]
fn a_comparison_of_whole_divisions_is_exact_at_every_scale() {
    let all = Sandbox::new().json("compare men=14400 --only minimal-chance");
    let minimal = &all["rulesets"][0];
    // 436 figures make 87 groups. Each averages 19/12 hits and then 11/12, and a hit tells two times in three.
    assert!((minimal["mean"].as_f64().unwrap() - 87.0 * (19.0 / 12.0 + 11.0 / 12.0) * 2.0 / 3.0 * 33.0).abs() < 1e-6);
    assert_eq!(names(&minimal["other_scales"], "method"), ["exact"; 6]);
}

#[test]
fn a_comparison_takes_house_rules_and_their_inputs() {
    let here = Sandbox::new();
    let line = "compare --only grand-empire,regiment --house wet-powder --vary raining";
    let [dry, wet] = here.json_lines(line).try_into().unwrap();
    let means =
        |row: &Json| [&row["rulesets"][0], &row["rulesets"][0]["baseline"]].map(|it| it["mean"].as_f64().unwrap());
    assert_eq!(means(&dry)[0], means(&dry)[1]);
    assert!((means(&wet)[0] / means(&wet)[1] - 2.0 / 3.0).abs() < 1e-9);
    assert!(wet["rulesets"][1] == dry["rulesets"][1] && wet["rulesets"][1].get("baseline").is_none());
    assert_eq!(here.ok(&format!("{line} --csv")).lines().count(), 1 + 2 * 3);
    here.fails("compare --only regiment --house wet-powder", &["`wet-powder` changes none"]);
    here.fails("compare --ruling real-loses=hit", &["`real-losses`"]);
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        says(&Sandbox::new().ok(&format!("completions {shell}")), &["simulate", "vary"]);
    }
}
