//! One table of cases through every strategy and every storage.

use statewalk::strategies::{AStar, Backtracking, Builtin, Dfs, IdaStar, Iddfs};
use statewalk::{Guarantee, Outcome, Search, Strategy, unit_problem};

use crate::forward_strategies;
use crate::graph::Graph;

fn cases() -> Vec<(&'static str, Graph, Option<u32>)> {
    let detour = [(0, 2, 7), (0, 1, 2), (1, 2, 2), (2, 3, 5)];
    vec![
        ("the start is the goal", Graph::new(&[(0, 1, 1), (1, 0, 1)], 0), Some(0)),
        ("no edges", Graph::new(&[], 1), None),
        ("a cycle and no path", Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 0, 1), (3, 0, 1)], 3), None),
        ("a free cycle and no path", Graph::new(&[(0, 1, 0), (1, 0, 0)], 2), None),
        ("a free loop on the way", Graph::new(&[(0, 1, 4), (1, 1, 0), (1, 2, 4)], 2), Some(8)),
        ("parallel edges", Graph::new(&[(0, 1, 9), (0, 1, 2), (0, 1, 5)], 1), Some(2)),
        ("more steps cost less", Graph::new(&detour, 3), Some(9)),
        ("a closed state must reopen", Graph::new(&detour, 3).estimating(&[0, 7, 0, 0]), Some(9)),
        (
            "costs past the buckets",
            Graph::new(&[(0, 1, 9000), (0, 2, 9002), (1, 2, 1)], 2),
            Some(9001),
        ),
    ]
}

fn promise(strategy: Builtin) -> Guarantee {
    match strategy.to_string().as_str() {
        "dfs" | "backtracking" | "restarts" | "discrepancy" | "greedy" | "beam" => {
            Guarantee::Nothing
        }
        "iddfs" | "bfs" => Guarantee::FewestSteps,
        "weighted-astar" => Guarantee::WithinFactor(2.0),
        _ => Guarantee::Cheapest,
    }
}

#[test]
fn every_case_in_every_configuration() {
    for (name, graph, cheapest) in cases() {
        assert_eq!(graph.cheapest(), cheapest, "{name}");
        for (strategy, graph) in graph.configurations() {
            let report = Search::new(&graph).run(strategy).unwrap();
            graph.assert_true(&report.outcome, strategy);
            let guarantee = report.solution().map(|solution| solution.guarantee());
            assert_eq!(guarantee, cheapest.map(|_| promise(strategy)), "{name}: {strategy}");
        }
    }
}

#[test]
fn states_that_own_memory() {
    let words = unit_problem(
        String::new(),
        |word, out| {
            for letter in "abc".chars().filter(|_| word.len() < 7) {
                out.step(letter, format!("{word}{letter}"));
            }
        },
        |word| word == "cabbac",
    );
    for strategy in forward_strategies() {
        let report = Search::new(&words).run(strategy).unwrap();
        assert_eq!(String::from_iter(report.solution().unwrap().actions()), "cabbac", "{strategy}");
    }
}

#[test]
fn depth_first_strategies_take_successors_in_order() {
    let graph = Graph::new(&[(0, 2, 1), (0, 1, 1), (0, 3, 1), (1, 3, 1), (2, 3, 1)], 3);
    for strategy in [&Dfs as &dyn Strategy<_>, &Backtracking] {
        let report = Search::new(&graph).run(strategy).unwrap();
        assert_eq!(report.solution().unwrap().actions(), [0, 4]);
    }
}

#[test]
fn deepening_proves_a_grid_unsolvable() {
    let grid = unit_problem(
        (0_i32, 0_i32),
        |&(row, column), out| {
            for next in [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)]
            {
                if (0..30).contains(&next.0) && (0..30).contains(&next.1) {
                    out.step((), next);
                }
            }
        },
        |_| false,
    );
    for strategy in [&IdaStar as &dyn Strategy<_>, &Iddfs] {
        let report = Search::new(&grid).node_limit(100_000).run(strategy).unwrap();
        assert!(matches!(report.outcome, Outcome::Unsolvable(_)), "{}", report.outcome);
    }
}

/// The stack has under three bytes for each step.
#[test]
fn a_long_path_overflows_no_stack() {
    use statewalk::SearchProblem;
    const STEPS: u32 = 200_000;
    let search = || {
        let line = unit_problem(0_u32, |&n, out| out.step((), n + 1), |&n| n == STEPS)
            .with_heuristic(|&n| STEPS - n);
        // Deepening by one step at a time would take 10^10 expansions.
        for strategy in forward_strategies().filter(|strategy| strategy.to_string() != "iddfs") {
            let report = Search::new(&line).run(strategy).unwrap();
            assert_eq!(report.solution().unwrap().len(), STEPS as usize, "{strategy}");
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn an_overestimate_on_the_solution_voids_the_guarantee() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1)], 2).estimating(&[0, 5, 0]);
    let report = Search::new(&graph).run(AStar).unwrap();
    let solution = report.solution().unwrap();
    assert_eq!((solution.cost(), solution.guarantee()), (2, Guarantee::Nothing));
    assert_eq!(solution.overestimated_at(), Some(1));
}
