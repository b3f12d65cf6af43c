//! Orders: which are legal, and what comes of them.

use linstock_battle::grid::{Facing, Square};
use linstock_battle::{Attack, Game};
use linstock_core::{Diagnostic, Fault, Result};
use linstock_engine::SeededDice;

use super::army::{CommanderId, Unit, UnitId};
use super::event::{Deed, Event};
use super::movement::Halt;
use super::position::{Phase, Position, Question};
use super::shorthand::{Drill, Group};
use super::sorts::Sort;
use super::{Umpire, command, contact, deployment, leeway, shooting, shorthand, turn};
use crate::terms::Stance;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Deploy {
        unit: UnitId,
        at: Square,
        facing: Facing,
    },
    Stance {
        unit: UnitId,
        stance: Sort<Stance>,
    },
    /// With no facing, the move is the cheapest. A stance is taken first.
    Move {
        unit: UnitId,
        to: Square,
        facing: Option<Facing>,
        stance: Option<Sort<Stance>>,
    },
    Mount {
        unit: UnitId,
        mounted: bool,
    },
    Fire {
        unit: UnitId,
        target: UnitId,
    },
    Attack {
        unit: UnitId,
    },
    Rally {
        unit: UnitId,
        by: CommanderId,
    },
    /// The same order for each unit of a group that can obey it.
    Each(Group, Drill),
    FollowUp,
    Retire,
    Stand,
    End,
}

impl Order {
    pub(crate) fn go(unit: UnitId, halt: Halt) -> Self {
        Self::Move { unit, to: halt.at, facing: Some(halt.facing), stance: None }
    }

    fn unit(self) -> Option<UnitId> {
        match self {
            Self::Deploy { unit, .. }
            | Self::Stance { unit, .. }
            | Self::Move { unit, .. }
            | Self::Mount { unit, .. }
            | Self::Fire { unit, .. }
            | Self::Attack { unit }
            | Self::Rally { unit, .. } => Some(unit),
            Self::Each(..) | Self::FollowUp | Self::Retire | Self::Stand | Self::End => None,
        }
    }

    /// The rule on when it may be given, if this is the wrong phase.
    fn mistimed(self, phase: Phase) -> Option<&'static str> {
        let (phases, rule): (&[Phase], _) = match self {
            Self::Deploy { .. } => (&[Phase::Deployment], "units are deployed before the first move"),
            Self::Stance { .. }
            | Self::Move { .. }
            | Self::Mount { .. }
            | Self::Each(_, Drill::Stance(_) | Drill::Advance(_)) => {
                (&[Phase::Movement], "stances are set and units move in the movement phase")
            }
            Self::Fire { .. } | Self::Each(_, Drill::Fire) => {
                (&[Phase::DefensiveFire, Phase::Combat], "shooting comes after movement")
            }
            Self::Attack { .. } | Self::Each(_, Drill::Attack) => {
                (&[Phase::Combat], "close combat comes after movement and defensive fire")
            }
            Self::Rally { .. } => (&[Phase::Rally], "rallies come after both sides have had their turn"),
            Self::End if phase == Phase::Deployment => (&[], "every unit must be deployed"),
            Self::End => return None,
            Self::FollowUp | Self::Retire | Self::Stand => {
                (&[], "that is a choice for just after a melee, if there is room for it")
            }
        };
        (!phases.contains(&phase)).then_some(rule)
    }
}

/// Only a refusal keeps an order off the list. Any other fault is reported when the order is given.
pub(crate) fn is_offered(allowed: Result<()>) -> bool {
    !allowed.is_err_and(|fault| fault.fault() == Fault::Refused)
}

