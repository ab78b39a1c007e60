//! Listing, counting, exploring and resuming, against enumeration.

use statewalk::strategies::{AnytimeAStar, Backtracking, Beam, BranchAndBound, Builtin, Restarts};
use statewalk::{Error, Guarantee, Halt, Limits, Outcome, Search, Stop, Strategy};

use crate::enumeration::{all_paths, listed, sorted};
use crate::graph::{Graph, Storage};

#[test]
fn no_path_is_repeated_or_hidden() {
    for seed in 0..3000 {
        let mut graph = Graph {
            storage: [Storage::Hashed, Storage::Dense, Storage::Walker][seed as usize % 3],
            ..Graph::random(seed)
        };
        if seed % 2 == 0 {
            graph.edges.iter_mut().for_each(|edge| edge.2 %= 2);
            graph.estimates.fill(0);
        }
        let (all, search) = (all_paths(&graph), || Search::new(&graph));
        let cheapest: Vec<_> = all.iter().filter(|path| path.0 == all[0].0).cloned().collect();
        assert_eq!(sorted(listed(search().solutions())), all, "{graph:?}");
        let ranked = listed(search().best_solutions());
        assert!(ranked.is_sorted_by_key(|path| path.0), "{graph:?}");
        assert_eq!(sorted(ranked), all, "{graph:?}");
        assert_eq!(sorted(listed(search().cheapest_solutions())), cheapest, "{graph:?}");
        assert_eq!(search().count().unwrap().count, all.len() as u64);
        assert_eq!(search().count_cheapest().unwrap().count, cheapest.len() as u64, "{graph:?}");
    }
}

#[test]
fn sums_that_differ_by_rounding_are_equally_cheap() {
    let graph = Graph::new(&[(0, 1, 0.7), (1, 2, 0.1), (0, 2, 0.8), (0, 2, 0.800_001)], 2);
    assert_ne!(0.7 + 0.1, 0.8);
    assert_eq!(Search::new(&graph).cheapest_solutions().count(), 2);
    assert_eq!(Search::new(&graph).count_cheapest().unwrap().count, 2);
}

#[test]
fn an_incomplete_list_or_count_says_so() {
    let graph = Graph::new(&[(0, 2, 2), (0, 1, 1), (1, 2, 1)], 2);
    let search = || Search::new(&graph).depth_limit(1);
    for solutions in
        [search().solutions(), search().best_solutions(), search().cheapest_solutions()]
    {
        assert!(matches!(
            solutions.collect::<Vec<_>>()[..],
            [Ok(_), Err(Halt::Stopped(Stop::DepthLimit(1)))]
        ));
    }
    assert_eq!(search().count().unwrap().stop, Some(Stop::DepthLimit(1)));
    assert_eq!(search().count_cheapest().unwrap().stop, Some(Stop::DepthLimit(1)));
}

#[test]
fn exploring_passes_goals() {
    for graph in (0..300).map(Graph::random) {
        let depth = |goal| Graph { goals: vec![goal], ..graph.clone() }.fewest_steps();
        let depths = sorted((0..graph.estimates.len()).filter_map(depth).collect());
        let layers: Vec<_> =
            depths.chunk_by(|a, b| a == b).map(|layer| layer.len() as u64).collect();
        assert_eq!(Search::new(&graph).explore().unwrap().per_depth, layers);
        let (explored, space) = Search::new(&graph).explore_graph().unwrap();
        assert_eq!((explored.per_depth, space.node_count()), (layers.clone(), depths.len()));
        assert_eq!(
            space.edge_count(),
            graph.edges.iter().filter(|edge| depth(edge.0).is_some()).count()
        );
        let search = || Search::new(&graph).depth_limit(1);
        for near in [search().explore().unwrap(), search().explore_graph().unwrap().0] {
            assert_eq!(near.per_depth, layers[..layers.len().min(2)]);
        }
    }
}

#[test]
fn a_resumed_search_equals_an_uninterrupted_one() {
    for seed in 0..300 {
        for (strategy, graph) in Graph::random(seed).configurations() {
            let whole = Search::new(&graph).run(strategy).unwrap();
            // At a memory limit, `auto` changes its strategy.
            let bytes = if strategy.to_string() == "auto" { usize::MAX } else { 0 };
            let mut search =
                Search::new(&graph).node_limit(1).memory_limit(bytes).begin(strategy).unwrap();
            let mut limits = Limits::default();
            let report = loop {
                let report = search.resume().unwrap();
                if !matches!(report.outcome, Outcome::Stopped(_)) {
                    break report;
                }
                limits.nodes = Some(1 + seed % 3);
                search.set_limits(limits.clone());
            };
            assert_eq!(
                report.solution().map(|solution| solution.actions()),
                whole.solution().map(|solution| solution.actions())
            );
            assert_eq!(
                (report.stats.expanded, report.stats.generated),
                (whole.stats.expanded, whole.stats.generated),
                "{strategy}"
            );
            assert!(matches!(search.resume(), Err(Error::Ended)));
        }
    }
}

