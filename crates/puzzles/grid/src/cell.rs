//! Cells of a map, and the steps between them.
//!
//! A search needs a cell in two forms: its row-major number, to index tables, and its x and y, for
//! the heuristic. Converting between them takes a multiplication or a division, so a `Cell` holds
//! both in one word. A step changes each field by a constant, so one addition of a `Shift` updates
//! all three.
//!
//! The map has a border of walls, one cell wide. Every neighbour of a cell on the map therefore
//! exists: a step needs no test for the edge, and no field overflows into the next.

use std::fmt;

use crate::Length;

/// An x (the column) and a y (the row), from zero.
pub type Point = (usize, usize);

/// A cell of a map; [`point`](Self::point) gives its coordinates.
// From the lowest bit: the cell's number in 32 bits, then x and y in 16 bits each. All three count
// the border, and the number is always `y * stride + x`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u64);

impl Cell {
    #[inline(always)]
    pub(crate) fn new(x: u32, y: u32, stride: usize) -> Self {
        Self(u64::from(y << 16 | x) << 32 | u64::from(y * stride as u32 + x))
    }

    #[inline(always)]
    pub(crate) fn number(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub(crate) fn coords(self) -> Coords {
        Coords { x: (self.0 >> 32) as u16, y: (self.0 >> 48) as u16 }
    }

    #[inline(always)]
    pub(crate) fn shifted(self, Shift(by): Shift) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    /// Its x and y.
    pub fn point(self) -> Point {
        (usize::from(self.coords().x) - 1, usize::from(self.coords().y) - 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cell").field(&self.point()).finish()
    }
}

/// The amount to add to a packed `Cell` to step in one direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift(i64);

impl Shift {
    pub fn new(direction: Direction, stride: usize) -> Self {
        let (across, down) = direction.offset();
        Self(i64::from(down) * (1 << 48 | stride as i64) + i64::from(across) * (1 << 32 | 1))
    }
}

/// A cell's coordinates, counting the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Coords {
    pub x: u16,
    pub y: u16,
}

impl Coords {
    /// The change in x and in y from here to `other`.
    #[inline(always)]
    pub fn offset_to(self, other: Self) -> (i32, i32) {
        (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y))
    }

    /// The octile distance to `other`.
    #[inline(always)]
    pub fn distance(self, other: Self) -> Length {
        let (across, down) = self.offset_to(other);
        Length::octile(across.unsigned_abs(), down.unsigned_abs())
    }

    #[inline(always)]
    pub fn toward(self, direction: Direction, steps: u32) -> Self {
        let (across, down) = direction.offset();
        let shifted = |from: u16, by: i32| (i32::from(from) + by * steps as i32) as u16;
        Self { x: shifted(self.x, across), y: shifted(self.y, down) }
    }
}

/// One of the eight steps. It prints as `up` or `down-left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(pub(crate) u8);

impl Direction {
    /// Clockwise from the right; the odd ones are diagonal.
    pub(crate) const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The change in x and in y that this step makes.
    #[inline(always)]
    pub const fn offset(self) -> (i32, i32) {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][self.0 as usize % 8]
    }

    /// This direction turned clockwise by `eighths` times 45 degrees.
    #[inline(always)]
    pub(crate) fn turned(self, eighths: u8) -> Self {
        Self((self.0 + eighths) % 8)
    }

    #[inline(always)]
    pub(crate) fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub(crate) fn length(self) -> Length {
        if self.is_diagonal() { Length::DIAGONAL } else { statewalk::Cost::ONE }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            ["right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"];
        f.pad(names[usize::from(self.0)])
    }
}