impl Position {
    /// Adds what one unit may be told to do in this phase.
    pub(crate) fn orders_for(&self, unit: &Unit, orders: &mut Vec<Order>) {
        let id = unit.id;
        match self.phase {
            Phase::Deployment => self.deployments(unit, orders),
            _ if !unit.is_on_table() => {}
            Phase::Movement => self.moves(unit, orders),
            Phase::DefensiveFire | Phase::Combat => {
                if self.may_fire(unit, self.is_defensive_fire()).is_ok() {
                    let targets = self.targets(unit).filter(|target| is_offered(self.house_allows_fire(unit, target)));
                    orders.extend(targets.map(|target| Order::Fire { unit: id, target: target.id }));
                }
                if self.phase == Phase::Combat
                    && self.may_attack(unit).is_ok_and(|enemy| is_offered(self.house_allows_attack(unit, enemy)))
                {
                    orders.push(Order::Attack { unit: id });
                }
            }
            Phase::Rally => {
                let ralliers = self.ralliers(unit).filter(|_| is_offered(self.house_allows_rally(unit)));
                orders.extend(ralliers.map(|by| Order::Rally { unit: id, by }));
            }
            Phase::Nightfall => {}
        }
    }

    /// The answers to the question in hand: to move, and to stand.
    pub(crate) fn answers(&self) -> Option<[Order; 2]> {
        Some(match self.question? {
            Question::FollowUp { .. } => [Order::FollowUp, Order::Stand],
            Question::Tie { .. } => [Order::Retire, Order::Stand],
        })
    }

    pub(crate) fn list_orders(&self, orders: &mut Vec<Order>) {
        if let Some(answers) = self.answers() {
            return orders.extend(answers);
        }
        self.army(self.side).for_each(|unit| self.orders_for(unit, orders));
        orders.extend((self.phase != Phase::Deployment).then_some(Order::End));
    }

    /// One of a random unit's orders, or the end of the phase, without listing them all.
    pub(crate) fn random_order(&self, dice: &mut SeededDice, spare: &mut Vec<Order>) -> Option<Order> {
        let units = &self.setting.army(self.side).units;
        if self.question.is_some() || self.phase == Phase::Deployment {
            self.list_orders(spare);
        }
        // A unit weighs about as many orders as it has, so that `end` is as likely as any one of them.
        let weight = if self.phase == Phase::Movement { 6 } else { 1 };
        while spare.is_empty() {
            match units.get((dice.below(weight * units.len() as u32 + 1) / weight) as usize) {
                Some(unit) => self.orders_for(self.unit(*unit), spare),
                None => spare.push(Order::End),
            }
        }
        spare.get(dice.below(spare.len() as u32) as usize).copied()
    }

