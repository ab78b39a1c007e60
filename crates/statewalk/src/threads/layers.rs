//! Breadth-first search on several threads.
//!
//! States are split among shards by hash. In each round, tasks expand parts of the layer and sort
//! the successors by shard; then each shard takes in its own. Neither step needs a lock.

use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::crew::Pool;
use crate::engine::gather;
use crate::problem::{Absent, live_starts};
use crate::search::{Meter, Watch};
use crate::storage::{Candidates, Visited, hash_of};
use crate::{Error, Halt, Limits, RunResult, SearchProblem, Solution, Stop};

const SHARDS_PER_THREAD: usize = 4;
/// A task has at most so many states, and fewer while rounds take longer than `ROUND_TIME`.
const MAX_TASK: usize = 2048;
const ROUND_TIME: Duration = Duration::from_millis(20);
/// Waking the pool for fewer states than this costs more than it saves.
const LEAST_SHARED: usize = 256;
/// A shard takes in this many successors at a time, whose slots load side by side.
const BATCH: usize = 256;
const NO_PARENT: u32 = u32::MAX;

struct Shard<'p, P: SearchProblem> {
    states: Visited<'p, P, Absent>,
    /// For each state, its parent's shard and id.
    parents: Vec<(u32, u32)>,
    /// The states of the layer that are yet to be expanded.
    waiting: Range<usize>,
    meter: Meter,
}

/// For each shard, the successors with their parents' ids.
type ByShard<S> = Vec<Vec<(S, u32)>>;
/// One task's shard and its successors.
type Sorted<S> = (u32, ByShard<S>);

fn shard_of<S: std::hash::Hash>(state: &S, shards: usize) -> usize {
    (((hash_of(state) >> 32) * shards as u64) >> 32) as usize
}

impl<P: SearchProblem> Shard<'_, P> {
    /// Returns the id of the first new goal.
    fn take_in(
        &mut self,
        problem: &P,
        number: usize,
        tasks: &[Sorted<P::State>],
    ) -> Result<Option<usize>, Halt> {
        let (first_new, mut batch) = (self.states.len(), Candidates::new());
        for (from, sorted) in tasks {
            for chunk in sorted[number].chunks(BATCH) {
                self.states.reserve(chunk.len(), &mut self.meter)?;
                self.meter.reserve(&mut self.parents, chunk.len())?;
                batch.refill(|batch| {
                    chunk
                        .iter()
                        .for_each(|(state, parent)| batch.push_if(true, state.clone(), *parent))
                });
                self.states.insert_new(&mut batch, &mut self.meter, |_, parent| {
                    self.parents.push((*from, parent))
                })?;
            }
        }
        Ok((first_new..self.states.len()).find(|&id| problem.is_goal(&self.states.states()[id])))
    }

    fn expand(
        &self,
        problem: &P,
        ids: Range<usize>,
        shards: usize,
    ) -> Result<ByShard<P::State>, Error> {
        let mut sorted: Vec<_> =
            (0..shards).map(|_| Vec::with_capacity(4 * ids.len() / shards)).collect();
        for id in ids {
            gather(problem, &self.states.states()[id], |counts, next, _| {
                if counts {
                    sorted[shard_of(&next, shards)].push((next, id as u32));
                }
            })?;
        }
        Ok(sorted)
    }
}

