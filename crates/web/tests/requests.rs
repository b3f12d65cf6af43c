//! The requests that the page makes, run natively.

mod support;

use serde_json::{Value as Json, json};
use support::{answer, ask};

fn complaint(request: Json) -> String {
    ask(request)["fault"]["message"].as_str().expect("a fault").to_owned()
}

fn musketry(key: &str, value: Json) -> Json {
    json!({"ruleset": "grand-empire", "procedure": "musketry", key: value})
}

fn scripted(text: &str) -> Json {
    json!({"script": {"name": "mine", "text": text}})
}

fn named<'a>(list: &'a Json, name: &str) -> &'a Json {
    list.as_array().unwrap().iter().find(|it| it["name"] == name).expect(name)
}

#[test]
fn everything_in_the_catalogue_has_a_form() {
    let catalogue = answer(json!({"ask": "catalogue"}));
    let rulesets = catalogue["rulesets"].as_array().unwrap();
    assert!(rulesets.len() >= 5);
    for ruleset in rulesets {
        for procedure in ruleset["procedures"].as_array().unwrap() {
            let form = answer(json!({"ask": "form", "setup": {"ruleset": ruleset["id"], "procedure": procedure}}));
            assert_eq!((&form["ruleset"], &form["name"]), (&ruleset["id"], procedure));
        }
    }
    assert_eq!(named(&catalogue["houses"], "wet-powder")["amends"], json!([["grand-empire", "musketry"]]));
}

#[test]
fn a_procedure_that_is_set_beside_another_is_under_the_house_rules_in_force() {
    let beside = |against: &str, houses: Json| {
        let setup = json!({"ruleset": "grand-empire", "procedure": "musketry", "houses": houses, "terms": {"against": against}});
        json!({"ask": "odds", "setup": setup})
    };
    assert!(answer(beside("regiment volley troops=300", json!(["bayonets"])))["rivals"].is_array());
    assert!(answer(beside("grand-empire melee", json!(["bayonets"])))["rivals"].is_array());
    assert!(complaint(beside("grand-empire melee", json!([]))).contains("unknown procedure `melee`"));
}

#[test]
fn a_form_lists_the_procedures_that_house_rules_add() {
    let form = answer(json!({"ask": "form", "setup": musketry("houses", json!(["bayonets"]))}));
    assert_eq!(named(&form["procedures"], "melee")["added_by"], "bayonets");
    assert_eq!(named(&form["procedures"], "musketry")["added_by"], Json::Null);
}

#[test]
fn a_form_reports_slips_that_stop_the_odds() {
    let setup = musketry("inputs", json!([["bases", "0"], ["range", " "], ["raining", "no"]]));
    let form = answer(json!({"ask": "form", "setup": setup}));
    let slip = "bases: 0 is below the least allowed, 1";
    assert_eq!(named(&form["inputs"], "bases")["slip"]["message"], slip);
    assert_eq!(named(&form["inputs"], "range")["slip"], Json::Null);
    assert_eq!(form["unused"], json!(["raining"]));
    assert_eq!(complaint(json!({"ask": "odds", "setup": setup})), slip);
}

#[test]
fn a_house_rule_has_odds_before_and_after() {
    let odds = answer(json!({"ask": "odds", "setup": musketry("houses", json!(["wet-powder"]))}));
    let mean = |side: usize| &odds["outputs"][0]["sides"][side]["figures"][0][1];
    assert_eq!([&odds["method"], mean(0), mean(1)], ["exact", "1.89", "1.26"]);
}

#[test]
fn odds_too_large_to_work_out_are_sampled() {
    let odds = answer(json!({"ask": "odds", "setup": scripted("pool(8, 100)[0] > 0")}));
    assert_eq!(odds["method"], "sampled");
}

