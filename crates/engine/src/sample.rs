//! Odds by rolling many times.

use linstock_core::{Diagnostic, Fault, Name, Result, Value};
use rustc_hash::FxHashMap;

use crate::roll::{Shortcuts, tally};
use crate::weight::Weight;
use crate::{Distribution, Method, Odds, Query, SeededDice, Situation, limits, workers};

/// Each batch of trials has a stream of dice to itself, so threads cannot change the result.
const BATCH: u64 = 256;

/// How to sample.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// How many times to roll.
    pub trials: u64,
    /// The seed.
    pub seed: u64,
    /// How many threads to use. It makes no difference to the result.
    pub threads: usize,
}

impl Sampling {
    /// So many trials from a seed, on all cores.
    pub fn new(trials: u64, seed: u64) -> Self {
        Self { trials, seed, threads: workers::available() }
    }

    /// The same on so many threads.
    #[must_use]
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}

impl Situation {
    /// Odds by sampling. `progress` hears how many more trials are done as it goes.
    pub fn simulate(&self, query: &Query, sampling: Sampling, mut progress: impl FnMut(u64)) -> Result<Odds> {
        let Sampling { trials, seed, threads } = sampling;
        if !(1..=limits::TRIALS).contains(&trials) {
            return Err(Diagnostic::new(format!("a simulation takes 1 to {} trials, not {trials}", limits::TRIALS)));
        }
        if query.has_aim() {
            return Err(Diagnostic::new("best play cannot be sampled").hint("use `odds`, which works it out exactly"));
        }
        let outputs: Vec<Name> = self.procedure().output_fields().map(|field| field.name.clone()).collect();
        if !self.procedure().spreads {
            query.check(self.procedure(), &outputs)?;
        }
        let failed = std::sync::OnceLock::new();
        let batch = |shortcuts: &mut Shortcuts, batch: usize| {
            // The rest of a thread's run would only fail again, and perhaps slowly.
            if let Some((_, fault)) = failed.get().filter(|(first, _)| *first < batch) {
                return Err(Diagnostic::clone(fault));
            }
            let mut dice = SeededDice::stream(seed, batch as u64);
            let count = BATCH.min(trials - batch as u64 * BATCH);
            let counts = tally(self, &mut dice, shortcuts, count);
            counts.inspect_err(|fault| drop(failed.set((batch, fault.clone()))))
        };
        let mut seen: FxHashMap<Value, Weight> = FxHashMap::default();
        workers::in_order(trials.div_ceil(BATCH) as usize, threads, batch, |counts| {
            let counts = counts?;
            progress(counts.iter().map(|(_, count)| count).sum());
            counts.into_iter().for_each(|(outputs, count)| *seen.entry(outputs).or_default() += &count.into());
            if seen.len() > 5 * limits::STATES {
                let fault = Diagnostic::new(format!("there are more than {} different results", 5 * limits::STATES));
                return Err(fault.hint("run fewer trials, or report less"));
            }
            Ok(())
        })?;
        let rows: Vec<(&[Value], &Weight)> = seen.iter().map(|(outputs, count)| (outputs.items(), count)).collect();
        let odds = query
            .answered(self.procedure(), |plain| Distribution::answer(self.procedure(), plain, &rows, &trials.into()));
        let odds = odds.map_err(|fault| match fault.fault() {
            Fault::Impossible => Diagnostic::of(
                Fault::Impossible,
                format!("the condition is impossible or rare: none of {trials} trials met it"),
            ),
            _ => fault,
        })?;
        // Only the trials that met the condition count.
        let trials = odds.outputs.first().map_or(trials, |output| output.total().small());
        Ok(Odds { method: Method::Sampled { trials, seed }, ..odds })
    }
}
