//! Breadth-first search. The arena is its queue.

use std::ops::Range;

use super::gather;
use crate::problem::live_starts;
use crate::search::{Meter, Retrace, Watch};
use crate::storage::{Candidates, Lineage, Visited};
use crate::{Error, Halt, Limits, SearchProblem, StateIndex, Stop};

/// States are expanded in groups, so that the slots of all their successors load side by side.
const GROUP: usize = 64;
/// A group ends early once it has this many successors.
const BATCH: usize = 512;
/// Or this many, of states that own memory: allocators are quickest at reusing the last few blocks.
const OWNING_BATCH: usize = 6;

pub(crate) struct BreadthFirst<'p, P: SearchProblem, I> {
    problem: &'p P,
    store: Visited<'p, P, I>,
    lineage: Lineage,
    /// How many states there are up to and including each depth.
    layer_ends: Vec<usize>,
    /// The next state to expand.
    next: usize,
    depth_limit: usize,
    /// The successors of a group, each noting its parent's place in the group.
    batch: Candidates<P::State, u32>,
    /// The length of the batch after each state of the group.
    batch_ends: [usize; GROUP],
}

pub(crate) fn breadth_first<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
) -> BreadthFirst<'p, P, impl StateIndex<P::State> + use<'p, P>> {
    BreadthFirst {
        problem,
        store: Visited::new(problem, problem.index(), limits),
        lineage: Lineage::default(),
        layer_ends: Vec::new(),
        next: 0,
        depth_limit: limits.depth.unwrap_or(usize::MAX),
        batch: Candidates::new(),
        batch_ends: [0; GROUP],
    }
}

impl<P: SearchProblem, I: StateIndex<P::State>> BreadthFirst<'_, P, I> {
    /// The id of the first goal, or `None` once every state is expanded.
    pub fn find_goal(&mut self, watch: &mut Watch<'_, P::State>) -> Result<Option<usize>, Halt> {
        if self.layer_ends.is_empty()
            && let Some(goal) = self.store_starts(&mut watch.meter)?
        {
            return Ok(Some(goal));
        }
        while self.next < self.store.len() {
            let mut layer_end = self.layer_ends.last().copied().unwrap_or(0);
            if self.next == layer_end {
                watch.meter.memory.reserve(&mut self.layer_ends, 1)?;
                layer_end = self.store.len();
                self.layer_ends.push(layer_end);
            }
            if self.layer_ends.len() > self.depth_limit {
                return Err(Stop::DepthLimit(self.depth_limit).into());
            }
            let allowance = watch.allowance(|trace| trace(&self.store.states()[self.next]))?;
            let end = layer_end.min(self.next + allowance.min(GROUP as u64) as usize);
            if let Some(goal) = self.expand(self.next..end, &mut watch.meter)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    fn store_starts(&mut self, meter: &mut Meter) -> Result<Option<usize>, Halt> {
        let starts = live_starts(self.problem);
        self.batch.refill(self.problem, meter, |batch| {
            starts.for_each(|start| batch.push_if(true, start, 0))
        })?;
        let starts = self.batch.as_slice().len();
        meter.memory.reserve(&mut self.layer_ends, 1)?;
        let goal = self.store_batch(meter)?;
        meter.generated += starts as u64;
        self.layer_ends.push(self.store.len());
        Ok(goal)
    }

    /// Expands a leading part of `group`. The statistics end at a goal's parent, as if the states
    /// had been taken one by one.
    #[inline]
    fn expand(&mut self, group: Range<usize>, meter: &mut Meter) -> Result<Option<usize>, Halt> {
        let (taken, fault) = self.gather(group, meter)?;
        let goal = self.store_batch(meter)?;
        let expanded =
            goal.map_or(taken, |goal| self.ancestors(goal).nth(1).unwrap_or(0) + 1 - self.next);
        self.next += expanded;
        meter.expanded += expanded as u64;
        meter.generated += expanded.checked_sub(1).map_or(0, |last| self.batch_ends[last] as u64);
        match (goal, fault) {
            (None, Err(error)) => Err(error.into()),
            _ => Ok(goal),
        }
    }

    /// Fills the batch, and says how many states gave all their successors.
    #[inline(never)]
    fn gather(
        &mut self,
        group: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(usize, Result<(), Error>), Stop> {
        let (problem, store) = (self.problem, &self.store);
        let (mut taken, mut complete) = (0, 0);
        let fault = self.batch.refill(problem, meter, |batch| {
            for (parent, end) in store.states()[group].iter().zip(&mut self.batch_ends) {
                gather(
                    problem,
                    parent,
                    #[inline(always)]
                    |counts, next, _| batch.push_if(counts, next, taken as u32),
                )?;
                (complete, taken) = (batch.len(), taken + 1);
                *end = complete;
                if complete >= if std::mem::needs_drop::<P::State>() { OWNING_BATCH } else { BATCH }
                {
                    break;
                }
            }
            Ok(())
        })?;
        self.batch.truncate(complete);
        Ok((taken, fault))
    }

    /// Stores the batch. Returns the first new goal.
    #[inline(never)]
    fn store_batch(&mut self, meter: &mut Meter) -> Result<Option<usize>, Halt> {
        let first_new = self.store.len();
        self.store.reserve(self.batch.as_slice().len(), meter)?;
        self.lineage.reserve(first_new + self.batch.as_slice().len(), meter)?;
        let (mut record, first_parent) = (self.lineage.recorder(), self.next);
        self.store.insert_new(&mut self.batch, meter, move |id, parent| {
            record(id, first_parent + parent as usize);
        })?;
        let mut new = self.store.states()[first_new..].iter();
        let goal = new.position(|state| self.problem.is_goal(state)).map(|at| first_new + at);
        meter.note_stored(goal.map_or(self.store.len(), |goal| goal + 1));
        Ok(goal)
    }

    /// How many states there are at each depth that is wholly known.
    pub fn layers(&self) -> Vec<u64> {
        let starts = std::iter::once(&0).chain(&self.layer_ends);
        let sizes = starts.zip(&self.layer_ends).map(|(start, end)| (end - start) as u64);
        sizes.filter(|&size| size > 0).collect()
    }

    /// The ids from `id` back to a start.
    fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        self.lineage.ancestors(id, self.layer_ends[0], self.store.len())
    }

    /// The solution to the goal that `find_goal` gave.
    pub fn retrace(&self, goal: usize) -> Result<Retrace<P>, Error> {
        Retrace::backwards(self.problem, self.ancestors(goal).map(|id| &self.store.states()[id]))
    }
}
