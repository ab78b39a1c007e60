//! Depth-first search on several threads.
//!
//! Every worker runs the ordinary loop over the top of the tree. The loop pauses at the split
//! depth, and the worker searches the subtree there only if no other has claimed it. There are
//! hundreds of subtrees for each worker, so none idles long, and below that depth nothing is
//! shared.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::claims::Claims;
use super::pool::{Pool, Worker, locked};
use crate::engine::Cutoffs;
use crate::engine::depth_first::{
    Cursor, DepthFirst, DuplicateDetection, Event, Measure, StateCursor, Steps, walker_cursor,
};
use crate::limits::Tracker;
use crate::{Cost, Halt, RunResult, SearchProblem, SolutionOf, Stop, cost};

/// With more passes than this, costs must vary widely. One thread then ends sooner, since it can
/// take wider steps.
const MAX_PASSES: u64 = 64;

/// Where the workers meet between passes, to agree on the next threshold.
struct Barrier<V> {
    state: Mutex<Pass<V>>,
    changed: Condvar,
}

struct Pass<V> {
    number: u64,
    threshold: Option<V>,
    /// How many workers have ended the pass, and the least f that they cut off.
    ended: usize,
    next_threshold: Option<V>,
}

impl<V: Cost> Barrier<V> {
    /// Waits for all workers. Returns the next threshold, or `None` if nothing was cut off.
    fn wait<S>(
        &self,
        worker: &mut Worker<'_, S>,
        next_threshold: Option<V>,
        claims: &Claims,
    ) -> Result<Option<V>, Stop> {
        worker.report();
        let mut pass = locked(&self.state);
        let number = pass.number;
        if let Some(f) = next_threshold {
            cost::lower(&mut pass.next_threshold, f);
        }
        pass.ended += 1;
        if pass.ended == claims.workers {
            claims.clear();
            *pass = Pass {
                number: number + 1,
                threshold: pass.next_threshold,
                ended: 0,
                next_threshold: None,
            };
            self.changed.notify_all();
        }
        while pass.number == number {
            worker.tracker.meter.clock.check()?;
            let woken = self.changed.wait_timeout(pass, Duration::from_millis(1));
            pass = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        if pass.number > MAX_PASSES { Err(Stop::Incomplete) } else { Ok(pass.threshold) }
    }
}

/// What the workers of one search share.
pub(super) struct Job<'p, P: SearchProblem, V> {
    pool: &'p Pool,
    problem: &'p P,
    claims: Claims,
    barrier: Barrier<V>,
    /// Whether to count all goals, or else to end at the first.
    counts: bool,
    goals: AtomicU64,
    solution: Mutex<Option<SolutionOf<P>>>,
}

impl<'p, P: SearchProblem<State: Send, Action: Send, Cost: Send> + Sync, V: Cost + Send>
    Job<'p, P, V>
{
    /// Passes from `threshold` on, or one pass without it.
    pub fn new(
        pool: &'p Pool,
        problem: &'p P,
        threshold: Option<V>,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<Self, Stop> {
        let first = Pass { number: 0, threshold, ended: 0, next_threshold: None };
        let barrier = Barrier { state: Mutex::new(first), changed: Condvar::new() };
        let claims = Claims::new(problem, pool.threads(), tracker)?;
        Ok(Self {
            pool,
            problem,
            claims,
            barrier,
            counts: false,
            goals: 0.into(),
            solution: None.into(),
        })
    }

    /// The first goal that any worker finds.
    pub fn first_goal<M: Measure<P::Cost, Value = V>>(
        self,
        duplicates: DuplicateDetection,
        tracker: &mut Tracker<'_, P::State>,
    ) -> RunResult<P> {
        let ended = self.run::<M>(duplicates, tracker);
        locked(&self.solution).take().map_or(ended.map(|()| None), |solution| Ok(Some(solution)))
    }

    fn run<M: Measure<P::Cost, Value = V>>(
        &self,
        duplicates: DuplicateDetection,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt> {
        let problem = self.problem;
        let cutoffs = self.pool.run(tracker, |worker| {
            let mut goals = 0;
            let walked = Cursor::if_present(walker_cursor(problem), |cursor| {
                let search =
                    DepthFirst::new(problem, cursor, duplicates, &worker.tracker.meter.limits);
                self.work::<M>(search, worker, &mut goals)
            });
            let ended = walked.unwrap_or_else(|| {
                let (cursor, limits) = (StateCursor::new(problem), &worker.tracker.meter.limits);
                self.work::<M>(
                    DepthFirst::new(problem, cursor, duplicates, limits),
                    worker,
                    &mut goals,
                )
            });
            self.goals.fetch_add(goals, Relaxed);
            ended
        })?;
        // Only now, since one worker's depth limit must not end the others' search.
        cutoffs.iter().try_for_each(|cutoffs| cutoffs.conclude::<()>().map(drop))
    }

    /// One worker's passes. Returns what it left unsearched.
    #[inline(never)]
    fn work<M: Measure<P::Cost, Value = V>>(
        &self,
        mut search: DepthFirst<'_, P, M, impl Cursor<P>>,
        worker: &mut Worker<'_, P::State>,
        goals: &mut u64,
    ) -> Result<Cutoffs<V>, Halt> {
        let Self { claims, barrier, .. } = self;
        search.threshold.current = locked(&barrier.state).threshold;
        search.pause.at_depth = Some(claims.depth);
        let (mut claimed_bytes, spare_goals) = (0, if self.counts { u64::MAX } else { 0 });
        loop {
            let event =
                worker.persist(|tracker| search.resume_counting(spare_goals, goals, tracker))?;
            let memory = &mut worker.tracker.meter.memory;
            if event == Event::Exhausted {
                memory.release(std::mem::take(&mut claimed_bytes));
                search.threshold.current =
                    barrier.wait(worker, search.threshold.next.take(), claims)?;
                if search.threshold.current.is_none() {
                    return Ok(search.threshold.cutoffs);
                }
                search.restart();
            } else if search.current.depth <= claims.depth
                && !claims.claim(search.positions().collect(), memory, &mut claimed_bytes)?
            {
                // A goal above the split depth needs a claim too, since every worker meets it.
                search.skip();
            } else if event == Event::Goal && self.counts {
                *goals += 1;
            } else if event == Event::Goal {
                *locked(&self.solution) = Some(search.solution()?);
                worker.abort_all();
                return Ok(search.threshold.cutoffs);
            }
        }
    }
}

impl<P: SearchProblem<State: Send, Action: Send, Cost: Send> + Sync> Job<'_, P, u32> {
    /// Counts the goals. After a stop, `goals` has those found until then.
    pub fn count(mut self, goals: &mut u64, tracker: &mut Tracker<'_, P::State>) -> RunResult<P> {
        self.counts = true;
        let ended = self.run::<Steps>(DuplicateDetection::ExactCycles, tracker);
        *goals = self.goals.into_inner();
        ended.map(|()| None)
    }
}
