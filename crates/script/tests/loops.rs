//! Plain loops, whose rounds the exact engine merges. A roll never does, so brute force checks it.

mod support;

use linstock_core::Source;
use linstock_engine::{Method, Query, Rulebook, SeededDice};
use linstock_testkit::agrees_with_brute_force;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use support::{chances, odds, situation};

#[test]
fn every_form_of_loop_agrees_with_brute_force() {
    for script in [
        "let t = 0; for i in 0..3 { t += d(4); } t",
        "let t = 0; for i in 1..=d(3) { t += i * d(3); } t",
        "let t = 0; for (x, n) in [2, 4, 2] { t += d(x) * n; } t",
        "let t = 0; for u in [#{ dice: 1 }, #{ dice: 2 }] { t += count(u.dice, 3, 2); } t",
        "let t = 0; for i in 3..0 { t += d(4); } t",
        "let t = 0; for i in range(6, 0, -2) { t += d(i); } t",
        "let t = \"\"; for letter in \"abc\" { if d(2) == 1 { t += letter; } } t",
        "let t = 0; for i in 0..4 { if d(3) == 1 { continue; } t += 1; if d(2) == 1 { break; } } t",
        "let n = d(3); let found = for i in 0..3 { if d(3) == 1 { break i * n; } }; found ?? -1",
        "fn first(n) { for i in 0..n { if d(3) == 3 { return i; } } -1 } first(2) * 10 + first(3)",
        "for i in 0..3 { if d(2) == 1 { return i; } } 9",
        "for i in 0..3 { if d(2) == 1 { exit(i); } } 9",
        "let t = 0; while t < 4 { t += d(3); } t",
        "let t = 0; let n = 0; while t + d(2) < 5 { t += 1; n += d(2); } [t, n]",
        "let t = 0; do { t += d(3); if t == 2 { continue; } t += 1; } until t > 3; t",
        "let t = 0; do { t += d(2); } while t < 4; t",
        "let t = 0; loop { t += d(3); if t > 3 { break t * 2; } }",
        "let t = 0; for i in 0..2 { for j in 0..=i { let t = t + 1; d(t); } for j in 0..2 { t += d(2); }} t",
        "let t = 0; for i in 0..2 { t += d(3) }\n[t, t]",
        "let t = 5; for i in 0..2 { t += d(3) }\n-t",
        "let m = #{ a: 0, b: [] }; for i in 0..3 { if d(2) == 1 { m.a += 1; } else { m.b.push(i); } } m",
        "const SIDES = 3; let t = 0; for i in 0..3 { t += d(SIDES); } t",
        "let t = 1; for i in 0..3 { t += subroll(|| d(t)); } t",
        "let t = 0; for i in 0..2 { t += times(2, || #{ a: d(2) }).a; } t",
        "times(2, || { let t = 0; for i in 0..2 { t = max(t, d(3)); } t })",
        "let t = 0; switch d(3) { 1 | 2 => for i in 0..2 { t += d(2); }, _ => () } t",
        "let n = 0; for i in 0..2 { if d(2) == 1 { break { n += input(\"more\", 3); }; } } n",
    ] {
        assert!(agrees_with_brute_force(&situation(script).unwrap(), 10_000), "too many rolls in {script}");
    }
}

#[test]
fn a_loop_whose_state_cannot_be_copied_exactly_is_followed_path_by_path() {
    for script in [
        "let t = 0.0; for i in 0..4 { if d(2) == 1 { t += 0.1; } } t > 0.3",
        "let t = 0; let add = |x| t += x; for i in 0..3 { add.call(d(3)); } t",
        "let t = 0; for i in 0..d(3) { let f = || 1; if d(2) == 1 { t = f; } } type_of(t)",
        "let all = times(1, || #{ a: d(2) }); for i in 0..2 { all = all + times(1, || #{ a: d(3) }); } all.a",
        "let c = 'a'; for i in 0..2 { if d(2) == 1 { c = 'b'; } } type_of(c)",
        "let t = 0; for i in 0..2 { t.tag += d(2); } t.tag",
        "fn hit() { for i in 0..2 { this += d(3); } } let t = 0; t.hit(); t",
        "fn tree(n) { let t = 1; for i in 0..n { if d(2) == 1 { t += tree(n - 1); } } t } tree(2)",
        "let t = 0; try { for i in 0..3 { t += 1; if d(2) == 1 { throw 1; } } } catch { t *= 10; } t",
        "let n = 0; for i in 0..1000000000 { n += d(2); if n > 2 { break; } } n",
    ] {
        assert!(agrees_with_brute_force(&situation(script).unwrap(), 10_000), "too many rolls in {script}");
    }
}

