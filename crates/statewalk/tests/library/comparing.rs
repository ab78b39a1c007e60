//! The comparison table.

use std::cell::Cell;
use std::time::Duration;

use statewalk::strategies::{AStar, Bfs, Dfs, Dijkstra, Greedy, IdaStar};
use statewalk::{
    Comparison, Error, Limits, Outcome, Perimeter, Run, Search, SearchProblem, Solution, Stop,
    Strategy, from_unit_successors,
};

use crate::graph::{Extras, Graph, Storage};

#[test]
fn sound_strategies_do_not_disagree() {
    for seed in 0..20 {
        let graph = Graph::random(seed);
        assert_eq!(Comparison::new(&graph).with_builtins().run().disagreements(), []);
    }
}

#[test]
fn a_bad_heuristic_shows_as_a_disagreement() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 10)], 2).estimating(&[0, 50, 0]);
    let table = Comparison::new(&graph).with(AStar).with(Dijkstra).run();
    assert!(table.trials.iter().all(|trial| trial.runs > 0));
    assert!(table.to_string().contains(
        "DISAGREEMENT: astar says \"solved: 1 step, cost 10 (cheapest)\", but dijkstra found 2 steps"
    ));
}

#[test]
fn a_bad_heuristic_does_not_conform() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 10)], 2);
    assert_eq!(statewalk::conformance(&graph).unwrap(), Some(2));
    let error = statewalk::conformance(&graph.estimating(&[0, 50, 0])).unwrap_err();
    assert!(
        error.to_string().contains("inadmissible, after 1 steps: the heuristic gives 50"),
        "{error}"
    );
}

/// Hands back these nodes, whatever the rules and the limits.
struct Claiming(&'static [usize]);

impl<P: statewalk::SearchProblem<State = usize, Action = (), Cost = u32>> Strategy<P> for Claiming {
    fn name(&self) -> String {
        "claiming".to_owned()
    }

    fn begin<'p>(&self, _: &'p P, _: &Limits) -> Result<Run<'p, P>, Error> {
        let nodes = self.0;
        Ok(Run::new(move |_| {
            Ok(Some(Solution::from_steps(0, nodes.iter().map(|&node| ((), node, 1)))?))
        }))
    }
}

#[test]
fn a_faulty_strategy_gets_the_blame() {
    let line = statewalk::unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 2);
    let table = Comparison::new(&line).with(Dijkstra).with(Claiming(&[2])).run();
    assert!(matches!(table.trials[1].result, Err(Error::InvalidSolution(_))));
    assert_eq!(table.disagreements(), []);
    let too_deep = Search::new(&line).depth_limit(1).run(Claiming(&[1, 2])).unwrap();
    assert_eq!(too_deep.outcome, Outcome::Stopped(Stop::DepthLimit(1)));
    assert!(matches!(Solution::from_actions(&line, 0, [((), 1); 2]), Err(Error::Needs(_))));
}

#[test]
fn a_broken_walker_is_a_fault_and_no_reason_to_skip() {
    let extras = Extras { walks_from_zero_only: true, ..Extras::default() };
    let line = Graph::new(&[(1, 2, 1)], 2);
    let broken = Graph { starts: vec![0, 1], storage: Storage::Walker, extras, ..line };
    let table = Comparison::new(&broken).with(Dfs).run();
    assert!(matches!(table.trials[0].result, Err(Error::InvalidProblem(_))));
    assert!(table.to_string().contains("failed"));
    let error = statewalk::conformance(&broken).unwrap_err();
    assert!(matches!(&error, Error::Nonconforming(why) if why.contains("walker")), "{error}");
}

