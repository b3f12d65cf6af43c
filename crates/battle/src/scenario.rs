//! What every scenario has in common, and help in reading the rest.

use std::ops::RangeInclusive;

use linstock_core::ordering::InOrder;
use linstock_core::yaml::{self, MOST_FAULTS, Node};
use linstock_core::{Diagnostic, FromValue, Kind, Name, Result, Source, Value, names};

use crate::picture::printable;
use crate::words::same_name;

/// The keys that any scenario may have. Only `ruleset` must be there.
pub const KEYS: &[&str] = &["ruleset", "title", "about", "credit", "lessons"];

/// The longest name of a side, unit or commander, in characters.
pub const LONGEST_NAME: usize = 60;

/// A scenario file, read far enough to know whose it is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// The id of its ruleset.
    pub ruleset: Name,
    /// Its name in print.
    pub title: String,
    /// What it is, in a line.
    pub about: String,
    /// Where its figures come from.
    pub credit: String,
    /// What it tells a newcomer to do in each of these phases.
    pub lessons: Vec<(Name, String)>,
    /// The whole file.
    pub source: Source,
}

impl Scenario {
    /// Reads the common keys.
    pub fn read(source: &Source) -> Result<Self> {
        let file = yaml::parse(source)?;
        let words = |node: &Node| Ok(printable(&node.words()?.split_whitespace().collect::<Vec<_>>().join(" ")));
        let line = |key| -> Result<Option<String>> { file.get(key).map(words).transpose() };
        let lessons = file.get("lessons").map(Node::entries).transpose()?.unwrap_or_default();
        let lessons = lessons.iter().map(|(phase, lesson)| Ok((phase.text()?.into(), words(lesson)?)));
        let ruleset = file.require("ruleset").map_err(|fault| fault.hint("a scenario starts like `ruleset: regiment`"));
        Ok(Self {
            ruleset: names::kebab(ruleset?.text()?),
            title: line("title")?.unwrap_or_else(|| "A battle".to_owned()),
            about: line("about")?.unwrap_or_default(),
            credit: line("credit")?.unwrap_or_default(),
            lessons: lessons.collect::<Result<_>>()?,
            source: source.clone(),
        })
    }
}

/// Gathers the faults of a file, so that all are reported at once.
#[derive(Debug, Default)]
pub struct Faults(Vec<Diagnostic>);

impl Faults {
    /// None so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a fault, and any that were found with it.
    pub fn push(&mut self, fault: Diagnostic) {
        let alone = fault.remedy().into_iter().fold(Diagnostic::of(fault.fault(), fault.message()), Diagnostic::hint);
        let alone = fault.place().cloned().into_iter().fold(alone, Diagnostic::at);
        if !self.is_full() && !self.0.contains(&alone) {
            self.0.push(alone);
        }
        fault.others().iter().for_each(|other| self.push(other.clone()));
    }

    /// The value, if there is one. Otherwise its fault is kept.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.push(fault)).ok()
    }

    /// Reads a part of the file, unless there are faults enough already. A fault with no place is
    /// put at `node`.
    pub fn at<T>(&mut self, node: &Node, read: impl FnOnce() -> Result<T>) -> Option<T> {
        if self.is_full() { None } else { self.keep(read().map_err(|fault| node.blame(fault))) }
    }

    /// Whether there are as many as are worth reporting. Placing a fault reads the file again, so
    /// a loop over a list should stop here.
    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_FAULTS
    }

    /// Fails with every fault so far, in the order of their lines, if there is one.
    pub fn finish(&mut self) -> Result<()> {
        self.0.order_by_key(|fault| fault.place().map(|place| place.line));
        Diagnostic::all(std::mem::take(&mut self.0))
    }
}

/// A whole number within limits.
pub fn whole(node: &Node, allowed: RangeInclusive<i64>) -> Result<i64> {
    node.value(&Kind::Whole(*allowed.start(), *allowed.end()))?.to()
}

/// The flag under a key of a map, false if it is not there.
pub fn flag(map: &Node, key: &str) -> Result<bool> {
    map.get(key).map_or(Ok(false), |node| node.value(&Kind::Flag)?.to())
}

/// One of the variants of a [`choices!`](linstock_core::choices) enum.
pub fn choice<T: FromValue>(node: &Node) -> Result<T> {
    Value::from(node.text()?).to().map_err(|fault| node.blame(fault))
}

/// The name of a side, unit or commander: one that an order can give, and that is not `taken`.
pub fn name<'a>(node: &Node, taken: impl IntoIterator<Item = &'a str>) -> Result<Name> {
    let name = node.words()?.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown = names::shorten(&name);
    if name.is_empty() || name.chars().nth(LONGEST_NAME).is_some() {
        return Err(node.fault(format!("a name has 1 to {LONGEST_NAME} characters")));
    }
    if name.contains(['"', '“', '”']) || printable(&name) != name {
        return Err(node.fault(format!("`{shown}` has a double quote or a control code, so no order could name it")));
    }
    if taken.into_iter().any(|other| same_name(other, &name)) {
        return Err(node.fault(format!("the name `{shown}` is used twice")).hint("orders go by name, so change one"));
    }
    Ok(name.into())
}

/// Embeds `scenarios/NAME.yaml` from the calling package for each name, for a [`GameBox`](crate::GameBox).
#[macro_export]
macro_rules! scenarios {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/", $name, ".yaml")))),+]
    };
}
