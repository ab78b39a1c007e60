//! Memoised recursion, on a stack of its own: dynamic programming for acyclic problems.
//!
//! A state's *value* is the total of the best path from it to a goal. The loop goes depth first. Once
//! it knows the values of all successors of a state, the state is *finished*, and enters the table
//! with its value and its best step. So each state is expanded once, the ids are a reverse
//! topological order, and no edges are stored.
//!
//! The table holds no state of the current path, so a cycle is not seen at once. The search goes
//! round it until the path's length is a power of two, and the path is then looked through.

mod forgetting;
mod paths;

use std::hash::Hash;
use std::mem::{needs_drop, replace};

use forgetting::Capacity;

use super::SuccessorBuffer;
use crate::hash::hash_of;
use crate::limits::{Column, Meter, Tracker};
use crate::problem::{Space, Successor};
use crate::scratch::{Reusable, Reused, bytes_of};
use crate::storage::{Id, LastActions, NodeTable, Probe};
use crate::{Cost, Error, Halt, Limits, SearchProblem, StateIndex, Stop, cost};

/// In place of an id: the best path ends here, or there is no path to a goal.
const AT_GOAL: Id = Id::MAX - 1;
const NO_PATH: Id = Id::MAX;

/// The length of the path at which it is first looked through for a cycle.
const FIRST_CYCLE_CHECK: usize = 16;
/// Above this many waiting successors, every second state takes its own in reverse order. Where a
/// state can reach all later ones, the nearest first would pile up all edges on the stack.
const CROWDED_STACK: usize = 1 << 14;
const MANY_SUCCESSORS: usize = 16;
const FIRST_REVIEW: u64 = 1 << 12;

/// Why the loop returned.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Event {
    Finished,
    /// There is a cycle, a total overflows, a path passes the depth limit, or the search is among
    /// states that A* would never reach. Another method must take over.
    Unsuited,
}

/// The best path from a state.
#[derive(Clone, Copy)]
struct Entry<C> {
    value: C,
    /// The cost of its first step, and the id to which that leads.
    step: C,
    next: Id,
    /// The number of expansions that it took to finish the state.
    work: u32,
}

/// The best path so far from an unfinished state, and its first action.
type Best<A, C> = (Entry<C>, Option<A>);

/// A state on the current path.
struct Frame<A, S, C> {
    /// Its `key` is its hash.
    arrival: Successor<A, S, C>,
    parent_best: Best<A, C>,
    /// Its successors lie in `waiting` from here on.
    first_waiting: usize,
    expanded_before: u64,
    /// What is charged for the memory that it and its successors own.
    owned: usize,
}

/// A search with actions `A`, states `S` and costs `C`. It holds no reference to the problem.
pub(crate) struct Memoised<A, S, C> {
    nodes: NodeTable<S, Entry<C>>,
    /// The first action of each entry's path.
    actions: Column<Option<A>>,
    path: Column<Frame<A, S, C>>,
    /// Of the path's last state, or of the starts if the path is empty.
    best: Best<A, C>,
    /// The successors that are still to be looked at. The next is last.
    waiting: Column<Successor<A, S, C>>,
    successors: SuccessorBuffer<A, S, C>,
    /// Whether the path's last state is still to be expanded.
    is_expansion_due: bool,
    /// The length of the path at which it is checked next.
    next_check: usize,
    depth_limit: usize,
    expanded: u64,
    /// The number of expansions at which `is_astray` is asked next.
    next_review: u64,
    /// How many lookups have found their state.
    hits: usize,
    /// `None` if no state may be forgotten.
    capacity: Option<Capacity>,
}

