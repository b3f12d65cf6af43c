//! Whole battles for linstock: journal, undo, saves, rosters and bots.
//!
//! A ruleset becomes a game by implementing [`Game`] and handing the catalogue a [`GameBox`]. The
//! game says what may be ordered and what comes of it. This crate supplies the rest: a [`Battle`]
//! keeps the journal and tells the story, a [`Driver`] takes orders from people and [`Bot`]s, and
//! [`view`] puts it into words and JSON.
//!
//! This crate reads no files and no clock.

pub mod account;
pub mod action;
mod adviser;
mod battle;
mod bots;
mod choices;
mod completion;
mod driver;
mod erased;
mod forecast;
mod game;
pub mod grid;
mod history;
pub mod house;
mod journal;
pub mod layout;
mod luck;
mod offer;
mod picture;
mod roster;
mod save;
pub mod scenario;
pub mod scene;
pub mod search;
mod sentence;
mod standing;
mod story;
pub mod testing;
mod umpire;
pub mod view;
mod why;
mod words;

pub use adviser::Adviser;
pub use battle::{Battle, Report};
pub use bots::{Bot, Player};
pub use choices::{Aim, Choice, Outlook};
pub use completion::Vocabulary;
pub use driver::Driver;
pub use erased::GameBox;
pub use forecast::{Forecast, Study, Variation};
pub use game::{Attack, Form, Game, Side, Stake, Verdict};
pub use journal::{Entry, Luck, Passage, Resolution};
pub use linstock_report::escape::markup as escape_xml;
pub use offer::Offer;
pub use picture::{Ink, Picture};
pub use save::{Save, Terms};
pub use scenario::{Faults, Scenario};
pub use standing::{Routine, StandingOrder};
pub use umpire::Umpire;
pub use why::Explanation;
pub use words::{Words, quoted};
