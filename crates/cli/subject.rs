//! What a command is asked about: a ruleset's procedure, or a script.

use std::path::Path;

use linstock_core::{Diagnostic, Procedure, Result, comparison};
use linstock_engine::{Amendments, Rulebook, Situation};

use crate::files;
use crate::pending::linstock_script;
use crate::rules::{self, Rules};

#[derive(Debug, clap::Args)]
pub(crate) struct SubjectArgs {
    /// A ruleset from `linstock list`, or a Rhai script
    #[arg(value_name = "RULESET|SCRIPT")]
    ruleset: String,
    /// The ruleset's procedure, then its inputs: bases=6, or the bare name of a flag
    #[arg(value_name = "PROCEDURE NAME=VALUE")]
    pub(crate) words: Vec<String>,
}

impl SubjectArgs {
    pub(crate) fn situation(&self, rules: &mut Rules) -> Result<Situation> {
        let book = book(&self.ruleset, rules)?;
        let procedures: Vec<&Procedure> = ordinary(&book).collect();
        let (procedure, inputs) = match (self.words.split_first(), procedures.as_slice()) {
            (_, [script]) if script.spreads => (script.name.as_str(), &self.words[..]),
            (Some((first, inputs)), _) if !first.contains('=') => (first.as_str(), inputs),
            (_, [only]) => (only.name.as_str(), &self.words[..]),
            _ => {
                let names: Vec<&str> = procedures.iter().map(|procedure| procedure.name.as_str()).collect();
                let fault = Diagnostic::new(format!("say which procedure of {} you mean", book.ruleset().id));
                return Err(fault.hint(format!("name one after the ruleset: {}", names.join(", "))));
            }
        };
        book.situation(procedure)?.with_words(inputs)
    }
}

fn ordinary(book: &Rulebook) -> impl Iterator<Item = &Procedure> {
    book.ruleset().procedures.iter().filter(|procedure| procedure.name != comparison::PROCEDURE)
}

/// The amended ruleset that `typed` names, or the script at that path as a ruleset of its own.
pub(crate) fn book(typed: &str, rules: &mut Rules) -> Result<Rulebook> {
    let path = Path::new(typed);
    if path.is_dir() || !rules::is_path(typed) {
        return rules.book(typed);
    }
    if !path.exists()
        && let Some((ruleset, procedure)) = typed.split_once('/')
        && rules.find(ruleset).is_ok()
    {
        return Err(Diagnostic::new(format!("there is no file {typed}")).hint(format!("write `{ruleset} {procedure}`")));
    }
    let script = files::read(path)?;
    if rules.amendments != Amendments::default() {
        let fault = Diagnostic::new("--house, --ruling and --table amend a ruleset, not a free-standing script");
        return Err(fault.hint(format!("make the change in {typed} itself")));
    }
    Rulebook::new(linstock_script::script(&script)?)
}
