//! A battle as one text: its scenario, its amendments and its journal.
//!
//! The text is blocks of lines. Each line is a keyword and its value, and each block ends with a
//! checksum of all that came before, so that damage is found and placed. Indents and blank lines
//! are for the reader, and count for nothing.

mod read;
mod write;

use linstock_core::{Result, Source};
use linstock_engine::{Amendments, Rulebook};

pub(crate) use write::Scribe;

use crate::history::{Fate, History};
use crate::{Battle, GameBox};

/// How a save begins. Its version follows.
const HEADING: &str = "linstock battle, version";
/// The version that is written. Every earlier one is read.
const VERSION: u32 = 2;
/// The line by which a battle begun in version 1 keeps that version's reading of its YAML.
const FIRST_READING: (&str, &str) = ("yaml", "1");
/// The keyword of an order's block.
const FATES: [(Fate, &str); 3] = [(Fate::Stands, "order"), (Fate::Undone, "undone"), (Fate::Replaced, "taken-back")];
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
    history: History,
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
        Ok(Battle::resume(game, &self.scenario, book, self.seed, self.history)?.under(self.terms))
    }
}

/// The checksum of the lines so far.
#[derive(Debug, Clone, Default)]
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
