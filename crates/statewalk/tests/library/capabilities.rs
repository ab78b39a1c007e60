//! Optional methods reach the strategies, through every wrapper.

use std::rc::Rc;

use statewalk::strategies::{Builtin, Dijkstra, IdaStar, Restarts};
use statewalk::{
    Backward, Batch, Search, SearchProblem, StateIndex, Strategy, Successors, Walker, unit_problem,
};

use crate::forward_strategies;
use crate::graph::{Graph, Storage};

/// Overrides every optional method.
struct Capable(Graph, Graph);

impl SearchProblem for Capable {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        0
    }
    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }
    fn successors(&self, node: &usize, out: &mut impl Successors<usize, usize, u32>) {
        self.0.successors(node, out);
    }
    fn heuristic(&self, _: &usize) -> u32 {
        7
    }
    fn is_dead_end(&self, _: &usize) -> bool {
        true
    }
    fn further_starts(&self) -> Vec<usize> {
        vec![1]
    }
    fn known_unsolvable(&self) -> Option<String> {
        Some("parity".into())
    }
    fn index(&self) -> Option<impl StateIndex<usize>> {
        self.0.index()
    }
    fn walker(&self, start: usize) -> Option<impl Walker<usize, usize, u32>> {
        self.1.walker(start)
    }
    fn backward(&self) -> Option<impl Backward<usize, u32>> {
        self.0.backward()
    }
    fn encoding(&self) -> Option<impl statewalk::Encoding<usize>> {
        self.0.encoding()
    }
    fn dominance(&self) -> Option<impl statewalk::Dominance<usize>> {
        self.0.dominance()
    }
    fn canonical(&self, _: &usize) -> Option<usize> {
        Some(9)
    }
    fn heap_bytes(&self, _: &usize) -> usize {
        11
    }
}

/// Returns the heuristic and the walker's estimate.
fn assert_capable(
    problem: impl SearchProblem<State = usize, Action = usize, Cost = u32>,
) -> (u32, Option<u32>) {
    assert!(problem.is_dead_end(&0) && problem.known_unsolvable().is_some());
    assert!(
        problem.index().is_some() && problem.backward().is_some() && problem.encoding().is_some()
    );
    assert!(problem.dominance().is_some());
    assert_eq!(problem.further_starts(), [1]);
    assert_eq!((problem.canonical(&0), problem.heap_bytes(&0)), (Some(9), 11));
    (problem.heuristic(&0), problem.walker(0).unwrap().estimate_after(&0))
}

#[test]
fn wrappers_keep_every_capability() {
    let graph = |storage| Graph { storage, ..Graph::new(&[(0, 1, 1)], 1).estimating(&[7, 7]) };
    let mut capable = Capable(graph(Storage::Dense), graph(Storage::Walker));
    capable.0.extras.ranks = Some(vec![(0, 0); 2]);
    assert_eq!(assert_capable(&capable), (7, Some(7)));
    let wrapped = (&capable)
        .with_reversible_moves([1])
        .with_backward([1], |_, _| {})
        .with_index(2, |&node| node)
        .with_dead_ends(|_| false)
        .with_further_starts([])
        .with_symmetry(|_| 9);
    assert_eq!(assert_capable(&wrapped), (7, Some(7)));
    assert_eq!(assert_capable(wrapped.with_dominance(|_| (), |_, _| true)), (7, Some(7)));
    assert_eq!(assert_capable(capable.with_heuristic(|_| 3)), (3, None));
}

/// Holds the capabilities of `problem` against each other, as the checker does.
#[track_caller]
fn assert_consistent(problem: &impl SearchProblem<State = usize, Action = usize, Cost = u32>) {
    let checkup = Search::new(problem).check().unwrap();
    assert!(checkup.passed(), "{checkup}");
    let costs = [&Dijkstra as &dyn Strategy<_>, &IdaStar].map(|strategy| {
        Search::new(problem).run(strategy).unwrap().solution().map(|found| found.cost())
    });
    assert_eq!(costs, [Some(2); 2]);
}

