//! Breadth-first search on several threads.
//!
//! States are split among shards by hash. In each round, tasks expand parts of the layer and sort
//! the successors by shard; then each shard takes in its own. Neither step needs a lock.

use std::mem::needs_drop;
use std::ops::Range;

use rayon::prelude::*;

use super::crew::Pool;
use crate::engine::gather;
use crate::problem::{Absent, live_starts};
use crate::search::{Meter, Retrace, Watch};
use crate::storage::{Candidates, Intake, Visited, hash_of};
use crate::{Halt, RunResult, SearchProblem, Stop};

const SHARDS_PER_THREAD: usize = 4;
/// A task ends after so many states, or once it has so many successors.
const MAX_TASK_STATES: u64 = 2048;
const MAX_TASK_SUCCESSORS: usize = 1 << 15;
/// It also ends once its successors take this part of its memory, which leaves room to store them.
const TASK_MEMORY_SHARE: usize = 16;
/// Waking the pool for fewer quick states than this costs more than it saves.
const LEAST_SHARED: usize = 256;
const QUICK_ROUND: std::time::Duration = std::time::Duration::from_micros(100);
/// A shard takes in this many successors at a time, whose slots load side by side.
const BATCH: usize = 256;
const NO_PARENT: u32 = u32::MAX;

struct Shard<'p, P: SearchProblem> {
    states: Visited<'p, P, Absent>,
    /// For each state, its parent's shard and id.
    parents: Vec<(u32, u32)>,
    /// The states of the layer that are yet to be expanded.
    waiting: Range<usize>,
    /// Counts this shard's memory.
    meter: Meter,
}

/// What a task made of some states of one shard.
struct Expansion<S> {
    shard: u32,
    expanded: usize,
    /// For each shard, the successors with their parents' ids.
    successors: Vec<Vec<(S, u32)>>,
    bytes: usize,
}

fn shard_of<S: std::hash::Hash>(state: &S, shards: usize) -> usize {
    (((hash_of(state) >> 32) * shards as u64) >> 32) as usize
}

impl<P: SearchProblem> Shard<'_, P> {
    /// Returns the id of the first new goal.
    fn take_in(
        &mut self,
        problem: &P,
        number: usize,
        tasks: &[Expansion<P::State>],
    ) -> Result<Option<usize>, Halt> {
        let (first_new, mut batch, meter) = (self.states.len(), Candidates::new(), &mut self.meter);
        let mut buffer = meter.fork(1);
        for task in tasks {
            for chunk in
                task.successors[number].chunks(if needs_drop::<P::State>() { 1 } else { BATCH })
            {
                self.states.reserve(chunk.len(), meter)?;
                meter.memory.reserve(&mut self.parents, chunk.len())?;
                batch.refill(problem, &mut buffer, |batch| {
                    chunk
                        .iter()
                        .for_each(|(state, parent)| batch.push_if(true, state.clone(), *parent))
                })?;
                self.states.insert_new(&mut batch, meter, |_, parent| {
                    self.parents.push((task.shard, parent))
                })?;
                meter.pulse()?;
            }
        }
        for (id, state) in self.states.states().iter().enumerate().skip(first_new) {
            if problem.is_goal(state) {
                return Ok(Some(id));
            }
            meter.pulse()?;
        }
        Ok(None)
    }

    /// Expands up to `most` of the waiting states, and at least one unless a limit is reached.
    fn expand(
        &self,
        problem: &P,
        number: u32,
        most: usize,
        shards: usize,
        meter: &mut Meter,
    ) -> Result<Expansion<P::State>, Halt> {
        let mut successors: Vec<_> = (0..shards).map(|_| Vec::new()).collect();
        let (mut expanded, mut generated) = (0, 0);
        let most_bytes = meter.memory.spare().unwrap_or(usize::MAX) / TASK_MEMORY_SHARE;
        meter.clock.check()?;
        for id in self.waiting.clone().take(most) {
            let (mut intake, mut count, mut owned) = (Intake::new(meter), 0, 0);
            gather(problem, &self.states.states()[id], |counts, next, _| {
                if counts {
                    let bytes = problem.heap_bytes(&next);
                    (count, owned) = (count + 1, owned + bytes);
                    intake.push(
                        &mut successors[shard_of(&next, shards)],
                        (next, id as u32),
                        |_| bytes,
                    );
                }
            })?;
            intake.finish::<(P::State, u32)>(count)?;
            meter.memory.charge(owned);
            (expanded, generated) = (expanded + 1, generated + count);
            if generated >= MAX_TASK_SUCCESSORS || meter.memory.held() > most_bytes {
                break;
            }
            meter.pulse()?;
        }
        Ok(Expansion { shard: number, expanded, successors, bytes: meter.memory.held() })
    }
}