#[test]
fn verifying_sees_an_action_that_does_not_lead_to_its_state() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1)], 2);
    let [wrong, right] = [0, 1].map(|edge| Solution::from_steps(0, [(edge, 2, 1)]).unwrap());
    let walked = Graph { storage: Storage::Walker, ..graph.clone() };
    assert!(right.verify(&walked).is_ok() && right.verify_actions(&graph).is_ok());
    for verdict in [wrong.verify(&walked), wrong.verify_actions(&graph)] {
        assert!(matches!(verdict, Err(Error::InvalidSolution(_))));
    }
}

#[test]
fn the_conclusion_says_what_an_inexact_strategy_gives_up() {
    let graph = Graph::new(&[(0, 1, 4), (1, 2, 4), (0, 2, 10)], 2).estimating(&[4, 4, 0]);
    let cheap = Comparison::new(&graph).with(Greedy).with(AStar).run().conclusion();
    assert!(cheap.starts_with("Only astar proved its answers the best (cost 8 in"), "{cheap}");
    let unproven = Comparison::new(&graph).with(Greedy).run().conclusion();
    assert!(unproven.starts_with("No strategy proved its solutions the best"), "{unproven}");
    let stopped = Comparison::new(&graph).with(AStar).node_limit(0).run();
    assert_eq!(stopped.conclusion(), "No strategy decided the instance.");

    let mut table = Comparison::new(&graph).with(Greedy).with(AStar).run();
    for (trial, millis) in table.trials.iter_mut().zip([10, 30]) {
        trial.result.as_mut().unwrap().stats.elapsed = Duration::from_millis(millis);
        trial.set_up = Duration::ZERO;
    }
    let traded = table.conclusion();
    assert!(traded.ends_with("times as fast, but its solution costs 25% more."), "{traded}");
}

#[test]
fn the_branching_factor_of_a_full_tree_is_its_own() {
    let tree = from_unit_successors(1, |&n| [2 * n, 2 * n + 1]).with_goal(|&n| n == 1023);
    let table = Comparison::new(&tree).with(Bfs).run();
    assert!((table.trials[0].branching_factor().unwrap() - 2.0).abs() < 0.01, "{table}");
}

#[test]
fn what_only_a_first_run_pays_is_set_up() {
    let (is_warm, filling) = (Cell::new(false), Duration::from_millis(2));
    let line = from_unit_successors(0, |&n| {
        if !is_warm.replace(true) {
            std::thread::sleep(filling);
        }
        [n + 1]
    });
    let table = Comparison::new(&line.with_goal(|&n| n == 3)).with(Bfs).run();
    let trial = &table.trials[0];
    assert!(trial.set_up + trial.result.as_ref().unwrap().stats.elapsed >= filling, "{table}");
}

#[test]
fn every_row_has_the_same_perimeter_table() {
    let flips = |&stack: &[u8; 8]| {
        (2..=8).map(move |count| {
            let mut next = stack;
            next[..count].reverse();
            next
        })
    };
    let pancakes = from_unit_successors([1, 3, 5, 7, 0, 2, 4, 6], flips)
        .with_reversible_moves([[0, 1, 2, 3, 4, 5, 6, 7]])
        .with_perimeter(&Perimeter::new(1 << 20))
        .unwrap();
    let table = (0..8).fold(Comparison::new(&pancakes), |rows, _| rows.with(IdaStar)).run();
    let work = Vec::from_iter(table.trials.iter().map(|trial| trial.branching_factor()));
    assert!(work.iter().all(|&row| row == work[0]), "{table}");
    assert!(table.trials[0].start_estimate > Some(2));
}

#[test]
fn a_recording_counts_each_expansion_at_its_depth() {
    let tree = from_unit_successors(1, |&n| [2 * n, 2 * n + 1].into_iter().filter(|&n| n < 16));
    let comparison = Comparison::new(&tree).with(Bfs).with(Dijkstra).with(Dfs);
    for row in 0..3 {
        let mut seen = 0;
        let recording = comparison.record(row, (u64::MAX, None), &mut |state| seen += state);
        assert_eq!((recording.by_depth, seen), (vec![1, 2, 4, 8], 120), "row {row}");
    }
}
