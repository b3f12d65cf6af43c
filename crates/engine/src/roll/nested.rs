//! Rolling what nests: subrolls, sums, loops, calls, and the trials of a simulation.

use linstock_core::host::{self, Body};
use linstock_core::{Diagnostic, Name, Play, Result, Throw, Value};
use rustc_hash::FxHashMap;

use super::shortcuts::Node;
use super::{Dice, Event, Roller, SeededDice, Shortcuts, Tape, Wanted, count_dice, kept, outputs};
use crate::rulebook::Call;
use crate::{Situation, exact, limits, sums};

pub(crate) fn missing_body() -> Diagnostic {
    Diagnostic::new("a subroll or loop came without its code")
}

pub(crate) fn sealed(field: &str) -> Diagnostic {
    Diagnostic::new(format!("`{field}` cannot be changed inside a subroll or loop"))
        .hint("return the value, and make the change outside")
}

pub(crate) fn too_deep() -> Diagnostic {
    Diagnostic::new(format!("subrolls, loops and calls nest more than {} deep", limits::DEPTH))
        .hint("look for one that contains itself; `repeat_until` plays rounds without nesting")
}

/// The next reading on the tape, thrown now if the tape has run out.
#[inline]
pub(super) fn throw_on_tape(
    tape: &mut Tape,
    throw: &Throw,
    dice: &mut dyn Dice,
    faces: &mut Vec<i64>,
    thrown: &mut usize,
) -> Result<Value> {
    if tape.at == tape.throws.len() {
        count_dice(thrown, throw)?;
        faces.clear();
        dice.throw(Wanted { throw, purpose: "", step: "", house: None, who: None }, faces)?;
        tape.throws.push((throw.clone(), throw.read(faces)));
    }
    tape.at += 1;
    Ok(tape.throws[tape.at - 1].1.clone())
}

/// Rolls so many trials, and counts how often each list of outputs comes up.
pub(crate) fn tally(
    situation: &Situation,
    dice: &mut SeededDice,
    shortcuts: &mut Shortcuts,
    trials: u64,
) -> Result<Vec<(Value, u64)>> {
    let mut by_leaf: FxHashMap<usize, u64> = FxHashMap::default();
    let (mut counts, mut path) = (Vec::new(), Vec::new());
    let mut root = shortcuts.root(&Value::Nothing);
    for _ in 0..trials {
        if let Some(leaf) = shortcuts.glide(root, dice, &mut path) {
            *by_leaf.entry(leaf).or_default() += 1;
            continue;
        }
        let throws = shortcuts.throws_along(&path);
        let mut roller = Roller::new(situation, dice, shortcuts);
        roller.dice_thrown = throws.iter().map(|(throw, _)| throw.count as usize).sum();
        roller.tape = Some(Tape { throws, at: 0 });
        if let Some(leaf) = roller.walk(root)? {
            *by_leaf.entry(leaf).or_default() += 1;
            continue;
        }
        let run = |roller: &mut Roller<'_>| {
            Ok(outputs(situation.procedure(), roller.procedure(situation.index, situation.values.clone())?.0).into())
        };
        counts.push((roller.learn(&Value::Nothing, run)?, 1));
        root = shortcuts.root(&Value::Nothing);
    }
    counts.extend(by_leaf.into_iter().map(|(leaf, count)| (shortcuts.result(leaf).clone(), count)));
    Ok(counts)
}

