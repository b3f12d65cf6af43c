//! Carrying a table of states through a procedure, one step at a time.
//!
//! A state holds only what earlier steps changed and later ones will read, so states merge early.
//! A step runs once for each set of values that it reads. Tables, states and results are numbered,
//! which makes the inner loop whole-number work, and lets situations that agree so far share it all.

use std::rc::Rc;

use indexmap::IndexSet;
use linstock_core::{Diagnostic, Fault, Name, Play, Result, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Workings;
use super::chances::bulk;
use super::explore::{Explorer, Scope, abandoned, every_path};
use crate::Rulebook;
use crate::weight::Weight;

type Numbered<T> = IndexSet<T, FxBuildHasher>;

/// Weights over a total, for things known by their number.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Weights {
    pub(super) each: Vec<(u32, Weight)>,
    pub(super) total: Weight,
}

/// The fields that a stage is known to read and to set.
#[derive(Debug, Clone, Default)]
struct Access {
    reads: Vec<usize>,
    sets: Vec<usize>,
}

/// What is wanted of a procedure: fields, and keys of a spread output (`None` for all). If the fields
/// end with one slot more than the procedure has, only their [total](super::totals) is wanted.
pub(super) type Goal = (usize, Vec<usize>, Option<Vec<Name>>);

/// How to work out some outputs of a procedure, with all that has been worked out so far.
#[derive(Debug)]
pub(super) struct Plan {
    goal: Goal,
    access: Vec<Access>,
    /// The first holds the one empty state; each later one holds what its stage leaves.
    layers: Vec<Layer>,
    stages: Vec<Stage>,
    layouts: usize,
    /// A total was wanted, but a stage touched one of its fields on its own.
    pub(super) needs_parts: bool,
}

/// The states that can stand between two stages.
#[derive(Debug, Default)]
struct Layer {
    /// The fields in each state.
    columns: Vec<usize>,
    states: Vec<Vec<Value>>,
    tables: Numbered<Weights>,
}

#[derive(Debug, Default)]
struct Stage {
    /// The fields that are wanted in or after this stage.
    live: Vec<bool>,
    /// What it depends on: fields fixed by the situation, and columns of the state.
    fixed: Vec<usize>,
    varying: Vec<usize>,
    /// The columns that pass through it, and the wanted fields that it may set.
    carried: Vec<usize>,
    sets: Vec<usize>,
    /// Lists of values of any of those four.
    lists: Numbered<Vec<Value>>,
    /// For each state before it, its varying and its carried list.
    split: Vec<(u32, u32)>,
    /// For a fixed and a varying list, the weight of each list that it sets.
    results: FxHashMap<(u32, u32), Rc<Weights>>,
    /// For a carried list and a list set, the state after it.
    joined: FxHashMap<(u32, u32), u32>,
    /// For a table before it and a fixed list, the table after it.
    tables: FxHashMap<(usize, u32), usize>,
    /// The fixed list of the last situation, which in a sweep is usually the next one's too.
    last_fixed: Option<u32>,
    sums: Vec<Weight>,
}

impl Plan {
    pub(super) fn new(book: &Rulebook, goal: Goal) -> Self {
        let procedure = book.procedure(goal.0);
        let slots = |names: &[Name]| names.iter().filter_map(|name| procedure.find(name)).collect();
        let declared = book.stages(goal.0).iter().map(|stage| match &procedure.steps[stage.step] {
            step if stage.house.is_none() => Access { reads: slots(&step.reads), sets: slots(&step.sets) },
            _ => Access::default(),
        });
        let fields = procedure.fields.len() + usize::from(goal.1.last() == Some(&procedure.fields.len()));
        let (layers, stages) = Default::default();
        let mut plan = Self { access: declared.collect(), goal, layers, stages, layouts: 0, needs_parts: false };
        plan.lay_out(fields);
        plan
    }

