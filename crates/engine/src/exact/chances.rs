//! Tables of chances: whole-number weights over one denominator, reduced once at the end.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use linstock_core::Value;
use rustc_hash::FxHashMap;

use crate::weight::Weight;

/// The chance of each value. Weights that come to less than `total` leave the rest unresolved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Chances {
    /// In order of value, with no weight of 0.
    pub(crate) outcomes: Vec<(Value, Weight)>,
    pub(crate) total: Weight,
}

impl Chances {
    /// Sorts the outcomes, and merges equal ones.
    pub(super) fn new(mut outcomes: Vec<(Value, Weight)>, total: Weight) -> Self {
        outcomes.retain(|(_, weight)| !weight.is_zero());
        outcomes.sort_by(|a, b| a.0.cmp(&b.0));
        outcomes.dedup_by(|later, first| {
            let equal = later.0 == first.0;
            if equal {
                first.1 += &later.1;
            }
            equal
        });
        Self { outcomes, total }
    }

    pub(super) fn certain(value: Value) -> Self {
        Self { outcomes: vec![(value, Weight::ONE)], total: Weight::ONE }
    }

    /// Cancels any common factor, which keeps later products short. A GCD of long numbers would
    /// cost more than it saved.
    pub(super) fn reduced(mut self) -> Self {
        let mut common = self.total.clone();
        if common.words() > 4 {
            return self;
        }
        for (_, weight) in &self.outcomes {
            common = common.gcd(weight);
            if common.is_one() {
                return self;
            }
        }
        self.outcomes.iter_mut().for_each(|(_, weight)| *weight = &*weight / &common);
        Self { total: &self.total / &common, ..self }
    }

    /// The chances of something that follows from the value.
    pub(super) fn map<E>(&self, change: impl Fn(&Value) -> Result<Value, E>) -> Result<Self, E> {
        let outcomes = self.outcomes.iter().map(|(value, weight)| Ok((change(value)?, weight.clone())));
        Ok(Self::new(outcomes.collect::<Result<_, E>>()?, self.total.clone()))
    }

    pub(super) fn unresolved(&self) -> f64 {
        (&self.total - &self.outcomes.iter().map(|(_, weight)| weight).sum()).over(&self.total)
    }

    /// Roughly the memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        200 + self.outcomes.len() * (128 + 8 * self.total.words() as usize)
    }
}

/// Chances that are told apart by their address, which is quick to hash.
#[derive(Debug, Clone)]
pub(super) struct Shared(pub(super) Rc<Chances>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).hash(state);
    }
}

/// Adds up fractions with a few different denominators, and brings them to one only at the end.
#[derive(Debug, Default)]
pub(super) struct Tally {
    by_total: FxHashMap<Weight, FxHashMap<Value, Weight>>,
    entries: usize,
    bytes: usize,
}

impl Tally {
    pub(super) fn add(&mut self, value: Value, weight: &Weight, total: Weight) {
        let words = total.words() as usize;
        let sum = self.by_total.entry(total).or_default().entry(value).or_insert_with_key(|value| {
            self.entries += 1;
            self.bytes += 8 * words + bulk(value);
            Weight::ZERO
        });
        *sum += weight;
    }

    pub(super) fn len(&self) -> usize {
        self.entries
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn finish(self) -> Chances {
        let common = self.by_total.keys().fold(Weight::ONE, |common, total| common.lcm(total));
        let mut outcomes = Vec::with_capacity(self.entries);
        for (total, weights) in self.by_total {
            let scale = &common / &total;
            let scaled =
                |(value, weight): (Value, Weight)| (value, if scale.is_one() { weight } else { &weight * &scale });
            outcomes.extend(weights.into_iter().map(scaled));
        }
        Chances::new(outcomes, common).reduced()
    }
}

/// Roughly the memory that a value holds.
pub(super) fn bulk(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::Text(text) => text.len(),
            Value::List(items) => items.iter().map(bulk).sum(),
            Value::Map(entries) => 256 + entries.iter().map(|(key, value)| key.len() + bulk(value)).sum::<usize>(),
            _ => 0,
        }
}
