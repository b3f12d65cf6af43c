//! Odds already worked out, kept for other paths, steps and situations.

use std::rc::Rc;

use indexmap::IndexSet;
use linstock_core::{Name, Result, Throw, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::too_big;
use super::chances::{Chances, Shared, bulk};
use super::questions::Asked;
use super::records::Origin;
use crate::{limits, sums};

/// The odds of one subroll, for each set of values of the fields that it was seen to read.
type Variants = Vec<(Rc<[usize]>, FxHashMap<Vec<Value>, Rc<Chances>>)>;

#[derive(Debug, Default)]
pub(super) struct Memory {
    handfuls: FxHashMap<Throw, Rc<Chances>>,
    /// For each procedure, since its fields are its own.
    subrolls: Vec<FxHashMap<Value, Variants>>,
    zeros: FxHashMap<Shared, Value>,
    pub(super) joints: FxHashMap<(Rc<Origin>, Vec<Name>), Rc<Chances>>,
    pub(super) totals: FxHashMap<(Rc<Origin>, Vec<Name>), Rc<Chances>>,
    pub(super) asked: Asked,
    /// The places that [plain loops](super::rounds) have come to.
    places: IndexSet<[Value; 2], FxBuildHasher>,
    bytes: usize,
}

impl Memory {
    /// Roughly how much is held, here and in the plans.
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn count(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        let most = 4 * limits::TABLE_BYTES;
        if self.bytes > most { Err(too_big(&format!("more than {} MiB of memory", most >> 20))) } else { Ok(()) }
    }

    pub(super) fn hold(&mut self, chances: Chances) -> Result<Rc<Chances>> {
        self.count(chances.bytes())?;
        Ok(Rc::new(chances))
    }

    pub(super) fn handful(
        &mut self,
        throw: Throw,
        work: impl FnOnce(&Throw) -> Result<Chances>,
    ) -> Result<Rc<Chances>> {
        if let Some(known) = self.handfuls.get(&throw) {
            return Ok(Rc::clone(known));
        }
        let chances = self.hold(work(&throw)?)?;
        self.handfuls.insert(throw, Rc::clone(&chances));
        Ok(chances)
    }

    pub(super) fn number(&mut self, place: [Value; 2]) -> Result<Value> {
        let (number, is_new) = self.places.insert_full(place);
        if is_new {
            self.count(2 * self.places[number].iter().map(bulk).sum::<usize>())?;
        }
        Ok((number as i64).into())
    }

    pub(super) fn place(&self, number: &Value) -> Option<&[Value; 2]> {
        let Value::Whole(number) = number else { return None };
        self.places.get_index(*number as usize)
    }

    /// The sum of no subrolls with these odds.
    pub(super) fn zero(&mut self, each: &Shared) -> Result<Value> {
        if !self.zeros.contains_key(each) {
            self.zeros.insert(each.clone(), sums::zero(each.0.outcomes.iter().map(|(result, _)| result))?);
        }
        Ok(self.zeros[each].clone())
    }

    /// A subroll's odds with the fields at these values, and which of the fields they depend on.
    pub(super) fn recall(&self, procedure: usize, key: &Value, values: &[Value]) -> Option<(Rc<[usize]>, Rc<Chances>)> {
        self.subrolls.get(procedure)?.get(key)?.iter().find_map(|(reads, by_values)| {
            let chances = by_values.get(&reads.iter().map(|slot| values[*slot].clone()).collect::<Vec<_>>())?;
            Some((Rc::clone(reads), Rc::clone(chances)))
        })
    }

    pub(super) fn keep(
        &mut self,
        procedure: usize,
        key: Value,
        reads: Vec<usize>,
        values: &[Value],
        chances: Chances,
    ) -> Result<Rc<Chances>> {
        self.count(300 + bulk(&key) + chances.outcomes.iter().map(|(value, _)| bulk(value)).sum::<usize>())?;
        let chances = self.hold(chances)?;
        self.subrolls.resize_with(self.subrolls.len().max(procedure + 1), FxHashMap::default);
        let variants = self.subrolls[procedure].entry(key).or_insert_with(|| Vec::with_capacity(1));
        let at = variants.iter().position(|(known, _)| **known == *reads).unwrap_or_else(|| {
            variants.push((reads.as_slice().into(), FxHashMap::default()));
            variants.len() - 1
        });
        variants[at].1.insert(reads.iter().map(|slot| values[*slot].clone()).collect(), Rc::clone(&chances));
        Ok(chances)
    }
}
