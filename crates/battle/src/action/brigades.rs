//! Brigades, and their break points.

use linstock_core::{Name, Result};

use super::arrivals::Arrival;
use super::{Action, Event, Status};
use crate::words::same_name;
use crate::{Game, Side, Umpire};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Brigade {
    pub(super) name: Name,
    pub(super) side: Side,
    pub(super) units: Vec<usize>,
    /// The percentage whose loss breaks it.
    pub(super) breaks_at: Option<i64>,
    pub(super) arrives: Option<Arrival>,
    pub(super) is_broken: bool,
}

/// An entry under a scenario's `brigades`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct BrigadeTerms {
    pub(super) name: Name,
    /// With none, it is for the brigade of that name on either side.
    pub(super) side: Option<Side>,
    pub(super) breaks_at: Option<i64>,
    pub(super) arrives: Option<Arrival>,
}

impl BrigadeTerms {
    pub(super) fn covers(&self, brigade: &str, side: Side) -> bool {
        self.side.is_none_or(|own| own == side) && same_name(&self.name, brigade)
    }
}

impl Brigade {
    fn is_past_its_break_point<G: Game>(&self, game: &G) -> bool {
        let Some(percent) = self.breaks_at else { return false };
        let (mut lost, mut whole) = (0, 0);
        for it in self.units.iter().map(|unit| game.condition(*unit)) {
            lost +=
                if game.breaks_by_units() { i64::from(it.status == Status::Lost) } else { it.at_start - it.strength };
            whole += if game.breaks_by_units() { 1 } else { it.at_start };
        }
        lost > 0 && 100 * lost >= percent * whole
    }
}

impl Action {
    /// The name of a unit's brigade.
    pub fn brigade_of(&self, unit: usize) -> Option<&str> {
        Some(&self.brigades[self.postings.get(unit)?.brigade?].name)
    }
}

impl<G: Game> Umpire<'_, G> {
    /// Takes off each brigade that has reached its break point. Its units that are waiting still come.
    /// One that the umpire has brought back within its break point can break again.
    pub fn break_brigades(&mut self) -> Result<()> {
        for brigade in 0..super::of(self.game()).map_or(0, |action| action.brigades.len()) {
            let it = super::of(self.game()).map(|action| &action.brigades[brigade]);
            let changed = it.filter(|it| it.is_past_its_break_point(self.game()) != it.is_broken);
            let Some((units, was_broken)) = changed.map(|it| (it.units.clone(), it.is_broken)) else { continue };
            if was_broken {
                self.enact(&Event::Restored { brigade })?;
                continue;
            }
            self.enact(&Event::Broke { brigade })?;
            for unit in units {
                if self.game().condition(unit).status != Status::Waiting {
                    G::take_off(self, unit)?;
                }
            }
        }
        Ok(())
    }
}