impl<C: Cost> Entry<C> {
    const NONE: Self = Self { value: C::ZERO, step: C::ZERO, next: NO_PATH, work: 0 };
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Memoised<A, S, C> {
    /// A search that `may_forget` stays small where paths do not meet, and goes on when memory is short.
    pub fn new(
        index: Option<&impl StateIndex<S>>,
        may_forget: bool,
        limits: &Limits,
    ) -> Reused<Self> {
        let mut search = Reused::new(limits.most_reused_bytes(), || {
            Box::new(Self {
                nodes: NodeTable::hashed(),
                actions: Column::new(),
                path: Column::new(),
                best: (Entry::NONE, None),
                waiting: Column::new(),
                successors: SuccessorBuffer::new(),
                is_expansion_due: false,
                next_check: 0,
                depth_limit: 0,
                expanded: 0,
                next_review: FIRST_REVIEW,
                hits: 0,
                capacity: None,
            })
        });
        search.nodes.use_index(index, limits);
        search.depth_limit = limits.depth.unwrap_or(usize::MAX);
        search.capacity = may_forget.then_some(Capacity::FIRST);
        search
    }

    /// Searches until the next event. After a stop, it goes on as if there had been none.
    #[inline(never)]
    pub fn run<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Event, Halt> {
        loop {
            if !self.nodes.has_room(1) {
                self.grow(space, &mut tracker.meter)?;
            }
            if self.is_expansion_due {
                if self.path.len() >= self.next_check && !self.check_path()
                    || self.expanded >= self.next_review && self.is_astray(space.problem)
                {
                    return Ok(Event::Unsuited);
                }
                self.expand(space, tracker)?;
            }
            let first_waiting = self.path.last().map_or(0, |frame| frame.first_waiting);
            while !self.is_expansion_due
                && let Some(next) =
                    (self.waiting.len() > first_waiting).then(|| self.waiting.pop()).flatten()
            {
                if !self.look_up(space, next)? {
                    return Ok(Event::Unsuited);
                }
            }
            if self.is_expansion_due {
                continue;
            }
            if let Some(frame) = self.path.pop() {
                if !self.finish(space, frame, &mut tracker.meter)? {
                    return Ok(Event::Unsuited);
                }
                tracker.meter.pulse()?;
            } else if self.successors.has_starts_left || !self.successors.is_empty() {
                self.successors.add_starts(space.problem, &mut tracker.meter)?;
                self.take_successors(&mut tracker.meter)?;
            } else {
                return Ok(Event::Finished);
            }
        }
    }

    /// Returns false if the path is too long, or ends at a state that it has passed.
    #[cold]
    fn check_path(&mut self) -> bool {
        let Some((last, earlier)) = self.path.split_last() else { return true };
        self.next_check =
            (2 * earlier.len()).max(FIRST_CYCLE_CHECK).min(self.depth_limit.saturating_add(1));
        earlier.len() < self.depth_limit
            && earlier.iter().all(|frame| frame.arrival.state != last.arrival.state)
    }

    /// Puts the successors of the path's last state into `waiting`.
    #[inline(always)]
    fn expand<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        let (problem, depth) = (space.problem, self.path.len() - 1);
        let Frame { arrival: Successor { state, .. }, owned, .. } = &mut self.path[depth];
        let is_goal = problem.is_goal(state);
        if is_goal {
            self.best.0.next = AT_GOAL;
        }
        // After a stop, the buffer may have the successors already.
        if self.successors.is_empty() && (cost::maximises::<C>() || !is_goal) {
            if tracker.is_check_due() && tracker.check_in_before(state)? {
                tracker.meter.count_at_depth(depth);
            }
            self.successors.expand(problem, state, 0, &mut tracker.meter)?;
            self.expanded += 1;
            if const { needs_drop::<S>() } {
                // A successor is taken to own as much as its parent.
                *owned = problem.heap_bytes(state) * self.successors.len();
                tracker.meter.memory.charge(*owned);
            }
        }
        if self.nodes.is_large() {
            for next in &self.successors.batch.successors {
                self.nodes.prefetch(space.index.as_ref(), &next.state);
            }
        }
        self.take_successors(&mut tracker.meter)?;
        self.is_expansion_due = false;
        Ok(())
    }

    /// Empties the buffer into `waiting`, and makes room for one of those states on the path.
    #[inline(always)]
    fn take_successors(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (first, new) = (self.waiting.len(), &mut self.successors.batch.successors);
        if const { needs_drop::<S>() } {
            meter.memory.afford(0)?;
        }
        self.path.reserve(self.path.len() + 1, &mut meter.memory)?;
        self.waiting.reserve(first + new.len(), &mut meter.memory)?;
        if first > CROWDED_STACK && new.len() >= MANY_SUCCESSORS && self.path.len() % 2 == 1 {
            self.waiting.append(new);
        } else {
            while let Some(next) = new.pop() {
                self.waiting.push(next);
            }
        }
        Ok(())
    }

