//! What anytime strategies report on their way, and when they are stopped.

use std::fmt::Debug;

use statewalk::strategies::Builtin;
use statewalk::{Cost, Outcome, Search};

use crate::dominance::ranked;
use crate::graph::Graph;
use crate::maximising::{greatest, maximisers, random_rewards};
use crate::oracle::random_graphs;

/// Runs `strategy` at once, in turns and under observers. Returns how many stops had a bound.
fn assert_honest<C: Cost + Debug>(
    seed: u64,
    graph: &Graph<C>,
    strategy: Builtin,
    optimum: Option<C>,
) -> usize {
    let context = format!("seed {seed}, {strategy}");
    let Ok(whole) = Search::new(graph).run(strategy) else { return 0 };
    let mut search = Search::new(graph).node_limit(1 + seed % 3).begin(strategy).unwrap();
    let (mut bounds, mut bests) = (Vec::new(), Vec::new());
    let last = loop {
        let report = search.resume().unwrap();
        if !matches!(report.outcome, Outcome::Stopped(_)) {
            break report;
        }
        report.best_so_far.iter().for_each(|best| best.verify_actions(graph).unwrap());
        bests.extend(report.best_so_far.map(|best| best.cost()));
        bounds.extend(report.best_bound);
    };
    assert_eq!(
        (&last.outcome, last.stats.expanded),
        (&whole.outcome, whole.stats.expanded),
        "{context}"
    );
    assert!(last.best_bound.is_none() && last.best_so_far.is_none());
    assert!(
        bounds.is_sorted() && bests.iter().rev().is_sorted(),
        "{context}: {bounds:?} {bests:?}"
    );
    assert!(
        optimum.is_none_or(|optimum| bounds.iter().all(|&bound| bound <= optimum)),
        "{context}"
    );

    // An observer of expansions keeps branch and bound off its recursive fast path.
    let (mut improvements, mut shown) = (Vec::new(), 0);
    let traced = Search::new(graph).on_expand(|_| shown += 1).run(strategy).unwrap();
    assert_eq!((&traced.outcome, shown), (&whole.outcome, whole.stats.expanded), "{context}");
    Search::new(graph)
        .on_improvement(|found| improvements.push(found.cost()))
        .run(strategy)
        .unwrap();
    assert!(improvements.windows(2).all(|pair| pair[1] < pair[0]), "{context}");
    assert_eq!(improvements.last(), optimum.as_ref(), "{context}");
    bounds.len()
}

#[test]
fn bounds_and_best_solutions_close_in_on_the_cheapest() {
    for name in ["cabs", "anytime-astar", "branch-and-bound", "branch-and-bound:0"] {
        let large = if name.starts_with("branch") { 0 } else { 4 };
        let bounds = random_graphs(2500, large, large).map(|(seed, graph)| {
            let graph = if seed % 2 == 0 { ranked(seed, graph) } else { graph };
            assert_honest(seed, &graph, name.parse().unwrap(), graph.cheapest())
        });
        assert!(bounds.sum::<usize>() > 300, "{name}");
    }
}

#[test]
fn bounds_and_best_solutions_close_in_on_the_greatest() {
    for strategy in maximisers() {
        let bounds = (0..4000).map(|seed| {
            let graph = random_rewards(seed);
            assert_honest(seed, &graph, strategy, greatest(&graph).map(statewalk::Reward))
        });
        let has_none = strategy.to_string() == "dynamic-programming";
        assert!(bounds.sum::<usize>() > 300 || has_none, "{strategy}");
    }
}

#[test]
fn cabs_widens_until_it_has_a_proof() {
    // The cheapest first step is a trap, and so is the second cheapest.
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 2), (0, 3, 3), (1, 4, 9), (2, 4, 6), (3, 4, 1)], 4);
    let (cabs, mut found) = ("cabs".parse::<Builtin>().unwrap(), Vec::new());
    Search::new(&graph).on_improvement(|path| found.push(path.cost())).run(cabs).unwrap();
    assert_eq!(found, [10, 8, 4]);
    let stopped = Search::new(&graph).node_limit(5).run(cabs).unwrap();
    assert_eq!(
        (stopped.best_so_far.map(|path| path.cost()), stopped.best_bound),
        (Some(8), Some(3))
    );
}
