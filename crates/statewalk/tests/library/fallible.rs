//! `try_problem`: errors, retries, and the number of calls.

use std::collections::HashSet;
use std::time::Duration;

use statewalk::strategies::{Auto, Builtin, Dfs};
use statewalk::{Error, Outcome, Search, SearchProblem, Stop, try_problem};

use crate::oracle::random_graphs;

#[derive(Debug, PartialEq)]
struct Offline(usize);

impl std::fmt::Display for Offline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "node {} is offline", self.0)
    }
}

impl std::error::Error for Offline {}

#[test]
fn a_paused_search_tries_the_failed_state_again() {
    for (seed, graph) in random_graphs(600, 4, 4) {
        for name in ["auto", "bfs", "dijkstra", "astar", "weighted-astar", "greedy"] {
            let (mut random, mut answered) = (fastrand::Rng::with_seed(seed), HashSet::new());
            let failed = std::cell::Cell::new(None);
            let remote = try_problem(
                graph.start(),
                |&node, out| {
                    let is_exact = name == "auto";
                    assert!(failed.take().is_none_or(|failed| failed == node));
                    out.extend(graph.leaving(node));
                    if random.u8(..3) == 0 {
                        failed.set(Some(node));
                        return Err(Offline(node));
                    }
                    assert!(answered.insert(node) || !is_exact, "seed {seed}");
                    Ok(())
                },
                |node| graph.is_goal(node),
            )
            .with_further_starts(graph.further_starts());
            let strategy: Builtin = name.parse().unwrap();
            let mut search = Search::new(&remote).node_limit(5).begin(strategy).unwrap();
            let outcome = loop {
                match search.resume().map(|report| report.outcome) {
                    Ok(Outcome::Stopped(_)) => {}
                    Ok(outcome) => break outcome,
                    Err(Error::Successors(cause)) => {
                        assert_eq!(cause.downcast().ok(), failed.get().map(Offline).map(Box::new));
                    }
                    Err(error) => panic!("{name}, seed {seed}: {error}"),
                }
            };
            graph.assert_true(&outcome, strategy);
        }
    }
}

#[test]
fn other_strategies_end_at_a_failure() {
    let down = try_problem::<(), _, u32, _, _, _>(0, |&at, _| Err(Offline(at)), |_| false);
    let mut search = Search::new(&down).begin(Dfs).unwrap();
    assert!(matches!(search.resume(), Err(Error::Successors(_))));
    assert!(matches!(search.resume(), Err(Error::Ended)));
}

#[test]
fn solve_calls_once_for_each_state() {
    // The large actions, the late step of another cost and the limits each tempt it to call again.
    for memory in [usize::MAX, 1 << 18] {
        let mut called = HashSet::new();
        let tree = try_problem(
            1_u32,
            |&at, out| {
                assert!(called.insert(at));
                out.push(at.to_string(), 2 * at, 1);
                out.push(at.to_string(), 2 * at + 1, 1 + u32::from(at == 5000));
                Ok::<_, Offline>(())
            },
            |&at| at == 50_000,
        );
        let search = Search::new(&tree).time_limit(Duration::from_secs(99)).memory_limit(memory);
        let report = search.run(Auto).unwrap();
        match report.outcome {
            // No state as deep as the goal is expanded.
            Outcome::Solved(path) => assert!(path.cost() == 15 && called.len() < 1 << 15),
            outcome => assert_eq!(outcome, Outcome::Stopped(Stop::MemoryLimit(1 << 18))),
        }
        assert_eq!(report.stats.expanded as usize, called.len());
    }
}
