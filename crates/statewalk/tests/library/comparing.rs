//! The comparison table.

use statewalk::strategies::{AStar, Dfs, Dijkstra};
use statewalk::{Comparison, Error, Limits, Outcome, Run, Search, Solution, Stop, Strategy};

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
