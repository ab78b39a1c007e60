//! One picture model for the terminal, SVG and the HTML page.

mod budget;
mod coverage;
mod svg;
mod terminal;

use std::collections::BTreeMap;

pub(crate) use budget::PictureBudget;
pub(crate) use coverage::{Coverage, Levels, ramp};
pub(crate) use terminal::TEXT_BUDGET;

/// The estimated memory for one label: its entry in a B-tree that may be half full, and a short
/// text.
const LABEL_BYTES: usize = 112;

/// A row and a column.
pub(crate) type Place = (usize, usize);

/// What a cell of a [`Picture`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// Nothing is drawn.
    Blank,
    /// Open ground.
    Free,
    /// An obstacle.
    Wall,
    /// Ground that the solution crosses.
    Route,
    /// Where the solution begins, or what it moves.
    Start,
    /// Where the solution ends.
    Goal,
    /// A piece. Different numbers get different colours, as far as the palette goes.
    Piece(u8),
}

/// A grid of filled and labelled cells, with lines over it. It prints as text, and
/// [`to_svg`](Self::to_svg) gives an image. Places are a row and a column; those outside are
/// ignored.
///
/// ```
/// use statewalk_plugin::{Fill, Picture};
///
/// let mut picture = Picture::new(2, 3, |place| if place == (0, 1) { Fill::Wall } else { Fill::Free });
/// picture.set_label((1, 2), 7);
/// assert_eq!(picture.to_string(), ". # .\n. . 7\n");
/// ```
///
/// When a command asks a puzzle for a picture that is too large to show or to fit the memory limit,
/// the picture keeps only its size, and drawing on it costs next to nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    rows: usize,
    columns: usize,
    fills: Vec<Fill>,
    labels: BTreeMap<Place, String>,
    route: Vec<(f32, f32)>,
    links: Vec<[Place; 2]>,
    /// The cells that a search expanded, which only the SVG form shows.
    expanded: Option<Levels>,
    budget: PictureBudget,
    /// Whether the picture exceeded its budget, and so keeps only its size.
    is_omitted: bool,
}

impl Picture {
    /// A picture whose cells have the fills that `fill` gives for their places.
    pub fn new(rows: usize, columns: usize, fill: impl FnMut(Place) -> Fill) -> Self {
        let mut picture = Self::empty(rows, columns);
        let area = picture.area();
        let reserve = |picture: &mut Self| {
            area <= picture.budget.cells && picture.fills.try_reserve_exact(area).is_ok()
        };
        if picture.admit(area.saturating_mul(size_of::<Fill>()), reserve) {
            let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            picture.fills.extend(places.map(fill));
        }
        picture
    }

    /// Changes a cell's fill.
    pub fn set_fill(&mut self, (row, column): Place, fill: Fill) {
        if row < self.rows && column < self.columns && !self.is_omitted {
            self.fills[row * self.columns + column] = fill;
        }
    }

    /// Writes on a cell.
    pub fn set_label(&mut self, place: Place, label: impl ToString) {
        self.insert_label(place, &|| label.to_string());
    }

    fn insert_label(&mut self, place: Place, label: &dyn Fn() -> String) {
        if place.0 < self.rows && place.1 < self.columns && self.admit(LABEL_BYTES, |_| true) {
            self.labels.insert(place, crate::escape::printable(&label()));
        }
    }

    /// Extends the solution's line to the centre of these cells. Call it once for each state, so
    /// that the HTML page can step along the line. The text form does not show lines.
    pub fn extend_route(&mut self, places: &[Place]) {
        let mean = |part: fn(&Place) -> usize| {
            places.iter().map(part).sum::<usize>() as f32 / places.len().max(1) as f32
        };
        if self.budget.has_lines
            && self.admit(size_of::<(f32, f32)>(), |picture| reserve_one(&mut picture.route))
        {
            self.route.push((mean(|place| place.0), mean(|place| place.1)));
        }
    }

