//! What users write: closures over plain tuples. Both sides get their successors from the same
//! iterator.

pub mod all_paths;
pub mod distances;
pub mod everyday;
pub mod fifteen;
pub mod floods;
pub mod maps;
pub mod medium;
pub mod network;
pub mod one_map;
pub mod one_path;
pub mod own_strategy;
pub mod verifying;

use statewalk::{Cost, SearchProblem, problem};

use maps::Point;

pub const ORIGIN: Point = (0, 0);

/// Ours in the form that the README shows, where the closure pushes its successors.
pub fn pushing<S: Clone + Eq + std::hash::Hash, C: Cost, I: Iterator<Item = (S, C)>>(
    start: S,
    steps: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> impl SearchProblem<Action = (), State = S, Cost = C> {
    problem(
        start,
        move |state, out| {
            for (next, cost) in steps(state) {
                out.push((), next, cost);
            }
        },
        is_goal,
    )
}

fn sound<T, E: std::fmt::Debug>(result: Result<T, E>) -> T {
    result.expect("the benchmark's problems are sound")
}
