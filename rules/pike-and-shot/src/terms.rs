//! The words that the procedures and the game share.

use linstock_core::{Choice, Result, choices};
use serde::{Deserialize, Serialize};

choices! {
    /// What a unit is made of, and whether it is in the saddle.
    pub(crate) enum Troops as "troops" {
        Foot = "foot",
        Horse = "horse",
        MountedDragoons = "mounted-dragoons",
        DismountedDragoons = "dismounted-dragoons",
        FieldGuns = "field-guns",
        LightGuns = "light-guns",
    }
}

impl Troops {
    pub(crate) fn is_mounted(self) -> bool {
        matches!(self, Self::Horse | Self::MountedDragoons)
    }

    pub(crate) fn is_guns(self) -> bool {
        matches!(self, Self::FieldGuns | Self::LightGuns)
    }

    /// Their column of the movement tables. Foot, horse and the copies of either have their own.
    pub(crate) fn column(troops: &Choice<Self>) -> Result<Choice<Self>> {
        Ok(match troops.known()? {
            Self::Foot | Self::Horse => troops.clone(),
            other => if other.is_mounted() { Self::Horse } else { Self::Foot }.into(),
        })
    }
}

choices! {
    /// What a brigade is ready for, until its next turn.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub(crate) enum Stance as "stance" {
        Marching = "marching",
        Shooting = "shooting",
        CloseCombat = "close-combat",
        Defensive = "defensive",
    }
}

choices! {
    /// How much fight a unit has left, best first.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub(crate) enum Confidence as "confidence" {
        Keen = "keen",
        Steady = "steady",
        Nervous = "nervous",
        Wavering = "wavering",
        Breaking = "breaking",
        Destroyed = "destroyed",
    }
}

impl Confidence {
    /// The levels of a unit that is still on the table.
    pub(crate) const STANDING: &[&str] = Self::NAMES.split_at(Self::Destroyed as usize).0;

    /// How many steps it can lose, the last of which destroys it.
    pub(crate) fn steps_left(self) -> i64 {
        Self::Destroyed as i64 - self as i64
    }

    /// The level `steps` below this one, or above if they are negative. It stops at either end.
    pub(crate) fn down(self, steps: i64) -> Self {
        Self::ALL[(self as i64).saturating_add(steps).clamp(0, Self::Destroyed as i64) as usize]
    }
}

choices! {
    /// What a square is to those who enter it or attack into it.
    pub(crate) enum Terrain as "terrain" { Clear = "clear", Rough = "rough", Buildings = "buildings" }
}

/// The most that a factor may be: several times that of the largest brigade.
pub(crate) const MOST_DICE: i64 = 100;

/// The rule that keeps horse out of one stance.
pub(crate) const HORSE_CANNOT_DEFEND: &str = "only foot and dismounted dragoons may take the defensive stance";
