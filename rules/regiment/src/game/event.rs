//! The facts of a battle: what each changes, and how it is told. Saves hold these by name.

use linstock_battle::grid::Square;
use linstock_battle::{Side, Verdict};
use linstock_core::{Effort, Name};
use serde::{Deserialize, Serialize};

use super::order::Task;
use super::scenario::Setup;
use super::survey::{Finding, Patch, Survey};
use super::unit::{Fight, State, Unit};
use super::{Phase, Regiment};
use crate::combat::Formation;

/// Something that happens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Event {
    /// A side's turn begins, with so many orders to issue.
    Turn {
        turn: u32,
        side: Side,
        orders: u32,
    },
    /// The turn passes, so that house rules know whose staff confers. [`Event::Turn`] follows.
    Handover {
        turn: u32,
        side: Side,
    },
    Phase(Phase),
    OrdersLeft(u32),
    Unit(usize, Change),
    /// How far house rules let a unit move.
    Allowed {
        unit: usize,
        #[serde(flatten)]
        finding: Finding,
    },
    /// What they make some squares cost it.
    Going {
        unit: usize,
        patch: Patch,
        #[serde(flatten)]
        finding: Finding,
    },
    /// Only older saves have this, in place of the action's own event.
    Taken {
        objective: usize,
        by: Side,
    },
    Ended {
        winner: Option<Side>,
        why: String,
    },
    /// The result is set aside.
    Resumed,
}

/// Something that happens to one unit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Change {
    Ordered(Task<Name>),
    Formed(Name),
    Mounted(bool),
    Marched(Square),
    /// Its move came to nothing.
    Halted,
    Advanced(Square),
    Retreated(Square),
    /// By the umpire.
    Placed(Square),
    Ammunition(u32),
    Attacked(Square),
    Replied,
    /// Losses that wait for combat to be resolved.
    Hit {
        men: u32,
        from: Square,
        beaten: bool,
    },
    /// A house rule takes back some of those losses.
    Spared(u32),
    Unbeaten,
    /// What a house rule's order costs it, where that is not one of the staff's orders.
    Spent(Effort),
    Men(u32),
    Became(State),
    /// It comes on from reserve.
    Arrived(Square),
    /// It leaves with its broken brigade.
    Withdrew,
}

/// A count as events hold it.
pub(super) fn count(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}

impl Regiment {
    pub(super) fn apply_event(&mut self, event: &Event) {
        match *event {
            Event::Turn { turn, side, orders } => {
                (self.turn, self.side, self.phase, self.orders_left) = (turn, side, Phase::Orders, orders);
                self.issued.clear();
                let own = self.surveys.iter_mut().filter(|(unit, _)| self.setup.cards[**unit].side == side);
                own.for_each(|(_, survey)| survey.lapse());
                for (unit, card) in self.units.iter_mut().zip(&self.setup.cards) {
                    unit.order = unit.order.filter(|task| *task == Task::Ready && card.side != side);
                    (unit.destination, unit.fight) = (None, Fight::default());
                }
            }
            Event::Handover { turn, side } => self.apply_event(&Event::Turn { turn, side, orders: 0 }),
            Event::Phase(phase) => {
                self.phase = phase;
                if phase == Phase::Move {
                    let own = self.units.iter_mut().zip(&self.setup.cards).filter(|(_, card)| card.side == self.side);
                    own.for_each(|(unit, _)| unit.marched = 0);
                }
            }
            Event::Allowed { unit, ref finding } => self.allow(unit, finding),
            Event::Going { unit, patch, ref finding } => self.find_going(unit, patch, finding),
            Event::OrdersLeft(orders) => self.orders_left = orders,
            Event::Unit(unit, ref change) => {
                let Some(changed) = self.units.get_mut(unit) else { return };
                changed.apply(change, self.turn, &self.setup);
                if let Change::Mounted(_) = change {
                    self.surveys.entry(unit).and_modify(Survey::forget_the_going);
                }
                if matches!(change, Change::Ordered(_)) {
                    self.orders_left = self.orders_left.saturating_sub(1);
                    self.issued.push(unit);
                }
            }
            Event::Taken { objective, by } => self.memory.hand_over(objective, by),
            Event::Resumed => self.verdict = None,
            Event::Ended { winner, ref why } => self.verdict = Some(Verdict::new(winner, why)),
        }
    }

