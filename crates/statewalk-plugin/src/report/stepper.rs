//! A solution to step through on the page.

use maud::{Markup, PreEscaped, html};

use super::{AnySolution, plain, printable};

/// A longer solution can be stepped through this far.
const MAX_STEPS: usize = 5000;
/// Up to this many cells in all, each state is drawn. Beyond, a mark moves along the solution's
/// line.
const MAX_FRAME_CELLS: usize = 30_000;
const MAX_PICTURE_CELLS: usize = 1 << 20;

pub(super) fn stepper(instance: &str, strategy: &str, solution: &dyn AnySolution) -> Markup {
    let steps = solution.steps().min(MAX_STEPS);
    let mut frames = solution.frames().peekable();
    let few_enough =
        frames.peek().is_some_and(|frame| frame.area() * (solution.steps() + 1) <= MAX_FRAME_CELLS);
    let pictures: Vec<_> = match few_enough {
        true => frames.collect(),
        false => solution
            .picture()
            .filter(|picture| picture.area() <= MAX_PICTURE_CELLS)
            .into_iter()
            .collect(),
    };
    let moves = std::iter::once("start".to_owned()).chain(solution.moves());
    html! {
        section.solution {
            h3 { "Instance " (instance) ": cost " (plain(&solution.cost())) ", by " (strategy) }
            div.pictures { @for picture in pictures { (PreEscaped(picture.to_svg())) } }
            div.controls {
                button.back { "Back" }
                input type="range" min="0" max=(steps) value="0" aria-label="Step";
                button.next { "Next" }
            }
            ol {
                @for (step, (action, state)) in moves.zip(solution.path()).take(steps + 1).enumerate() {
                    li { (step) " of " (solution.steps()) ": " b { (printable(&action)) } " " code { (plain(&state)) } }
                }
            }
            @if steps < solution.steps() {
                p { "Only the first " (steps) " steps are here." }
            }
        }
    }
}
