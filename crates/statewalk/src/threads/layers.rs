//! Breadth-first search on several threads, from where one thread left off.
//!
//! States are split among shards. In each round, tasks expand parts of the layer and sort the
//! successors by shard; then each shard stores its own. Neither step needs a lock. Each task and
//! each shard has a meter of its own, with the search's deadline and a share of the spare memory.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::pool::{Pool, locked};
use super::shard::{BEGUN, Expansion, Partition, Shard};
use crate::limits::{Meter, Tracker};
use crate::search::Begun;
use crate::solution::Retrace;
use crate::{Halt, RunResult, SearchProblem, Stop};

const SHARDS_PER_THREAD: usize = 4;
/// A task ends after so many states.
const MAX_TASK_STATES: u64 = 8192;
/// Waking the pool for fewer quick states than this costs more than it saves.
const LEAST_SHARED: usize = 256;
const QUICK_ROUND: Duration = Duration::from_micros(100);

/// A state's shard, and its id there.
type Place = (u32, u32);

/// Adds the size of each further whole layer to `layers`, which has those of `begun`.
#[inline(never)]
pub(super) fn search<P: SearchProblem<State: Send + Sync> + Sync>(
    pool: &Pool,
    problem: &P,
    begun: &Begun<P>,
    tracker: &mut Tracker<'_, P::State>,
    layers: &mut Vec<u64>,
) -> RunResult<P> {
    let mut search = Sharded::new(pool, problem, &tracker.meter);
    let states = begun.nodes.states();
    for ids in [0..begun.next, begun.next..states.len()] {
        search.adopt(states, ids, &mut tracker.meter)?;
        search.begin_layer();
    }
    loop {
        tracker.check_in()?;
        let tasks = search.expand(&mut tracker.meter)?;
        if let Some(goal) = search.store(tasks, &mut tracker.meter)? {
            let retrace = Retrace::from_ancestors(problem, search.ancestors(goal, begun))?;
            return Ok(Some(retrace.into_solution(problem)?));
        }
        if search.shards.iter().all(|shard| shard.waiting.is_empty()) {
            match search.begin_layer() {
                0 => return Ok(None),
                size => layers.push(size),
            }
            if tracker.meter.limits.depth == Some(layers.len() - 1) {
                return Err(Stop::DepthLimit(layers.len() - 1).into());
            }
        }
    }
}

struct Sharded<'s, P: SearchProblem> {
    pool: &'s Pool,
    problem: &'s P,
    shards: Vec<Shard<P>>,
    /// What the search's meter is charged for the shards.
    charged: usize,
    /// Whether the last round of expansions took longer than `QUICK_ROUND`.
    is_slow: bool,
}

impl<'s, P: SearchProblem<State: Send + Sync> + Sync> Sharded<'s, P> {
    fn new(pool: &'s Pool, problem: &'s P, meter: &Meter) -> Self {
        let count = (pool.threads() * SHARDS_PER_THREAD).next_power_of_two();
        let shards =
            (0..count).map(|_| Shard::new(problem, Partition(count), meter.fork(count))).collect();
        Self { pool, problem, shards, charged: 0, is_slow: true }
    }

    /// Stores the `states` with these `ids`, of which none is a goal.
    fn adopt(
        &mut self,
        states: &[P::State],
        mut ids: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        while !ids.is_empty() {
            let partition = Partition(self.shards.len());
            let task = Expansion::of_begun(
                self.problem,
                (states, ids.clone()),
                partition,
                &mut meter.fork(1),
            )?;
            ids.start += task.expanded;
            self.store(vec![task], meter)?;
        }
        Ok(())
    }

    /// Queues the states stored since the last call as the next layer, and returns its size.
    fn begin_layer(&mut self) -> u64 {
        let begin = |shard: &mut Shard<P>| {
            shard.waiting = shard.waiting.end..shard.nodes.len();
            shard.waiting.len() as u64
        };
        self.shards.iter_mut().map(begin).sum()
    }

