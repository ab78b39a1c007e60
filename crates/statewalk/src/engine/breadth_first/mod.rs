//! Breadth-first search.
//!
//! States enter the node table in the order in which they are to be expanded, so the table is also
//! the queue: the states before `next` are closed, and the rest are open. A state is tested for
//! being a goal when it is stored, which saves expanding the goal's whole layer.
//!
//! States are expanded in groups. First all successors of a group go into a buffer, then the buffer
//! goes into the table. Each half is a tight loop, and the table's cache misses overlap. The order
//! of the states, and the statistics, are those of expanding one state at a time. Through thin
//! layers, `direct.rs` takes over.

mod direct;

use std::hash::Hash;
use std::mem::needs_drop;
use std::ops::Range;

use super::{Closest, EdgeRecorder, generate};
use crate::limits::{Meter, Tracker};
use crate::problem::{Space, Starts};
use crate::storage::{BitSet, Id, NodeTable, ParentBits, SuccessorBuffer};
use crate::{Cost, Error, Halt, Limits, SearchProblem, Stop};

/// The most states in a group.
const GROUP: usize = 64;
/// A group ends early once it has this many successors.
const MAX_SUCCESSORS: usize = 512;
/// The same for states that own memory: allocators are quickest at reusing the last few blocks.
const MAX_OWNING_SUCCESSORS: usize = 6;

/// About what it takes to pass a successor between threads. Quicker ones are best stored at once.
const SHARING_NANOS: u128 = 30;

/// What the search has seen of the steps' costs, which it otherwise ignores.
#[derive(Default)]
pub(crate) struct Costs {
    /// Whether the search yields at the next layer once it `has_other`.
    pub must_be_one: bool,
    /// Whether some step did not cost 1. Where all cost a constant 1, watching compiles to nothing.
    pub has_other: bool,
}

impl Costs {
    #[inline(always)]
    fn note<C: Cost>(&mut self, is_live: bool, cost: C) {
        if cost != C::ONE {
            self.has_other |= is_live;
        }
    }

    #[inline(always)]
    fn are_unsuited(&self) -> bool {
        self.must_be_one && self.has_other
    }
}

/// A search of states `S`, with actions `A` and costs `C`. It holds no reference to the problem.
pub(crate) struct BreadthFirst<A, S, C, R: EdgeRecorder<A, C> = ()> {
    pub nodes: NodeTable<S, (), BitSet>,
    pub edges: R,
    pub closest: Option<Closest<C>>,
    /// The search ends early, before a layer that is worth sharing among so many threads.
    pub threads: usize,
    pub costs: Costs,
    starts: Starts<S>,
    parents: ParentBits,
    /// How many states there are up to and including each depth.
    layer_ends: Vec<usize>,
    /// The id of the next state to expand.
    pub next: usize,
    depth_limit: usize,
    /// The successors of a group, each with its parent's id.
    successors: SuccessorBuffer<S, (Id, R::Label)>,
    /// The length of the buffer after each state of the group.
    successor_ends: [usize; GROUP],
}

impl<A, S: Clone + Eq + Hash, C: Cost, R: EdgeRecorder<A, C>> BreadthFirst<A, S, C, R> {
    /// A recorder needs a `space` without an index.
    pub fn new(
        space: &impl Space<S, Problem: SearchProblem<Action = A>, Cost = C>,
        edges: R,
        limits: &Limits,
    ) -> Self {
        debug_assert!(!R::RECORDS || space.index().is_none());
        Self {
            nodes: NodeTable::new(space, limits),
            edges,
            closest: None,
            threads: 1,
            costs: Costs::default(),
            starts: Starts::new(),
            parents: ParentBits::default(),
            layer_ends: Vec::new(),
            next: 0,
            depth_limit: limits.depth.unwrap_or(usize::MAX),
            successors: SuccessorBuffer::new(),
            successor_ends: [0; GROUP],
        }
    }