impl Roller<'_> {
    /// Throws dice down a tree to a leaf. If it comes to a branch not yet known, it winds the tape back.
    #[inline]
    fn walk(&mut self, mut node: Option<u32>) -> Result<Option<usize>> {
        let Some(tape) = &mut self.tape else { return Ok(None) };
        let start = tape.at;
        while let Some(at) = node {
            match self.shortcuts.node(at) {
                Node::Leaf(leaf) => return Ok(Some(*leaf)),
                Node::Fork { throw, .. } => {
                    let reading = throw_on_tape(tape, throw, self.dice, &mut self.faces, &mut self.dice_thrown)?;
                    node = self.shortcuts.follow(at, &reading);
                }
            }
        }
        tape.at = start;
        Ok(None)
    }

    /// Runs code, and remembers its result for these dice unless it also depended on a field.
    fn learn(&mut self, key: &Value, run: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        let (start, reads) = (self.tape.as_ref().map_or(0, |tape| tape.at), self.reads);
        let result = run(self)?;
        if let Some(tape) = self.tape.as_ref().filter(|_| self.reads == reads) {
            self.shortcuts.learn(key, &tape.throws[start..tape.at], &result);
        }
        Ok(result)
    }

    /// Runs nested code, or skips it when sampling has seen these dice before.
    fn nested(&mut self, key: &Value, run: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        self.subrolls += 1;
        if self.subrolls > limits::SUBROLLS_PER_ROLL {
            let most = limits::SUBROLLS_PER_ROLL;
            return Err(Diagnostic::new(format!("one roll may have at most {most} subrolls, rounds and calls")));
        }
        if let Some(leaf) = self.walk(self.tape.as_ref().and_then(|_| self.shortcuts.root(key)))? {
            return Ok(self.shortcuts.result(leaf).clone());
        }
        if self.depth == limits::DEPTH {
            return Err(too_deep());
        }
        let context = self.enter()?;
        let outer = (std::mem::take(&mut self.records), std::mem::take(&mut self.takes));
        self.depth += 1;
        let result = self.learn(key, run);
        self.depth -= 1;
        (self.records, self.takes) = outer;
        result.and_then(|result| self.meet(context, || result.clone()).map(|()| result))
    }

    pub(super) fn subroll(&mut self, key: &Value, argument: Value, body: Body<'_>) -> Result<Value> {
        self.nested(key, |roller| {
            let (explaining, sealed) = (roller.diary.is_some(), std::mem::replace(&mut roller.frame.sealed, true));
            let result = body(&mut Play::new(roller, explaining), argument);
            roller.frame.sealed = sealed;
            result
        })
    }

    pub(super) fn times(&mut self, key: &Value, count: i64, body: Body<'_>) -> Result<Value> {
        let count = sums::check_count(count)?;
        // One roll may not show every key, or any at all, so the shape of the sum comes from the odds.
        if !self.shortcuts.zeros.contains_key(key) {
            let zero = exact::zero_of(self.book, self.frame.procedure, &self.frame.values, key, body);
            self.shortcuts.zeros.insert(key.clone(), zero);
        }
        let (mut sum, context) = (self.shortcuts.zeros[key].clone(), self.enter()?);
        for at in 1..=count {
            let (result, lines) = self.aside(|roller| roller.subroll(key, Value::Nothing, body))?;
            sum = Some(sums::add(&sum.map_or_else(|| sums::zero([&result].into_iter()), Ok)?, &result)?);
            self.meet(context, || [i64::from(at).into(), Value::from(sum.clone())].into())?;
            match &mut self.diary {
                Some(diary) if count == 1 => diary.lines.extend(lines),
                _ => self.write(|| Event::Part { title: format!("{at} of {count}").into(), lines, result }),
            }
        }
        Ok(self.keep(sum.unwrap_or(0.into())))
    }

    pub(super) fn repeat(&mut self, key: &Value, mut state: Value, body: Body<'_>) -> Result<Value> {
        let context = self.enter()?;
        for round in 1..=limits::ROUNDS {
            let key = [key.clone(), state.clone()].into();
            let (next, lines) = self.aside(|roller| roller.subroll(&key, state.clone(), body))?;
            let Some(next) = next.items().first() else {
                self.diary.iter_mut().for_each(|diary| diary.lines.extend(lines.iter().cloned()));
                return Ok(state);
            };
            state = next.clone();
            self.meet(context, || state.clone())?;
            self.write(|| Event::Part { title: format!("round {round}").into(), lines, result: state.clone() });
        }
        let fault = Diagnostic::new(format!("the loop has not ended after {} rounds", limits::ROUNDS));
        Err(fault.hint(format!("check that it can end from {}", linstock_core::names::shorten(&state.to_string()))))
    }

    pub(super) fn call(&mut self, procedure: &str, inputs: Vec<(Name, Value)>, title: Name) -> Result<Value> {
        let (book, party) = (self.book, host::party_of(&inputs));
        let title = if self.diary.is_some() { self.cast.fill(&title).into() } else { title };
        let call =
            book.prepare_call(self.frame.procedure, procedure, inputs, |name| Some(self.get(name).ok()?.1.clone()));
        let (called, values) = match call? {
            Call::Made(called, values) => (called, values),
            Call::Forbidden(house, rule) => {
                self.credit(&house);
                let note = Event::Note(format!("{title}: not done, since {}", rule.message()));
                self.diary.iter_mut().for_each(|diary| diary.write(Some(&house), note.clone()));
                return Ok(Value::Nothing);
            }
        };
        let declared = book.procedure(called);
        let key = if self.tape.is_some() {
            [(called as i64).into(), Value::Nothing, Value::from(values.clone())].into()
        } else {
            Value::Nothing
        };
        let results = self.nested(&key, |roller| {
            let cast = roller.diary.is_some().then(|| roller.cast.within(declared, party));
            let callers = cast.map(|cast| std::mem::replace(&mut roller.cast, cast));
            let (values, steps) = roller.procedure(called, values)?;
            roller.cast = callers.unwrap_or_default();
            roller.write(|| Event::Call { procedure: declared.name.clone(), title, steps });
            let (kept, names) =
                (Value::map(kept(declared, &values)), declared.output_fields().map(|it| it.name.clone()));
            Ok([Value::map(names.zip(outputs(declared, values))), kept].into())
        })?;
        let [outputs, kept] = results.to()?;
        self.last_kept = kept;
        Ok(self.keep(outputs))
    }
}
