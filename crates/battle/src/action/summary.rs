//! How the action stands: each side, brigade and objective, as data.

use linstock_core::Name;
use serde::Serialize;

use super::brigades::Brigade;
use super::{Action, Condition, Status};
use crate::grid::Square;
use crate::{Battle, Game, Side};

/// What [`Battle::summary`] gives. Its keys are also those of `battle show --json`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The turn after which the battle ends, if the game says.
    pub last_turn: Option<u32>,
    /// What strength counts, in the plural: `bases`, `men`.
    pub strength_in: Name,
    /// Each side.
    pub armies: [ArmySummary; 2],
    /// Each brigade of either side.
    pub brigades: Vec<BrigadeSummary>,
    /// Each objective.
    pub objectives: Vec<ObjectiveSummary>,
}

/// One side of a [`Summary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ArmySummary {
    /// Its name.
    pub name: Name,
    /// Its strength now, with what is waiting.
    pub strength: i64,
    /// Its strength at the start, with whatever the umpire has added.
    pub at_start: i64,
    /// How much of its strength is waiting.
    pub waiting: i64,
    /// The points of the objectives that it holds.
    pub points: i64,
    /// The percentage whose loss breaks it, where that is not the game's own rule.
    pub breaks_at: Option<i64>,
    /// Whether it has reached its break point.
    pub broken: bool,
    /// The turn by which it must have won.
    pub last_turn: Option<u32>,
}

/// One brigade of a [`Summary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BrigadeSummary {
    /// Its name.
    pub name: Name,
    /// The name of its side.
    pub side: Name,
    /// The names of its units.
    pub units: Vec<Name>,
    /// Their strength now, with what is waiting.
    pub strength: i64,
    /// Their strength at the start.
    pub at_start: i64,
    /// How much of its strength is waiting.
    pub waiting: i64,
    /// The percentage whose loss breaks it.
    pub breaks_at: Option<i64>,
    /// Whether it has broken, and left the battle.
    pub broken: bool,
}

/// One objective of a [`Summary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObjectiveSummary {
    /// Its name.
    pub name: Name,
    /// Its square, on a board.
    pub at: Option<Square>,
    /// What it is worth.
    pub points: i64,
    /// The name of the side that holds it.
    pub held_by: Option<Name>,
}

impl Battle {
    /// Each side's and brigade's strength, the objectives, and what ends the battle.
    pub fn summary(&self) -> Summary {
        self.position.summary()
    }
}

/// The strength now, at the start, and waiting.
fn totals(units: impl Iterator<Item = Condition>) -> [i64; 3] {
    units.fold([0; 3], |[now, at_start, waiting], it| {
        [
            now + it.strength,
            at_start + it.at_start,
            waiting + if it.status == Status::Waiting { it.strength } else { 0 },
        ]
    })
}

impl Brigade {
    pub(super) fn summary<G: Game>(&self, game: &G) -> BrigadeSummary {
        let [strength, at_start, waiting] = totals(self.units.iter().map(|unit| game.condition(*unit)));
        let units = self.units.iter().map(|unit| super::name_of(game, *unit).into()).collect();
        let (name, side) = (self.name.clone(), game.sides()[self.side.index()].into());
        BrigadeSummary {
            name,
            side,
            units,
            strength,
            at_start,
            waiting,
            breaks_at: self.breaks_at,
            broken: self.is_broken,
        }
    }
}

pub(crate) fn summary<G: Game>(game: &G) -> Summary {
    let (none, muster, sides) = (Action::default(), super::muster(game), game.sides().map(Name::from));
    let action = super::of(game).unwrap_or(&none);
    let armies = Side::BOTH.map(|side| {
        let units = muster.iter().filter(|unit| unit.side == side);
        let [strength, at_start, waiting] = totals(units.map(|it| Condition::new(it.status, it.strength, it.at_start)));
        let (name, points, breaks_at) = (sides[side.index()].clone(), action.points(side), action.breaks_at(side));
        let (broken, last_turn) = (game.is_broken(side), action.terms.last_turns[side.index()]);
        ArmySummary { name, strength, at_start, waiting, points, breaks_at, broken, last_turn }
    });
    let objectives = action.objectives.iter().map(|it| ObjectiveSummary {
        name: it.name.clone(),
        at: it.at,
        points: it.points,
        held_by: it.holder.map(|side| sides[side.index()].clone()),
    });
    Summary {
        last_turn: Some(game.last_turn()).filter(|turn| *turn < u32::MAX),
        strength_in: game.strength_noun().replace('_', " ").into(),
        armies,
        brigades: action.brigades.iter().map(|brigade| brigade.summary(game)).collect(),
        objectives: objectives.collect(),
    }
}
