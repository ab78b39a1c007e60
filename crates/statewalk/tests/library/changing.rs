//! What docs/questions.md promises of a detached search whose problem changes between turns.

use statewalk::strategies::Builtin;
use statewalk::{DetachedSearch, Error, Outcome, Search};

use crate::dominance::ranked;
use crate::graph::Graph;
use crate::oracle::random_graphs;

const DETACHABLE: [&str; 8] =
    ["bfs", "dijkstra", "astar", "weighted-astar", "anytime-astar", "greedy", "beam:3", "cabs"];

/// The graph with one edge closed, opened or made more expensive. Every edge keeps its number, and
/// a closed one is a loop.
fn changed(graph: &Graph, random: &mut fastrand::Rng) -> Graph {
    let (mut edges, nodes) = (graph.edges.clone(), graph.estimates.len());
    match (random.u8(..3), random.choice(0..edges.len())) {
        (0, Some(edge)) => edges[edge].1 = edges[edge].0,
        (1, Some(edge)) => edges[edge].2 += 1,
        _ => edges.push((random.usize(..nodes), random.usize(..nodes), random.u32(..3))),
    }
    let incident = Graph::new(&edges, nodes - 1).incident;
    Graph { edges, incident, ..graph.clone() }
}

#[test]
fn what_a_turn_reports_is_true_of_the_problem_that_it_was_given() {
    let (mut noticed, mut solved, mut unsolvable) = (0, 0, 0);
    for (seed, mut before) in random_graphs(5000, 0, 4) {
        let mut random = fastrand::Rng::with_seed(seed);
        (before.extras.is_mirrored, before.extras.dead_ends) = (false, Vec::new());
        before.estimates.fill(0);
        let mut after = changed(&before, &mut random);
        if seed % 2 == 0 {
            (before, after) = (ranked(seed, before), ranked(seed, after));
        }
        for strategy in DETACHABLE.map(|name| name.parse::<Builtin>().unwrap()) {
            let context = format!("seed {seed}, {strategy}");
            // The change comes while the first search still has states to expand.
            let expansions = Search::new(&before).run(strategy).unwrap().stats.expanded;
            let mut search = DetachedSearch::new(strategy).node_limit(1);
            for _ in 0..random.u64(..expansions.max(1)) {
                assert_eq!(search.resume(&before).unwrap().outcome.status(), "stopped");
            }
            loop {
                let report = match search.resume(&after) {
                    Ok(report) => report,
                    Err(Error::ProblemChanged(_)) => break noticed += 1,
                    Err(error) => panic!("{context}: {error}"),
                };
                for path in report.best_so_far.iter().chain(report.solution()) {
                    path.verify(&after).expect(&context);
                }
                match report.outcome {
                    Outcome::Stopped(stop) if stop.is_resumable() => continue,
                    Outcome::Unsolvable(_) => {
                        assert_eq!(after.cheapest(), None, "{context}");
                        unsolvable += 1;
                    }
                    _ => solved += 1,
                }
                break;
            }
        }
    }
    assert!(noticed > 200 && solved > 5000 && unsolvable > 5000, "{noticed} {solved} {unsolvable}");
}

#[test]
fn an_incumbent_that_has_lost_a_step_is_not_reported() {
    // The direct edge is the cheapest, but a long free detour must be searched to prove that.
    let detour = (2..40).map(|node| (node, node + 1, 0));
    let edges = Vec::from_iter([(0, 1, 5), (0, 2, 1)].into_iter().chain(detour));
    let mut before = Graph::new(&edges, 1);
    before.estimates[2..].fill(3);
    let mut after = before.clone();
    after.edges[0].1 = 0;
    for strategy in ["cabs:2", "anytime-astar"].map(|name| name.parse::<Builtin>().unwrap()) {
        let mut search = DetachedSearch::new(strategy).node_limit(10);
        assert!(search.resume(&before).unwrap().best_so_far.is_some(), "{strategy}");
        assert!(matches!(search.resume(&after), Err(Error::ProblemChanged(_))), "{strategy}");
    }
}
