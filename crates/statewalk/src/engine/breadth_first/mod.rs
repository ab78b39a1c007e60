//! Breadth-first search.
//!
//! States enter the node table in the order in which they are to be expanded, so the table is also
//! the queue: the states before `next` are closed, and the rest are open. A state is tested for
//! being a goal when it is stored, which saves expanding the goal's whole layer.
//!
//! States are expanded in groups. First all successors of a group go into a buffer, then the buffer
//! goes into the table. Each half is a tight loop, and the table's cache misses overlap. The states
//! get the ids that they would if they were expanded one at a time.

mod bit_set;
mod control;

use std::hash::Hash;
use std::mem::needs_drop;

use super::SuccessorBuffer;
use super::lookahead::Lookahead;
use crate::limits::{Column, Meter, Tracker};
use crate::problem::{NO_PARENT, Space, Successor, is_light};
use crate::storage::{Id, LastActions, NodeTable, ParentBits, Probe};
use crate::{Cost, Halt, SearchProblem, StateIndex, Stop};

/// The most states in a group.
const GROUP: usize = 64;
/// The group in which a goal turns up is partly wasted, so a group is at most this share of the
/// states expanded before it.
const GROUP_SHARE: usize = 4;
/// A group ends early once it has this many successors.
const MAX_SUCCESSORS: usize = 512;
/// The same for states that own memory: allocators are quickest at reusing the last few blocks.
const MAX_OWNING_SUCCESSORS: usize = 6;

/// Why the loop returned.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Event {
    Goal(Id),
    /// The states before `until` are expanded, or a layer has ended that had the first step which
    /// does not cost 1.
    Paused,
    Exhausted,
}

/// Is told of every step that the search follows, also of those into states that it already has.
pub(crate) trait EdgeRecorder<A, C> {
    /// False lets the table skip known states without finding their ids.
    const RECORDS: bool = true;

    fn reserve(&mut self, edges: usize, meter: &mut Meter) -> Result<(), Stop>;

    /// A start comes with no `step`.
    fn record(&mut self, from: Id, to: Id, is_new: bool, step: Option<(A, C)>);
}

impl<A, C> EdgeRecorder<A, C> for () {
    const RECORDS: bool = false;

    fn reserve(&mut self, _: usize, _: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }

    fn record(&mut self, _: Id, _: Id, _: bool, _: Option<(A, C)>) {}
}

/// `ParentBits` counts the starts as children of state zero.
#[inline(always)]
fn recorded_parent(parent: Id) -> Id {
    if parent == NO_PARENT { 0 } else { parent }
}

/// A search with actions `A`, states `S` and costs `C`. It holds no reference to the problem.
pub(crate) struct BreadthFirst<A, S, C> {
    pub nodes: NodeTable<S>,
    pub successors: SuccessorBuffer<A, S, C>,
    parents: ParentBits,
    pub actions: LastActions<A>,
    /// The cost of the step to each state. It is empty while all steps cost 1.
    step_costs: Column<C>,
    /// How many states there are up to and including each depth.
    layer_ends: Column<usize>,
    /// The id of the next state to expand.
    pub next: usize,
    depth_limit: usize,
    builds_solution: bool,
    has_paused_for_costs: bool,
    /// For each state of the latest group, by its id modulo `GROUP`: the count of generated states
    /// after its expansion, modulo 2³².
    generated_after: [u32; GROUP],
    goal_parent: usize,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> BreadthFirst<A, S, C> {
    /// Searches until the next event. A recorder of `edges` needs a `space` without an index.
    #[inline(never)]
    pub fn run_with<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        edges: &mut impl EdgeRecorder<A, C>,
        until: usize,
        mut ahead: Option<&mut Lookahead<'_, A, S, C>>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Event, Halt> {
        loop {
            let mut fault = None;
            if self.successors.has_starts_left {
                self.successors.add_starts(space.problem, &mut tracker.meter)?;
            } else if self.successors.is_empty() {
                if self.next == self.layer_end()
                    && let Some(event) = self.begin_layer(&mut tracker.meter)?
                {
                    return Ok(event);
                }
                if self.layer_ends.len() > self.depth_limit {
                    return Err(Stop::DepthLimit(self.depth_limit).into());
                }
                if self.next >= until {
                    return Ok(Event::Paused);
                }
                if !self.expand_with_help(space.problem, ahead.as_deref_mut(), tracker)? {
                    // A fault counts only if the states before it lead to no goal.
                    fault = self.expand_group(space.problem, until, tracker).err().map(Box::new);
                }
            }
            if let Some(goal) = self.store(space, edges, &mut tracker.meter)? {
                return Ok(Event::Goal(goal));
            }
            if let Some(fault) = fault {
                return Err(*fault);
            }
        }
    }

