//! Dice scripts, and through them each shortcut of the exact engine.

mod support;

use linstock_core::{Fault, Result};
use linstock_engine::{Method, Query, Sampling, SeededDice};
use linstock_testkit::{agrees_with_brute_force, conforms_at};
use support::{chances, odds, situation};

#[test]
fn each_shortcut_agrees_with_brute_force() {
    for script in [
        "#{ sum: total(2, 4), hits: count(2, \"average\", 4), best: highest(2, 3, 1)[0] }",
        "let p = pool(4, 4); p[0] - p[3]",
        "let n = d(3); subroll(|| total(n, 4)) * subroll(|| total(n, 4) % 2)",
        "times(d(3) - 1, || d([-2, 0, 5]))",
        "times(4, || d(3) / 4.0) / 2",
        "times(3, || if d(3) == 1 { 0.1 } else { 2 }) / 4",
        "times(3, || d(4) > 1)",
        "[d(4) < 2, d(3) <= 2, 2 < d(4), 3 >= d(4), d(3) == 2, 1 != d(2), d(2) >= 9]",
        "[d(3) + 1 > 3, -d(3) < -1, d([0, 5]) > 4, d(d(2)) == 1]",
        "[times(2, || #{ a: d(2) }) == #{ a: 3 }, d(2) == \"one\", d(2) < 1.5, pool(2, 2) != ()]",
        "times(3, || d([0, 1, 900000000]))",
        "times(2, || times(d(2), || d(3)))",
        "times(3, || { let f = d(4); #{ high: f / 3, odd: f % 2, half: f / 2.0 } })",
        "times(d(3) - 1, || if d(3) == 1 { #{ dead: 1 } } else { #{ hurt: d(2) } })",
        "let t = times(3, || #{ a: d(2), b: d(2) }); if t.a > 4 { t.b * d(2) } else { t.a }",
        "let one = || { let f = d(3); #{ a: f, b: f % 2 } }; times(2, one) + times(3, one)",
        "let one = || #{ a: d(3) }; let x = times(2, one); let s = x + times(2, one); s.a * 10 + x.a",
        "let x = times(2, || #{ a: d(3) }); (x + x).a",
        "let t = times(2, || #{ a: d(3) }); t.b = 2; subroll(|| t.a * t.b + d(2))",
        "repeat_until(#{ n: 0, sum: 0 }, |s| #{ n: s.n + d(2), sum: s.sum + d(3) }, |s| s.n > 2)",
        "repeat_until(3, |n| n - 1, |n| n == 0 || d(3) == 1)",
        "fn roll() { d(input(\"sides\", 3)) } times(2, Fn(\"roll\")) + subroll(|| roll())",
    ] {
        let situation = situation(script).unwrap();
        assert!(agrees_with_brute_force(&situation, 10_000), "too many rolls in {script}");
        conforms_at(&situation);
    }
}

#[test]
fn rounds_that_repeat_are_solved_exactly() {
    // Craps, whose chance of a win is 244/495.
    let craps = "let point = total(2, 6);
        if point in [7, 11] { true } else if point in [2, 3, 12] { false }
        else { repeat_until(0, |s| total(2, 6), |s| s == point || s == 7) == point }";
    assert_eq!(chances(craps), "false 251/495, true 244/495");
    // Gambler's ruin, in which every state leads back to every other: (1 - 2^3) / (1 - 2^10).
    assert_eq!(chances("repeat_until(3, |s| s + d([-1, -1, 1]), |s| s == 0 || s == 10)"), "0 1016/1023, 10 7/1023");
    // Penney's game: tails-heads-heads beats heads-heads-heads seven times in eight.
    assert_eq!(chances("repeat_until(0, |s| (s * 10 + d(2)) % 1000, |s| s == 111 || s == 211)"), "111 1/8, 211 7/8");
    assert_eq!(chances("repeat_until(3000, |s| s - 1, |s| s == 0)"), "0 1/1");
}

#[test]
fn open_ended_dice_report_what_is_unresolved() {
    for exploding in [
        "let sum = 0; loop { let face = d(6); sum += face; if face < 6 { break; } } sum",
        "fn explode() { let face = d(6); if face == 6 { 6 + explode() } else { face } } explode()",
        "repeat_until(0, |sum| sum + d(6), |sum| sum % 6 != 0)",
    ] {
        let odds = odds(exploding).unwrap();
        let Method::Truncated { unresolved } = odds.method else { panic!("{exploding} is not truncated") };
        assert!(unresolved > 0.0 && unresolved < 1e-9, "{exploding}: {unresolved}");
        assert_eq!(odds.outputs[0].chance_of(&13.into()).to_string(), "1/216");
        assert!((odds.outputs[0].mean().unwrap() - 4.2).abs() < 1e-8);
    }
    let waiting = odds("let n = 1; while d(20) != 20 { n += 1; } n").unwrap();
    assert!((waiting.outputs[0].mean().unwrap() - 20.0).abs() < 1e-8);
    let many = odds("times(10, || repeat_until(0, |sum| sum + d(6), |sum| sum % 6 != 0))").unwrap();
    assert!(matches!(many.method, Method::Truncated { .. }) && (many.outputs[0].mean().unwrap() - 42.0).abs() < 1e-7);
}

