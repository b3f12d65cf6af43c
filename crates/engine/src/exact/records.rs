//! Results whose parts are drawn only when a rule reads them.
//!
//! The dead and the wounded of a thousand muskets have a few hundred outcomes each, but hundreds of
//! thousands together. So reading one part branches on that part alone, and reading a second
//! branches on the two together, among the outcomes that agree with the first.

use std::rc::Rc;

use linstock_core::host::Body;
use linstock_core::ordering::InOrder;
use linstock_core::{Name, Result, Value};

use super::budget::Budget;
use super::chances::{Chances, Shared};
use super::explore::{Explorer, abandoned};
use super::{Workings, convolve};
use crate::rulebook::Call;
use crate::{Rulebook, sums};

/// Where a record's odds come from.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    /// The odds of one subroll, how many are added up, and the sum of none.
    Times(Shared, u32, Value),
    /// A procedure and its starting values.
    Call(usize, Vec<Value>),
    Sum(Rc<Origin>, Rc<Origin>),
}

/// A record on the path in hand.
#[derive(Debug)]
pub(super) struct Lazy {
    origin: Rc<Origin>,
    parts: Vec<Name>,
    /// The parts read so far, their values, and the turn that settled them.
    drawn: (Vec<Name>, Value, Option<usize>),
    /// It went into a sum that will be drawn without it.
    summed: bool,
    /// The two records that it is the sum of, if it must be drawn through them.
    through: Option<(usize, usize)>,
}

impl Lazy {
    fn is_untouched(&self) -> bool {
        self.drawn.0.is_empty() && !self.summed && self.through.is_none()
    }
}

impl Explorer<'_, '_> {
    fn record(&mut self, origin: Origin, parts: Vec<Name>, through: Option<(usize, usize)>) -> Value {
        let record = sums::record(self.records.len(), parts.iter());
        self.records.push(Lazy { origin: Rc::new(origin), parts, drawn: Default::default(), summed: false, through });
        record
    }

    pub(super) fn times(&mut self, key: Value, count: i64, body: Body<'_>) -> Result<Value> {
        let count = sums::check_count(count)?;
        let each = match self.subroll(key, &Value::Nothing, body) {
            // A roll would not run the body at all, so what is wrong with it does not matter.
            Err(fault) if count == 0 && fault.fault() != linstock_core::Fault::Abandoned => return Ok(0.into()),
            each => Shared(each?),
        };
        let zero = self.workings.memory.zero(&each)?;
        if let Value::Map(parts) = &zero {
            let parts = parts.keys().cloned().collect();
            return Ok(self.record(Origin::Times(each, count, zero), parts, None));
        }
        let origin = || Rc::new(Origin::Times(each, count, zero));
        let sum = self.turn(|it| it.workings.joint(it.scope.book, &origin(), &[Name::default()]))?;
        Ok(sum.items()[0].clone())
    }

    pub(super) fn call(&mut self, procedure: &str, inputs: Vec<(Name, Value)>) -> Result<Value> {
        let (book, asker, caller) = (self.scope.book, self.scope.procedure, self.scope.declared());
        let inherited = |name: &str| Some(self.scope.read(caller.find(name)?).clone());
        let Call::Made(called, values) = book.prepare_call(asker, procedure, inputs, inherited)? else {
            return Ok(Value::Nothing);
        };
        let parts = book.procedure(called).output_fields().map(|field| field.name.clone()).collect();
        let record = self.record(Origin::Call(called, values), parts, None);
        // The call may be refused even if none of its results is read.
        let origin = Rc::clone(&self.records[self.records.len() - 1].origin);
        self.workings.joint(book, &origin, &[])?;
        Ok(record)
    }

    pub(super) fn sum(&mut self, one: usize, other: usize) -> Result<Value> {
        let (a, b) = self.records.get(one).zip(self.records.get(other)).ok_or_else(sums::no_record)?;
        let apart = one != other && a.is_untouched() && b.is_untouched() && !self.workings.sums_through_parts;
        let mut parts = [&a.parts[..], &b.parts].concat();
        parts.order();
        parts.dedup();
        let origin = Origin::Sum(Rc::clone(&a.origin), Rc::clone(&b.origin));
        self.records[one].summed |= apart;
        self.records[other].summed |= apart;
        Ok(self.record(origin, parts, (!apart).then_some((one, other))))
    }

