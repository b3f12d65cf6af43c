//! Dice scripts given as text.

use linstock_core::{Result, Source};
use linstock_engine::{Odds, Query, Rulebook, Situation};

pub(crate) fn situation(script: &str) -> Result<Situation> {
    Rulebook::new(linstock_script::script(&Source::new("test.rhai", script))?)?.situation("test")
}

pub(crate) fn odds(script: &str) -> Result<Odds> {
    situation(script)?.odds(&Query::all())
}

pub(crate) fn chances(script: &str) -> String {
    let odds = odds(script).unwrap_or_else(|fault| panic!("{fault}"));
    let each = odds.outputs[0].outcomes().iter().zip(odds.outputs[0].chances());
    each.map(|(outcome, chance)| format!("{} {chance}", outcome.value)).collect::<Vec<_>>().join(", ")
}
