//! The closest approach of a search that finds no solution.

use statewalk::strategies::{AStar, Bfs, Dfs, Dijkstra, Greedy};
use statewalk::{Error, Search, SearchProblem, Strategy, from_unit_successors};

use crate::distances::from_starts;
use crate::graph::Graph;
use crate::oracle::random_graphs;

#[test]
fn it_ends_at_the_lowest_estimate_that_can_be_reached() {
    for (seed, mut graph) in random_graphs(1500, 6, 6) {
        (graph.goals, graph.extras.dead_ends) = (Vec::new(), Vec::new());
        let lowest = from_starts(&graph).keys().map(|&node| graph.estimates[node]).min();
        for strategy in [&Bfs as &dyn Strategy<Graph>, &Dijkstra, &AStar, &Greedy] {
            let report = Search::new(&graph).keep_closest().run(strategy).unwrap();
            assert!(report.solution().is_none() && report.best_so_far.is_none());
            let approach = report.closest_approach(&graph).unwrap().unwrap();
            assert_eq!(Some(approach.estimate()), lowest, "seed {seed}, {}", strategy.name());
            let steps = Vec::from_iter(approach.actions().iter().map(|&edge| graph.edges[edge]));
            assert!(graph.starts.contains(&approach.states()[0]));
            assert!(steps.iter().map(|step| [step.0, step.1]).eq(approach.states().windows(2)));
            assert_eq!(approach.cost(), steps.iter().map(|step| step.2).sum());
        }
    }
}

#[test]
fn a_stopped_search_has_one_and_a_solved_search_has_none() {
    let line = from_unit_successors(0_i32, |&at| [at - 1, at + 1])
        .with_goal(|&at| at == 50)
        .with_heuristic(|&at| at.abs_diff(50));
    let search = || Search::new(&line).keep_closest();
    let stopped = search().node_limit(20).run(AStar).unwrap();
    assert_eq!(stopped.closest_approach(&line).unwrap().unwrap().end(), &20);
    assert_eq!(search().run(AStar).unwrap().closest_approach(&line).unwrap(), None);
    assert!(matches!(search().node_limit(20).run(Dfs), Err(Error::Needs(_))));
    let unasked = Search::new(&line).node_limit(20).run(AStar).unwrap();
    assert!(matches!(unasked.closest_approach(&line), Err(Error::Needs(_))));
}
