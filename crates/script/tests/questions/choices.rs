use std::collections::BTreeSet;

use linstock_core::{Diagnostic, Die, Fault, Result};
use linstock_engine::{Dice, Method, Odds, Query, SeededDice, Situation, TypedDice, Wanted};
use proptest::prelude::*;

use crate::support::{chances, situation};

fn best(script: &str) -> Odds {
    situation(script).unwrap().odds(&Query::all().best("result")).unwrap_or_else(|fault| panic!("{script}: {fault}"))
}

fn mean(odds: &Odds) -> f64 {
    odds.outputs[0].mean().unwrap()
}

fn rules(odds: &Odds) -> Vec<String> {
    odds.policy.as_ref().unwrap().cards.iter().map(|card| card.rules.join("; ")).collect()
}

#[test]
fn a_choice_is_its_first_option_unless_someone_decides() {
    let script = "let a = d(4); let b = choose([\"low\", \"very high\"]); [a, b, choose([7, 3]), d(4)]";
    let typed = |faces: &str| situation(script).unwrap().umpire(&mut TypedDice::parse(faces).unwrap());
    assert_eq!(typed("1 very high 3 2").unwrap().outputs[0].1.to_string(), "[1, very high, 3, 2]");
    assert_eq!(typed("1 7 2").unwrap().outputs[0].1.to_string(), "[1, low, 7, 2]");
    assert!(typed("1 middling 7 2").unwrap_err().message().contains("unknown option `middling`"));
    assert!(typed("1 low 4 2").unwrap_err().message().contains("choose 3 or 7, not 4"));
    assert_eq!(chances("choose([7, 3]) + choose([true, false]).to_string().len()"), "11 1/1");
    assert_eq!(chances("3 * choose([2, 5]) + 1 - choose ([4, 0], \"x\") - 2"), "1 1/1");

    let seeded = |script: &str| situation(script).unwrap().roll(&mut SeededDice::new(3)).unwrap();
    assert_eq!(seeded("d(100) * choose([1, 5]) + d(100)").outputs, seeded("d(100) + d(100)").outputs);
    let roll = typed("4 very-high 3 1").unwrap();
    assert_eq!(situation(script).unwrap().umpire(&mut TypedDice::new(roll.faces())).unwrap(), roll);
}

#[test]
fn a_choice_sees_every_die_thrown_and_none_to_come() {
    for (script, expected) in [
        ("let bet = choose([1, 2]); if bet == d(2) { 1 } else { 0 }", 0.5),
        ("let coin = d(2); if choose([1, 2]) == coin { 1 } else { 0 }", 1.0),
        ("let coins = dice(2, 2); if choose([2, 3, 4]) == coins.total() { 1 } else { 0 }", 1.0),
        ("let all = times(2, || #{ x: d(2) }); if choose([2, 3, 4]) == all.x { 1 } else { 0 }", 1.0),
        ("times(3, || choose([1, 2]) == d(2))", 1.5),
        ("let bet = subroll(|| choose([1, 2, 3])); if bet == draw(1, [1, 3, 3]).total() { 1 } else { 0 }", 2.0 / 3.0),
    ] {
        assert!((mean(&best(script)) - expected).abs() < 1e-12, "{script}");
    }
}

#[test]
fn the_policy_fits_on_a_card() {
    let once = "let face = d(10); if choose([\"stand\", \"reroll\"]) == \"reroll\" { d(10) } else { face }";
    assert_eq!(rules(&best(once)), ["reroll if face is 5 or less; otherwise stand"]);
    assert_eq!(mean(&best(once)), 6.75);
    let worst = situation(once).unwrap().odds(&Query::all().worst("result")).unwrap();
    assert_eq!((mean(&worst), rules(&worst)), (4.25, vec!["reroll if face is 6 or more; otherwise stand".to_owned()]));
    let likeliest = situation(once).unwrap().odds(&Query::all().best("result>=9").of("result>=9")).unwrap();
    assert_eq!(likeliest.outputs[0].chance_of(&true.into()).to_string(), "9/25");
    assert_eq!(rules(&best("choose([1, 3, 2], \"the stake\")")), ["always choose 3"]);
}

