//! A `petgraph` graph of 504,100 nodes, laid out like streets.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use statewalk::SearchProblem;
use statewalk::strategies::Dijkstra;

use super::maps::Map;
use super::one_path::our_cost;
use super::pushing;
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

const SIDE: usize = 710;

type Streets = DiGraph<(), u32>;

fn steps(graph: &Streets, node: NodeIndex) -> impl Iterator<Item = (NodeIndex, u32)> {
    graph.edges(node).map(|edge| (edge.target(), *edge.weight()))
}

/// Each street costs from 1 to 1000.
pub fn streets() -> Streets {
    let (map, mut random) = (&Map::weighted(SIDE), fastrand::Rng::with_seed(1));
    let points = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    let ends = points.flat_map(|at| {
        map.neighbours(at).map(move |next| [at, next].map(|at| map.number(at) as u32))
    });
    Streets::from_edges(ends.map(|[from, to]| (from, to, random.u32(1..=1000))))
}

fn ends(graph: &Streets) -> [NodeIndex; 2] {
    [0, graph.node_count() - 1].map(NodeIndex::new)
}

pub fn across(graph: &Streets) -> impl SearchProblem<Cost = u32> {
    let [start, goal] = ends(graph);
    pushing(start, |&node| steps(graph, node), move |&node| node == goal)
        .with_index(graph.node_count(), |node| node.index())
}

fn measure(
    inputs: &Inputs,
    peer: impl Fn(&Streets, NodeIndex, NodeIndex) -> Option<u32> + Sync,
) -> CaseResult {
    let graph = streets();
    let ([start, goal], ours) = (ends(&graph), || our_cost(across(&graph), Dijkstra));
    Ok(Measurement::take(inputs.schedule, ours, || peer(&graph, start, goal)))
}

pub fn against_pathfinding(inputs: &Inputs) -> CaseResult {
    measure(inputs, |graph, start, goal| {
        let path = pathfinding::prelude::dijkstra(
            &start,
            |&node| steps(graph, node),
            |&node| node == goal,
        );
        path.map(|path| path.1)
    })
}

pub fn against_petgraph(inputs: &Inputs) -> CaseResult {
    measure(inputs, |graph, start, goal| {
        petgraph::algo::dijkstra(graph, start, Some(goal), |edge| *edge.weight())
            .get(&goal)
            .copied()
    })
}
