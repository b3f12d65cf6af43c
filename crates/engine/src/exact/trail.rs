//! One way through a rule, and how to move on to the next.

use std::ops::Range;
use std::rc::Rc;

use linstock_core::Value;

use super::chances::Chances;
use crate::weight::Weight;

/// The outcome taken at one branch point.
#[derive(Debug)]
struct Turn {
    chances: Rc<Chances>,
    /// The outcomes that agree with earlier turns.
    among: Range<usize>,
    taken: usize,
    /// The earlier turns whose outcomes this one includes, and so whose chances it stands in for.
    refines: Vec<usize>,
}

/// The turns of the path in hand. A rule is run once for each path, and retraces these as it goes.
#[derive(Debug, Default)]
pub(super) struct Trail {
    turns: Vec<Turn>,
    /// How many turns this run has passed.
    passed: usize,
    /// How many the last path had.
    last_length: usize,
}

impl Trail {
    pub(super) fn passed(&self) -> usize {
        self.passed
    }

    /// The outcome at the next branch point, if this path has been here before.
    pub(super) fn retrace(&mut self) -> Option<Value> {
        let turn = self.turns.get(self.passed)?;
        self.passed += 1;
        Some(turn.chances.outcomes[turn.taken].0.clone())
    }

    /// Takes the first of the outcomes `among` at a new branch point.
    pub(super) fn branch(&mut self, chances: Rc<Chances>, among: Range<usize>, refines: Vec<usize>) -> Option<Value> {
        if among.is_empty() {
            return None;
        }
        self.turns.push(Turn { chances, taken: among.start, among, refines });
        self.retrace()
    }

    /// Goes back to the start of this path, and gives the number of the last turn of the one before.
    pub(super) fn restart(&mut self) -> Option<usize> {
        self.passed = 0;
        self.last_length.checked_sub(1)
    }

    /// Moves on to the next path. False if there is none.
    pub(super) fn advance(&mut self) -> bool {
        self.last_length = std::mem::take(&mut self.passed);
        while let Some(turn) = self.turns.last_mut() {
            turn.taken += 1;
            if turn.taken < turn.among.end {
                return true;
            }
            self.turns.pop();
        }
        false
    }

    fn factors(&self) -> impl Iterator<Item = (&Weight, &Weight)> {
        let refined: Vec<usize> = self.turns.iter().flat_map(|turn| turn.refines.iter().copied()).collect();
        let standing = self.turns.iter().enumerate().filter(move |(at, _)| !refined.contains(at));
        standing.map(|(_, turn)| (&turn.chances.outcomes[turn.taken].1, &turn.chances.total))
    }

    /// The chance of this path, as a weight and its total.
    pub(super) fn chance(&self) -> (Weight, Weight) {
        self.factors()
            .fold((Weight::ONE, Weight::ONE), |(above, below), (weight, total)| (&above * weight, &below * total))
    }

    pub(super) fn likelihood(&self) -> f64 {
        self.factors().map(|(weight, total)| weight.over(total)).product()
    }

    /// How many branch points on this path had more than one way on.
    pub(super) fn forks(&self) -> usize {
        self.turns.iter().filter(|turn| turn.among.len() > 1).count()
    }

    /// How many branch points on this path left some chance unresolved.
    pub(super) fn truncations(&self) -> usize {
        self.turns.iter().filter(|turn| turn.chances.unresolved() > 0.0).count()
    }

    /// The share of all paths that is done, if the rest branch as this one does.
    pub(super) fn progress(&self) -> f64 {
        let turns = self.turns.iter().rev();
        turns.fold(0.0, |within, turn| ((turn.taken - turn.among.start) as f64 + within) / turn.among.len() as f64)
    }
}