    #[inline(never)]
    fn expand(&mut self, meter: &mut Meter) -> Result<Vec<Expansion<P::State>>, Halt> {
        let (mut allowance, mut parts) = (meter.nodes_left(), Vec::new());
        for (number, shard) in (0..).zip(&self.shards) {
            let size = (shard.waiting.len() as u64).min(allowance).min(MAX_TASK_STATES);
            parts.extend((size > 0).then_some((number, shard, size as usize)));
            allowance -= size;
        }
        let (problem, width, started) = (self.problem, parts.len(), meter.clock.elapsed());
        let is_large = parts.iter().map(|part| part.2).sum::<usize>() >= LEAST_SHARED;
        let worth_sharing = width > 1 && (is_large || self.is_slow);
        let tasks = map(self.pool, worth_sharing, parts, |(number, shard, most)| {
            shard.expand(problem, number, most, &mut meter.fork(width))
        })?;
        self.is_slow = meter.clock.elapsed() - started > QUICK_ROUND;
        for task in &tasks {
            self.shards[task.shard as usize].waiting.start += task.expanded;
            meter.expanded += task.expanded as u64;
            meter.generated += task.successors.iter().map(Vec::len).sum::<usize>() as u64;
        }
        Ok(tasks)
    }

    /// Returns a new goal, if there is one.
    #[inline(never)]
    fn store(
        &mut self,
        tasks: Vec<Expansion<P::State>>,
        meter: &mut Meter,
    ) -> Result<Option<Place>, Halt> {
        let Self { pool, problem, shards, charged, .. } = self;
        let held = |shards: &[Shard<P>]| -> usize {
            shards.iter().map(|shard| shard.meter.memory.held()).sum()
        };
        let count: usize = tasks.iter().flat_map(|task| &task.successors).map(Vec::len).sum();
        let buffered: usize = tasks.iter().map(|task| task.bytes).sum();
        meter.memory.recharge(charged, held(shards) + buffered);
        let share = meter.memory.spare().map(|spare| spare / shards.len());
        for Shard { meter, .. } in shards.iter_mut() {
            meter.memory.limit = share.map(|share| meter.memory.held() + share);
        }
        let numbered = shards.iter_mut().enumerate().collect();
        let goals = map(pool, count >= LEAST_SHARED, numbered, |(number, shard)| {
            Ok(shard.store(problem, number, &tasks)?.map(|id| (number as u32, id as u32)))
        });
        meter.note_stored(shards.iter().map(|shard| shard.nodes.len()).sum());
        // The peak came while the successors were still buffered.
        meter.memory.recharge(charged, held(shards) + buffered);
        meter.memory.recharge(charged, held(shards));
        Ok(goals?.into_iter().flatten().next())
    }

    /// The states from `place` back to a start.
    fn ancestors(&self, mut place: Place, begun: &'s Begun<P>) -> impl Iterator<Item = &P::State> {
        let mut states = Vec::new();
        while place.0 != BEGUN {
            let shard = &self.shards[place.0 as usize];
            states.push(&shard.nodes.states()[place.1 as usize]);
            place = shard.parents[place.1 as usize];
        }
        states.into_iter().chain(begun.ancestors(place.1 as usize).skip(1))
    }
}

/// Maps `items` on the pool if they are `worth_sharing`, and otherwise on this thread.
fn map<T: Send, R: Send>(
    pool: &Pool,
    worth_sharing: bool,
    items: Vec<T>,
    work: impl Fn(T) -> Result<R, Halt> + Send + Sync,
) -> Result<Vec<R>, Halt> {
    let Some(threads) = worth_sharing.then(|| pool.start()).flatten() else {
        return items.into_iter().map(work).collect();
    };
    let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    share(threads, slots.len(), &|number| {
        let (item, result) = &mut *locked(&slots[number]);
        item.take().map(&work).transpose().map(|done| *result = done)
    })?;
    Ok(slots.iter().filter_map(|slot| locked(slot).1.take()).collect())
}

/// Not generic, so that rayon's machinery is compiled once and not for each problem.
fn share(
    threads: &ThreadPool,
    count: usize,
    work: &(dyn Fn(usize) -> Result<(), Halt> + Sync),
) -> Result<(), Halt> {
    threads.install(|| (0..count).into_par_iter().try_for_each(work))
}
