//! The `general` bot. With no board to manoeuvre on, it makes the attack with the best odds until none is worth making.

use std::sync::{Arc, Weak};

use linstock_core::ordering::InOrder;
use linstock_core::{Result, Value};
use rustc_hash::FxHashMap;

use super::Roster;
use super::candidates::{Candidates, Run};
use super::muster::Muster;
use super::orders::{Act, Order};
use crate::bots::{are_large, facing};
use crate::house::is_offered;
use crate::{Adviser, Side};

/// The worth of each attack between units whose records have not changed since it was weighed.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    muster: Weak<Muster>,
    records: Vec<Arc<[Value]>>,
    worths: FxHashMap<Act, f64>,
}

impl Notes {
    fn bring_up_to(&mut self, roster: &Roster) {
        // What house rules keep is in no record.
        if roster.memory.is_active() || self.muster.as_ptr() != Arc::as_ptr(&roster.muster) {
            let records = vec![Arc::default(); roster.units.len()];
            *self = Self { muster: Arc::downgrade(&roster.muster), records, ..Self::default() };
        }
        for (unit, (known, now)) in self.records.iter_mut().zip(&roster.units).enumerate() {
            if *known != now.record {
                known.clone_from(&now.record);
                self.worths.retain(|act, _| !act.pair().contains(&unit));
            }
        }
    }
}

impl Roster {
    pub(super) fn best_order(&self, notes: &mut Notes, adviser: &mut Adviser) -> Result<Order> {
        let best = match self.is_large() {
            true => self.next_along_the_line(&self.candidates(), adviser)?,
            false => self.worth_making(notes, adviser)?.next().map(|(_, act)| act),
        };
        Ok(best.map_or(Order::End, Order::Act))
    }

    pub(super) fn is_large(&self) -> bool {
        are_large(Side::BOTH.map(|side| self.muster.of(side).count()))
    }

    /// Every attack that the side to act can gain by, with its worth, the best first.
    pub(super) fn worth_making(
        &self,
        notes: &mut Notes,
        adviser: &mut Adviser,
    ) -> Result<impl Iterator<Item = (f64, Act)> + use<'_>> {
        notes.bring_up_to(self);
        let weighed = self.weighed(self.candidates().all(), |act| match notes.worths.get(act) {
            Some(worth) => Ok(*worth),
            None => self.worth(act, adviser).inspect(|worth| _ = notes.worths.insert(act.clone(), *worth)),
        });
        Ok(self.legal(weighed?))
    }

    fn legal(&self, weighed: Vec<(f64, Act)>) -> impl Iterator<Item = (f64, Act)> {
        weighed.into_iter().filter(|(worth, act)| *worth > 0.0 && is_offered(self.check_act(act)))
    }

    /// The best attack of the next unit that has one worth making on the few enemies that it faces this turn.
    fn next_along_the_line<'a>(&self, candidates: &'a Candidates<'_>, adviser: &mut Adviser) -> Result<Option<Act>> {
        let line: Vec<usize> = self.muster.of(self.side).collect();
        let last = line.iter().rfind(|unit| self.units[**unit].acted[self.side.index()]);
        let is_ahead = |runs: &&[Run]| last.is_none_or(|last| runs[0].unit > *last);
        let passed = candidates.by_unit().filter(|runs| !is_ahead(runs));
        for runs in candidates.by_unit().filter(is_ahead).chain(passed) {
            let place = line.partition_point(|unit| *unit < runs[0].unit);
            let acts = |run: &'a Run| {
                let faced = facing(candidates.targets_of(run), place, line.len(), self.turn);
                faced.flat_map(move |target| candidates.offered(run, target))
            };
            // The odds of an attack that draws a reply cost far more, and it is seldom the better one.
            for is_safe in [true, false] {
                let is_so = |run: &&Run| candidates.deed(run).stakes.iter().all(|stake| stake.for_roller) == is_safe;
                let acts = runs.iter().filter(is_so).flat_map(acts);
                if let Some((_, best)) = self.legal(self.weighed(acts, |act| self.worth(act, adviser))?).next() {
                    return Ok(Some(best));
                }
            }
        }
        Ok(None)
    }

    /// Some attacks with their worth, the best first.
    fn weighed(
        &self,
        acts: impl Iterator<Item = Act>,
        mut worth: impl FnMut(&Act) -> Result<f64>,
    ) -> Result<Vec<(f64, Act)>> {
        let mut weighed = Vec::new();
        // A forecast counts the refusals that house rules make, so under them each order is checked.
        let is_allowed = |act: &Act| !self.memory.is_active() || is_offered(self.check_act(act));
        for act in acts.filter(|act| act.target.is_some() && is_allowed(act)) {
            match worth(&act) {
                Ok(worth) => weighed.push((worth, act)),
                Err(fault) if is_offered(self.check_act(&act)) => return Err(fault),
                Err(_) => {}
            }
        }
        weighed.order_by(|(one, _), (other, _)| other.total_cmp(one));
        Ok(weighed)
    }

    /// What an attack is expected to gain, less what it risks. One that is finished by hand is worth nothing.
    fn worth(&self, act: &Act, adviser: &mut Adviser) -> Result<f64> {
        let deed = self.deed(act)?;
        let situation = if deed.by_hand { None } else { self.situation(deed, act)? };
        let Some(situation) = situation else { return Ok(0.0) };
        deed.stakes.iter().map(|stake| adviser.worth(&situation, stake)).sum()
    }
}
