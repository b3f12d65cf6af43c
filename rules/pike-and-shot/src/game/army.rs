//! Armies, their commanders and their units.

use linstock_battle::Side;
use linstock_battle::grid::{Facing, Square};
use linstock_core::{Name, choices};
use serde::{Deserialize, Serialize};

use super::Allowed;
use super::sorts::Sort;
use crate::terms::{Confidence, HORSE_CANNOT_DEFEND, Stance, Troops};

/// A unit's place in the scenario's list of them all.
pub(crate) type UnitId = u8;
/// A commander's place in the scenario's list of them all.
pub(crate) type CommanderId = u8;

choices! {
    /// What a unit is.
    pub(crate) enum Arm {
        Foot = "foot",
        Horse = "horse",
        Dragoons = "dragoons",
        FieldGuns = "field-guns",
        LightGuns = "light-guns",
    }
}

impl Arm {
    pub(crate) fn of(troops: Troops) -> Self {
        match troops {
            Troops::Foot => Self::Foot,
            Troops::Horse => Self::Horse,
            Troops::MountedDragoons | Troops::DismountedDragoons => Self::Dragoons,
            Troops::FieldGuns => Self::FieldGuns,
            Troops::LightGuns => Self::LightGuns,
        }
    }

    /// What it is to the procedures, where only dragoons have a choice of being mounted.
    pub(crate) fn troops(self, mounted: bool) -> Troops {
        match self {
            Self::Foot => Troops::Foot,
            Self::Horse => Troops::Horse,
            Self::Dragoons if mounted => Troops::MountedDragoons,
            Self::Dragoons => Troops::DismountedDragoons,
            Self::FieldGuns => Troops::FieldGuns,
            Self::LightGuns => Troops::LightGuns,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Army {
    pub(crate) name: Name,
    /// Its own edge of the table.
    pub(crate) edge: Facing,
    pub(crate) units: Vec<UnitId>,
    /// The losses that beat it, if the scenario counts them.
    pub(crate) breaks_at: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Commander {
    pub(crate) name: Name,
    pub(crate) side: Side,
    pub(crate) is_chief: bool,
}

/// What a unit is called.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Title {
    pub(crate) name: Name,
    /// Three letters, for the board and for short orders.
    pub(crate) tag: Name,
}

/// A unit's dice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Factors {
    pub(crate) shooting: u8,
    pub(crate) close_combat: u8,
    /// The close combat factor in the saddle.
    pub(crate) mounted: u8,
}

/// How a unit has moved this turn, as far as a charge is concerned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pace {
    #[default]
    Plain,
    /// Through rough ground.
    Slowed,
    Charge,
}

/// What a unit has done since its own turn began.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Done {
    pub(crate) set_stance: bool,
    /// Movement points.
    pub(crate) spent: u8,
    pub(crate) pace: Pace,
    /// It has fired or attacked.
    pub(crate) fought: bool,
    pub(crate) rallied: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Unit {
    pub(crate) id: UnitId,
    pub(crate) side: Side,
    pub(crate) commander: CommanderId,
    pub(crate) arm: Arm,
    /// What the scenario makes it. See [`Unit::troops`].
    pub(crate) raised_as: Sort<Troops>,
    pub(crate) factors: Factors,
    /// Its factors before any house rule changed them.
    pub(crate) mustered: Factors,
    pub(crate) light_guns: u8,
    /// Its confidence at the start of the game.
    pub(crate) start: Confidence,
    pub(crate) confidence: Confidence,
    pub(crate) deployed: bool,
    /// It comes on during the battle, and so is not deployed before it.
    pub(crate) in_reserve: bool,
    /// Where it is, or last was. It means nothing until the unit is deployed.
    pub(crate) at: Square,
    pub(crate) facing: Facing,
    pub(crate) stance: Sort<Stance>,
    pub(crate) mounted: bool,
    pub(crate) done: Done,
}

impl Unit {
    pub(crate) fn is_lost(&self) -> bool {
        self.confidence == Confidence::Destroyed
    }

    pub(crate) fn is_on_table(&self) -> bool {
        self.deployed && !self.is_lost()
    }

    pub(crate) fn is_waiting(&self) -> bool {
        !self.deployed && !self.is_lost()
    }

    pub(crate) fn awaits_deployment(&self) -> bool {
        self.is_waiting() && !self.in_reserve
    }

    pub(crate) fn is_guns(&self) -> bool {
        matches!(self.arm, Arm::FieldGuns | Arm::LightGuns)
    }

    /// What it is now. A copy of mounted dragoons is plain dragoons while on foot, and the other way about.
    pub(crate) fn troops(&self) -> Sort<Troops> {
        if self.raised_as.like.is_mounted() == self.mounted {
            self.raised_as
        } else {
            self.arm.troops(self.mounted).into()
        }
    }

    pub(crate) fn shooting(&self) -> u8 {
        if self.mounted { 0 } else { self.factors.shooting }
    }

    pub(crate) fn close_combat(&self) -> u8 {
        if self.mounted { self.factors.mounted } else { self.factors.close_combat }
    }

    pub(crate) fn ahead(&self) -> Square {
        self.at.step(self.facing)
    }

    /// Whether an attack from this enemy comes into its flank or rear.
    pub(crate) fn is_flanked_by(&self, enemy: &Self) -> bool {
        self.facing != enemy.facing.opposite()
    }

    /// Whether troops like these can ever be in a stance.
    pub(crate) fn suits(&self, stance: Stance) -> Allowed {
        match stance {
            Stance::Shooting => Ok(()),
            _ if self.arm == Arm::FieldGuns => Err("field guns are always in shooting stance"),
            Stance::Defensive if self.mounted || self.is_guns() => Err(HORSE_CANNOT_DEFEND),
            _ => Ok(()),
        }
    }

    /// The same unit in another stance.
    pub(crate) fn taking(&self, stance: Sort<Stance>) -> Self {
        Self { stance, ..*self }
    }
}
