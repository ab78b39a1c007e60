//! Solutions to step through on the page.

use std::fmt::{self, Display, Write};

use maud::{Markup, PreEscaped, html};

use crate::draw::PictureBudget;
use crate::escape::printable;
use crate::report::{AnySolution, Row, plain};

/// The page shows the solutions of at most this many instances, and no further one once they take
/// this much of it.
const MAX_SOLUTIONS: usize = 12;
const MAX_BYTES: usize = 700_000;
/// What one solution's pictures may take, and its list of steps.
const MAX_PICTURE_BYTES: usize = 500_000;
const MAX_STEP_BYTES: usize = 300_000;
/// Each state gets its own picture if all of them together have at most this many cells. Otherwise
/// a mark moves along the solution's line in a single picture.
const MAX_FRAME_CELLS: usize = 15_000;
const MAX_PICTURE_CELLS: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Steppers {
    markup: String,
    count: usize,
}

impl Steppers {
    /// Adds the best of one instance's `solutions`, of which each row has one or none. Its picture
    /// may take `spare_bytes`.
    pub fn add(
        &mut self,
        rows: &[Row],
        solutions: &[Option<&dyn AnySolution>],
        spare_bytes: usize,
    ) {
        if self.count == MAX_SOLUTIONS || self.markup.len() > MAX_BYTES {
            return;
        }
        let found =
            rows.iter().zip(solutions).filter_map(|(row, solution)| Some((row, (*solution)?)));
        // A total that is no number cannot be ranked here, but its guarantee can.
        let rank = |&(row, solution): &(&Row, &dyn AnySolution)| match solution.cost().as_f64() {
            Some(total) => {
                if row.is_reward {
                    -total
                } else {
                    total
                }
            }
            None => f64::from(!matches!(solution.guarantee(), statewalk::Guarantee::Cheapest)),
        };
        if let Some((row, solution)) = found.min_by(|one, other| rank(one).total_cmp(&rank(other)))
        {
            let budget =
                PictureBudget { cells: MAX_PICTURE_CELLS, ..PictureBudget::within(spare_bytes) };
            self.markup += &stepper(row, solution, budget).0;
            self.count += 1;
        }
    }

    pub(super) fn section(&self) -> Markup {
        html! {
            @if self.count > 0 {
                h2 { "Solutions" }
                div.solutions { (PreEscaped(&self.markup)) }
            }
        }
    }
}

fn stepper(row: &Row, solution: &dyn AnySolution, budget: PictureBudget) -> Markup {
    let moves = std::iter::once("start".to_owned()).chain(solution.moves());
    let (mut items, mut steps) = (String::new(), 0);
    for (step, (action, state)) in moves.zip(solution.path()).enumerate() {
        let item = html! {
            li { (step) " of " (solution.steps()) ": " b { (printable(&action)) } " " code { (plain(&state)) } }
        };
        if items.len() + item.0.len() > MAX_STEP_BYTES {
            break;
        }
        items += &item.0;
        steps = step;
    }
    html! {
        section.solution {
            h3 {
                "Instance " (row.instance) ": " (if row.is_reward { "reward " } else { "cost " })
                (plain(&solution.cost())) ", by " (row.score.name)
            }
            div.pictures { (pictures(solution, budget)) }
            div.controls {
                button.back { "Back" }
                input type="range" min="0" max=(steps) value="0" aria-label="Step";
                button.next { "Next" }
            }
            ol { (PreEscaped(items)) }
            @if steps < solution.steps() { p { "Only the first " (steps) " steps are here." } }
        }
    }
}

fn pictures(solution: &dyn AnySolution, budget: PictureBudget) -> Markup {
    let max_area = MAX_FRAME_CELLS / (solution.steps() + 1);
    // With more steps than cells no frame can be shown, and replaying the states may be expensive.
    if max_area > 0 {
        let mut frames = budget.apply_to(|| solution.frames());
        let mut frames = std::iter::from_fn(|| budget.apply_to(|| frames.next())).peekable();
        let mut text = Bounded::default();
        if frames.peek().is_some_and(|frame| frame.area() <= max_area)
            && frames.all(|frame| text.takes(frame.svg()))
        {
            return PreEscaped(text.0);
        }
    }
    let Some(picture) = solution.picture(budget) else { return html! {} };
    let mut text = Bounded::default();
    if picture.is_omitted() && picture.area() <= budget.cells {
        html! { p { "The picture does not fit the memory limit." } }
    } else if !picture.is_omitted() && text.takes(picture.svg()) {
        PreEscaped(text.0)
    } else {
        html! { p { "The picture is too large for this page. " code { "solve --svg" } " draws it." } }
    }
}

/// Text that refuses to grow beyond what pictures may take.
#[derive(Default)]
struct Bounded(String);

impl Bounded {
    fn takes(&mut self, text: impl Display) -> bool {
        write!(self, "{text}").is_ok()
    }
}

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = self.0.len() + text.len() <= MAX_PICTURE_BYTES;
        fits.then(|| self.0.push_str(text)).ok_or(fmt::Error)
    }
}