    pub(super) fn tell_event(&self, event: &Event) -> Option<String> {
        match *event {
            Event::Turn { turn, side, orders } => {
                let opening =
                    if (turn, side) == (1, self.setup.first) { "The first turn goes" } else { "The turn passes" };
                let plural = if orders == 1 { "" } else { "s" };
                Some(format!("{opening} to {}, with {orders} order{plural} to issue.", self.side_name(side)))
            }
            Event::Unit(unit, ref change) => {
                let deed = self.units.get(unit)?.tell(change, self.phase)?;
                Some(format!("{} {deed}.", self.name(unit)))
            }
            _ => None,
        }
    }
}

impl Unit {
    fn apply(&mut self, change: &Change, turn: u32, setup: &Setup) {
        let shape = |name: Name| setup.shape(&name).unwrap_or(self.formation);
        match change.clone() {
            Change::Ordered(task) => {
                let task = task.map(shape);
                self.order = Some(task);
                self.destination = if let Task::Move(to) = task { Some(to) } else { None };
            }
            Change::Formed(formation) => self.formation = shape(formation),
            Change::Mounted(mounted) => self.mounted = mounted,
            Change::Marched(to) => {
                (self.marched, self.at, self.destination, self.moved_in) = (self.at.distance(to), to, None, Some(turn));
            }
            Change::Halted => self.destination = None,
            Change::Advanced(to) => {
                (self.at, self.fight.advanced, self.moved_in) = (to, true, Some(turn));
                self.marched += 1;
            }
            Change::Retreated(to) => self.at = to,
            Change::Placed(to) => (self.at, self.destination) = (to, None),
            Change::Ammunition(volleys) => self.ammunition = volleys.into(),
            Change::Attacked(square) => self.fight.attacked = Some(square),
            Change::Replied => self.fight.replied = true,
            Change::Hit { men, from, beaten } => {
                self.fight.losses += i64::from(men);
                self.fight.hurt_from.get_or_insert(from);
                self.fight.beaten |= beaten;
            }
            Change::Spared(men) => self.fight.losses = (self.fight.losses - i64::from(men)).max(0),
            Change::Unbeaten => self.fight.beaten = false,
            Change::Spent(Effort::Move) => self.fight.advanced = true,
            Change::Spent(_) => self.fight.spent = true,
            Change::Men(men) => self.men = men.into(),
            Change::Arrived(at) => (self.at, self.is_waiting) = (at, false),
            Change::Withdrew => (self.state, self.order, self.destination) = (State::Removed, None, None),
            Change::Became(State::Steady) => self.state = State::Steady,
            Change::Became(state) => (self.state, self.order, self.destination) = (state, None, None),
        }
    }

    fn tell(&self, change: &Change, phase: Phase) -> Option<String> {
        Some(match change.clone() {
            Change::Ordered(Task::Other) => return None,
            Change::Ordered(task) => format!("is ordered to {task}"),
            Change::Formed(formation) if formation == Formation::Skirmish.name() => "spreads out to skirmish".into(),
            Change::Formed(formation) => format!("forms {formation}"),
            Change::Mounted(mounted) => if mounted { "mounts" } else { "dismounts" }.into(),
            Change::Marched(to) => format!("moves from {} to {to}", self.at),
            Change::Arrived(at) => format!("arrives at {at}"),
            Change::Withdrew => "leaves the field".into(),
            Change::Halted => "finds its way blocked".into(),
            Change::Advanced(to) => format!("advances into {to}"),
            Change::Retreated(to) => format!("retreats to {to}"),
            Change::Ammunition(0) => "is out of ammunition".into(),
            Change::Ammunition(_) if phase == Phase::Move => "is resupplied".into(),
            Change::Men(men) if i64::from(men) < self.men => {
                let lost = self.men - i64::from(men);
                format!("loses {lost} {}, and has {men} left", if lost == 1 { "man" } else { "men" })
            }
            Change::Became(State::Steady) => "is back in good order".into(),
            Change::Became(State::Disordered) => "falls into disorder".into(),
            Change::Became(State::Immobile) => "cannot retreat, and is immobile".into(),
            Change::Became(State::Removed) if phase == Phase::Resolution => "cannot retreat, and is removed".into(),
            Change::Became(State::Removed) => "is removed".into(),
            Change::Became(State::Destroyed) => "is destroyed".into(),
            Change::Became(State::Surrendered) => "surrenders".into(),
            _ => return None,
        })
    }
}
