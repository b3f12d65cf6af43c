//! The two units of an exchange or a duel.

use linstock_core::{Choice, Field, FieldSpec, Name, Play, Record, Result, Value};

use crate::artillery::Shot;
use crate::fire::SKIRMISHERS;
use crate::hits::{BASES_LOST, Officer, SKIRMISHERS_LOST};
use crate::pool::{self, BASES, Quality, TARGET_BASES, TARGET_SKIRMISHERS};

/// One side's fields.
pub(crate) struct Side {
    pub(crate) name: &'static str,
    /// What an explanation calls its fire.
    pub(crate) fires: &'static str,
    pub(crate) bases: Field<i64>,
    pub(crate) skirmishers: Field<i64>,
    pub(crate) quality: Field<Choice<Quality>>,
    pub(crate) moved: Field<bool>,
    pub(crate) marksmen: Field<bool>,
    pub(crate) officer: Field<Choice<Officer>>,
    pub(crate) guns: Field<bool>,
    pub(crate) shot: Field<Choice<Shot>>,
    pub(crate) bases_lost: Field<i64>,
    pub(crate) skirmishers_lost: Field<i64>,
    pub(crate) officer_lost: Field<bool>,
}

macro_rules! side {
    ($name:literal, $fires:literal, $prefix:literal) => {
        side!($name, $fires, $prefix, bases skirmishers quality moved marksmen officer guns shot
            bases_lost skirmishers_lost officer_lost)
    };
    ($name:literal, $fires:literal, $prefix:literal, $($field:ident)+) => {
        Side { name: $name, fires: $fires, $($field: Field::new(concat!($prefix, stringify!($field)))),+ }
    };
}

pub(crate) const A: Side = side!("A", "UNIT fires on TARGET", "a_");
pub(crate) const B: Side = side!("B", "TARGET fires on UNIT", "b_");

impl Side {
    /// The inputs that say what the unit is.
    pub(crate) fn unit(&self) -> [FieldSpec; 3] {
        let name = self.name;
        [
            pool::bases(self.bases, &format!("{name}: Its bases")),
            pool::skirmishers(self.skirmishers, &format!("{name}: Its skirmish stands")),
            pool::quality(self.quality, &format!("{name}: Its quality")),
        ]
    }

    pub(crate) fn strength(&self, play: &mut Play<'_>) -> Result<Strength> {
        Ok(Strength { bases: play.get(self.bases)?, stands: pool::stands(play, self.skirmishers, self.bases)? })
    }
}

/// What a unit has left.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Strength {
    pub(crate) bases: i64,
    pub(crate) stands: i64,
}

impl Strength {
    /// The inputs of `fire` for this unit shooting at `target`.
    pub(crate) fn firing_on(self, target: Self) -> Vec<(Name, Value)> {
        [BASES.is(self.bases), SKIRMISHERS.is(self.stands)].into_iter().chain(target.as_target()).collect()
    }

    pub(crate) fn as_target(self) -> [(Name, Value); 2] {
        [TARGET_BASES.is(self.bases), TARGET_SKIRMISHERS.is(self.stands)]
    }

    pub(crate) fn less(self, bases: i64, stands: i64) -> Self {
        let bases = (self.bases - bases).max(0);
        Self { bases, stands: (self.stands - stands).clamp(0, bases) }
    }

    /// What is left after taking the fire that `shot` records.
    pub(crate) fn after(self, play: &mut Play<'_>, shot: &Record) -> Result<Self> {
        Ok(self.less(play.part(shot, BASES_LOST)?, play.part(shot, SKIRMISHERS_LOST)?))
    }
}
