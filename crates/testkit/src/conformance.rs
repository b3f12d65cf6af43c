//! The suite that every ruleset passes: rolls, typed dice, samples and exact odds all agree.

use linstock_core::{Fault, Procedure};
use linstock_engine::{Calculator, Method, Odds, Query, Rulebook, Sampling, SeededDice, Situation, TypedDice};

use crate::ratio::Ratio;
use crate::{agrees_with_brute_force, describe, sure};

const SITUATIONS: usize = 10;
const TRIALS: u64 = 1500;
/// Brute force is tried where a roll throws no more dice than this.
const FEW_DICE: u32 = 5;

/// A situation in which about half of the inputs have a random one of their usual values.
pub fn random_situation(book: &Rulebook, procedure: &Procedure, dice: &mut SeededDice) -> Situation {
    sure(book.situation(&procedure.name)).shuffled(dice)
}

/// Checks every procedure in its default situation and in seeded random ones: see [`conforms_at`].
/// Where one is refused, rolling it must be refused too. Brute force must check each procedure somewhere.
pub fn conforms(book: &Rulebook) {
    conforms_beyond_brute_force(book, &[]);
}

/// As [`conforms`], for a ruleset in which just these procedures always have too many ways to roll for brute force.
pub fn conforms_beyond_brute_force(book: &Rulebook, too_big: &[&str]) {
    crate::copies_play_as_their_originals(book);
    let mut shared = Calculator::new();
    for procedure in &book.ruleset().procedures {
        let mut dice = SeededDice::new(1805);
        let random = (0..20 * SITUATIONS).map(|_| random_situation(book, procedure, &mut dice));
        let allowed = std::iter::once(sure(book.situation(&procedure.name))).chain(random).filter(|situation| {
            match shared.odds(situation, &Query::all()) {
                Err(fault) if fault.fault() == Fault::Refused => {
                    assert!(situation.refusal().is_some(), "only the odds refuse {}", describe(situation));
                    false
                }
                Err(fault) => panic!("{}: {fault}", describe(situation)),
                Ok(odds) => {
                    assert!(odds == conforms_at(situation), "shared work changes {}", describe(situation));
                    true
                }
            }
        });
        assert_eq!(allowed.take(SITUATIONS).count(), SITUATIONS, "{} is nearly always refused", procedure.name);
    }
    let unchecked = book.ruleset().procedures.iter().filter(|procedure| !meets_brute_force(book, procedure));
    let unchecked: Vec<&str> = unchecked.map(|procedure| procedure.name.as_str()).collect();
    assert_eq!(unchecked, too_big, "these are the procedures in which brute force checked nothing");
}

/// Looks for a situation that is small enough for brute force, and checks it. False if there is none.
fn meets_brute_force(book: &Rulebook, procedure: &Procedure) -> bool {
    let mut dice = SeededDice::new(1809);
    let rolled = (0..100 * SITUATIONS).filter_map(|_| {
        let situation = random_situation(book, procedure, &mut dice);
        Some((situation.resolve(&mut dice).ok()?.dice.len(), situation))
    });
    let mut rolled: Vec<(usize, Situation)> = rolled.collect();
    // A situation that throws nothing will do only for a procedure that never throws.
    if rolled.iter().any(|(thrown, _)| *thrown > 0) {
        rolled.retain(|(thrown, _)| (1..=FEW_DICE as usize).contains(thrown));
    }
    rolled.sort_by_key(|(thrown, _)| *thrown);
    rolled.iter().take(SITUATIONS).any(|(_, situation)| agrees_with_brute_force(situation, 6_usize.pow(FEW_DICE)))
}

/// Checks that a situation's odds sum to exactly 1, that samples agree with them, that a roll's
/// faces repeat it when typed in, and that brute force agrees if a thousand rolls cover it. Returns the odds.
pub fn conforms_at(situation: &Situation) -> Odds {
    let named = describe(situation);
    let odds = sure(situation.odds(&Query::all()));
    assert_eq!(odds.method, Method::Exact, "{named}");
    for output in &odds.outputs {
        let chances: Vec<Ratio> = output.chances().map(|chance| Ratio::parse(&chance.to_string())).collect();
        assert!(chances.iter().all(Ratio::is_in_lowest_terms), "{} of {named}", output.name());
        let sum = chances.iter().fold(Ratio::new(0_u8, 1_u8), |sum, chance| sum.plus(chance));
        assert_eq!(sum, Ratio::new(1_u8, 1_u8), "{} of {named}", output.name());
    }
    samples_agree(situation, &odds, &named);
    for seed in 0..5 {
        let roll = sure(situation.roll(&mut SeededDice::new(seed)));
        let typed: Vec<String> = roll.dice.iter().map(|rolled| rolled.shown().to_string()).collect();
        assert_eq!(sure(situation.umpire(&mut sure(TypedDice::parse(&typed.join(","))))), roll, "{named}");
        let quiet = sure(situation.resolve(&mut SeededDice::new(seed)));
        assert_eq!((&quiet.outputs, &quiet.dice), (&roll.outputs, &roll.dice), "explaining changes {named}");
        for (name, value) in &roll.outputs {
            assert!(sure(odds.output(name)).chance_of(value).to_f64() > 0.0, "{name}={value} is impossible in {named}");
        }
    }
    agrees_with_brute_force(situation, 1000);
    odds
}

fn samples_agree(situation: &Situation, odds: &Odds, named: &str) {
    let sampled = sure(situation.simulate(&Query::all(), Sampling::new(TRIALS, 1815), |_| {}));
    for seen in &sampled.outputs {
        let exact = sure(odds.output(seen.name()));
        for outcome in exact.outcomes().iter().chain(seen.outcomes()) {
            let (p, share) = (exact.chance_of(&outcome.value).to_f64(), seen.chance_of(&outcome.value).to_f64());
            let trials = TRIALS as f64;
            // Five standard errors, and a few trials' slack for outcomes too rare for that to hold.
            let allowed = 5.0 * (p * (1.0 - p) / trials).sqrt() + 3.0 / trials;
            let (name, value) = (seen.name(), &outcome.value);
            assert!(p > 0.0 && (share - p).abs() <= allowed, "{name}={value}: rolled {share}, odds {p}, in {named}");
        }
    }
}
