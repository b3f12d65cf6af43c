//! Seeds, typed dice and sweeps, on a small ruleset made for the purpose.

use linstock_core::{D6, D10, Diagnostic, Die, Fault, Field, Inches, Name, Procedure, Ruleset, Step};
use linstock_engine::{Query, Rulebook, SeededDice, Situation, Sweep, TypedDice};

const DICE: Field<i64> = Field::new("dice");
const RANGE: Field<Inches> = Field::new("range");
const COVER: Field<Name> = Field::new("cover");
const HITS: Field<i64> = Field::new("hits");

/// Its steps declare nothing, so the engine has to learn what they touch.
fn volley() -> Situation {
    let hit = Step::new("hit", "", |play| {
        let dice = play.get(DICE)?;
        let hits = play.count(dice, &D10, 6, "to hit")?;
        play.set(HITS, hits)
    });
    let save = Step::new("save", "", |play| {
        let (hits, range) = (play.get(HITS)?, play.get(RANGE)?);
        play.refuse_if(range > Inches::whole(6), "too far")?;
        let saved = if play.get(COVER)? == "none" { 0 } else { play.count(hits, &D6, 4, "to save")? };
        play.set(HITS, hits - saved)
    });
    let volley = Procedure::new("volley", "")
        .input(DICE.whole(0..=1_000_000, "").default(2))
        .input(RANGE.distance(""))
        .input(COVER.choice("cover", &["none", "hedge", "wall"], ""))
        .output(HITS.count(""));
    Rulebook::new(Ruleset::new("test", "").procedure(volley.step(hit).step(save))).unwrap().situation("volley").unwrap()
}

/// The faces come from a separate implementation of ChaCha8 and of the mapping to faces.
#[test]
fn a_seed_gives_these_faces_for_ever() {
    let faces = |mut dice: SeededDice, die: &Die| [(); 12].map(|()| dice.roll(die));
    assert_eq!(faces(SeededDice::new(7), &D6), [2, 5, 6, 3, 3, 1, 1, 2, 6, 3, 6, 3]);
    assert_eq!(
        faces(SeededDice::stream(u64::MAX, 3), &Die::new(100).unwrap()),
        [7, 47, 91, 93, 69, 85, 14, 81, 19, 7, 88, 15]
    );
}

#[test]
fn typed_dice_must_be_possible_enough_and_not_too_many() {
    let umpire = |words: &[&str], faces: &str| volley().with_words(words)?.umpire(&mut TypedDice::parse(faces)?);
    assert_eq!(umpire(&["cover=wall"], "0 6, 3,4").unwrap().get(HITS), Ok(1));
    let fault = |words, faces| umpire(words, faces).unwrap_err().to_string();
    assert_eq!(fault(&[], "11 1"), "a D10 cannot show 11 (die 1 is for 2D10 to hit (step hit))");
    assert_eq!(fault(&[], "1 1 1"), "dice left over: 1 (the rule used 2 of the 3 given)");
    assert_eq!(
        fault(&["cover=wall"], "7 7 1"),
        "too few dice: next comes 2D6 to save (step save) (add 1 more D6 after the 3 given)"
    );
    assert_eq!(fault(&["range=7"], ""), "too far");
}

#[test]
fn a_sweep_takes_spans_steps_units_and_lists() {
    let values = |typed: &str| {
        let sweep = Sweep::new(volley()).vary(typed)?;
        Ok::<_, Diagnostic>(
            sweep.varied().flat_map(|(_, values)| values).map(ToString::to_string).collect::<Vec<_>>().join(" "),
        )
    };
    for (typed, expected) in [
        ("Cover", "none hedge wall"),
        ("cover=hedge..wall", "hedge wall"),
        ("dice=1..3,10", "1 2 3 10"),
        ("range=0.5..2:½", "0.5 1 1.5 2"),
        ("range=2,5;3", "2.5 3"),
        ("range=2.54..5.08cm:2.54", "1 2"),
    ] {
        assert_eq!(values(typed).as_deref(), Ok(expected));
    }
    for typed in [
        "dice",
        "dice=",
        "dice=3..1",
        "dice=1..9:0",
        "dice=1..999999999999",
        "dice=0.5..2",
        "range=1in..9cm",
        "cover=wall..none",
    ] {
        assert!(values(typed).is_err(), "{typed}");
    }
    assert!(Sweep::new(volley()).vary("dice=1..9999").unwrap().vary("range=1..9999").is_err());
}

#[test]
fn a_sweep_shares_work_and_gives_what_each_situation_would_alone() {
    let sweep = Sweep::new(volley()).vary("dice=0..9").unwrap().vary("range=5..7").unwrap().vary("cover").unwrap();
    let alone: Vec<_> = (0..sweep.count()).map(|at| sweep.situation(at).unwrap().odds(&Query::all())).collect();
    assert_eq!(sweep.situation(10).unwrap().to_string(), "volley dice=1 range=5 cover=hedge");
    assert_eq!(alone.iter().filter(|odds| odds.as_ref().is_err_and(|it| it.fault() == Fault::Refused)).count(), 30);
    for threads in [1, 3] {
        let mut swept = Vec::new();
        let emit = |odds| {
            swept.push(odds);
            Ok::<_, Diagnostic>(())
        };
        sweep.run(threads, |calculator, (), situation| Ok(calculator.odds(&situation, &Query::all())), emit).unwrap();
        assert_eq!(swept, alone);
    }
}

#[test]
fn summaries_of_a_distribution() {
    let odds = volley().with_words(["dice=4"]).unwrap().odds(&Query::all()).unwrap();
    let hits = odds.output("hits").unwrap();
    assert_eq!((hits.mean(), hits.sd()), (Some(2.0), Some(1.0)));
    assert_eq!(hits.at_least(), [16.0, 15.0, 11.0, 5.0, 1.0].map(|ways| ways / 16.0));
    assert_eq!([6, 7, 50, 90].map(|percent| hits.percentile(percent).unwrap().to_string()), ["0", "1", "2", "3"]);
}
