//! `linstock new`.

use linstock_core::Diagnostic;

use crate::failure::Outcome;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Outcome {
    Err(Diagnostic::new("`new` is not built yet").into())
}
