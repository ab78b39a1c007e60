//! Every solution of a small graph, by brute force.

use statewalk::{SearchProblem, Solutions};

use crate::graph::Graph;

/// The cost, start and edges of every loop-free path to a first goal.
pub fn all_paths(graph: &Graph) -> Vec<(u32, usize, Vec<usize>)> {
    let mut stack: Vec<_> =
        statewalk::start_states(graph).into_iter().map(|start| (0, vec![start], vec![])).collect();
    let mut paths = Vec::new();
    while let Some((cost, nodes, edges)) = stack.pop() {
        if graph.is_goal(nodes.last().unwrap()) {
            paths.push((cost, nodes[0], edges));
            continue;
        }
        for (edge, to, step) in
            graph.leaving(*nodes.last().unwrap()).filter(|step| !nodes.contains(&step.1))
        {
            stack.push((cost + step, [&nodes[..], &[to]].concat(), [&edges[..], &[edge]].concat()));
        }
    }
    paths.sort();
    paths
}

pub fn listed(solutions: Solutions<'_, Graph>) -> Vec<(u32, usize, Vec<usize>)> {
    solutions
        .map(Result::unwrap)
        .map(|solution| (solution.cost(), *solution.start(), solution.actions().to_vec()))
        .collect()
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}
