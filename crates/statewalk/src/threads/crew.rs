//! Workers under one set of limits.
//!
//! The calling thread keeps the observers. Each worker checks the clock itself, and draws its expansions from a
//! common allowance, some thousands at a time, and reports its work as it does.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::search::{Meter, Watch};
use crate::{CancelToken, Halt, Stats, Stop};

const DRAW: u64 = 1 << 14;
const SUPERVISION_INTERVAL: Duration = Duration::from_millis(5);
const MAX_THREADS: usize = 1024;

pub(super) struct Pool(pub ThreadPool);

/// What the workers share.
struct Ledger {
    allowance: AtomicU64,
    draw: u64,
    /// Ends all work.
    abort: CancelToken,
    work: Vec<Mutex<Stats>>,
}

/// One worker's link to the limits.
pub(super) struct Hand<'l, S> {
    pub watch: Watch<'static, S>,
    ledger: &'l Ledger,
    number: usize,
    /// The worker may go on until it has expanded this many states.
    drawn: u64,
}

impl Pool {
    /// `None` where that comes to one thread.
    pub fn new(threads: usize) -> Option<Self> {
        let pool = (threads != 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads.min(MAX_THREADS)).build())?;
        pool.ok().filter(|pool| pool.current_num_threads() > 1).map(Self)
    }

    pub fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Runs `work` on every thread. If one halts, so do all; a worker that was only ended by
    /// [`Hand::finish_all`] gives no result.
    pub fn run<S, T: Send>(
        &self,
        watch: &mut Watch<'_, S>,
        work: impl Fn(&mut Hand<'_, S>) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        watch.check_in()?;
        let (before, threads) = (watch.meter.stats(), self.threads());
        let allowance = watch.meter.nodes_left();
        let draw = DRAW.min(allowance / threads as u64 / 4).max(1);
        let ledger = Ledger {
            allowance: allowance.into(),
            draw,
            abort: CancelToken::new(),
            work: (0..threads).map(|_| Mutex::default()).collect(),
        };
        let mut template = watch.meter.fork(1);
        (template.limits.depth, template.clock.abort) =
            (watch.meter.limits.depth, Some(ledger.abort.clone()));
        let worker_meter = || {
            let mut meter: Meter = template.fork(threads);
            (meter.limits.depth, meter.limits.nodes) = (template.limits.depth, Some(0));
            meter
        };
        let (sender, receiver) = channel();
        let (mut results, mut halt, mut charged) = (Vec::new(), None, 0);
        self.0.in_place_scope(|scope| {
            let (ledger, work, worker_meter) = (&ledger, &work, &worker_meter);
            scope.spawn_broadcast(move |_, thread| {
                let mut hand = Hand {
                    watch: Watch::of(worker_meter()),
                    ledger,
                    number: thread.index(),
                    drawn: 0,
                };
                let result = work(&mut hand);
                hand.settle();
                // The receiver outlives the scope.
                let _ = sender.send(result);
            });
            let _if_an_observer_panics = AbortOnPanic(&ledger.abort);
            for _ in 0..threads {
                let result = loop {
                    let received = receiver.recv_timeout(SUPERVISION_INTERVAL);
                    ledger.add_up(&before, watch, &mut charged);
                    match received {
                        Ok(result) => break result,
                        Err(RecvTimeoutError::Disconnected) => return,
                        Err(RecvTimeoutError::Timeout) => {
                            if let Err(stop) = watch.idle() {
                                halt.get_or_insert(Halt::Stopped(stop));
                                ledger.abort.cancel();
                            }
                        }
                    }
                };
                match result {
                    Ok(result) => results.push(result),
                    // Another worker ended this one, unless it was the user's token.
                    Err(Halt::Stopped(Stop::Cancelled))
                        if watch.meter.clock.check_tokens().is_ok() => {}
                    Err(other) => {
                        halt.get_or_insert(other);
                        ledger.abort.cancel();
                    }
                }
            }
        });
        watch.meter.memory.release(charged);
        halt.map_or(Ok(results), |halt| Err(watch.meter.limits.restate_halt(halt)))
    }
}

struct AbortOnPanic<'a>(&'a CancelToken);

impl Drop for AbortOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}

impl Ledger {
    fn add_up<S>(&self, before: &Stats, watch: &mut Watch<'_, S>, charged: &mut usize) {
        let work: Vec<_> = self
            .work
            .iter()
            .map(|work| *work.lock().unwrap_or_else(PoisonError::into_inner))
            .collect();
        let sum = |part: fn(&Stats) -> u64| work.iter().map(part).sum::<u64>();
        watch.meter.expanded = before.expanded + sum(|work| work.expanded);
        watch.meter.generated = before.generated + sum(|work| work.generated);
        watch.meter.note_stored(sum(|work| work.stored) as usize);
        watch.meter.memory.recharge(charged, sum(|work| work.peak_bytes) as usize);
    }
}

impl<S> Hand<'_, S> {
    /// Repeats `work` with further expansions for as long as it runs out of them.
    pub fn persist<T>(
        &mut self,
        mut work: impl FnMut(&mut Watch<'_, S>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        loop {
            match work(&mut self.watch) {
                Err(Halt::Stopped(Stop::NodeLimit(_))) => self.draw()?,
                result => return result,
            }
        }
    }

    #[inline(always)]
    pub fn expand(&mut self, state: &S) -> Result<(), Stop> {
        if self.watch.meter.expanded == self.drawn {
            self.draw()?;
        }
        self.watch.expand(state)
    }

    #[cold]
    fn draw(&mut self) -> Result<(), Stop> {
        self.settle();
        let take = |left: u64| left.min(self.ledger.draw);
        let left = self
            .ledger
            .allowance
            .fetch_update(Relaxed, Relaxed, |left| (left > 0).then(|| left - take(left)));
        self.drawn += take(left.map_err(|_| Stop::NodeLimit(0))?);
        self.watch.meter.limits.nodes = Some(self.drawn);
        Ok(())
    }

    /// Reports the work so far, and gives back the expansions not used.
    pub fn settle(&mut self) {
        let meter = &mut self.watch.meter;
        self.ledger.allowance.fetch_add(self.drawn - meter.expanded, Relaxed);
        (self.drawn, meter.next_check, meter.limits.nodes) =
            (meter.expanded, meter.expanded, Some(meter.expanded));
        *self.ledger.work[self.number].lock().unwrap_or_else(PoisonError::into_inner) =
            meter.stats();
    }

    /// Ends the other workers, since the answer is found.
    pub fn finish_all(&self) {
        self.ledger.abort.cancel();
    }
}

impl<S> Drop for Hand<'_, S> {
    fn drop(&mut self) {
        drop(AbortOnPanic(&self.ledger.abort));
    }
}
