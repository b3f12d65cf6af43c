//! What may be ordered. The list of orders and the refusals come from the same tests.

use linstock_battle::grid::Square;
use linstock_core::{Diagnostic, Effort, Result};

use super::area::Area;
use super::ground::Ground;
use super::order::{Blow, Order, Task};
use super::terrain::Going;
use super::unit::{Arm, State};
use super::{Phase, Regiment};
use crate::combat::Formation;

/// Nothing, or the rule that forbids.
type Allowed<'a> = Result<(), &'a str>;

fn need(met: bool, rule: &str) -> Allowed<'_> {
    if met { Ok(()) } else { Err(rule) }
}

impl Regiment {
    pub(super) fn list_orders(&self, orders: &mut Vec<Order>) {
        let ground = Ground::of(self, self.side);
        self.army(self.side).for_each(|(unit, _)| self.orders_of(unit, &ground, orders));
        orders.push(Order::Done);
    }

    /// Adds what one unit may be told to do in this phase.
    pub(super) fn orders_of(&self, unit: usize, ground: &Ground, orders: &mut Vec<Order>) {
        match self.phase {
            Phase::Orders => orders.extend(self.tasks(unit, ground).map(|task| Order::Give(unit, task))),
            Phase::Combat => orders.extend(self.attacks_by(unit)),
            _ => orders.extend(self.may_advance(unit).is_ok().then_some(Order::Advance(unit))),
        }
    }

    /// Every task that a unit may be given.
    pub(super) fn tasks(&self, unit: usize, ground: &Ground) -> impl Iterator<Item = Task> {
        let free = self.may_take_an_order(unit).is_ok();
        let reach = if free && self.may_march(unit).is_ok() { self.reach(unit, ground) } else { Area::default() };
        let others = [Task::Mount, Task::Dismount, Task::Ready, Task::Resupply, Task::Reform];
        let others = self.setup.formations.iter().map(|(shape, _)| Task::Form(*shape)).chain(others);
        reach
            .squares()
            .map(Task::Move)
            .chain(others.filter(move |task| free && self.may_do(unit, *task, ground).is_ok()))
    }

    pub(super) fn attacks_by(&self, unit: usize) -> impl Iterator<Item = Order> {
        let blows = Blow::ALL.iter().filter(move |blow| self.may_strike(**blow, unit).is_ok());
        blows.flat_map(move |blow| {
            let targets = self.army(self.side.enemy()).filter(move |(target, _)| self.in_range(unit, *target));
            let targets = targets.filter(move |(target, _)| self.rule_against(*blow, unit, *target).is_none());
            targets.map(move |(target, _)| Order::Attack(*blow, unit, target))
        })
    }

    pub(super) fn check_order(&self, order: Order) -> Result<()> {
        let ground = Ground::of(self, self.side);
        let (unit, allowed) = match order {
            // How far it gets is known only when the question has been put again.
            Order::Give(unit, Task::Move(_)) if self.moves_on_other_terms(unit) => {
                (unit, self.may_take_an_order(unit).and(self.is_in_hand(unit)))
            }
            Order::Give(unit, task) => (unit, self.may_take_an_order(unit).and(self.may_do(unit, task, &ground))),
            Order::Attack(blow, unit, _) => (unit, self.may_strike(blow, unit)),
            Order::Advance(unit) => (unit, self.may_advance(unit)),
            Order::Done => return Ok(()),
        };
        let rule = self.may_act(unit).and(allowed).err().map(str::to_owned).or_else(|| match order {
            Order::Give(unit, Task::Move(to)) if !self.moves_on_other_terms(unit) => {
                self.why_not_there(unit, to, &ground)
            }
            Order::Attack(blow, unit, target) => self
                .why_not_at(unit, target)
                .or_else(|| Some(self.rule_against(blow, unit, target)?.message().to_owned())),
            _ => None,
        });
        rule.map_or(Ok(()), |rule| {
            Err(Diagnostic::refused(format!("{} cannot {}: {rule}", self.name(unit), self.verb(order))))
        })
    }

