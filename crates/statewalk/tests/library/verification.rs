//! Cycles, deadlocks, difficulty and classes, against `pathfinding`.

use std::collections::HashSet;

use pathfinding::prelude::{bfs, bfs_reach, dijkstra_all, topological_sort};
use statewalk::{Cost, Error, Halt, Search, SearchProblem, Solution, Stop, from_unit_successors};

use crate::graph::Graph;
use crate::maximising::{gaining_cycles, random_rewards};
use crate::oracle::random_graphs;

/// The successors, where `None` leads to the starts.
fn onward(graph: &Graph, node: Option<usize>) -> Vec<Option<usize>> {
    match node {
        None => graph.starts.iter().copied().map(Some).collect(),
        Some(node) => graph.leaving(node).map(|step| Some(step.1)).collect(),
    }
}

#[track_caller]
fn assert_is_path<C: Cost>(graph: &Graph<C>, path: &Solution<usize, usize, C>) {
    let states = Vec::from_iter(path.states(graph));
    assert!(graph.starts.contains(path.start()));
    for ((ends, &edge), &cost) in states.windows(2).zip(path.actions()).zip(path.step_costs()) {
        assert_eq!(graph.edges[edge], (ends[0], ends[1], cost));
    }
}

#[test]
fn a_cycle_is_found_if_there_is_one() {
    for (seed, mut graph) in random_graphs(2000, 10, 30) {
        if seed % 2 == 1 {
            // Few of the large graphs would be acyclic otherwise.
            graph.edges.iter_mut().filter(|edge| edge.1 <= edge.0).for_each(|edge| edge.2 = 99);
            let kept = graph.edges.iter().filter(|edge| edge.2 != 99 || edge.0 % 200 == 199);
            graph = Graph::new(&Vec::from_iter(kept.copied()), 0);
        }
        let is_cyclic = topological_sort(&[None], |&node| onward(&graph, node)).is_err();
        let found = Search::new(&graph).find_cycle().unwrap();
        assert_eq!(found.is_some(), is_cyclic, "seed {seed}");
        if let Some(path) = found {
            assert_is_path(&graph, &path);
            assert!(path.cycle_start().is_some());
            assert_eq!(HashSet::<_>::from_iter(path.states(&graph)).len(), path.len());
        }
    }
}

#[test]
fn a_cycle_is_found_in_a_space_without_end() {
    let tree = from_unit_successors(1_u64, |&n| [2 * n, if n == 999 { 124 } else { 2 * n + 1 }]);
    let path = Search::new(&tree).find_cycle().unwrap().unwrap();
    assert_eq!((path.len(), path.cycle_start(), path.goal()), (10, Some(6), &124));
    let stopped = Search::new(&tree).node_limit(998).find_cycle();
    assert!(matches!(stopped, Err(Halt::Stopped(Stop::NodeLimit(998)))));
    assert!(Search::new(&tree).node_limit(999).find_cycle().unwrap().is_some());
}

#[test]
fn the_cycle_behind_an_error_is_shown() {
    for seed in 0..5000 {
        let graph = random_rewards(seed);
        let found = Search::new(&graph).find_cycle().unwrap();
        assert_eq!(found.is_none(), gaining_cycles(&graph).is_empty(), "seed {seed}");
        if let Some(path) = found {
            assert_is_path(&graph, &path);
            let round = &path.step_costs()[path.cycle_start().unwrap()..];
            assert!(round.iter().map(|step| step.0).sum::<i32>() > 0, "seed {seed}");
        }
    }
    // Only the last of the three cycles lies on the way to the goal.
    let ends = [(0, 1), (1, 1), (0, 5), (5, 5), (0, 2), (2, 3), (3, 2), (3, 5)];
    let graph = Graph::new(&ends.map(|(from, to)| (from, to, 1_u32)), 5);
    let refusal = Search::new(&graph).count_paths();
    assert!(matches!(refusal, Err(Error::Needs(text)) if text.contains("find_cycle")));
    let path = Search::new(&graph).find_cycle().unwrap().unwrap();
    assert_eq!(Vec::from_iter(path.states(&graph)), [0, 2, 3, 2]);
}

#[test]
fn the_nearest_deadlock_is_found() {
    for (seed, graph) in random_graphs(2000, 10, 10) {
        let is_stuck = |node: usize| graph.leaving(node).next().is_none() && !graph.is_goal(&node);
        let expected = bfs(&None, |&node| onward(&graph, node), |node| node.is_some_and(is_stuck));
        let found = Search::new(&graph).find_deadlock().unwrap();
        let steps = found.as_ref().map(Solution::len);
        assert_eq!(steps, expected.map(|path| path.len() - 2), "seed {seed}");
        if let Some(path) = found {
            assert_is_path(&graph, &path);
            assert!(is_stuck(*path.goal()));
        }
    }
}

#[test]
fn a_deadlock_takes_one_call_for_each_state() {
    let calls = std::cell::Cell::new(0);
    let line = statewalk::unit_space(0, |&at, out| {
        calls.set(calls.get() + 1);
        out.step_if(at < 40_000, at.to_string(), at + 1);
    });
    let path = Search::new(&line).find_deadlock().unwrap().unwrap();
    assert_eq!((path.len(), calls.get()), (40_000, 40_001));
}

#[test]
fn difficulty_and_classes() {
    for (seed, graph) in random_graphs(2000, 10, 10) {
        let to_goal = dijkstra_all(&None, |node| match *node {
            None => Vec::from_iter(graph.goals.iter().map(|&goal| (Some(goal), 0))),
            Some(node) => graph.entering(node).map(|(from, cost)| (Some(from), cost)).collect(),
        });
        let cost = |&node: &usize| to_goal.get(&Some(node)).map(|known| known.1);
        let nodes = Vec::from_iter(bfs_reach(None, |&node| onward(&graph, node)).flatten());
        let found = Search::new(&graph).difficulty().unwrap();
        assert!(nodes.iter().all(|node| found.distances.cost(node) == cost(node)), "seed {seed}");
        assert!(found.unsolvable().eq(nodes.iter().filter(|node| cost(node).is_none())));
        let mut costs = Vec::from_iter(nodes.iter().filter_map(cost));
        costs.sort_unstable();
        let counts = costs.chunk_by(u32::eq).map(|same| (same[0], same.len() as u64));
        assert_eq!(found.per_cost(), Vec::from_iter(counts), "seed {seed}");
        let solution =
            found.hardest().and_then(|(start, _)| found.distances.solution(&graph, start).unwrap());
        assert_eq!(solution.map(|solution| solution.cost()), costs.last().copied());
        let classes = nodes.iter().map(|node| graph.canonical(node).unwrap_or(*node));
        let counted = Search::new(&graph).explore_classes().unwrap().states();
        assert_eq!(counted as usize, HashSet::<_>::from_iter(classes).len(), "seed {seed}");
    }
}
