//! Counts the loop-free paths of a graph that tie with a cheapest solution.
//!
//! Working back from the goals, each vertex gets the number of its paths to a goal for each exact
//! cost. With whole-number costs there is one such cost. With floats there may be several, and
//! keeping them apart is what holds each whole path, and not each step, against the allowance.
//! Only a strongly connected component, whose cycles cost next to nothing, is walked path by path.

use std::cell::RefCell;
use std::cmp::Ordering;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeRef, NodeFiltered};
use smallvec::{SmallVec, smallvec};

use super::Count;
use crate::cost::rounding::Sum;
use crate::limits::Meter;
use crate::{Cost, Stop};

/// What a vertex and a step take beyond their weights: links, components, lists and spare capacity.
const VERTEX_BYTES: usize = 160;
const STEP_BYTES: usize = 64;

pub(super) struct Vertex<C> {
    /// The least cost from a start.
    pub g: Sum<C>,
    pub is_start: bool,
    pub is_goal: bool,
}

/// A cost and a number of steps. The steps are counted only under a depth limit.
type Length<C> = (Sum<C>, usize);

/// How many paths there are of each length.
type Tally<C> = SmallVec<[(Length<C>, Count); 1]>;

pub(super) struct TiedSteps<C> {
    cheapest: Sum<C>,
    graph: DiGraph<Vertex<C>, Sum<C>>,
}

impl<C: Cost> TiedSteps<C> {
    pub fn new(cheapest: Sum<C>) -> Self {
        Self { cheapest, graph: DiGraph::new() }
    }

    pub fn add_vertex(&mut self, vertex: Vertex<C>, meter: &mut Meter) -> Result<NodeIndex, Stop> {
        meter.memory.claim(2 * size_of_val(&vertex) + VERTEX_BYTES)?;
        Ok(self.graph.add_node(vertex))
    }

    /// Notes another path to `vertex`, which it returns.
    pub fn lower(&mut self, vertex: NodeIndex, g: Sum<C>) -> NodeIndex {
        let known = &mut self.graph[vertex].g;
        *known = if g < *known { g } else { *known };
        vertex
    }

    pub fn mark_start(&mut self, vertex: NodeIndex) {
        self.graph[vertex].is_start = true;
    }

    pub fn add_step(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        cost: Sum<C>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.memory.claim(2 * size_of_val(&cost) + STEP_BYTES)?;
        self.graph.try_add_edge(from, to, cost).map(drop).map_err(|_| Stop::OutOfMemory)
    }

    /// Adds the paths from the starts to `count`. Returns false if the depth limit left some out.
    pub fn count_paths(
        &self,
        depth_limit: Option<usize>,
        meter: &mut Meter,
        count: &mut Count,
    ) -> Result<bool, Stop> {
        let size = self.graph.node_count();
        let (tallies, is_free) = (vec![Tally::new(); size], vec![false; size]);
        let mut counter = Counter { steps: self, depth_limit, is_whole: true, tallies, is_free };
        for component in self.components(meter)? {
            counter.count_from(&component, meter)?;
        }
        for (vertex, tally) in self.graph.node_weights().zip(&counter.tallies) {
            tally.iter().filter(|_| vertex.is_start).for_each(|(_, paths)| *count += paths);
        }
        Ok(counter.is_whole)
    }

    /// The strongly connected components, each after all that it leads to.
    fn components(&self, meter: &mut Meter) -> Result<Vec<Vec<NodeIndex>>, Stop> {
        // `kosaraju_scc` cannot be stopped, so after a stop the filter hides the rest of the graph.
        let state = RefCell::new((meter, Ok(())));
        let components = kosaraju_scc(&NodeFiltered::from_fn(&self.graph, |_| {
            let (meter, going) = &mut *state.borrow_mut();
            *going = going.and_then(|()| meter.pulse());
            going.is_ok()
        }));
        state.into_inner().1.map(|()| components)
    }
}

