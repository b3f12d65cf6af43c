//! Running a step or subroll once for every way that its dice can fall.

use std::rc::Rc;

use linstock_core::host::{Body, Host, Request};
use linstock_core::{Diagnostic, Fault, Name, Play, Procedure, Result, Value};

use super::budget::{hold_bytes, too_big};
use super::chances::{Chances, Tally};
use super::questions::Taken;
use super::records::Lazy;
use super::trail::Trail;
use super::{Workings, handful};
use crate::roll::{missing_body, sealed, too_deep};
use crate::{Rulebook, limits, sums};

/// A path with more forks than this is taken for open-ended dice.
const OPEN_ENDED: usize = 100;
/// Open-ended paths are given up below 10 to minus each of these powers in turn, while that stays cheap.
const CUT_OFFS: (i32, i32) = (6, 12);
/// Odds that leave more than this unresolved would mislead.
pub(super) const MOST_UNRESOLVED: f64 = 0.01;
/// After this many paths it is worth judging whether the rest can be afforded.
const MANY_PATHS: usize = 20_000;

/// The procedure that a rule is running in.
pub(super) struct Scope<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) procedure: usize,
    pub(super) values: &'a mut [Value],
    /// Which fields anything will read, and which keys of a spread output (`None` for all).
    pub(super) wanted: (&'a [bool], Option<&'a [Name]>),
    /// The fields of which only the total is wanted, and then the slot that holds [it](super::totals).
    pub(super) pooled: &'a [usize],
    /// The fields read so far, by the step or by the subroll in hand.
    pub(super) reads: Vec<usize>,
    /// Each field changed on this path, with what it held.
    pub(super) undo: Vec<(usize, Value)>,
}

impl<'a> Scope<'a> {
    pub(super) fn declared(&self) -> &'a Procedure {
        self.book.procedure(self.procedure)
    }

    pub(super) fn read(&mut self, slot: usize) -> &Value {
        if !self.reads.contains(&slot) {
            self.reads.push(slot);
        }
        &self.values[slot]
    }

    pub(super) fn change(&mut self, slot: usize, value: Value) {
        let old = std::mem::replace(&mut self.values[slot], value);
        if self.undo.iter().all(|(changed, _)| *changed != slot) {
            self.undo.push((slot, old));
        }
    }

    fn read_all(&mut self, slots: &[usize]) {
        for slot in slots {
            self.read(*slot);
        }
    }
}

/// The host that answers a rule with one path's outcomes.
pub(super) struct Explorer<'a, 'b> {
    pub(super) workings: &'a mut Workings,
    pub(super) scope: &'a mut Scope<'b>,
    pub(super) trail: Trail,
    pub(super) records: Vec<Lazy>,
    pub(super) taken: Taken,
    /// Inside a subroll, where fields cannot change.
    pub(super) sealed: bool,
    cut_off: Option<f64>,
    /// This path has been given up.
    cut: bool,
    /// An error for the rule to meet after so many turns, so that it can say where it was.
    blame: Option<(usize, Diagnostic)>,
}

pub(crate) fn abandoned() -> Diagnostic {
    Diagnostic::of(Fault::Abandoned, "this way through the rule was given up")
}

type Run<'r> = &'r mut dyn FnMut(&mut Explorer<'_, '_>) -> Result<Value>;

/// The chances of what `run` returns.
pub(super) fn every_path(
    workings: &mut Workings,
    scope: &mut Scope<'_>,
    sealed: bool,
    run: Run<'_>,
) -> Result<Chances> {
    let (trail, records, taken) = Default::default();
    let mut explorer =
        Explorer { workings, scope, trail, records, taken, sealed, cut_off: None, cut: false, blame: None };
    match explore(&mut explorer, run) {
        Err(fault) if fault.fault() == Fault::TooBig && fault.place().is_none() => Err(explorer.placed(fault, run)),
        chances => chances,
    }
}

fn explore(explorer: &mut Explorer<'_, '_>, run: Run<'_>) -> Result<Chances> {
    if let Some((chances, _)) = explorer.explore(run)? {
        return Ok(chances);
    }
    let (mut best, mut power) = (None, CUT_OFFS.0);
    while power <= CUT_OFFS.1 {
        explorer.cut_off = Some(0.1_f64.powi(power));
        match explorer.explore(run) {
            Ok(Some((chances, paths))) => {
                let will_do = chances.unresolved() <= MOST_UNRESOLVED || chances.outcomes.is_empty();
                best = Some(chances);
                if paths >= MANY_PATHS && will_do {
                    break;
                }
                power += if paths < MANY_PATHS / 10 { 3 } else { 1 };
            }
            Err(fault) if best.is_none() || matches!(fault.fault(), Fault::Abandoned | Fault::Exhausted) => {
                return Err(fault);
            }
            _ => break,
        }
    }
    match best {
        Some(chances) if chances.unresolved() <= MOST_UNRESOLVED => Ok(chances),
        Some(chances) if !chances.outcomes.is_empty() => Err(too_many_paths("to follow very long runs of dice")),
        _ => {
            Err(Diagnostic::of(Fault::TooBig, "the dice never stop: a loop cannot end, or throws too many one by one")
                .hint("check that each loop can end; add dice up with `total`, `count` or `times`; or use `simulate`"))
        }
    }
}

