//! Exact odds: the rule that rolls, run over every roll.
//!
//! [`plan`] carries states from step to step. Within a step, [`explore`] runs the rule once for
//! each path through its branch points, and each branch point is a whole handful, subroll, sum,
//! loop or call whose chances are worked out once and kept in [`memory`].

mod budget;
mod chain;
mod chances;
mod convolve;
mod explore;
mod fold;
mod handful;
mod heaps;
mod ledger;
mod loops;
mod memory;
mod plan;
mod questions;
mod reader;
mod records;
mod rounds;
mod shapes;
mod stock;
mod totals;
mod trail;

use std::sync::Arc;

use linstock_core::{Fault, FieldSpec, Name, Result, Value};
use rustc_hash::FxHashMap;

pub(crate) use budget::Budget;
pub(crate) use chain::{Row, absorb};
pub(crate) use chances::Chances;
pub(crate) use explore::abandoned;
pub(crate) use fold::no_handful;
pub(crate) use handful::chances as handful_chances;
use memory::Memory;
use plan::{Goal, Plan};
pub(crate) use shapes::{Shapes, faces_of, zero_of};
pub(crate) use stock::{Possible, Stock, face};

use crate::odds::one_or_list;
use crate::weight::Weight;
use crate::{Distribution, Odds, Query, Rulebook, SeededDice, Situation, limits};

/// Above this, a calculator forgets its work between situations, so a sweep's memory is bounded.
const KEPT_BYTES: usize = 32 << 20;
/// The most rulebooks whose work is kept: enough for a comparison, at each scale that it tries.
const KEPT_BOOKS: usize = 128;

/// Works out exact odds, and keeps its workings for the next situation.
#[derive(Debug, Default)]
pub struct Calculator {
    books: Vec<(Rulebook, Workings)>,
}

/// All that has been worked out under one rulebook.
#[derive(Debug)]
struct Workings {
    memory: Memory,
    budget: Budget,
    plans: FxHashMap<Goal, Box<Worked>>,
    depth: usize,
    /// A rule read a record after adding it to another, so sums cannot be drawn on their own.
    sums_through_parts: bool,
    /// The procedures whose outputs proved too many to work out together.
    one_by_one: Vec<usize>,
    /// A rule has offered a choice.
    has_choices: bool,
}

/// A plan, and the odds already made from its tables.
#[derive(Debug)]
struct Worked {
    plan: Plan,
    odds: FxHashMap<(usize, Vec<usize>, Vec<Value>), Arc<Distribution>>,
}

impl Calculator {
    /// A calculator that has worked nothing out yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The exact odds of a situation.
    pub fn odds(&mut self, situation: &Situation, query: &Query) -> Result<Odds> {
        if let Some(aim) = &query.aim {
            return situation.best_odds(query, aim);
        }
        if self.books.len() > KEPT_BOOKS
            || self.books.iter().map(|(_, it)| it.memory.bytes()).sum::<usize>() > KEPT_BYTES
        {
            self.books.clear();
        }
        let at = self.books.iter().position(|(book, _)| book.is(situation.book())).unwrap_or_else(|| {
            self.books.push((situation.book().clone(), Workings::new(Budget::FULL)));
            self.books.len() - 1
        });
        let workings = &mut self.books[at].1;
        let odds = query.answered(situation.procedure(), |plain| {
            let through_parts = workings.sums_through_parts;
            match workings.outputs(situation, plain) {
                Err(fault) if fault.fault() == Fault::Abandoned && !through_parts => workings.outputs(situation, plain),
                outputs => outputs,
            }
        });
        Ok(Odds { is_undecided: workings.has_choices, ..odds? })
    }
}

impl Situation {
    /// Takes the rule through as many of its rolls as is quick, for the faults and warnings that seldom come up.
    pub fn rehearse(&self) -> Result<()> {
        const ROLLS: usize = 200;
        let outputs = self.procedure().fields.iter().enumerate().filter(|(_, field)| field.is_output);
        let (mut workings, goal) =
            (Workings::new(Budget::GLANCE), (self.index, outputs.map(|it| it.0).collect(), None));
        workings.sums_through_parts = true;
        match workings.with_plan(self.book(), goal, &self.values, |_, _| Ok(())) {
            Err(fault) if fault.fault() == Fault::TooBig => {
                let mut dice = SeededDice::new(1805);
                (0..ROLLS).try_for_each(|_| self.resolve(&mut dice).map(drop))
            }
            rehearsed => rehearsed,
        }
    }
}

impl Workings {
    fn new(budget: Budget) -> Self {
        let (memory, plans) = Default::default();
        Self { memory, budget, plans, depth: 0, sums_through_parts: false, one_by_one: Vec::new(), has_choices: false }
    }

