//! What a command is asked about: a ruleset's procedure, or a script.

use std::path::Path;

use linstock_core::{Diagnostic, Procedure, Result};
use linstock_engine::{Rulebook, Situation};
use linstock_report::describe::ordinary;

use crate::files;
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
        self.within(&book(&self.ruleset, rules)?)
    }

    /// The situation, and its rules without their house rules if they have any.
    pub(crate) fn with_baseline(&self, rules: &mut Rules) -> Result<(Situation, Option<Rulebook>)> {
        let unamended = unamended(&self.ruleset, rules)?;
        let (catalogue, amendments) = (&rules.catalogue, &rules.amendments);
        let book = rules.amend(unamended.clone())?;
        let without = amendments.baseline().filter(|_| !book.houses().is_empty());
        let without = without.map(|without| catalogue.amend_where_it_applies(&unamended, &without));
        Ok((self.within(&book)?, without.transpose()?))
    }

    fn within(&self, book: &Rulebook) -> Result<Situation> {
        let procedures: Vec<&Procedure> = ordinary(book.ruleset()).collect();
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

/// The ruleset that `typed` names, or the script at that path, with the user's amendments.
pub(crate) fn book(typed: &str, rules: &mut Rules) -> Result<Rulebook> {
    let book = unamended(typed, rules)?;
    rules.amend(book)
}

fn unamended(typed: &str, rules: &mut Rules) -> Result<Rulebook> {
    let path = Path::new(typed);
    let is_script = rules::is_path(typed) || (path.is_file() && rules.find(typed).is_err());
    if path.is_dir() || !is_script {
        let id = rules.find(typed)?;
        return rules.catalogue.rulebook(&id);
    }
    if !path.exists()
        && let Some((ruleset, procedure)) = typed.split_once('/')
        && !rules::is_path(procedure)
        && rules.find(ruleset).is_ok()
    {
        return Err(Diagnostic::new(format!("there is no file {typed}")).hint(format!("write `{ruleset} {procedure}`")));
    }
    Rulebook::new(linstock_script::script(&files::read(path)?)?)
}
