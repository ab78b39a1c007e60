//! Solutions to step through on the page.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use maud::html;

use super::{Answer, AnySolution, plain};
use crate::draw::PictureBudget;
use crate::escape::printable;

/// The page shows the solutions of at most this many instances.
const MAX_SOLUTIONS: usize = 12;
/// The page shows at most this many steps of a solution.
const MAX_STEPS: usize = 5000;
/// Each state gets its own picture if all of them together have at most this many cells. Otherwise
/// a mark moves along the solution's line in a single picture.
const MAX_FRAME_CELLS: usize = 30_000;
const MAX_PICTURE_CELLS: usize = 1 << 20;
/// A picture may always take this much, which the margin above the memory limit covers.
const LEAST_PICTURE_BYTES: usize = 4 << 20;

/// The page's solutions. They are spooled to a temporary file, because they come after the tables
/// and may be too large to keep in memory.
pub(crate) struct Steppers {
    file: File,
    count: usize,
    /// An error is kept here until the page is written, so that the other results are not lost.
    spooled: io::Result<()>,
}

impl Steppers {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, count: 0, spooled: Ok(()) })
    }

    pub fn is_full(&self) -> bool {
        self.count == MAX_SOLUTIONS || self.spooled.is_err()
    }

    /// Adds the cheapest of one instance's solutions. Its picture may take `spare_bytes`.
    pub fn add(&mut self, instance: &str, answers: &[Answer<'_>], spare_bytes: usize) {
        let solutions = answers
            .iter()
            .filter_map(|answer| Some((&answer.strategy, answer.solution.as_deref()?)));
        let cost = |solution: &dyn AnySolution| {
            solution.cost().as_f64().unwrap_or(solution.steps() as f64)
        };
        let best = solutions.min_by(|one, other| cost(one.1).total_cmp(&cost(other.1)));
        let Some((strategy, solution)) = best else { return };
        let budget = PictureBudget {
            cells: MAX_PICTURE_CELLS,
            bytes: spare_bytes.max(LEAST_PICTURE_BYTES),
            has_lines: true,
        };
        let mut out = BufWriter::new(&self.file);
        self.spooled = write_stepper(&mut out, &printable(instance), strategy, solution, budget)
            .and_then(|()| out.flush());
        self.count += 1;
    }

    pub(super) fn write(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.spooled?;
        if self.count > 0 {
            write!(out, r#"<h2>Solutions</h2><div class="solutions">"#)?;
            self.file.rewind()?;
            io::copy(&mut self.file, out)?;
            write!(out, "</div>")?;
        }
        Ok(())
    }
}

fn write_stepper(
    out: &mut dyn Write,
    instance: &str,
    strategy: &str,
    solution: &dyn AnySolution,
    budget: PictureBudget,
) -> io::Result<()> {
    let steps = solution.steps().min(MAX_STEPS);
    let heading = html! {
        h3 { "Instance " (instance) ": cost " (plain(&solution.cost())) ", by " (strategy) }
    };
    write!(out, r#"<section class="solution">{}<div class="pictures">"#, heading.0)?;
    write_pictures(out, solution, budget)?;
    let controls = html! {
        div.controls {
            button.back { "Back" }
            input type="range" min="0" max=(steps) value="0" aria-label="Step";
            button.next { "Next" }
        }
    };
    write!(out, "</div>{}<ol>", controls.0)?;
    let moves = std::iter::once("start".to_owned()).chain(solution.moves());
    for (step, (action, state)) in moves.zip(solution.path()).take(steps + 1).enumerate() {
        let item = html! {
            li { (step) " of " (solution.steps()) ": " b { (printable(&action)) } " " code { (plain(&state)) } }
        };
        write!(out, "{}", item.0)?;
    }
    write!(out, "</ol>")?;
    if steps < solution.steps() {
        write!(out, "<p>Only the first {steps} steps are here.</p>")?;
    }
    write!(out, "</section>")
}

fn write_pictures(
    out: &mut dyn Write,
    solution: &dyn AnySolution,
    budget: PictureBudget,
) -> io::Result<()> {
    let max_area = MAX_FRAME_CELLS / (solution.steps() + 1);
    // With more steps than cells no frame can be shown, and replaying the states may be expensive.
    if max_area > 0 {
        let mut frames = budget.apply_to(|| solution.frames());
        let mut frames = std::iter::from_fn(|| budget.apply_to(|| frames.next())).peekable();
        if frames.peek().is_some_and(|frame| frame.area() <= max_area) {
            return frames.try_for_each(|frame| write!(out, "{}", frame.svg()));
        }
    }
    match solution.picture(budget) {
        Some(picture) if !picture.is_omitted() => write!(out, "{}", picture.svg()),
        Some(picture) if picture.area() > budget.cells => {
            write!(out, "<p>The picture is too large to show.</p>")
        }
        Some(_) => write!(out, "<p>The picture does not fit the memory limit.</p>"),
        None => Ok(()),
    }
}
