//! A position as data, from which every picture of it is drawn.
//!
//! A game starts from [`Scene::of`], which has what all games share, and adds its board and whatever it knows of
//! each unit. Every text is plain, and may be a user's own: whatever draws it must escape it.

mod board;
pub(crate) mod svg;

use linstock_core::{Diagnostic, Name, Result};
use serde::Serialize;

use crate::action::{self, Status, UnitSummary};
use crate::battle::replayed;
use crate::grid::{Facing, Square};
use crate::house::Holder;
use crate::{Battle, Game, Side};
pub use board::{Board, Edge, Feature, Look, Objective, Terrain};
pub use svg::Layers;

/// All that can be seen of a position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// The scenario's title, which [`Battle::scene`] adds.
    pub title: String,
    /// Where play stands: `Turn 3 of 24, movement: Swedes to act`.
    pub caption: String,
    /// The names of the sides.
    pub sides: [Name; 2],
    /// How each side fares, after its name: `3 of 18 units lost, beaten at 6`.
    pub fortunes: [String; 2],
    /// The ground. A roster has none, and is drawn as cards.
    pub board: Option<Board>,
    /// What is fought for.
    pub objectives: Vec<Objective>,
    /// Every unit, in the order of [`Battle::units`].
    pub counters: Vec<Counter>,
    /// What the battle remembers for house rules, in words.
    pub kept: String,
    /// Sentences for the key.
    pub notes: Vec<String>,
}

/// One unit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counter {
    /// Its name, side, brigade, strength and status.
    #[serde(flatten)]
    pub unit: UnitSummary,
    /// What stands for it on a terminal's board.
    pub tag: Option<Name>,
    /// Who leads it, where its side has several commanders.
    pub commander: Option<Name>,
    /// The picture of its troops.
    pub emblem: Option<Emblem>,
    /// Its troops in the game's own words: `foot`, `cossacks`.
    pub troops: Name,
    /// Whether a house rule added those troops, so that the emblem is that of their original.
    pub is_added: bool,
    /// Its square, while it is on the board.
    pub at: Option<Square>,
    /// Its front, in a game where units have one.
    pub facing: Option<Facing>,
    /// Its stance or formation.
    pub posture: String,
    /// How it is bearing up, if that is out of the ordinary: `wavering`, `disordered`, `surrendered`.
    pub state: Option<Name>,
    /// The few figures that a player looks at first: `2+1/3`, `950`.
    pub figures: String,
    /// An order that it has been given, and has yet to carry out.
    pub order: Option<String>,
    /// Where that order takes it.
    pub bound_for: Option<Square>,
    /// Where it stood when the turn began, if a report has seen it move.
    pub came_from: Option<Square>,
    /// Whatever else is worth knowing, in a few words each.
    pub remarks: Vec<String>,
    /// What it remembers for house rules, in words.
    pub kept: String,
}

impl Counter {
    /// All that is known of it besides its name and strength, in a few words each.
    pub fn particulars(&self) -> Vec<String> {
        let is_placed = self.at.is_some();
        let troops = Some(self.troops.to_string()).filter(|_| self.tag.is_some() || self.emblem.is_none());
        let place = match self.unit.status {
            Status::Lost => return vec![self.state.as_deref().unwrap_or("lost").to_owned()],
            _ => self.at.map(|at| format!("at {at}")),
        };
        let facing = self.facing.filter(|_| is_placed).map(|facing| format!("facing {facing}"));
        let first = [troops, Some(self.posture.clone()), self.state.as_deref().map(str::to_owned), place, facing];
        let all = first.into_iter().flatten().chain(self.order.clone()).chain(self.remarks.clone());
        all.chain([self.kept.clone()]).filter(|words| !words.is_empty()).collect()
    }
}

/// The picture on a counter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Emblem {
    /// A soldier.
    Foot,
    /// A horse's head.
    Horse,
    /// A soldier and his horse.
    Dismounted,
    /// A cannon.
    Guns,
}

impl Emblem {
    /// The picture for troops that are known only by a word.
    pub(crate) fn for_word(troops: &str) -> Option<Self> {
        match troops {
            "infantry" | "foot" => Some(Self::Foot),
            "cavalry" | "horse" | "dragoons" => Some(Self::Horse),
            "artillery" | "guns" => Some(Self::Guns),
            _ => None,
        }
    }
}

