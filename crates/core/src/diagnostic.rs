//! Errors that name the fact, the place and the remedy.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::warnings::Warnings;
use crate::{Name, limits};

/// The result of anything that a user's input can make fail.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// A named text: a table, a script or a scenario.
///
/// Whatever reads or runs the text leaves its [warnings](Place::warn) here, and every copy shares them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
    #[serde(skip)]
    warnings: Warnings,
    /// See [`yaml::as_first_read`](crate::yaml::as_first_read).
    #[serde(skip)]
    pub(crate) is_as_first_read: bool,
}

impl Source {
    /// Takes a text as an editor saved it: a byte-order mark is dropped and line ends become `\n`.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.into(), text: text.into(), warnings: Warnings::default(), is_as_first_read: false }
    }

    /// The name that messages use, usually a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text for a parser: the no-break spaces that come with a copy from a web page are plain ones.
    pub fn plainly_spaced(&self) -> Cow<'_, str> {
        const NO_BREAK: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
        if self.text.contains(NO_BREAK) { self.text.replace(NO_BREAK, " ").into() } else { self.text().into() }
    }

    /// A place in this text. Lines and columns count from 1.
    pub fn at(&self, line: usize, column: usize) -> Place {
        Place { source: self.clone(), line: line.max(1), column: column.max(1) }
    }

    /// What has been found so far to be legal in it, but hardly meant, in the order of its lines.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.warnings.all().into_iter().map(|(line, column, warning)| warning.at(self.at(line, column))).collect()
    }

    /// Refuses a text longer than [`limits::FILE_BYTES`].
    pub fn check_size(&self) -> Result<()> {
        if self.text.len() > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(Diagnostic::new(format!("{} is larger than the limit of {most} MiB", self.name)));
        }
        Ok(())
    }
}

/// Where in a text something is wrong.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The text.
    pub source: Source,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

impl Place {
    /// Leaves a warning with the text, for [`Source::warnings`]. A place keeps only the first that it is given.
    pub fn warn(&self, mut warning: Diagnostic) {
        // A place holds its text, which would then hold itself.
        (warning.0.place, warning.0.others) = (None, Vec::new());
        self.source.warnings.add(self.line, self.column, warning);
    }
}

/// What sort of trouble a [`Diagnostic`] reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// Bad input, a bad file or a broken script.
    Invalid,
    /// The rules forbid the situation.
    Refused,
    /// Exact odds would take too much time or memory.
    TooBig,
    /// Scripts have used up their time or memory.
    Exhausted,
    /// The dice given ran out before the rule did.
    NeedsDice,
    /// The engine has no use for the rest of this run. A rule passes it on like any other error.
    Abandoned,
    /// No roll meets the condition under which odds were asked for.
    Impossible,
}

/// An error for a user to read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Diagnostic(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Details {
    fault: Fault,
    message: String,
    hint: Option<String>,
    place: Option<Place>,
    others: Vec<Diagnostic>,
    #[serde(skip)]
    house: Option<Name>,
}

impl Diagnostic {
    /// Bad input, a bad file or a broken script.
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(Fault::Invalid, message)
    }

    /// A situation that the rules forbid. The message gives the rule.
    pub fn refused(rule: impl Into<String>) -> Self {
        Self::of(Fault::Refused, rule)
    }

    /// An error of any sort.
    pub fn of(fault: Fault, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            fault,
            message: message.into(),
            hint: None,
            place: None,
            others: Vec::new(),
            house: None,
        }))
    }

    /// Reports every fault at once, or succeeds if there is none.
    pub fn all(faults: Vec<Self>) -> Result<()> {
        let mut faults = faults.into_iter().flat_map(|mut fault| {
            let others = std::mem::take(&mut fault.0.others);
            std::iter::once(fault).chain(others)
        });
        let Some(mut first) = faults.next() else { return Ok(()) };
        first.0.others.extend(faults);
        Err(first)
    }

    /// Adds the remedy.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Adds the place, unless a more exact one is known already.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Says what the message is about: "bases: 0 is too few".
    #[must_use]
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    /// Names the house rule that is the cause.
    #[must_use]
    pub fn by_house(mut self, house: &Name) -> Self {
        self.0.house = Some(house.clone());
        self
    }

    /// The house rule that is the cause, as of a refused roll, if that is known.
    pub fn house(&self) -> Option<&Name> {
        self.0.house.as_ref()
    }

    /// The sort of trouble.
    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Further faults found in the same pass.
    pub fn others(&self) -> &[Self] {
        &self.0.others
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{}:{}: ", place.source.name(), place.line)?;
        }
        f.write_str(self.message())?;
        if let Some(hint) = self.remedy() {
            write!(f, " ({hint})")?;
        }
        self.others().iter().try_for_each(|other| write!(f, "\n{other}"))
    }
}

impl std::error::Error for Diagnostic {}
