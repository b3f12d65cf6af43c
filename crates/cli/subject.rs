//! What a command is asked about: a ruleset's procedure, a script, or dice given on the line.

use std::path::Path;

use linstock_core::{Diagnostic, Result};
use linstock_engine::{Rulebook, Situation};
use linstock_report::describe::situation_named;

use crate::rules::{self, Rules};
use crate::{files, warnings};

#[derive(Debug, clap::Args)]
pub(crate) struct SubjectArgs {
    /// A ruleset from `linstock list`, a Rhai script, or in quotes dice such as "4d6kh3" or a line of Rhai
    #[arg(value_name = "RULESET|SCRIPT|DICE")]
    ruleset: String,
    /// The ruleset's procedure, then its inputs: bases=6, or the bare name of a flag
    #[arg(value_name = "PROCEDURE NAME=VALUE")]
    pub(crate) words: Vec<String>,
}

impl SubjectArgs {
    pub(crate) fn situation(&self, rules: &mut Rules) -> Result<Situation> {
        self.within(&book(&self.typed(), rules)?)
    }

    /// The situation, and its rules without their house rules if they have any.
    pub(crate) fn with_baseline(&self, rules: &mut Rules) -> Result<(Situation, Option<Rulebook>)> {
        let unamended = unamended(&self.typed(), rules)?;
        let (catalogue, amendments) = (&rules.catalogue, &rules.amendments);
        let book = rules.amend(unamended.clone())?;
        let without = amendments.baseline().filter(|_| !book.houses().is_empty());
        let without = without.map(|without| catalogue.amend_where_it_applies(&unamended, &without));
        Ok((self.within(&book)?, without.transpose()?))
    }

    /// All the words as one text, if that is notation. The shell splits `2d6 + 1`, and notation has no inputs.
    fn rejoined(&self) -> Option<String> {
        let may_be_split = !self.words.is_empty() && !Path::new(&self.ruleset).exists() && !is_name(&self.ruleset);
        let whole = may_be_split.then(|| format!("{} {}", self.ruleset, self.words.join(" ")));
        whole.filter(|whole| linstock_script::is_notation(whole))
    }

    fn typed(&self) -> String {
        self.rejoined().unwrap_or_else(|| self.ruleset.clone())
    }

    /// Another subject, from its words in one text. If they are only inputs, it is this one with those changed.
    pub(crate) fn rival(&self, typed: &str, rules: &mut Rules) -> Result<Situation> {
        let words = shlex::split(typed).unwrap_or_default();
        let own = self.situation(rules)?;
        if own.takes(&words) {
            return own.with_words(words);
        }
        let rival = match words.split_first() {
            Some((first, rest))
                if !rest.is_empty() && (is_name(first) || Path::new(first).exists()) && !typed.contains(['(', ';']) =>
            {
                Self { ruleset: first.clone(), words: rest.to_vec() }
            }
            _ => Self { ruleset: typed.to_owned(), words: Vec::new() },
        };
        let book = unamended(&rival.typed(), rules)?;
        rival.within(&rules.catalogue.amend_where_it_applies(&book, &rules.amendments)?)
    }

    fn within(&self, book: &Rulebook) -> Result<Situation> {
        situation_named(book, if self.rejoined().is_some() { &[] } else { &self.words })
    }
}

/// The ruleset that `typed` names, or the script at that path, with the user's amendments.
pub(crate) fn book(typed: &str, rules: &mut Rules) -> Result<Rulebook> {
    let book = unamended(typed, rules)?;
    rules.amend(book)
}

/// Whether some words were meant as the name of a ruleset or a file, and not as dice or a line of Rhai.
pub(crate) fn is_name(typed: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || " -_./\\:~'’&,".contains(letter);
    let has_ending =
        typed.rsplit_once('.').is_some_and(|(_, end)| !end.is_empty() && end.chars().all(char::is_alphabetic));
    let is_file = ["rhai", "txt"].iter().any(|end| files::has_extension(Path::new(typed), &[end]));
    let is_sum = !typed.is_empty() && !typed.contains(char::is_alphabetic) && typed.contains(char::is_numeric);
    is_file || (typed.chars().all(is_plain) && !is_sum && (has_ending || !linstock_script::is_notation(typed)))
}

fn unamended(typed: &str, rules: &mut Rules) -> Result<Rulebook> {
    let path = Path::new(typed);
    if !is_name(typed) && !path.exists() && (typed.contains('(') || !rules.finds(typed)) {
        let (ruleset, source) = linstock_script::line(typed)?;
        warnings::watch(&source);
        return Rulebook::new(ruleset);
    }
    let is_script = rules::is_path(typed) || (path.is_file() && !rules.finds(typed));
    if path.is_dir() || !is_script {
        let id = rules.find(typed)?;
        return rules.catalogue.rulebook(&id);
    }
    if !path.exists()
        && let Some((ruleset, procedure)) = typed.split_once('/')
        && !rules::is_path(procedure)
        && rules.finds(ruleset)
    {
        return Err(Diagnostic::new(format!("there is no file {typed}")).hint(format!("write `{ruleset} {procedure}`")));
    }
    Rulebook::new(linstock_script::script(&files::read(path)?)?)
}
