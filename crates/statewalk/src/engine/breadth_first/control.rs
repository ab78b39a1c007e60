//! Setting up the breadth-first loop, and reading its paths.

use std::hash::Hash;

use super::{BreadthFirst, EdgeRecorder, Event, GROUP};
use crate::engine::SuccessorBuffer;
use crate::engine::path::retrace_along;
use crate::limits::{Column, Tracker};
use crate::problem::Space;
use crate::scratch::{Reusable, Reused, bytes_of};
use crate::storage::{Id, LastActions, NodeTable, ParentBits, PathIds};
use crate::{Cost, Error, Halt, Limits, SearchProblem, SolutionOf, StateIndex};

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> BreadthFirst<A, S, C> {
    #[inline]
    pub fn new(index: Option<&impl StateIndex<S>>, limits: &Limits) -> Reused<Self> {
        let mut search = Self::exploring(index, limits);
        search.actions.keep();
        search.builds_solution = true;
        search
    }

    /// A search that will build no solution, and so keeps no steps.
    #[inline]
    pub fn exploring(index: Option<&impl StateIndex<S>>, limits: &Limits) -> Reused<Self> {
        let mut search = Reused::new(limits.most_reused_bytes(), || {
            Box::new(Self {
                nodes: NodeTable::hashed(),
                successors: SuccessorBuffer::new(),
                parents: ParentBits::new(),
                actions: LastActions::new(),
                step_costs: Column::new(),
                layer_ends: Column::new(),
                next: 0,
                depth_limit: usize::MAX,
                builds_solution: false,
                has_paused_for_costs: false,
                generated_after: [0; GROUP],
                goal_parent: usize::MAX,
            })
        });
        search.nodes.use_index(index, limits);
        search.depth_limit = limits.depth.unwrap_or(usize::MAX);
        search
    }

    /// [`run_with`](Self::run_with) on this thread alone.
    #[inline(always)]
    pub fn run<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        edges: &mut impl EdgeRecorder<A, C>,
        until: usize,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Event, Halt> {
        self.run_with(space, edges, until, None, tracker)
    }

    /// How many states there are at each depth that is wholly known.
    pub fn layers(&self) -> Vec<u64> {
        let starts = std::iter::once(&0).chain(self.layer_ends.iter());
        starts.zip(self.layer_ends.iter()).map(|(start, end)| (end - start) as u64).collect()
    }

    pub fn path_to(&self, id: Id) -> PathIds {
        let starts = self.layer_ends.first().copied().unwrap_or(self.nodes.len());
        self.parents.path_to(id, starts, self.nodes.len())
    }

    pub fn solution<P>(&self, problem: &P, goal: Id) -> Result<SolutionOf<P>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let cost = |id| self.step_costs.get(id as usize).copied().unwrap_or(C::ONE);
        let stored = (&self.nodes.states[..], |id| Some((self.actions.get(id)?, cost(id))));
        retrace_along(problem, &self.path_to(goal), stored, self.successors.has_merged)?
            .into_path(problem)
    }
}

#[allow(unsafe_code)]
// SAFETY: each part that holds states, actions or costs is cleared.
unsafe impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Reusable for BreadthFirst<A, S, C> {
    fn bytes(&self) -> usize {
        let paths = self.parents.bytes() + self.actions.bytes() + bytes_of(&self.step_costs);
        self.nodes.bytes() + self.successors.batch.bytes() + paths + bytes_of(&self.layer_ends)
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.successors.clear();
        self.parents.clear();
        self.actions.clear();
        self.step_costs.reset();
        self.layer_ends.reset();
        self.next = 0;
        self.builds_solution = false;
        self.has_paused_for_costs = false;
        self.goal_parent = usize::MAX;
    }
}
