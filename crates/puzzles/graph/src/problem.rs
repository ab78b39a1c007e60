//! The search problem.

use std::fmt;
use std::hash::Hash;
use std::sync::OnceLock;

use petgraph::visit::{EdgeRef, IntoEdges, IntoNodeIdentifiers, NodeIndexable};
use statewalk::{Backward, Cost, SearchProblem, StateIndex, Successors};

/// An incoming edge: the index of its target, its source, and its cost.
type IncomingEdge<N, C> = (usize, N, C);

/// The search for a path from one node of a graph to any of its goal nodes. States are nodes and
/// actions are edges. Add a heuristic with [`with_heuristic`](SearchProblem::with_heuristic).
pub struct GraphProblem<G: IntoEdges, F, C> {
    graph: G,
    /// Cached, because a `StableGraph` computes it by scanning its trailing vacant nodes.
    node_bound: usize,
    start: G::NodeId,
    goals: Vec<G::NodeId>,
    /// The goals' indices, sorted for binary search.
    goal_numbers: Vec<usize>,
    cost: F,
    /// Every edge, sorted by target. Not all graph types list incoming edges, so the first backward
    /// search collects them.
    incoming: OnceLock<Vec<IncomingEdge<G::NodeId, C>>>,
}

impl<G: IntoEdges + NodeIndexable, F: Fn(G::EdgeRef) -> C, C: Cost> GraphProblem<G, F, C> {
    /// From `start` to any of `goals`, which must all be nodes of `graph`. `cost` gives the cost of
    /// an edge.
    pub fn new(
        graph: G,
        start: G::NodeId,
        goals: impl IntoIterator<Item = G::NodeId>,
        cost: F,
    ) -> Self {
        let goals: Vec<_> = goals.into_iter().collect();
        let mut goal_numbers: Vec<_> = goals.iter().map(|&goal| graph.to_index(goal)).collect();
        goal_numbers.sort_unstable();
        let node_bound = graph.node_bound();
        Self { graph, node_bound, start, goals, goal_numbers, cost, incoming: OnceLock::new() }
    }

    /// The graph.
    pub fn graph(&self) -> G {
        self.graph
    }

    /// Each edge from `node`, with its other end. An undirected graph may report `node` as either
    /// the source or the target.
    #[inline]
    fn leaving(&self, node: G::NodeId) -> impl Iterator<Item = (G::EdgeRef, G::NodeId)> {
        let other_end = move |edge: G::EdgeRef| {
            if edge.source() == node { edge.target() } else { edge.source() }
        };
        self.graph.edges(node).map(move |edge| (edge, other_end(edge)))
    }
}

impl<G, F, C> SearchProblem for GraphProblem<G, F, C>
where
    G: IntoEdges<NodeId: Eq + Hash> + IntoNodeIdentifiers + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    type State = G::NodeId;
    type Action = G::EdgeId;
    type Cost = C;

    fn start(&self) -> G::NodeId {
        self.start
    }

    #[inline]
    fn is_goal(&self, &node: &G::NodeId) -> bool {
        self.goal_numbers.binary_search(&self.graph.to_index(node)).is_ok()
    }

    #[inline]
    fn successors(&self, &node: &G::NodeId, out: &mut impl Successors<G::EdgeId, G::NodeId, C>) {
        self.leaving(node).for_each(|(edge, next)| out.push(edge.id(), next, (self.cost)(edge)));
    }

    fn index(&self) -> Option<impl StateIndex<G::NodeId>> {
        Some(Numbering { graph: self.graph, size: self.node_bound })
    }

    fn backward(&self) -> Option<impl Backward<G::NodeId, C>> {
        Some(self)
    }
}

struct Numbering<G> {
    graph: G,
    size: usize,
}

impl<G: NodeIndexable> StateIndex<G::NodeId> for Numbering<G> {
    #[inline]
    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn index_of(&self, &node: &G::NodeId) -> usize {
        self.graph.to_index(node)
    }

    fn state_at(&self, index: usize) -> Option<G::NodeId> {
        (index < self.size).then(|| self.graph.from_index(index))
    }
}

impl<G, F, C> GraphProblem<G, F, C>
where
    G: IntoEdges + IntoNodeIdentifiers + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    /// Every edge as the index of its end, its start and its cost, in the order of their ends.
    fn incoming(&self) -> &[(usize, G::NodeId, C)] {
        self.incoming.get_or_init(|| {
            let from = |node| {
                self.leaving(node)
                    .map(move |(edge, next)| (self.graph.to_index(next), node, (self.cost)(edge)))
            };
            let mut incoming: Vec<_> = self.graph.node_identifiers().flat_map(from).collect();
            incoming.sort_by_key(|edge| edge.0);
            incoming
        })
    }
}

impl<G, F, C> Backward<G::NodeId, C> for GraphProblem<G, F, C>
where
    G: IntoEdges + IntoNodeIdentifiers + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    fn goals(&self) -> Vec<G::NodeId> {
        self.goals.clone()
    }

    fn predecessors(&self, &node: &G::NodeId, out: &mut impl Successors<(), G::NodeId, C>) {
        let incoming = self.incoming();
        let number = self.graph.to_index(node);
        let first = incoming.partition_point(|edge| edge.0 < number);
        for &(_, previous, cost) in incoming[first..].iter().take_while(|edge| edge.0 == number) {
            out.push((), previous, cost);
        }
    }
}

impl<G: IntoEdges<NodeId: fmt::Debug>, F, C> fmt::Debug for GraphProblem<G, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphProblem")
            .field("start", &self.start)
            .field("goals", &self.goals)
            .finish_non_exhaustive()
    }
}