/// Each wrapper can be switched off at run time, so one type covers all their combinations.
#[test]
fn the_capabilities_of_wrappers_agree_in_every_combination() {
    // Nodes 2 and 3 are alike, and so are the goals 4 and 5. Node 6 leads nowhere.
    let edges = [(0, 2, 1), (0, 3, 1), (2, 4, 1), (3, 5, 1), (0, 6, 1), (1, 0, 1)];
    for switches in 0..64 {
        let is_on = |bit: u8| switches >> bit & 1 == 1;
        let goals = if is_on(0) { vec![] } else { vec![4, 5] };
        let graph = Graph { goals, storage: Storage::DenseAndWalker, ..Graph::new(&edges, 6) };
        let predecessors = |&node: &usize, out: &mut Batch<(), usize, u32>| {
            out.extend(graph.entering(node));
        };
        let estimate = |&node: &usize| if is_on(1) { [2, 3, 1, 1, 0, 0, 0][node] } else { 0 };
        let is_dead_end = |&node: &usize| is_on(2) && node == 6;
        let canonical = |&node: &usize| if is_on(3) && node > 1 { node & !1 } else { node };
        let dominates = |&one: &usize, &other: &usize| is_on(4) && (one, other) == (2, 6);
        let starts = is_on(5).then_some(1);
        assert_consistent(
            &(&graph)
                .with_backward([4, 5], predecessors)
                .with_heuristic(estimate)
                .with_dead_ends(is_dead_end)
                .with_symmetry(canonical)
                .with_dominance(|_| (), dominates)
                .with_further_starts(starts)
                .with_index(7, |&node| 6 - node)
                .with_heap_bytes(|_| 1),
        );
        assert_consistent(
            &(&graph)
                .with_heap_bytes(|_| 1)
                .with_index(7, |&node| 6 - node)
                .with_further_starts(starts)
                .with_dominance(|_| (), dominates)
                .with_symmetry(canonical)
                .with_dead_ends(is_dead_end)
                .with_heuristic(estimate)
                .with_backward([4, 5], predecessors),
        );
    }
}

#[test]
fn a_proof_of_unsolvability_does_not_cover_added_goals_or_starts() {
    let graph = || Graph::new(&[(0, 1, 1)], 1);
    let capable = Capable(graph(), graph());
    assert!((&capable).with_reversible_moves([1]).known_unsolvable().is_some());
    assert!((&capable).with_reversible_moves([0, 1]).known_unsolvable().is_none());
    assert!((&capable).with_further_starts([1]).known_unsolvable().is_none());
}

#[test]
fn the_name_of_restarts_tells_its_seed_from_its_table() {
    let name = |strategy: &dyn Strategy<Graph>| strategy.name();
    assert_eq!(name(&Restarts::with_seed(100)), "restarts:100");
    assert_eq!(name(&Restarts::default().with_table(100)), "restarts:0:100");
    for text in ["restarts:100", "restarts:0:100", "restarts:7:0"] {
        assert_eq!(text.parse::<Builtin>().unwrap().to_string(), text);
    }
}

/// Away from zero in either direction, where `n` and `-n` are alike and 2 is a trap.
struct Mirror;

impl SearchProblem for Mirror {
    type State = i32;
    type Action = i32;
    type Cost = u32;

    fn start(&self) -> i32 {
        -1
    }
    fn is_goal(&self, at: &i32) -> bool {
        at.abs() == 9
    }
    fn successors(&self, &at: &i32, out: &mut impl Successors<i32, i32, u32>) {
        assert_ne!(at.abs(), 2, "dead ends are not expanded");
        for by in [-2, 2, -1, 1].into_iter().filter(|by| (at + by).abs() <= 9) {
            out.step(by, at + by);
        }
    }
    fn is_dead_end(&self, at: &i32) -> bool {
        at.abs() == 2
    }
    fn canonical(&self, at: &i32) -> Option<i32> {
        Some(at.abs())
    }
}

#[test]
fn symmetric_states_are_searched_once_and_solutions_stay_real() {
    for strategy in forward_strategies() {
        let report = Search::new(&Mirror).run(strategy).unwrap();
        let solution = report.solution().unwrap();
        solution.verify(&Mirror).unwrap();
        assert_eq!((solution.actions().iter().sum::<i32>() - 1).abs(), 9, "{strategy}");
        assert!(report.stats.stored <= 10, "{strategy}");
    }
}

#[test]
fn states_need_not_be_send() {
    let shared = unit_problem(Rc::new(0), |n, out| out.step((), Rc::new(**n + 1)), |n| **n == 3);
    for strategy in forward_strategies() {
        assert_eq!(Search::new(&shared).run(strategy).unwrap().solution().unwrap().len(), 3);
    }
}
