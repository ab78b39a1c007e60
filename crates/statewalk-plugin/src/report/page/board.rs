//! A board with the cells that a search expanded. The page's script paints it from one character
//! for each block, which is far shorter than any SVG.

use maud::{Markup, html};

use crate::draw::{Levels, PictureBudget};
use crate::report::AnySolution;
use crate::{Fill, Picture};

/// Level zero is this character, and the others follow it. None of them needs escaping.
const FIRST_LEVEL: u8 = b'?';
pub(super) const LEVELS: u8 = b'~' - FIRST_LEVEL;
/// A longer route is thinned out.
const MAX_ROUTE_POINTS: usize = 2500;
/// Replaying more states than this, for a puzzle that draws no route, may take long.
const MAX_REPLAYED_STEPS: usize = 100_000;

/// A row and a column, of a cell's corner or between cells.
pub(super) type Point = (f32, f32);

/// What lies beneath the expanded cells.
pub(super) struct Ground {
    blocks: String,
    start: Option<Point>,
    goal: Option<Point>,
}

impl Ground {
    /// Each block of `scale` by `scale` cells shows the kind that most of them have.
    pub fn new(picture: &Picture, scale: usize, has_goal: bool) -> Self {
        let (rows, columns) = picture.size();
        let columns = columns.div_ceil(scale);
        let mut counts = vec![[0_u32; 4]; rows.div_ceil(scale) * columns];
        let mut ground = Self { blocks: String::new(), start: None, goal: None };
        for ((row, column), fill) in picture.fills() {
            let kind = match fill {
                Fill::Wall => 1,
                Fill::Piece(_) => 2,
                Fill::Blank => 3,
                _ => 0,
            };
            counts[row / scale * columns + column / scale][kind] += 1;
            match fill {
                Fill::Start => ground.start = ground.start.or(Some((row as f32, column as f32))),
                Fill::Goal if has_goal => ground.goal = Some((row as f32, column as f32)),
                _ => {}
            }
        }
        let commonest = |counts: &[u32; 4]| (0..4).max_by_key(|&kind| counts[kind]).unwrap_or(0);
        ground.blocks =
            counts.iter().map(|counts| ['.', '#', '~', '_'][commonest(counts)]).collect();
        ground
    }

    pub fn blocks(&self) -> &str {
        &self.blocks
    }
}

/// The line of a solution: the one that the puzzle draws, or else through the cells of its states.
pub(super) fn route(solution: &dyn AnySolution, budget: PictureBudget) -> Vec<Point> {
    let mut points = solution.picture(budget).map(Picture::into_route).unwrap_or_default();
    if points.is_empty() && solution.steps() <= MAX_REPLAYED_STEPS {
        let mut line = Picture::new(0, 0, |_| Fill::Blank);
        solution.cells(&mut |places| {
            if !places.is_empty() {
                line.extend_route(places);
            }
        });
        points = line.into_route();
    }
    let stride = points.len().div_ceil(MAX_ROUTE_POINTS).max(1);
    let last = points.last().filter(|_| stride > 1);
    points.iter().step_by(stride).chain(last).copied().collect()
}

/// The search ended after `expanded` states, and its `route` shows from then on.
pub(super) fn board(
    (levels, expanded): (&Levels, u64),
    route: &[Point],
    ground: Option<&Ground>,
    name: &str,
) -> Markup {
    let (columns, rows) = (levels.columns, levels.blocks.len() / levels.columns.max(1));
    let blocks =
        String::from_iter(levels.blocks.iter().map(|level| char::from(FIRST_LEVEL + level)));
    let ends = Vec::from_iter(levels.ends.iter().map(u32::to_string)).join(" ");
    let line =
        Vec::from_iter(route.iter().map(|(row, column)| format!("{column},{row}"))).join(" ");
    let start = route.first().copied().or(ground.and_then(|ground| ground.start));
    let goal = route.last().copied().or(ground.and_then(|ground| ground.goal));
    let view = format!("-0.5 -0.5 {} {}", columns * levels.scale, rows * levels.scale);
    html! {
        div.board role="img" aria-label={ "The cells that " (name) " expanded, and its solution" }
            style={ "aspect-ratio:" (columns) "/" (rows) ";max-width:" (70 * columns / rows.max(1) + 1) "vh" } {
            canvas width=(columns) height=(rows) data-blocks=(blocks) data-ends=(ends) data-expanded=(expanded) {}
            svg viewBox=(view) {
                polyline.route points=(line) {}
                @for (class, point) in [("start", start), ("goal", goal)] {
                    @if let Some((row, column)) = point {
                        path class=(class) d={ "M" (column) " " (row) "h0" } {}
                    }
                }
            }
        }
    }
}
