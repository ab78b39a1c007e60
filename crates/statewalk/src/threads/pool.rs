//! Workers under one set of limits.
//!
//! The calling thread keeps the observers. Each worker checks the clock itself, and draws its
//! expansions from a common allowance, some thousands at a time, and reports its work as it does.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::limits::Tracker;
use crate::{CancelToken, Halt, Stats, Stop};

/// The most expansions that a worker draws at a time.
const DRAW: u64 = 1 << 14;
const SUPERVISION_INTERVAL: Duration = Duration::from_millis(5);
const MAX_THREADS: usize = 1024;

/// A panic in one worker ends the others anyway, so a poisoned lock is no further fault.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Its threads start when they are first needed.
pub(super) struct Pool {
    threads: usize,
    started: OnceLock<Option<ThreadPool>>,
}

/// What the workers share.
struct Shared {
    /// The node limit, what is left of it, and how much of that a worker draws at a time.
    limit: u64,
    allowance: AtomicU64,
    draw: u64,
    /// Ends all work.
    abort: CancelToken,
    /// Each worker's statistics, as it last reported them.
    work: Vec<Mutex<Stats>>,
}

/// One worker's link to the limits.
pub(super) struct Worker<'l, S> {
    pub tracker: Tracker<'static, S>,
    shared: &'l Shared,
    number: usize,
    /// The worker may go on until it has expanded this many states.
    drawn: u64,
}

impl Pool {
    /// `None` if there would be only one thread.
    pub fn new(threads: usize) -> Option<Self> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores() } else { threads }.min(MAX_THREADS);
        (threads > 1).then(|| Self { threads, started: OnceLock::new() })
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// `None` if the system gives no threads.
    pub fn start(&self) -> Option<&ThreadPool> {
        let build = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        self.started.get_or_init(build).as_ref()
    }

    /// Runs `work` on every thread. If one halts, so do all; a worker that was only ended by
    /// [`Worker::abort_all`] gives no result.
    pub fn run<S, T: Send>(
        &self,
        tracker: &mut Tracker<'_, S>,
        work: impl Fn(&mut Worker<'_, S>) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let results = Mutex::new(Vec::new());
        self.run_each(
            tracker,
            &|worker| work(worker).map(|result| locked(&results).push(result)),
            &mut || (),
        )?;
        Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// The part of `run` that is compiled once for each type of state. The calling thread calls `attend` now and then.
    #[inline(never)]
    pub fn run_each<S>(
        &self,
        tracker: &mut Tracker<'_, S>,
        work: &(dyn Fn(&mut Worker<'_, S>) -> Result<(), Halt> + Sync),
        attend: &mut dyn FnMut(),
    ) -> Result<(), Halt> {
        tracker.check_in()?;
        let (before, pool) = (tracker.meter.stats(), self.start());
        let threads = pool.map_or(1, ThreadPool::current_num_threads);
        let allowance = tracker.meter.nodes_left();
        let shared = Shared {
            limit: tracker.meter.limits.nodes.unwrap_or(u64::MAX),
            allowance: allowance.into(),
            draw: DRAW.min(allowance / threads as u64 / 4).max(1),
            abort: CancelToken::new(),
            work: (0..threads).map(|_| Mutex::default()).collect(),
        };
        let mut spare = tracker.meter.fork(1);
        spare.clock.abort = Some(shared.abort.clone());
        let run_worker = |number| {
            let tracker = Tracker::new(spare.fork(threads));
            let mut worker = Worker { tracker, shared: &shared, number, drawn: 0 };
            worker.report();
            let result = work(&mut worker);
            worker.report();
            result
        };
        let (mut halt, mut charged) = (None, 0);
        let Some(pool) = pool else {
            let result = run_worker(0);
            shared.add_up(&before, tracker, &mut charged);
            tracker.meter.memory.release(charged);
            return result;
        };
        supervise(pool, &shared.abort, &run_worker, &mut |ended| {
            shared.add_up(&before, tracker, &mut charged);
            let result = ended.unwrap_or_else(|| tracker.idle().map_err(Halt::from));
            // Unless the user cancelled, a cancelled worker was only ended by another.
            let is_aborted = matches!(result, Err(Halt::Stopped(Stop::Cancelled)))
                && tracker.meter.clock.check_tokens().is_ok();
            if let (Err(cause), false) = (result, is_aborted) {
                // At the node limit, the others first use up the expansions that they have drawn.
                if !matches!(cause, Halt::Stopped(Stop::NodeLimit(_))) {
                    shared.abort.cancel();
                    halt.take_if(|halt| matches!(halt, Halt::Stopped(Stop::NodeLimit(_))));
                }
                halt.get_or_insert(cause);
            }
            attend();
        });
        tracker.meter.memory.release(charged);
        halt.map_or(Ok(()), Err)
    }
}

/// Runs `work` on every thread, and calls `observe` with each result, or with `None` while there is
/// none. It is not generic, so that the channel is compiled once and not for each problem.
fn supervise(
    pool: &ThreadPool,
    abort: &CancelToken,
    work: &(dyn Fn(usize) -> Result<(), Halt> + Sync),
    observe: &mut dyn FnMut(Option<Result<(), Halt>>),
) {
    let (sender, receiver) = channel();
    pool.in_place_scope(|scope| {
        // The receiver outlives the scope.
        scope.spawn_broadcast(move |_, thread| drop(sender.send(work(thread.index()))));
        let _if_an_observer_panics = AbortOnPanic(abort);
        // The channel closes once every worker has ended.
        loop {
            match receiver.recv_timeout(SUPERVISION_INTERVAL) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => observe(received.ok()),
            }
        }
    });
}

struct AbortOnPanic<'a>(&'a CancelToken);

impl Drop for AbortOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}