fn too_many_paths(what: &str) -> Diagnostic {
    too_big(&format!("{what}, as each throw was followed with every one before it")).hint(
        "in a script, put each part that comes to one number in a `subroll`, and add up like rolls with `times`; \
         or use `simulate` for sampled odds",
    )
}

impl Explorer<'_, '_> {
    /// Takes the rule along the path in hand once more, to meet an error at its last branch point.
    fn placed(&mut self, fault: Diagnostic, run: Run<'_>) -> Diagnostic {
        let Some(last) = self.trail.restart() else { return fault };
        self.records.clear();
        self.taken.clear();
        self.blame = Some((last, fault.clone()));
        run(self).err().filter(|placed| placed.fault() == Fault::TooBig).unwrap_or(fault)
    }

    /// The chances and the number of paths, or `None` if the dice prove open-ended with no cut-off set.
    fn explore(&mut self, run: Run<'_>) -> Result<Option<(Chances, usize)>> {
        let mut tally = Tally::default();
        self.trail = Trail::default();
        let dearer = if self.cut_off.is_some() { limits::PATHS / limits::OPEN_ENDED_PATHS } else { 1 };
        let most = self.workings.budget.paths / dearer;
        for paths in 1.. {
            self.records.clear();
            self.taken.clear();
            self.cut = false;
            let result = run(self);
            self.workings.budget.spend(500 + 100 * self.trail.passed() as u64)?;
            match result {
                _ if self.cut && self.cut_off.is_none() => return Ok(None),
                _ if self.cut => {}
                result => {
                    let (weight, total) = self.trail.chance();
                    self.workings.budget.multiply(self.trail.passed() / 2, &total, &total)?;
                    tally.add(result?, &weight, total);
                    self.workings.budget.hold(tally.len(), 0)?;
                    hold_bytes(tally.bytes())?;
                }
            }
            // With nothing resolved in this many paths, the rest are not worth trying.
            if !self.advance()? || (paths == MANY_PATHS && tally.len() == 0) {
                return Ok(Some((tally.finish(), paths)));
            }
            // The odds are truncated anyway, so their unlikeliest combinations are not worth following.
            if self.cut_off.is_none() && paths >= MANY_PATHS && paths % 500 == 0 && self.trail.truncations() > 1 {
                return Ok(None);
            }
            let hopeless = || self.cut_off.is_none() && paths as f64 > self.trail.progress() * 2.0 * most as f64;
            if paths >= most || (paths % MANY_PATHS == 0 && hopeless()) {
                break;
            }
        }
        Err(too_many_paths(&format!("more than {most} ways through one step")))
    }

    /// Moves on to the next path that is likely enough to follow. False if there is none.
    fn advance(&mut self) -> Result<bool> {
        while self.trail.advance() {
            if self.cut_off.is_none_or(|cut_off| self.trail.likelihood() >= cut_off) {
                return Ok(true);
            }
            self.workings.budget.spend(100)?;
        }
        Ok(false)
    }

    /// Gives the path up if it has grown too long or too unlikely to take another turn.
    fn press_on(&mut self) -> Result<()> {
        self.cut |= match self.cut_off {
            None => self.trail.passed() >= OPEN_ENDED && self.trail.forks() >= OPEN_ENDED,
            Some(cut_off) => self.trail.likelihood() < cut_off,
        };
        if self.trail.passed() > limits::ROUNDS / 10 {
            return Err(Diagnostic::new("the dice never stop").hint("check that each loop can end"));
        }
        if self.cut { Err(abandoned()) } else { Ok(()) }
    }

    /// This path's outcome at a branch point, whose chances are worked out on the first visit.
    pub(super) fn turn(&mut self, chances: impl FnOnce(&mut Self) -> Result<Rc<Chances>>) -> Result<Value> {
        self.narrow(&[], &[], chances)
    }

    /// The same where the outcomes are lists, among those that begin with what `earlier` turns have made known.
    pub(super) fn narrow(
        &mut self,
        known: &[Value],
        earlier: &[usize],
        chances: impl FnOnce(&mut Self) -> Result<Rc<Chances>>,
    ) -> Result<Value> {
        if let Some((_, fault)) = self.blame.as_ref().filter(|(turns, _)| self.trail.passed() >= *turns) {
            return Err(fault.clone());
        } else if let Some(outcome) = self.trail.retrace() {
            return Ok(outcome);
        }
        self.press_on()?;
        let chances = chances(self)?;
        let start = chances.outcomes.partition_point(|(values, _)| &values.items()[..known.len()] < known);
        let end = chances.outcomes.partition_point(|(values, _)| &values.items()[..known.len()] <= known);
        self.trail.branch(chances, start..end, earlier.to_vec()).ok_or_else(|| self.give_up())
    }

