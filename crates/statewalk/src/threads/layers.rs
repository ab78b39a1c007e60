//! Breadth-first search on several threads.
//!
//! States are split among shards by hash. In each round, tasks expand parts of the layer and sort
//! the successors by shard; then each shard stores its own. Neither step needs a lock. Each task
//! and each shard has a meter of its own, with the search's deadline and a share of the spare
//! memory.

use std::mem::needs_drop;
use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;

use super::pool::Pool;
use crate::engine::generate;
use crate::hash::hash_of;
use crate::limits::{Intake, Meter, Tracker};
use crate::problem::{live_starts, unindexed};
use crate::solution::Retrace;
use crate::storage::{BitSet, NodeTable, SuccessorBuffer};
use crate::{Halt, RunResult, SearchProblem, Stop};

const SHARDS_PER_THREAD: usize = 4;
/// A task ends after so many states, or once it has so many successors.
const MAX_TASK_STATES: u64 = 2048;
const MAX_TASK_SUCCESSORS: usize = 1 << 15;
/// It also ends once its successors take this part of its memory, which leaves room to store them.
const TASK_MEMORY_SHARE: usize = 16;
/// Waking the pool for fewer quick states than this costs more than it saves.
const LEAST_SHARED: usize = 256;
const QUICK_ROUND: Duration = Duration::from_micros(100);
/// A shard stores this many successors at a time, whose slots load side by side.
const BATCH: usize = 256;
const NO_PARENT: u32 = u32::MAX;

struct Shard<P: SearchProblem> {
    nodes: NodeTable<P::State, (), BitSet>,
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

impl<P: SearchProblem> Shard<P> {
    /// Returns the id of the first new goal.
    fn store(
        &mut self,
        problem: &P,
        number: usize,
        tasks: &[Expansion<P::State>],
    ) -> Result<Option<usize>, Halt> {
        let Self { nodes, parents, meter, .. } = self;
        let (space, first_new) = (unindexed(problem), nodes.len());
        // The buffer lasts only for this call, so it is counted apart.
        let (mut buffer, mut buffer_meter) = (SuccessorBuffer::new(), meter.fork(1));
        let batch = if needs_drop::<P::State>() { 1 } else { BATCH };
        for task in tasks {
            for chunk in task.successors[number].chunks(batch) {
                nodes.reserve(&space, chunk.len(), meter)?;
                meter.memory.reserve(parents, chunk.len())?;
                buffer.replace(problem, &mut buffer_meter, chunk.iter().cloned())?;
                let set_parent = |_, parent| parents.push((task.shard, parent));
                nodes.insert_new(&space, &mut buffer, meter, set_parent)?;
                meter.pulse()?;
            }
        }
        for (id, state) in nodes.states().iter().enumerate().skip(first_new) {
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
            generate(problem, &self.nodes.states()[id], |is_live, _, next, _| {
                if is_live {
                    let bytes = problem.heap_bytes(&next);
                    (count, owned) = (count + 1, owned + bytes);
                    let list = &mut successors[shard_of(&next, shards)];
                    intake.push(list, (next, id as u32), |_| bytes);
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

fn held<P: SearchProblem>(shards: &[Shard<P>]) -> usize {
    shards.iter().map(|shard| shard.meter.memory.held()).sum()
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
pub(super) fn search<P: SearchProblem<State: Send + Sync> + Sync>(
    pool: &Pool,
    problem: &P,
    tracker: &mut Tracker<'_, P::State>,
    layers: &mut Vec<u64>,
) -> RunResult<P> {
    let count = pool.threads() * SHARDS_PER_THREAD;
    let shard = |_| Shard {
        nodes: NodeTable::hashed(),
        parents: Vec::new(),
        waiting: 0..0,
        meter: tracker.meter.fork(count),
    };
    let mut shards: Vec<Shard<P>> = (0..count).map(shard).collect();
    let mut starts = vec![Vec::new(); count];
    live_starts(problem).for_each(|start| starts[shard_of(&start, count)].push((start, 0)));
    let mut tasks = vec![Expansion { shard: NO_PARENT, expanded: 0, successors: starts, bytes: 0 }];
    let (mut charged, mut is_slow) = (0, false);
    loop {
        let generated: usize = tasks.iter().flat_map(|task| &task.successors).map(Vec::len).sum();
        let buffered: usize = tasks.iter().map(|task| task.bytes).sum();
        tracker.meter.memory.recharge(&mut charged, held(&shards) + buffered);
        tracker.meter.generated += generated as u64;
        let share = tracker.meter.memory.spare().map(|spare| spare / count);
        for Shard { meter, .. } in &mut shards {
            meter.memory.limit = share.map(|share| meter.memory.held() + share);
        }
        let numbered = shards.iter_mut().enumerate().collect();
        let goals = map(pool, generated >= LEAST_SHARED, numbered, |(number, shard)| {
            Ok(shard.store(problem, number, &tasks)?.map(|id| (number as u32, id as u32)))
        });
        tasks.clear();
        tracker.meter.note_stored(shards.iter().map(|shard| shard.nodes.len()).sum());
        // The peak came while the successors were still buffered.
        tracker.meter.memory.recharge(&mut charged, held(&shards) + buffered);
        tracker.meter.memory.recharge(&mut charged, held(&shards));
        if let Some(goal) = goals?.into_iter().flatten().next() {
            let parent = |&(shard, id): &(u32, u32)| {
                Some(shards[shard as usize].parents[id as usize])
                    .filter(|parent| parent.0 != NO_PARENT)
            };
            let ancestors = std::iter::successors(Some(goal), parent)
                .map(|(shard, id)| &shards[shard as usize].nodes.states()[id as usize]);
            let mut retrace = Retrace::from_ancestors(problem, ancestors)?;
            return retrace.resume(problem, &mut tracker.meter).map(Some);
        }
        if shards.iter().all(|shard| shard.waiting.is_empty()) {
            shards
                .iter_mut()
                .for_each(|shard| shard.waiting = shard.waiting.end..shard.nodes.len());
            match shards.iter().map(|shard| shard.waiting.len() as u64).sum() {
                0 => return Ok(None),
                size => layers.push(size),
            }
            if tracker.meter.limits.depth == Some(layers.len() - 1) {
                return Err(Stop::DepthLimit(layers.len() - 1).into());
            }
        }
        tracker.check_in()?;
        let (mut allowance, mut parts) = (tracker.meter.nodes_left(), Vec::new());
        for (number, shard) in (0..).zip(&shards) {
            let size = (shard.waiting.len() as u64).min(allowance).min(MAX_TASK_STATES);
            parts.extend((size > 0).then_some((number, size as usize)));
            allowance -= size;
        }
        let (meter, width, started) = (&tracker.meter, parts.len(), tracker.meter.clock.elapsed());
        let is_large = parts.iter().map(|part| part.1).sum::<usize>() >= LEAST_SHARED;
        tasks = map(pool, width > 1 && (is_large || is_slow), parts, |(number, most)| {
            shards[number as usize].expand(problem, number, most, count, &mut meter.fork(width))
        })?;
        is_slow = tracker.meter.clock.elapsed() - started > QUICK_ROUND;
        for task in &tasks {
            shards[task.shard as usize].waiting.start += task.expanded;
            tracker.meter.expanded += task.expanded as u64;
        }
    }
}
