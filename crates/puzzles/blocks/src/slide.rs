//! The action: one piece slides.

use std::fmt;

use crate::piece::STRIDE;

/// A move of one piece. It prints as `2,0 right 3`, where `2,0` is the piece's top-left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl Slide {
    /// The row and column of the piece's top-left cell, before and after.
    pub fn cells(self) -> [(usize, usize); 2] {
        [self.from, self.to].map(|cell| (usize::from(cell) / STRIDE, usize::from(cell) % STRIDE))
    }

    /// The displacement in words, such as `down 1 right 1`.
    pub(crate) fn displacement(self) -> String {
        let [from, to] = self.cells();
        let legs = [(from.0, to.0, ["up", "down"]), (from.1, to.1, ["left", "right"])];
        let leg = |(from, to, names): (usize, usize, [&str; 2])| {
            (from != to).then(|| format!("{} {}", names[usize::from(to > from)], from.abs_diff(to)))
        };
        legs.into_iter().filter_map(leg).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(row, column), _] = self.cells();
        write!(f, "{row},{column} {}", self.displacement())
    }
}
