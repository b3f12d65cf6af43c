//! How often each house rule changes anything in a forecast.

use std::sync::{Arc, Mutex, PoisonError};

use linstock_core::{Diagnostic, Name};

/// What one house rule did in a forecast's games.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// The house rule.
    pub house: Name,
    /// The games in which it did any of the rest.
    pub games: u64,
    /// The rolls, moves and other questions in which it changed something.
    pub changes: u64,
    /// How many of its own orders were given.
    pub orders: u64,
    /// The turns in which it forbade something that might have been done.
    pub refusals: u64,
}

impl Effect {
    pub(crate) fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.changes += other.changes;
        self.orders += other.orders;
        self.refusals += other.refusals;
    }
}

/// One game's count for each house rule, with the last turn in which it refused. Only a forecast keeps one.
#[derive(Debug, Clone, Default)]
pub(crate) struct Effects(Option<Arc<Mutex<Counts>>>);

type Counts = Vec<(Effect, u32)>;

impl Effects {
    pub(crate) fn of(houses: &[Name]) -> Self {
        let each = houses.iter().map(|house| (Effect { house: house.clone(), ..Effect::default() }, 0));
        Self((!houses.is_empty()).then(|| Arc::new(Mutex::new(each.collect()))))
    }

    pub(crate) fn counted(&self) -> Vec<Effect> {
        let Some(all) = &self.0 else { return Vec::new() };
        all.lock().unwrap_or_else(PoisonError::into_inner).iter().map(|(effect, _)| effect.clone()).collect()
    }

    fn count(&self, house: &str, count: impl FnOnce(&mut Effect, &mut u32)) {
        let Some(all) = &self.0 else { return };
        let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((effect, refused_in)) = all.iter_mut().find(|(effect, _)| effect.house == house) {
            effect.games = 1;
            count(effect, refused_in);
        }
    }

    pub(super) fn changed(&self, houses: &[Name]) {
        houses.iter().for_each(|house| self.count(house, |effect, _| effect.changes += 1));
    }

    pub(super) fn ordered(&self, house: &str) {
        self.count(house, |effect, _| effect.orders += 1);
    }

    pub(super) fn refused(&self, rule: &Diagnostic, turn: u32) {
        if let Some(house) = rule.house() {
            self.count(house, |effect, last| effect.refusals += u64::from(std::mem::replace(last, turn) != turn));
        }
    }
}
