//! A script's own `for` and `while` loops, worked out round by round so that equal states merge.
//!
//! Unlike a subroll, such a loop may change fields. So a *place* in it is its state and the changes
//! that it has made so far, which are made good when it ends. Places go by their number in memory.

use std::collections::BTreeMap;
use std::rc::Rc;

use linstock_core::host::Body;
use linstock_core::{Diagnostic, Fault, Play, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::too_big;
use super::chances::Chances;
use super::explore::{Explorer, Scope, abandoned, every_path};
use super::loops::{self, Rounds};
use crate::limits;
use crate::weight::Weight;

/// A round with this many ways through, no two to the same place, is taken to be listing its dice.
const UNMERGED: usize = 5_000;
/// An opening with more states than this hardly merges, and is not worth keeping.
const WIDEST_OPENING: usize = 20_000;

struct Loop<'b> {
    key: Value,
    body: Body<'b>,
}

impl Explorer<'_, '_> {
    /// This path's answer to a [`Request::Loop`](linstock_core::host::Request::Loop).
    pub(super) fn merged_loop(
        &mut self,
        key: Value,
        start: Value,
        each: Option<Vec<Value>>,
        body: Body<'_>,
    ) -> Result<Value> {
        let last = self.turn(|it| {
            // A round can tell whether it is sealed, and which fields are wanted.
            let key = Value::from([key, it.sealed.into(), it.scope.wanted.0.to_vec().into()]);
            let whole = [Value::Nothing, key.clone(), start.clone(), each.clone().into()].into();
            it.remembered(whole, |it| {
                let start = it.workings.memory.number([start, Value::List([].into())])?;
                let mut rounds = Loop { key, body };
                let chances = match &each {
                    Some(each) => rounds.fold(it, start, each),
                    None => loops::solve(it, start, &mut rounds),
                };
                chances.or_else(|fault| match fault.fault() {
                    Fault::TooBig => Ok(Chances::certain(Value::Nothing)),
                    _ => Err(fault),
                })
            })
        })?;
        let Some([state, changes]) = self.workings.memory.place(&last) else { return Ok(Value::Nothing) };
        self.scope.apply(changes);
        Ok([state.clone()].into())
    }

    /// This path's answer to a [`Request::Opening`](linstock_core::host::Request::Opening).
    pub(super) fn opening(&mut self, key: Value, body: Body<'_>) -> Result<Value> {
        self.turn(|it| {
            it.remembered([Value::Nothing, key].into(), |outer| {
                let (mut states, mut will_do) = (FxHashSet::default(), true);
                // It is no part of how deep the rule itself nests.
                outer.workings.depth -= 1;
                let chances = every_path(outer.workings, outer.scope, true, &mut |inner| {
                    let state = body(&mut Play::new(inner, false), Value::Nothing)?;
                    states.insert(state.clone());
                    will_do &= state != Value::Nothing && states.len() <= WIDEST_OPENING;
                    if will_do { Ok(state) } else { Err(abandoned()) }
                });
                outer.workings.depth += 1;
                if will_do { chances } else { Ok(Chances::certain(Value::Nothing)) }
            })
        })
    }
}

impl Loop<'_> {
    fn round(&mut self, explorer: &mut Explorer<'_, '_>, place: &Value, item: &Value) -> Result<Rc<Chances>> {
        explorer.remembered([self.key.clone(), place.clone(), item.clone()].into(), |outer| {
            let memory = &outer.workings.memory;
            // Loops that hardly merge must leave room to be followed path by path.
            let found = memory.place(place).filter(|_| memory.bytes() < limits::LOOP_BYTES);
            let [state, changes] = found.cloned().ok_or_else(|| too_big("too much memory"))?;
            every_path(outer.workings, outer.scope, outer.sealed, &mut |inner| {
                let earlier = std::mem::take(&mut inner.scope.undo);
                inner.scope.apply(&changes);
                let next = (self.body)(&mut Play::new(inner, false), [state.clone(), item.clone()].into());
                let changes = inner.scope.take_back(earlier);
                match next?.items() {
                    [next] => Ok([inner.workings.memory.number([next.clone(), changes])?].into()),
                    _ => Ok(Value::Nothing),
                }
            })
        })
    }

    /// The chances of each place after a round for each item.
    fn fold(&mut self, explorer: &mut Explorer<'_, '_>, start: Value, each: &[Value]) -> Result<Chances> {
        let (mut places, mut total) = (FxHashMap::from_iter([(start, Weight::ONE)]), Weight::ONE);
        for item in each {
            let rounds = places.keys().map(|place| self.round(explorer, place, item)).collect::<Result<Vec<_>>>()?;
            let common = rounds.iter().fold(Weight::ONE, |common, round| common.lcm(&round.total));
            let budget = &mut explorer.workings.budget;
            let ways: usize = rounds.iter().map(|round| round.outcomes.len()).sum();
            budget.multiply(10 * places.len() + 2 * ways, &total, &common)?;
            let mut after: FxHashMap<Value, Weight> = FxHashMap::default();
            for ((place, weight), round) in places.iter().zip(rounds) {
                let share = weight * &(&common / &round.total);
                for (next, weight) in &round.outcomes {
                    after.entry(next.items().first().unwrap_or(place).clone()).or_default().add_product(&share, weight);
                }
            }
            if ways > UNMERGED.max(places.len()) && after.len() == ways {
                return Err(too_big("a state for every roll"));
            }
            (places, total) = (after, &total * &common);
            budget.hold(places.len(), total.bits())?;
        }
        Ok(Chances::new(places.into_iter().collect(), total).reduced())
    }
}

impl Rounds for Loop<'_> {
    fn next(&mut self, explorer: &mut Explorer<'_, '_>, place: &Value) -> Result<Rc<Chances>> {
        self.round(explorer, place, &Value::Nothing)
    }

    fn size(&self, explorer: &Explorer<'_, '_>, place: &Value) -> u64 {
        explorer.workings.memory.place(place).into_iter().flatten().map(loops::size).max().unwrap_or(0)
    }

    fn never_ends(&self, _: &Value) -> Diagnostic {
        Diagnostic::new("the loop can never end: it comes to a point from which no roll leads out")
            .hint("check that its test for the end can always come true")
    }
}

impl Scope<'_> {
    /// Makes changes that [`Scope::take_back`] listed.
    fn apply(&mut self, changes: &Value) {
        for change in changes.items() {
            if let [Value::Whole(slot), value] = change.items() {
                self.change(*slot as usize, value.clone());
            }
        }
    }

    /// Undoes the changes made since the `earlier` ones were set aside, and lists them in order of field.
    fn take_back(&mut self, earlier: Vec<(usize, Value)>) -> Value {
        let undo = std::mem::replace(&mut self.undo, earlier).into_iter();
        let changes: BTreeMap<usize, Value> =
            undo.map(|(slot, old)| (slot, std::mem::replace(&mut self.values[slot], old))).collect();
        Value::List(changes.into_iter().map(|(slot, value)| [(slot as i64).into(), value].into()).collect())
    }
}
