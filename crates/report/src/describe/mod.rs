//! A ruleset's declaration: its procedures, their inputs, steps and outputs, and its rulings.

mod json;
mod text;

use linstock_core::{Diagnostic, Procedure, Result, Ruleset, Ruling, comparison};
use linstock_engine::{Rulebook, Situation};

pub use json::{field_json, procedure_json, ruleset_json, rulings_json, table_json};
pub(crate) use text::rulings;
pub use text::{procedure_text, ruleset_text, tables_text};

/// The procedures that players resolve: all but the one that serves only to compare rulesets.
pub fn ordinary(ruleset: &Ruleset) -> impl Iterator<Item = &Procedure> {
    ruleset.procedures.iter().filter(|procedure| procedure.name != comparison::PROCEDURE)
}

/// The situation that some words name: one of the [`ordinary`] procedures, unless there is only one, and then its inputs.
pub fn situation_named(book: &Rulebook, words: &[String]) -> Result<Situation> {
    let procedures: Vec<&Procedure> = ordinary(book.ruleset()).collect();
    let (procedure, inputs) = match (words.split_first(), procedures.as_slice()) {
        (_, [script]) if script.spreads => (script.name.as_str(), words),
        (Some((first, inputs)), _) if !first.contains('=') => (first.as_str(), inputs),
        (_, [only]) => (only.name.as_str(), words),
        _ => {
            let names: Vec<&str> = procedures.iter().map(|procedure| procedure.name.as_str()).collect();
            let fault = Diagnostic::new(format!("say which procedure of {} you mean", book.ruleset().id));
            return Err(fault.hint(format!("name one after the ruleset: {}", names.join(", "))));
        }
    };
    book.situation(procedure)?.with_words(inputs)
}

/// The rulings that bear on play, and not only on comparing rulesets.
pub(crate) fn rulings_in_play(ruleset: &Ruleset) -> impl Iterator<Item = &Ruling> {
    ruleset.rulings.iter().filter(|ruling| ruling.procedures != [comparison::PROCEDURE])
}

/// The rulings that bear on a procedure.
fn rulings_on<'a>(ruleset: &'a Ruleset, procedure: &'a Procedure) -> impl Iterator<Item = &'a Ruling> {
    ruleset.rulings.iter().filter(|ruling| ruling.bears_on(&procedure.name))
}

/// The output that is meant when none is named. A script has none, since its outputs are known only once it has run.
pub fn headline(procedure: &Procedure) -> Option<&str> {
    procedure.headline_field().filter(|_| !procedure.spreads).map(|field| field.name.as_str())
}