    fn may_act(&self, unit: usize) -> Allowed<'_> {
        need(!self.units[unit].is_lost(), "it is out of the battle")?;
        need(self.units[unit].is_on_board(), "it has yet to arrive")?;
        need(self.card(unit).side == self.side, "it is the other side's turn")
    }

    fn may_take_an_order(&self, unit: usize) -> Allowed<'static> {
        need(self.phase == Phase::Orders, "orders are issued at the start of a side's turn")?;
        need(self.orders_left > 0, "the staff has issued all its orders, and `done` carries them out")?;
        need(self.units[unit].order.is_none(), "a unit takes one order a turn")
    }

    fn is_in_hand(&self, unit: usize) -> Allowed<'static> {
        need(self.units[unit].state != State::Immobile, "it is immobile until an order reforms it")?;
        need(self.units[unit].is_steady(), "it is in disorder until it passes a discipline check")
    }

    /// Whether a unit still has what a house rule's order takes.
    pub(super) fn may_spend(&self, unit: usize, effort: Effort) -> Allowed<'static> {
        let it = &self.units[unit];
        self.is_in_hand(unit)?;
        match effort {
            Effort::Move if self.phase == Phase::Orders => self.may_take_an_order(unit),
            Effort::Move => need(it.moved_in != Some(self.turn) && !it.fight.advanced, "it has had its move this turn"),
            _ => need(it.fight.attacked.is_none() && !it.fight.spent, "a unit attacks once a turn"),
        }
    }

    fn may_do(&self, unit: usize, task: Task, ground: &Ground) -> Allowed<'_> {
        let (card, it) = (self.card(unit), &self.units[unit]);
        let in_touch =
            || need(ground.over(self.going(unit)).in_touch(it.at), "it has no line of communication to its own edge");
        if task != Task::Reform {
            self.is_in_hand(unit)?;
        }
        match task {
            Task::Move(_) => self.may_march(unit),
            Task::Form(formation) => {
                need(formation != it.formation, "it is in that formation already")?;
                card.drill.speed(formation, it.mounted).map(drop)
            }
            Task::Mount | Task::Dismount => {
                need(card.arm == Arm::Cavalry, "only cavalry have horses")?;
                need(it.mounted != (task == Task::Mount), if it.mounted { "it is mounted" } else { "it is on foot" })
            }
            Task::Ready if it.mounted => Ok(()),
            Task::Ready => self.can_shoot(unit),
            Task::Resupply => {
                need(it.ammunition < card.drill.ammunition, "it has all its ammunition").and_then(|()| in_touch())
            }
            Task::Other => Ok(()),
            Task::Reform => {
                need(it.state == State::Immobile, "only an immobile unit is reformed").and_then(|()| in_touch())
            }
        }
    }

    pub(super) fn reach(&self, unit: usize, ground: &Ground) -> Area {
        ground.reach(self.units[unit].at, self.speed(unit), self.going(unit))
    }

    pub(super) fn may_march(&self, unit: usize) -> Allowed<'_> {
        self.is_in_hand(unit)?;
        self.held_by(unit).map_or(Ok(()), Err)?;
        let rule =
            if self.units[unit].formation == Formation::Square { "a square does not move" } else { "its speed is 0" };
        need(self.speed(unit) > 0, rule)?;
        need(!self.rests(unit), "militia never move two turns running")
    }

    pub(super) fn rests(&self, unit: usize) -> bool {
        self.card(unit).drill.rests && self.units[unit].moved_in.is_some_and(|turn| turn + 1 == self.turn)
    }

    /// Refuses a move to a square that is not on offer.
    pub(super) fn check_move(&self, unit: usize, to: Square, ground: &Ground) -> Result<()> {
        let rule = self.may_march(unit).err().map(str::to_owned).or_else(|| self.why_not_there(unit, to, ground));
        rule.map_or(Ok(()), |rule| Err(Diagnostic::refused(format!("{} cannot move to {to}: {rule}", self.name(unit)))))
    }

    fn why_not_there(&self, unit: usize, to: Square, ground: &Ground) -> Option<String> {
        if self.reach(unit, ground).holds(to) {
            return None;
        }
        let (it, speed) = (&self.units[unit], self.speed(unit));
        let holder = self.on_board().find(|(_, other)| other.bound_for() == to);
        let moves = format!("it moves {} in {}", cards(speed), self.formation_name(unit));
        Some(match (holder, self.going(unit).cost(to)) {
            (Some((other, _)), _) if other == unit => "it is there already".to_owned(),
            (Some((other, _)), _) => format!("that square is taken by {}", self.name(other)),
            _ if it.at.distance(to) > speed => format!("{moves}, and that is {} away", it.at.distance(to)),
            (_, Err(rule)) => rule.clone(),
            _ if ground.reach(it.at, speed, &Going::default()).holds(to) => {
                format!("{moves}, and the ground on the way costs more or is closed to it")
            }
            _ => "a move cannot pass an enemy, and stops on coming within a card of a steady one".to_owned(),
        })
    }

    /// Whether it has the means to fire, ordered or not.
    pub(super) fn can_shoot(&self, unit: usize) -> Allowed<'_> {
        need(!self.troops(unit).is_limbered(), "guns in column are limbered")?;
        need(self.units[unit].ammunition > 0, "it has no ammunition until it is resupplied")
    }

    fn may_strike(&self, blow: Blow, unit: usize) -> Allowed<'_> {
        let (card, it) = (self.card(unit), &self.units[unit]);
        let too_soon = match (card.arm, it.order) {
            (Arm::Cavalry | Arm::Artillery, None) => "combat comes later, so order it `ready` and then say `done`",
            _ => "combat comes after orders and movement, so say `done` first",
        };
        need(self.phase != Phase::Orders, too_soon)?;
        need(self.phase == Phase::Combat, "this turn's combat is over")?;
        self.may_spend(unit, Effort::Attack)?;
        if blow == Blow::Charge {
            need(it.mounted, "only mounted cavalry charge")?;
            return need(matches!(it.order, Some(Task::Ready | Task::Move(_))), "it has no order to move or be ready");
        }
        need(card.arm == Arm::Infantry || it.is_ready(), "guns and cavalry fire only when ordered `ready`")?;
        self.can_shoot(unit)
    }

    pub(super) fn in_range(&self, unit: usize, target: usize) -> bool {
        self.reaches(self.card(unit).arm, self.units[unit].at.distance(self.units[target].at))
    }

    pub(super) fn reaches(&self, arm: Arm, range: i64) -> bool {
        if arm == Arm::Artillery { self.setup.charts.gun_ranges.contains(&range) } else { range == 1 }
    }

    fn why_not_at(&self, unit: usize, target: usize) -> Option<String> {
        let (name, range) = (self.name(target), self.units[unit].at.distance(self.units[target].at));
        let reach = match self.card(unit).arm {
            Arm::Artillery => self.setup.charts.gun_ranges.last().copied().unwrap_or(0),
            _ => 1,
        };
        match () {
            () if self.card(target).side == self.side => Some(format!("{name} is on its own side")),
            () if !self.units[target].is_on_board() => Some(format!("{name} {}", self.units[target].absence())),
            () if self.in_range(unit, target) => None,
            () => Some(format!("it reaches {}, and {name} is {range} away", cards(reach))),
        }
    }

    pub(super) fn may_advance(&self, unit: usize) -> Allowed<'_> {
        let it = &self.units[unit];
        need(self.phase == Phase::Advance, "an advance comes after combat is resolved")?;
        need(self.card(unit).arm != Arm::Artillery, "guns do not advance")?;
        need(!it.fight.advanced, "it has advanced already")?;
        let vacated = it.fight.attacked.is_some_and(|square| self.unit_at(square).is_none());
        need(vacated, "a unit advances only into the empty square of an enemy that it attacked")?;
        self.may_march(unit)?;
        need(it.order.is_some(), "only a unit under orders may move")?;
        it.fight.attacked.map_or(Ok(()), |to| self.going(unit).cost(to).as_ref().map(drop).map_err(String::as_str))
    }

    fn verb(&self, order: Order) -> String {
        match order {
            Order::Give(_, task) => self.setup.named(task).to_string(),
            Order::Attack(blow, ..) => blow.to_string(),
            Order::Advance(_) | Order::Done => "advance".to_owned(),
        }
    }
}

fn cards(count: i64) -> String {
    format!("{count} card{}", if count == 1 { "" } else { "s" })
}
