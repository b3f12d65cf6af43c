//! The odds of a setup: exact where they can be, and sampled where they cannot.

use linstock_core::{Fault, Result};
use linstock_engine::{Odds, Query, Sampling, Situation};
use linstock_report::odds::Forecast;
use serde_json::Value as Json;

use crate::setup::Setup;

/// As many bars as a phone shows at once.
const MOST_BARS: usize = 24;
const TRIALS: u64 = 10_000;
/// Fixed, so that a link shows everyone the same figures.
const SEED: u64 = 1805;

pub(crate) fn bars(setup: &Setup) -> Result<Json> {
    let forecast = forecast(setup)?;
    let mut bars = forecast.bars_json(MOST_BARS);
    bars["method"] = forecast.odds?.method.name().into();
    Ok(bars)
}

pub(crate) fn forecast(setup: &Setup) -> Result<Forecast> {
    let laid = setup.lay()?.complete()?;
    let (query, rival) = (setup.terms.query(), setup.rival(&laid.situation)?);
    let forecast = Forecast::new(laid.situation, &query, laid.baseline.as_ref().filter(|_| rival.is_none()), find)?;
    match rival {
        Some(rival) => forecast.against(rival, &query, find),
        None => Ok(forecast),
    }
}

fn find(situation: &Situation, query: &Query) -> Result<Odds> {
    match situation.odds(query) {
        Err(fault) if fault.fault() == Fault::TooBig && !query.has_aim() => {
            // The attempt may have used up most of the time.
            linstock_script::set_budget(crate::BUDGET);
            sample(situation, query)
        }
        odds => odds,
    }
}

pub(crate) fn sample(situation: &Situation, query: &Query) -> Result<Odds> {
    situation.simulate(query, Sampling::new(TRIALS, SEED).on_threads(1), drop)
}
