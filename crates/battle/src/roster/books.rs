//! Keeping the books: what each order does to the units' records.

use std::cmp::Ordering;
use std::sync::Arc;

use linstock_core::{Name, Result, Value};

use super::Roster;
use super::description::Deed;
use super::event::{Event, Fact};
use super::formula::Facts;
use super::orders::Act;
use crate::{Game, Side, Umpire, Verdict};

type Clerk<'a> = Umpire<'a, Roster>;

/// Rolls a deed, and enters what comes of it.
pub(super) fn perform(umpire: &mut Clerk<'_>, deed: &Deed, act: &Act) -> Result<()> {
    let (roster, muster) = (umpire.game(), Arc::clone(&umpire.game().muster));
    let situation = roster.situation(deed, act)?;
    let title = if umpire.is_telling() { roster.title(deed, act, situation.as_ref()) } else { String::new() };
    let roll = match situation {
        Some(situation) => match umpire.roll_for(muster.units[act.unit].side, act.parties(), &situation, title)? {
            None => return Ok(()),
            rolled => rolled.inspect(|_| deed.sums_up.iter().for_each(|clause| umpire.sum_up(clause))),
        },
        None => {
            umpire.emit(Event::Said(title));
            None
        }
    };
    for (test, remark) in if umpire.is_telling() { &deed.remarks[..] } else { &[] } {
        let facts = Facts { roll: roll.as_ref(), ..umpire.game().facts(act.pair()) };
        if test.holds(facts)? {
            umpire.emit(Event::Said(remark.said(&umpire.game().cast(act), facts)));
        }
    }
    let mut records = act.pair().map(|unit| umpire.game().units[unit].record.to_vec());
    for change in &deed.then {
        change.make(&muster.book, &muster.description.record, &mut records, roll.as_ref())?;
    }
    let [own, enemy] = records;
    if let Some(target) = act.target {
        enter(umpire, target, enemy)?;
    }
    enter(umpire, act.unit, own)
}

pub(super) fn set(umpire: &mut Clerk<'_>, unit: usize, settings: &[(usize, Value)]) -> Result<()> {
    let mut record = umpire.game().units[unit].record.to_vec();
    for (slot, value) in settings {
        record[*slot] = value.clone();
    }
    enter(umpire, unit, record)
}

pub(super) fn remove(umpire: &mut Clerk<'_>, unit: usize) -> Result<()> {
    let (muster, mut record) = (&umpire.game().muster, umpire.game().units[unit].record.to_vec());
    for slot in muster.description.reserves.iter().chain([&muster.description.strength]) {
        record[*slot] = 0.into();
    }
    enter(umpire, unit, record)
}

fn enter(umpire: &mut Clerk<'_>, unit: usize, record: Vec<Value>) -> Result<()> {
    let to = umpire.game().changes(unit, record)?;
    if !to.is_empty() {
        umpire.emit(Event::Changed { unit, to });
    }
    Ok(())
}

/// Puts every record in order without a word, with some fields at their defaults: `reset` has those of the side
/// that goes first, and then those of the other.
pub(super) fn tidy(umpire: &mut Clerk<'_>, reset: [&[usize]; 2]) -> Result<()> {
    for unit in 0..umpire.game().units.len() {
        let roster = umpire.game();
        let mut record = roster.units[unit].record.to_vec();
        for slot in reset[usize::from(roster.muster.units[unit].side != roster.first)] {
            record[*slot] = roster.muster.description.record[*slot].default.clone();
        }
        let to = roster.changes(unit, record)?;
        if !to.is_empty() {
            umpire.emit(Event::Tidied { unit, to });
        }
    }
    Ok(())
}

/// Hands over to the other side, and ends the turn once both have had theirs.
pub(super) fn end(umpire: &mut Clerk<'_>) -> Result<()> {
    let (muster, turn) = (Arc::clone(&umpire.game().muster), umpire.game().turn);
    if umpire.game().side == umpire.game().first {
        umpire.emit(Event::Passed { to: umpire.game().side.enemy(), turn });
        return tidy(umpire, [&[], &muster.description.each_own_turn]);
    }
    for deed in &muster.description.turn_ends {
        for unit in 0..muster.units.len() {
            let act = Act::alone(unit);
            if !umpire.game().units[unit].is_waiting && umpire.game().unmet(deed, act.pair())?.is_none() {
                perform(umpire, deed, &act)?;
            }
        }
    }
    if umpire.end_turn()? {
        umpire.emit(Event::TimeUp);
    }
    judge(umpire)?;
    if umpire.game().ending.is_some() { Ok(()) } else { next_turn(umpire) }
}