fn statement() -> impl Strategy<Value = String> {
    let name = || prop::sample::select(&["a", "b"][..]);
    let number = prop::sample::select(&["1", "a", "b", "i", "d(2)", "d(2) * a", "subroll(|| d(2) + b)"][..]);
    let test = || prop::sample::select(&["d(2) == 1", "a > b", "i == 1", "a + d(2) > 2"][..]);
    let leave = prop::sample::select(&["break;", "continue;", "return [a, b, -1];"][..]);
    let simple = prop_oneof![
        3 => (name(), prop::sample::select(&["=", "+=", "-="][..]), number).prop_map(|(a, by, n)| format!("{a} {by} {n};")),
        1 => (test(), leave).prop_map(|(test, leave)| format!("if {test} {{ {leave} }}")),
    ];
    simple.prop_recursive(2, 5, 2, move |inner| {
        let block = prop::collection::vec(inner, 1..3).prop_map(|all| all.concat());
        (block, test(), name(), 0..4).prop_map(|(block, test, name, form)| match form {
            0 => format!("if {test} {{ {block} }}"),
            1 => format!("for i in 0..2 {{ {block} }}"),
            2 => format!("{{ let n = 0; while n < 2 && {test} {{ n += 1; {block} }} }}"),
            _ => format!("{{ let {name} = i; {block} }}"),
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_loops_agree_with_brute_force(one in statement(), other in statement()) {
        let script = format!("let a = 0; let b = 1; for i in 0..2 {{ {one} {other} }} [a, b]");
        prop_assume!(agrees_with_brute_force(&situation(&script).unwrap(), 1_000));
    }
}

#[test]
fn long_loops_give_the_odds_of_the_handfuls_that_they_spell_out() {
    for (spelt_out, handful) in [
        ("let t = 0; for i in 0..30 { t += d(6); } t", "total(30, 6)"),
        ("let t = 0; let n = 0; while n < 30 { t += d(6); n += 1; } t", "total(30, 6)"),
        ("fn hit() { d(6) >= 5 } let t = 0; for i in 0..200 { if hit() { t += 1; } } t", "count(200, 6, 5)"),
        ("let t = 0; for i in range(30, 0, -1) { t += d(6); } t", "total(30, 6)"),
        ("let t = 0; for rank in 0..4 { for file in 0..5 { t += d(4); } } t", "total(20, 4)"),
        ("let best = 0; for i in 0..40 { best = max(best, d(20)); } best", "highest(40, 20, 1)[0]"),
    ] {
        assert_eq!(chances(spelt_out), chances(handful), "{spelt_out}");
    }
    let race = odds("let way = 0; let turns = 0; while way < 70 { way += d(3); turns += 1; } turns").unwrap();
    assert_eq!((race.method, race.outputs[0].outcomes().len()), (Method::Exact, (24..=70).count()));
    let rarely_long = odds("let n = 0; for i in 0..200 { if d(6) > 1 { break; } n += 1; } n").unwrap();
    assert_eq!((rarely_long.method, rarely_long.outputs[0].outcomes().len()), (Method::Exact, 201));
}

#[test]
fn a_while_whose_rounds_can_repeat_is_solved_exactly() {
    // Gambler's ruin: (1 - 2^3) / (1 - 2^10).
    assert_eq!(chances("let s = 3; while s > 0 && s < 10 { s += d([-1, -1, 1]); } s"), "0 1016/1023, 10 7/1023");
    let craps = "let point = total(2, 6);
        if point in [2, 3, 7, 11, 12] { return point == 7 || point == 11; }
        loop { let roll = total(2, 6); if roll == point { return true; } if roll == 7 { return false; } }";
    assert_eq!(chances(craps), "false 251/495, true 244/495");
}

#[test]
fn several_open_ended_loops_drop_their_unlikeliest_combinations() {
    let ace =
        "fn ace(sides) { let face = d(sides); let t = face; while face == sides { face = d(sides); t += face; } t }";
    for (dice, least) in [("ace(6) + ace(6) + ace(6)", 3), ("ace(6) + ace(6) + ace(6) + ace(4)", 4)] {
        let odds = odds(&format!("{ace} {dice}")).unwrap();
        // Following every combination would leave less than 1e-14, and take a million paths.
        let Method::Truncated { unresolved } = odds.method else { panic!("{dice} is not truncated") };
        assert!((1e-12..1e-2).contains(&unresolved), "{dice}: {unresolved}");
        assert_eq!(odds.outputs[0].chance_of(&least.into()).to_string(), if least == 3 { "1/216" } else { "1/864" });
    }
}

fn musketry(hook: &str, words: &[&str]) -> linstock_core::Result<linstock_engine::Situation> {
    let text = format!("amend(\"grand-empire/musketry\").after(\"table\", |shot| {{ {hook} }});");
    let house = linstock_script::house(&Source::new("loop.rhai", &text))?;
    let book = Rulebook::new(linstock_grand_empire::ruleset()?)?.with_house(house.house())?;
    book.situation("musketry")?.with_words(words)
}

#[test]
fn a_loop_in_a_hook_may_change_the_shot() {
    let one_by_one = "for i in 0..shot.kills { if d(6) >= 5 { shot.kills -= 1; } }";
    let odds = |hook| musketry(hook, &["grade=old-guard", "bases=24"]).unwrap().odds(&Query::all()).unwrap();
    assert_eq!(odds(one_by_one), odds("shot.kills -= count(shot.kills, 6, 5);"));
    for hook in [
        one_by_one,
        "while shot.kills > 0 && d(2) == 1 { shot.kills -= 1; shot.cover = \"Light\"; }",
        "for i in 0..2 { if d(2) == 1 { shot.kills = 1; } }",
        "for i in 0..2 { for j in 0..1 { shot.kills += d(2) - 1; } shot.kills = subroll(|| min(shot.kills, d(2))); }",
        "shot.kills += 1; for i in 0..2 { shot.add(#{ kills: d(2) - 1 }); } shot.kills -= 1;",
    ] {
        assert!(agrees_with_brute_force(&musketry(hook, &["bases=2"]).unwrap(), 100_000), "too many rolls in {hook}");
    }
    for (hook, said) in [
        ("subroll(|| { for i in 0..2 { shot.kills += d(2); } 1 });", "cannot be changed inside a subroll"),
        ("for i in 0..9 { shot.kills -= d(2); } shot.kills += 99;", "below the least allowed"),
    ] {
        let fault = musketry(hook, &[]).unwrap().odds(&Query::all()).unwrap_err();
        assert!(fault.message().contains(said), "{hook}: {fault}");
    }
}

#[test]
fn a_fault_in_or_after_a_loop_is_placed_where_it_was_written() {
    for (script, at) in [
        ("let t = 0; for i in 0..2 { t += d(0); } t", "d(0)"),
        ("let t = 0; for i in 0..2 { for j in 0..2 { t += d(2); } } t + d(0)", "d(0)"),
        ("let t = \"é\"; do { t = d(2); } until t > 0; while t < 9 { t += d(2) + misspelt(); } t", "misspelt"),
        ("let t = 0; while d(2) { t += 1; } t", "d(2)"),
    ] {
        let rolled = situation(script).and_then(|situation| situation.roll(&mut SeededDice::new(0)));
        for fault in [odds(script).unwrap_err(), rolled.unwrap_err()] {
            let column = script[..script.find(at).unwrap()].chars().count() + 1;
            assert_eq!(fault.place().map(|place| place.column), Some(column), "{script}: {fault}");
        }
    }
}
