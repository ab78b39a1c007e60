//! A state space written out as a graph, for work that needs its edges more than once. It is the
//! ordinary breadth-first search with an edge recorder.

mod adjacency;

pub(crate) use adjacency::Adjacency;

use crate::engine::breadth_first::{BreadthFirst, EdgeRecorder, Event};
use crate::limits::{Meter, Tracker};
use crate::problem::{WholeSpace, unindexed};
use crate::scratch::Reused;
use crate::storage::{Id, NodeTable};
use crate::{Halt, SearchProblem, Stop};

pub(crate) struct Edge<A, C> {
    pub from: Id,
    pub to: Id,
    pub action: A,
    pub cost: C,
}

pub(crate) struct EdgeList<A, C> {
    /// Ordered by `from`.
    pub all: Vec<Edge<A, C>>,
    /// For each state, the position of the edge that first reached it. The starts have none.
    first_into: Vec<Option<usize>>,
}

impl<A, C> EdgeRecorder<A, C> for EdgeList<A, C> {
    fn reserve(&mut self, edges: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.memory.reserve(&mut self.first_into, edges)?;
        meter.memory.reserve(&mut self.all, edges)
    }

    fn record(&mut self, from: Id, to: Id, is_new: bool, step: Option<(A, C)>) {
        self.first_into.extend(is_new.then(|| step.as_ref().map(|_| self.all.len())));
        self.all.extend(step.map(|(action, cost)| Edge { from, to, action, cost }));
    }
}

/// The states reachable from the starts, numbered breadth first, with every edge. It relies only on
/// `successors`, `Eq` and `Hash`, so the checker can hold the other methods against it.
pub(crate) struct ExplicitGraph<P: SearchProblem> {
    pub nodes: Reused<NodeTable<P::State>>,
    pub edges: EdgeList<P::Action, P::Cost>,
    /// The states before this one have all their edges.
    pub expanded: usize,
    /// How many states there are at each depth that is wholly known.
    pub layers: Vec<u64>,
}

impl<P: SearchProblem> ExplicitGraph<P> {
    /// Returns as much of the graph as the limits allow, and how the search ended.
    pub fn build(problem: &P, tracker: &mut Tracker<'_, P::State>) -> (Self, Result<(), Halt>) {
        Self::build_until(problem, tracker, usize::MAX, &mut |_, _| Ok(false))
    }

    /// Like `build`, but it pauses once `first_pause` states are expanded, and again each time that
    /// number has grown fourfold. It ends there if the graph so far `is_enough`.
    pub fn build_until(
        problem: &P,
        tracker: &mut Tracker<'_, P::State>,
        first_pause: usize,
        is_enough: &mut dyn FnMut(&Self, &mut Meter) -> Result<bool, Halt>,
    ) -> (Self, Result<(), Halt>) {
        let whole = WholeSpace::new(problem);
        let space = unindexed(&whole);
        let edges = EdgeList { all: Vec::new(), first_into: Vec::new() };
        let nodes = NodeTable::reused(space.index.as_ref(), &tracker.meter.limits);
        let mut graph = Self { nodes, edges, expanded: 0, layers: Vec::new() };
        let mut search = BreadthFirst::exploring(space.index.as_ref(), &tracker.meter.limits);
        let mut until = first_pause;
        let ended = loop {
            let event = search.run(&space, &mut graph.edges, until, tracker);
            graph.expanded = search.finished();
            std::mem::swap(&mut *graph.nodes, &mut search.nodes);
            let has_ended = match event {
                Ok(Event::Paused) => is_enough(&graph, &mut tracker.meter),
                other => other.map(|_| true),
            };
            if !matches!(has_ended, Ok(false)) {
                break has_ended.map(drop);
            }
            std::mem::swap(&mut *graph.nodes, &mut search.nodes);
            until = until.saturating_mul(4);
        };
        graph.layers = search.layers();
        (graph, ended)
    }

    pub fn states(&self) -> &[P::State] {
        &self.nodes.states
    }

    pub fn edges_from(&self, id: Id) -> &[Edge<P::Action, P::Cost>] {
        let end = |id: Id| self.edges.all.partition_point(|edge| edge.from < id);
        &self.edges.all[end(id)..end(id + 1)]
    }

    /// The edges of a path with the fewest steps to `id`, last first.
    pub fn path_back(&self, id: Id) -> impl Iterator<Item = &Edge<P::Action, P::Cost>> {
        let edge_into =
            |id: Id| self.edges.first_into[id as usize].map(|edge| &self.edges.all[edge]);
        std::iter::successors(edge_into(id), move |edge| edge_into(edge.from))
    }
}
