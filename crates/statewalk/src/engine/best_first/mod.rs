//! Best-first search: Dijkstra's algorithm, A* and their kin, which differ only in their [`Order`].
//!
//! The loop *selects* the open state of the lowest priority, *expands* it into a buffer, and
//! *relaxes* each successor: if the path to it is the cheapest so far, the [`Tree`] records
//! that path and the state is queued. An older entry for the state stays in the open list, and is
//! dropped when it comes up and finds the state closed.
//!
//! Once the table has outgrown the cache, states of equal priority are selected and expanded as a
//! group, so that the cache misses of all their successors overlap. A small search does not do this,
//! since a good heuristic would have led past most of the group.
//!
//! All else, such as pruning by depth, by dominance or by an incumbent, is a [`Policy`].

mod order;
pub(crate) mod policies;
mod policy;
mod tree;

use std::hash::Hash;
use std::mem::needs_drop;

use arrayvec::ArrayVec;
pub(crate) use order::Order;
pub(crate) use policy::{AnyPolicy, Arrival, Policy, Verdict, compose_policies};
pub(crate) use tree::{Node, Tree, TreeOf};

use super::SuccessorBuffer;
use super::path::retrace_along;
use crate::limits::{Meter, Tracker};
use crate::problem::{Space, Successor};
use crate::solution::Retrace;
use crate::storage::{Id, LastSteps, OpenList};
use crate::{Cost, Error, Halt, Limits, SearchProblem, SolutionOf, StateIndex, cost};

/// The most states in a group.
const GROUP: usize = 32;
/// The buffer is relaxed early once it has this many successors.
const MAX_SUCCESSORS: usize = 512;

/// Why the loop returned. A state that it returns is still open, and is the next to be selected.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Event {
    Goal(Id),
    /// The policy holds the search at this state.
    Held(Id),
    Exhausted,
}

/// What the policy has said of itself, so that the loop need not ask it for each state.
#[derive(Clone, Copy)]
struct Hooks {
    reviews: bool,
    has_own_list: bool,
}

/// A search with actions `A`, states `S` and costs `C`. It holds no reference to the problem.
pub(crate) struct BestFirst<A, S, C> {
    pub tree: Tree<A, S, C>,
    open: OpenList<C>,
    successors: SuccessorBuffer<A, S, C>,
    /// The selected states, which are closed. The first `expanded` have given their successors.
    group: ArrayVec<Id, GROUP>,
    expanded: usize,
    /// A state that has left the open list, and is still to be selected.
    held: Option<Id>,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> BestFirst<A, S, C> {
    /// Searches until the next event. After a stop, it goes on as if there had been none.
    #[inline(never)]
    pub fn run<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        policy: &mut impl Policy<P>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Event, Halt> {
        let hooks =
            Hooks { reviews: policy.reviews_paths(), has_own_list: policy.has_own_open_list() };
        // States that own memory spend their time in the allocator, which likes small batches.
        let may_group = !needs_drop::<S>() && !hooks.reviews && self.tree.expands_most_ties();
        loop {
            if self.successors.has_starts_left {
                self.successors.add_starts(space.problem, &mut tracker.meter)?;
            } else if self.group.is_empty() && self.successors.is_empty() {
                let most = if may_group && self.tree.nodes.is_large() { GROUP } else { 1 };
                if let Some(event) =
                    self.select(space, (policy, hooks), most, &mut tracker.meter)?
                {
                    return Ok(event);
                }
            }
            self.expand(space.problem, tracker)?;
            self.relax_all(space, (policy, hooks), &mut tracker.meter)?;
            if self.expanded == self.group.len() {
                self.group.clear();
                self.expanded = 0;
            }
        }
    }

    /// Forms a group of one to `most` states of equal priority, or else returns an event.
    #[inline(always)]
    fn select<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        (policy, hooks): (&mut impl Policy<P>, Hooks),
        most: usize,
        meter: &mut Meter,
    ) -> Result<Option<Event>, Halt> {
        let mut pops = 0;
        while pops < most {
            let is_first = self.group.is_empty();
            let next = match self.held.take() {
                None if hooks.has_own_list => policy.pop(&self.tree, is_first),
                None if is_first => self.open.pop(),
                None => self.open.pop_tie(),
                held => held,
            };
            let Some(id) = next else { break };
            if !self.tree.is_closed(id) {
                self.held = Some(id);
                if space.problem.is_goal(self.tree.state(id))
                    && policy.admits_goal(&mut self.tree, id)
                {
                    return Ok(is_first.then_some(Event::Goal(id)));
                }
                match policy.judge(space.problem, &mut self.tree, id, meter)? {
                    Verdict::Expand => self.group.push(id),
                    Verdict::Prune => {}
                    Verdict::Hold => return Ok(is_first.then_some(Event::Held(id))),
                }
                self.tree.close(id);
                self.held = None;
            }
            if self.group.is_empty() {
                meter.pulse()?;
            } else {
                pops += 1;
            }
        }
        if self.group.is_empty() {
            self.tree.forget_bypassed_overflows(space.index.as_ref());
        }
        Ok(self.group.is_empty().then_some(Event::Exhausted))
    }

