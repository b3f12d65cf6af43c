//! Orders that leave out what the board can supply, for one unit or for many at once.

use std::cmp::Reverse;

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Fault, Result};

use super::army::{CommanderId, Unit, UnitId};
use super::order::{Order, is_offered, obey};
use super::position::Position;
use super::sorts::Sort;
use super::{Umpire, turn};
use crate::terms::Stance;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    /// The army whose phase it is.
    All,
    Command(CommanderId),
    /// One unit, whose advance waits on what house rules say when it sets off.
    Unit(UnitId),
}

/// An order that needs no square and no target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Drill {
    Stance(Sort<Stance>),
    /// As far straight ahead as it can go, perhaps in a new stance.
    Advance(Option<Sort<Stance>>),
    /// At the nearest target.
    Fire,
    Attack,
}

impl Position {
    /// A group's units on the table, the foremost first so that they make room for the rest.
    pub(crate) fn members(&self, group: Group) -> Vec<UnitId> {
        let belongs =
            |unit: &&Unit| [Group::All, Group::Command(unit.commander), Group::Unit(unit.id)].contains(&group);
        let mut units: Vec<&Unit> = self.standing(self.side).filter(belongs).collect();
        units.order_by_key(|unit| self.place_in_file(unit));
        units.iter().map(|unit| unit.id).collect()
    }

    /// Less for a unit that is further forward.
    pub(crate) fn place_in_file(&self, unit: &Unit) -> Reverse<i8> {
        Reverse(self.map().depth(unit.at, unit.facing.opposite()))
    }

    /// The legal order that a drill comes to for one unit, or the rule against it.
    pub(crate) fn drilled(&self, id: UnitId, drill: Drill) -> Result<Order> {
        let unit = self.unit(id);
        let order = match drill {
            Drill::Stance(stance) => Order::Stance { unit: id, stance },
            Drill::Advance(stance) => {
                self.check_turn(Order::Stance { unit: id, stance: unit.stance })?;
                let taken = unit.taking(stance.unwrap_or(unit.stance));
                let (leeway, true) = self.likely_leeway(&taken)? else {
                    // Taking the stance, even the one that it has, throws the dice for its move.
                    let order = Order::Stance { unit: id, stance: taken.stance };
                    return if taken == *unit { Ok(order) } else { self.check_order(order).map(|()| order) };
                };
                let halts = self.halts(&taken, &leeway);
                let ahead = halts.iter().filter(|halt| unit.at.way_to(halt.at) == Some(unit.facing));
                let to = ahead.max_by_key(|halt| halt.at.distance(unit.at)).map_or(unit.ahead(), |halt| halt.at);
                Order::Move { unit: id, to, facing: Some(unit.facing), stance }
            }
            Drill::Fire => {
                self.check_turn(Order::Fire { unit: id, target: id })?;
                self.barred(unit, "fire", self.may_fire(unit, self.is_defensive_fire()))?;
                let is_forbidden = |target| !is_offered(self.house_allows_fire(unit, target));
                let nearest =
                    self.targets(unit).min_by_key(|target| (is_forbidden(*target), target.at.distance(unit.at)));
                let target = self.barred(unit, "fire", nearest.ok_or("no enemy is in its arc, range and sight"))?;
                Order::Fire { unit: id, target: target.id }
            }
            Drill::Attack => Order::Attack { unit: id },
        };
        self.check_order(order).map(|()| order)
    }

    /// A move into contact with an enemy, in close combat stance: a true charge if there is one.
    pub(crate) fn charge_at(&self, id: UnitId, target: UnitId, stance: Sort<Stance>) -> Result<Order> {
        let (unit, taken) = (self.unit(id), self.unit(id).taking(stance));
        self.check_turn(Order::Stance { unit: id, stance })?;
        let meets = |there: &Unit| self.opponent(there).is_ok_and(|enemy| enemy.id == target);
        let halts =
            self.halts(&taken, &*self.known_leeway(&taken)?).into_iter().filter(|halt| meets(&halt.reached_by(unit)));
        let halt = halts.max_by_key(|halt| halt.pace).ok_or("no move in close-combat stance ends in contact with it");
        let halt = self.barred(unit, &format!("charge {}", self.name(target)), halt)?;
        Ok(match (halt.at, halt.facing) == (unit.at, unit.facing) {
            true => Order::Stance { unit: id, stance },
            false => Order::Move { unit: id, to: halt.at, facing: Some(halt.facing), stance: Some(stance) },
        })
    }

    pub(crate) fn check_each(&self, group: Group, drill: Drill) -> Result<()> {
        if let Group::Unit(unit) = group {
            return self.drilled(unit, drill).map(drop);
        }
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

fn drill_one(umpire: &mut Umpire<'_>, unit: UnitId, drill: Drill) -> Result<Option<Order>> {
    match umpire.game().drilled(unit, drill) {
        Err(fault) if fault.fault() != Fault::Refused => Err(fault),
        Ok(order) if !turn::judge(umpire)? => obey(umpire, order).map(|()| Some(order)),
        _ => Ok(None),
    }
}

/// Gives the drill to each unit that can obey it, and stops when a player has a choice or has won.
pub(crate) fn drill(umpire: &mut Umpire<'_>, group: Group, drill: Drill) -> Result<()> {
    for unit in umpire.game().members(group) {
        let order = drill_one(umpire, unit, drill)?;
        // The dice for its move are thrown, and now it can advance.
        if let (Drill::Advance(_), Some(Order::Stance { .. })) = (drill, order) {
            drill_one(umpire, unit, drill)?;
        }
    }
    Ok(())
}