/// Maps `items` on the pool if they are `worth_sharing`, and otherwise on this thread.
fn map<T: Send, R: Send>(
    pool: &Pool,
    worth_sharing: bool,
    items: Vec<T>,
    work: impl Fn(T) -> Result<R, Halt> + Send + Sync,
) -> Result<Vec<R>, Halt> {
    match worth_sharing {
        true => pool.0.install(|| items.into_par_iter().map(work).collect()),
        false => items.into_iter().map(work).collect(),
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
    let found = rounds(pool, problem, watch, layers);
    found.map_err(|halt| watch.meter.limits.restate_halt(halt))
}

fn rounds<P>(
    pool: &Pool,
    problem: &P,
    watch: &mut Watch<'_, P::State>,
    layers: &mut Vec<u64>,
) -> RunResult<P>
where
    P: SearchProblem<State: Send + Sync> + Sync,
{
    let count = pool.threads() * SHARDS_PER_THREAD;
    let shard = |_| Shard {
        states: Visited::new(problem, None, &watch.meter.limits),
        parents: Vec::new(),
        waiting: 0..0,
        meter: watch.meter.fork(count),
    };
    let mut shards: Vec<Shard<'_, P>> = (0..count).map(shard).collect();
    let mut starts = vec![Vec::new(); count];
    live_starts(problem).for_each(|start| starts[shard_of(&start, count)].push((start, 0)));
    let mut tasks = vec![Expansion { shard: NO_PARENT, expanded: 0, successors: starts, bytes: 0 }];
    let (mut charged, mut is_slow) = (0, false);
    loop {
        let held = |shards: &[Shard<'_, P>]| {
            shards.iter().map(|shard| shard.meter.memory.held()).sum::<usize>()
        };
        let generated: usize = tasks.iter().flat_map(|task| &task.successors).map(Vec::len).sum();
        let buffered: usize = tasks.iter().map(|task| task.bytes).sum();
        watch.meter.memory.recharge(&mut charged, held(&shards) + buffered);
        watch.meter.generated += generated as u64;
        let share = watch.meter.memory.spare().map(|spare| spare / count);
        for Shard { meter, .. } in &mut shards {
            meter.memory.limit = share.map(|share| meter.memory.held() + share);
        }
        let goals = map(
            pool,
            generated >= LEAST_SHARED,
            shards.iter_mut().enumerate().collect(),
            |(number, shard)| {
                Ok(shard.take_in(problem, number, &tasks)?.map(|id| (number as u32, id as u32)))
            },
        );
        tasks.clear();
        watch.meter.note_stored(shards.iter().map(|shard| shard.states.len()).sum());
        watch.meter.memory.recharge(&mut charged, held(&shards) + buffered);
        watch.meter.memory.recharge(&mut charged, held(&shards));
        if let Some(goal) = goals?.into_iter().flatten().next() {
            let parent = |&(shard, id): &(u32, u32)| {
                Some(shards[shard as usize].parents[id as usize])
                    .filter(|parent| parent.0 != NO_PARENT)
            };
            let ancestors = std::iter::successors(Some(goal), parent)
                .map(|(shard, id)| &shards[shard as usize].states.states()[id as usize]);
            return Retrace::backwards(problem, ancestors)?
                .resume(problem, &mut watch.meter)
                .map(Some);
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
        watch.check_in()?;
        let (mut allowance, mut parts) = (watch.meter.nodes_left(), Vec::new());
        for (number, shard) in (0..).zip(&shards) {
            let size = (shard.waiting.len() as u64).min(allowance).min(MAX_TASK_STATES);
            parts.extend((size > 0).then_some((number, size as usize)));
            allowance -= size;
        }
        let (meter, width, started) = (&watch.meter, parts.len(), watch.meter.clock.elapsed());
        let is_large = parts.iter().map(|part| part.1).sum::<usize>() >= LEAST_SHARED;
        tasks = map(pool, width > 1 && (is_large || is_slow), parts, |(number, most)| {
            shards[number as usize].expand(problem, number, most, count, &mut meter.fork(width))
        })?;
        is_slow = watch.meter.clock.elapsed() - started > QUICK_ROUND;
        for task in &tasks {
            shards[task.shard as usize].waiting.start += task.expanded;
            watch.meter.expanded += task.expanded as u64;
        }
    }
}