    /// Refuses an order that comes at the wrong time, or for a unit that the player cannot command.
    pub(crate) fn check_turn(&self, order: Order) -> Result<()> {
        if let Some(([moving, standing], question)) = self.answers().zip(self.question) {
            if order == moving || order == standing {
                return Ok(());
            }
            let rule = format!("{} must first settle the melee just fought", self.name(question.unit()));
            return Err(Diagnostic::refused(rule).hint(format!("order `{}` or `stand`", self.write(&moving))));
        }
        let now = || format!("this is the {} phase for {}", self.phase(), self.setting.army(self.side).name);
        if let Some(rule) = order.mistimed(self.phase) {
            let next =
                if self.phase == Phase::Deployment { "`deploy UNIT at SQUARE` places one" } else { "`end` ends it" };
            return Err(Diagnostic::refused(format!("{rule}, and {}", now())).hint(next));
        }
        match order.unit().map(|unit| self.unit(unit)) {
            Some(unit) if unit.side != self.side => {
                self.barred(unit, "act", Err("it is on the other side")).map_err(|it| it.hint(now()))
            }
            Some(unit) if unit.is_lost() => self.barred(unit, "act", Err("it has been destroyed")),
            Some(unit) if unit.is_waiting() && unit.in_reserve => self.barred(unit, "act", Err("it has yet to arrive")),
            Some(unit) if unit.is_waiting() && self.phase != Phase::Deployment => {
                self.barred(unit, "act", Err("it is not on the table"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_order(&self, order: Order) -> Result<()> {
        self.check_turn(order)?;
        let Some(unit) = order.unit().map(|unit| self.unit(unit)) else {
            return if let Order::Each(group, drill) = order { self.check_each(group, drill) } else { Ok(()) };
        };
        let may_take = |stance| {
            let name = self.numbers().stances.name(stance);
            self.barred(unit, &format!("take the {name} stance"), self.may_take(unit, stance))
        };
        match order {
            Order::Deploy { at, .. } => self.barred(unit, &format!("deploy at {at}"), self.may_deploy(unit, at)),
            Order::Stance { stance, .. } => may_take(stance),
            Order::Move { to, facing, stance, .. } => {
                stance.filter(|stance| *stance != unit.stance).map(may_take).transpose()?;
                let taken = unit.taking(stance.unwrap_or(unit.stance));
                self.route(&taken, &*self.known_leeway(&taken)?, to, facing).map(drop)
            }
            Order::Mount { mounted, .. } => {
                self.barred(unit, if mounted { "mount" } else { "dismount" }, self.may_mount(unit, mounted)).map(drop)
            }
            Order::Fire { target, .. } => {
                self.barred(unit, "fire", self.may_fire(unit, self.is_defensive_fire()))?;
                self.barred(unit, &format!("fire at {}", self.name(target)), self.may_aim(unit, self.unit(target)))?;
                self.house_allows_fire(unit, self.unit(target))
            }
            Order::Attack { .. } => self.house_allows_attack(unit, self.barred(unit, "attack", self.may_attack(unit))?),
            Order::Rally { by, .. } => {
                self.barred(unit, "be rallied", self.may_rally(unit, by)).and_then(|()| self.house_allows_rally(unit))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn prospects(&self, order: Order) -> Result<Vec<Attack>> {
        Ok(match order {
            Order::Fire { unit, target } => vec![self.fire_in_prospect(self.unit(unit), self.unit(target))?],
            Order::Attack { unit } => vec![self.melee_in_prospect(self.unit(unit))?],
            Order::Rally { unit, .. } => vec![self.rally_in_prospect(self.unit(unit))?],
            Order::Each(group, drill) => {
                let orders = self.members(group).into_iter().filter_map(|unit| self.drilled(unit, drill).ok());
                orders.map(|order| self.prospects(order)).collect::<Result<Vec<_>>>()?.concat()
            }
            _ => Vec::new(),
        })
    }
}

/// Inputs typed after the order may change how far it can move, even in the same stance.
fn take_stance(umpire: &mut Umpire<'_>, unit: UnitId, stance: Sort<Stance>) -> Result<()> {
    let is_new = stance != umpire.game().unit(unit).stance;
    if is_new {
        umpire.emit(umpire.game().change_of_stance(unit, stance));
    }
    if is_new || umpire.game().has_typed_moves(umpire.game().unit(unit)) { leeway::renew(umpire, unit) } else { Ok(()) }
}

/// Carries out a legal order, and no more.
pub(crate) fn obey(umpire: &mut Umpire<'_>, order: Order) -> Result<()> {
    let game = umpire.game();
    let get = |id| *game.unit(id);
    match order {
        Order::Deploy { unit, at, facing } => {
            deployment::deploy(umpire, &get(unit), at, facing);
            turn::next_phase(umpire)?;
        }
        Order::Stance { unit, stance } => take_stance(umpire, unit, stance)?,
        Order::Move { unit, to, facing, stance } => {
            let stance = stance.unwrap_or(get(unit).stance);
            take_stance(umpire, unit, stance)?;
            let (game, mover) = (umpire.game(), umpire.game().unit(unit));
            let Halt { facing, spent, pace, .. } = game.route(mover, game.leeway(mover), to, facing)?;
            umpire.emit(Event::Unit(unit, Deed::Moved { to, facing, spent, pace }));
        }
        Order::Mount { unit, mounted } => {
            let spent = game.barred(&get(unit), "mount", game.may_mount(&get(unit), mounted))?;
            umpire.emit(Event::Unit(unit, Deed::Mounted { mounted, spent }));
            leeway::renew(umpire, unit)?;
        }
        Order::Fire { unit, target } => shooting::fire(umpire, &get(unit), &get(target))?,
        Order::Attack { unit } => contact::attack(umpire, &get(unit))?,
        Order::Rally { unit, by } => command::rally(umpire, &get(unit), by)?,
        Order::Each(group, drill) => shorthand::drill(umpire, group, drill)?,
        Order::FollowUp | Order::Retire | Order::Stand => contact::answer(umpire, order != Order::Stand),
        Order::End => turn::next_phase(umpire)?,
    }
    Ok(())
}
