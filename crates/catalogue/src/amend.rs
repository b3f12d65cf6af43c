//! Rulesets with the user's rulings, tables and house rules.

use linstock_core::Result;
use linstock_engine::{Amendments, Rulebook};

use crate::Catalogue;

impl Catalogue {
    /// A ruleset with its amendments. One that is not for this ruleset is an error.
    pub fn amended(&self, ruleset: &str, amendments: &Amendments) -> Result<Rulebook> {
        let book = self.rulebook(ruleset)?;
        let book =
            amendments.readings.iter().try_fold(book, |book, (name, reading)| book.with_reading(name, reading))?;
        amendments.tables.iter().try_fold(book, Rulebook::with_table)
    }
}
