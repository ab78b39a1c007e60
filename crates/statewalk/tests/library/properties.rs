//! Seeded random graphs against `pathfinding` and `petgraph`.

use statewalk::strategies::{AStar, Bfs, Dijkstra, IdaStar};
use statewalk::{Outcome, Search, Stop, Strategy};

use crate::graph::{Graph, Storage};

#[test]
fn outcomes_and_guarantees_are_true() {
    for seed in 0..1500 {
        for (strategy, graph) in Graph::random(seed).configurations() {
            graph.assert_true(&Search::new(&graph).run(strategy).unwrap().outcome, strategy);
        }
    }
}

#[test]
fn outcomes_and_guarantees_are_true_under_a_depth_limit() {
    for seed in 0..1000 {
        let limit = seed as usize % 4;
        for (strategy, graph) in Graph::random(seed).configurations() {
            let outcome = Search::new(&graph).depth_limit(limit).run(strategy).unwrap().outcome;
            match &outcome {
                Outcome::Stopped(stop) => {
                    assert_eq!(*stop, Stop::DepthLimit(limit));
                    if ["bfs", "iddfs", "dfs", "backtracking"].contains(&&*strategy.to_string()) {
                        assert!(graph.fewest_steps().is_none_or(|steps| steps > limit));
                    }
                }
                Outcome::Solved(solution) if solution.len() > limit => {
                    panic!("{strategy} on {graph:?}")
                }
                _ => graph.assert_true(&outcome, strategy),
            }
        }
    }
}

#[test]
fn float_costs_agree_with_petgraph() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let edges: Vec<_> =
            (0..90).map(|_| (random.usize(..40), random.usize(..40), random.f64())).collect();
        let peer = petgraph::graphmap::DiGraphMap::<_, f64>::from_edges(&edges);
        let edges: Vec<_> = peer.all_edges().map(|(from, to, &cost)| (from, to, cost)).collect();
        let expected = petgraph::algo::dijkstra(&peer, 0, None, |edge| *edge.2).get(&39).copied();
        let graph = Graph::new(&edges, 39);
        for strategy in [&Dijkstra as &dyn Strategy<_>, &AStar, &IdaStar] {
            let report = Search::new(&graph).run(strategy).unwrap();
            assert_eq!(report.solution().map(|solution| solution.cost()), expected, "seed {seed}");
        }
    }
}

#[test]
fn tables_that_grow_lose_nothing() {
    let mut random = fastrand::Rng::with_seed(3);
    let links: Vec<[usize; 3]> =
        (0..200_000).map(|_| [(); 3].map(|()| random.usize(..200_000))).collect();
    let reachable = pathfinding::prelude::bfs_reach(0, |&node| links[node]).count() as u64;
    let problem = statewalk::unit_problem(
        0,
        |&node: &usize, out| links[node].iter().for_each(|&to| out.step((), to)),
        |_| false,
    );
    for strategy in [&Bfs as &dyn Strategy<_>, &Dijkstra, &statewalk::strategies::Dfs] {
        let stats = Search::new(&problem).run(strategy).unwrap().stats;
        assert_eq!((stats.expanded, stats.generated), (reachable, 3 * reachable + 1));
    }
}

#[test]
fn the_dense_index_changes_no_result() {
    for seed in 0..300 {
        for (strategy, graph) in Graph::random(seed).configurations() {
            let work = |storage| {
                let report =
                    Search::new(&Graph { storage, ..graph.clone() }).run(strategy).unwrap();
                (
                    report.solution().map(|solution| solution.actions().to_vec()),
                    report.stats.expanded,
                )
            };
            assert_eq!(work(Storage::Hashed), work(Storage::Dense), "{strategy}, seed {seed}");
        }
    }
}
