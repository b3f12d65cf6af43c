//! What a house rule can add to a ruleset, outside a battle: kept inputs, procedures, steps and tables.

mod support;

use serde_json::Value as Json;
use support::{Sandbox, exact, says};

/// Each side has so many volleys in it, and each volley is counted.
const FLINTS: &str = r#"
    let fire = amend("napoleon-at-war/fire");
    fire.input("flints", 1, "Volleys left").between(0, 9).kept_by("unit");
    fire.input("wall", false, "The target is behind a wall").kept_by("target");
    fire.output("volleys", 0, "Volleys fired");
    fire.after("reroll", |shot| {
        if shot.flints == 0 { refuse("no flints are left"); }
        shot.flints -= 1;
        shot.volleys = 1;
        if shot.wall { shot.hits = 0; }
    });"#;

const BAYONETS: &str = r#"
    let rules = amend("grand-empire");
    rules.table("melee", "Kills in a melee", #{ "4 or less": 0, "5-6": 1, "7 or more": 2 });
    let melee = rules.procedure("melee", "Bayonets");
    melee.input("bonus", 0, "Added to the die");
    melee.output("kills", 0, "Kills");
    melee.step("fight", "A die on the table", |it| { it.kills = cell("melee", d(6) + it.bonus); });
    amend("grand-empire/musketry").step_after("table", "jam", "A 1 loses the volley", |it| { if d(6) == 1 { it.kills = 0; } });"#;

fn with_house(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("club.house.rhai", text).ok("check --strict club.house.rhai");
    sandbox
}

fn mean(odds: &Json, output: &str) -> f64 {
    odds["outputs"][output]["mean"].as_f64().unwrap_or_else(|| panic!("no {output} in {odds}"))
}

#[test]
fn each_side_has_its_own_kept_inputs_and_the_bare_name_sets_both() {
    let sandbox = with_house(FLINTS);
    let lost = |words: &str| {
        let odds = sandbox.json(&format!("odds napoleon-at-war exchange --house club.house.rhai {words}"));
        ["a_bases_lost", "b_bases_lost"].map(|output| mean(&odds, output) > 0.0)
    };
    assert_eq!(lost(""), [true, true]);
    assert_eq!(lost("b_wall"), [true, false]);
    assert_eq!(lost("a_wall"), [false, true]);
    assert_eq!(lost("wall"), [false, false]);
    assert_eq!(lost("a_wall=no wall"), [true, false]);
}

#[test]
fn a_forbidden_reply_is_not_fired_and_forbidden_fire_is_refused() {
    let sandbox = with_house(FLINTS);
    let odds = sandbox.json("odds napoleon-at-war exchange --house club.house.rhai b_flints=0");
    let each = ["a_bases_lost", "a_volleys", "b_volleys", "volleys"].map(|output| exact(&odds["outputs"][output]));
    assert_eq!(each, ["0 1/1", "1 1/1", "0 1/1", "1 1/1"]);
    let roll = sandbox.ok("roll napoleon-at-war exchange --house club.house.rhai b_flints=0 --seed 1");
    says(&roll, &["B fires on A: not done, since no flints are left"]);
    sandbox.fails("odds napoleon-at-war exchange --house club.house.rhai a_flints=0", &["no flints are left"]);
}

#[test]
fn kept_inputs_and_outputs_carry_from_round_to_round() {
    let sandbox = with_house(FLINTS);
    // Nobody is hurt, so each side fires until its flints are gone.
    let subject = "napoleon-at-war duel --house club.house.rhai wall a_flints=2 b_flints=5";
    let odds = sandbox.json(&format!("odds {subject}"));
    let each = ["winner", "a_volleys", "b_volleys"].map(|output| exact(&odds["outputs"][output]));
    assert_eq!(each, ["neither 1/1", "2 1/1", "5 1/1"]);
    assert_eq!(sandbox.json(&format!("roll {subject} --seed 1"))["outputs"]["volleys"], 7);
    assert_eq!(mean(&sandbox.json(&format!("simulate {subject} --trials 50 --seed 1")), "volleys"), 7.0);
}

#[test]
fn odds_agree_with_rolls_when_the_dice_change_what_is_kept() {
    let house = r#"let volley = amend("regiment/volley");
        volley.input("fouled", false, "The barrels are fouled").kept_by("unit");
        volley.output("foulings", 0, "Times that they foul");
        volley.before("firepower", |shot| {
            if shot.fouled { refuse("the barrels are fouled"); }
            if d(2) == 1 { shot.fouled = true; shot.foulings = 1; }
        });"#;
    let (sandbox, subject) =
        (with_house(house), "regiment firefight a_troops=200 b_troops=200 --house club.house.rhai");
    let odds = sandbox.json(&format!("odds {subject} --budget 100"));
    let sampled = sandbox.json(&format!("simulate {subject} --trials 4000 --seed 1"));
    for output in ["a_foulings", "b_foulings", "foulings", "b_casualties"] {
        let spread = odds["outputs"][output]["sd"].as_f64().unwrap();
        assert!(spread > 0.0 && (mean(&odds, output) - mean(&sampled, output)).abs() < spread / 15.0, "{output}");
    }
    assert_eq!(odds["outputs"]["a_foulings"]["outcomes"].as_array().unwrap().len(), 2);
}

#[test]
fn a_house_rules_output_is_added_up_once_by_each_caller() {
    let sandbox = Sandbox::new();
    let helpers =
        |words: &str| mean(&sandbox.json(&format!("odds minimal-chance {words} figures=5 --house wounded")), "helpers");
    let [first, second] = ["volley first_volley", "volley first_volley=no"].map(helpers);
    assert!(first > second && second > 0.0 && (helpers("turn") - first - second).abs() < 1e-12);
}

#[test]
fn kept_inputs_carry_through_times_and_loops_and_to_the_target() {
    let house = r#"let rules = amend("regiment");
        let tire = rules.procedure("tire", "One effort");
        tire.input("tired", 0, "Efforts made").kept_by("unit");
        tire.output("effort", 0, "Its number");
        tire.step("tire", "Count it", |it| { it.tired += d(2); it.effort = it.tired; });
        let drill = rules.procedure("drill", "Several efforts");
        drill.output("sum", 0, "Their numbers");
        drill.output("theirs", 0, "The target's");
        drill.step("drill", "Twice, and twice again", |it| {
            it.sum = times(2, || #{ effort: resolve("tire").effort }).effort;
            for round in 0..2 { it.sum += resolve("tire").effort; }
            it.theirs = resolve_for("target", "tire", #{}).effort;
        });"#;
    let (sandbox, subject) = (with_house(house), "regiment drill b_tired=10 --house club.house.rhai");
    let odds = sandbox.json(&format!("odds {subject}"));
    assert_eq!((mean(&odds, "sum"), exact(&odds["outputs"]["theirs"]).as_str()), (15.0, "11 1/2, 12 1/2"));
    assert_eq!(sandbox.json(&format!("roll {subject} --dice 1,2,1,2,2"))["outputs"]["sum"], 1 + 3 + 4 + 6);
}

#[test]
fn a_new_procedure_step_and_table_are_like_any_other_and_marked() {
    let sandbox = with_house(BAYONETS);
    let house = "--house club.house.rhai";
    let kills =
        |words: &str| exact(&sandbox.json(&format!("odds grand-empire melee {words} {house}"))["outputs"]["kills"]);
    assert_eq!((kills("bonus=1"), kills("bonus=-20")), ("0 1/2, 1 1/3, 2 1/6".into(), "0 1/1".into()));
    let odds = sandbox.json(&format!("odds grand-empire musketry {house}"));
    assert!((mean(&odds, "kills") * 6.0 / 5.0 - odds["baseline"]["kills"]["mean"].as_f64().unwrap()).abs() < 1e-12);
    says(&sandbox.ok(&format!("describe grand-empire {house}")), &["Bayonets [club]", "Kills in a melee"]);
    says(&sandbox.ok(&format!("describe grand-empire musketry {house}")), &["A 1 loses the volley [club]"]);
    says(
        &sandbox.ok(&format!("sheet grand-empire {house}")),
        &["Adds the procedure melee", "4 or less", "added by club"],
    );
}

#[test]
fn a_fault_in_an_addition_has_its_line() {
    for (from, to, line, message) in [
        ("it.bonus", "it.bonsu", 7, "did you mean `bonus`"),
        ("\"5-6\"", "\"6\"", 3, "no band covers"),
        ("procedure(\"melee\"", "procedure(\"musketry\"", 4, "`musketry` already"),
        ("melee.output(", "melee.value(", 4, "at least one output"),
        ("step_after(\"table\"", "step_after(\"tabel\"", 8, "did you mean `table`"),
        ("cell(\"melee\", d(6) + it.bonus)", "resolve(\"musketyr\").kills", 7, "did you mean `musketry`"),
        ("\"Kills\");", "\"Kills\").kept_by(\"unit\");", 6, "only an input"),
        ("die\");", "die\").kept_by(\"enemy\");", 5, "unknown keeper"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("club.house.rhai", BAYONETS.replace(from, to));
        sandbox.fails("check club.house.rhai", &[&format!("club.house.rhai:{line}:"), message]);
    }
}

#[test]
fn any_script_resolves_any_procedure_with_the_house_rules_in_force() {
    let sandbox = with_house(BAYONETS);
    let script = "let volleys = times(2, || resolve(\"grand-empire/musketry\", #{ bases: 6 }).kills);
        volleys + resolve(\"grand-empire/melee\").kills + cell(\"grand-empire/melee\", 9)";
    sandbox.write("attack.rhai", script).write("volley.rhai", "resolve(\"regiment/volley\", #{ troops: 1000 })");
    let one = mean(&sandbox.json("odds grand-empire musketry bases=6 --house club.house.rhai"), "kills");
    sandbox.write("plain.rhai", "resolve(\"grand-empire/musketry\", #{ bases: 6 }).kills");
    let plain = sandbox.json("odds plain.rhai --house club.house.rhai");
    assert!(
        (mean(&plain, "result") - one).abs() < 1e-12 && plain["baseline"]["result"]["mean"].as_f64().unwrap() > one
    );
    let odds = sandbox.json("odds attack.rhai --house club.house.rhai");
    assert!((mean(&odds, "result") - (2.0 * one + 1.0 / 3.0 + 2.0)).abs() < 1e-12);
    sandbox.ok("check attack.rhai --house club.house.rhai");
    says(&sandbox.ok("roll attack.rhai --house club.house.rhai --seed 1"), &["musketry", "[club]"]);
    assert_eq!(exact(&sandbox.json("odds volley.rhai")["outputs"]["volleys"]), "0 4/9, 1 4/9, 2 1/9");
    sandbox.fails("odds volley.rhai --house club.house.rhai", &["changes nothing"]);
}

#[test]
fn a_yaml_file_may_add_a_table_with_an_open_lower_band() {
    let sandbox = Sandbox::new();
    let table = "table: regiment/nerve\nlabel: house\nrows: {by: roll, bands: whole}\nholds: whole\ncells: {2 or less: 0, 3+: 1}\n";
    sandbox.write("nerve.yaml", table).write("test.rhai", "cell(\"regiment/nerve\", d(6) - 2)").ok("check nerve.yaml");
    assert_eq!(exact(&sandbox.json("odds test.rhai --table nerve.yaml")["outputs"]["result"]), "0 2/3, 1 1/3");
    sandbox
        .write("nerve.yaml", table.replace("label: house", "label: printed"))
        .fails("check nerve.yaml", &["unknown table"]);
}

#[test]
fn a_clubs_folder_gives_each_game_what_is_for_it() {
    let sandbox = Sandbox::new();
    sandbox
        .write("club/bayonets.rhai", BAYONETS)
        .write("club/more/Flints.RHAI.txt", FLINTS)
        .write("club/notes.txt", "Tuesdays");
    sandbox
        .write("club/rulings.yaml", "quarters: up\n")
        .write("club/ford.yaml", sandbox.ok("battle scenario crossroads"));
    sandbox.write("club/tables/recovery.yaml", sandbox.ok("table grand-empire recovery"));
    says(&sandbox.ok("check --strict club"), &["2 house rules, 1 table, 1 ruling"]);
    let in_force = |ruleset: &str| {
        sandbox
            .ok(&format!("describe {ruleset} --house club"))
            .lines()
            .find(|it| it.starts_with("with "))
            .map(String::from)
    };
    assert_eq!(in_force("grand-empire").unwrap(), "with house rule bayonets; replaced table recovery");
    assert_eq!(in_force("minimal-chance").unwrap(), "with ruling quarters=up");
    says(&sandbox.run("odds regiment volley --house club").stderr, &["nothing in the club's folder is for regiment"]);
    assert_eq!(
        sandbox.json("odds minimal-chance volley --house club --ruling quarters=down")["outputs"],
        sandbox.json("odds minimal-chance volley")["outputs"]
    );

    sandbox.ok("battle new ford ford.battle --house club");
    let save = sandbox.read("ford.battle");
    assert!(save.contains("no flints are left") && !save.contains("Bayonets") && !save.contains("quarters"));
    std::fs::rename(sandbox.path("club"), sandbox.path("old")).unwrap();
    sandbox.ok("battle show ford.battle");
    sandbox
        .write("old/rulings.yaml", "quarters: up\nreplay: after\n")
        .fails("odds regiment volley --house old", &["rulings.yaml:2", "`reply`"]);
}

#[test]
fn a_ruleset_in_rhai_brings_its_roster_and_scenarios() {
    let sandbox = Sandbox::new();
    sandbox.ok("new script frontier");
    says(&sandbox.ok("list --load frontier"), &["meeting", "A meeting on the road"]);
    sandbox.ok("battle new meeting first.battle --load frontier --seed 1");
    sandbox.write(
        "frontier/scenarios/meeting.yaml",
        sandbox.read("frontier/scenarios/meeting.yaml").replace("raw", "rare"),
    );
    sandbox.fails("check frontier", &["meeting.yaml:6", "`raw`"]);
    std::fs::remove_dir_all(sandbox.path("frontier")).unwrap();
    sandbox.ok("battle do first.battle fire Rangers at Militia --dice 6,6,6,1,1,1");
    assert_eq!(sandbox.json("battle show first.battle")["units"][1]["figures"], 9);
}

#[test]
fn the_bundled_house_rules_hold_in_a_battle() {
    let sandbox = Sandbox::new();
    let after = |scenario: &str, house: &str, inputs: [&str; 2]| {
        let save = format!("{house}.battle");
        sandbox.ok(&format!("battle new {scenario} {save} --house {house} --seed 1"));
        let orders = sandbox.json(&format!("battle orders {save}"))["orders"].take();
        let fire =
            orders.as_array().unwrap().iter().filter_map(Json::as_str).find(|it| it.starts_with("fire ")).unwrap();
        for input in inputs {
            says(&sandbox.ok(&format!("battle odds {save} {fire} --json")), &[input]);
            sandbox.ok(&format!("battle do {save} {fire}"));
        }
    };
    after("brigade-action", "first-volley", ["\"first_volley\":true", "\"first_volley\":false"]);
    after("outpost", "fatigue", ["\"volleys_fired\":0", "\"volleys_fired\":1"]);
    after("crossroads", "hedges-and-walls", ["\"shelter\":\"nothing\""; 2]);
}
