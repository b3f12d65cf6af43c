//! Ordinary slips in scripts, and sound scripts that look like them. Each first line says what must happen.

mod support;

use std::fs;

use linstock_core::Fraction;
use serde_json::Value as Json;
use support::{Sandbox, says};

fn scripts() -> Vec<(String, String)> {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
    let files = fs::read_dir(format!("{cases}/traps")).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
    });
    let listed = fs::read_to_string(format!("{cases}/slips.txt")).unwrap().replace("\r\n", "\n");
    let listed = listed.split("\n=== ").skip(1).map(|case| case.split_once('\n').unwrap());
    files.chain(listed.map(|(name, text)| (name.to_owned(), text.to_owned()))).collect()
}

fn lines(warnings: &Json) -> Vec<u64> {
    warnings.as_array().into_iter().flatten().map(|warning| warning["line"].as_u64().unwrap()).collect()
}

/// What is wrong with the way that a script is treated, if anything.
fn misjudged(sandbox: &Sandbox, name: &str, text: &str) -> Option<String> {
    let claim: Vec<&str> = text.split(". ").next().unwrap().split(' ').skip(1).collect();
    let subject = match text.split_once("amend(\"") {
        Some((_, rest)) => format!("{} --house {name}", rest.split('"').next().unwrap().replace('/', " ")),
        None => name.to_owned(),
    };
    let run = |line: String| {
        let run = sandbox.run(&format!("{line} --json"));
        (serde_json::from_str(&run.stdout).unwrap_or(Json::Null), run)
    };
    let ((checked, check), (odds, exact)) = (run(format!("check --strict {name}")), run(format!("odds {subject}")));
    let is_quiet =
        check.status == Some(0) && exact.status == Some(0) && check.stderr.is_empty() && exact.stderr.is_empty();
    let holds = match claim[..] {
        ["Quiet"] => is_quiet,
        ["Mean", mean] => {
            let found = ["result", "kills"].iter().find_map(|output| odds["outputs"][output]["mean"].as_f64());
            is_quiet && found.is_some_and(|found| (found - Fraction::parse(mean).unwrap().to_f64()).abs() < 1e-9)
        }
        ["Error", "on", "line", line] => {
            let is_placed = checked["error"]["place"]["line"] == line.parse::<u64>().unwrap();
            is_placed && exact.status == Some(2) && exact.stderr.contains(&format!("{name}:{line}:"))
        }
        ["Warning", "on", "line", line] => {
            let others =
                [format!("roll {subject} --seed 1"), format!("simulate {subject} --trials 1000 --seed 1")].map(run);
            let warns = |(json, run): (&Json, &support::Run)| {
                lines(&json["warnings"]) == [line.parse::<u64>().unwrap()] && run.stderr.contains("help:")
            };
            let mut answers = others.iter().map(|(json, run)| (json, run)).chain([(&odds, &exact)]);
            check.status == Some(2)
                && warns((&checked, &check))
                && answers.all(|it| it.1.status == Some(0) && warns(it))
        }
        _ => panic!("{name} does not say what it must do"),
    };
    (!holds).then(|| format!("{name}: {claim:?}\n{}{}{:.300}", check.stderr, exact.stderr, exact.stdout))
}

#[test]
fn every_script_does_what_its_first_line_says() {
    let (sandbox, scripts) = (Sandbox::new(), scripts());
    assert!(scripts.len() > 100);
    let judge = |(name, text): &(String, String)| misjudged(sandbox.write(name, text), name, text);
    let misjudged: Vec<String> = scripts.iter().filter_map(judge).collect();
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n\n"));
}

