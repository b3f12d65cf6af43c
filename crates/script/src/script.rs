//! A compiled script, and what can be told from its text alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use linstock_core::{Diagnostic, Fault, Name, Place, Result, Source, names};
use rhai::{AST, Position};

use crate::loops::{Loops, Marks};
use crate::runtime::{self, ENGINE, Failure, Native};
use crate::tested::Tested;
use crate::{errors, lint};

/// What a script is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// It rolls dice and gives a result: see [`script`](crate::script()).
    Dice,
    /// It calls `amend`: see [`house`](crate::house()).
    House,
    /// It calls `ruleset`: see [`ruleset`](crate::ruleset()).
    Ruleset,
}

/// What a script is for. It fails if the script does not compile.
pub fn sort(source: &Source) -> Result<Sort> {
    Ok(Script::compile(source)?.sort())
}

/// A script's name: its file's, without folders or endings.
pub fn name(source: &Source) -> Name {
    let file = source.name().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let stem =
        [".txt", ".rhai", ".house"].iter().fold(file.as_str(), |stem, end| stem.strip_suffix(end).unwrap_or(stem));
    names::kebab(if stem.is_empty() { "script" } else { stem })
}

/// What a script says it does: its first `//!` line, unless that is an `expect` line.
pub fn about(source: &Source) -> &str {
    let mut lines = source.text().lines().filter_map(|line| line.trim().strip_prefix("//!")).map(str::trim);
    lines.next().filter(|line| crate::expect::claim(line).is_none()).unwrap_or_default()
}

#[derive(Debug)]
pub(crate) struct Script {
    pub(crate) source: Source,
    pub(crate) ast: AST,
    /// Tells its closures from those of other scripts with the same text but other functions.
    pub(crate) number: i64,
    /// The dice whose faces are only compared with a number.
    pub(crate) tested: Tested,
    /// The loops that throw dice, and what was put into the text that was compiled to mark them.
    pub(crate) loops: Loops,
    pub(crate) marks: Marks,
}

impl Script {
    pub(crate) fn compile(source: &Source) -> Result<Arc<Self>> {
        static COMPILED: AtomicI64 = AtomicI64::new(0);
        source.check_size()?;
        let text = source.plainly_spaced();
        let ast = ENGINE.compile(&text).map_err(|error| errors::parse(source, &error))?;
        let marks = Marks::find(&ast);
        let (ast, marks) = match marks.put_in(&text).and_then(|marked| ENGINE.compile(marked).ok()) {
            Some(marked) => (marked, marks),
            None => (ast, Marks::default()),
        };
        let (tested, loops, number) = (Tested::find(&ast), Loops::find(&ast), COMPILED.fetch_add(1, Relaxed));
        let script = Self { source: source.clone(), ast, number, tested, loops, marks };
        lint::functions(&script)?;
        Ok(Arc::new(script))
    }

    pub(crate) fn sort(&self) -> Sort {
        let calls = |name: &str| !lint::calls_to(self, name).is_empty();
        match (calls("amend"), calls("ruleset")) {
            (true, _) => Sort::House,
            (_, true) => Sort::Ruleset,
            _ => Sort::Dice,
        }
    }

    pub(crate) fn place(&self, position: Position) -> Place {
        errors::place(&self.source, self.marks.unmarked(position))
    }

    /// Runs some of this script's code within the limits, and places any fault in its text.
    pub(crate) fn run<T>(&self, code: impl FnOnce() -> Native<T>) -> Result<T> {
        runtime::metered(code).map_err(|failure| match failure {
            Failure::Ours(fault, position) => self.blame(fault, position),
            Failure::Rhai(error) => errors::runtime(self, &error),
        })
    }

    /// Places a fault, unless it is the situation's or the player's and not the script's.
    pub(crate) fn blame(&self, fault: Diagnostic, position: Position) -> Diagnostic {
        match fault.fault() {
            Fault::Invalid | Fault::TooBig | Fault::Exhausted => fault.at(self.place(position)),
            _ => fault,
        }
    }
}
