//! The graph of the steps that cheapest solutions take.

use std::cell::RefCell;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::NodeFiltered;

use crate::cost::rounding::Sum;
use crate::limits::Meter;
use crate::{Cost, Guarantee, SearchProblem, Stop};

/// What a vertex and a step take beyond their weights: links, components, lists and spare capacity.
const VERTEX_BYTES: usize = 160;
const STEP_BYTES: usize = 64;

#[derive(Clone)]
pub(super) struct Vertex<S, C> {
    pub state: S,
    /// The least cost from a start, and the least cost and the fewest steps on to a goal.
    pub g: Sum<C>,
    pub rest: Sum<C>,
    pub steps_left: usize,
    pub is_goal: bool,
    /// False if only a path with a loop passes it. Then it has no steps.
    pub is_used: bool,
    /// False if every path from here to a goal was in an earlier graph of the same listing.
    pub leads_to_new: bool,
    /// Its position in `Ties::components`.
    pub component: usize,
}

#[derive(Clone)]
pub(super) struct Step<A, C> {
    pub action: A,
    pub cost: Sum<C>,
    /// Its position among the successors, which tells parallel steps apart.
    pub position: u32,
    /// False if it was in an earlier graph of the same listing.
    pub is_new: bool,
}

/// Every cheapest solution is a path in it. The reverse holds too, except for paths with loops,
/// those whose rounding adds up to more than ties allow, and those beyond the depth limit.
#[derive(Clone)]
pub(super) struct Ties<A, S, C> {
    /// Zero if there is no solution.
    pub cheapest: Sum<C>,
    pub guarantee: Guarantee,
    /// Set only if it leaves out some paths of the graph.
    pub depth_limit: Option<usize>,
    /// The steps that leave a vertex come in order of their ends' `steps_left`.
    pub graph: DiGraph<Vertex<S, C>, Step<A, C>>,
    pub starts: Vec<NodeIndex>,
    /// The strongly connected components, each after all that it leads to. In one of several
    /// vertices, the loops cost next to nothing.
    pub components: Vec<Vec<NodeIndex>>,
}

pub(super) type TiesOf<P> =
    Ties<<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost>;

impl<A, S, C: Cost> Ties<A, S, C> {
    pub fn empty() -> Self {
        Self {
            cheapest: Sum::ZERO,
            guarantee: Guarantee::Cheapest,
            depth_limit: None,
            graph: DiGraph::new(),
            starts: Vec::new(),
            components: Vec::new(),
        }
    }

    /// `bytes` is the memory that the vertex's state owns.
    pub fn add_vertex(
        &mut self,
        vertex: Vertex<S, C>,
        bytes: usize,
        meter: &mut Meter,
    ) -> Result<NodeIndex, Stop> {
        meter.memory.claim(2 * size_of_val(&vertex) + VERTEX_BYTES + bytes)?;
        Ok(self.graph.add_node(vertex))
    }

    pub fn add_step(
        &mut self,
        (from, to): (NodeIndex, NodeIndex),
        step: Step<A, C>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.memory.claim(2 * size_of_val(&step) + STEP_BYTES)?;
        self.graph.try_add_edge(from, to, step).map(drop).map_err(|_| Stop::OutOfMemory)
    }

    /// Whether a path that has paid `g` on reaching `vertex` can go on to tie.
    #[inline]
    pub fn may_tie(&self, g: Sum<C>, vertex: NodeIndex) -> bool {
        g.checked_add(self.graph[vertex].rest).is_some_and(|total| self.cheapest.ties_with(total))
    }

    #[inline]
    pub fn has_loops(&self) -> bool {
        self.components.len() < self.graph.node_count()
    }

    #[inline]
    pub fn are_in_one_component(&self, one: NodeIndex, other: NodeIndex) -> bool {
        self.graph[one].component == self.graph[other].component
    }

    /// Whether a step leads from `vertex` out of its component.
    pub fn is_exit(&self, vertex: NodeIndex) -> bool {
        self.graph.neighbors(vertex).any(|next| !self.are_in_one_component(vertex, next))
    }

    /// Call this once every step is added.
    #[inline(never)]
    pub fn find_components(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        // `kosaraju_scc` cannot be stopped, so after a stop the filter hides the rest of the graph.
        let state = RefCell::new((meter, Ok(())));
        self.components = kosaraju_scc(&NodeFiltered::from_fn(&self.graph, |_| {
            let (meter, going) = &mut *state.borrow_mut();
            *going = going.and_then(|()| meter.pulse());
            going.is_ok()
        }));
        for (number, component) in self.components.iter().enumerate() {
            component.iter().for_each(|&vertex| self.graph[vertex].component = number);
        }
        state.into_inner().1
    }

    /// No loop-free path has more steps than this.
    pub fn most_steps(&self, meter: &mut Meter) -> Result<usize, Stop> {
        let mut most: Vec<usize> = Vec::with_capacity(self.components.len());
        for component in &self.components {
            let onward = component.iter().flat_map(|&vertex| self.graph.neighbors(vertex));
            let beyond = onward.filter_map(|next| most.get(self.graph[next].component)).max();
            most.push(component.len() - 1 + beyond.map_or(0, |steps| steps + 1));
            meter.pulse()?;
        }
        Ok(most.into_iter().max().unwrap_or(0))
    }
}
