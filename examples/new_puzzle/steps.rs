//! Times the puzzle before and after each capability.

use statewalk::strategies::{AStar, Bfs, IdaStar};
use statewalk::{Comparison, SearchProblem, Strategy, unit_problem};

use crate::rules::{Pancakes, Stack};

const SHORT: [u8; 10] = [2, 5, 8, 10, 4, 7, 1, 9, 3, 6];
const TALL: [u8; 30] = [
    14, 3, 27, 9, 21, 30, 6, 17, 1, 24, 12, 19, 5, 29, 10, 22, 2, 16, 26, 8, 13, 28, 4, 20, 11, 25,
    7, 18, 15, 23,
];

/// The puzzle with only its three required methods.
fn plain(pancakes: &Pancakes) -> impl SearchProblem<State = Stack, Cost = u32> {
    unit_problem(
        pancakes.start,
        |stack, out| {
            for flipped in 2..=pancakes.height {
                let mut next = *stack;
                next[..flipped].reverse();
                out.step(flipped, next);
            }
        },
        |stack| stack.is_sorted(),
    )
}

fn guided(pancakes: &Pancakes) -> impl SearchProblem {
    plain(pancakes).with_heuristic(|stack| pancakes.heuristic(stack))
}

fn row<P: SearchProblem>(step: &str, problem: &P, strategy: impl Strategy<P>) {
    for trial in Comparison::new(problem).with(strategy).run().trials {
        let report = trial.result.expect("the puzzle is sound");
        let (stats, name) = (report.stats, trial.strategy);
        println!(
            "{step:<28} {name:<8} {:>8} expanded {:>7} KiB {:>8.1?}  {}",
            stats.expanded,
            stats.peak_bytes / 1024,
            stats.elapsed,
            report.outcome
        );
    }
}

pub fn measure() {
    let [short, tall] =
        [&SHORT[..], &TALL].map(|sizes| Pancakes::new(sizes).expect("a whole stack"));
    row("10 pancakes, three methods", &plain(&short), Bfs);
    row("10 pancakes, index", &short, Bfs);
    row("10 pancakes, heuristic", &guided(&short), AStar);
    row("30 pancakes, heuristic", &guided(&tall), IdaStar);
    row("30 pancakes, walker", &tall, IdaStar);
}