#[test]
fn everything_that_comes_with_linstock_passes_a_strict_check() {
    let (sandbox, top) = (Sandbox::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
    let folders =
        ["scripts", "tests/cases/scripts", "book/play/src/workshop"].map(|it| fs::read_dir(top.join(it)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "rhai")).collect();
    assert!(scripts.len() > 15);
    let run = sandbox.command("check --strict").args(scripts).arg(top.join("rules/minimal-chance")).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
}

#[test]
fn a_warning_changes_neither_the_answer_nor_the_exit_status() {
    let sandbox = Sandbox::new();
    sandbox.write("slip.rhai", "let n = input(\"n\", 2);\n[4, 5, 6][d(3) - n]");
    says(&sandbox.ok("check slip.rhai"), &["1 warning"]);
    assert_eq!(support::exact(&sandbox.json("odds slip.rhai")["outputs"]["result"]), "4 1/3, 5 1/3, 6 1/3");
    assert_eq!(sandbox.json("odds slip.rhai n=1").get("warnings"), None);
    // What is found in the middle of a sweep goes on its last line, so that threads change nothing.
    let sweep = sandbox.json_lines("odds slip.rhai --vary n=2,1");
    assert_eq!(sweep.iter().map(|line| lines(&line["warnings"])).collect::<Vec<_>>(), [vec![], vec![2]]);
}

#[test]
fn an_unpaired_bracket_is_named() {
    for (script, message) in [
        ("if true {\n    if d(6) > 3 {\n        1\n}\n", "the `{` on line 2 is never closed"),
        ("let a = [1, 2;\na[0]", "the `[` on line 1 is never closed"),
        ("/* ( /* { */ */ '('; #\"[\"#; \"\\\"{\";\nd(6))", "the `)` on line 2 closes nothing"),
    ] {
        Sandbox::new().write("slip.rhai", script).fails("odds slip.rhai", &[message]);
    }
}

#[test]
fn check_tries_the_ends_of_ranges_and_the_procedures_that_call_an_amended_one() {
    let sandbox = Sandbox::new();
    let ends = "let musketry = amend(\"grand-empire/musketry\");
        musketry.input(\"rounds\", 60, \"Rounds left\").between(0, 60);
        musketry.after(\"table\", |shot| { shot.kills += 60 / shot.rounds; });";
    sandbox.write("ends.house.rhai", ends).fails("check ends.house.rhai", &["rounds=0", "division by zero"]);
    // No usual volley has so many men, but a firefight comes to it.
    let caller =
        "amend(\"regiment/volley\").before(\"firepower\", |shot| { [0][if shot.troops == 720 { 1 } else { 0 }]; });";
    sandbox.write("caller.house.rhai", caller).fails("check caller.house.rhai", &["trying `firefight"]);
}

#[test]
fn odds_too_big_say_what_did_not_merge_and_what_would() {
    let sandbox = Sandbox::new();
    sandbox.write("list.rhai", "let faces = [];\nfor i in 0..30 {\n    faces.push(d(6));\n}\nfaces.sum()");
    sandbox.fails("odds list.rhai --budget 100", &["list.rhai:2", "`faces`", "`subroll`", "`times`"]);
    sandbox.write("row.rhai", "let a = d(100) * d(100);\nlet b = d(100) * d(100);\na + b");
    sandbox.fails("odds row.rhai --budget 100", &["row.rhai:2", "`subroll`", "`times`"]);
}

#[test]
fn a_ruleset_that_hides_another_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.ok("new script regiment");
    let run = sandbox.run("describe regiment --load regiment --json");
    says(&run.stderr, &["hides the ruleset `regiment`"]);
    assert_eq!((run.status, run.stdout.contains("\"warnings\"")), (Some(0), true));
}

#[test]
fn a_d66_is_typed_as_one_number_or_as_its_two_dice() {
    let sandbox = Sandbox::new();
    sandbox.write("two.rhai", "total(2, \"d66\")");
    assert_eq!(sandbox.json("roll two.rhai --dice 35,6,1")["outputs"]["result"], 96);
    sandbox.fails("roll two.rhai --dice 17,11", &["a D66 cannot show 17"]);
}
