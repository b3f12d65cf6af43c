//! A sign of life on a terminal, for work that takes over a second.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// A bar or a spinner on standard error. It appears after a second, and goes when dropped.
#[derive(Debug)]
pub(crate) struct Progress {
    bar: ProgressBar,
    /// Dropping the sender stops the thread that draws.
    painter: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// A spinner, for work of unknown length.
    pub(crate) fn spinner(doing: &'static str) -> Self {
        Self::start(None, "{spinner} {msg} ({elapsed})", doing)
    }

    /// A bar that is full at `total`.
    pub(crate) fn bar(doing: &'static str, total: u64) -> Self {
        Self::start(Some(total), "{spinner} {msg} {wide_bar} {percent}%, {eta} to go", doing)
    }

    fn start(total: Option<u64>, template: &str, doing: &'static str) -> Self {
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        if !std::io::stderr().is_terminal() {
            return Self { bar, painter: None };
        }
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()));
        bar.set_message(doing);
        let (stop, stopped) = mpsc::channel();
        let shown = bar.clone();
        let paint = move || {
            let still_going = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if still_going(PATIENCE) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while still_going(TICK) {
                    shown.tick();
                }
            }
        };
        Self { bar, painter: thread::Builder::new().spawn(paint).ok().map(|thread| (stop, thread)) }
    }

    /// Counts so much more as done.
    pub(crate) fn advance(&self, done: u64) {
        if self.painter.is_some() {
            self.bar.inc(done);
        }
    }

    /// Counts one more as done, of a total that was not known at the start.
    pub(crate) fn one_more_of(&self, total: u64) {
        self.bar.set_length(total);
        self.advance(1);
    }

    /// Takes the bar off the screen while something is printed.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.painter.is_some() { self.bar.suspend(print) } else { print() }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
            self.bar.finish_and_clear();
        }
    }
}
