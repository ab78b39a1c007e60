//! Setting up the best-first loop, and reading its paths.

use std::hash::Hash;

use super::{BestFirst, Event, Order, Policy, Tree};
use crate::engine::SuccessorBuffer;
use crate::engine::path::retrace_along;
use crate::limits::{Meter, Tracker};
use crate::problem::Space;
use crate::scratch::{Reusable, Reused};
use crate::solution::Retrace;
use crate::storage::{Id, OpenList};
use crate::{Cost, Error, Halt, Limits, SearchProblem, SolutionOf, StateIndex};

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> BestFirst<A, S, C> {
    #[inline]
    pub fn new(index: Option<&impl StateIndex<S>>, order: Order, limits: &Limits) -> Reused<Self> {
        let mut search = Self::exploring(index, order, limits);
        search.tree.actions.keep();
        search
    }

    /// A search that will build no solution, and so keeps no actions.
    #[inline]
    pub fn exploring(
        index: Option<&impl StateIndex<S>>,
        order: Order,
        limits: &Limits,
    ) -> Reused<Self> {
        let mut search = Reused::new(limits.most_reused_bytes(), || {
            Box::new(Self {
                tree: Tree::new(),
                open: OpenList::new(),
                successors: SuccessorBuffer::new(),
                held: None,
                selected: None,
                group_len: 0,
                first_of_group: 0,
            })
        });
        search.tree.set_up(index, order, limits);
        search
    }

    /// [`run_with`](Self::run_with) on this thread alone.
    #[inline(always)]
    pub fn run<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        policy: &mut impl Policy<P>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Event, Halt> {
        self.run_with(space, policy, None, tracker)
    }

    /// Drops all states, and is then as `new` makes it.
    pub fn restart(&mut self, index: Option<&impl StateIndex<S>>, order: Order, limits: &Limits) {
        self.clear();
        self.tree.set_up(index, order, limits);
        self.tree.actions.keep();
    }

    /// Whether all the starts are in the tree.
    pub fn has_started(&self) -> bool {
        !self.successors.has_starts_left && (self.successors.is_empty() || self.group_len > 0)
    }

    /// The first state that has left the open list, and whose successors are not yet in the tree.
    pub fn in_progress(&self) -> Option<Id> {
        (self.group_len > 0).then_some(self.first_of_group).or(self.selected).or(self.held)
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
        let Self { tree, successors, .. } = self;
        let step = |id| Some((tree.actions.get(id)?, tree.nodes.data[id as usize].step));
        retrace_along(problem, &tree.path_to(id), (&tree.nodes.states, step), successors.has_merged)
    }

    pub fn solution<P>(&self, problem: &P, goal: Id) -> Result<SolutionOf<P>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        self.retrace(problem, goal)?.into_path(problem)
    }
}

#[allow(unsafe_code)]
// SAFETY: each part that holds states, actions or costs is cleared.
unsafe impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Reusable for BestFirst<A, S, C> {
    fn bytes(&self) -> usize {
        self.tree.bytes() + self.open.bytes() + self.successors.batch.bytes()
    }

    fn clear(&mut self) {
        self.tree.clear();
        self.open.clear();
        self.successors.clear();
        self.held = None;
        self.selected = None;
        self.group_len = 0;
    }
}
