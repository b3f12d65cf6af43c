//! Many games between bots, with word of how far they have got.

use linstock_battle::Study;
use linstock_battle::view::Section;
use linstock_catalogue::Catalogue;
use linstock_core::Result;
use linstock_engine::Sampling;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::start::{Start, warnings};
use crate::workshop::charts::Tabulated;

/// What is forecast: a scenario from its start, or a battle from where its save has it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Start(Start),
    Save(String),
}

/// The games to play.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct Games {
    count: u32,
    bots: [String; 2],
    swap: bool,
    /// As `--vary` takes it.
    vary: Option<String>,
}

/// What a forecast found.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Foreseen {
    /// Each side's share of the games and the draws', unless something was varied.
    shares: Option<[f64; 3]>,
    /// Each part's title, its table, and the words under that.
    sections: Vec<(&'static str, Tabulated, Vec<String>)>,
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

pub(crate) fn forecast(
    subject: &Subject,
    Games { count, bots: [first, second], swap, vary }: &Games,
) -> Result<Foreseen> {
    let (battle, catalogue, files) = match subject {
        Subject::Start(start) => start.battle()?,
        Subject::Save(save) => (super::opened(save)?, Catalogue::new(), Vec::new()),
    };
    let mut played = 0.0;
    let progress = &mut |all: u64| {
        played += 1.0;
        tell(played / all as f64);
        // The page can stop a forecast, so each game has the whole budget.
        linstock_script::set_budget(crate::BUDGET);
    };
    let (bots, sampling) = ([super::bot(first)?, super::bot(second)?], Sampling::new((*count).into(), battle.seed()));
    let study = Study::new(bots, sampling.on_threads(1)).swapping(*swap).onward(matches!(subject, Subject::Save(_)));
    let findings = catalogue.forecast(&battle, study, vary.as_deref(), progress)?;
    let each = findings
        .sections()
        .into_iter()
        .map(|Section { title, figures, sentences, .. }| (title, figures.into(), sentences));
    Ok(Foreseen { shares: findings.shares(), sections: each.collect(), warnings: warnings(&files) })
}
