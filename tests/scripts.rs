//! Scripts from outside: `new`, `check`, the reference scripts, and scripts that run away.

mod support;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;

use support::{Sandbox, says};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_reference_scripts_give_their_published_values() {
    let sandbox = Sandbox::new();
    for name in ["opposed", "rerolled-shots", "risk-battle", "risk-round"] {
        let checked = sandbox.json(&format!("check '{ROOT}/tests/cases/scripts/{name}.rhai'"));
        assert_eq!((&checked["ok"], &checked["expectations"]), (&true.into(), &1.into()), "{name}");
    }
    says(
        &sandbox.ok(&format!("check '{ROOT}/rules/minimal-chance'")),
        &["ruleset minimal-chance", "4 expect lines hold"],
    );
}

#[test]
fn an_expect_line_that_is_wrong_fails_the_check() {
    let sandbox = Sandbox::new();
    for (line, said) in [
        ("expect result: 7 1/7", "but it is 1/6"),
        ("expect result: 7 0.166", "but it is 1/6"),
        ("expect result: 7 17%, 13 1/36", "but it is 0/1"),
        ("expect mean result: 7.1", "but it is 7"),
        ("expect result rolling 3,4: 8", "but it is 7"),
        ("expect refused", "the situation is allowed"),
        ("expect reslt: 7 1/6", "did you mean `result`"),
        ("expect result when die=2: 7 1/6", "did you mean `dice`"),
        ("expcet result: 7 1/7", "but it is 1/6"),
        ("expect seven", "cannot be read"),
    ] {
        sandbox.write("two.rhai", format!("//! Two dice.\n//! {line}\ntotal(input(\"dice\", 2), 6)\n"));
        sandbox.fails("check two.rhai", &["two.rhai:2", said]);
    }
    sandbox.write("two.rhai", "//! Expect result: 7 6/36, 2 0.028, 3 5.6%\n//! expect mean result when dice=3: 21/2\ntotal(input(\"dice\", 2), 6)");
    says(&sandbox.ok("check two.rhai"), &["2 expect lines hold"]);
}

#[test]
fn check_finds_a_fault_that_only_some_inputs_reach_and_goes_on_to_other_files() {
    let sandbox = Sandbox::new();
    let hook = "amend(\"grand-empire/musketry\").after(\"cover\", |s| { if s.cover == \"heavy\" { s.kills -= 1; } });";
    sandbox.write("walls.rhai", hook).write("fine.rhai", "d(6)");
    let run = sandbox.run("check walls.rhai fine.rhai");
    assert_eq!(run.status, Some(2));
    says(&run.stderr, &["cover=heavy", "below the least allowed", "walls.rhai:1", "1 of 2 files"]);
    says(&run.stdout, &["ok  fine.rhai"]);
}

#[test]
fn check_takes_tables_and_scenarios_but_never_loads_a_plugin_unasked() {
    let sandbox = Sandbox::new();
    sandbox.write("cover.yaml", sandbox.ok("table grand-empire musketry-cover"));
    says(&sandbox.ok("check cover.yaml"), &["table for grand-empire"]);
    sandbox.write("gap.yaml", "table: recovery\ncells:\n  1: gone\n  3-6: back\n");
    sandbox.fails("check gap.yaml", &["gap.yaml:4", "no band covers a roll of 2"]);
    says(&sandbox.ok(&format!("check '{ROOT}/rules/regiment/scenarios/albuera.yaml'")), &["scenario for regiment"]);
    sandbox.ok("battle new windmill game.txt");
    says(&sandbox.ok("check game.txt"), &["saved battle of The Windmill"]);
    sandbox.write("rules.so", "").fails("check rules.so", &["--load"]);
}

#[test]
fn a_runaway_script_is_stopped() {
    let sandbox = Sandbox::new();
    for (script, said) in [
        ("loop {}", "operations"),
        ("fn f(n) { f(n + 1) } f(0)", "runaway recursion"),
        ("fn f() { subroll(|| f()) } f()", "deep"),
        ("let a = []; a.pad(9000, 1); a.map(|x| { let n = 0; while n < 9000 { n += 1; } n }).len()", "operations"),
        ("let m = #{}; let n = 0; loop { n += 1; m[`${n}`] = m; }", "limit|memory"),
        ("let f = || 1; loop { let g = f; f = || g.call(); }", "operations|memory"),
        ("pool(100000000, 6)", "10000 dice"),
    ] {
        sandbox.write("bad.rhai", script);
        for command in ["roll", "odds", "simulate"] {
            let stderr = sandbox.fails(&format!("{command} bad.rhai --budget 60"), &["bad.rhai:1"]);
            assert!(said.split('|').any(|words| stderr.contains(words)), "{command} {script}: {stderr}");
        }
    }
}