impl Shared {
    #[inline(never)]
    fn add_up<S>(&self, before: &Stats, tracker: &mut Tracker<'_, S>, charged: &mut usize) {
        let work: Vec<_> = self.work.iter().map(|work| *locked(work)).collect();
        let sum = |part: fn(&Stats) -> u64| work.iter().map(part).sum::<u64>();
        tracker.meter.expanded = before.expanded + sum(|work| work.expanded);
        tracker.meter.generated = before.generated + sum(|work| work.generated);
        tracker.meter.note_threads(work.iter().filter(|work| work.expanded > 0).count());
        tracker.meter.note_stored(sum(|work| work.stored) as usize);
        tracker.meter.memory.recharge(charged, sum(|work| work.peak_bytes) as usize);
    }
}

impl<S> Worker<'_, S> {
    /// Calls `work` again, after drawing more expansions, each time that it runs out of them.
    pub fn persist<T>(
        &mut self,
        mut work: impl FnMut(&mut Tracker<'_, S>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        loop {
            match work(&mut self.tracker) {
                Err(Halt::Stopped(Stop::NodeLimit(_))) => self.draw()?,
                result => return result,
            }
        }
    }

    #[inline]
    pub fn expand(&mut self, state: &S) -> Result<(), Stop> {
        if self.tracker.meter.expanded == self.drawn {
            self.draw()?;
        }
        self.tracker.expand(state)
    }

    #[cold]
    fn draw(&mut self) -> Result<(), Stop> {
        self.report();
        let Shared { limit, allowance, draw, .. } = self.shared;
        let take = |left: u64| (left > 0).then(|| left.saturating_sub(*draw));
        let left = allowance.fetch_update(Relaxed, Relaxed, take);
        self.drawn += left.map_err(|_| Stop::NodeLimit(*limit))?.min(*draw);
        self.tracker.meter.limits.nodes = Some(self.drawn);
        Ok(())
    }

    /// Reports the work so far, and gives back the expansions not used. The next one needs a draw.
    pub fn report(&mut self) {
        let meter = &mut self.tracker.meter;
        self.shared.allowance.fetch_add(self.drawn - meter.expanded, Relaxed);
        self.drawn = meter.expanded;
        meter.next_check = meter.expanded;
        meter.limits.nodes = Some(meter.expanded);
        *locked(&self.shared.work[self.number]) = meter.stats();
    }

    /// Ends the other workers, since the answer is found.
    pub fn abort_all(&self) {
        self.shared.abort.cancel();
    }
}

impl<S> Drop for Worker<'_, S> {
    fn drop(&mut self) {
        drop(AbortOnPanic(&self.shared.abort));
    }
}
