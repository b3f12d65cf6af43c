//! `roll`, `odds` and `simulate`: their JSON, CSV and text.

mod support;

use serde_json::{Value as Json, json};
use support::{Sandbox, exact, says};

const VOLLEY: &str = "grand-empire musketry grade=old-guard bases=6 range=2 target=column";

fn csv(text: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn exact_odds_have_the_promised_shape() {
    let odds = Sandbox::new().json("odds regiment volley --of volleys");
    assert_eq!([&odds["ruleset"], &odds["procedure"], &odds["method"]], ["regiment", "volley", "exact"]);
    assert_eq!(odds["inputs"]["troops"], 1000);
    let volleys = &odds["outputs"]["volleys"];
    assert_eq!(exact(volleys), "0 4/9, 1 4/9, 2 1/9");
    assert_eq!(volleys["outcomes"][2], json!({"value": 2, "p": 1.0 / 9.0, "exact": "1/9"}));
    assert!(["mean", "sd"].iter().all(|key| (volleys[key].as_f64().unwrap() - 2.0 / 3.0).abs() < 1e-12));
    assert_eq!(odds["outputs"].as_object().unwrap().len(), 1);
}

#[test]
fn outputs_together_keep_a_plain_value() {
    let here = Sandbox::new();
    here.write("coin.rhai", "let face = d(2); #{ face: face, won: face == 2, sure: \"yes\" }");
    let odds = here.json("odds coin.rhai --joint face,won --of sure");
    assert_eq!(
        odds["outputs"]["face,won"]["outcomes"][1],
        json!({"value": "2,true", "values": [2, true], "p": 0.5, "exact": "1/2"})
    );
    assert_eq!(exact(&odds["outputs"]["sure"]), "yes 1/1");
}

#[test]
fn a_sweep_varies_its_last_input_fastest_and_keeps_refusals_as_rows() {
    let here = Sandbox::new();
    let line = "odds grand-empire musketry --vary cover=none,heavy --vary range=3..4";
    let rows = here.json_lines(line);
    let each =
        rows.iter().map(|row| json!([row["inputs"]["cover"], row["inputs"]["range"], row["refused"].is_string()]));
    assert_eq!(
        each.collect::<Json>(),
        json!([["none", 3, false], ["none", 4, true], ["heavy", 3, false], ["heavy", 4, true]])
    );
    assert_eq!(rows[2], here.json("odds grand-empire musketry cover=heavy range=3"));
    assert_eq!(here.ok(line).matches("refused: the target is out of range").count(), 2);
    assert_eq!(csv(&here.ok(&format!("{line} --csv"))).iter().filter(|row| !row["refused"].is_empty()).count(), 2);
    here.fails("odds grand-empire musketry range=4", &["out of range"]);
}

#[test]
fn a_long_sweep_loses_no_row_between_its_pages() {
    let text = Sandbox::new().ok("odds grand-empire skirmish --vary range=0.0004..4:0.0004 --vary skirmishers=1,2");
    let rows = text.lines().filter(|line| line.contains('"'));
    assert_eq!((rows.count(), text.matches("middle 80%").count()), (20_000, 2));
}

#[test]
fn threads_never_change_a_result() {
    let here = Sandbox::new();
    for line in [
        "odds grand-empire musketry --vary grade --vary bases --vary cover --json",
        "simulate grand-empire musketry range=2 --trials 5000 --seed 3 --json",
        "simulate grand-empire musketry --vary cover --trials 1000 --seed 3 --csv",
    ] {
        assert_eq!(here.ok(&format!("{line} --threads 1")), here.ok(&format!("{line} --threads 5")), "{line}");
    }
}

#[test]
fn an_unseeded_run_prints_a_seed_that_repeats_it() {
    let here = Sandbox::new();
    for line in [format!("roll {VOLLEY}"), format!("simulate {VOLLEY} --trials 300")] {
        let first = here.json(&line);
        let seed = first["seed"].as_u64().filter(|seed| *seed < 1 << 32).unwrap();
        assert_eq!(here.json(&format!("{line} --seed {seed}")), first);
        says(&here.ok(&line), &["--seed "]);
    }
    says(&here.run(&format!("simulate {VOLLEY} --trials 9 --csv")).stderr, &["seed "]);
}

#[test]
fn a_rolls_own_faces_repeat_it() {
    let here = Sandbox::new();
    let seeded = here.json(&format!("roll {VOLLEY} --seed 7"));
    let faces: Vec<String> = seeded["dice"].as_array().unwrap().iter().map(|die| die["face"].to_string()).collect();
    let typed = here.json(&format!("roll {VOLLEY} --dice {}", faces.join(",")));
    assert_eq!([&typed["steps"], &typed["outputs"]], [&seeded["steps"], &seeded["outputs"]]);
    let steps = seeded["steps"].as_array().unwrap().iter().map(|step| step["name"].as_str().unwrap());
    assert_eq!(steps.collect::<Vec<_>>(), ["performance", "table", "range", "formation", "cover", "losses"]);
}

#[test]
fn samples_have_intervals_round_the_exact_odds_and_no_fractions() {
    let here = Sandbox::new();
    let sampled = here.json("simulate regiment volley --of volleys --trials 20,000 --seed 1");
    assert_eq!((&sampled["method"], &sampled["trials"]), (&json!("sampled"), &json!(20000)));
    let within =
        |interval: &Json, truth: f64| (interval[0].as_f64().unwrap()..interval[1].as_f64().unwrap()).contains(&truth);
    let volleys = &sampled["outputs"]["volleys"];
    assert!(within(&volleys["mean_interval"], 2.0 / 3.0));
    for (at, truth) in [4.0 / 9.0, 4.0 / 9.0, 1.0 / 9.0].into_iter().enumerate() {
        let outcome = &volleys["outcomes"][at];
        assert!(within(&outcome["interval"], truth) && outcome.get("exact").is_none(), "{outcome}");
    }
}

#[test]
fn open_ended_dice_own_up_in_every_form() {
    let here = Sandbox::new();
    here.write("open.rhai", "repeat_until([0, 6], |s| { let face = d(6); [s[0] + face, face] }, |s| s[1] < 6)[0]");
    let odds = here.json("odds open.rhai");
    assert!(odds["method"] == "truncated" && odds["unresolved"].as_f64().unwrap() > 0.0);
    says(&here.ok("odds open.rhai"), &["Truncated"]);
    says(&here.ok("odds open.rhai --svg -"), &["Truncated"]);
    assert!(!csv(&here.ok("odds open.rhai --csv"))[0]["unresolved"].is_empty());
}

#[test]
fn a_house_rule_is_shown_beside_its_baseline() {
    let here = Sandbox::new();
    let line = "odds grand-empire musketry bases=1 --of kills";
    let wet = here.json(&format!("{line} --house wet-powder"));
    assert_eq!(wet["baseline"], here.json(line)["outputs"]);
    assert_eq!(exact(&wet["outputs"]["kills"]), "0 31/54, 1 23/54");
    let rows = csv(&here.ok(&format!("{line} --house wet-powder --csv")));
    assert_eq!([&rows[1]["value"], &rows[1]["exact"], &rows[1]["baseline_exact"]], ["1", " 23/54", " 23/36"]);
    let added = here.json("odds grand-empire musketry grade=raw --house raw-troops");
    assert_eq!(added["baseline"], here.json("odds grand-empire musketry grade=conscript-line")["outputs"]);
}

#[test]
fn either_side_of_a_house_rule_may_be_refused() {
    let here = Sandbox::new();
    here.write("far.rhai", "amend(\"grand-empire/musketry\").set_cell(\"musketry-range\", \"musket\", 4, \"2+\");");
    let far = here.json("odds grand-empire musketry range=4 --house far.rhai");
    assert!(far["outputs"].is_object() && far["baseline_refused"].is_string());
    let line = "odds grand-empire musketry weapon=carbine --vary range=2,3 --house carbines";
    let rows = here.json_lines(line);
    assert!(rows[1]["refused"].is_string() && rows[1]["baseline"].is_object());
    says(&here.ok(line), &["refused after"]);
    assert!(csv(&here.ok(&format!("{line} --csv"))).last().unwrap()["baseline_exact"].contains('/'));
}

#[test]
fn a_wide_spread_is_grouped_and_the_rare_is_never_nought() {
    let here = Sandbox::new();
    let text = here.write("many.rhai", "total(60, 6)").ok("odds many.rhai");
    assert!(text.lines().count() < 45 && !text.contains(" 0.0%") && !text.contains("100.0%"), "{text}");
    says(&text, &["301 outcomes", "<0.1%", ">99.9%", "mean 210.0"]);
    assert_eq!(
        here.ok("odds many.rhai --all")
            .lines()
            .filter(|line| line.contains(['█', '▏', '▎', '▍', '▌', '▋', '▊', '▉']))
            .count(),
        301
    );
}

#[test]
fn odd_outcomes_stay_readable() {
    let here = Sandbox::new();
    here.write("far.rhai", "let face = d(60); if face == 60 { 1000000000 } else { face }");
    says(&here.ok("odds far.rhai"), &[" 1 to 2 ", " 57 to 58 "]);
    here.write("mixed.rhai", r#"if input("n", 1) == 1 { d(3) } else { "routs" }"#);
    says(&here.ok("odds mixed.rhai --vary n=1,2"), &["mean", "2.00", "routs", "100%"]);
}

#[test]
fn text_reads_as_it_should() {
    let here = Sandbox::new();
    for (name, line) in [
        ("roll", format!("roll {VOLLEY} --seed 7 --house wet-powder")),
        ("odds", format!("odds {VOLLEY}")),
        ("odds-with-house", format!("odds {VOLLEY} --of kills --house wet-powder")),
        ("sweep", "odds grand-empire musketry --vary weapon=musket,rifle --vary range".to_owned()),
        ("sweep-with-house", "odds grand-empire musketry --vary bases=2,8 --house wet-powder".to_owned()),
        ("sweep-of-choices", "odds grand-empire musketry --vary morale --of performance".to_owned()),
    ] {
        insta::assert_snapshot!(name, here.ok(&line), &line);
    }
}
