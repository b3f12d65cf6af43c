//! Stances, moving, turning and mounting.

use linstock_core::{Diagnostic, Result};

use super::Allowed;
use super::army::{Arm, Done, Pace, Unit};
use super::order::Order;
use super::position::Position;
use super::square::{Facing, Square};
use crate::terms::{HORSE_CANNOT_DEFEND, Stance, Terrain};

/// Where a move ends, and what the unit will then have spent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Halt {
    pub(crate) at: Square,
    pub(crate) facing: Facing,
    pub(crate) spent: u8,
    pub(crate) pace: Pace,
}

impl Halt {
    fn of(unit: &Unit) -> Self {
        Self { at: unit.at, facing: unit.facing, spent: unit.done.spent, pace: unit.done.pace }
    }

    /// A unit as it would be here.
    pub(crate) fn reached_by(self, unit: &Unit) -> Unit {
        let done = Done { spent: self.spent, pace: self.pace, ..unit.done };
        Unit { at: self.at, facing: self.facing, done, ..*unit }
    }

    /// Adds this to the list, or puts it in place of a dearer way to the same square and facing.
    fn join(self, halts: &mut Vec<Self>) {
        match halts.iter_mut().find(|halt| (halt.at, halt.facing) == (self.at, self.facing)) {
            Some(halt) if (self.spent, self.pace) < (halt.spent, halt.pace) => *halt = self,
            Some(_) => {}
            None => halts.push(self),
        }
    }
}

impl Position {
    pub(crate) fn may_take(&self, unit: &Unit, stance: Stance) -> Allowed {
        unit.suits(stance)?;
        match unit.done {
            _ if stance == unit.stance => Err("it is in that stance already"),
            Done { spent: 1.., .. } => Err("a stance is set before the unit moves"),
            Done { set_stance: true, .. } => Err("a stance is set once a turn"),
            _ => Ok(()),
        }
    }

    fn points(&self, unit: &Unit) -> u8 {
        if unit.arm == Arm::FieldGuns { 0 } else { self.numbers().stance(unit.stance).points.of(unit.mounted) }
    }

    /// One square straight ahead, whatever it costs.
    fn step(&self, unit: &Unit, from: Halt) -> Allowed<Halt> {
        if !self.numbers().stance(unit.stance).advances {
            return Err("in its stance a unit may only turn on the spot");
        }
        let terrain = self.map().going(from.at, from.facing, unit.stance == Stance::Marching)?;
        let at = from.at.step(from.facing);
        self.vacant(at)?;
        let spent = from.spent.saturating_add(self.numbers().entering(terrain).of(unit.mounted));
        Ok(Halt { at, spent, pace: if terrain == Terrain::Rough { Pace::Slowed } else { from.pace }, ..from })
    }

    /// Everywhere that a unit can end its move, by the cheapest way. The first is where it stands.
    pub(crate) fn halts(&self, unit: &Unit) -> Vec<Halt> {
        self.halts_if(unit, |halt| self.opponent(&halt.reached_by(unit)).is_ok())
    }

    /// The same, as if an enemy stood wherever a charge might end.
    pub(crate) fn halts_at_the_gallop(&self, unit: &Unit) -> Vec<Halt> {
        self.halts_if(unit, |_| true)
    }

    fn halts_if(&self, unit: &Unit, makes_contact: impl Fn(&Halt) -> bool) -> Vec<Halt> {
        let (points, turning) = (self.points(unit), self.numbers().turning.of(unit.mounted));
        let mut halts = Vec::with_capacity(32);
        halts.push(Halt::of(unit));
        for spent in unit.done.spent..points {
            for known in 0..halts.len() {
                let from = halts[known];
                if from.spent != spent {
                    continue;
                }
                let turns = [1, 2, 3].map(|by| Halt { facing: from.facing.turned(by), spent: spent + turning, ..from });
                let next = self.step(unit, from).into_iter().chain(turns);
                next.filter(|halt| halt.spent <= points).for_each(|halt| halt.join(&mut halts));
            }
        }
        if unit.arm == Arm::Horse {
            self.add_charges(unit, &mut halts, makes_contact);
        }
        halts
    }

