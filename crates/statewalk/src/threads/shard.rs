//! One part of the table of a breadth-first search on several threads.
//!
//! Without an index, a state's hash decides its shard. With one, the shards take blocks of numbers
//! in turn, and each has the dense form for its own blocks.

use std::mem::needs_drop;
use std::ops::Range;

use crate::engine::generate;
use crate::hash::hash_of;
use crate::limits::{Intake, Meter};
use crate::problem::{Space, number_of};
use crate::storage::{BitSet, NodeTable, SuccessorBuffer};
use crate::{Error, Halt, SearchProblem, StateIndex};

/// A task ends once it has so many successors.
const MAX_TASK_SUCCESSORS: usize = 1 << 15;
/// It also ends once its successors take this part of its memory, which leaves room to store them.
const TASK_MEMORY_SHARE: usize = 16;
/// A shard stores this many successors at a time, whose slots load side by side.
const BATCH: usize = 256;
/// The bits of so many numbers fill a cache line.
const BLOCK: usize = 512;
/// In place of a parent's shard, marks a state of the search that began on one thread. The id is
/// then the state's own, in that search.
pub(super) const BEGUN: u32 = u32::MAX;

/// The number of shards, which is a power of two.
#[derive(Clone, Copy)]
pub(super) struct Partition(pub usize);

impl Partition {
    #[inline]
    fn shard_of<S: std::hash::Hash>(
        self,
        index: Option<&impl StateIndex<S>>,
        state: &S,
    ) -> Result<usize, Error> {
        let block = match index {
            Some(index) => number_of(index, state)? / BLOCK,
            None => (hash_of(state) >> 32) as usize,
        };
        Ok(block & (self.0 - 1))
    }

    /// The problem with an index that numbers the states of any one shard without gaps.
    fn space<P: SearchProblem>(
        self,
        problem: &P,
    ) -> impl Space<P::State, Cost = P::Cost, Problem = P> {
        (problem, problem.index().map(|index| WithinShard { index, shard_bits: self.0.ilog2() }))
    }
}

struct WithinShard<I> {
    index: I,
    shard_bits: u32,
}

impl<S, I: StateIndex<S>> StateIndex<S> for WithinShard<I> {
    #[inline]
    fn size(&self) -> usize {
        (((self.index.size() / BLOCK) >> self.shard_bits) + 1) * BLOCK
    }

    #[inline]
    fn index_of(&self, state: &S) -> usize {
        let number = self.index.index_of(state);
        ((number / BLOCK) >> self.shard_bits) * BLOCK + number % BLOCK
    }
}

pub(super) struct Shard<P: SearchProblem> {
    pub nodes: NodeTable<P::State, (), BitSet>,
    /// For each state, its parent's shard and id.
    pub parents: Vec<(u32, u32)>,
    /// The states of the layer that are yet to be expanded.
    pub waiting: Range<usize>,
    /// Counts this shard's memory.
    pub meter: Meter,
    partition: Partition,
}

/// What a task made of some states of one shard.
pub(super) struct Expansion<S> {
    pub shard: u32,
    pub expanded: usize,
    /// For each shard, the successors with their parents' ids.
    pub successors: Vec<Vec<(S, u32)>>,
    pub bytes: usize,
}

impl<S: Clone + std::hash::Hash> Expansion<S> {
    fn new(shard: u32, partition: Partition) -> Self {
        Self { shard, expanded: 0, successors: vec![Vec::new(); partition.0], bytes: 0 }
    }

    fn is_full(&self, generated: usize, meter: &Meter) -> bool {
        let limit = meter.memory.limit.unwrap_or(usize::MAX);
        generated >= MAX_TASK_SUCCESSORS || meter.memory.held() > limit / TASK_MEMORY_SHARE
    }

    /// Sorts the `states` with these `ids` by shard, until the task is full. Its `expanded` says how
    /// many it took, which is at least one.
    pub fn of_begun(
        problem: &impl SearchProblem<State = S>,
        (states, ids): (&[S], Range<usize>),
        partition: Partition,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let (mut task, index) = (Self::new(BEGUN, partition), problem.index());
        for id in ids {
            let list = &mut task.successors[partition.shard_of(index.as_ref(), &states[id])?];
            meter.memory.reserve(list, 1)?;
            meter.memory.claim(problem.heap_bytes(&states[id]))?;
            list.push((states[id].clone(), id as u32));
            task.expanded += 1;
            if task.is_full(task.expanded, meter) {
                break;
            }
            meter.pulse()?;
        }
        Ok(Self { bytes: meter.memory.held(), ..task })
    }
}

impl<P: SearchProblem> Shard<P> {
    pub fn new(problem: &P, partition: Partition, meter: Meter) -> Self {
        let nodes = NodeTable::new(&partition.space(problem), &meter.limits);
        Self { nodes, parents: Vec::new(), waiting: 0..0, meter, partition }
    }

    /// Returns the id of the first new goal.
    #[inline(never)]
    pub fn store(
        &mut self,
        problem: &P,
        number: usize,
        tasks: &[Expansion<P::State>],
    ) -> Result<Option<usize>, Halt> {
        let Self { nodes, parents, meter, partition, .. } = self;
        let (space, first_new) = (partition.space(problem), nodes.len());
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
    #[inline(never)]
    pub fn expand(
        &self,
        problem: &P,
        number: u32,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Expansion<P::State>, Halt> {
        let (mut task, index) = (Expansion::new(number, self.partition), problem.index());
        let (mut generated, mut fault) = (0, None);
        meter.clock.check()?;
        for id in self.waiting.clone().take(most) {
            let (mut intake, mut count, mut owned) = (Intake::new(meter), 0, 0);
            generate(
                problem,
                &self.nodes.states()[id],
                #[inline(always)]
                |is_live, _, next, _| {
                    if is_live {
                        let bytes = problem.heap_bytes(&next);
                        (count, owned) = (count + 1, owned + bytes);
                        match self.partition.shard_of(index.as_ref(), &next) {
                            Ok(shard) => {
                                intake
                                    .push(&mut task.successors[shard], (next, id as u32), |_| bytes)
                            }
                            Err(error) => fault = Some(Box::new(error)),
                        }
                    }
                },
            )?;
            if let Some(error) = fault {
                return Err((*error).into());
            }
            intake.finish::<(P::State, u32)>(count)?;
            meter.memory.charge(owned);
            (task.expanded, generated) = (task.expanded + 1, generated + count);
            if task.is_full(generated, meter) {
                break;
            }
            meter.pulse()?;
        }
        Ok(Expansion { bytes: meter.memory.held(), ..task })
    }
}
