//! How each unit stands, in the same terms for every game.

use linstock_core::Name;
use serde::Serialize;

use crate::{Battle, Game, Side};

/// Where a unit is, as far as the battle goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It has yet to arrive, and is no loss.
    Waiting,
    /// It is in the battle.
    Fighting,
    /// It is out of the battle.
    Lost,
}

/// What a game says of one unit, through [`Game::condition`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Condition {
    pub(crate) status: Status,
    pub(crate) strength: i64,
    pub(crate) at_start: i64,
}

impl Condition {
    /// A unit's strength now and at the start. One that is lost has none.
    pub fn new(status: Status, strength: i64, at_start: i64) -> Self {
        Self { status, strength: if status == Status::Lost { 0 } else { strength }, at_start }
    }
}

/// One line of [`Battle::muster`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnitSummary {
    /// Its name.
    pub name: Name,
    /// Its side.
    #[serde(skip)]
    pub side: Side,
    /// The name of its side.
    #[serde(rename = "side")]
    pub side_name: Name,
    /// Its brigade, if it has one. The other side may have a brigade of the same name.
    pub brigade: Option<Name>,
    /// Its strength now, which is 0 if it is lost.
    pub strength: i64,
    /// Its strength as the scenario or the umpire gave it.
    pub at_start: i64,
    /// What strength counts, in the plural: `bases`, `men`.
    pub noun: Name,
    /// Whether it is waiting, fighting or lost.
    pub status: Status,
}

impl Battle {
    /// Every unit, in the order of [`Battle::units`].
    pub fn muster(&self) -> Vec<UnitSummary> {
        self.position.muster()
    }
}

pub(crate) fn muster<G: Game>(game: &G) -> Vec<UnitSummary> {
    let (sides, noun) = (game.sides().map(Name::from), Name::from(game.strength_noun().replace('_', " ")));
    let summary = |(unit, (name, side)): (usize, (Name, Side))| {
        let Condition { status, strength, at_start } = game.condition(unit);
        let brigade = game.memory().and_then(|memory| memory.action().brigade_of(unit)).map(Name::from);
        let (side_name, noun) = (sides[side.index()].clone(), noun.clone());
        UnitSummary { name, side, side_name, brigade, strength, at_start, noun, status }
    };
    roll_call(game).into_iter().enumerate().map(summary).collect()
}

/// The name and side of each unit.
fn roll_call<G: Game>(game: &G) -> Vec<(Name, Side)> {
    let from_json = |unit: serde_json::Value| {
        let side = if unit["side"] == game.sides()[0] { Side::First } else { Side::Second };
        (unit["name"].as_str().unwrap_or_default().into(), side)
    };
    game.memory().map_or_else(|| game.units().into_iter().map(from_json).collect(), |memory| memory.muster.to_vec())
}
