//! Best-first search: Dijkstra's algorithm, A* and their kin, which differ only in their [`Order`].
//!
//! The open list holds ids. When a cheaper path to a state appears, the state is queued again and
//! its old entry stays behind; that entry later finds the state closed, and is dropped. The closed
//! list is a flag in each state's node, in the [`SearchTree`].
//!
//! **Invariant.** Every state that is not closed is `selected` or has an entry in the open list.

mod order;
mod pruning;
mod tree;

use std::hash::Hash;

pub(crate) use order::{Order, UniformCost};
use pruning::Pruning;
use tree::{Node, SearchTree};

use super::{Cutoffs, generate};
use crate::limits::{Meter, Tracker};
use crate::problem::{Space, live_starts};
use crate::storage::{Id, OpenList, Probe, SuccessorBuffer};
use crate::{Cost, Error, Halt, Limits, SearchProblem, Stop};

/// Room is reserved for this many successors beyond those at hand, so most expansions reserve none.
const SPARE_ROOM: usize = 60;

/// A search of states `S` with costs `C`. It holds no reference to the problem.
pub(crate) struct BestFirst<S, C, O> {
    order: O,
    open: OpenList<C>,
    pub tree: SearchTree<S, C, O>,
    pub pruning: Pruning<C>,
    pub cutoffs: Cutoffs<C>,
    /// The state that left the open list last. A stop leaves it here, to be expanded next. If it is
    /// closed without an expansion, the next `select` drops it.
    selected: Option<Id>,
    /// Its successors, each with the cost of its step.
    successors: SuccessorBuffer<S, C>,
    /// How many more paths the tree and the open list can take.
    room: usize,
    has_started: bool,
}

impl<S: Clone + Eq + Hash, C: Cost, O: Order> BestFirst<S, C, O> {
    /// Expands states until a goal is selected. Returns `None` once the open list is empty.
    pub fn next_goal(
        &mut self,
        space: &impl Space<S, Cost = C>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Option<Id>, Halt> {
        while let Some(id) = self.select(space, &mut tracker.meter)? {
            if !space.problem().is_goal(self.tree.state(id)) {
                self.expand(space, id, tracker)?;
                continue;
            }
            self.tree.close(id);
            if self.pruning.admits_goal(&self.tree, id, &mut self.cutoffs) {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Closes `id`, which `select` gave, and relaxes its successors unless it is pruned.
    #[inline(always)]
    pub fn expand(
        &mut self,
        space: &impl Space<S, Cost = C>,
        id: Id,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        debug_assert!(self.selected == Some(id) && !self.tree.is_closed(id));
        if self.pruning.prunes(space.problem(), &self.tree, id, &mut self.cutoffs)? {
            self.tree.close(id);
            return Ok(());
        }
        tracker.allowance(|trace| trace(self.tree.state(id)))?;
        let meter = &mut tracker.meter;
        let generated = self.generate(space, id, meter)?;
        self.reserve(space, meter)?;
        // From here on nothing can stop the expansion.
        (meter.expanded, meter.generated) = (meter.expanded + 1, meter.generated + generated);
        self.pruning.note_expansion(&self.tree, id);
        self.tree.close(id);
        self.selected = None;
        Ok(self.relax_successors(space, Some(id), meter)?)
    }

    /// Records and queues each successor whose path through `parent` is the cheapest so far.
    #[inline(always)]
    fn relax_successors(
        &mut self,
        space: &impl Space<S, Cost = C>,
        parent: Option<Id>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let Self { order, open, tree, cutoffs, successors, .. } = self;
        let parent_path = tree.path_through(parent);
        tree.nodes.prepare(space, successors);
        successors.try_drain(
            #[inline(always)]
            |hash, state, cost| {
                let probe = tree.nodes.probe_with(space, hash, &state)?;
                let Some(path) = parent_path.extended(cost) else {
                    // An overflow is no cutoff if another path to the state is already known.
                    if let Probe::Vacant(_) = probe {
                        cutoffs.add_step(parent_path.g, cost);
                    }
                    return Ok(());
                };
                if matches!(probe, Probe::Found(known) if !tree.is_improved(known, path)) {
                    return Ok(());
                }
                let (g, h) = (path.g, O::h(space.problem(), &state)?);
                if let Some(f) = cutoffs.add_estimate(g, h) {
                    // This reopens the state if it was closed.
                    let id = tree.record(space, (probe, hash), state, path, meter);
                    let (priority, tie_breaker) = order.rank(g, h, f);
                    open.push(priority, tie_breaker, id, meter);
                }
                Ok::<_, Error>(())
            },
        )?;
        meter.note_stored(tree.nodes.len());
        Ok(())
    }

    /// The open state of the lowest priority, goal or not. It stays selected until it is closed.
    #[inline(always)]
    pub fn select(
        &mut self,
        space: &impl Space<S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Halt> {
        if !self.has_started {
            self.open_starts(space, meter)?;
        }
        while let Some(id) = self.selected.take().or_else(|| self.open.pop()) {
            if !self.tree.is_closed(id) {
                self.selected = Some(id);
                break;
            }
            meter.pulse()?;
        }
        Ok(self.selected)
    }

    pub fn new(space: &impl Space<S>, order: O, limits: &Limits) -> Self {
        Self {
            order,
            open: OpenList::new(),
            tree: SearchTree::new(space, limits.depth.or(order.width()).is_some(), limits),
            pruning: Pruning::new(order.width()),
            cutoffs: Cutoffs::new(limits),
            selected: None,
            successors: SuccessorBuffer::new(),
            room: 0,
            has_started: false,
        }
    }

    /// Relaxes the starts, as free successors of no parent.
    #[inline(never)]
    fn open_starts(
        &mut self,
        space: &impl Space<S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let starts = live_starts(space.problem()).map(|start| (start, C::ZERO));
        self.successors.replace(space.problem(), meter, starts)?;
        self.reserve(space, meter)?;
        meter.generated += self.successors.as_slice().len() as u64;
        self.has_started = true;
        Ok(self.relax_successors(space, None, meter)?)
    }

    /// Fills the buffer with the successors of `id`, and returns how many there are. It leaves out
    /// those that `relax_successors` would reject, where the table can tell that at once.
    #[inline(always)]
    fn generate(
        &mut self,
        space: &impl Space<S, Cost = C>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<u64, Halt> {
        let (state, g, quick_lookup) =
            (self.tree.state(id), self.tree.g(id), self.tree.nodes.quick_lookup(space));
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
                        let Some(lookup) = &quick_lookup else {
                            return buffer.push_if(is_live, next, cost);
                        };
                        let improves =
                            |known: &Node<C>| g.checked_add(cost).is_some_and(|g| g < known.g);
                        if is_live && lookup(&next).is_none_or(improves) {
                            buffer.push_if(true, next, cost);
                        }
                    },
                )
            },
        )??;
        Ok(generated)
    }

    /// Makes room for the successors in the buffer.
    #[inline(always)]
    fn reserve(&mut self, space: &impl Space<S>, meter: &mut Meter) -> Result<(), Stop> {
        let count = self.successors.as_slice().len();
        if count > self.room || meter.memory.afford(0).is_err() {
            self.room = 0;
            self.tree.reserve(space, count + SPARE_ROOM, meter)?;
            self.open.reserve(count + SPARE_ROOM, meter)?;
            self.room = count + SPARE_ROOM;
        }
        self.room -= count;
        Ok(())
    }
}