struct Counter<'s, C> {
    steps: &'s TiedSteps<C>,
    depth_limit: Option<usize>,
    is_whole: bool,
    /// For each vertex of the components that are done, its paths to a goal.
    tallies: Vec<Tally<C>>,
    /// True for the vertices of the current component that are not on the current path.
    is_free: Vec<bool>,
}

impl<C: Cost> Counter<'_, C> {
    fn count_from(&mut self, component: &[NodeIndex], meter: &mut Meter) -> Result<(), Stop> {
        let graph = &self.steps.graph;
        let has_exit = |&vertex: &NodeIndex| {
            graph[vertex].is_goal
                || graph.neighbors(vertex).any(|next| !self.tallies[next.index()].is_empty())
        };
        if !component.iter().any(has_exit) {
            return meter.pulse();
        }
        component.iter().for_each(|vertex| self.is_free[vertex.index()] = true);
        let tallies = component.iter().map(|&first| self.walk_from(first, meter));
        let tallies: SmallVec<[_; 1]> = tallies.collect::<Result<_, _>>()?;
        for (vertex, tally) in component.iter().zip(tallies) {
            (self.tallies[vertex.index()], self.is_free[vertex.index()]) = (tally, false);
        }
        Ok(())
    }

    /// Follows every loop-free path from `first` within its component, and each step out of it.
    fn walk_from(&mut self, first: NodeIndex, meter: &mut Meter) -> Result<Tally<C>, Stop> {
        let (graph, mut tally) = (&self.steps.graph, Tally::new());
        let one_step = usize::from(self.depth_limit.is_some());
        if graph[first].is_goal && self.steps.cheapest.ties_with(graph[first].g) {
            add(&mut tally, (Sum::ZERO, 0), &1.into(), meter)?;
        }
        let mut path: SmallVec<[_; 1]> = smallvec![(first, (Sum::ZERO, 0), graph.edges(first))];
        self.is_free[first.index()] = false;
        while let Some((vertex, length, onward)) = path.last_mut() {
            meter.pulse()?;
            let Some(edge) = onward.next() else {
                self.is_free[vertex.index()] = true;
                path.pop();
                continue;
            };
            let next = edge.target();
            let Some(cost) = length.0.checked_add(*edge.weight()) else { continue };
            let length = (cost, length.1 + one_step);
            if self.is_free[next.index()] && self.may_tie(first, cost) {
                self.is_free[next.index()] = false;
                path.push((next, length, graph.edges(next)));
            }
            for ((rest, steps), paths) in &self.tallies[next.index()] {
                match cost.checked_add(*rest).filter(|&cost| self.may_tie(first, cost)) {
                    Some(_) if self.depth_limit.is_some_and(|limit| length.1 + steps > limit) => {
                        self.is_whole = false
                    }
                    Some(cost) => add(&mut tally, (cost, length.1 + steps), paths, meter)?,
                    None => {}
                }
                meter.pulse()?;
            }
        }
        Ok(tally)
    }

    /// Whether a solution that pays `cost` from `vertex` on can be among the cheapest.
    fn may_tie(&self, vertex: NodeIndex, cost: Sum<C>) -> bool {
        let TiedSteps { cheapest, graph } = self.steps;
        graph[vertex].g.checked_add(cost).is_some_and(|total| cheapest.ties_with(total))
    }
}

/// Adds so many `paths` of one `length` to a tally, which stays sorted.
fn add<C: Cost>(
    tally: &mut Tally<C>,
    length: Length<C>,
    paths: &Count,
    meter: &mut Meter,
) -> Result<(), Stop> {
    match tally.binary_search_by(|(known, _)| known.partial_cmp(&length).unwrap_or(Ordering::Equal))
    {
        Ok(at) => tally[at].1 += paths,
        Err(at) => {
            meter.memory.claim(2 * size_of::<(Length<C>, Count)>() + paths.heap_bytes())?;
            tally.insert(at, (length, paths.clone()));
        }
    }
    Ok(())
}
