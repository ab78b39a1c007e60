//! A strategy on the public kernel, and the open list that it shares with the built-in ones.

use statewalk::kernel::{Frontier, OpenState, PriorityQueue, SearchTree, StateId};
use statewalk::strategies::AStar;
use statewalk::{
    Error, Guarantee, Limits, Outcome, Run, Search, SearchProblem, Stop, Strategy,
    from_unit_successors,
};

use crate::graph::Graph;
use crate::oracle::random_graphs;
use crate::outside::OutsideAStar;

#[test]
fn an_outside_astar_is_true_in_one_turn_or_many() {
    for (seed, graph) in random_graphs(1500, 12, 12) {
        let whole = Search::new(&graph).run(OutsideAStar(usize::MAX)).unwrap();
        graph.assert_true(&whole.outcome, "astar".parse().unwrap());
        assert!(whole.solution().is_none_or(|found| found.guarantee() == Guarantee::Cheapest));

        let mut paused = Search::new(&graph).node_limit(3).begin(OutsideAStar(usize::MAX)).unwrap();
        let mut turns = std::iter::repeat_with(|| paused.resume().unwrap().outcome);
        let last = turns.find(|outcome| !matches!(outcome, Outcome::Stopped(_)));
        assert_eq!(last, Some(whole.outcome), "seed {seed}");

        let depth = seed as usize % 5;
        match Search::new(&graph).depth_limit(depth).run(OutsideAStar(usize::MAX)).unwrap().outcome
        {
            Outcome::Stopped(stop) => assert_eq!(stop, Stop::DepthLimit(depth)),
            outcome => graph.assert_true(&outcome, "astar".parse().unwrap()),
        }
    }
}

#[test]
fn a_frontier_that_drops_a_state_proves_nothing() {
    let chain = Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 3, 1)], 3);
    let report = Search::new(&chain).run(OutsideAStar(2)).unwrap();
    assert_eq!(report.outcome, Outcome::Stopped(Stop::Incomplete));
}

struct Negated(PriorityQueue<i32>);

impl<S> Frontier<S, i32> for Negated {
    fn push(&mut self, open: OpenState<'_, S, i32>) {
        self.0.push(&open, -open.g, 0);
    }

    fn pop(&mut self) -> Option<StateId> {
        self.0.pop()
    }
}

impl<P: SearchProblem<Cost = i32>> Strategy<P> for Negated {
    fn name(&self) -> String {
        "negated".into()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let (mut tree, mut frontier) =
            (SearchTree::new(problem, limits), Self(PriorityQueue::new()));
        Ok(Run::new(move |monitor| tree.next_goal(&mut frontier, monitor).map(|_| None)))
    }
}

#[test]
#[should_panic = "a priority must be zero or more"]
fn a_negative_priority_is_refused() {
    let chain = statewalk::from_successors(0, |&at| [(at + 1, 1)]).with_goal(|&at| at == 3);
    let _ = Search::new(&chain).run(Negated(PriorityQueue::new()));
}

/// 5,000 states share the cheapest f. Only the oldest leads to the goal, and it has the lowest h.
#[test]
fn a_plateau_is_searched_from_its_lowest_estimate() {
    const WIDTH: u32 = 5000;
    let rest = |branch: u32| if branch == 1 { 1 } else { 10 + branch % 40 };
    let fan = statewalk::problem(
        0,
        |&at, out| match at {
            0 => out.extend((1..=WIDTH).map(|branch| (branch, 60 - rest(branch)))),
            1 => out.push((), u32::MAX, 1),
            _ => {}
        },
        |&at| at == u32::MAX,
    )
    .with_heuristic(|&at| if (1..=WIDTH).contains(&at) { rest(at) } else { 0 });
    let report = Search::new(&fan).run(AStar).unwrap();
    assert_eq!(report.solution().map(|path| path.cost()), Some(60));
    assert!(report.stats.expanded < 100, "{:?}", report.stats);
}

#[test]
fn a_solution_needs_no_second_call_of_successors() {
    let calls = std::cell::Cell::new(0);
    let line = from_unit_successors(0, |&n| {
        calls.set(calls.get() + 1);
        [n + 1]
    })
    .with_goal(|&n| n == 300);
    for report in [Search::new(&line).solve().unwrap(), Search::new(&line).run(AStar).unwrap()] {
        assert_eq!(report.solution().map(|path| path.len()), Some(300));
    }
    assert_eq!(calls.get(), 600);
}
