//! The warnings that a text has gathered.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Diagnostic;
use crate::yaml::MOST_FAULTS;

/// Warnings by line and column. They are no part of what a text is, so any two lists are equal.
#[derive(Debug, Clone, Default)]
pub(crate) struct Warnings(Arc<Mutex<BTreeMap<(usize, usize), Diagnostic>>>);

impl Warnings {
    /// Keeps the earliest in the text, so that the order in which threads find them does not matter.
    pub(crate) fn add(&self, line: usize, column: usize, warning: Diagnostic) {
        let mut kept = self.lock();
        kept.entry((line, column)).or_insert(warning);
        if kept.len() > MOST_FAULTS {
            kept.pop_last();
        }
    }

    pub(crate) fn all(&self) -> Vec<(usize, usize, Diagnostic)> {
        self.lock().iter().map(|((line, column), warning)| (*line, *column, warning.clone())).collect()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<(usize, usize), Diagnostic>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for Warnings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Warnings {}
