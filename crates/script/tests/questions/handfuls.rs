use linstock_core::{Fault, Value};
use linstock_engine::{Method, Query, Sampling, SeededDice, TypedDice};
use linstock_testkit::{agrees_with_brute_force, conforms_at};
use proptest::prelude::*;

use crate::support::{chances, odds, situation};

fn rolled(script: &str, faces: &str) -> String {
    let roll = situation(script).unwrap().umpire(&mut TypedDice::parse(faces).unwrap());
    roll.unwrap_or_else(|fault| panic!("{script}: {fault}")).outputs[0].1.to_string()
}

#[test]
fn each_question_of_dictated_dice() {
    for (question, answer) in [
        ("a.total()", "20"),
        ("[a.highest(), a.lowest(), a.largest_set(), a.len()]", "[6, 1, 2, 5]"),
        ("[a.count(5), a.count(\"4+\"), a.count(4.5), a.count(7)]", "[3, 3, 3, 0]"),
        ("[a.keep_highest(2), a.keep_lowest(2), a.keep_highest(9).len()]", "[[6, 5], [3, 1], 5]"),
        ("[a.drop_highest(2), a.drop_lowest(4), a.drop_lowest(9).len()]", "[[5, 3, 1], [6], 0]"),
        ("a.only(|face| face % 2 == 1).total()", "14"),
        ("a.only(|face| face > b.lowest())", "[6, 5, 5, 3]"),
        ("[a.without(b), b.without(a), a.without(a).highest()]", "[[6, 5, 3, 1], [2, 2], 0]"),
        ("[a.wins_against(b), b.wins_against(a), a.wins_against(a)]", "[3, 0, 0]"),
        ("(a + b).keep_highest(4).total()", "21"),
        ("[a[0], a[-1], 3 in a, 4 in a]", "[6, 1, true, false]"),
        ("let t = 0; for face in b { t = t * 10 + face; } t", "522"),
        ("fold_faces([a, b], [], |now, face, counts| now + [counts[0] * 10 + counts[1]])", "[10, 2, 10, 0, 21, 10]"),
        ("subroll(|| a.total() - b.count(5))", "19"),
    ] {
        assert_eq!(rolled(&format!("let a = dice(5, 6); let b = dice(3, 6); {question}"), "5 1 6 3 5  2 5 2"), answer);
    }
}

#[test]
fn dice_that_are_rolled_again_are_typed_in_round_by_round() {
    for (handful, faces, shown) in [
        ("dice(3, exploding(6, 2))", "6 2 6  6 1  6", "[18, 7, 2]"),
        ("dice(2, exploding(6))", "6 3  6  6  4", "[22, 3]"),
        ("dice(2, exploding_apart(6))", "6 3  6  4", "[6, 6, 4, 3]"),
        ("dice(3, rerolling(6, [1, 2]))", "1 5 2  2 6  3", "[6, 5, 3]"),
        ("dice(2, rerolling_once(6, 1))", "1 5  1", "[5, 1]"),
        ("dice(2, || d(4) * d(2))", "3 2  4 1", "[6, 4]"),
        ("dice(3, [\"foot\", \"light horse\", 3])", "Foot light horse 3", "[light horse, foot, 3]"),
        ("draw(3, #{ ours: 2, theirs: 1 })", "ours, t, OURS", "[theirs, ours, ours]"),
        ("draw(2, [10, 20, 20])", "20 10", "[20, 10]"),
    ] {
        assert_eq!(rolled(handful, faces), shown, "{handful}");
    }
    for (faces, said) in [("theirs theirs", "no `theirs` is left"), ("ours 1", "unknown card `1`"), ("ours", "too few")]
    {
        let roll = situation("draw(2, #{ ours: 2, theirs: 1 })").unwrap().umpire(&mut TypedDice::parse(faces).unwrap());
        assert!(roll.unwrap_err().message().contains(said), "{faces}");
    }
}

#[test]
fn open_ended_dice_say_how_much_is_unresolved() {
    assert_eq!(chances("d(rerolling(4, [1, 2]))"), "3 1/2, 4 1/2");
    for (script, mean) in [
        ("total(3, exploding(6))", 12.6),
        ("dice(3, exploding_apart(6)).total()", 12.6),
        ("dice(10, exploding_apart(10)).count(8)", 10.0 / 3.0),
        ("dice(2, exploding_apart(4)).len()", 8.0 / 3.0),
        ("dice(1, exploding_apart(4)).keep_lowest(1).total()", 2.0),
        ("dice(1, exploding_apart(2)).keep_highest(2).total()", 2.25),
    ] {
        let odds = odds(script).unwrap();
        assert!((odds.outputs[0].mean().unwrap() - mean).abs() < 1e-9, "{script}");
        assert!(matches!(odds.method, Method::Truncated { unresolved } if unresolved < 1e-11), "{script}");
        let sampled = situation(script).unwrap().simulate(&Query::all(), Sampling::new(2000, 1), drop).unwrap();
        assert!((sampled.outputs[0].mean().unwrap() / mean - 1.0).abs() < 0.06, "{script}");
    }
}

