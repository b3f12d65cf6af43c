//! The total of several parts of a record, worked out as one number.
//!
//! The dead and the wounded of two large volleys have millions of pairs of outcomes between them, but
//! their total has a few hundred values. So the parts are added up first, in each subroll. A called
//! procedure pools what it adds to those outputs in a slot of its own. If it does anything else with
//! one of them, as a house rule may, its parts are worked out together and added up afterwards.

use std::rc::Rc;

use linstock_core::host::{Host, Request};
use linstock_core::{Name, Result, Value};

use super::chances::Chances;
use super::explore::{Explorer, Scope};
use super::records::{Origin, pick};
use super::{Workings, convolve};
use crate::weight::Weight;
use crate::{Rulebook, limits, sums};

impl Scope<'_> {
    pub(super) fn touched_a_pooled_field(&self) -> bool {
        let Some((_, fields)) = self.pooled.split_last() else { return false };
        self.reads.iter().chain(self.undo.iter().map(|(slot, _)| slot)).any(|slot| fields.contains(slot))
    }
}

impl Explorer<'_, '_> {
    pub(super) fn add_parts(&mut self, record: i64, parts: Vec<Name>) -> Result<()> {
        let (declared, slots) = (self.scope.declared(), self.scope.pooled);
        let (pooled, apart): (Vec<Name>, Vec<Name>) =
            parts.into_iter().partition(|part| declared.find(part).is_some_and(|slot| slots.contains(&slot)));
        for part in apart {
            let more = self.part(record as usize, &part)?;
            self.answer(Request::Add(part, more), None)?;
        }
        if let Some(&pool) = slots.last().filter(|_| !pooled.is_empty()) {
            let more = self.total(record as usize, &pooled)?;
            let sum = sums::add_numbers(self.scope.read(pool), &more)?;
            self.scope.change(pool, sum);
        }
        Ok(())
    }
}

impl Workings {
    /// The chances of the total of some parts of a record, as lists of one. A part that it lacks is 0.
    pub(super) fn total(&mut self, book: &Rulebook, origin: &Rc<Origin>, parts: &[Name]) -> Result<Rc<Chances>> {
        let key = (Rc::clone(origin), parts.to_vec());
        if let Some(known) = self.memory.totals.get(&key) {
            return Ok(Rc::clone(known));
        }
        let chances = match &**origin {
            Origin::Times(each, count, zero) => {
                let total = |result: &Value| sums::total(parts.iter().map(|part| Ok(pick(result, part))));
                let zero = total(zero)?;
                let each = each.0.map(|result| sums::add_numbers(&zero, &total(result)?).map(|sum| [sum].into()))?;
                convolve::times(&each.reduced(), *count, &[zero], &mut self.budget)?
            }
            Origin::Sum(one, other) => {
                let (one, other) = (self.total(book, one, parts)?, self.total(book, other, parts)?);
                convolve::add(&one, &other, &mut self.budget)?
            }
            Origin::Call(procedure, values) => match self.pooled_call(book, *procedure, values, parts)? {
                Some(chances) => chances,
                None => self
                    .joint(book, origin, parts)?
                    .map(|each| sums::total(each.items().iter().cloned().map(Ok)).map(|sum| [sum].into()))?,
            },
        };
        let chances = self.memory.hold(chances)?;
        self.memory.totals.insert(key, Rc::clone(&chances));
        Ok(chances)
    }

    /// The total of some outputs of a procedure, or `None` if it needs them apart.
    fn pooled_call(
        &mut self,
        book: &Rulebook,
        procedure: usize,
        values: &[Value],
        outputs: &[Name],
    ) -> Result<Option<Chances>> {
        let fields = &book.procedure(procedure).fields;
        let slots: Vec<usize> =
            (0..fields.len()).filter(|slot| fields[*slot].is_output && outputs.contains(&fields[*slot].name)).collect();
        let (pool, goal) = (fields.len(), (procedure, [&slots[..], &[fields.len()]].concat(), None));
        let needs_parts = |it: &Self| it.plans.get(&goal).is_some_and(|worked| worked.plan.needs_parts);
        let is_repeated = (1..outputs.len()).any(|at| outputs[..at].contains(&outputs[at]));
        if needs_parts(self) || is_repeated || slots.iter().any(|slot| !fields[*slot].kind.is_numeric()) {
            return Ok(None);
        }
        if self.depth == limits::DEPTH {
            return Err(crate::roll::too_deep());
        }
        let start = sums::total(slots.iter().map(|slot| Ok(values[*slot].clone())))?;
        let is_whole = matches!(start, Value::Whole(_));
        let values = [values, &[start]].concat();
        self.depth += 1;
        let chances = self.with_plan(book, goal.clone(), &values, |worked, table| {
            let (weights, value) = worked.plan.table(table, &values);
            let outcome = |(state, weight): &(u32, Weight)| {
                let total = value(*state, pool);
                ([if is_whole { total.simplified() } else { total.clone() }].into(), weight.clone())
            };
            Ok(Chances::new(weights.each.iter().map(outcome).collect(), weights.total.clone()).reduced())
        });
        self.depth -= 1;
        if needs_parts(self) { Ok(None) } else { chances.map(Some) }
    }
}
