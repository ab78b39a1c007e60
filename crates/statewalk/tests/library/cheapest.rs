//! The graph of cheapest solutions and the count of paths, against enumeration.

use std::collections::BTreeSet;

use statewalk::{Error, Search, SearchProblem, Stop, from_successors, from_unit_successors};

use crate::enumeration::{all_paths, sorted};
use crate::graph::Graph;
use crate::oracle::random_graphs;

#[test]
fn the_graph_has_exactly_the_states_of_the_cheapest_solutions() {
    for (seed, graph) in random_graphs(8000, 0, 0) {
        for depth in [None, Some(seed as usize % 5)] {
            let mut paths = all_paths(&graph);
            paths.retain(|path| depth.is_none_or(|depth| path.2.len() <= depth));
            let cost = paths.first().map(|path| path.0);
            paths.retain(|path| Some(path.0) == cost);
            let edges: BTreeSet<_> = paths.iter().flat_map(|path| path.2.clone()).collect();
            let ends = edges.iter().map(|&edge| graph.edges[edge].1);
            let states: BTreeSet<_> = paths.iter().map(|path| path.1).chain(ends).collect();

            let context = format!("seed {seed}, depth {depth:?}");
            let search = depth.into_iter().fold(Search::new(&graph), Search::depth_limit);
            let found = search.cheapest_graph().unwrap();
            assert_eq!(found.cost(), cost, "{context}");
            assert!(found.stop.is_none() || found.stop == depth.map(Stop::DepthLimit), "{context}");
            assert_eq!(
                sorted(found.states().copied().collect()),
                Vec::from_iter(states),
                "{context}"
            );
            assert_eq!(found.count().count, paths.len() as u64, "{context}");
            let listed = found.solutions().flatten();
            let listed = listed.map(|path| (path.cost(), *path.start(), path.actions().to_vec()));
            assert_eq!(sorted(listed.collect()), paths, "{context}");

            let mut missing = edges;
            for (&from, &edge, &to, cost) in found.edges() {
                assert_eq!(graph.edges[edge], (from, to, cost));
                assert!(missing.remove(&edge) || cost == 0 || depth.is_some(), "{context}");
            }
            assert!(missing.is_empty(), "{context}");
        }
    }
}

#[test]
fn large_graphs_agree_with_astar_bag() {
    for (seed, graph) in random_graphs(0, 20, 20) {
        // The peer does not end on a loop that costs nothing.
        let mut graph = graph.priced(|cost| cost + 1);
        graph.estimates.fill(0);
        graph.starts.truncate(1);
        let next = |&node: &usize| graph.leaving(node).map(|(_, to, cost)| (to, cost));
        let bag =
            pathfinding::prelude::astar_bag(&graph.start(), next, |_| 0, |at| graph.is_goal(at));
        let expected: BTreeSet<_> =
            bag.into_iter().flat_map(|(paths, _)| paths).flatten().collect();
        let found = Search::new(&graph).cheapest_graph().unwrap();
        assert_eq!(BTreeSet::from_iter(found.states().copied()), expected, "seed {seed}");
    }
}

#[test]
fn the_rounds_of_a_listing_give_each_solution_once() {
    let blocks =
        from_unit_successors((0, 0, 0), |&(x, y, z)| [(x + 1, y, z), (x, y + 1, z), (x, y, z + 1)])
            .with_goal(|&(x, y, z)| x + y + z == 30 && [x, y, z].into_iter().any(|one| one >= 28));
    let search = || Search::new(&blocks);
    let paths =
        search().cheapest_solutions().map(|path| Vec::from_iter(path.unwrap().states(&blocks)));
    let paths: Vec<_> = paths.collect();
    assert_eq!(paths.len(), 3 * (1 + 30 * 2 + 435 * 4));
    assert_eq!(BTreeSet::from_iter(&paths).len(), paths.len());
}

#[test]
fn a_listing_is_lazy_where_the_ties_have_no_end() {
    let comb = from_successors((0_u64, false), |&(n, _)| [((n + 1, false), 0), ((n, true), 0)])
        .with_goal(|&(_, is_tooth)| is_tooth);
    let goals = Search::new(&comb).cheapest_solutions().take(700).map(|path| *path.unwrap().goal());
    assert_eq!(BTreeSet::from_iter(goals).len(), 700);
}

#[test]
fn a_free_loop_at_the_start_hides_nothing_under_a_depth_limit() {
    let graph = Graph::new(
        &[(0, 0, 0), (0, 1, 0), (0, 2, 0), (1, 2, 0), (2, 3, 1), (1, 4, 0), (4, 2, 0)],
        3,
    );
    for (depth, count) in [(1, 0), (2, 1), (3, 2), (4, 3), (usize::MAX - 1, 3)] {
        assert_eq!(Search::new(&graph).depth_limit(depth).count_cheapest().unwrap().count, count);
    }
}

#[test]
fn counting_paths_agrees_or_names_the_cycle() {
    let (mut counted_some, mut refused) = (0, 0);
    for (seed, graph) in random_graphs(6000, 0, 0) {
        let (all, depth) = (all_paths(&graph), seed as usize % 4);
        match Search::new(&graph).count_paths() {
            Ok(counted) => {
                assert_eq!((counted.count, counted.stop), ((all.len() as u64).into(), None))
            }
            Err(error) => {
                assert!(matches!(error, Error::Needs(_)), "seed {seed}");
                let layered = Search::new(&graph).depth_limit(40).count_by_layers().unwrap();
                assert!(layered.count > (all.len() as u64).into(), "seed {seed}");
                refused += 1;
                continue;
            }
        }
        let near = Search::new(&graph).depth_limit(depth).count_paths().unwrap();
        let within = all.iter().filter(|path| path.2.len() <= depth).count();
        assert_eq!(near.count, within as u64, "seed {seed}");
        assert!(near.stop.is_some() || within == all.len(), "seed {seed}");
        counted_some += usize::from(all.len() > 1);
    }
    assert!(counted_some > 100 && refused > 100);
}

#[test]
fn counting_paths_expands_each_state_once() {
    let fan = from_unit_successors(0, |&at| at + 1..if at == 0 { 4001 } else { at + 2 });
    let counted = Search::new(&fan.with_goal(|&at| at == 4000)).count_paths().unwrap();
    assert_eq!((counted.count.to_u64(), counted.stats.expanded), (Some(4000), 4001));
}
