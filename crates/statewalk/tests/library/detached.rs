//! A search that borrows nothing, and problems that change under a search.

use std::cell::Cell;

use statewalk::strategies::{AStar, Bfs, Builtin, Dijkstra};
use statewalk::{
    CheapestGraph, DetachedSearch, Distances, Error, Outcome, ReportOf, Search, SearchProblem,
    from_successors, from_unit_successors,
};

use crate::oracle::random_graphs;

type Detached<P> = DetachedSearch<
    <P as SearchProblem>::Action,
    <P as SearchProblem>::State,
    <P as SearchProblem>::Cost,
>;

fn finish<P: SearchProblem>(search: &mut Detached<P>, problem: &P) -> Result<ReportOf<P>, Error> {
    loop {
        let report = search.resume(problem)?;
        if !matches!(report.outcome, Outcome::Stopped(stop) if stop.is_resumable()) {
            return Ok(report);
        }
    }
}

const _: fn() = || {
    fn can_be_kept<T: Send + Sync + 'static>() {}
    can_be_kept::<(DetachedSearch<u8, String, f64>, Distances<String, f64>)>();
    can_be_kept::<CheapestGraph<u8, String, f64>>();
};

#[test]
fn turns_on_copies_of_the_problem_give_the_result_of_one_run() {
    let names = ["bfs", "dijkstra", "astar", "weighted-astar", "anytime-astar", "greedy", "beam:3"];
    for (seed, graph) in random_graphs(500, 6, 6) {
        for strategy in names.map(|name| name.parse::<Builtin>().unwrap()) {
            let whole = Search::new(&graph).run(strategy).unwrap();
            let mut search = DetachedSearch::new(strategy).node_limit(1 + whole.stats.expanded / 9);
            let mut report = search.resume(&graph.clone()).unwrap();
            if matches!(report.outcome, Outcome::Stopped(_)) {
                report = finish(&mut search, &graph).unwrap();
            }
            assert_eq!(report.outcome, whole.outcome, "seed {seed}, {strategy}");
            assert_eq!(report.stats.expanded, whole.stats.expanded, "seed {seed}, {strategy}");
        }
    }
}

#[test]
fn a_depth_first_strategy_is_refused_by_name() {
    let mut search = DetachedSearch::new("idastar".parse::<Builtin>().unwrap());
    let error = search.resume(&crate::graph::Graph::random(0)).unwrap_err();
    assert!(error.to_string().contains("not idastar"), "{error}");
}

#[derive(Clone, Copy)]
struct Corridor {
    start: u32,
    goal: u32,
    /// The cost of leaving cell 2, if it can be left.
    door: Option<u32>,
    end: u32,
}

impl Corridor {
    fn problem(self) -> impl SearchProblem<Action = (), State = u32, Cost = u32> {
        from_successors(self.start, move |&at| {
            let cost = if at == 2 { self.door } else { (at < self.end).then_some(1) };
            cost.map(|cost| (at + 1, cost))
        })
        .with_goal(move |&at| at == self.goal)
        .with_further_starts([10])
    }
}

#[test]
fn a_problem_that_changes_between_turns_is_an_error_that_says_so() {
    let open = Corridor { start: 0, goal: 8, door: Some(1), end: 30 };
    let shut = Corridor { door: None, ..open };
    for (before, after, strategies) in [
        (open, shut, &["bfs", "astar"][..]),
        (shut, open, &["bfs", "astar"]),
        (open, Corridor { start: 1, ..open }, &["bfs", "astar"]),
        (shut, Corridor { goal: 1, ..shut }, &["bfs", "astar"]),
        (open, Corridor { door: Some(5), ..open }, &["dijkstra", "astar"]),
    ] {
        for strategy in strategies {
            let mut search =
                DetachedSearch::new(strategy.parse::<Builtin>().unwrap()).node_limit(9);
            assert_eq!(search.resume(&before.problem()).unwrap().outcome.status(), "stopped");
            let error = finish(&mut search, &after.problem()).unwrap_err();
            assert!(matches!(error, Error::ProblemChanged(_)), "{strategy}: {error}");
            assert!(error.to_string().contains("changed"), "{error}");
        }
    }
}

#[test]
fn successors_that_are_not_repeatable_are_the_same_error_where_they_are_asked_twice() {
    let calls = Cell::new(0);
    let fickle = from_unit_successors(0, |&at| [at + 1 + calls.replace(calls.get() + 1)])
        .with_goal(|&at| at > 20);
    let search = || {
        calls.set(0);
        Search::new(&fickle)
    };
    assert_eq!(search().run(Bfs).unwrap().solution().unwrap().goal(), &21);
    let in_two_turns = |strategy: &dyn statewalk::Strategy<_>| {
        let mut search = search().node_limit(4).begin(strategy).unwrap();
        search.resume().and_then(|_| search.resume()).err()
    };
    let errors = [
        in_two_turns(&Bfs),
        in_two_turns(&Dijkstra),
        in_two_turns(&AStar),
        search().cheapest_graph().err(),
    ];
    assert!(
        errors.iter().all(|error| matches!(error, Some(Error::ProblemChanged(_)))),
        "{errors:?}"
    );
}

#[test]
fn a_goal_that_moves_between_turns_is_noticed() {
    let chase = |goal: (i32, i32)| {
        from_unit_successors((0_i32, 0_i32), |&(x, y)| {
            [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        })
        .with_goal(move |&at| at == goal)
        .with_heuristic(move |&(x, y)| x.abs_diff(goal.0) + y.abs_diff(goal.1))
    };
    // The second is as far from the start as the first goal is.
    for moved in [(5, 5), (-40, 40)] {
        let mut search = DetachedSearch::new(AStar).node_limit(20);
        for _ in 0..3 {
            assert!(search.resume(&chase((40, 40))).unwrap().solution().is_none());
        }
        assert!(matches!(search.resume(&chase(moved)), Err(Error::ProblemChanged(_))));
    }
}