    /// Draws a path that occupies one cell at a time: its line, its cells, its start and its end.
    pub fn add_route(&mut self, places: impl IntoIterator<Item = Place>) {
        let mut places = places.into_iter().enumerate().peekable();
        while !self.is_omitted
            && let Some((step, place)) = places.next()
        {
            let fill = if places.peek().is_some() { Fill::Route } else { Fill::Goal };
            self.set_fill(place, if step == 0 { Fill::Start } else { fill });
            self.extend_route(&[place]);
        }
    }

    /// Joins two cells by a thin line.
    pub fn add_link(&mut self, from: Place, to: Place) {
        if self.budget.has_lines
            && self.admit(size_of::<[Place; 2]>(), |picture| reserve_one(&mut picture.links))
        {
            self.links.push([from, to]);
        }
    }

    pub(crate) fn set_expanded(&mut self, levels: Levels) {
        self.expanded = Some(levels);
    }

    pub(crate) fn size(&self) -> Place {
        (self.rows, self.columns)
    }

    /// Every cell with its fill.
    pub(crate) fn fills(&self) -> impl Iterator<Item = (Place, Fill)> {
        self.rows().flat_map(|(row, fills)| {
            fills.iter().enumerate().map(move |(column, &fill)| ((row, column), fill))
        })
    }

    /// The solution's line, as rows and columns.
    pub(crate) fn into_route(self) -> Vec<(f32, f32)> {
        self.route
    }

    pub(crate) fn area(&self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    pub(crate) fn is_omitted(&self) -> bool {
        self.is_omitted
    }

    /// Charges `bytes` to the budget and calls `reserve` to allocate them. If either fails, drops
    /// the picture's contents, marks it as omitted and returns false.
    fn admit(&mut self, bytes: usize, reserve: impl FnOnce(&mut Self) -> bool) -> bool {
        let fits = !self.is_omitted && bytes <= self.budget.bytes && reserve(self);
        if fits {
            self.budget.bytes -= bytes;
        } else {
            *self = Self { is_omitted: true, ..Self::empty(self.rows, self.columns) };
        }
        fits
    }

    fn empty(rows: usize, columns: usize) -> Self {
        let (fills, labels, route, links) = Default::default();
        Self {
            rows,
            columns,
            fills,
            labels,
            route,
            links,
            expanded: None,
            budget: PictureBudget::current(),
            is_omitted: false,
        }
    }

    fn rows(&self) -> impl Iterator<Item = (usize, &[Fill])> {
        self.fills.chunks(self.columns.max(1)).enumerate()
    }
}

/// Grows by an eighth and not by doubling, since a limit on address space counts unused capacity.
fn reserve_one<T>(items: &mut Vec<T>) -> bool {
    items.len() < items.capacity() || items.try_reserve_exact(items.len() / 8 + 64).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_over_its_budget_is_not_drawn() {
        let draw = |budget: PictureBudget| {
            let (mut fills, mut places) = (0, 0);
            let mut picture = budget.apply_to(|| {
                Picture::new(10, 100, |_| {
                    fills += 1;
                    Fill::Free
                })
            });
            picture.add_route((0..100).map(|column| (0, column)).inspect(|_| places += 1));
            picture.set_label((0, 0), 'A');
            (picture.is_omitted(), picture.fills.capacity(), fills, places)
        };
        assert_eq!(draw(PictureBudget::UNLIMITED), (false, 1000, 1000, 100));
        assert_eq!(draw(PictureBudget { cells: 999, ..PictureBudget::UNLIMITED }), (true, 0, 0, 0));
        // The cells and ten points fit. The eleventh does not, and the twelfth has been looked at.
        assert_eq!(
            draw(PictureBudget { bytes: 2080, ..PictureBudget::UNLIMITED }),
            (true, 0, 1000, 12)
        );
        assert!(!Picture::new(10, 100, |_| Fill::Free).is_omitted());
    }
}
