//! The `general` bot. With no board to manoeuvre on, it makes the attack with the best odds until none is worth making.

use std::sync::{Arc, Weak};

use linstock_core::{Result, Value};
use rustc_hash::FxHashMap;

use super::Roster;
use super::muster::Muster;
use super::orders::{Act, Order};
use crate::Adviser;
use crate::house::is_offered;

/// The worth of each attack between units whose records have not changed since it was weighed.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    muster: Weak<Muster>,
    records: Vec<Vec<Value>>,
    worths: FxHashMap<Act, f64>,
}

impl Notes {
    fn bring_up_to(&mut self, roster: &Roster) {
        // What house rules keep is in no record.
        if roster.memory.is_active() || self.muster.as_ptr() != Arc::as_ptr(&roster.muster) {
            let records = vec![Vec::new(); roster.units.len()];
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
        notes.bring_up_to(self);
        let mut weighed = Vec::new();
        // A forecast counts the refusals that house rules make, so under them each order is checked.
        let is_allowed = |act: &Act| !self.memory.is_active() || is_offered(self.check_act(act));
        for act in self.candidates().into_iter().filter(|act| act.target.is_some() && is_allowed(act)) {
            let known = notes.worths.get(&act).copied();
            let weigh = || self.worth(&act, adviser).inspect(|worth| _ = notes.worths.insert(act.clone(), *worth));
            match known.map_or_else(weigh, Ok) {
                Ok(worth) => weighed.push((worth, act)),
                Err(fault) if is_offered(self.check_act(&act)) => return Err(fault),
                Err(_) => {}
            }
        }
        weighed.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let best = weighed.into_iter().find(|(worth, act)| *worth > 0.0 && is_offered(self.check_act(act)));
        Ok(best.map_or(Order::End, |(_, act)| Order::Act(act)))
    }

    /// What an attack is expected to gain, less what it risks. One that is finished by hand is worth nothing.
    fn worth(&self, act: &Act, adviser: &mut Adviser) -> Result<f64> {
        let deed = self.deed(act)?;
        let Some(situation) = self.situation(deed, act)?.filter(|_| !deed.by_hand) else { return Ok(0.0) };
        deed.stakes.iter().map(|stake| adviser.worth(&situation, stake)).sum()
    }
}
