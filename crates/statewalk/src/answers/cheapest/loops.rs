//! Finds the vertices that only paths with a loop can pass.
//!
//! Where steps cost nothing, a vertex can be on a cheapest walk and yet on no loop-free solution:
//! think of a free side room with one door. To decide that in a directed graph is NP-hard. So the
//! rooms with one door, the *pockets*, are found first, in linear time. That is the whole answer
//! where the free steps lead both ways. Other components are walked path by path, until each of
//! their vertices has been on a path.

use petgraph::Direction::Incoming;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::ties::Ties;
use super::walk::Walk;
use crate::cost::rounding::Sum;
use crate::hash::HashSet;
use crate::limits::Meter;
use crate::{Cost, Stop};

/// The numbers of two imagined vertices, one before all of a component's entries and one after all
/// its exits. The component's own vertices are numbered after them.
const SOURCE: usize = 1;
const SINK: usize = 2;

/// For each vertex, whether a path can begin there or come from another component.
fn entries<A, S, C: Cost>(ties: &Ties<A, S, C>) -> Vec<bool> {
    let is_entered = |vertex| {
        let mut before = ties.graph.neighbors_directed(vertex, Incoming);
        before.any(|other| !ties.are_in_one_component(vertex, other))
    };
    let mut entries: Vec<bool> = ties.graph.node_indices().map(is_entered).collect();
    ties.starts.iter().for_each(|start| entries[start.index()] = true);
    entries
}

fn keep_only<A, S, C: Cost>(ties: &mut Ties<A, S, C>, is_used: &[bool]) {
    ties.graph.node_weights_mut().zip(is_used).for_each(|(vertex, &used)| vertex.is_used = used);
    ties.graph.retain_edges(|graph, edge| {
        graph
            .edge_endpoints(edge)
            .is_some_and(|(from, to)| is_used[from.index()] && is_used[to.index()])
    });
}

/// Drops each part of a component that one vertex separates from all its entries and exits, by
/// Hopcroft's and Tarjan's depth-first search for cut vertices.
#[inline(never)]
pub(super) fn drop_pockets<A, S, C: Cost>(
    ties: &mut Ties<A, S, C>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    if !ties.has_loops() {
        return Ok(());
    }
    let (graph, entries, size) = (&ties.graph, entries(ties), ties.graph.node_count());
    // A vertex's `low` is the least number that its subtree is adjacent to.
    let (mut numbers, mut lows, mut is_used) = (vec![0; size], vec![0; size], vec![true; size]);
    for component in ties.components.iter().filter(|component| component.len() > 1) {
        let Some(&root) = component.iter().find(|&&vertex| ties.is_exit(vertex)) else { continue };
        let (mut path, mut children, mut next) = (Vec::new(), Vec::new(), Some(root));
        let mut number = SINK;
        loop {
            if let Some(vertex) = next.take() {
                number += 1;
                numbers[vertex.index()] = number;
                lows[vertex.index()] = match (entries[vertex.index()], ties.is_exit(vertex)) {
                    (true, _) => SOURCE,
                    (false, true) => SINK,
                    (false, false) => number,
                };
                path.push((vertex, graph.neighbors_undirected(vertex)));
            }
            let Some((vertex, neighbours)) = path.last_mut() else { break };
            let vertex = *vertex;
            match neighbours.find(|&other| ties.are_in_one_component(vertex, other)) {
                Some(other) if numbers[other.index()] == 0 => {
                    children.push((vertex.index(), other.index()));
                    next = Some(other);
                }
                Some(other) => {
                    lows[vertex.index()] = lows[vertex.index()].min(numbers[other.index()])
                }
                None => {
                    path.pop();
                    if let Some((parent, _)) = path.last() {
                        lows[parent.index()] = lows[parent.index()].min(lows[vertex.index()]);
                    }
                }
            }
            meter.pulse()?;
        }
        for (parent, child) in children {
            is_used[child] = is_used[parent] && lows[child] < numbers[parent];
        }
    }
    keep_only(ties, &is_used);
    Ok(())
}

/// Drops the vertices beyond the pockets that no loop-free solution passes.
pub(super) fn drop_unused<A, S, C: Cost>(
    ties: &mut Ties<A, S, C>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    if !ties.has_loops() {
        return Ok(());
    }
    let mut is_used: Vec<bool> = ties.graph.node_weights().map(|vertex| vertex.is_used).collect();
    let mut walk = Walk::new(ties);
    if ties.depth_limit.is_some() {
        // Whether a path through a component fits the limit depends on all the others.
        let all: Vec<_> = ties.graph.node_indices().collect();
        let is_goal = |vertex: NodeIndex| ties.graph[vertex].is_goal;
        keep_walked(ties, &all, is_goal, &mut walk, &mut is_used, meter)?;
    } else {
        let entries = entries(ties);
        for component in ties.components.iter().filter(|component| !is_two_way(ties, component)) {
            let starts = component.iter().copied().filter(|vertex| entries[vertex.index()]);
            walk.restart(&Vec::from_iter(starts));
            let is_outside = |vertex| !ties.are_in_one_component(component[0], vertex);
            keep_walked(ties, component, is_outside, &mut walk, &mut is_used, meter)?;
        }
    }
    keep_only(ties, &is_used);
    Ok(())
}

/// Whether every step within the component is free and can be taken back.
fn is_two_way<A, S, C: Cost>(ties: &Ties<A, S, C>, component: &[NodeIndex]) -> bool {
    component.iter().flat_map(|&vertex| ties.graph.edges(vertex)).all(|step| {
        !ties.are_in_one_component(step.source(), step.target())
            || step.weight().cost == Sum::ZERO
                && ties.graph.contains_edge(step.target(), step.source())
    })
}

/// Clears `is_used` for those of the `vertices` that no path of `walk` passes.
fn keep_walked<A, S, C: Cost>(
    ties: &Ties<A, S, C>,
    vertices: &[NodeIndex],
    is_end: impl Fn(NodeIndex) -> bool,
    walk: &mut Walk<C>,
    is_used: &mut [bool],
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut unseen: HashSet<_> =
        vertices.iter().copied().filter(|vertex| is_used[vertex.index()]).collect();
    while !unseen.is_empty() && walk.next_path(ties, &is_end, meter)? {
        for vertex in walk.vertices() {
            unseen.remove(&vertex);
        }
    }
    unseen.into_iter().for_each(|vertex| is_used[vertex.index()] = false);
    Ok(())
}