    /// Works out which fields each state must hold, and forgets everything else.
    fn lay_out(&mut self, fields: usize) {
        let mut live = vec![false; fields];
        self.goal.1.iter().for_each(|slot| live[*slot] = true);
        let mut live_after: Vec<Vec<bool>> = Vec::new();
        for access in self.access.iter().rev() {
            live_after.push(live.clone());
            access.reads.iter().for_each(|slot| live[*slot] = true);
        }
        let start = Weights { each: vec![(0, Weight::ONE)], total: Weight::ONE };
        self.layers =
            vec![Layer { columns: Vec::new(), states: vec![Vec::new()], tables: Numbered::from_iter([start]) }];
        self.stages.clear();
        self.layouts += 1;
        for (access, after) in self.access.iter().zip(live_after.into_iter().rev()) {
            let before = &self.layers[self.layers.len() - 1].columns;
            let sets: Vec<usize> = (0..fields).filter(|slot| after[*slot] && access.sets.contains(slot)).collect();
            // A field that is only sometimes set keeps its value otherwise, so it counts as read.
            let needs = |slot: &usize| access.reads.contains(slot) || sets.contains(slot);
            let columns = 0..before.len();
            let stage = Stage {
                live: (0..fields).map(|slot| after[slot] || access.reads.contains(&slot)).collect(),
                fixed: (0..fields).filter(|slot| needs(slot) && !before.contains(slot)).collect(),
                varying: columns.clone().filter(|at| needs(&before[*at])).collect(),
                carried: columns.filter(|at| after[before[*at]] && !sets.contains(&before[*at])).collect(),
                sets,
                ..Stage::default()
            };
            let columns = stage.carried.iter().map(|at| before[*at]).chain(stage.sets.iter().copied()).collect();
            self.layers.push(Layer { columns, ..Layer::default() });
            self.stages.push(stage);
        }
    }

    /// How often it has been laid out. Numbers from before the last time mean nothing.
    pub(super) fn layouts(&self) -> usize {
        self.layouts
    }

    /// The number of the last table for a situation.
    pub(super) fn run(&mut self, workings: &mut Workings, book: &Rulebook, values: &[Value]) -> Result<usize> {
        loop {
            let mut learnt = false;
            let mut stages = 0..self.stages.len();
            let table = stages.try_fold(0, |table, at| {
                self.pass(at, table, workings, book, values, &mut learnt).map_err(|fault| self.blame(book, at, fault))
            });
            if !learnt || self.needs_parts {
                return table;
            }
            self.lay_out(values.len());
        }
    }

    /// Names the step at which the odds grew too big, unless a script has named its line.
    fn blame(&self, book: &Rulebook, at: usize, fault: Diagnostic) -> Diagnostic {
        let procedure = book.procedure(self.goal.0);
        if fault.fault() != Fault::TooBig || fault.place().is_some() || procedure.spreads {
            return fault;
        }
        fault.about(format!("{}, step `{}`", procedure.name, procedure.steps[book.stages(self.goal.0)[at].step].name))
    }

    /// The wanted fields that no stage sets, and so come straight from the situation.
    pub(super) fn untouched(&self, values: &[Value]) -> Vec<Value> {
        let columns = &self.layers[self.stages.len()].columns;
        self.goal.1.iter().filter(|slot| !columns.contains(slot)).map(|slot| values[*slot].clone()).collect()
    }

    /// A last table, and a function that gives the value of a wanted field in each of its states.
    pub(super) fn table<'a>(
        &'a self,
        table: usize,
        values: &'a [Value],
    ) -> (&'a Weights, impl Fn(u32, usize) -> &'a Value) {
        let last = &self.layers[self.stages.len()];
        let value = |state: u32, slot: usize| match last.columns.iter().position(|column| *column == slot) {
            Some(at) => &last.states[state as usize][at],
            None => &values[slot],
        };
        (&last.tables[table], value)
    }

    /// Carries one table through one stage. Sets `learnt` if the stage touched an unforeseen field.
    fn pass(
        &mut self,
        at: usize,
        table: usize,
        workings: &mut Workings,
        book: &Rulebook,
        situation: &[Value],
        learnt: &mut bool,
    ) -> Result<usize> {
        let (stage, [before, after]) =
            (&mut self.stages[at], self.layers.get_disjoint_mut([at, at + 1]).expect("a layer each side"));
        let fixed = stage.fixed_list(situation);
        if let Some(known) = stage.tables.get(&(table, fixed)) {
            return Ok(*known);
        }
        for state in &before.states[stage.split.len()..] {
            let pick = |columns: &[usize]| columns.iter().map(|at| state[*at].clone()).collect();
            let (varying, carried) = (pick(&stage.varying), pick(&stage.carried));
            let split = (stage.number(varying), stage.number(carried));
            stage.split.push(split);
        }
        let incoming = &before.tables[table];
        let mut results = Vec::with_capacity(incoming.each.len());
        let mut values = Vec::new();
        for (state, _) in &incoming.each {
            let key = (fixed, stage.split[*state as usize].0);
            if !stage.results.contains_key(&key) {
                if values.is_empty() {
                    values = situation.to_vec();
                }
                for (slot, value) in before.columns.iter().zip(&before.states[*state as usize]) {
                    values[*slot] = value.clone();
                }
                let wanted = (&stage.live[..], self.goal.2.as_deref());
                let is_total = situation.len() > book.procedure(self.goal.0).fields.len();
                let pooled = if is_total { &self.goal.1[..] } else { &[] };
                let mut scope = Scope {
                    book,
                    procedure: self.goal.0,
                    values: &mut values,
                    wanted,
                    pooled,
                    reads: Vec::new(),
                    undo: Vec::new(),
                };
                let mut run = |explorer: &mut Explorer<'_, '_>| {
                    let ran = book.run(self.goal.0, at, &mut Play::new(explorer, false));
                    let set = Value::List(stage.sets.iter().map(|slot| explorer.scope.values[*slot].clone()).collect());
                    self.needs_parts |= explorer.scope.touched_a_pooled_field();
                    *learnt |= self.access[at].learn(explorer.scope);
                    if *learnt || self.needs_parts { Err(abandoned()) } else { ran.map(|()| set) }
                };
                let chances = every_path(workings, &mut scope, false, &mut run);
                let chances = chances
                    .and_then(|chances| if *learnt || self.needs_parts { Err(abandoned()) } else { Ok(chances) })?;
                workings.memory.count(chances.bytes())?;
                let each =
                    chances.outcomes.into_iter().map(|(set, weight)| (stage.number(set.items().to_vec()), weight));
                let result = Weights { each: each.collect(), total: chances.total };
                stage.results.insert(key, Rc::new(result));
            }
            results.push(Rc::clone(&stage.results[&key]));
        }
        let outgoing = stage.spread(incoming, &results, &mut after.states, workings)?;
        let number = after.tables.insert_full(outgoing).0;
        stage.tables.insert((table, fixed), number);
        Ok(number)
    }
}