/// Adds the size of each whole layer to `layers`.
pub(super) fn search<P>(
    pool: &Pool,
    problem: &P,
    watch: &mut Watch<'_, P::State>,
    layers: &mut Vec<u64>,
) -> RunResult<P>
where
    P: SearchProblem<State: Send + Sync> + Sync,
{
    let (count, memory) = (pool.threads() * SHARDS_PER_THREAD, watch.meter.limits.memory);
    // An eighth of the memory is left for a round's successors.
    let limits = Limits { memory: memory.map(|limit| limit / 8 * 7 / count), ..Limits::default() };
    let shard = |_| Shard {
        states: Visited::new(problem, None, &limits),
        parents: Vec::new(),
        waiting: 0..0,
        meter: Meter::new(limits.clone()),
    };
    let mut shards: Vec<Shard<'_, P>> = (0..count).map(shard).collect();
    let mut starts = vec![Vec::new(); count];
    live_starts(problem).for_each(|start| starts[shard_of(&start, count)].push((start, 0)));
    let state_bytes = size_of::<(P::State, u32)>() + problem.heap_bytes(&problem.start());
    let (mut tasks, mut task_size, mut charged, mut started) =
        (vec![(NO_PARENT, starts)], 1, 0, Instant::now());
    loop {
        let generated: usize = tasks.iter().flat_map(|task| &task.1).map(Vec::len).sum();
        let take_in = |(number, shard): (usize, &mut Shard<'_, P>)| {
            Ok(shard.take_in(problem, number, &tasks)?.map(|id| (number as u32, id as u32)))
        };
        let goals: Result<Vec<_>, Halt> = match generated < LEAST_SHARED {
            true => shards.iter_mut().enumerate().map(take_in).collect(),
            false => pool.0.install(|| shards.par_iter_mut().enumerate().map(take_in).collect()),
        };
        watch.meter.generated += generated as u64;
        watch.meter.note_stored(shards.iter().map(|shard| shard.states.len()).sum());
        watch.meter.settle(
            &mut charged,
            shards.iter().map(|shard| shard.meter.bytes()).sum::<usize>() + generated * state_bytes,
        );
        let goals = goals.map_err(|halt| match halt {
            Halt::Stopped(stop) => watch.meter.limits.restate(stop).into(),
            failed => failed,
        })?;
        if let Some(goal) = goals.into_iter().flatten().next() {
            let parent = |&(shard, id): &(u32, u32)| {
                Some(shards[shard as usize].parents[id as usize])
                    .filter(|parent| parent.0 != NO_PARENT)
            };
            let way: Vec<_> = std::iter::successors(Some(goal), parent).collect();
            let states = way
                .into_iter()
                .rev()
                .map(|(shard, id)| &shards[shard as usize].states.states()[id as usize]);
            return Ok(Some(Solution::from_representatives(problem, states)?));
        }
        if shards.iter().all(|shard| shard.waiting.is_empty()) {
            shards
                .iter_mut()
                .for_each(|shard| shard.waiting = shard.waiting.end..shard.states.len());
            match shards.iter().map(|shard| shard.waiting.len() as u64).sum() {
                0 => return Ok(None),
                size => layers.push(size),
            }
            if watch.meter.limits.depth == Some(layers.len() - 1) {
                return Err(Stop::DepthLimit(layers.len() - 1).into());
            }
        }
        let is_heavy = started.elapsed() > ROUND_TIME
            || memory.is_some_and(|limit| generated * state_bytes > limit / 32);
        task_size = if is_heavy { task_size / 2 } else { 2 * task_size }.clamp(1, MAX_TASK);
        watch.check_in()?;
        let (mut allowance, mut parts) = (watch.meter.allowance(), Vec::new());
        for (number, shard) in (0..).zip(&mut shards) {
            let size = shard.waiting.len().min(allowance.min(task_size as u64) as usize);
            parts.push((number, shard.waiting.start..shard.waiting.start + size));
            (shard.waiting.start, allowance) =
                (shard.waiting.start + size, allowance - size as u64);
        }
        parts.retain(|part| !part.1.is_empty());
        let expanded: usize = parts.iter().map(|part| part.1.len()).sum();
        watch.meter.expanded += expanded as u64;
        started = Instant::now();
        let expand = |(number, ids): (u32, Range<usize>)| {
            Ok((number, shards[number as usize].expand(problem, ids, count)?))
        };
        tasks = match expanded < LEAST_SHARED && task_size == MAX_TASK {
            true => parts.into_iter().map(expand).collect::<Result<_, Error>>(),
            false => pool.0.install(|| parts.into_par_iter().map(expand).collect()),
        }?;
    }
}
