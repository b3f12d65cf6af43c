//! The report of a battle, for a club to post: built once as data, and written as a page or as Markdown.

mod html;
mod losses;
mod markdown;
mod outline;
mod replay;
mod story;

use linstock_core::{Name, Result};
use serde::Serialize;

use crate::scene::Scene;
use crate::{Battle, Picture};
pub use losses::{Level, Tally};

/// A battle from its start to where it stands. Every text in it is plain, and may be a user's own.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Account {
    /// The scenario's title.
    pub title: String,
    /// What the scenario is, in a line.
    pub about: String,
    /// Where its figures come from.
    pub credit: String,
    /// The ruleset's title.
    pub rules: String,
    /// Each house rule, ruling and table that it was played with.
    pub amendments: Vec<String>,
    /// The names of the sides.
    pub sides: [Name; 2],
    /// How it ended, or how far it has gone, in a sentence.
    pub outcome: String,
    /// The turn that is being played, unless the battle is over.
    pub turn_in_hand: Option<u32>,
    /// What strength counts, in the plural.
    pub strength_in: Name,
    /// The armies as they were drawn up, numbered 0, and then each turn.
    pub turns: Vec<Turn>,
    /// Each side, and under it each brigade and unit, from the start until now.
    pub losses: Vec<Tally>,
    /// How each side's dice fell.
    pub luck: Vec<Fortune>,
    /// How many rolls were typed in or taken back, in sentences.
    pub provenance: Vec<String>,
    /// The position now.
    pub scene: Scene,
}

/// One turn of an [`Account`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// From 1, after the start.
    pub number: u32,
    /// What happened, a few sentences at a time.
    pub story: Vec<String>,
    /// Each side's strength at its end, with whatever has yet to arrive.
    pub strengths: [i64; 2],
    /// Each side, and under it each unit whose strength changed, from the turn's start to its end.
    pub losses: Vec<Tally>,
    /// The position at its end, in a game with a board.
    pub scene: Option<Scene>,
    /// The same as a terminal draws it.
    #[serde(skip)]
    board: Picture,
}

/// One side's luck at one thing.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fortune {
    /// The name of the side.
    pub side: Name,
    /// What is counted: `steps inflicted`.
    pub what: Name,
    /// How much there was.
    pub actual: f64,
    /// The mean over every roll.
    pub expected: f64,
    /// From `very unlucky` to `very lucky`.
    pub verdict: &'static str,
}

impl Battle {
    /// The report of the battle so far. Its events are replayed once, and no rule is run again.
    pub fn account(&self) -> Result<Account> {
        let (scene, scenario) = (self.scene(), self.scenario());
        let fortune = |luck: crate::Luck| Fortune {
            side: scene.sides[luck.side.index()].clone(),
            verdict: crate::story::in_words(luck.deviations()),
            what: luck.what,
            actual: luck.actual,
            expected: luck.expected,
        };
        Ok(Account {
            title: scenario.title.clone(),
            about: scenario.about.clone(),
            credit: scenario.credit.clone(),
            rules: self.book().ruleset().title.to_string(),
            amendments: self.amendments(),
            sides: scene.sides.clone(),
            outcome: match self.result() {
                Some(_) => self.standing(),
                None => format!("The battle is still being fought, and has reached turn {}.", self.turn()),
            },
            turn_in_hand: self.to_act().map(|_| self.turn()),
            strength_in: scene.counters.first().map(|it| it.unit.noun.clone()).unwrap_or_default(),
            turns: replay::turns(self)?,
            losses: losses::in_all(&scene, &self.summary()),
            luck: self.luck().into_iter().map(fortune).collect(),
            provenance: self.provenance(),
            scene,
        })
    }
}

impl Account {
    /// One page that needs no other file, script or network.
    pub fn html(&self) -> String {
        html::page(&self.title, &outline::of(self))
    }

    /// Markdown that needs no other file: its maps and chart are in text.
    pub fn markdown(&self) -> String {
        markdown::write(&outline::of(self), None).0
    }

    /// Markdown that links to its maps and chart in a folder, and the name and SVG of each file to put there.
    pub fn markdown_with_pictures(&self, folder: &str) -> (String, Vec<(String, String)>) {
        markdown::write(&outline::of(self), Some(folder))
    }
}
