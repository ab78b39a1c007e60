//! Best-first search: Dijkstra's algorithm, A* and their kin, which differ only in their [`Order`].
//!
//! The open list holds ids. When a cheaper path to a state appears, the state is queued again and
//! its old entry stays behind; that entry later finds the state closed, and is dropped. The closed
//! list is a flag in each state's node, in the [`SearchTree`].
//!
//! This file has the general loop. Two fast paths take over from it where nothing can be pruned:
//! `direct.rs` while the table is quick to probe, and `group.rs` once a hash table is large.
//! `optimising.rs` has what a search needs that goes on after its first goal.
//!
//! **Invariant.** Every state that is not closed is `selected` or has an entry in the open list.
//! A closed state may still be waiting for its expansion in the current group.

mod admission;
mod direct;
mod group;
mod optimising;
mod order;
mod pruning;
mod relax;
mod tree;

use std::hash::Hash;

pub(crate) use admission::Admission;
use group::Group;
use optimising::Layers;
pub(crate) use order::{Order, UniformCost};
use pruning::{Pruning, Verdict};
use relax::Relaxer;
pub(crate) use tree::Node;
use tree::SearchTree;

use super::{Closest, Cutoffs, EdgeRecorder, generate};
use crate::limits::{Meter, Tracker};
use crate::problem::{Space, Starts};
use crate::storage::{Id, OpenList, SuccessorBuffer};
use crate::{Cost, Error, Halt, Limits, SearchProblem, Stop, cost};

/// The least and the most successors for which room is reserved ahead, so that most expansions
/// reserve none. Between these, it is a quarter of the number of states.
const SPARE_ROOM: (usize, usize) = (119, 1000);
/// The same under a memory limit, of which it should waste little.
const LIMITED_SPARE_ROOM: usize = 48;
/// What is assumed of the number of successors until more are seen.
const LIKELY_WIDEST: usize = 8;

/// What one step of the loop came to.
pub(crate) enum Progress {
    /// States were expanded or pruned.
    Going,
    /// This goal beats the incumbent.
    Goal(Id),
    /// Dominance may have pruned a state that is needed, so the search must `restart`.
    Unsound,
    /// The open list is empty.
    Exhausted,
}

/// A search of states `S` with costs `C`. It holds no reference to the problem.
pub(crate) struct BestFirst<S, C, O> {
    pub order: O,
    open: OpenList<C>,
    layers: Option<Box<Layers<C>>>,
    pub tree: SearchTree<S, C, O>,
    pub pruning: Pruning<C>,
    pub cutoffs: Cutoffs<C>,
    pub closest: Option<Closest<C>>,
    /// The state that left the open list last. A stop leaves it here, to be expanded next. If it is
    /// closed without an expansion, the next `select` drops it.
    selected: Option<Id>,
    /// Its successors, each with the cost of its step.
    successors: SuccessorBuffer<S, C>,
    group: Group<S, C>,
    /// How many more successors the tree and the open list can take.
    room: usize,
    /// The most successors that a state has had in the general loop, or `LIKELY_WIDEST`.
    widest: usize,
    starts: Starts<S>,
    /// Whether all the starts are relaxed.
    has_started: bool,
    /// What the meter held before this search took any memory.
    held_before: Option<usize>,
    /// With rewards, the number of expansions at which to look for a cycle next.
    next_cycle_check: u64,
}

