//! Stances, moving, turning and mounting.

use linstock_battle::grid::{Facing, Square};
use linstock_core::{Diagnostic, Result};

use super::Allowed;
use super::army::{Arm, Done, Pace, Unit};
use super::leeway::Leeway;
use super::order::Order;
use super::position::Position;
use super::sorts::Sort;
use crate::terms::{HORSE_CANNOT_DEFEND, Stance, Terrain};

/// Where a move ends, and what the unit will then have spent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Halt {
    pub(crate) at: Square,
    pub(crate) facing: Facing,
    pub(crate) spent: u8,
    pub(crate) pace: Pace,
    /// Whether the way here ends with a turn, so that another would lead nowhere new.
    has_turned: bool,
}

impl Halt {
    fn of(unit: &Unit) -> Self {
        Self { at: unit.at, facing: unit.facing, spent: unit.done.spent, pace: unit.done.pace, has_turned: false }
    }

    /// A unit as it would be here.
    pub(crate) fn reached_by(self, unit: &Unit) -> Unit {
        let done = Done { spent: self.spent, pace: self.pace, ..unit.done };
        Unit { at: self.at, facing: self.facing, done, ..*unit }
    }

    /// Adds this to the list, or puts it in place of a dearer way to the same square and facing.
    fn join(self, halts: &mut Vec<Self>) {
        match halts.iter_mut().rfind(|halt| (halt.at, halt.facing) == (self.at, self.facing)) {
            Some(halt) if (self.spent, self.pace) < (halt.spent, halt.pace) => *halt = self,
            Some(_) => {}
            None => halts.push(self),
        }
    }
}

impl Position {
    pub(crate) fn may_take(&self, unit: &Unit, stance: Sort<Stance>) -> Allowed {
        unit.suits(stance.like)?;
        match unit.done {
            _ if stance == unit.stance => Err("it is in that stance already"),
            Done { spent: 1.., .. } => Err("a stance is set before the unit moves"),
            Done { set_stance: true, .. } => Err("a stance is set once a turn"),
            _ => Ok(()),
        }
    }

    /// One square straight ahead, whatever it costs.
    fn step(&self, unit: &Unit, leeway: &Leeway, from: Halt) -> Allowed<Halt> {
        if !leeway.advances {
            return Err("in its stance a unit may only turn on the spot");
        }
        let terrain = self.map().going(from.at, from.facing, unit.stance == Stance::Marching)?;
        let at = from.at.step(from.facing);
        self.vacant(at)?;
        let cost = match leeway.toll(&self.setting, unit, from.at, from.facing) {
            Some(toll) => *toll.cost.as_ref().map_err(|_| "a house rule closes that ground to it")?,
            None => self.numbers().gait(unit).entering(terrain),
        };
        let spent = from.spent.saturating_add(cost);
        let pace = if terrain == Terrain::Rough { Pace::Slowed } else { from.pace };
        Ok(Halt { at, spent, pace, has_turned: false, ..from })
    }

    /// Everywhere that a unit can end its move, by the cheapest way. The first is where it stands.
    pub(crate) fn halts(&self, unit: &Unit, leeway: &Leeway) -> Vec<Halt> {
        self.halts_if(unit, leeway, |halt| self.opponent(&halt.reached_by(unit)).is_ok())
    }

    /// The same, as if an enemy stood wherever a charge might end.
    pub(crate) fn halts_at_the_gallop(&self, unit: &Unit, leeway: &Leeway) -> Vec<Halt> {
        self.halts_if(unit, leeway, |_| true)
    }

    fn halts_if(&self, unit: &Unit, leeway: &Leeway, makes_contact: impl Fn(&Halt) -> bool) -> Vec<Halt> {
        let (points, turning) = (leeway.points, self.numbers().gait(unit).turning);
        let mut halts = Vec::with_capacity(32);
        halts.push(Halt::of(unit));
        for spent in unit.done.spent..points {
            for known in 0..halts.len() {
                let from = halts[known];
                if from.spent != spent {
                    continue;
                }
                if let Some(next) = self.step(unit, leeway, from).ok().filter(|next| next.spent <= points) {
                    next.join(&mut halts);
                }
                let spent = spent.saturating_add(turning);
                if spent <= points && !from.has_turned {
                    for by in 1..=3 {
                        Halt { facing: from.facing.turned(by), spent, has_turned: true, ..from }.join(&mut halts);
                    }
                }
            }
        }
        if leeway.charge > 0 {
            self.add_charges(unit, leeway, &mut halts, makes_contact);
        }
        halts
    }

    /// The moves that need the charge points: straight on from a halt into contact, over good ground.
    fn add_charges(&self, unit: &Unit, leeway: &Leeway, halts: &mut Vec<Halt>, makes_contact: impl Fn(&Halt) -> bool) {
        let (points, extra) = (leeway.points, leeway.charge);
        for known in 0..halts.len() {
            let onward = std::iter::successors(Some(halts[known]), |from| self.step(unit, leeway, *from).ok());
            let last =
                onward.take_while(|halt| halt.pace == Pace::Plain && halt.spent <= points.saturating_add(extra)).last();
            if let Some(halt) = last.filter(|halt| halt.spent > points && makes_contact(halt)) {
                Halt { pace: Pace::Charge, ..halt }.join(halts);
            }
        }
    }