#[test]
fn improving_strategies_state_true_bounds_and_keep_their_best() {
    let mut improved_twice = 0;
    for graph in (0..2000).map(Graph::random) {
        for strategy in [&AnytimeAStar::with_weight(5.0) as &dyn Strategy<_>, &BranchAndBound] {
            let mut solutions = Vec::new();
            let whole = Search::new(&graph)
                .on_improvement(|solution| solutions.push(solution.clone()))
                .run(strategy)
                .unwrap();
            assert!(solutions.is_sorted_by(|earlier, later| earlier.cost() > later.cost()));
            assert_eq!(solutions.last().map(|solution| solution.cost()), graph.cheapest());
            solutions.iter().for_each(|solution| {
                graph
                    .assert_true(&Outcome::Solved(solution.clone()), Builtin::all().next().unwrap())
            });
            if solutions.len() > 1 && solutions[0].guarantee() != Guarantee::Nothing {
                let early =
                    Search::new(&graph).node_limit(whole.stats.expanded - 1).run(strategy).unwrap();
                improved_twice += usize::from(early.best_so_far.is_some());
            }
        }
    }
    assert!(improved_twice > 0);
}

#[test]
fn a_narrow_beam_proves_nothing() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 2), (2, 3, 1)], 3);
    assert!(matches!(
        Search::new(&graph).run(Beam::with_width(1)).unwrap().outcome,
        Outcome::Stopped(Stop::Incomplete)
    ));
    assert_eq!(Search::new(&graph).run(Beam::with_width(2)).unwrap().solution().unwrap().cost(), 3);
}

#[test]
fn restarts_escape_a_bad_first_choice_and_still_prove() {
    let tree = |depth: u32, goal| {
        let children = move |&n: &u64, out: &mut statewalk::Batch<(), u64, u32>| {
            (0..2).filter(|_| n.ilog2() < depth).for_each(|k| out.step((), 2 * n + k));
        };
        statewalk::unit_problem(1, children, move |&n| n == goal)
    };
    let expanded = |seed| {
        Search::new(&tree(40, 3))
            .node_limit(1 << 20)
            .run(Restarts::with_seed(seed))
            .unwrap()
            .stats
            .expanded
    };
    assert!(
        expanded(1) < 1 << 20
            && expanded(1) == expanded(1)
            && (2..9).any(|seed| expanded(seed) != expanded(1))
    );
    assert!(
        Search::new(&tree(40, 3))
            .node_limit(1 << 20)
            .run(Backtracking)
            .unwrap()
            .solution()
            .is_none()
    );
    assert!(matches!(
        Search::new(&tree(11, 0)).run(Restarts::with_seed(1)).unwrap().outcome,
        Outcome::Unsolvable(_)
    ));
}

#[test]
fn tables_of_every_size_keep_the_guarantees() {
    for graph in (0..400).map(Graph::random) {
        for name in ["dfs", "backtracking", "discrepancy", "iddfs", "idastar", "branch-and-bound"] {
            for (size, storage) in [(0, Storage::Hashed), (2, Storage::Dense), (3, Storage::Walker)]
            {
                let (strategy, graph): (Builtin, _) =
                    (format!("{name}:{size}").parse().unwrap(), Graph { storage, ..graph.clone() });
                graph.assert_true(&Search::new(&graph).run(strategy).unwrap().outcome, strategy);
            }
        }
    }
}

#[test]
fn an_overestimate_that_is_seen_ends_a_ranking() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 2)], 2).estimating(&[6, 3, 0]);
    assert!(matches!(Search::new(&graph).count_cheapest(), Err(Error::Overestimate)));
    assert!(matches!(
        Search::new(&graph).best_solutions().next(),
        Some(Err(Halt::Failed(Error::Overestimate)))
    ));
}

#[test]
fn the_k_cheapest_under_a_depth_limit() {
    let (s, a, b, g) = (0, 1, 2, 3);
    let graph = Graph::new(&[(s, a, 4), (a, b, 1), (s, b, 9), (b, g, 1), (s, g, 7), (a, g, 9)], g);
    let best = Search::new(&graph).depth_limit(2).best_solutions();
    assert_eq!(Vec::from_iter(best.flatten().map(|solution| solution.cost())), [7, 10, 13]);
}

#[test]
fn a_depth_limit_that_the_cheapest_just_meet_leaves_them_countable() {
    let steps = (0..31 * 31).flat_map(|cell| [(cell, cell + 1, 1), (cell, cell + 31, 1)]);
    let blocks = Graph::new(
        &Vec::from_iter(steps.filter(|step| step.0 % 31 < 30 || step.1 > step.0 + 1)),
        31 * 31 - 1,
    );
    let counted = Search::new(&blocks).depth_limit(60).count_cheapest().unwrap();
    assert_eq!(counted.count, 118_264_581_564_861_424, "60 choose 30");
}