#[test]
fn a_question_that_makes_no_sense_is_at_fault_in_odds_and_on_every_roll() {
    for (script, said) in [
        ("dice(2, [\"foot\", 1]).total()", "is a name"),
        ("dice(2, [\"foot\", \"horse\"]).highest()", "is a name"),
        ("dice(2, [\"foot\", \"horse\"]).count(1)", "is a name"),
        ("dice(2, [\"foot\", \"horse\"]).count(\"hrose\")", "unknown face `hrose`"),
        ("draw(3, [1, 2])", "cannot draw 3 from only 2"),
        ("draw(1, #{ a: -1 })", "not -1 of `a`"),
        ("dice(2, 6) > 7", "cannot compare a handful"),
        ("dice(2, 6) + 1", "cannot combine a handful"),
        ("dice(2, 6).keep_highest(-1)", "fewer than no dice"),
        ("dice(2, 6).only(|face| face)", "must give true or false"),
        ("dice(2, 6).only(|face| face > d(6))", "no dice can be thrown"),
        ("fold_faces([dice(2, 6)], 0, |now, face, counts| now + d(2))", "no dice can be thrown"),
        ("fold_faces([dice(2, 6)], 0, |now, face| now)", "wrong number of parameters"),
        ("fold_faces([dice(2, exploding(6))], 0, |now, face, counts| now)", "too many possible faces"),
        ("d(exploding(1))", "never stop"),
        ("d(rerolling(2, [1, 2]))", "never stop"),
        ("d(rerolling(6, 7))", "cannot show 7"),
        ("dice(2, || 0.5).total()", "a whole number or a name"),
        ("let h = dice(1, 6); for i in 0..40 { h += h; } h.total()", "at most 500 times"),
    ] {
        let situation = situation(script).unwrap();
        let rolls = (0..5).map(|seed| situation.roll(&mut SeededDice::new(seed)).err());
        for fault in rolls.chain([situation.odds(&Query::all()).err()]) {
            assert!(fault.as_ref().is_some_and(|it| it.message().contains(said)), "{script}: {fault:?}");
        }
    }
}

#[test]
fn a_question_past_the_limits_says_what_to_try_instead() {
    for script in ["dice(5000, 100).largest_set()", "dice(60, 20)", "dice(900, 6).wins_against(dice(900, 8))"] {
        let fault = odds(script).unwrap_err();
        assert!(fault.fault() == Fault::TooBig && fault.remedy().unwrap().contains("`simulate`"), "{script}: {fault}");
    }
    assert_eq!(odds("dice(1000, 6).keep_highest(3).total()").unwrap().outputs[0].outcomes().len(), 16);
}

#[test]
fn handfuls_that_come_to_a_face_in_turn_agree_with_listing_every_face() {
    for question in [
        "[a.wins_against(b), b.wins_against(a)]",
        "[(a + c).wins_against(b), b.wins_against(c + a), c.wins_against(a)]",
        "[(a + b).wins_against(b + c), (a + b + c).drop_lowest(2).drop_highest(1).total()]",
        "[(a + b).keep_highest(2).count(2), c.only(|face| face < 3).highest(), (b + c).keep_lowest(3).count(4)]",
        "subroll(|| { let e = dice(2, 4); [e.wins_against(a), a.wins_against(e), (e + a).keep_highest(2).count(2)] })",
    ] {
        let script = format!("let a = dice(2, 3); let b = dice(2, 4); let c = draw(2, [1, 2, 2, 5]); {question}");
        assert!(agrees_with_brute_force(&situation(&script).unwrap(), 100_000), "{script}");
    }
}

#[test]
fn handfuls_too_large_to_list_give_the_chances_worked_out_by_hand() {
    let sure = |script: &str, outcome: i64| odds(script).unwrap().outputs[0].chance_of(&outcome.into()).to_string();
    // Ours win every pair only if they are all twos, and theirs all ones.
    let paired = "let a = dice(60, 2); let b = dice(60, 2); a.wins_against(b) - b.wins_against(a)";
    assert_eq!(sure(paired, 60), format!("1/{}", 1_u128 << 120));
    let kinds = "dice(12, [0, 1, 2]) + dice(12, [0, 0, 1, 2]) + dice(12, [0, 1, 1, 2]) + dice(12, [0, 1, 2, 2])";
    assert_eq!(sure(&format!("({kinds}).drop_lowest(1).total()"), 0), format!("1/{}", 96_u128.pow(12)));
    assert_eq!(sure("dice(100, 10000).drop_lowest(1).count(5001)", 0), format!("1/{}", 1_u128 << 100));
}

#[test]
fn a_scripts_own_names_keep_their_meaning() {
    let script = "fn draw(a, b) { a * b } fn choose(all) { all[1] } fn lowest(x) { -x } fn total() { 7 }
        let dice = 2; let exploding = 3; draw(dice, exploding) + choose([1, 10]) + lowest(1) + dice.total()";
    assert_eq!(chances(script), "22 1/1");
}

