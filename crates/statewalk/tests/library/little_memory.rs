//! The IDA* to which `solve` changes, which sees states and costs through trait objects.

use std::cell::Cell;
use std::fmt::Debug;
use std::hash::Hash;
use std::rc::Rc;

use statewalk::strategies::{AStar, Auto};
use statewalk::{Cost, Error, Guarantee, Outcome, ReportOf, Search, SearchProblem, Stop, problem};

const LIMIT: usize = 100_000;
const GOAL: u64 = (1 << 12) - 1;

/// A binary tree whose nodes are numbered from 1. A step to the right costs more, and the goal is
/// eleven of those away.
fn tree<S: Clone + Eq + Hash, C: Cost>(
    (state, number): (impl Fn(u64) -> S, impl Fn(&S) -> u64 + Copy),
    costs: impl Fn(u64) -> [C; 2],
) -> impl SearchProblem<Action = char, State = S, Cost = C> {
    problem(
        state(1),
        move |at, out| {
            let (twice, [left, right]) = (number(at).saturating_mul(2), costs(number(at)));
            out.extend([('l', state(twice), left), ('r', state(twice | 1), right)]);
        },
        move |at| number(at) == GOAL,
    )
}

fn numbers<C: Cost>(
    costs: impl Fn(u64) -> [C; 2],
) -> impl SearchProblem<Action = char, State = u64, Cost = C> {
    tree((|number| number, |&number: &u64| number), costs)
}

fn assert_fell_back<P: SearchProblem>(report: &ReportOf<P>) {
    assert_eq!(report.choice.unwrap().reason, "the states did not fit in memory");
    assert!(report.stats.peak_bytes <= LIMIT as u64);
}

fn assert_as_astar<P: SearchProblem<Action = char, State: Debug>>(problem: &P) {
    let report = Search::new(problem).memory_limit(LIMIT).solve().unwrap();
    assert_fell_back::<P>(&report);
    assert_eq!(report.outcome, Search::new(problem).run(AStar).unwrap().outcome);
    assert_eq!(report.solution().unwrap().guarantee(), Guarantee::Cheapest);
    report.solution().unwrap().verify_actions(problem).unwrap();
}

#[test]
fn states_of_any_size_and_alignment_give_the_solution_of_astar() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[repr(align(64))]
    struct Aligned(u64);

    let (costs, word) = (|_| [2_u32, 3], String::from("borrowed"));
    assert_as_astar(&tree((|n| [n; 9], |s: &[u64; 9]| s[8]), costs));
    assert_as_astar(&tree((Aligned, |s: &Aligned| s.0), costs));
    assert_as_astar(&tree((|n| n.to_string(), |s: &String| s.parse().unwrap()), costs));
    assert_as_astar(&tree((|n| (n, word.as_str()), |s: &(u64, &str)| s.0), costs));
}

#[test]
fn costs_of_any_type_give_the_solution_of_astar() {
    assert_as_astar(&numbers(|_| [2_i8, 3]));
    assert_as_astar(&numbers(|_| [2_u64 << 55, (3 << 55) + 1]));
    assert_as_astar(&numbers(|_| [0.2_f64, 0.3]));
    assert_as_astar(&numbers(|_| [(0_u8, 2_u8), (0, 3)]));
    // In f64, this estimate would seem to exceed the sum of the steps.
    let rest = |&n: &u64| if n == 1 { (0..11).map(|_| 0.3_f32).sum() } else { 0.0 };
    assert_as_astar(&numbers(|_| [0.2_f32, 0.3]).with_heuristic(rest));
}

#[test]
fn every_state_is_dropped_also_after_a_stop() {
    let shared = Rc::new(());
    let states = (|n| (n, shared.clone()), |s: &(u64, Rc<()>)| s.0);
    let problem = tree(states, |_| [2_u32, 3]).with_heap_bytes(|_| 0);
    let report = Search::new(&problem).memory_limit(LIMIT).node_limit(6000).solve().unwrap();
    assert_eq!(report.choice.unwrap().strategy, "idastar");
    assert!(matches!(report.best_bound, Some(1..=33)));
    drop((report, problem));
    assert_eq!(Rc::strong_count(&shared), 1);
}

#[test]
fn faults_that_only_idastar_meets_are_reported_in_the_real_types() {
    let solve = |at: [i32; 2], estimate: i32| {
        let problem = numbers(move |n| if n == GOAL / 2 { at } else { [2, 3] });
        let problem = problem.with_heuristic(|&n| if n == GOAL / 2 { estimate } else { 0 });
        Search::new(&problem).memory_limit(LIMIT / 4).solve().unwrap_err()
    };
    assert!(matches!(solve([2, -3], 0), Error::InvalidCost(cost) if cost == "-3"));
    assert!(matches!(solve([2, 3], -1), Error::InvalidEstimate(estimate) if estimate == "-1"));
    // The goal is just beyond what a u8 holds, and then there is none in a space without end.
    for is_cut_off in [false, true] {
        let too_costly = numbers(|_| [23_u8, 24]).with_dead_ends(|&n| is_cut_off && n == GOAL);
        let error = Search::new(&too_costly).memory_limit(LIMIT / 4).solve().unwrap_err();
        assert!(matches!(error, Error::CostOverflow { cost_type: "u8", .. }), "{error}");
    }
}

#[test]
fn observers_turns_starts_and_symmetry_work() {
    let (tree, seen) = (numbers(|_| [2_u32, 3]), Cell::new(0));
    let search = Search::new(&tree).memory_limit(LIMIT).on_expand(|_| seen.set(seen.get() + 1));
    assert_eq!(search.solve().unwrap().stats.expanded, seen.get());

    let mut search = Search::new(&tree).memory_limit(LIMIT).node_limit(500).begin(Auto).unwrap();
    let last = std::iter::repeat_with(|| search.resume().unwrap())
        .find(|report| report.outcome != Outcome::Stopped(Stop::NodeLimit(500)));
    assert_eq!(last.unwrap().solution().unwrap().cost(), 33);

    assert_as_astar(&numbers(|_| [2_u32, 3]).with_further_starts([2]).with_dead_ends(|&n| n == 4));
    // The flag changes with every step, and makes no difference.
    let flagged = (|n: u64| (n, n.ilog2() % 2), |s: &(u64, u32)| s.0);
    assert_as_astar(&self::tree(flagged, |_| [2_u32, 3]).with_symmetry(|&(n, _)| (n, 0)));
}