    /// Tries every output in one pass, and takes them one by one if together they are too many.
    fn outputs(&mut self, situation: &Situation, query: &Query) -> Result<Vec<Arc<Distribution>>> {
        let procedure = situation.procedure();
        if procedure.spreads {
            return self.spread_outputs(situation, query);
        }
        let (slots, names): (Vec<usize>, Vec<Name>) = procedure
            .fields
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_output)
            .map(|(slot, it)| (slot, it.name.clone()))
            .unzip();
        let mut groups = query.resolve(&names)?;
        groups.iter_mut().flatten().for_each(|output| *output = slots[*output]);
        if groups.len() > 1 && !self.one_by_one.contains(&situation.index) {
            self.budget = Budget::TOGETHER;
            match self.groups(situation, &groups) {
                Err(fault) if fault.fault() == Fault::TooBig => self.one_by_one.push(situation.index),
                together => return together,
            }
        }
        self.budget = Budget::FULL;
        let each = groups.chunks(1).map(|group| self.groups(situation, group));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    fn groups(&mut self, situation: &Situation, groups: &[Vec<usize>]) -> Result<Vec<Arc<Distribution>>> {
        let (procedure, values) = (situation.procedure(), &situation.values);
        self.with_plan(situation.book(), (situation.index, groups.concat(), None), values, |worked, table| {
            let Worked { plan, odds } = worked;
            let distribution = |group: &Vec<usize>| {
                let known = odds.entry((table, group.clone(), plan.untouched(values))).or_insert_with(|| {
                    let (weights, value) = plan.table(table, values);
                    let named: Vec<&Name> = group.iter().map(|slot| &procedure.fields[*slot].name).collect();
                    let rows = weights.each.iter().map(|(state, weight)| {
                        (one_or_list(group.iter().map(|slot| value(*state, *slot).simplified())), weight)
                    });
                    Arc::new(Distribution::new(procedure, &named, rows, &weights.total))
                });
                Arc::clone(known)
            };
            Ok(groups.iter().map(distribution).collect())
        })
    }

    /// A script's outputs are known only by running it, so a pass that wants no key finds their names.
    fn spread_outputs(&mut self, situation: &Situation, query: &Query) -> Result<Vec<Arc<Distribution>>> {
        self.budget = Budget::TOGETHER;
        match self.spread(situation, (!query.is_all()).then(|| query.names()), query) {
            Err(fault) if fault.fault() == Fault::TooBig && self.budget.joined => self.budget = Budget::FULL,
            together => return together,
        }
        let outputs = self.spread(situation, Some(Vec::new()), query)?;
        let each = outputs.iter().map(|output| {
            let query = Query::all().joint(output.name().split(','));
            self.spread(situation, Some(query.names()), &query)
        });
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    fn spread(
        &mut self,
        situation: &Situation,
        keys: Option<Vec<Name>>,
        query: &Query,
    ) -> Result<Vec<Arc<Distribution>>> {
        let (procedure, values) = (situation.procedure(), &situation.values);
        let slot = procedure.fields.iter().position(|field| field.is_output).unwrap_or(0);
        self.with_plan(situation.book(), (situation.index, vec![slot], keys), values, |worked, table| {
            let (weights, value) = worked.plan.table(table, values);
            let rows = weights.each.iter().map(|(state, weight)| (std::slice::from_ref(value(*state, slot)), weight));
            Distribution::answer(procedure, query, &rows.collect::<Vec<_>>(), &weights.total)
        })
    }

    /// The chances of some outputs of a called procedure, as lists. An output that it lacks is 0.
    fn call(&mut self, book: &Rulebook, procedure: usize, values: &[Value], outputs: &[Name]) -> Result<Chances> {
        if self.depth == limits::DEPTH {
            return Err(crate::roll::too_deep());
        }
        let (fields, is_part) = (&book.procedure(procedure).fields, |it: &FieldSpec| it.is_output || it.kept.is_some());
        let slots: Vec<Option<usize>> =
            outputs.iter().map(|name| fields.iter().position(|field| is_part(field) && field.name == *name)).collect();
        self.depth += 1;
        let goal = (procedure, slots.iter().flatten().copied().collect(), None);
        let chances = self.with_plan(book, goal, values, |worked, table| {
            let (weights, value) = worked.plan.table(table, values);
            let outcome = |(state, weight): &(u32, Weight)| {
                let list = slots.iter().map(|slot| slot.map_or(0.into(), |slot| value(*state, slot).clone()));
                (Value::List(list.collect()), weight.clone())
            };
            Ok(Chances::new(weights.each.iter().map(outcome).collect(), weights.total.clone()).reduced())
        });
        self.depth -= 1;
        chances
    }

    /// Runs the plan for a goal, and reads its last table.
    fn with_plan<T>(
        &mut self,
        book: &Rulebook,
        goal: Goal,
        values: &[Value],
        read: impl FnOnce(&mut Worked, usize) -> Result<T>,
    ) -> Result<T> {
        // Taken out while it runs, since its steps may call procedures that need plans of their own.
        let mut worked = self
            .plans
            .remove(&goal)
            .unwrap_or_else(|| Box::new(Worked { plan: Plan::new(book, goal.clone()), odds: FxHashMap::default() }));
        let layout = worked.plan.layouts();
        let table = worked.plan.run(self, book, values);
        if worked.plan.layouts() != layout {
            worked.odds.clear();
        }
        let result = table.and_then(|table| read(&mut worked, table));
        self.plans.insert(goal, worked);
        result
    }
}
