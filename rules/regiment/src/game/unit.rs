//! A unit: what its card says, and how it stands now.

use linstock_battle::Side;
use linstock_battle::grid::Square;
use linstock_core::{Choice, Fraction, Name, choices};
use serde::{Deserialize, Serialize};

use super::order::Task;
use super::terrain::Going;
use crate::combat::{Formation, Quality};
use crate::movement::Answer;
pub(super) use crate::movement::Arm;

/// A formation, published or added. Like a [`Choice`], it is equal to the one that it is a copy of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    /// Its place among the set-up's formations, of which the published come first.
    pub(super) number: u32,
    pub(super) like: Formation,
}

impl From<Formation> for Shape {
    fn from(like: Formation) -> Self {
        Self { number: like as u32, like }
    }
}

impl PartialEq<Formation> for Shape {
    fn eq(&self, other: &Formation) -> bool {
        self.like == *other
    }
}

choices! {
    /// How a unit is bearing up. The last three are out of the battle.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub(crate) enum State {
        Steady = "steady",
        Disordered = "disordered",
        Immobile = "immobile",
        Destroyed = "destroyed",
        Removed = "removed",
        Surrendered = "surrendered",
    }
}

/// What does not change in a battle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Card {
    pub(super) name: Name,
    pub(super) side: Side,
    /// The published arm that its troop type is, or is a copy of.
    pub(super) arm: Arm,
    pub(super) troop_type: Choice<Arm>,
    pub(super) quality: Choice<Quality>,
    pub(super) rifles: bool,
    pub(super) men: i64,
    pub(super) guns: i64,
    /// What it starts with.
    pub(super) ammunition: i64,
    pub(super) drill: Drill,
}

/// What the tables say of troops of one arm and quality.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Drill {
    /// Dismounted and then mounted: its speed in each formation, or the rule that forbids that.
    pub(super) speeds: [Vec<Answer>; 2],
    /// Dismounted and then mounted.
    pub(super) going: [Going; 2],
    /// It never moves two turns running.
    pub(super) rests: bool,
    pub(super) ammunition: i64,
    pub(super) disordered_by: Fraction,
}

impl Drill {
    pub(super) fn speed(&self, formation: Shape, mounted: bool) -> Result<i64, &str> {
        self.speeds[usize::from(mounted)][formation.number as usize].as_ref().copied().map_err(String::as_str)
    }
}

/// What does change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Unit {
    pub(super) at: Square,
    pub(super) men: i64,
    pub(super) formation: Shape,
    pub(super) mounted: bool,
    pub(super) state: State,
    /// It has yet to arrive, and its square means nothing.
    pub(super) is_waiting: bool,
    pub(super) ammunition: i64,
    /// The green stone.
    pub(super) order: Option<Task>,
    /// Where it has been ordered to, until it gets there.
    pub(super) destination: Option<Square>,
    /// The last turn in which it marched or advanced.
    pub(super) moved_in: Option<u32>,
    /// The cards that it has come since its side's latest move began.
    pub(super) marched: i64,
    pub(super) fight: Fight,
}

/// A unit's part in this turn's combat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Fight {
    /// Where its target stood.
    pub(super) attacked: Option<Square>,
    /// A house rule's order has taken the place of its attack.
    pub(super) spent: bool,
    pub(super) replied: bool,
    pub(super) advanced: bool,
    /// Men hit, who fight on until combat is resolved.
    pub(super) losses: i64,
    /// Where the first enemy to hurt it stood.
    pub(super) hurt_from: Option<Square>,
    /// It had the worse of a charge.
    pub(super) beaten: bool,
}

impl Unit {
    /// With no square, it waits off the board.
    pub(super) fn new(at: Option<Square>, men: i64, formation: Shape, mounted: bool) -> Self {
        let (state, fight) = (State::Steady, Fight::default());
        Self {
            at: at.unwrap_or_default(),
            is_waiting: at.is_none(),
            men,
            formation,
            mounted,
            state,
            ammunition: 0,
            order: None,
            destination: None,
            moved_in: None,
            marched: 0,
            fight,
        }
    }

    pub(super) fn is_steady(&self) -> bool {
        self.state == State::Steady
    }

    pub(super) fn is_on_board(&self) -> bool {
        !self.is_waiting && !self.is_lost()
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(self.state, State::Destroyed | State::Removed | State::Surrendered)
    }

    /// Why it is not on the board, as what is said of it.
    pub(super) fn absence(&self) -> &'static str {
        if self.is_lost() { "is out of the battle" } else { "has yet to arrive" }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.order == Some(Task::Ready)
    }

    pub(super) fn bound_for(&self) -> Square {
        self.destination.unwrap_or(self.at)
    }
}
