//! What a script may use. Each limit is far above what a dice rule needs.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use linstock_core::{Diagnostic, Fault, Result};
use web_time::Instant;

/// The most operations in one run of a script, hook, step or subroll.
pub const OPERATIONS: u64 = 2_000_000;
/// The deepest that functions may call each other.
pub const CALL_DEPTH: usize = 400;
/// The deepest that expressions and blocks may nest.
pub const EXPRESSION_DEPTH: usize = 128;
/// The most bytes of text in one value.
pub const TEXT_BYTES: usize = 10_000;
/// The most items in one list or map, those nested in it included.
pub const ITEMS: usize = 20_000;
/// The most variables in scope, and the most functions in a script.
pub const NAMES: usize = 1_000;
/// The most declarations in a house rule or ruleset.
pub const DECLARATIONS: usize = 2_000;
/// The most that the process's memory may grow in one step, in bytes.
pub const STEP_MEMORY: usize = 192 << 20;
/// The most memory that the process may hold while a script runs, in bytes.
pub const TOTAL_MEMORY: usize = 2 << 30;
/// The time that scripts get over a whole command. With no budget set, each step gets this long.
pub const TIME: Duration = Duration::from_secs(10);

/// In microseconds. 0 means that none is set.
static BUDGET: AtomicU64 = AtomicU64::new(0);
static SPENT: AtomicU64 = AtomicU64::new(0);

/// Gives all scripts in this process so much time from now on, added up over all threads.
pub fn set_budget(budget: Duration) {
    BUDGET.store(budget.as_micros().try_into().unwrap_or(u64::MAX).max(1), Relaxed);
    SPENT.store(0, Relaxed);
}

/// One operation can double a map, so the clock is read every few. Memory costs more to read.
const OPERATIONS_PER_LOOK: u64 = 4;
const BETWEEN_AUDITS: Duration = Duration::from_millis(2);

/// What the outermost script on this thread has used.
pub(crate) struct Meter {
    /// Rhai's own count misses closures that its built-in functions call, so this one is ours.
    operations: Cell<u64>,
    since: Cell<Option<Instant>>,
    /// Time not yet added to the process's total.
    unbilled: Cell<Duration>,
    step_time: Cell<Duration>,
    step_memory: Cell<Option<usize>>,
}

impl Meter {
    pub(crate) const fn new() -> Self {
        Self {
            operations: Cell::new(0),
            since: Cell::new(None),
            unbilled: Cell::new(Duration::ZERO),
            step_time: Cell::new(Duration::ZERO),
            step_memory: Cell::new(None),
        }
    }

    /// Gives `run` an allowance of operations of its own, and times it unless it is nested.
    pub(crate) fn measure<T>(&self, run: impl FnOnce() -> T) -> T {
        let (outer, outermost) = (self.operations.replace(0), self.since.get().is_none());
        if outermost {
            self.step_time.take();
            self.step_memory.take();
            self.since.set(Some(Instant::now()));
        }
        let result = run();
        self.operations.set(outer);
        if let Some(since) = self.since.get().filter(|_| outermost) {
            self.unbilled.set(self.unbilled.get() + since.elapsed());
            self.since.take();
        }
        result
    }

    /// Leaves out the time since the last look, which may have gone in waiting for a player's dice.
    pub(crate) fn forgive(&self) {
        self.since.set(self.since.get().map(|_| Instant::now()));
    }

    #[inline]
    pub(crate) fn operate(&self) -> Result<()> {
        let operations = self.operations.get() + 1;
        self.operations.set(operations);
        if operations % OPERATIONS_PER_LOOK == 1 { self.look(operations) } else { Ok(()) }
    }

    fn look(&self, operations: u64) -> Result<()> {
        if operations > OPERATIONS {
            let fault = Diagnostic::new(format!("the script was stopped after {OPERATIONS} operations"));
            return Err(fault.hint(crate::runaway::ENDLESS));
        }
        let Some(since) = self.since.get() else { return Ok(()) };
        let now = Instant::now();
        if self.unbilled.get() + (now - since) < BETWEEN_AUDITS {
            return Ok(());
        }
        self.since.set(Some(now));
        self.step_time.set(self.step_time.get() + (now - since));
        self.audit_time(self.unbilled.take() + (now - since))?;
        self.audit_memory()
    }

    fn audit_time(&self, more: Duration) -> Result<()> {
        let spent = Duration::from_micros(SPENT.fetch_add(more.as_micros() as u64, Relaxed)) + more;
        let (used, allowed) = match BUDGET.load(Relaxed) {
            0 => (self.step_time.get(), TIME),
            budget => (spent, Duration::from_micros(budget)),
        };
        if used <= allowed {
            return Ok(());
        }
        Err(Diagnostic::of(Fault::Exhausted, format!("scripts have used up their time budget of {} seconds", allowed.as_secs_f64()))
            .hint("`count`, `times` and `repeat_until` are quicker than dice thrown one by one, and `simulate` than large odds; \
                   or, if you trust the script, allow more with --budget SECONDS"))
    }

    fn audit_memory(&self) -> Result<()> {
        let Some(now) = memory_stats::memory_stats().map(|stats| stats.physical_mem) else { return Ok(()) };
        let start = self.step_memory.get().unwrap_or(now);
        self.step_memory.set(Some(start));
        if now.saturating_sub(start) <= STEP_MEMORY && now <= TOTAL_MEMORY {
            return Ok(());
        }
        Err(Diagnostic::of(Fault::Exhausted, "the script was stopped for using too much memory")
            .hint("look for a list or map that keeps growing; for very large odds, use `simulate`"))
    }
}
