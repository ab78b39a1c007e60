//! Problems from textbooks and puzzle contests: `solve` or `find_any` on closures, against the
//! usual method written by hand.

mod any;
mod costs;
mod methods;
mod rewards;

use std::hash::Hash;
use std::ops::Range;

use statewalk::{Search, SearchProblem};

use super::{Case, CaseResult, Inputs};
use crate::measure::Measurement;

pub const CASES: &[(&str, Case)] = &[
    ("textbook memo, interval scheduling, 10,000 jobs", rewards::intervals),
    ("textbook memo, rod cutting, length 5,000", rewards::rod),
    ("textbook memo, assignment of 18 workers", rewards::assignment),
    ("textbook memo, 15 valves and two agents", rewards::valves),
    ("textbook memo, longest common subsequence", rewards::common_subsequence),
    ("textbook memo, knapsack without a bound", rewards::knapsack),
    ("textbook memo, knapsack with large weights", rewards::sparse_knapsack),
    ("textbook memo, longest increasing subsequence", rewards::increasing_subsequence),
    ("textbook memo, a path down a triangle", rewards::triangle),
    ("textbook memo, 20 trades of a share", rewards::trades),
    ("textbook memo, heaviest independent set", rewards::independent_set),
    ("textbook memo, a bridge of dominoes", rewards::dominoes),
    ("textbook recursion, seating 11 guests", rewards::seating),
    ("textbook recursion, robots that crack geodes", rewards::geodes),
    ("textbook memo, edit distance", costs::edit_distance),
    ("textbook memo, change for 200,000", costs::change),
    ("textbook memo, a tour of 17 cities", costs::tour),
    ("textbook memo, breaking 50,000 words into lines", costs::line_breaking),
    ("textbook memo, weighted tardiness of 18 jobs", costs::tardiness),
    ("textbook memo, weighted set cover", costs::set_cover),
    ("textbook Dijkstra, a cart that must turn", costs::cart),
    ("textbook Dijkstra, 14 people and a torch", costs::torch),
    ("textbook Dijkstra, the multiple with the least digit sum", costs::digit_sum),
    ("textbook BFS, Hanoi with four pegs", costs::hanoi),
    ("textbook BFS, lights out", costs::lights_out),
    ("textbook A*, a valley of blizzards", costs::blizzards),
    ("textbook find_any, an empty Sudoku", any::sudoku),
    ("textbook find_any, 24 queens", any::queens),
    ("textbook find_any, peg solitaire", any::pegs),
    ("textbook find_any, a number in an endless space", any::number),
];

/// A state that both sides can search.
trait State: Clone + Ord + Hash + Sync {}
impl<S: Clone + Ord + Hash + Sync> State for S {}

/// `total` turns our cost into the number that the `textbook` method gives.
fn measure<P: SearchProblem + Sync>(
    inputs: &Inputs,
    problem: P,
    total: impl Fn(P::Cost) -> u32 + Sync,
    textbook: impl Fn() -> Option<u32> + Sync,
) -> CaseResult {
    #[cfg(feature = "auto")]
    if inputs.races {
        return super::auto::race(inputs, &[problem]);
    }
    let ours = || Search::new(&problem).solve().ok()?.solution().map(|best| total(best.cost()));
    Ok(Measurement::take(inputs.schedule, ours, textbook))
}

/// `count` seeded numbers.
fn numbers(seed: u64, count: usize, range: Range<u32>) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.u32(range.clone())).collect()
}

/// The positions of the bits that are set.
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
