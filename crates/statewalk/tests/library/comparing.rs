//! The comparison table.

use statewalk::Comparison;
use statewalk::strategies::{AStar, Dijkstra};

use crate::graph::Graph;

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