    /// Returns the id of the first goal, or `None` once every state is expanded or it
    /// [has yielded](Self::has_yielded).
    #[inline(never)]
    pub fn find_goal(
        &mut self,
        space: &impl Space<S, Problem: SearchProblem<Action = A>, Cost = C>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Option<usize>, Halt> {
        if self.layer_ends.is_empty()
            && let Some(goal) = self.store_starts(space, &mut tracker.meter)?
        {
            return Ok(Some(goal));
        }
        while self.next < self.nodes.len() {
            let mut layer_end = self.layer_ends.last().copied().unwrap_or(0);
            let begins_layer = self.next == layer_end;
            if begins_layer {
                if self.costs.are_unsuited() {
                    break;
                }
                tracker.meter.memory.reserve(&mut self.layer_ends, 1)?;
                layer_end = self.nodes.len();
                self.layer_ends.push(layer_end);
            }
            if self.layer_ends.len() > self.depth_limit {
                return Err(Stop::DepthLimit(self.depth_limit).into());
            }
            if begins_layer && self.is_worth_sharing(layer_end - self.next, &tracker.meter) {
                break;
            }
            let allowance = self.allowance(tracker)?;
            if self.suits_direct(layer_end - self.next, &tracker.meter) {
                let first = self.next;
                let goal = self.expand_directly(space, allowance, &mut tracker.meter)?;
                match goal {
                    Some(_) => return Ok(goal),
                    None if self.next > first => continue,
                    None => {}
                }
            }
            let end = layer_end.min(self.next + allowance.min(GROUP as u64) as usize);
            if let Some(goal) = self.expand(space, self.next..end, &mut tracker.meter)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn allowance(&self, tracker: &mut Tracker<'_, S>) -> Result<u64, Stop> {
        tracker.allowance_at_depth(|trace| {
            trace(&self.nodes.states()[self.next]);
            Some(self.layer_ends.len() - 1)
        })
    }

    #[inline]
    fn is_worth_sharing(&self, layer: usize, meter: &Meter) -> bool {
        let outweighs_overhead = || {
            meter.clock.elapsed().as_nanos() * (self.threads as u128 - 1)
                >= SHARING_NANOS * u128::from(meter.generated)
        };
        self.threads > 1 && meter.is_worth_sharing(layer as u64) && outweighs_overhead()
    }

    /// Whether `find_goal`, which found none, has left the last of the layers to be expanded.
    pub fn has_yielded(&self) -> bool {
        self.next < self.nodes.len()
    }

    /// After a goal is found, notes the costs of the steps from the rest of its parent's layer.
    pub fn watch_rest_of_layer(
        &mut self,
        problem: &impl SearchProblem<State = S, Cost = C>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        let layer_end = self.layer_ends.last().copied().unwrap_or(0);
        while let Some(state) = self.nodes.states()[..layer_end].get(self.next) {
            self.allowance(tracker)?;
            let mut generated = 0;
            generate(problem, state, |is_live, _, _, cost| {
                generated += u64::from(is_live);
                self.costs.note(is_live, cost);
            })?;
            self.next += 1;
            tracker.meter.expanded += 1;
            tracker.meter.generated += generated;
        }
        Ok(())
    }

    fn store_starts(
        &mut self,
        space: &impl Space<S, Problem: SearchProblem<Action = A>, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Halt> {
        meter.memory.reserve(&mut self.layer_ends, 1)?;
        while self.starts.remain(space.problem(), meter)? {
            self.reserve(space, 1, meter)?;
            let Some(start) = self.starts.next_live(space.problem()) else { continue };
            meter.generated += 1;
            if let Some(twin) = R::RECORDS.then(|| self.nodes.find_hashed(&start)).flatten() {
                self.edges.record(0, twin, false, Default::default());
            } else if let Some(id) = self.nodes.insert_one(space, start, meter)? {
                self.parents.recorder()(id, 0);
                self.edges.record(0, id, true, Default::default());
                if let Some(goal) = self.first_goal_from(id as usize, space, meter)? {
                    self.layer_ends.push(self.nodes.len());
                    return Ok(Some(goal));
                }
            }
        }
        self.layer_ends.push(self.nodes.len());
        Ok(None)
    }

    #[inline]
    fn reserve(
        &mut self,
        space: &impl Space<S>,
        states: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.nodes.reserve(space, states, meter)?;
        self.parents.reserve(self.nodes.len() + states, meter)?;
        self.edges.reserve(states, meter)
    }

    /// Expands the first states of `group`, at least one. Returns the first new goal.
    #[inline]
    fn expand(
        &mut self,
        space: &impl Space<S, Problem: SearchProblem<Action = A>, Cost = C>,
        group: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Halt> {
        let (taken, fault) = self.generate(space.problem(), group, meter)?;
        let goal = self.store_successors(space, meter)?;
        // One state at a time, the search would have ended at the goal's parent.
        let parent = |goal| self.ancestor_ids(goal).nth(1).unwrap_or(0);
        let expanded = goal.map_or(taken, |goal| parent(goal) + 1 - self.next);
        self.next += expanded;
        meter.expanded += expanded as u64;
        meter.generated +=
            expanded.checked_sub(1).map_or(0, |last| self.successor_ends[last] as u64);
        match (goal, fault) {
            (None, Err(error)) => Err(error.into()),
            _ => Ok(goal),
        }
    }

    /// Fills the buffer. Returns how many states gave all their successors, and the fault of the
    /// next one, which counts only if those before it lead to no goal.
    #[inline(never)]
    fn generate(
        &mut self,
        problem: &impl SearchProblem<Action = A, State = S, Cost = C>,
        group: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(usize, Result<(), Error>), Stop> {
        let most = if needs_drop::<S>() { MAX_OWNING_SUCCESSORS } else { MAX_SUCCESSORS };
        let (mut id, mut complete) = (group.start as Id, 0);
        let fault = self.successors.refill(problem, meter, |buffer| {
            for (state, end) in self.nodes.states()[group].iter().zip(&mut self.successor_ends) {
                generate(
                    problem,
                    state,
                    #[inline(always)]
                    |is_live, action, next, cost| {
                        self.costs.note(is_live, cost);
                        buffer.push_if(is_live, next, (id, R::label(action, cost)))
                    },
                )?;
                (complete, id) = (buffer.len(), id + 1);
                *end = complete;
                if complete >= most {
                    break;
                }
            }
            Ok(())
        })?;
        self.successors.truncate(complete);
        Ok((id as usize - self.next, fault))
    }

    /// Moves the buffer into the table. Returns the first new goal.
    #[inline(never)]
    fn store_successors(
        &mut self,
        space: &impl Space<S, Problem: SearchProblem<Action = A>, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Halt> {
        let first_new = self.nodes.len();
        self.reserve(space, self.successors.as_slice().len(), meter)?;
        if R::RECORDS {
            let mut set_parent = self.parents.recorder();
            self.nodes.insert_all(
                space.problem(),
                &mut self.successors,
                meter,
                |id, is_new, (), (parent, label)| {
                    if is_new {
                        set_parent(id, parent);
                    }
                    self.edges.record(parent, id, is_new, label);
                },
            );
        } else {
            let mut set_parent = self.parents.recorder();
            self.nodes.insert_new(space, &mut self.successors, meter, move |id, (parent, _)| {
                set_parent(id, parent)
            })?;
        }
        Ok(self.first_goal_from(first_new, space, meter)?)
    }

    /// Looks at the states from `first_new` on, which were just stored.
    #[inline]
    fn first_goal_from(
        &mut self,
        first_new: usize,
        space: &impl Space<S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Error> {
        if let Some(closest) = &mut self.closest {
            closest.update(space.problem(), self.nodes.states(), None, |_, _| false)?;
        }
        let mut new = self.nodes.states()[first_new..].iter();
        let goal = new.position(|state| space.problem().is_goal(state)).map(|at| first_new + at);
        meter.note_stored(goal.map_or(self.nodes.len(), |goal| goal + 1));
        Ok(goal)
    }

    /// How many states there are at each depth that is wholly known.
    pub fn layers(&self) -> Vec<u64> {
        let starts = std::iter::once(&0).chain(&self.layer_ends);
        let sizes = starts.zip(&self.layer_ends).map(|(start, end)| (end - start) as u64);
        sizes.filter(|&size| size > 0).collect()
    }

    fn ancestor_ids(&self, id: usize) -> impl Iterator<Item = usize> {
        let starts = self.layer_ends.first().copied().unwrap_or(self.nodes.len());
        self.parents.ancestors(id, starts, self.nodes.len())
    }

    /// The states from `id` back to a start.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = &S> {
        self.ancestor_ids(id).map(|id| &self.nodes.states()[id])
    }
}