    /// What the unit will have spent once it has got on or off its horses.
    pub(crate) fn may_mount(&self, unit: &Unit, mounted: bool) -> Allowed<u8> {
        let spent = unit.done.spent.saturating_add(self.numbers().gait(unit).mounting);
        match () {
            () if unit.arm != Arm::Dragoons => Err("only dragoons mount and dismount"),
            () if unit.mounted == mounted => Err("it has done so already"),
            () if mounted && unit.stance == Stance::Defensive => Err(HORSE_CANNOT_DEFEND),
            () if spent > self.leeway(unit).points => Err("it has too few movement points left"),
            () => Ok(spent),
        }
    }

    pub(crate) fn moves(&self, unit: &Unit, orders: &mut Vec<Order>) {
        let id = unit.id;
        let stances = self.numbers().stances.all().filter(|stance| self.may_take(unit, *stance).is_ok());
        orders.extend(stances.map(|stance| Order::Stance { unit: id, stance }));
        orders.extend(self.halts(unit, self.leeway(unit))[1..].iter().map(|halt| Order::go(id, *halt)));
        orders.extend(self.may_mount(unit, !unit.mounted).map(|_| Order::Mount { unit: id, mounted: !unit.mounted }));
    }

    /// The cheapest move to a square, or the rule that forbids it.
    pub(crate) fn route(&self, unit: &Unit, leeway: &Leeway, to: Square, facing: Option<Facing>) -> Result<Halt> {
        let halts = self.halts(unit, leeway);
        let fits = |halt: &&Halt| halt.at == to && facing.is_none_or(|facing| facing == halt.facing);
        match halts.iter().filter(fits).min_by_key(|halt| halt.spent) {
            Some(halt) if *halt == halts[0] => self.barred(unit, "move", Err("it is there already, facing that way")),
            Some(halt) => Ok(*halt),
            None => Err(self.out_of_reach(unit, leeway, to, &halts)),
        }
    }

    fn out_of_reach(&self, unit: &Unit, leeway: &Leeway, to: Square, halts: &[Halt]) -> Diagnostic {
        let name = self.name(unit.id);
        let doing = match self.map().index(to) {
            _ if to == unit.at => "turn".to_owned(),
            Some(_) if halts.iter().any(|halt| halt.at == to) => format!("reach {to} and face that way"),
            Some(_) => format!("reach {to}"),
            None => "advance".to_owned(),
        };
        if let Some(rule) = self.obstacle(unit, leeway, to) {
            return Diagnostic::refused(format!("{name} cannot {doing}: {rule}"));
        }
        let (points, gait, stance) =
            (leeway.points, self.numbers().gait(unit), self.numbers().stances.name(unit.stance));
        let left = points.saturating_sub(unit.done.spent);
        let mut hint = format!(
            "units move straight ahead: a clear square costs {}, a rough one {} and a turn {}",
            gait.entering(Terrain::Clear.into()),
            gait.entering(Terrain::Rough.into()),
            gait.turning
        );
        let by_table =
            self.map().terrain(to).filter(|terrain| terrain.is_added()).map(|terrain| gait.entering(terrain));
        let toll = Facing::ALL.iter().find_map(|way| leeway.toll(&self.setting, unit, to.step(way.opposite()), *way));
        if let Some(cost) = toll.and_then(|toll| toll.cost.clone().ok()).or(by_table) {
            hint += &format!("; by a house rule, {to} costs {cost}");
        }
        if leeway.charge > 0 {
            hint.push_str("; a charge must end in contact, and enter no rough ground");
        }
        let rule = format!("it has {left} of its {points} movement points left, in {stance} stance");
        Diagnostic::refused(format!("{name} cannot {doing}: {rule}")).hint(hint)
    }

    /// What, besides a lack of points, lies on the straight way to a square or in it.
    fn obstacle<'a>(&self, unit: &Unit, leeway: &'a Leeway, to: Square) -> Option<&'a str> {
        if leeway.forbidden.is_some() {
            return leeway.forbidden.as_deref();
        }
        if unit.arm == Arm::FieldGuns && leeway.points == 0 {
            return Some("field guns never move or turn once deployed");
        }
        let Some(facing) = unit.at.way_to(to) else { return self.vacant(to).err().filter(|_| to != unit.at) };
        let mut halt = Halt { facing, ..Halt::of(unit) };
        while halt.at != to {
            if let Some(rule) =
                leeway.toll(&self.setting, unit, halt.at, facing).and_then(|toll| toll.cost.as_ref().err())
            {
                return Some(rule);
            }
            match self.step(unit, leeway, halt) {
                Ok(next) => halt = next,
                Err(rule) => return Some(rule),
            }
        }
        None
    }
}
