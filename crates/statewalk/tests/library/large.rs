//! Searches so large that best-first search expands ties in groups, and a table moves to its index.

use std::time::Duration;

use statewalk::strategies::{AStar, Bfs, Dijkstra};
use statewalk::{Limits, Outcome, Search, SearchProblem, Stop, Strategy};

use crate::distances::{from_starts, oracle};
use crate::graph::{Graph, Storage};

/// Its heuristic is inconsistent. One node in a thousand has hundreds of successors. The index
/// has `spare` numbers that no node uses, which delays the move.
fn large_graph(seed: u64, storage: Storage, spare: usize) -> Graph {
    const NODES: usize = 70_000;
    let mut random = fastrand::Rng::with_seed(seed);
    let scale = [1, 3001][seed as usize % 2];
    let mut edges = Vec::new();
    for from in 0..NODES {
        for _ in 0..if random.u16(..1000) == 0 { 150 } else { 3 } {
            edges.push((from, random.usize(..NODES), random.u32(..4) * scale));
        }
    }
    edges.extend((0..3).map(|_| (random.usize(..NODES), NODES, 9 * scale)));
    let mut graph = Graph { storage, ..Graph::new(&edges, NODES) };
    for (node, exact) in oracle(&[NODES], |node| graph.entering(node)) {
        graph.estimates[node] = random.u32(..=exact.min(2 * scale) / scale) * scale;
    }
    graph.estimates.resize(NODES + 1 + spare, 0);
    graph
}

#[test]
fn the_result_is_true_and_the_same_however_the_search_is_divided() {
    let forms = [(Storage::Hashed, 0), (Storage::Dense, 0), (Storage::Dense, 1_200_000)];
    for (seed, (storage, spare)) in (0..6).zip(forms.into_iter().cycle()) {
        let (graph, mut random) =
            (large_graph(seed, storage, spare), fastrand::Rng::with_seed(seed));
        for strategy in [&Dijkstra as &dyn Strategy<Graph>, &AStar, &Bfs] {
            let name = strategy.name();
            let whole = Search::new(&graph).run(strategy).unwrap();
            graph.assert_true(&whole.outcome, name.parse().unwrap());
            assert!(name == "bfs" || whole.stats.stored > 50_000);

            let mut shown = 0;
            let watched = Search::new(&graph).on_expand(|_| shown += 1).run(strategy).unwrap();
            assert_eq!((watched.outcome, shown), (whole.outcome.clone(), whole.stats.expanded));

            let (mut paused, mut before) =
                (Search::new(&graph).begin(strategy).unwrap(), None::<statewalk::Stats>);
            let report = loop {
                let (expanded, bytes) =
                    before.map_or((0, 0), |stats| (stats.expanded, stats.peak_bytes as usize));
                paused.set_limits(match random.u8(..3) {
                    0 => Limits::new().time_limit(Duration::from_nanos(1)),
                    1 => Limits::new().memory_limit(bytes + random.usize(..4000)),
                    _ => Limits::new().node_limit(random.u64(..500)),
                });
                let report = paused.resume().unwrap();
                match report.outcome {
                    Outcome::Stopped(Stop::NodeLimit(limit)) => {
                        assert_eq!(report.stats.expanded, expanded + limit)
                    }
                    Outcome::Stopped(_) => {}
                    _ => break report,
                }
                before = Some(report.stats);
            };
            let work = |stats: statewalk::Stats| (stats.expanded, stats.generated, stats.stored);
            assert_eq!(work(report.stats), work(whole.stats), "seed {seed}, {name}");
            assert_eq!(report.outcome, whole.outcome, "seed {seed}, {name}");
        }
        let (expected, all) = (from_starts(&graph), Search::new(&graph).distances().unwrap());
        assert!(all.len() == expected.len() && all.iter().is_sorted_by_key(|(_, cost)| cost));
        assert!(expected.iter().all(|(node, &cost)| all.cost(node) == Some(cost)));
        let radius = expected[&graph.goals[0]] / 2;
        let near = Search::new(&graph).distances_within(radius).unwrap();
        assert_eq!(near.len(), expected.values().filter(|&&cost| cost <= radius).count());
        assert!(!graph.is_goal(near.iter().last().unwrap().0));
    }
}