#[test]
fn a_script_that_amends_another_ruleset_takes_the_form_there() {
    let mut setup = musketry("houses", json!(["wet-powder"]));
    setup["script"] = json!({"name": "mine", "text": r#"amend("regiment/charge").input("mud", true, "Mud");"#});
    let form = answer(json!({"ask": "form", "setup": setup}));
    assert_eq!([&form["ruleset"], &form["name"]], ["regiment", "charge"]);
    assert_eq!(named(&form["inputs"], "mud")["added_by"], "mine");
}

#[test]
fn typed_dice_are_asked_for_a_handful_at_a_time() {
    let umpire =
        |dice: &str| json!({"ask": "umpire", "setup": musketry("houses", json!(["wet-powder"])), "dice": dice});
    let short = answer(umpire("4 4 5"));
    let wanted = json!({
        "dice": "3D6", "count": 3, "purpose": "to see if the powder is wet", "step": "table", "house": "wet-powder",
        "who": null, "is_total": false, "faces": [5], "buttons": [1, 2, 3, 4, 5, 6], "taken": 1, "range": [1, 6],
        "totals": null, "verb": "roll", "names": null,
    });
    assert_eq!((&short["handfuls"][2], &short["roll"]), (&wanted, &Json::Null));
    assert_eq!(answer(umpire("4 4 5 1 2"))["roll"]["outputs"]["kills"], 2);
    assert_eq!(complaint(umpire("4 4 5 1 2 6")), "dice left over: 6");
    assert_eq!(complaint(umpire("7")), "a D6 cannot show 7");
}

#[test]
fn a_die_has_a_button_for_each_different_face_unless_there_are_too_many() {
    let buttons =
        |text| answer(json!({"ask": "umpire", "setup": scripted(text), "dice": ""}))["handfuls"][0]["buttons"].take();
    assert_eq!(buttons(r#"d("average")"#), json!([2, 3, 4, 5]));
    assert_eq!(buttons("d(100)"), json!([]));
}

#[test]
fn a_forbidden_situation_asks_for_no_dice() {
    let setup = musketry("inputs", json!([["range", "30"]]));
    assert_eq!(ask(json!({"ask": "umpire", "setup": setup, "dice": ""}))["fault"]["fault"], "refused");
    assert_eq!(ask(json!({"ask": "odds", "setup": setup}))["fault"]["fault"], "refused");
}

#[test]
fn a_seed_keeps_all_its_digits() {
    let roll = |seed: &str| json!({"ask": "roll", "setup": scripted("d(6)"), "seed": seed});
    assert_eq!(answer(roll("18446744073709551615"))["seed"], u64::MAX);
    assert_eq!(complaint(roll("-1")), "`-1` is not a seed");
}

#[test]
fn a_check_runs_expect_lines_and_places_its_faults() {
    let check = |text: &str| json!({"ask": "check", "script": {"name": "mine", "text": text}, "houses": []});
    assert_eq!(answer(check("//! expect mean result: 3.5\nd(6)"))["expectations"], 1);
    assert_eq!(ask(check("d(6)\n//! expect mean result: 4"))["fault"]["place"]["line"], 2);
    let ruleset = r#"ruleset("mine", "Mine");"#;
    assert!(complaint(check(ruleset)).contains("a whole ruleset"));
    assert!(complaint(json!({"ask": "odds", "setup": scripted(ruleset)})).contains("a whole ruleset"));
}

#[test]
fn a_request_that_cannot_be_read_is_a_fault() {
    for request in ["", "[]", r#"{"ask": "tea"}"#, r#"{"ask": "odds", "setup": {"bases": 4}}"#] {
        assert!(linstock_web::answer(request).contains("bad request"), "{request}");
    }
}

#[test]
fn a_sound_script_stays_sound_when_a_bundled_house_rule_is_ticked() {
    let check =
        |text: &str, house: &str| json!({"ask": "check", "script": {"name": "mine", "text": text}, "houses": [house]});
    let amend = r#"amend("grand-empire/musketry")"#;
    let one_more = format!("//! expect mean kills: 2.889\n{amend}.after(\"table\", |shot| {{ shot.kills += 1; }});");
    let checked = answer(check(&one_more, "wet-powder"));
    assert_eq!((&checked["expectations"], &checked["warnings"]), (&json!(1), &json!([])));
    assert!(complaint(check(&one_more.replace("2.889", "7"), "wet-powder")).contains("2.8"));

    let on_top = r#"amend("grand-empire/melee").after("fight", |fight| { fight.kills += 1; });"#;
    assert_eq!(answer(check(on_top, "bayonets"))["what"], "house rule for grand-empire/melee");
    let clash = answer(check(&format!(r#"{amend}.choice("weapon", "carbine", "musket");"#), "carbines"));
    assert!(clash["warnings"][0]["message"].as_str().unwrap().contains("ticked"), "{clash}");
}

#[test]
fn an_endless_loop_is_placed_on_its_own_line() {
    let fault = |body: &str| {
        let text = format!("amend(\"grand-empire/musketry\").after(\"table\", |shot| {{\n{body}");
        ask(json!({"ask": "roll", "seed": "1", "setup": scripted(&text)}))["fault"].take()
    };
    for (body, line) in [
        ("let n = 0;\nwhile n < 3 { n *= 2; }\n});", 3),
        ("let n = 0; while n < 3 { n += 1; }\nloop { n += 1; }\n});", 3),
        ("for i in 0..2 { shot.kills += spin(i); }\n});\nfn spin(n) {\nwhile n < 3 { n *= 2; } n }", 5),
    ] {
        assert_eq!(fault(body)["place"]["line"], line, "{body}");
    }
    let unsure = fault("let n = 0; while n < 3 { n += 1; }\nwhile n < 9 { n *= 1; }\n});");
    assert_eq!(unsure["hint"], "look for a loop that never ends, on line 2 or 3");
}

#[test]
fn a_house_rule_changes_nothing_where_it_is_not_offered() {
    let catalogue = answer(json!({"ask": "catalogue"}));
    let wet_powder = named(&catalogue["houses"], "wet-powder")["changes"].as_array().unwrap();
    let is_offered = |procedure| wet_powder.contains(&json!(["grand-empire", procedure]));
    assert_eq!(["musketry", "firefight", "artillery"].map(is_offered), [true, true, false]);
    assert_eq!(named(&catalogue["houses"], "bayonets")["adds"][0], json!(["grand-empire", "melee"]));

    for house in catalogue["houses"].as_array().unwrap() {
        let is_amended = |it: &&Json| house["amends"].as_array().unwrap().iter().any(|target| target[0] == it["id"]);
        for ruleset in catalogue["rulesets"].as_array().unwrap().iter().filter(is_amended) {
            for procedure in ruleset["procedures"].as_array().unwrap() {
                let seen = |houses: Json| {
                    let setup = json!({"ruleset": ruleset["id"], "procedure": procedure, "houses": houses});
                    let roll = answer(json!({"ask": "roll", "seed": "1805", "setup": setup}))["outputs"].take();
                    (answer(json!({"ask": "form", "setup": setup}))["inputs"].take(), roll)
                };
                if !house["changes"].as_array().unwrap().contains(&json!([ruleset["id"], procedure])) {
                    assert_eq!(seen(json!([house["name"]])), seen(json!([])), "{} in {procedure}", house["name"]);
                }
            }
        }
    }
}
