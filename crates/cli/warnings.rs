//! The warnings about the user's files and orders. They change neither the answer nor the exit status.

use std::sync::{Mutex, MutexGuard, PoisonError};

use linstock_core::{Diagnostic, Source};
use linstock_report::json;

use crate::failure;

struct Watched {
    texts: Vec<Source>,
    shown: Vec<Diagnostic>,
    /// Those about the last order.
    given: Vec<Diagnostic>,
}

fn watched() -> MutexGuard<'static, Watched> {
    static WATCHED: Mutex<Watched> = Mutex::new(Watched { texts: Vec::new(), shown: Vec::new(), given: Vec::new() });
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has this text's warnings reported, whenever they are found.
pub(crate) fn watch(text: &Source) {
    watched().texts.push(text.clone());
}

/// Whether any of the user's files passes a test.
pub(crate) fn any_text(test: impl Fn(&Source) -> bool) -> bool {
    watched().texts.iter().any(test)
}

/// Every warning so far. A file that was read twice has each of its own only once.
pub(crate) fn all() -> Vec<Diagnostic> {
    let mut all = Vec::new();
    for warning in watched().texts.iter().flat_map(Source::warnings) {
        if !all.contains(&warning) {
            all.push(warning);
        }
    }
    all
}

/// Writes those not yet shown to standard error, and returns them.
pub(crate) fn show() -> Vec<Diagnostic> {
    let (mut fresh, mut watched) = (all(), watched());
    fresh.retain(|warning| !watched.shown.contains(warning));
    fresh.iter().for_each(failure::show_warning);
    watched.shown.extend(fresh.iter().cloned());
    fresh
}

/// Writes the warnings about an order to standard error, even if an earlier order had the same.
pub(crate) fn give(warnings: &[Diagnostic]) {
    warnings.iter().for_each(failure::show_warning);
    watched().given = warnings.to_vec();
}

/// Adds every warning so far to a line of JSON.
pub(crate) fn onto(line: String) -> String {
    let given = watched().given.clone();
    json::with_warnings(line, &[all(), given].concat())
}