#[test]
fn symbols_cards_and_folds_pass_the_shared_suite() {
    for script in [
        "let roll = dice(3, [\"foot\", \"foot\", \"flag\"]); #{ hits: roll.count(\"Foot\"), flags: roll.count(\"flag\") }",
        "let hand = draw(3, #{ ours: 3, theirs: 2, none: 0 }); [hand.count(\"ours\"), hand.count(\"none\"), hand.largest_set()]",
        "let a = dice(2, 3); times(2, || a.total() + d(2)) - a.highest()",
        "let t = 0; for i in 0..2 { let a = dice(2, 3); t += a.highest() - a.lowest(); } t",
    ] {
        conforms_at(&situation(script).unwrap());
    }
}

#[test]
fn statements_merge_once_a_variable_is_done_with() {
    let script =
        "let a = total(9, 10); let b = count(a, 6, 4); let c = count(b, 6, 3); let e = count(c, 6, 5); count(e, 6, 2)";
    assert!((odds(script).unwrap().outputs[0].mean().unwrap() - 49.5 * 5.0 / 54.0).abs() < 1e-9);
    for script in [
        "const N = 2; let a = d(3); let a = a + d(N); let b = d(a); let a = b * N; a + d(2)",
        "let a = d(3); let f = || a; a += d(2); let b = d(2); f.call() * 10 + b + d(2)",
        "let a = d(3); if a == 2 { return 0; } let b = d(3); a * b + d(2)",
        "let a = d(3) * 0.1 + 0.2; let b = d(2); a > 0.3 && b == d(2)",
        "let a = times(2, || #{ x: d(2), y: d(2) }); let b = d(2); let c = a.x + b; c + a.y + d(2)",
        "let all = [d(2)]; all.push(d(2)); { let inner = d(2); all[0] += inner; } all + [d(2)]",
    ] {
        assert!(agrees_with_brute_force(&situation(script).unwrap(), 10_000), "{script}");
    }
    assert_eq!(
        odds("let a = d(3); let b = d(a); d(b)").unwrap().outputs[0].chance_of(&Value::Whole(3)).to_string(),
        "1/27"
    );
}

fn take() -> impl Strategy<Value = String> {
    let die = prop::sample::select(vec![
        "2",
        "3",
        "4",
        "[0, 0, 2]",
        "[-1, 3]",
        "exploding(2, 2)",
        "rerolling_once(3, 1)",
        "|| max(d(2), d(2))",
    ]);
    let deck = prop::sample::select(vec!["[1, 1, 2, 3]", "[2, 2, 2]", "[0, 1, 2, 4]", "#{ \"1\": 2, \"3\": 2 }"]);
    prop_oneof![
        3 => (0..=3, die).prop_map(|(count, die)| format!("dice({count}, {die})")),
        1 => (0..=3, deck).prop_map(|(count, deck)| format!("draw({count}, {deck})")),
    ]
}

fn handful() -> impl Strategy<Value = String> {
    prop::sample::select(vec!["a", "b", "c"]).prop_map(String::from).prop_recursive(3, 8, 2, |part| {
        let end = prop::sample::select(vec!["keep_highest", "keep_lowest", "drop_highest", "drop_lowest"]);
        let test = prop::sample::select(vec!["face % 2 == 0", "face < 3", "face != last"]);
        prop_oneof![
            (part.clone(), part.clone()).prop_map(|(one, other)| format!("({one} + {other})")),
            (part.clone(), part.clone()).prop_map(|(one, other)| format!("{one}.without({other})")),
            (part.clone(), end, 0..=3).prop_map(|(of, end, count)| format!("{of}.{end}({count})")),
            (part, test).prop_map(|(of, test)| format!("{of}.only(|face| {test})")),
        ]
    })
}

fn question() -> impl Strategy<Value = String> {
    let of_one = prop::sample::select(vec![
        "X.total()",
        "X.highest()",
        "X.lowest()",
        "X.largest_set()",
        "X.len()",
        "X.count(2)",
        "X.count(last)",
        "X.wins_against(Y)",
        "sum(X.faces().map(|face, at| face * at))",
        "fold_faces([X, Y], 1, |now, face, counts| (now * 2 + face * counts[0] - counts[1]) % 5)",
        "fold_faces([X, Y], 1, |now, face, counts| (now * 2 + counts[0] - counts[1]) % 5)",
        "fold_faces([X], 1, |now, face, counts| counts.reduce(|sum, count| sum + count * face, now) % 5)",
    ]);
    (of_one, handful(), handful()).prop_map(|(form, one, other)| form.replace('X', &one).replace('Y', &other))
}

proptest! {
    #![proptest_config(crate::seeded(std::env::var("PROPTEST_CASES").map_or(120, |cases| cases.parse().unwrap())))]

    #[test]
    fn random_questions_agree_with_listing_every_face(takes in [take(), take(), take()], questions in prop::collection::vec(question(), 1..4)) {
        let [a, b, c] = takes;
        let asked: String = questions.iter().map(|question| format!("let last = {question}; all.push(last); ")).collect();
        let script = format!("let a = {a}; let b = {b}; let c = {c}; let last = 2; let all = []; {asked} all");
        prop_assume!(agrees_with_brute_force(&situation(&script).unwrap(), 300));
    }
}