impl Scene {
    /// What can be said of any game: its turn, its sides, and each unit's strength and memory.
    pub fn of<G: Game>(game: &G) -> Self {
        let kept = |holder| game.memory().map(|memory| memory.describe(holder)).unwrap_or_default();
        let awaited = |at| game.memory().map(|memory| memory.action().awaited(at));
        let counter = |(at, unit): (usize, UnitSummary)| Counter {
            remarks: (unit.status == Status::Waiting).then(|| awaited(at)).flatten().into_iter().collect(),
            unit,
            tag: None,
            commander: None,
            emblem: None,
            troops: Name::default(),
            is_added: false,
            at: None,
            facing: None,
            posture: String::new(),
            state: None,
            figures: String::new(),
            order: None,
            bound_for: None,
            came_from: None,
            kept: kept(Holder::Unit(at)),
        };
        let counters: Vec<Counter> = action::muster(game).into_iter().enumerate().map(counter).collect();
        Self {
            title: String::new(),
            caption: caption(game),
            sides: game.sides().map(Name::from),
            fortunes: Side::BOTH.map(|side| strength(counters.iter().filter(|it| it.unit.side == side))),
            board: None,
            objectives: action::objectives_in_scene(game),
            counters,
            kept: kept(Holder::Battle),
            notes: action::terms(game),
        }
    }

    /// The scene as an SVG document that stands alone.
    pub fn svg(&self) -> String {
        svg::document(self)
    }

    /// A side's units under the name of their brigade, or failing that of their commander. Those of neither come first.
    pub fn brigades(&self, side: Side) -> Vec<(Option<Name>, Vec<&Counter>)> {
        let mut brigades = vec![(None, Vec::new())];
        for counter in self.counters.iter().filter(|counter| counter.unit.side == side) {
            let led = || counter.commander.as_ref().map(|commander| format!("Under {commander}").into());
            let name = counter.unit.brigade.clone().or_else(led);
            match brigades.iter_mut().find(|(other, _)| *other == name) {
                Some((_, units)) => units.push(counter),
                None => brigades.push((name, vec![counter])),
            }
        }
        brigades.retain(|(_, units)| !units.is_empty());
        brigades
    }
}

impl Battle {
    /// The position as data.
    pub fn scene(&self) -> Scene {
        Scene { title: self.scenario().title.clone(), ..self.position.scene() }
    }

    /// The position as it was after the order with this number.
    pub fn scene_after(&self, number: usize) -> Result<Scene> {
        let journal =
            self.journal().get(..=number).ok_or_else(|| Diagnostic::new(format!("there is no order {number}")))?;
        Ok(Scene { title: self.scenario().title.clone(), ..replayed(&*self.start, journal)?.scene() })
    }

    /// The board as an SVG document.
    pub fn svg(&self) -> String {
        let drawn = self.position.svg();
        // Only the battle knows its title, and a game that draws a picture of its own keeps that.
        if drawn == self.position.scene().svg() { self.scene().svg() } else { drawn }
    }
}

fn caption<G: Game>(game: &G) -> String {
    let name = |side: Side| game.sides()[side.index()];
    let last = Some(game.last_turn()).filter(|last| (game.turn()..u32::MAX).contains(last));
    let turn = format!("Turn {}{}", game.turn(), last.map(|last| format!(" of {last}")).unwrap_or_default());
    match action::result(game).map(|verdict| verdict.winner) {
        Some(Some(side)) => format!("{turn}: victory for {}", name(side)),
        Some(None) => format!("{turn}: a draw"),
        None => format!("{turn}, {}: {} to act", game.phase(), name(game.to_act())),
    }
}

/// As `14 of 18 bases`.
pub fn strength<'a>(counters: impl IntoIterator<Item = &'a Counter>) -> String {
    let add = |(now, full, _), it: &'a Counter| (now + it.unit.strength, full + it.unit.at_start, &*it.unit.noun);
    let (now, full, noun) = counters.into_iter().fold((0, 0, ""), add);
    format!("{} of {}", figure(now), amount(full, noun))
}

/// A number with its thousands marked.
pub fn figure(number: i64) -> String {
    format!("{}{}", if number < 0 { "−" } else { "" }, linstock_report::number::thousands(number.unsigned_abs()))
}

/// So many of something that is named in the plural: `1 base`, `1,200 men`.
pub(crate) fn amount(number: i64, plural: &str) -> String {
    let noun = match (number, plural.strip_suffix("men"), plural.strip_suffix("ies")) {
        (1, Some(stem), _) => format!("{stem}man"),
        (1, _, Some(stem)) => format!("{stem}y"),
        (1, ..) if !plural.ends_with("ss") => plural.strip_suffix('s').unwrap_or(plural).to_owned(),
        _ => plural.to_owned(),
    };
    format!("{} {noun}", figure(number))
}
