//! One picture model for the terminal, SVG and the HTML page.

mod svg;
mod terminal;

use std::collections::BTreeMap;

/// A row and a column.
type Place = (usize, usize);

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
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    rows: usize,
    columns: usize,
    fills: Vec<Fill>,
    labels: BTreeMap<Place, String>,
    route: Vec<(f32, f32)>,
    links: Vec<[Place; 2]>,
}

impl Picture {
    /// A picture whose cells have the fills that `fill` gives for their places.
    pub fn new(rows: usize, columns: usize, fill: impl FnMut(Place) -> Fill) -> Self {
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let fills = places.map(fill).collect();
        Self { rows, columns, fills, labels: BTreeMap::new(), route: Vec::new(), links: Vec::new() }
    }

    /// Changes a cell's fill.
    pub fn set_fill(&mut self, (row, column): Place, fill: Fill) {
        if row < self.rows && column < self.columns {
            self.fills[row * self.columns + column] = fill;
        }
    }

    /// Writes on a cell.
    pub fn set_label(&mut self, place: Place, label: impl ToString) {
        if place.0 < self.rows && place.1 < self.columns {
            self.labels.insert(place, crate::report::printable(&label.to_string()));
        }
    }

    /// Extends the solution's line to the middle of these cells. Call it once for each state, so
    /// that the HTML page can step along it. Text leaves lines out.
    pub fn extend_route(&mut self, places: &[Place]) {
        let mean = |part: fn(&Place) -> usize| {
            places.iter().map(part).sum::<usize>() as f32 / places.len().max(1) as f32
        };
        self.route.push((mean(|place| place.0), mean(|place| place.1)));
    }

    /// Marks a solution that is on one cell at a time: its line, its cells, its start and its end.
    pub fn add_route(&mut self, places: impl IntoIterator<Item = Place>) {
        let mut places = places.into_iter().enumerate().peekable();
        while let Some((step, place)) = places.next() {
            let fill = if places.peek().is_some() { Fill::Route } else { Fill::Goal };
            self.set_fill(place, if step == 0 { Fill::Start } else { fill });
            self.extend_route(&[place]);
        }
    }

    /// Joins two cells by a thin line.
    pub fn add_link(&mut self, from: Place, to: Place) {
        self.links.push([from, to]);
    }

    pub(crate) fn area(&self) -> usize {
        self.fills.len()
    }

    fn rows(&self) -> impl Iterator<Item = (usize, &[Fill])> {
        self.fills.chunks(self.columns.max(1)).enumerate()
    }
}