#[test]
fn play_that_can_go_round_or_go_on_for_ever_is_solved() {
    let waiting = "let face = d(6); while choose([\"wait\", \"reroll\", \"stand\"]) != \"stand\" { face = face; } face";
    assert_eq!(mean(&best(waiting)), 3.5);
    let sixes = "let face = d(6); while choose([\"stand\", \"reroll\"]) == \"reroll\" { face = d(6); } face";
    assert_eq!((mean(&best(sixes)), best(sixes).method), (6.0, Method::Exact));

    // The game of Pig, whose best turn holds at 20 for a mean of 492303203/60466176.
    let pig = "let score = 0;
        while choose([\"hold\", \"roll\"]) == \"roll\" { let face = d(6); if face == 1 { return 0; } score += face; }
        score";
    let odds = best(pig);
    assert!((mean(&odds) - 492_303_203.0 / 60_466_176.0).abs() < 1e-12);
    assert_eq!(rules(&odds), ["roll if score is 19 or less; otherwise hold"]);
    assert!(odds.policy.unwrap().horizon.is_some());
}

#[test]
fn what_cannot_be_played_for_says_why() {
    let fault = |script: &str, aim: &str| situation(script).unwrap().odds(&Query::all().best(aim)).unwrap_err();
    assert!(fault("choose([\"a\", \"b\"])", "result").remedy().unwrap().contains("result=a"));
    assert!(fault("#{ hits: choose([1, 2]) }", "hist").message().contains("unknown output"));
    assert_eq!(fault("choose([1, 2]) + sum(pool(30, 20))", "result").fault(), Fault::TooBig);
}

/// Gives some faces, and notes the die that comes after them.
struct Peek<'a> {
    faces: std::slice::Iter<'a, i64>,
    next: Option<Die>,
}

impl Dice for Peek<'_> {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        for _ in 0..wanted.throw.count {
            self.next = Some(wanted.throw.die.clone());
            faces.push(*self.faces.next().ok_or_else(|| Diagnostic::of(Fault::NeedsDice, "no more"))?);
        }
        Ok(())
    }
}

/// Every mean is a whole number of these parts.
const PARTS: i64 = 6_i64.pow(12);

/// The mean of every policy from these faces on. A policy gives an option for each list of faces that ends at a choice.
fn every_policy(situation: &Situation, faces: &[i64]) -> BTreeSet<i64> {
    let mut dice = Peek { faces: faces.iter(), next: None };
    if let Ok(roll) = situation.resolve(&mut dice) {
        return [roll.outputs[0].1.to::<i64>().unwrap() * PARTS].into();
    }
    let die = dice.next.unwrap();
    let each = die.faces().map(|face| every_policy(situation, &[faces, &[face]].concat()));
    if die.undecided().is_some() {
        return each.flatten().collect();
    }
    let sums = each.reduce(|sums, more| sums.iter().flat_map(|sum| more.iter().map(move |it| sum + it)).collect());
    sums.unwrap().into_iter().map(|sum| sum / i64::from(die.sides())).collect()
}

fn statement() -> impl Strategy<Value = String> {
    let plain = prop::sample::select(vec![
        "t += d(2);",
        "t = (t * 2 + choose([0, 1])) % 4;",
        "if choose([\"stand\", \"reroll\"]) == \"reroll\" { t = d(3); }",
        "t += if choose([1, 2]) == d(2) { 1 } else { -1 };",
        "let h = dice(2, 2); t += if choose([true, false]) { h.highest() } else { 4 - h.total() };",
        "t = max(t, subroll(|| d(2) * choose([-1, 1])) + 1);",
        "t -= draw(1, [0, 2]).total() * choose([1, -1]) * (t % 2);",
    ]);
    let forms = prop::sample::select(vec![
        "X",
        "X",
        "for i in 0..2 { X }",
        "if t > 0 { X }",
        "t = times(2, || { let t = 1; X t }) - t;",
        "t = repeat_until([0, t], |s| { let t = s[1]; X [s[0] + 1, t] }, |s| s[0] > 1 || s[1] > 2)[1];",
    ]);
    (forms, plain).prop_map(|(form, plain)| form.replace('X', plain))
}

proptest! {
    #![proptest_config(crate::seeded(std::env::var("PROPTEST_CASES").map_or(60, |cases| cases.parse().unwrap())))]

    #[test]
    fn best_play_agrees_with_trying_every_policy(statements in prop::collection::vec(statement(), 1..3)) {
        let situation = situation(&format!("let t = 0; {} t * t - 2 * t", statements.join(" "))).unwrap();
        let means = every_policy(&situation, &[]);
        for (query, expected) in [(Query::all().best("result"), means.last()), (Query::all().worst("result"), means.first())] {
            let odds = situation.odds(&query).unwrap();
            prop_assert_eq!(odds.method, Method::Exact);
            prop_assert!((mean(&odds) - *expected.unwrap() as f64 / PARTS as f64).abs() < 1e-10, "{:?}", query);
        }
    }
}