    /// The total of some parts, drawn as one number unless the rule also reads a part.
    pub(super) fn total(&mut self, number: usize, parts: &[Name]) -> Result<Value> {
        let has_parts = |it: &&mut Lazy| parts.iter().all(|part| it.parts.contains(part));
        let record = self.records.get_mut(number).filter(has_parts).ok_or_else(sums::no_record)?;
        if !record.is_untouched() || self.workings.sums_through_parts {
            return sums::total(parts.iter().map(|part| self.part(number, part)));
        }
        record.summed = true;
        let origin = Rc::clone(&record.origin);
        Ok(self.turn(|it| it.workings.total(it.scope.book, &origin, parts))?.items()[0].clone())
    }

    pub(super) fn part(&mut self, number: usize, name: &Name) -> Result<Value> {
        let record = self.records.get(number).ok_or_else(sums::no_record)?;
        if !record.parts.contains(name) {
            // It is a kept input. One that the dice do not change leaves the other parts free to be drawn apart.
            let origin = Rc::clone(&record.origin);
            let is_kept = |called: usize| {
                self.scope.book.procedure(called).fields.iter().any(|it| it.name == *name && it.kept.is_some())
            };
            if !matches!(*origin, Origin::Call(called, _) if is_kept(called)) {
                return Err(sums::no_record());
            }
            if let [(only, _)] =
                &self.workings.joint(self.scope.book, &origin, std::slice::from_ref(name))?.outcomes[..]
            {
                return Ok(only.items()[0].clone());
            }
        }
        let record = &self.records[number];
        if record.summed {
            // Its sum would not agree with it, so the whole calculation starts again the slower way.
            self.workings.sums_through_parts = true;
            return Err(abandoned());
        }
        if let Some((one, other)) = record.through {
            let mut part =
                |at: usize| if self.records[at].parts.contains(name) { self.part(at, name) } else { Ok(0.into()) };
            return sums::add_numbers(&part(one)?, &part(other)?);
        }
        let (drawn, known, earlier) = &record.drawn;
        if let Some(at) = drawn.iter().position(|part| part == name) {
            return Ok(known.items()[at].clone());
        }
        let parts = [&drawn[..], std::slice::from_ref(name)].concat();
        let (origin, known, earlier, turn) = (Rc::clone(&record.origin), known.clone(), *earlier, self.trail.passed());
        let values =
            self.narrow(known.items(), earlier.as_slice(), |it| it.workings.joint(it.scope.book, &origin, &parts))?;
        let value = values.items()[parts.len() - 1].clone();
        self.records[number].drawn = (parts, values, Some(turn));
        Ok(value)
    }
}

impl Workings {
    /// The chances of some parts of a record together, as lists. A part that it lacks is 0.
    pub(super) fn joint(&mut self, book: &Rulebook, origin: &Rc<Origin>, parts: &[Name]) -> Result<Rc<Chances>> {
        let key = (Rc::clone(origin), parts.to_vec());
        if let Some(known) = self.memory.joints.get(&key) {
            return Ok(Rc::clone(known));
        }
        let states = self.budget.states;
        self.budget.joined |= parts.len() > 1;
        let narrowed = |budget: &mut Budget| budget.states = if parts.len() > 1 { budget.joint } else { states };
        let chances = match &**origin {
            Origin::Call(procedure, values) => self.call(book, *procedure, values, parts),
            Origin::Times(each, count, zero) => {
                let picked = |result: &Value| parts.iter().map(|part| pick(result, part)).collect::<Vec<_>>();
                let zero = picked(zero);
                let listed = |result: &Value| {
                    let numbers =
                        picked(result).into_iter().zip(&zero).map(|(value, zero)| sums::add_numbers(zero, &value));
                    numbers.collect::<Result<Vec<_>>>().map(Value::from)
                };
                let each = each.0.map(listed)?.reduced();
                narrowed(&mut self.budget);
                convolve::times(&each, *count, &zero, &mut self.budget)
            }
            Origin::Sum(one, other) => {
                let (one, other) = (self.joint(book, one, parts)?, self.joint(book, other, parts)?);
                narrowed(&mut self.budget);
                convolve::add(&one, &other, &mut self.budget)
            }
        };
        self.budget.states = states;
        let chances = self.memory.hold(chances?)?;
        self.memory.joints.insert(key, Rc::clone(&chances));
        Ok(chances)
    }
}

/// A part of a map, or a bare number whatever the name.
pub(super) fn pick(result: &Value, part: &Name) -> Value {
    match result {
        Value::Map(parts) => parts.get(part).cloned().unwrap_or(0.into()),
        number => number.clone(),
    }
}