    #[inline]
    fn begin_layer(&mut self, meter: &mut Meter) -> Result<Option<Event>, Stop> {
        if self.next == self.nodes.len() {
            return Ok(Some(Event::Exhausted));
        }
        self.layer_ends.reserve(self.layer_ends.len() + 1, &mut meter.memory)?;
        self.layer_ends.push(self.nodes.len());
        let pauses = self.keeps_costs() && !self.has_paused_for_costs;
        self.has_paused_for_costs |= pauses;
        Ok(pauses.then_some(Event::Paused))
    }

    /// Puts the successors of at least one state into the buffer.
    #[inline(always)]
    fn expand_group<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        until: usize,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        let allowance = self.allowance(tracker)?.min(GROUP as u64) as usize;
        let size = allowance.min(1 + self.next / GROUP_SHARE);
        let most = if const { needs_drop::<S>() } { MAX_OWNING_SUCCESSORS } else { MAX_SUCCESSORS };
        for state in
            &self.nodes.states[self.next..(self.next + size).min(self.layer_end()).min(until)]
        {
            // A copy of `successors` here, in place of `fill_batch`, saves up to a tenth where
            // expansions are quick.
            let generate = |batch: &mut _| problem.successors(state, batch);
            self.successors.expand_by(
                generate,
                problem,
                (state, self.next as Id),
                &mut tracker.meter,
            )?;
            self.generated_after[self.next % GROUP] = tracker.meter.generated as u32;
            self.next += 1;
            if self.successors.len() >= most {
                break;
            }
        }
        Ok(())
    }

    /// If other threads are looking ahead, gives them more to do, expands one state and returns true.
    #[inline(always)]
    fn expand_with_help<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        ahead: Option<&mut Lookahead<'_, A, S, C>>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<bool, Halt> {
        if cfg!(feature = "threads")
            && let Some(ahead) = ahead
            && ahead.is_on(&tracker.meter)
        {
            return self.expand_next(problem, ahead, tracker).map(|()| true);
        }
        Ok(false)
    }

    #[inline(never)]
    fn expand_next<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        ahead: &mut Lookahead<'_, A, S, C>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        self.allowance(tracker)?;
        let (states, meter) = (&self.nodes.states, &mut tracker.meter);
        ahead.admit(self.next as Id, meter)?;
        let end =
            if self.layer_ends.len() < self.depth_limit { states.len() } else { self.layer_end() };
        ahead.cursor = ahead.cursor.max(self.next + 1);
        while let Some(size) = ahead.wanted(meter).filter(|size| ahead.cursor + size <= end) {
            let ids = Vec::from_iter((ahead.cursor as Id..).take(size));
            ahead.request(&|state| problem.heap_bytes(state), states, &ids, meter);
            ahead.cursor += size;
        }
        let next = (&states[self.next], self.next as Id);
        ahead.expand(problem, next, &mut self.successors, meter)?;
        self.generated_after[self.next % GROUP] = meter.generated as u32;
        self.next += 1;
        Ok(())
    }

    /// How many states may be expanded before the limits are checked again.
    #[inline(always)]
    fn allowance(&self, tracker: &mut Tracker<'_, S>) -> Result<u64, Stop> {
        if tracker.is_check_due() && tracker.check_in_before(&self.nodes.states[self.next])? {
            tracker.meter.count_at_depth(self.depth());
        }
        Ok(tracker.meter.next_check - tracker.meter.expanded)
    }

    /// Moves the new states of the buffer into the table, up to the first goal.
    #[inline(always)]
    fn store<P: SearchProblem<Action = A, State = S, Cost = C>, R: EdgeRecorder<A, C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        edges: &mut R,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Halt> {
        let (count, index) = (self.successors.len(), space.index.as_ref());
        if count == 0 {
            return Ok(None);
        }
        let keeps_costs = self.keeps_costs();
        if !self.nodes.has_room(count) || keeps_costs && self.step_costs.is_empty() {
            self.grow(index, meter)?;
        }
        if const { is_light::<S>() && is_light::<A>() }
            && let Some(index) = self.nodes.dense(index)
        {
            return Ok(self.store_by_bits(space.problem, index, meter)?);
        }
        edges.reserve(count, meter)?;
        let suffices = (!R::RECORDS).then_some(|_: &_, _: &(), _: &[()]| true);
        let has_keys = self.successors.prepare_lookups((&self.nodes, index), suffices)?;
        let mut goal = None;
        self.successors.batch.take_each(
            #[inline(always)]
            |next| {
                let key = next.key(has_keys);
                let probe = self.nodes.probe(index, key, &next.state);
                if !R::RECORDS && probe.found().is_some() {
                    return Ok(true);
                }
                let Successor { state, action, cost, parent, .. } = next.into_owned();
                let parent = recorded_parent(parent);
                let vacant = match probe {
                    Probe::Vacant(vacant) => vacant,
                    Probe::Found(known) => {
                        edges.record(parent, known, false, action.map(|action| (action, cost)));
                        return Ok(true);
                    }
                };
                let is_goal = space.problem.is_goal(&state);
                let id = self.nodes.insert(space, (vacant, key), state, (), meter)?;
                self.parents.record(id, parent);
                if R::RECORDS {
                    edges.record(parent, id, true, action.map(|action| (action, cost)));
                } else {
                    self.actions.push(id, action);
                    if keeps_costs {
                        self.step_costs.push(cost);
                    }
                }
                if is_goal {
                    goal = Some(id);
                    self.goal_parent = parent as usize;
                }
                Ok(!is_goal)
            },
        )?;
        meter.note_frontier(self.nodes.len(), self.next);
        Ok(goal)
    }

    #[inline(never)]
    fn grow(&mut self, index: Option<&impl StateIndex<S>>, meter: &mut Meter) -> Result<(), Stop> {
        let needed = self.nodes.len() + self.successors.len();
        let room = self.actions.reserve(needed, meter).and_then(|mut room| {
            if self.keeps_costs() {
                room = room.min(self.step_costs.reserve(needed, &mut meter.memory)?);
                self.step_costs.resize(self.nodes.len(), C::ONE);
            }
            self.nodes.reserve(index, self.successors.len(), meter)?;
            self.parents.reserve(self.nodes.room(), &mut meter.memory).map(|()| room)
        });
        self.nodes.limit_room(room.unwrap_or(0));
        room.map(drop)
    }

    /// The id after the last state of the layer that is being expanded.
    #[inline]
    pub fn layer_end(&self) -> usize {
        self.layer_ends.last().copied().unwrap_or(0)
    }

    /// The depth of the layer that is being expanded.
    #[inline]
    pub fn depth(&self) -> usize {
        self.layer_ends.len().saturating_sub(1)
    }

    /// The states before this one have all their successors in the table.
    pub fn finished(&self) -> usize {
        let first_waiting = self.successors.batch.successors.first();
        first_waiting.map_or(self.next, |successor| self.next.min(successor.parent as usize))
    }

    #[inline]
    pub fn has_other_costs(&self) -> bool {
        self.successors.batch.has_other_costs
    }

    #[inline]
    fn keeps_costs(&self) -> bool {
        self.has_other_costs() & self.builds_solution
    }

    /// After a goal, makes the statistics those of expanding one state at a time.
    pub fn uncount_surplus(&self, meter: &mut Meter) {
        if self.goal_parent < self.next {
            let needed = self.generated_after[self.goal_parent % GROUP];
            meter.expanded -= (self.next - self.goal_parent - 1) as u64;
            meter.generated -= u64::from((meter.generated as u32).wrapping_sub(needed));
        }
    }

    /// After a goal, expands the rest of its parent's layer, only to see what the steps cost.
    pub fn finish_layer<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        mut ahead: Option<&mut Lookahead<'_, A, S, C>>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        while self.next < self.layer_end() {
            if !self.expand_with_help(problem, ahead.as_deref_mut(), tracker)? {
                self.allowance(tracker)?;
                let state = &self.nodes.states[self.next];
                self.successors.expand(problem, state, self.next as Id, &mut tracker.meter)?;
                self.next += 1;
            }
            self.successors.batch.successors.clear();
        }
        Ok(())
    }
}