    fn give_up(&mut self) -> Diagnostic {
        self.cut = true;
        abandoned()
    }

    /// Works out chances once for each key and each set of values of the fields that they read.
    pub(super) fn remembered(
        &mut self,
        key: Value,
        work: impl FnOnce(&mut Self) -> Result<Chances>,
    ) -> Result<Rc<Chances>> {
        if let Some((reads, chances)) = self.workings.memory.recall(self.scope.procedure, &key, self.scope.values) {
            self.scope.read_all(&reads);
            return Ok(chances);
        }
        if self.workings.depth == limits::DEPTH {
            return Err(too_deep());
        }
        let outer = std::mem::take(&mut self.scope.reads);
        // What is remembered is shared with steps that want the fields apart.
        let pooled = std::mem::take(&mut self.scope.pooled);
        self.workings.depth += 1;
        let chances = work(self);
        self.workings.depth -= 1;
        self.scope.pooled = pooled;
        let reads = std::mem::replace(&mut self.scope.reads, outer);
        self.scope.read_all(&reads);
        self.workings.memory.keep(self.scope.procedure, key, reads, self.scope.values, chances?)
    }

    pub(super) fn subroll(&mut self, key: Value, argument: &Value, body: Body<'_>) -> Result<Rc<Chances>> {
        self.remembered(key, |outer| {
            let mut run = |inner: &mut Explorer<'_, '_>| body(&mut Play::new(inner, false), argument.clone());
            every_path(outer.workings, outer.scope, true, &mut run)
        })
    }

    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        let slot = self.scope.declared().slot(name)?;
        let field = &self.scope.declared().fields[slot];
        if self.sealed {
            return Err(sealed(&field.name));
        }
        let value = field.kind.admit(value).map_err(|fault| fault.about(&field.name))?;
        self.scope.change(slot, value);
        Ok(())
    }

    fn wants(&self, name: &str) -> Result<bool> {
        let (fields, keys) = self.scope.wanted;
        Ok(match self.scope.declared() {
            // A subroll's odds are shared by steps that want different things.
            _ if self.sealed => true,
            procedure if procedure.spreads => {
                keys.is_none_or(|keys| keys.iter().any(|key| linstock_core::names::same(key, name)))
            }
            procedure => fields[procedure.slot(name)?],
        })
    }
}

impl Host for Explorer<'_, '_> {
    fn answer(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value> {
        let declared = self.scope.declared();
        match request {
            Request::Get(name) => Ok(self.scope.read(declared.slot(&name)?).clone()),
            Request::Set(name, value) => self.set(&name, value).map(|()| Value::Nothing),
            Request::Add(name, more) => {
                let sum = sums::add_numbers(self.scope.read(declared.slot(&name)?), &more);
                self.set(&name, sum.map_err(|fault| fault.about(&name))?).map(|()| Value::Nothing)
            }
            Request::Wants(name) => self.wants(&name).map(Value::Flag),
            Request::Likeness(name) => {
                let (book, slot) = (self.scope.book.home(self.scope.procedure).0, declared.slot(&name)?);
                Ok(book.likeness(&declared.fields[slot], self.scope.read(slot)).into())
            }
            Request::Throw(throw, _) if throw.count == 0 => Ok(throw.read(&[])),
            Request::Throw(throw, _) if let Some(first) = throw.die.undecided() => {
                self.workings.has_choices = true;
                Ok(throw.read(&[first]))
            }
            Request::Take(supply, _) => self.take(supply, body),
            Request::Question(question) => self.question(question, body),
            Request::Opening { key } => self.opening(key, body.ok_or_else(missing_body)?),
            Request::Throw(throw, _) => self.turn(|Self { workings, .. }| {
                workings.memory.handful(throw, |throw| handful::chances(throw, &mut workings.budget))
            }),
            Request::Subroll { key } => {
                self.turn(|it| it.subroll(key, &Value::Nothing, body.ok_or_else(missing_body)?))
            }
            Request::Repeat { key, start } => self.repeat(key, start, body.ok_or_else(missing_body)?),
            Request::Merges => Ok(true.into()),
            Request::Loop { key, start, each } => self.merged_loop(key, start, each, body.ok_or_else(missing_body)?),
            Request::Times { key, count } => self.times(key, count, body.ok_or_else(missing_body)?),
            Request::Call { procedure, inputs, .. } => self.call(&procedure, inputs),
            Request::Part(record, name) => self.part(record as usize, &name),
            Request::Total(record, names) => self.total(record as usize, &names),
            Request::AddParts(record, names) => self.add_parts(record, names).map(|()| Value::Nothing),
            Request::Sum(one, other) => self.sum(one as usize, other as usize),
            request => self.scope.book.consult(self.scope.procedure, &request),
        }
    }
}