fn next_turn(umpire: &mut Clerk<'_>) -> Result<()> {
    let it = Arc::clone(&umpire.game().muster.description);
    umpire.emit(Event::Passed { to: umpire.game().first, turn: umpire.game().turn + 1 });
    tidy(umpire, [&[&it.each_turn[..], &it.each_own_turn].concat(), &it.each_turn])?;
    umpire.reinforce()
}

/// Goes on after a result, with the next turn if this one had ended.
pub(super) fn resume(umpire: &mut Clerk<'_>) -> Result<()> {
    let roster = umpire.game();
    if roster.time_is_up || roster.memory.action().has_ended(roster.turn) {
        umpire.emit(Event::Prolonged);
        next_turn(umpire)?;
    }
    judge(umpire)
}

/// Ends the battle if it is decided, or takes an ending back if the umpire has undone its cause.
pub(super) fn judge(umpire: &mut Clerk<'_>) -> Result<()> {
    umpire.break_brigades()?;
    let ending = umpire.judge(umpire.game().judgement())?;
    if ending != umpire.game().ending {
        umpire.emit(Event::Judged(ending));
    }
    Ok(())
}

impl Roster {
    /// How a record, after upkeep, differs from the unit's own.
    pub(super) fn changes(&self, unit: usize, record: Vec<Value>) -> Result<Vec<(Name, Fact)>> {
        let (description, mut records) = (&self.muster.description, [record, Vec::new()]);
        for change in &description.upkeep {
            change.make(&self.muster.book, &description.record, &mut records, None)?;
        }
        self.lose_with_strength(unit, &mut records[0])?;
        let fields = description.record.iter().zip(records[0].iter().zip(&*self.units[unit].record));
        Ok(fields
            .filter(|(_, (new, old))| new != old)
            .map(|(field, (new, _))| (field.name.clone(), Fact::of(new)))
            .collect())
    }

    /// A unit that has lost strength has no more of these counts to each base than it had, rounding up.
    /// A count that the order has itself changed stands.
    fn lose_with_strength(&self, unit: usize, record: &mut [Value]) -> Result<()> {
        let (before, now) = (self.strength(unit), self.muster.strength_in(record));
        for &slot in &self.muster.description.lost_with_strength {
            if now < before && record[slot] == self.units[unit].record[slot] {
                let count: i64 = record[slot].to()?;
                record[slot] = count.min((count + before - 1) / before * now).into();
            }
        }
        Ok(())
    }

    /// A side's strength now, and at the start.
    pub(super) fn army(&self, side: Side) -> (i64, i64) {
        let at_first = |unit: usize| self.muster.strength_in(&self.muster.units[unit].record);
        (self.muster.of(side).map(|unit| self.strength(unit)).sum(), self.muster.of(side).map(at_first).sum())
    }

    /// The percentage of its strength whose loss breaks a side.
    pub(super) fn breaks_at(&self, side: Side) -> i64 {
        self.memory.action().breaks_at(side).unwrap_or(self.muster.description.limits.breaks_at)
    }

    fn judgement(&self) -> Option<Verdict> {
        let (muster, armies) = (&self.muster, Side::BOTH.map(|side| self.army(side)));
        let what = muster.description.record[muster.description.strength].name.replace('_', " ");
        let losses = |side: Side| {
            let (now, full) = armies[side.index()];
            format!("{} lost {} of {full} {what}", muster.sides[side.index()], (full - now).max(0))
        };
        let both = || format!("{}, and {}", losses(Side::First), losses(Side::Second));
        let (winner, why) = match Side::BOTH.map(|side| self.is_broken(side)) {
            [true, true] => (None, format!("both sides are broken; {}", both())),
            [true, false] => (Some(Side::Second), format!("{} and broke", losses(Side::First))),
            [false, true] => (Some(Side::First), format!("{} and broke", losses(Side::Second))),
            [false, false] if self.time_is_up => {
                let winner = match (armies[0].0 * armies[1].1).cmp(&(armies[1].0 * armies[0].1)) {
                    Ordering::Greater => Some(Side::First),
                    Ordering::Less => Some(Side::Second),
                    Ordering::Equal => None,
                };
                let own = || Verdict::new(winner, format!("time is up; {}", both()));
                return Some(self.memory.action().at_nightfall(self.turn, own));
            }
            [false, false] => return None,
        };
        Some(Verdict::new(winner, why))
    }
}
