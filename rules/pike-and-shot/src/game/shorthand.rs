//! Orders that leave out what the board can supply, for one unit or for many at once.

use std::cmp::Reverse;

use linstock_core::{Diagnostic, Result};

use super::Umpire;
use super::army::{CommanderId, Unit, UnitId};
use super::order::{Order, obey};
use super::position::Position;
use crate::terms::Stance;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    /// The army whose phase it is.
    All,
    Command(CommanderId),
}

/// An order that needs no square and no target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Drill {
    Stance(Stance),
    /// As far straight ahead as it can go, perhaps in a new stance.
    Advance(Option<Stance>),
    /// At the nearest target.
    Fire,
    Attack,
}

impl Position {
    /// A group's units on the table, the foremost first so that they make room for the rest.
    pub(crate) fn members(&self, group: Group) -> Vec<UnitId> {
        let belongs = |unit: &&Unit| group == Group::All || group == Group::Command(unit.commander);
        let mut units: Vec<&Unit> = self.standing(self.side).filter(belongs).collect();
        units.sort_by_key(|unit| Reverse(self.map().depth(unit.at, unit.facing.opposite())));
        units.iter().map(|unit| unit.id).collect()
    }

    /// The legal order that a drill comes to for one unit, or the rule against it.
    pub(crate) fn drilled(&self, id: UnitId, drill: Drill) -> Result<Order> {
        let unit = self.unit(id);
        let order = match drill {
            Drill::Stance(stance) => Order::Stance { unit: id, stance },
            Drill::Advance(stance) => {
                let halts = self.halts(&unit.taking(stance.unwrap_or(unit.stance)));
                let ahead = halts.iter().filter(|halt| unit.at.way_to(halt.at) == Some(unit.facing));
                let to = ahead.max_by_key(|halt| halt.at.distance(unit.at)).map_or(unit.ahead(), |halt| halt.at);
                Order::Move { unit: id, to, facing: Some(unit.facing), stance }
            }
            Drill::Fire => {
                self.check_turn(Order::Fire { unit: id, target: id })?;
                self.barred(unit, "fire", self.may_fire(unit, self.is_defensive_fire()))?;
                let nearest = self.targets(unit).min_by_key(|target| target.at.distance(unit.at));
                let target = self.barred(unit, "fire", nearest.ok_or("no enemy is in its arc, range and sight"))?;
                Order::Fire { unit: id, target: target.id }
            }
            Drill::Attack => Order::Attack { unit: id },
        };
        self.check_order(order).map(|()| order)
    }

    /// A move into contact with an enemy, in close combat stance: a true charge if there is one.
    pub(crate) fn charge_at(&self, id: UnitId, target: UnitId) -> Result<Order> {
        let (unit, stance) = (self.unit(id), Stance::CloseCombat);
        self.check_turn(Order::Stance { unit: id, stance })?;
        let meets = |there: &Unit| self.opponent(there).is_ok_and(|enemy| enemy.id == target);
        let halts = self.halts(&unit.taking(stance)).into_iter().filter(|halt| meets(&halt.reached_by(unit)));
        let halt = halts.max_by_key(|halt| halt.pace).ok_or("no move in close-combat stance ends in contact with it");
        let halt = self.barred(unit, &format!("charge {}", self.name(target)), halt)?;
        Ok(match (halt.at, halt.facing) == (unit.at, unit.facing) {
            true => Order::Stance { unit: id, stance },
            false => Order::Move { unit: id, to: halt.at, facing: Some(halt.facing), stance: Some(stance) },
        })
    }

    pub(crate) fn check_each(&self, group: Group, drill: Drill) -> Result<()> {
        let mut refusal = None;
        for unit in self.members(group) {
            let Err(fault) = self.drilled(unit, drill) else { return Ok(()) };
            refusal.get_or_insert(fault);
        }
        Err(match refusal {
            Some(fault) => fault.about("none of those units can obey"),
            None => Diagnostic::refused("that commander has no units on the table that can act in this phase"),
        })
    }
}

/// Gives the drill to each unit that can obey it, and stops when a player has a choice or has won.
pub(crate) fn drill(umpire: &mut Umpire<'_>, group: Group, drill: Drill) -> Result<()> {
    for unit in umpire.game().members(group) {
        if let (Ok(order), None) = (umpire.game().drilled(unit, drill), umpire.game().judge()) {
            obey(umpire, order)?;
        }
    }
    Ok(())
}
