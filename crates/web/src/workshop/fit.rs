//! A table fitted to one output.

use linstock_core::Result;
use linstock_engine::Query;
use linstock_report::fit::Fitted;
use serde::Serialize;

use super::charts::Tabulated;
use crate::setup::Setup;

/// A table that stands in for a rule, and how near it comes.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fit {
    table: Tabulated,
    both_odds: Tabulated,
    mechanisms: Option<Tabulated>,
    notes: Vec<String>,
    /// The name and the text of its file, and how a script reads it.
    file: (String, String),
    usage: String,
}

pub(crate) fn fit(setup: &Setup, of: &str, die: &str, in_order: bool) -> Result<Fit> {
    let situation = setup.situation()?;
    let odds = situation.odds(&Query::of(setup.terms.on_every_output(), of))?;
    let fitted = Fitted::new(&situation, &odds, die, in_order)?;
    Ok(Fit {
        table: fitted.table().into(),
        both_odds: fitted.both_odds().into(),
        mechanisms: fitted.mechanisms().map(Into::into),
        notes: fitted.notes(),
        file: (fitted.file_name(), fitted.yaml()),
        usage: fitted.usage(),
    })
}
