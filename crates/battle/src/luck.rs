//! How each roll fell, against how it might have.

use std::cell::RefCell;

use linstock_engine::{Calculator, Odds, Query, Roll, Situation};

use crate::umpire::amount;
use crate::{Luck, Side, Stake};

thread_local! {
    /// One roll's workings serve the next. A battle may go from thread to thread, and a calculator may not.
    static CALCULATOR: RefCell<Calculator> = RefCell::default();
}

fn odds(situation: &Situation, stakes: &[&Stake]) -> Option<Odds> {
    let query = stakes.iter().fold(Query::all(), |query, stake| query.of(&stake.output));
    CALCULATOR.with_borrow_mut(|calculator| calculator.odds(situation, &query)).ok()
}

/// A roll whose exact odds are out of reach is left out, rather than holding up the battle.
pub(crate) fn of(stakes: &[Stake], roller: Side, situation: &Situation, roll: &Roll) -> Vec<Luck> {
    let stakes: Vec<&Stake> = stakes.iter().filter(|stake| stake.procedure == situation.procedure().name).collect();
    // Where both sides strike, what each loses hangs on the other, so one working serves for both.
    let is_mutual = Side::BOTH.iter().all(|side| stakes.iter().any(|stake| stake.whose(roller) == *side));
    let together = is_mutual.then(|| odds(situation, &stakes)).flatten();
    let measure = |stake: &Stake| {
        let actual = amount(roll.output(&stake.output).ok()?)?;
        let odds = together.clone().or_else(|| odds(situation, &[stake]))?;
        let outcomes = odds.output(&stake.output).ok()?.outcomes();
        let moment = |of: &dyn Fn(f64) -> f64| -> Option<f64> {
            outcomes.iter().map(|outcome| Some(of(amount(&outcome.value)?) * outcome.p)).sum()
        };
        let expected = moment(&|value| value)?;
        let variance = moment(&|value| (value - expected).powi(2))?;
        Some(Luck::new(stake.whose(roller), &stake.what, actual, expected, variance))
    };
    stakes.into_iter().filter_map(measure).collect()
}