    /// Puts the successors of the group into the buffer.
    #[inline(always)]
    fn expand<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        while let Some(&id) = self.group.get(self.expanded)
            && self.successors.len() < MAX_SUCCESSORS
        {
            self.tree.check_limits(id, tracker)?;
            self.successors.expand(problem, self.tree.state(id), id, &mut tracker.meter)?;
            self.expanded += 1;
        }
        Ok(())
    }

    /// Empties the buffer. A stop comes before the first successor is relaxed, or not at all.
    #[inline(always)]
    fn relax_all<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        (policy, hooks): (&mut impl Policy<P>, Hooks),
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Self { tree, open, successors, .. } = self;
        let (index, batch) = (space.index.as_ref(), &mut successors.batch);
        tree.reserve(index, batch.successors.len(), batch.has_other_costs, meter)?;
        if !hooks.has_own_list {
            open.reserve(batch.successors.len(), &mut meter.memory)?;
        }
        policy.prepare(space.problem, &batch.successors, meter)?;
        tree.nodes.set_keys(index, &mut batch.successors)?;
        successors.drain(
            tree,
            |tree, successor| !hooks.reviews && tree.surely_rejects(index, successor),
            #[inline(always)]
            |tree, _, successor| {
                Self::relax(tree, open, space, (policy, hooks), successor, meter).map(|()| true)
            },
        )?;
        meter.note_stored(tree.nodes.len());
        Ok(())
    }

    /// Records and queues the successor if this is the cheapest path to it so far.
    #[inline(always)]
    fn relax<P: SearchProblem<Action = A, State = S, Cost = C>>(
        tree: &mut Tree<A, S, C>,
        open: &mut OpenList<C>,
        space: &Space<'_, P, impl StateIndex<S>>,
        (policy, hooks): (&mut impl Policy<P>, Hooks),
        successor: Successor<A, S, C>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let Successor { ref state, cost: step, parent, key, .. } = successor;
        let probe = tree.nodes.probe(space.index.as_ref(), key, state);
        let known = probe.found();
        let Some(g) = tree.g_of_parent(parent).add_step(step) else {
            tree.note_overflow(
                space.problem,
                (tree.g_of_parent(parent), step),
                state,
                known,
                meter,
            );
            return Ok(());
        };
        let error = tree.rounding_error(parent, step, g);
        let mut is_kept = known.is_none_or(|id| tree.is_improved(id, g, error));
        if hooks.reviews {
            let mut arrival = Arrival { state, known, parent, step, g, is_kept };
            policy.review(space.problem, tree, &mut arrival)?;
            is_kept = arrival.is_kept;
        }
        if !is_kept {
            return Ok(());
        }
        let h = tree.order.h(space.problem, state)?;
        let Some(f) = cost::add_estimate(g, h) else {
            if !cost::is_hopeless(h) {
                tree.note_overflow(space.problem, (g, h), state, None, meter);
            }
            return Ok(());
        };
        if hooks.reviews && !policy.admits_estimate(f) {
            return Ok(());
        }
        let id = tree.record(space, probe, successor, (g, error), meter)?;
        let rank = tree.order.rank(g, h, f);
        policy.queue(space.problem, tree, id, rank)?;
        if !hooks.has_own_list {
            open.push(rank, || tree.slack(g, error, f), id);
        }
        Ok(())
    }
}

/// What the drivers of the loop use.
impl<A: Clone, S: Clone + Eq + Hash, C: Cost> BestFirst<A, S, C> {
    #[inline]
    pub fn new(index: Option<&impl StateIndex<S>>, order: Order, limits: &Limits) -> Self {
        Self {
            tree: Tree::new(index, order, limits),
            open: OpenList::new(),
            successors: SuccessorBuffer::new(),
            group: ArrayVec::new(),
            expanded: 0,
            held: None,
        }
    }

    /// A search that will build no solution, and so keeps no actions.
    #[inline]
    pub fn exploring(index: Option<&impl StateIndex<S>>, order: Order, limits: &Limits) -> Self {
        let mut search = Self::new(index, order, limits);
        search.tree.steps = LastSteps::none();
        search
    }

    /// Whether all the starts are in the tree.
    pub fn has_started(&self) -> bool {
        !self.successors.has_starts_left && (self.successors.is_empty() || !self.group.is_empty())
    }

    /// The states that have left the open list, and whose successors are not yet in the tree.
    pub fn in_progress(&self) -> impl Iterator<Item = Id> {
        self.group.iter().copied().chain(self.held)
    }

    /// Queues a state again that was closed without an expansion.
    pub fn reopen<P>(&mut self, problem: &P, id: Id, meter: &mut Meter) -> Result<(), Halt>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        self.open.reserve(1, &mut meter.memory)?;
        let (g, h) = (self.tree.g(id), self.tree.order.h(problem, self.tree.state(id))?);
        self.open.push(self.tree.order.rank(g, h, self.tree.f(problem, id)?), || 0, id);
        self.tree.reopen(id);
        Ok(meter.pulse()?)
    }

    /// The path to `id`. With rewards, call `tree.check_ancestors` first.
    pub fn retrace<P>(&self, problem: &P, id: Id) -> Result<Retrace<A, S, C>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let stored = (&self.tree.nodes.states[..], &self.tree.steps);
        retrace_along(problem, &self.tree.path_to(id), stored, self.successors.has_merged)
    }

    pub fn solution<P>(&self, problem: &P, goal: Id) -> Result<SolutionOf<P>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        self.retrace(problem, goal)?.into_path(problem)
    }

    /// Ends the search, and leaves its memory to the thread's next one.
    #[inline(never)]
    pub fn recycle(&mut self) {
        self.tree.recycle();
        self.successors.batch.recycle();
    }

    /// Ends the search, and keeps its tree.
    pub fn into_tree(mut self) -> Tree<A, S, C> {
        self.successors.batch.recycle();
        self.tree
    }
}
