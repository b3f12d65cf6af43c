use linstock_engine::{Odds, Query, Rulebook, SeededDice};
use linstock_script::{is_notation, line};
use proptest::prelude::*;

use crate::support::{odds, situation};

fn odds_of(typed: &str) -> Odds {
    let book = Rulebook::new(line(typed).unwrap_or_else(|fault| panic!("{typed}: {fault}")).0).unwrap();
    book.situation("dice").unwrap().odds(&Query::all()).unwrap()
}

#[test]
fn each_form_has_the_odds_of_the_long_way_round() {
    let again = "fn again(face) { if face < 3 { d(6) } else { face } }";
    for (typed, script) in [
        ("2d6", "d(6) + d(6)"),
        (" D8 + d6 − 2 ", "d(8) + d(6) - 2"),
        ("d%", "d(100)"),
        ("d66", "d(6) * 10 + d(6)"),
        ("4dF", "total(4, 3) - 8"),
        ("4d6kh3", "sum(highest(4, 6, 3))"),
        ("4d6k3", "sum(highest(4, 6, 3))"),
        ("4d6dl1", "sum(highest(4, 6, 3))"),
        ("4d6dh1", "let all = pool(4, 6); sum(all) - all[0]"),
        ("2d20kl1", "min(d(20), d(20))"),
        ("2d6r<3", "total(2, 4) + 4"),
        ("2d6ro<3", &format!("{again} again(d(6)) + again(d(6))")),
        ("d6r1", "d(5) + 1"),
        ("12d6>=5", "count(12, 6, 5)"),
        ("12d6>4", "count(12, 6, 5)"),
        ("12d6<=2", "count(12, 6, 5)"),
        ("3d6=6+2d8>=5", "count(3, 6, 6) + count(2, 8, 5)"),
        ("(10d6>=4)+1", "count(10, 6, 4) + 1"),
        ("(2d6)>=7", "total(2, 6) >= 7"),
        ("d20+5>=15", "d(20) >= 10"),
        ("2*(d4-3)/4", "round_down(divide(d(4) - 3, 2))"),
        ("d4-(d4-d4)x2", "d(4) - 2 * d(4) + 2 * d(4)"),
        ("-d4+((d2)>1)", "let a = -d(4); a + d(2) - 1"),
        ("max(d(6), d(4))", "max(d(6), d(4))"),
    ] {
        assert_eq!(odds_of(typed), odds(script).unwrap(), "{typed}");
    }
}

#[test]
fn the_two_sorts_of_explosion_differ_once_dice_are_kept_or_counted() {
    let mean = |typed| odds_of(typed).outputs[0].mean().unwrap();
    for (typed, expected) in
        [("3d6!", 12.6), ("3d6!!", 12.6), ("d6!kh1", 3.5), ("d6!!kh1", 4.2), ("5d6!>=5", 2.0), ("6d6!!>=5", 2.0)]
    {
        assert!((mean(typed) - expected).abs() < 1e-9, "{typed}");
    }
}

#[test]
fn the_reading_is_given_in_words() {
    for (typed, words) in [
        ("d8+2d6-2", "one D8, plus the total of 2D6, minus 2"),
        ("4d6dl1", "the total of 4D6 without the lowest"),
        ("2d20kl1", "the lowest of 2D20"),
        ("12d6>=5", "how many of 12D6 show 5 or more"),
        ("2d6r<3", "the total of 2D6 (rerolling any 1 or 2 for as long as it comes)"),
        ("d20+5>=15", "whether (one D20, plus 5) is 15 or more"),
    ] {
        assert_eq!(line(typed).unwrap().0.about, format!("Read as {words}."));
    }
}

#[test]
fn a_slip_is_an_error_or_a_warning_and_never_a_guess() {
    for (typed, said) in [
        ("2d", "stops short"),
        ("2d6+", "stops short"),
        ("(2d6", "stops short"),
        ("2d6 3", "`3` is out of place"),
        ("2d6 d8", "`d` is out of place"),
        ("2d0", "1 to 10000 sides"),
        ("99999d6", "0 to 10000 dice"),
        ("99999999999999999999d6", "at most 1000000000"),
        ("3d6kh4", "cannot keep or drop 4"),
        ("d8+d6>=5", "whole sum"),
        ("5+d20>=15", "whole sum"),
        ("d20>=10+2", "may change the target, or the count"),
        ("10d6>=4-1", "may change the target, or the count"),
        ("2d6>d12", "against a number"),
        ("2d6>1d12", "against a number"),
        ("d6r<7", "never stop"),
        ("d6r7", "no face"),
        ("d1!", "never stop"),
        (&"d6+".repeat(40), "at most 30 parts"),
        (&format!("{}d6", "(".repeat(900)), "at most 30 parts"),
    ] {
        let fault = line(typed).unwrap_err();
        assert!(fault.message().contains(said), "{typed}: {fault}");
    }
    for dice in ["2d6", "4d6kh3", "d6!", "2d6r1", "4df"] {
        let remedy = format!("({dice})>=7");
        assert!(line(&format!("{dice}>=7")).unwrap().1.warnings()[0].remedy().unwrap().ends_with(&remedy), "{dice}");
    }
    assert_eq!(line("2d6>=6").unwrap().1.warnings(), []);
    assert!(
        ["d(6)", "grand-empire", "old3", "let d6 = 1; d6", "total(2, \"d66\")", "add4"]
            .iter()
            .all(|it| !is_notation(it))
    );
}

#[test]
fn notation_in_a_script_gets_the_call_to_write() {
    for (script, call) in [
        ("let a = 2d6 + 1;", "total(2, 6)"),
        ("let a = 4d6kh3;", "dice(4, 6).keep_highest(3).total()"),
        ("note(\"3d8\"); 12d6>=5", "count(12, 6, 5)"),
        ("let a = 3d6!!;", "total(3, exploding(6))"),
        ("1 + d66", "d(\"d66\")"),
        ("d6 + 1", "d(6)"),
        ("2 * d%", "d(100)"),
        ("4dF", "total(4, [-1, 0, 1])"),
    ] {
        let fault = situation(script).unwrap_err();
        assert!(fault.remedy().is_some_and(|hint| hint.contains(call)), "{script}: {fault:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn any_text_is_read_or_refused(typed in prop_oneof![
        "([0-9]{0,2}d([0-9]{1,2}|[%F])|[0-9]{1,11}|[-+*/()!<>=x ]|k|kh|kl|dl|dh|r|ro|>=|≥|é){1,12}",
        "[0-9]?d[1-9](!!?|ro?[<>]?=?[0-9])?(k[hl]?[0-3]|d[hl][0-3])?([<>]?=?[0-9])?([-+*/][0-9]?d?[1-9]){0,2}",
        "\\PC{0,8}d[0-9]\\PC{0,8}",
    ]) {
        if let (true, Ok((script, _))) = (is_notation(&typed), line(&typed)) {
            // Whatever is read as notation makes a sound script, which only a number out of range can stop.
            let rolled = Rulebook::new(script).unwrap().situation("dice").unwrap().roll(&mut SeededDice::new(1));
            prop_assert!(rolled.as_ref().err().is_none_or(|it| ["zero", "by 0", "overflow", "too large"].iter().any(|why| it.message().contains(why))), "{:?}", rolled);
        }
    }
}
