//! Depth-first search on several threads.
//!
//! Every worker walks the top of the tree, and takes each subtree at a chosen depth that no other
//! has taken yet. There are hundreds for each worker, so none idles long, and below that depth
//! nothing is shared.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::crew::{Hand, Pool};
use crate::engine::depth_first::{Measure, Remember, Steps, descent};
use crate::search::Watch;
use crate::storage::{HashSet, hash_of};
use crate::{
    Cost, Count, Halt, RunResult, SearchProblem, Stop, cost, for_each_successor, start_states,
};

const SUBTREES_PER_THREAD: usize = 512;
const MAX_SPLIT_DEPTH: u32 = 64;
const MAX_PROBE_BYTES: usize = 4 << 20;

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The subtrees that are taken, each named by the choices that lead to it.
struct Claims {
    depth: u32,
    shards: Vec<Mutex<HashSet<Vec<u32>>>>,
}

impl Claims {
    fn new<P: SearchProblem>(problem: &P, threads: usize) -> Self {
        let size = size_of::<P::State>() + problem.heap_bytes(&problem.start());
        let enough = (SUBTREES_PER_THREAD * threads).min(MAX_PROBE_BYTES / size.max(1));
        // Each state with its parent, since a step straight back opens no subtree.
        let mut level: Vec<_> =
            start_states(problem).into_iter().map(|start| (start, None)).collect();
        let mut depth = 0;
        while depth == 0 || (1..enough).contains(&level.len()) && depth < MAX_SPLIT_DEPTH {
            let mut below = Vec::new();
            for (state, parent) in level
                .iter()
                .filter(|(state, _)| !problem.is_goal(state) && !problem.is_dead_end(state))
            {
                // A fault is the workers' to report, if they get this far.
                let _ = for_each_successor(problem, state, |_, next, _| {
                    if below.len() < enough && parent.as_ref() != Some(&next) {
                        below.push((next, Some(state.clone())));
                    }
                });
            }
            (level, depth) = (below, depth + 1);
        }
        Self { depth, shards: (0..4 * threads).map(|_| Mutex::default()).collect() }
    }

    fn take(&self, choices: Vec<u32>) -> bool {
        locked(&self.shards[(hash_of(&choices) >> 32) as usize % self.shards.len()]).insert(choices)
    }
}

/// Where the workers meet between passes, to agree on the next bound.
struct Muster<V> {
    /// The pass, how many have ended it, the least excess so far, and that of the pass before.
    state: Mutex<(u64, usize, Option<V>, Option<V>)>,
    changed: Condvar,
}

impl<V: Cost> Muster<V> {
    fn meet<S>(
        &self,
        hand: &mut Hand<'_, S>,
        threads: usize,
        excess: Option<V>,
        claims: &Claims,
    ) -> Result<Option<V>, Stop> {
        hand.settle();
        let mut state = locked(&self.state);
        let pass = state.0;
        excess.into_iter().for_each(|excess| cost::lower(&mut state.2, excess));
        state.1 += 1;
        if state.1 == threads {
            claims.shards.iter().for_each(|shard| locked(shard).clear());
            *state = (pass + 1, 0, None, state.2);
            self.changed.notify_all();
        }
        while state.0 == pass {
            hand.watch.meter.check_clock()?;
            state = self
                .changed
                .wait_timeout(state, Duration::from_millis(1))
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
        Ok(state.3)
    }
}

/// The first goal that any worker finds, in passes from `first_bound` on if there is one.
pub(super) fn first_goal<P, M>(
    pool: &Pool,
    problem: &P,
    watch: &mut Watch<'_, P::State>,
    remember: Remember,
    first_bound: Option<M::Value>,
) -> RunResult<P>
where
    P: SearchProblem<State: Send, Action: Send, Cost: Send> + Sync,
    M: Measure<P::Cost, Value: Send>,
{
    let claims = Claims::new(problem, pool.threads());
    let muster = Muster { state: Mutex::new((0, 0, None, first_bound)), changed: Condvar::new() };
    let found = Mutex::new(None);
    let ended = pool.run(watch, |hand| {
        let mut paths = descent::<P, M>(problem, &hand.watch.meter.limits, remember);
        let mut bound = locked(&muster.state).3;
        loop {
            bound.into_iter().for_each(|bound| paths.set_bound(bound));
            if hand.persist(|watch| {
                paths.next_shared_goal(watch, claims.depth, &|choices| claims.take(choices))
            })? {
                *locked(&found) = Some(paths.solution()?);
                hand.finish_all();
                return Ok(None);
            }
            bound = muster.meet(hand, pool.threads(), paths.take_excess(), &claims)?;
            if bound.is_none() {
                return paths.omissions().conclude::<()>();
            }
            paths.restart(None);
        }
    });
    locked(&found).take().map_or_else(|| ended.map(|_| None), |solution| Ok(Some(solution)))
}

pub(super) fn count<P: SearchProblem + Sync>(
    pool: &Pool,
    problem: &P,
    watch: &mut Watch<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let (claims, total) = (Claims::new(problem, pool.threads()), AtomicU64::new(0));
    let conclusions = pool.run(watch, |hand| {
        let (mut paths, mut goals) =
            (descent::<P, Steps>(problem, &hand.watch.meter.limits, Remember::ExactPath), 0);
        let ended = hand.persist(|watch| {
            while paths.next_shared_goal(watch, claims.depth, &|choices| claims.take(choices))? {
                goals += 1;
            }
            Ok(())
        });
        total.fetch_add(goals, Relaxed);
        // A depth limit must not end the others' counting.
        ended.map(|()| paths.omissions().conclude::<()>())
    });
    *count = total.into_inner().into();
    conclusions?.into_iter().try_for_each(|conclusion| conclusion.map(drop))
}
