//! A battle as one text: its scenario, its amendments and its journal.
//!
//! The text is blocks of lines. Each line is a keyword and its value, and each block ends with a
//! checksum of all that came before, so that damage is found and placed. Indents and blank lines
//! are for the reader, and count for nothing.

mod read;
mod write;

use linstock_core::{Result, Source};
use linstock_engine::{Amendments, Rulebook};

use crate::{Battle, Entry, GameBox};

/// How a save begins. Its version follows.
const HEADING: &str = "linstock battle, version";
/// The newest version. It differs from version 1 only in how its YAML is read, so a save says that it is of version 1
/// wherever that makes no difference.
const VERSION: u32 = 2;
const SIDES: [&str; 2] = ["first", "second"];

/// A save that has been read, and is waiting for its game and its rules.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Save {
    /// The scenario.
    pub scenario: Source,
    /// What the battle is played under.
    pub terms: Terms,
    seed: u64,
    journal: Vec<Entry>,
}

/// All that a save must carry for its rulebook to be made again on another machine.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The rulings, tables and house rules.
    pub amendments: Amendments,
    /// The files of a ruleset that does not come with linstock: its script, then its tables and its roster.
    pub ruleset: Vec<Source>,
}

impl From<Amendments> for Terms {
    fn from(amendments: Amendments) -> Self {
        Self { amendments, ruleset: Vec::new() }
    }
}

impl Terms {
    /// The files that are YAML.
    fn tables(&mut self) -> impl Iterator<Item = &mut Source> {
        self.ruleset.iter_mut().skip(1).chain(&mut self.amendments.tables)
    }
}

impl Save {
    /// The most bytes in a save.
    pub const MOST_BYTES: usize = 256 << 20;

    /// The battle where it was left. `book` is made from [`Save::terms`], and rules only the orders
    /// still to come: those in the save stand as they fell.
    pub fn resume(self, game: &GameBox, book: &Rulebook) -> Result<Battle> {
        Ok(Battle::resume(game, &self.scenario, book, self.seed, self.journal)?.under(self.terms))
    }
}

/// The checksum of the lines so far.
#[derive(Debug, Default)]
struct Checksum(crc32fast::Hasher);

impl Checksum {
    fn add(&mut self, line: &str) {
        self.0.update(line.trim().as_bytes());
        self.0.update(b"\n");
    }

    fn text(&self) -> String {
        format!("{:08x}", self.0.clone().finalize())
    }
}
