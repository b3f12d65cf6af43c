//! `linstock check`.

use linstock_core::Diagnostic;

use crate::failure::Outcome;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Outcome {
    Err(Diagnostic::new("`check` is not built yet").into())
}
