//! Work shared between threads, with results that do not depend on how many there are.

use std::sync::mpsc;
use std::thread;

/// The stack that a thread needs to run rules as deep as the limits allow, even unoptimised.
/// It is only reserved, so it costs no memory until it is used.
pub const STACK_BYTES: usize = 256 << 20;

/// How many threads this computer runs at once.
pub fn available() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does jobs `0..count` on up to `threads` threads, and hands the results to `emit` in order.
///
/// Each thread keeps an `S` between its jobs. Threads run only a little ahead of `emit`, and stop
/// when it fails. With one thread, or where threads cannot start, the caller's does the work.
pub fn in_order<S: Default, T: Send, E>(
    count: usize,
    threads: usize,
    work: impl Fn(&mut S, usize) -> T + Sync,
    mut emit: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let threads = threads.clamp(1, 256).min(count);
    // Neighbouring jobs tend to share work, so each thread takes a run of them.
    let run = (count / (threads.max(1) * 8)).clamp(1, 288);
    let jobs = |batch: usize| batch * run..count.min((batch + 1) * run);
    let batches = count.div_ceil(run);
    let work = &work;
    thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = mpsc::sync_channel::<Vec<T>>(2);
            let worker = move || {
                let mut own = S::default();
                for batch in (first..batches).step_by(threads) {
                    if sender.send(jobs(batch).map(|job| work(&mut own, job)).collect()).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok().map(|_| receiver)
        };
        let workers: Vec<_> = (0..threads).map(|first| if threads > 1 { start(first) } else { None }).collect();
        let mut own = S::default();
        (0..batches).try_for_each(|batch| match workers[batch % threads].as_ref().and_then(|it| it.recv().ok()) {
            Some(results) => results.into_iter().try_for_each(&mut emit),
            None => jobs(batch).try_for_each(|job| emit(work(&mut own, job))),
        })
    })
}