#[test]
fn a_finite_loop_is_exact_however_unlikely_its_longest_runs() {
    assert_eq!(
        odds("repeat_until(200, |s| if d(2) == 1 { 0 } else { s - 1 }, |s| s == 0)").unwrap().method,
        Method::Exact
    );
}

#[test]
fn dice_that_are_only_tested_branch_two_ways_and_not_six() {
    assert_eq!(chances(&format!("{} 0", "(if d(6) >= 5 { 1 } else { 0 }) + ".repeat(12))), chances("count(12, 6, 5)"));
}

#[test]
fn a_loop_that_can_never_end_is_an_error() {
    for (script, message) in [
        ("repeat_until(1, |s| d(6), |s| s == 7)", "can never end"),
        ("repeat_until(1, |s| if s == 0 { 0 } else { d(3) - 1 }, |s| s == 2)", "can never end once it reaches 0"),
        ("repeat_until(1, |s| s + 1, |s| s == 0)", "no sign of ending"),
        ("loop { if d(6) > 6 { break; } } 1", "can never end"),
        ("let n = 0; loop { n += d(2); } 1", "never stop"),
        ("while true {} 1", "operations"),
    ] {
        let fault = odds(script).unwrap_err();
        assert!(fault.message().contains(message), "{script}: {fault}");
    }
}

#[test]
fn large_sums_of_maps_are_taken_one_output_at_a_time() {
    let odds = odds("times(300, || #{ a: d(4), b: count(2, 6, 5), c: d(2) })").unwrap();
    assert_eq!(
        odds.outputs.iter().map(|output| output.mean().unwrap().round()).collect::<Vec<_>>(),
        [750.0, 200.0, 450.0]
    );
}

#[test]
fn odds_too_big_point_to_simulate() {
    for script in [
        "pool(200, 20)",
        "total(10000, 10000)",
        "times(1000, || #{ a: d(6), b: d(6) }).values()",
        "let faces = []; for i in 0..30 { faces.push(d(6)); } faces",
    ] {
        let fault = odds(script).unwrap_err();
        assert!(fault.fault() == Fault::TooBig && fault.remedy().unwrap().contains("simulate"), "{script}: {fault}");
    }
}

#[test]
fn sampling_gives_what_plain_rolls_would_on_any_number_of_threads() {
    let script = "let n = d(3); times(n, || subroll(|| pool(n, 4)[0]) + input(\"x\", 1)) + repeat_until(0, |s| s + d(3), |s| s > 4)";
    let situation = situation(script).unwrap();
    let sample = |trials, threads| {
        situation.simulate(&Query::all(), Sampling::new(trials, 7).on_threads(threads), |_| {}).unwrap()
    };
    assert_eq!(sample(3000, 1), sample(3000, 5));
    let mut dice = SeededDice::new(7);
    let sum: i64 = (0..200).map(|_| situation.resolve(&mut dice).unwrap().outputs[0].1.to::<i64>().unwrap()).sum();
    assert_eq!(sample(200, 1).outputs[0].mean(), Some(sum as f64 / 200.0));
}

#[test]
fn inputs_take_the_kind_of_their_default() {
    let script = "let n = input(\"n\", -1); [n, input(\"wet\", false), input(\"side\", [\"red\", \"blue\"]), input(\"m\", n * 2)]";
    let result = |words: &[&str]| {
        Ok(situation(script)?.with_words(words)?.resolve(&mut SeededDice::new(0))?.outputs[0].1.to_string())
    };
    assert_eq!(result(&[]), Result::<String>::Ok("[-1, false, red, -2]".into()));
    assert_eq!(result(&["N=4", "wet", "side=Blue", "m=1.5"]), Ok("[4, true, blue, 1.5]".into()));
    assert!(result(&["n=four"]).is_err() && result(&["wett"]).is_err());
}

#[test]
fn rounding_helpers_say_which_way_they_go() {
    let script = "[half_down(7), half_up(7), divide(7, 2), round_down(-0.5), round_up(0.1 * 30), round_nearest(2.5), sum([1, 2])]";
    assert_eq!(chances(script), "[3, 4, 3.5, -1, 3, 3, 3] 1/1");
}

#[test]
fn a_script_cannot_reach_outside_its_sandbox() {
    for script in [
        "sleep(1); 1",
        "sleep(0.5); 1",
        "Fn(\"sleep\").call(1); 1",
        "timestamp()",
        "import \"other\" as other; 1",
        "eval(\"1\")",
        "let s = \"x\"; loop { s += s; }",
        "let a = [1]; loop { a += a; }",
        "let a = []; a.pad(10000, 1); a.map(|x| a.map(|y| y).len()).len()",
        "count(1000000000, 6, 4)",
        "times(1000000000, || 1)",
        "let sum = 0; times(3, || { sum += d(6); 1 }); sum",
        "let x = 1;",
        "pool(3, 6) == 6",
        "times(2, || #{ hits: d(2) }) >= 3",
        "d(6) > \"3\"",
        "1.0 / 0.0",
    ] {
        let rolled = situation(script).and_then(|situation| situation.roll(&mut SeededDice::new(0)));
        assert!(rolled.expect_err(script).place().is_some() && odds(script).is_err(), "{script}");
    }
}