impl<S: Clone + Eq + Hash, C: Cost, O: Order> BestFirst<S, C, O> {
    /// Expands states until a goal is selected. Returns `None` once the open list is empty.
    #[inline(never)]
    pub fn next_goal(
        &mut self,
        space: &impl Space<S, Cost = C>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Option<Id>, Halt> {
        loop {
            match self.step(space, tracker)? {
                Progress::Going => {}
                Progress::Goal(id) => return Ok(Some(id)),
                Progress::Unsound => self.restart(space, &mut tracker.meter),
                Progress::Exhausted => return Ok(None),
            }
        }
    }

    /// Selects one state and deals with it, after any that a fast path can expand.
    ///
    /// With rewards, a path may improve beyond a goal. So a goal stays selected, and is expanded by
    /// the next call once it is the incumbent.
    #[inline]
    pub fn step(
        &mut self,
        space: &impl Space<S, Cost = C>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Progress, Halt> {
        if self.is_unsound() {
            return Ok(Progress::Unsound);
        }
        self.expand_quickly(space, tracker, &mut (), &mut ())?;
        let Some(id) = self.select(space, &mut tracker.meter)? else {
            return Ok(Progress::Exhausted);
        };
        if let Some(closest) = &mut self.closest {
            let is_cheaper = |one, other| self.tree.g(one) < self.tree.g(other);
            closest.update(space.problem(), self.tree.nodes.states(), Some(id), is_cheaper)?;
        }
        let is_goal = space.problem().is_goal(self.tree.state(id));
        let is_better = is_goal && self.pruning.admits_goal(&self.tree, id, &mut self.cutoffs);
        if is_goal && !cost::maximises::<C>() {
            self.tree.close(id);
        } else if !is_better {
            self.check_rewards(id, &tracker.meter)?;
            self.expand(space, id, tracker, &mut ())?;
        }
        Ok(if is_better { Progress::Goal(id) } else { Progress::Going })
    }

    /// Expands states on a fast path, for as long as one applies. It leaves a goal selected, and so
    /// any state that `admission` refuses.
    #[inline(always)]
    pub fn expand_quickly<R: EdgeRecorder<(), C>>(
        &mut self,
        space: &impl Space<S, Cost = C>,
        tracker: &mut Tracker<'_, S>,
        admission: &mut impl Admission<C>,
        edges: &mut R,
    ) -> Result<(), Halt> {
        if !self.has_started {
            self.open_starts(space, &mut tracker.meter)?;
            tracker.grant_if_unlimited();
        }
        // Groups change the order, so they must begin at the same state however a search is divided.
        let groups_from = if R::RECORDS { usize::MAX } else { self.groups_from() };
        if self.tree.nodes.len() < groups_from && self.suits_direct(&tracker.meter) {
            self.expand_directly(space, groups_from, &mut tracker.meter, admission, edges)?;
        }
        if const { O::MAY_GROUP && !R::RECORDS && !std::mem::needs_drop::<S>() }
            && self.tree.nodes.len() >= groups_from
        {
            self.expand_groups(space, tracker, admission)?;
        }
        Ok(())
    }

    /// Whether the next state may be expanded without asking more than whether it is a goal.
    #[inline]
    fn is_routine(&self) -> bool {
        !cost::maximises::<C>()
            && self.selected.is_none()
            && self.closest.is_none()
            && self.tree.fronts.is_none()
            && !self.pruning.is_active(&self.cutoffs)
    }

    /// Closes `id`, which `select` gave, and relaxes its successors unless it is pruned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expand<R: EdgeRecorder<(), C>>(
        &mut self,
        space: &impl Space<S, Cost = C>,
        id: Id,
        tracker: &mut Tracker<'_, S>,
        edges: &mut R,
    ) -> Result<(), Halt> {
        debug_assert!(self.selected == Some(id) && !self.tree.is_closed(id));
        let selected = (id, self.layers.is_some());
        let verdict =
            self.pruning.judge(space.problem(), &self.tree, selected, &mut self.cutoffs)?;
        if verdict != Verdict::Expand {
            self.tree.close(id);
            if verdict == Verdict::Beaten && self.is_by_f() {
                // All the other open states are beaten too.
                (self.open, self.room) = (OpenList::new(true), 0);
            }
            return Ok(());
        }
        self.tree.allowance(id, tracker)?;
        let meter = &mut tracker.meter;
        let keeps_all = R::RECORDS || self.tree.fronts.is_some() || cost::maximises::<C>();
        let generated = self.generate(space, id, keeps_all, meter)?;
        self.widest = self.widest.max(generated as usize);
        self.reserve(space, self.successors.as_slice().len(), meter)?;
        edges.reserve(self.successors.as_slice().len(), meter)?;
        // From here on nothing can stop the expansion.
        (meter.expanded, meter.generated) = (meter.expanded + 1, meter.generated + generated);
        self.pruning.note_expansion(&self.tree, id);
        self.tree.close(id);
        self.selected = None;
        Ok(self.relax_successors(space, id, meter, edges)?)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn relax_successors<R: EdgeRecorder<(), C>>(
        &mut self,
        space: &impl Space<S, Cost = C>,
        parent: Id,
        meter: &mut Meter,
        edges: &mut R,
    ) -> Result<(), Error> {
        let Self { order, open, layers, tree, pruning, cutoffs, successors, .. } = self;
        let (open, incumbent) = (Layers::queue(layers, open), pruning.incumbent());
        let parent = tree.path_through(Some(parent));
        tree.nodes.prepare(space, successors);
        if let Some((dominance, fronts)) = space.problem().dominance().zip(tree.fronts.as_ref())
            && tree.nodes.is_slow()
        {
            successors.as_slice().iter().for_each(|(state, _)| fronts.prefetch(&dominance, state));
        }
        let mut relaxer = Relaxer { order: *order, open, tree, cutoffs, meter, incumbent };
        successors.try_drain(
            #[inline(always)]
            |hash, state, cost| relaxer.relax(space, parent, (hash, state), cost, edges),
        )?;
        meter.note_stored(tree.nodes.len());
        Ok(())
    }

    /// The open state of the lowest priority, goal or not. It stays selected until it is closed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn select(
        &mut self,
        space: &impl Space<S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Halt> {
        if !self.has_started {
            self.open_starts(space, meter)?;
        }
        while let Some(id) =
            self.selected.take().or_else(|| self.open.pop()).or_else(|| self.next_layer())
        {
            if !self.tree.is_closed(id) && !self.is_in_next_layer(id) {
                self.selected = Some(id);
                break;
            }
            meter.pulse()?;
        }
        if self.selected.is_none() && self.tree.has_bypassed_overflows(space) {
            self.cutoffs.forget_overflow();
        }
        Ok(self.selected)
    }

    /// Queues a state again that was closed without an expansion.
    pub fn reopen(
        &mut self,
        space: &impl Space<S, Cost = C>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.reserve(space, 1, meter)?;
        let (g, h) = (self.tree.g(id), self.order.h(space.problem(), self.tree.state(id))?);
        let rank = self.order.rank(g, h, self.tree.f(space.problem(), id)?);
        self.tree.open(id);
        self.open.push(rank, || 0, id, meter);
        Ok(meter.pulse()?)
    }

    pub fn new(space: &impl Space<S>, order: O, limits: &Limits) -> Self {
        Self {
            order,
            open: OpenList::new(order.is_informed()),
            layers: None,
            tree: SearchTree::new(space, order, limits),
            pruning: Pruning::new(order.width(), None),
            cutoffs: Cutoffs::new(limits),
            closest: None,
            selected: None,
            successors: SuccessorBuffer::new(),
            group: Group::new(),
            room: 0,
            widest: LIKELY_WIDEST,
            starts: Starts::new(),
            has_started: false,
            held_before: None,
            next_cycle_check: 0,
        }
    }

    /// Relaxes the starts, as free successors of no parent.
    #[inline(never)]
    fn open_starts(
        &mut self,
        space: &impl Space<S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.held_before.get_or_insert(meter.memory.held());
        while self.starts.remain(space.problem(), meter)? {
            self.reserve(space, 1, meter)?;
            let Some(start) = self.starts.next_live(space.problem()) else { continue };
            let Self { order, open, layers, tree, pruning, cutoffs, .. } = self;
            let (open, incumbent) = (Layers::queue(layers, open), pruning.incumbent());
            let (path, hash) = (tree.path_through(None), tree.nodes.hash(space, &start));
            let mut relaxer = Relaxer { order: *order, open, tree, cutoffs, meter, incumbent };
            relaxer.relax(space, path, (hash, start), C::ZERO, &mut ())?;
            meter.generated += 1;
            meter.note_stored(self.tree.nodes.len());
        }
        self.has_started = true;
        Ok(())
    }

    /// Fills the buffer with the successors of `id`, and returns how many there are. Unless it
    /// `keeps_all`, it leaves out those that `relax` would reject, where the table can tell at once.
    #[inline(always)]
    fn generate(
        &mut self,
        space: &impl Space<S, Cost = C>,
        id: Id,
        keeps_all: bool,
        meter: &mut Meter,
    ) -> Result<u64, Halt> {
        let (state, g) = (self.tree.state(id), self.tree.g(id));
        let mut generated = 0;
        self.successors.refill(
            space.problem(),
            meter,
            #[inline(always)]
            |buffer| {
                generate(
                    space.problem(),
                    state,
                    #[inline(always)]
                    |is_live, _, next, cost| {
                        generated += u64::from(is_live);
                        let is_rejected = is_live
                            && !keeps_all
                            && self.tree.is_quickly_rejected(space, &next, g, cost);
                        buffer.push_if(is_live && !is_rejected, next, cost);
                    },
                )
            },
        )??;
        Ok(generated)
    }

    /// Takes room for so many successors, and leaves enough for the next state's.
    #[inline(always)]
    fn reserve(
        &mut self,
        space: &impl Space<S>,
        count: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let next = self.widest.min(direct::MAX_SUCCESSORS);
        if count + next > self.room || meter.memory.afford(0).is_err() {
            let ample = (self.tree.nodes.len() / 4).clamp(SPARE_ROOM.0, SPARE_ROOM.1);
            let room = count + next + meter.memory.limit.map_or(ample, |_| LIMITED_SPARE_ROOM);
            self.room = 0;
            self.tree.reserve(space, room, meter)?;
            Layers::queue(&mut self.layers, &mut self.open).reserve(room, meter)?;
            self.room = room;
        }
        self.room -= count;
        Ok(())
    }
}