#[test]
fn the_time_budget_covers_the_whole_command() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.rhai", "let n = d(1000) + d(1000); for i in 0..100000 { n += 1; } n");
    sandbox.ok("roll slow.rhai");
    sandbox.fails("odds slow.rhai --budget 0.3", &["time budget", "--budget"]);
}

#[test]
fn a_new_house_rule_works_at_once_and_new_never_overwrites() {
    let sandbox = Sandbox::new();
    says(&sandbox.ok("new house-rule 'Steady Aim'"), &["steady-aim.house.rhai"]);
    says(&sandbox.ok("check steady-aim.house.rhai"), &["2 expect lines hold"]);
    let odds = sandbox.json("odds grand-empire musketry --house steady-aim.house.rhai");
    assert!(odds["outputs"]["kills"]["mean"].as_f64() > odds["baseline"]["kills"]["mean"].as_f64());
    sandbox.write("steady-aim.house.rhai", "mine").fails("new house-rule steady-aim", &["exists already"]);
    assert_eq!(sandbox.read("steady-aim.house.rhai"), "mine");
    sandbox.fails("new script 'a\"b'", &["will not do as a name"]);
    sandbox.ok("new definitions linstock");
    says(&sandbox.read("linstock.d.rhai"), &["fn repeat_until("]);
}

/// Builds a new crate with the versions that this workspace has already fetched.
fn build(folder: &Path) -> String {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new-crate");
    std::fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let built = Command::new(env!("CARGO"))
        .args(["build", "--offline", "--target-dir"])
        .arg(&target)
        .current_dir(folder)
        .output();
    let built = built.unwrap();
    let messages = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success() && !messages.contains("warning"), "{messages}");
    format!("'{}'", target.join(format!("debug/{DLL_PREFIX}club_rules{DLL_SUFFIX}")).display())
}

#[test]
fn one_ruleset_in_rust_and_in_rhai_plays_alike_and_a_panic_in_the_plugin_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("rust/.keep", "").ok("new crate rust/club-rules");
    sandbox.ok("new script club-rules");
    says(&sandbox.ok("check club-rules club-rules/tables/to-hit.yaml"), &["3 expect lines hold", "table to-hit"]);
    let plugin = build(&sandbox.path("rust/club-rules"));
    says(&sandbox.ok(&format!("check --load {plugin}")), &["ruleset club-rules"]);
    sandbox.write("keen.rhai", "amend(\"club-rules/volley\").after(\"hit\", |s| { s.hits += count(s.hits, 6, 6); });");
    for command in [
        "describe club-rules volley",
        "sheet club-rules",
        "roll club-rules volley cover --seed 3",
        "roll club-rules volley cover figures=12 --seed 3 --json",
        "odds club-rules volley --vary quality --vary range=4,8,9 --vary cover --json",
        "simulate club-rules volley cover --seed 3 --trials 500 --json",
    ] {
        for house in ["", "--house keen.rhai"] {
            let [rust, rhai] =
                [&plugin, "club-rules"].map(|path| sandbox.ok(&format!("{command} {house} --load {path}")));
            assert_eq!(rust, rhai, "{command} {house}");
        }
    }

    let code = sandbox.read("rust/club-rules/src/lib.rs");
    sandbox.write(
        "rust/club-rules/src/lib.rs",
        code.replace("let saved =", "assert!(hits > 99, \"too few\"); let saved ="),
    );
    let plugin = build(&sandbox.path("rust/club-rules"));
    for command in ["roll", "odds", "simulate"] {
        let said =
            sandbox.fails(&format!("{command} club-rules volley --load {plugin}"), &["step save", "crashed: too few"]);
        assert!(!said.contains("panicked"), "{said}");
    }
}
