//! Costs to every state, against `pathfinding`.

use std::collections::BTreeMap;

use statewalk::{Distances, Error, Halt, Search, SearchProblem, Stop, from_successors};

use crate::graph::Graph;
use crate::oracle::random_graphs;

type Costs = BTreeMap<usize, u32>;

pub fn oracle<I: Iterator<Item = (usize, u32)>>(
    sources: &[usize],
    next: impl Fn(usize) -> I,
) -> Costs {
    let all = pathfinding::prelude::dijkstra_all(&None, |node| match *node {
        None => Vec::from_iter(sources.iter().map(|&source| (Some(source), 0))),
        Some(node) => next(node).map(|(to, cost)| (Some(to), cost)).collect(),
    });
    all.into_iter().map(|(node, (_, cost))| (node.unwrap(), cost)).collect()
}

pub fn from_starts(graph: &Graph) -> Costs {
    oracle(&graph.starts, |node| graph.leaving(node).map(|(_, to, cost)| (to, cost)))
}

/// The costs in `distances`, once its views of them are seen to agree.
fn costs_in(distances: &Distances<usize, u32>, graph: &Graph) -> Costs {
    let costs: Costs = distances.iter().map(|(&node, cost)| (node, cost)).collect();
    assert!(distances.iter().is_sorted_by_key(|(_, cost)| cost));
    assert_eq!(costs.len(), distances.len());
    for node in 0..graph.estimates.len() {
        assert_eq!(distances.cost(&node), costs.get(&node).copied());
    }
    costs
}

#[test]
fn every_form_agrees_with_the_oracle() {
    for (seed, graph) in random_graphs(2000, 12, 12) {
        let (search, expected) = (|| Search::new(&graph), from_starts(&graph));
        let all = search().distances().unwrap();
        assert_eq!((costs_in(&all, &graph), all.stop), (expected.clone(), None), "seed {seed}");

        let lazy: Vec<_> = search().nearest_first().map(Result::unwrap).collect();
        assert!(lazy.is_sorted_by_key(|&(_, cost)| cost) && lazy.len() == expected.len());
        assert_eq!(Costs::from_iter(lazy.clone()), expected, "seed {seed}");

        let radius = lazy[seed as usize % lazy.len()].1;
        let (near, mut within) = (search().distances_within(radius).unwrap(), expected.clone());
        within.retain(|_, cost| *cost <= radius);
        assert_eq!((near.stats.expanded, near.stop), (within.len() as u64, None), "seed {seed}");
        assert_eq!(costs_in(&near, &graph), within, "seed {seed}");

        let field = search().distances_to_goals().unwrap();
        assert_eq!(costs_in(&field, &graph), oracle(&graph.goals, |node| graph.entering(node)));

        for node in (0..graph.estimates.len()).step_by(graph.estimates.len() / 16 + 1) {
            let [there, onward] = [&all, &field].map(|costs| {
                let path = costs.solution(&graph, &node).unwrap();
                assert_eq!(path.as_ref().map(|path| path.cost()), costs.cost(&node));
                let follow =
                    |at, &edge: &usize| (graph.edges[edge].0 == at).then_some(graph.edges[edge].1);
                path.map(|path| {
                    (*path.start(), path.actions().iter().try_fold(*path.start(), follow).unwrap())
                })
            });
            assert!(
                there.is_none_or(|(first, last)| graph.starts.contains(&first) && last == node)
            );
            assert!(onward.is_none_or(|(first, last)| first == node && graph.is_goal(&last)));
        }
    }
}

#[test]
fn a_limit_leaves_the_nearest_states_with_their_true_costs() {
    for (seed, graph) in random_graphs(2000, 12, 12) {
        let (search, expected) = (|| Search::new(&graph), from_starts(&graph));
        let (nodes, depth) = (seed * 37 % (expected.len() as u64 + 1), seed as usize % 6);
        for (limited, stop) in [
            (search().node_limit(nodes), Stop::NodeLimit(nodes)),
            (search().depth_limit(depth), Stop::DepthLimit(depth)),
            (search().memory_limit(60_000), Stop::MemoryLimit(60_000)),
        ] {
            let distances = limited.distances().unwrap();
            let costs = costs_in(&distances, &graph);
            let most = costs.values().max().copied().unwrap_or(0);
            for (node, cost) in &expected {
                assert!(
                    costs.get(node).map_or(*cost >= most, |found| found == cost),
                    "seed {seed}"
                );
            }
            assert!(distances.stop.map_or(costs == expected, |found| found == stop), "seed {seed}");
        }
    }
}

#[test]
fn the_lazy_form_does_only_the_work_asked_for_and_ends_with_its_stop() {
    let line = from_successors(0_u64, |&n| [(n + 1, 2_u32)]);
    let mut nearest = Search::new(&line).node_limit(5).nearest_first();
    assert_eq!(nearest.nth(3).unwrap().unwrap(), (3, 6));
    assert_eq!(nearest.stats().expanded, 3);
    assert!(matches!(nearest.last(), Some(Err(Halt::Stopped(Stop::NodeLimit(5))))));
}

#[test]
fn misuse_is_an_error() {
    let line = |cost| from_successors(0, move |&n| (n < 9).then_some((n + 1, cost)));
    assert!(matches!(Search::new(&line(1_u8)).distances_to_goals(), Err(Error::Needs(_))));
    assert!(matches!(Search::new(&line(50)).distances(), Err(Error::CostOverflow { .. })));
    assert_eq!(Search::new(&line(50)).distances_within(250).unwrap().len(), 6);
    let distances = Search::new(&line(1)).distances().unwrap();
    assert!(matches!(distances.solution(&line(2), &3), Err(Error::ProblemChanged(_))));
}
