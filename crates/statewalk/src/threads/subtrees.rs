//! Depth-first search on several threads.
//!
//! Every worker walks the top of the tree, and takes each subtree at a chosen depth that no other
//! has taken yet. There are hundreds for each worker, so none idles long, and below that depth
//! nothing is shared.

use std::cell::Cell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::crew::{Hand, Pool};
use crate::engine::depth_first::{Measure, Remember, Steps, descent};
use crate::search::{Meter, Watch};
use crate::storage::{HashSet, hash_of};
use crate::{
    Cost, Count, Halt, RunResult, SearchProblem, Stop, cost, for_each_successor, start_states,
};

const SUBTREES_PER_THREAD: usize = 512;
const MAX_SPLIT_DEPTH: u32 = 64;
const MAX_PROBE_BYTES: usize = 4 << 20;
/// The probe for the depth of the split takes at most this part of each limit.
const PROBE_SHARE: u32 = 8;
/// A claim's entry in its set, with its share of the spare room and the allocator's overhead.
const CLAIM_BYTES: usize = 96;

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The subtrees that are taken, each named by the choices that lead to it.
struct Claims {
    depth: u32,
    shards: Vec<Mutex<HashSet<Vec<u32>>>>,
}

/// The first depth that has `enough` subtrees, or the deepest that the probe could afford to see.
fn split_depth<P: SearchProblem>(
    problem: &P,
    enough: usize,
    watch: &mut Watch<'_, P::State>,
) -> Result<u32, Stop> {
    let Meter { limits, memory, .. } = &watch.meter;
    let deepest = limits
        .depth
        .map_or(MAX_SPLIT_DEPTH, |limit| limit.clamp(1, MAX_SPLIT_DEPTH as usize) as u32);
    let most_bytes =
        MAX_PROBE_BYTES.min(memory.spare().unwrap_or(usize::MAX) / PROBE_SHARE as usize);
    let until = watch.meter.expanded + watch.meter.nodes_left() / u64::from(PROBE_SHARE);
    let most_time = limits.time.map_or(Duration::MAX, |limit| limit / PROBE_SHARE);
    // Each state with its parent's hash, since a step straight back opens no subtree.
    let mut level: Vec<_> = start_states(problem).into_iter().map(|start| (start, None)).collect();
    for depth in 1..deepest {
        let (mut below, mut bytes) = (Vec::new(), 0);
        for (state, parent) in
            level.iter().filter(|(state, _)| !problem.is_goal(state) && !problem.is_dead_end(state))
        {
            if watch.meter.expanded == until || watch.meter.clock.last_reading > most_time {
                return Ok(depth);
            }
            watch.expand(state)?;
            let here = Some(hash_of(state));
            // A fault is the workers' to report, if they get this far.
            let _ = for_each_successor(problem, state, |_, next, _| {
                if below.len() < enough && bytes < most_bytes && *parent != Some(hash_of(&next)) {
                    bytes += 2 * size_of::<(P::State, Option<u64>)>() + problem.heap_bytes(&next);
                    below.push((next, here));
                }
            });
            if below.len() == enough || bytes >= most_bytes {
                return Ok(depth);
            }
        }
        if below.is_empty() {
            return Ok(depth);
        }
        level = below;
    }
    Ok(deepest)
}

impl Claims {
    fn new<P: SearchProblem>(
        problem: &P,
        threads: usize,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<Self, Stop> {
        let depth = split_depth(problem, SUBTREES_PER_THREAD * threads, watch)?;
        Ok(Self { depth, shards: (0..4 * threads).map(|_| Mutex::default()).collect() })
    }

    /// Grants the subtree if it is free. The worker that gets it pays for the record, in `charged`.
    fn take(
        &self,
        choices: Vec<u32>,
        meter: &mut Meter,
        charged: &Cell<usize>,
    ) -> Result<bool, Stop> {
        let bytes = CLAIM_BYTES + size_of_val(&choices[..]);
        meter.memory.afford(bytes)?;
        let shard = &self.shards[(hash_of(&choices) >> 32) as usize % self.shards.len()];
        let is_free = locked(shard).insert(choices);
        if is_free {
            meter.memory.charge(bytes);
            charged.set(charged.get() + bytes);
        }
        Ok(is_free)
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
            hand.watch.meter.clock.check()?;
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
    let claims = Claims::new(problem, pool.threads(), watch)?;
    let muster = Muster { state: Mutex::new((0, 0, None, first_bound)), changed: Condvar::new() };
    let found = Mutex::new(None);
    let ended = pool.run(watch, |hand| {
        let mut paths = descent::<P, M>(problem, &hand.watch.meter.limits, remember);
        let (mut bound, charged) = (locked(&muster.state).3, Cell::new(0));
        loop {
            bound.into_iter().for_each(|bound| paths.set_bound(bound));
            if hand.persist(|watch| {
                paths.next_shared_goal(watch, claims.depth, &|choices, meter| {
                    claims.take(choices, meter, &charged)
                })
            })? {
                *locked(&found) = Some(paths.solution()?);
                hand.finish_all();
                return Ok(None);
            }
            bound = muster.meet(hand, pool.threads(), paths.take_excess(), &claims)?;
            if bound.is_none() {
                return paths.omissions().conclude::<()>();
            }
            hand.watch.meter.memory.release(charged.take());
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
    let (claims, total) = (Claims::new(problem, pool.threads(), watch)?, AtomicU64::new(0));
    let conclusions = pool.run(watch, |hand| {
        let (mut paths, mut goals) =
            (descent::<P, Steps>(problem, &hand.watch.meter.limits, Remember::ExactPath), 0);
        let charged = Cell::new(0);
        let ended = hand.persist(|watch| {
            while paths.next_shared_goal(watch, claims.depth, &|choices, meter| {
                claims.take(choices, meter, &charged)
            })? {
                goals += 1;
                watch.meter.pulse()?;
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