impl Access {
    /// Undoes a path's changes, and says whether it touched any field not known to be touched.
    fn learn(&mut self, scope: &mut Scope<'_>) -> bool {
        let known = self.reads.len() + self.sets.len();
        for slot in scope.reads.drain(..) {
            self.reads.extend((!self.reads.contains(&slot)).then_some(slot));
        }
        for (slot, old) in scope.undo.drain(..) {
            self.sets.extend((!self.sets.contains(&slot)).then_some(slot));
            scope.values[slot] = old;
        }
        self.reads.len() + self.sets.len() > known
    }
}

impl Stage {
    fn number(&mut self, list: Vec<Value>) -> u32 {
        self.lists.insert_full(list).0 as u32
    }

    fn fixed_list(&mut self, situation: &[Value]) -> u32 {
        let values = || self.fixed.iter().map(|slot| &situation[*slot]);
        match self.last_fixed.filter(|last| values().eq(&self.lists[*last as usize])) {
            Some(last) => last,
            None => {
                let fixed = self.number(values().cloned().collect());
                *self.last_fixed.insert(fixed)
            }
        }
    }

    /// Shares each state's weight among its results, over a common denominator.
    fn spread(
        &mut self,
        incoming: &Weights,
        results: &[Rc<Weights>],
        states: &mut Vec<Vec<Value>>,
        workings: &mut Workings,
    ) -> Result<Weights> {
        let common = results.iter().rev().fold(Weight::ONE, |common, result| common.lcm(&result.total));
        let total = &incoming.total * &common;
        workings.budget.multiply(results.iter().map(|result| result.each.len()).sum(), &total, &common)?;
        // Taken out, so that an early return leaves no sums behind.
        let (mut sums, mut touched) = (std::mem::take(&mut self.sums), Vec::new());
        for ((state, weight), result) in incoming.each.iter().zip(results) {
            let (carried, share) = (self.split[*state as usize].1, weight * &(&common / &result.total));
            let known = states.len();
            for (set, weight) in &result.each {
                let next = *self.joined.entry((carried, *set)).or_insert_with(|| {
                    states.push([&self.lists[carried as usize][..], &self.lists[*set as usize]].concat());
                    states.len() as u32 - 1
                });
                sums.resize(sums.len().max(states.len()), Weight::ZERO);
                touched.extend(sums[next as usize].is_zero().then_some(next));
                sums[next as usize].add_product(&share, weight);
            }
            workings.budget.hold(touched.len(), total.bits())?;
            workings.memory.count(states[known..].iter().flatten().map(|value| 64 + bulk(value)).sum())?;
        }
        touched.sort_unstable();
        workings.memory.count(200 + touched.len() * (48 + 8 * total.words() as usize))?;
        let each = touched.into_iter().map(|state| (state, std::mem::take(&mut sums[state as usize]))).collect();
        self.sums = sums;
        Ok(Weights { each, total })
    }
}