    /// Offers a finished successor to its parent, or else steps to it. Returns false on an overflow.
    #[inline(always)]
    fn look_up(
        &mut self,
        space: &Space<'_, impl SearchProblem<State = S>, impl StateIndex<S>>,
        mut next: Successor<A, S, C>,
    ) -> Result<bool, Error> {
        next.key = hash_of(&next.state) as u32;
        if let (_, Probe::Found(id)) = self.probe(space, &next)? {
            self.hits += 1;
            return Ok(self.offer(next.action, next.cost, id));
        }
        // Standing still is the commonest cycle, and harmless unless it gains.
        let parent = self.path.last().map(|frame| &frame.arrival.state);
        if parent != Some(&next.state) || next.cost < C::ZERO {
            self.path.push(Frame {
                arrival: next,
                parent_best: replace(&mut self.best, (Entry::NONE, None)),
                first_waiting: self.waiting.len(),
                expanded_before: self.expanded,
                owned: 0,
            });
            self.is_expansion_due = true;
        }
        Ok(true)
    }

    /// The key of a successor that has its hash, and what the table holds there.
    #[inline(always)]
    fn probe<P>(
        &self,
        space: &Space<'_, P, impl StateIndex<S>>,
        Successor { state, key: hash, .. }: &Successor<A, S, C>,
    ) -> Result<(u32, Probe), Error> {
        let index = space.index.as_ref();
        let key = if self.nodes.is_dense(index) { self.nodes.key(index, state)? } else { *hash };
        Ok((key, self.nodes.probe(index, key, state)))
    }

    /// Stores the state that has left the path, and offers it to its parent. Returns false on an
    /// overflow.
    #[inline(always)]
    fn finish(
        &mut self,
        space: &Space<'_, impl SearchProblem<State = S>, impl StateIndex<S>>,
        frame: Frame<A, S, C>,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let (entry, first_action) = replace(&mut self.best, frame.parent_best);
        let work = (self.expanded - frame.expanded_before).min(u32::MAX.into()) as u32;
        let (key, probe) = self.probe(space, &frame.arrival)?;
        let Successor { state, action, cost, .. } = frame.arrival;
        if const { needs_drop::<S>() || needs_drop::<A>() } {
            meter.memory.release(frame.owned);
            meter.memory.charge(LastActions::<A>::OWNED_BYTES);
        }
        let id = match probe {
            Probe::Found(id) => id,
            Probe::Vacant(slot) => {
                self.actions.push(first_action);
                self.nodes.insert(space, (slot, key), state, Entry { work, ..entry }, meter)?
            }
        };
        meter.note_stored(self.nodes.len() + self.path.len());
        Ok(self.offer(action, cost, id))
    }

    /// Keeps the path through the finished successor `id` if that is the best so far. Returns false
    /// on an overflow.
    #[inline(always)]
    fn offer(&mut self, action: Option<A>, step: C, id: Id) -> bool {
        let (onward, (best, _)) = (&self.nodes.data[id as usize], &self.best);
        if onward.next == NO_PATH {
            return true;
        }
        let Some(value) = step.checked_add(onward.value) else { return false };
        if best.next == NO_PATH || value < best.value {
            self.best = (Entry { value, step, next: id, work: 0 }, action);
        }
        true
    }

    /// Makes room for one more state.
    #[inline(never)]
    fn grow(
        &mut self,
        space: &Space<'_, impl SearchProblem<State = S>, impl StateIndex<S>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut has_failed = false;
        loop {
            let most = self.make_room(space.problem, has_failed, meter);
            let room = self.actions.reserve(self.nodes.len() + 1, &mut meter.memory);
            let room = self.nodes.reserve(space.index.as_ref(), 1, meter).and(room);
            self.nodes.limit_room(room.unwrap_or(0).min(most));
            match room {
                Err(Stop::MemoryLimit(_) | Stop::OutOfMemory) if !has_failed => has_failed = true,
                room => return room.map(drop),
            }
        }
    }
}

#[allow(unsafe_code)]
// SAFETY: each part that holds states, actions or costs is cleared.
unsafe impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Reusable for Memoised<A, S, C> {
    fn bytes(&self) -> usize {
        let stack = bytes_of(&self.path) + bytes_of(&self.waiting);
        self.nodes.bytes() + bytes_of(&self.actions) + stack + self.successors.batch.bytes()
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.actions.reset();
        self.path.reset();
        self.best = (Entry::NONE, None);
        self.waiting.reset();
        self.successors.clear();
        self.is_expansion_due = false;
        self.next_check = 0;
        self.expanded = 0;
        self.next_review = FIRST_REVIEW;
        self.hits = 0;
    }
}