    /// The moves that need the charge points: straight on from a halt into contact, over good ground.
    fn add_charges(&self, unit: &Unit, halts: &mut Vec<Halt>, makes_contact: impl Fn(&Halt) -> bool) {
        let (points, extra) = (self.points(unit), self.numbers().stance(unit.stance).charge);
        for known in (0..halts.len()).filter(|_| extra > 0) {
            let onward = std::iter::successors(Some(halts[known]), |from| self.step(unit, *from).ok());
            let last = onward.take_while(|halt| halt.pace == Pace::Plain && halt.spent <= points + extra).last();
            if let Some(halt) = last.filter(|halt| halt.spent > points && makes_contact(halt)) {
                Halt { pace: Pace::Charge, ..halt }.join(halts);
            }
        }
    }

    /// What the unit will have spent once it has got on or off its horses.
    pub(crate) fn may_mount(&self, unit: &Unit, mounted: bool) -> Allowed<u8> {
        let spent = unit.done.spent.saturating_add(self.numbers().mounting.of(unit.mounted));
        match () {
            () if unit.arm != Arm::Dragoons => Err("only dragoons mount and dismount"),
            () if unit.mounted == mounted => Err("it has done so already"),
            () if mounted && unit.stance == Stance::Defensive => Err(HORSE_CANNOT_DEFEND),
            () if spent > self.points(unit) => Err("it has too few movement points left"),
            () => Ok(spent),
        }
    }

    pub(crate) fn moves(&self, unit: &Unit, orders: &mut Vec<Order>) {
        let id = unit.id;
        let stances = Stance::ALL.iter().filter(|stance| self.may_take(unit, **stance).is_ok());
        orders.extend(stances.map(|stance| Order::Stance { unit: id, stance: *stance }));
        orders.extend(self.halts(unit)[1..].iter().map(|halt| Order::go(id, *halt)));
        orders.extend(self.may_mount(unit, !unit.mounted).map(|_| Order::Mount { unit: id, mounted: !unit.mounted }));
    }

    /// The cheapest move to a square, or the rule that forbids it.
    pub(crate) fn route(&self, unit: &Unit, to: Square, facing: Option<Facing>) -> Result<Halt> {
        let halts = self.halts(unit);
        let fits = |halt: &&Halt| halt.at == to && facing.is_none_or(|facing| facing == halt.facing);
        match halts.iter().filter(fits).min_by_key(|halt| halt.spent) {
            Some(halt) if *halt == halts[0] => self.barred(unit, "move", Err("it is there already, facing that way")),
            Some(halt) => Ok(*halt),
            None => Err(self.out_of_reach(unit, to, &halts)),
        }
    }

    fn out_of_reach(&self, unit: &Unit, to: Square, halts: &[Halt]) -> Diagnostic {
        let name = self.name(unit.id);
        let doing = match self.map().index(to) {
            _ if to == unit.at => "turn".to_owned(),
            Some(_) if halts.iter().any(|halt| halt.at == to) => format!("reach {to} and face that way"),
            Some(_) => format!("reach {to}"),
            None => "advance".to_owned(),
        };
        if let Err(rule) = self.obstacle(unit, to) {
            return Diagnostic::refused(format!("{name} cannot {doing}: {rule}"));
        }
        let (points, numbers) = (self.points(unit), self.numbers());
        let left = points.saturating_sub(unit.done.spent);
        let cost = |terrain| numbers.entering(terrain).of(unit.mounted);
        let mut hint = format!(
            "units move straight ahead: a clear square costs {}, a rough one {} and a turn {}",
            cost(Terrain::Clear),
            cost(Terrain::Rough),
            numbers.turning.of(unit.mounted)
        );
        if unit.arm == Arm::Horse && numbers.stance(unit.stance).charge > 0 {
            hint.push_str("; a charge must end in contact, and enter no rough ground");
        }
        let rule = format!("it has {left} of its {points} movement points left, in {} stance", unit.stance);
        Diagnostic::refused(format!("{name} cannot {doing}: {rule}")).hint(hint)
    }

    /// What, besides a lack of points, lies on the straight way to a square or in it.
    fn obstacle(&self, unit: &Unit, to: Square) -> Allowed {
        if unit.arm == Arm::FieldGuns {
            return Err("field guns never move or turn once deployed");
        }
        let Some(facing) = unit.at.way_to(to) else { return if to == unit.at { Ok(()) } else { self.vacant(to) } };
        let mut halt = Halt { facing, ..Halt::of(unit) };
        while halt.at != to {
            halt = self.step(unit, halt)?;
        }
        Ok(())
    }
}
