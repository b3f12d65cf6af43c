//! How much one calculation may cost.

use linstock_core::{Diagnostic, Fault, Result};

use crate::limits;
use crate::weight::Weight;

/// What is left for the situation in hand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    work: u64,
    pub(super) states: usize,
    pub(super) paths: usize,
    /// The most outcomes for several parts of a record taken together.
    pub(super) joint: usize,
    /// Several parts have been taken together, so taking outputs one by one might cost less.
    pub(super) joined: bool,
}

impl Budget {
    pub(crate) const FULL: Self =
        Self { work: limits::WORK, states: limits::STATES, paths: limits::PATHS, joint: limits::STATES, joined: false };
    /// For trying all outputs at once, when taking them one by one is the way out.
    pub(super) const TOGETHER: Self = Self { joint: 2_000, ..Self::FULL };
    /// For a look at a subroll in the middle of a plain roll.
    pub(super) const GLANCE: Self = Self { work: 20_000_000, states: 2_000, paths: 2_000, ..Self::TOGETHER };

    /// Pays for `count` multiplications of numbers the size of these.
    pub(super) fn multiply(&mut self, count: usize, one: &Weight, other: &Weight) -> Result<()> {
        self.spend((count as u64).saturating_mul(20 + one.words() * other.words()))
    }

    pub(crate) fn spend(&mut self, work: u64) -> Result<()> {
        self.work = self.work.checked_sub(work).ok_or_else(|| too_big("too much arithmetic"))?;
        Ok(())
    }

    /// Checks that a table of so many outcomes, with weights of so many bits, may be made.
    pub(super) fn hold(&self, outcomes: usize, bits: u64) -> Result<()> {
        if outcomes > self.states {
            return Err(too_big(&format!("more than {} different states", self.states)));
        }
        hold_bytes(outcomes.saturating_mul((bits / 8) as usize))
    }
}

pub(super) fn hold_bytes(bytes: usize) -> Result<()> {
    if bytes > limits::TABLE_BYTES {
        return Err(too_big(&format!("more than {} MiB of fractions", limits::TABLE_BYTES >> 20)));
    }
    Ok(())
}

pub(super) fn too_big(what: &str) -> Diagnostic {
    Diagnostic::of(Fault::TooBig, format!("exact odds are too big to work out: they need {what}"))
        .hint("use `simulate` with the same words, for sampled odds")
}
