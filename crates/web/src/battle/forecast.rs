//! Many games between bots, with word of how far they have got.

use linstock_battle::view::Findings;
use linstock_core::Result;
use linstock_engine::Sampling;
use serde::Serialize;
use serde_json::Value as Json;

use super::start::{Start, warnings};
use crate::workshop::charts::Tabulated;

/// What a forecast found.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Foreseen {
    /// Each side's share of the games, and the draws'.
    shares: [f64; 3],
    figures: Tabulated,
    sentences: Vec<String>,
    #[cfg_attr(test, ts(type = "Fault[]"))]
    warnings: Vec<Json>,
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// Tells the page what share of the work is done, from the worker that is doing it.
    #[wasm_bindgen(js_name = postMessage)]
    fn tell(done: f64);
}

#[cfg(not(target_arch = "wasm32"))]
fn tell(_: f64) {}

pub(crate) fn forecast(start: &Start, [first, second]: &[String; 2], games: u64) -> Result<Foreseen> {
    let ((battle, catalogue, files), bots) = (start.battle()?, [super::bot(first)?, super::bot(second)?]);
    let baseline = (!battle.book().houses().is_empty()).then(|| catalogue.without_house_rules(&battle)).flatten();
    let (mut played, all) = (0.0, games as f64 * if baseline.is_some() { 2.0 } else { 1.0 });
    let progress = || {
        played += 1.0;
        tell(played / all);
        // The page can stop a forecast, so each game has the whole budget.
        linstock_script::set_budget(crate::BUDGET);
    };
    let sampling = Sampling::new(games, battle.seed()).on_threads(1);
    let findings = Findings::play(&battle, baseline.as_ref(), bots, sampling, progress)?;
    linstock_catalogue::warn_of_inputs_unset_in_forecast(&battle, findings.effects())?;
    let (figures, sentences) = (findings.figures().into(), findings.sentences());
    Ok(Foreseen { shares: findings.shares(), figures, sentences, warnings: warnings(&files) })
}
