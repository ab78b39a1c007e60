//! Dominance on random graphs. Ranking nodes by their exact cost to a goal is the boldest claim that
//! is true, and with free steps its ties are at their most dangerous.

use statewalk::strategies::{AStar, Builtin};
use statewalk::{DetachedSearch, Fault, Outcome, Search, SearchProblem, problem};

use crate::enumeration::{all_paths, listed, sorted};
use crate::graph::Graph;
use crate::oracle::{assert_strategies_true, random_graphs};

const USERS: [&str; 8] = [
    "dijkstra",
    "astar",
    "weighted-astar",
    "anytime-astar",
    "greedy",
    "beam",
    "cabs",
    "branch-and-bound",
];

fn users() -> impl Iterator<Item = Builtin> {
    USERS.into_iter().map(|name| name.parse().unwrap())
}

pub fn ranked(seed: u64, mut graph: Graph) -> Graph {
    let to_goal = Search::new(&graph).distances_to_goals().unwrap();
    let mut random = fastrand::Rng::with_seed(seed);
    let keys = if graph.estimates.len() > 16 { random.u8(1..200) } else { random.u8(1..4) };
    let rank = |node| (random.u8(..keys), to_goal.cost(&node).map_or(i64::MAX, i64::from));
    graph.extras.ranks = Some((0..graph.estimates.len()).map(rank).collect());
    graph
}

#[test]
fn a_true_dominance_changes_no_answer() {
    for (seed, graph) in random_graphs(2500, 6, 6) {
        let graph = ranked(seed, graph);
        assert_strategies_true(seed, &graph, |graph| Search::new(graph));
        assert!(Search::new(&graph).check().unwrap().passed(), "seed {seed}");
    }
}

#[test]
fn free_steps_never_let_ties_prune_each_other_away() {
    for (seed, graph) in random_graphs(12_000, 0, 0) {
        let is_free = |cost| cost % 3 != 1;
        let graph = graph.priced(|cost| u32::from(!is_free(cost)));
        let graph = ranked(seed, Graph { estimates: vec![0; graph.estimates.len()], ..graph });
        for strategy in users() {
            graph.assert_true(&Search::new(&graph).run(strategy).unwrap().outcome, strategy);
        }
    }
}

#[test]
fn listing_counting_and_distances_ignore_it() {
    for (seed, plain) in random_graphs(1000, 0, 0) {
        let (graph, all) = (ranked(seed, plain.clone()), all_paths(&plain));
        let cheapest = all.iter().filter(|path| path.0 == all[0].0).count() as u64;
        assert_eq!(sorted(listed(Search::new(&graph).solutions())), all, "seed {seed}");
        assert_eq!(sorted(listed(Search::new(&graph).best_solutions())), all, "seed {seed}");
        assert_eq!(Search::new(&graph).count().unwrap().count, all.len() as u64);
        assert_eq!(Search::new(&graph).count_cheapest().unwrap().count, cheapest);
        let [with, without] = [&graph, &plain].map(|graph| {
            let distances = Search::new(graph).distances().unwrap();
            let costs = sorted(distances.iter().map(|(&node, cost)| (node, cost)).collect());
            let report = Search::new(graph).keep_closest().run(AStar).unwrap();
            let explored = Search::new(graph).explore().unwrap().per_depth;
            (costs, explored, report.closest_approach(graph).unwrap())
        });
        assert_eq!(with, without, "seed {seed}");
    }
}

#[test]
fn the_checker_finds_every_claim_that_costs_the_optimum() {
    let mut harmful = 0;
    for (seed, mut graph) in random_graphs(6000, 0, 0) {
        let mut random = fastrand::Rng::with_seed(seed);
        graph.extras.is_mirrored = false;
        graph.extras.ranks = Some(graph.estimates.iter().map(|_| (0, random.i64(0..4))).collect());
        let is_misled = |name: &str| {
            let report = Search::new(&graph).run(name.parse::<Builtin>().unwrap()).unwrap();
            report.solution().map(|solution| solution.cost()) != graph.cheapest()
        };
        if ["astar", "cabs", "branch-and-bound"].into_iter().any(is_misled) {
            let findings = Search::new(&graph).check().unwrap().findings;
            assert!(findings.iter().any(|found| found.kind == Fault::Dominance), "seed {seed}");
            harmful += 1;
        }
    }
    assert!(harmful > 200, "{harmful}");
}

#[test]
fn a_sample_invents_no_fault() {
    for (seed, graph) in random_graphs(1500, 0, 0) {
        let graph = ranked(seed, graph);
        assert!(Search::new(&graph).node_limit(seed % 6).check().unwrap().passed(), "seed {seed}");
    }
}

/// A ladder of rungs with two nodes each, of which the second is never better. All paths tie.
fn ladder(rungs: usize, cost: u32) -> Graph {
    let steps = (0..2 * rungs).flat_map(|from| [2, 3].map(|to| (from, from / 2 * 2 + to, cost)));
    let mut graph = Graph::new(&Vec::from_iter(steps), 2 * rungs + 2);
    let rank = |node: usize| ((node / 2) as u8, (node % 2) as i64);
    graph.extras.ranks = Some((0..graph.estimates.len()).map(rank).collect());
    graph
}

#[test]
fn every_strategy_that_uses_it_prunes_on_ties_too() {
    for (strategy, cost) in users().flat_map(|strategy| [(strategy, 0), (strategy, 1)]) {
        let report = Search::new(&ladder(50, cost)).run(strategy).unwrap();
        assert_eq!(
            (report.outcome.status(), report.stats.expanded),
            ("unsolvable", 51),
            "{strategy}"
        );
    }
    let mut detached = DetachedSearch::new(AStar).node_limit(7);
    let report = std::iter::repeat_with(|| detached.resume(&ladder(50, 1)).unwrap())
        .find(|report| !matches!(report.outcome, Outcome::Stopped(_)));
    assert_eq!(
        report.map(|end| (end.outcome.status(), end.stats.expanded)),
        Some(("unsolvable", 51))
    );
}

#[test]
fn a_state_does_not_prune_its_own_way_to_the_goal() {
    // More time is never worse, but the goal is to have none left.
    let waiting =
        problem(10, |&left, out| out.push_if(left > 0, (), left - 1, 0), |&left| left == 0)
            .with_dominance(|_| (), |a, b| a >= b);
    assert_eq!(
        Search::new(&waiting).run(AStar).unwrap().solution().map(|wait| wait.len()),
        Some(10)
    );
}

#[test]
fn ties_between_depths_leave_those_within_a_depth_pruned() {
    // One key for all: an earlier rung is as good as a later, and a first node as its second.
    let mut graph = ladder(50, 0);
    graph.extras.ranks = Some((0..graph.estimates.len()).map(|node| (0, node as i64)).collect());
    for strategy in users() {
        assert_eq!(Search::new(&graph).run(strategy).unwrap().stats.expanded, 51, "{strategy}");
    }
}
