//! Each fault names its cause, under every strategy.

use statewalk::strategies::{AStar, Builtin, Greedy, IdaStar};
use statewalk::{Error, Outcome, Search, Strategy, unit_problem};

use crate::graph::{Graph, Storage};

#[test]
fn a_sum_that_does_not_fit() {
    for (strategy, graph) in Graph::new(&[(0, 1, 200_u8), (1, 2, 100)], 2).configurations() {
        let error = Search::new(&graph).run(strategy).unwrap_err();
        assert!(matches!(error, Error::CostOverflow { .. }), "{strategy}: {error}");
        assert!(error.to_string().contains("does not fit u8"));
    }
}

#[test]
fn an_overflow_beside_the_solution_is_harmless() {
    let graph = Graph::new(&[(0, 1, 200_u8), (1, 2, 100), (0, 3, 250)], 3);
    for (strategy, graph) in graph.configurations() {
        assert_eq!(Search::new(&graph).run(strategy).unwrap().solution().unwrap().cost(), 250);
    }
}

#[test]
fn negative_and_nan_costs() {
    for bad in [-1.0, f64::NAN] {
        for (strategy, graph) in Graph::new(&[(0, 1, 1.0), (1, 2, bad)], 2).configurations() {
            let error = Search::new(&graph).run(strategy).unwrap_err();
            assert!(matches!(error, Error::InvalidCost(cost) if cost == format!("{bad:?}")));
        }
    }
}

#[test]
fn negative_nan_and_infinite_estimates() {
    for strategy in [&AStar as &dyn Strategy<_>, &Greedy, &IdaStar] {
        for storage in [Storage::Hashed, Storage::Walker] {
            let run = |estimate| {
                let line = Graph { storage, ..Graph::new(&[(0, 1, 1.0), (1, 2, 1.0)], 2) };
                Search::new(&line.estimating(&[0.0, estimate, 0.0])).run(strategy)
            };
            assert!(matches!(run(-0.5), Err(Error::InvalidEstimate(_))));
            assert!(matches!(run(f64::NAN), Err(Error::InvalidEstimate(_))));
            assert!(matches!(run(f64::INFINITY).unwrap().outcome, Outcome::Unsolvable(_)));
        }
    }
}

#[test]
fn a_failure_inside_successors() {
    let failing = unit_problem(
        0,
        |&n, out| if n == 3 { out.fail("the disk is gone") } else { out.step((), n + 1) },
        |_| false,
    );
    for strategy in crate::forward_strategies() {
        let error = Search::new(&failing).run(strategy).unwrap_err();
        assert_eq!(error.to_string(), "successors failed: the disk is gone");
    }
}

#[test]
fn an_index_outside_its_range() {
    let graph = Graph { storage: Storage::Dense, ..Graph::new(&[(0, 5, 1)], 5).estimating(&[0]) };
    for name in ["bfs", "dijkstra", "dfs"] {
        let error = Search::new(&graph).run(name.parse::<Builtin>().unwrap()).unwrap_err();
        assert_eq!(error.to_string(), "the dense index gave 5, but its size is 1");
    }
}

#[test]
fn strategy_names_and_parameters() {
    for strategy in Builtin::all() {
        assert_eq!(strategy.to_string().parse::<Builtin>().unwrap(), strategy);
    }
    for bad in ["a-star", "bfs:3", "weighted-astar:0.5", "weighted-astar:NaN", "weighted-astar:"] {
        assert!(matches!(bad.parse::<Builtin>(), Err(Error::InvalidStrategy(_))), "{bad}");
    }
}

#[test]
fn listing_and_counting_name_the_cost_type_that_overflows() {
    let graph = Graph::new(&[(0, 1, 200_u8), (1, 2, 100)], 2);
    let listed = Search::new(&graph).best_solutions().next().unwrap().unwrap_err().to_string();
    let counted = Search::new(&graph).count_cheapest().unwrap_err().to_string();
    assert_eq!([listed, counted], ["cost overflow: 200 + 100 does not fit u8"; 2]);
}
