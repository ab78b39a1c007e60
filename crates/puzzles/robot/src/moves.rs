//! The robot's moves, and the tables that generate them without looking at the board.
//!
//! The robot has eight moves: four shifts and four turns. A turn toward one side needs the same two
//! free cells as a shift toward that side: it lands on one and sweeps the other. So four bits, one
//! for each side, decide all eight moves, and `Robot` computes them once for every pose. A pose is
//! an integer, to which each move adds a constant that depends only on the robot's orientation.
//!
//! Expanding a pose therefore takes one byte from a table, then a bit test and an addition for each
//! move. It needs no coordinates and no test for the edge of the board, and passing the bit to
//! `step_if` avoids a branch that random walls would make unpredictable.

use std::fmt;

use Direction::{Down, Left, Right, Up};

use crate::Cell;

/// A direction on the board as it is drawn, with row zero on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl Direction {
    /// The neighbour of `cell` in this direction. Past the top or left edge the coordinate wraps to
    /// `usize::MAX`, which is outside every board.
    #[inline]
    pub(crate) fn of(self, (row, column): Cell) -> Cell {
        match self {
            Up => (row.wrapping_sub(1), column),
            Down => (row.wrapping_add(1), column),
            Left => (row, column.wrapping_sub(1)),
            Right => (row, column.wrapping_add(1)),
        }
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Up => ("up", "top"),
            Down => ("down", "bottom"),
            Left => ("left", "left"),
            Right => ("right", "right"),
        }
    }
}

/// One move. It prints as `right` or `turn top end left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Both cells go one step.
    Shift(Direction),
    /// One end swings a quarter about the other.
    Turn {
        /// The end that swings.
        end: Direction,
        /// The side of the other end on which it lands.
        to: Direction,
    },
}

/// For each orientation, horizontal then vertical: the directions of the robot's two ends, then of
/// its two long sides.
pub(crate) const SIDES: [[Direction; 4]; 2] = [[Right, Left, Down, Up], [Down, Up, Right, Left]];

const fn moves_toward([front, back, flank, other_flank]: [Direction; 4]) -> [Move; 8] {
    [
        Move::Shift(front),
        Move::Shift(flank),
        Move::Shift(back),
        Move::Shift(other_flank),
        Move::Turn { end: back, to: flank },
        Move::Turn { end: front, to: flank },
        Move::Turn { end: back, to: other_flank },
        Move::Turn { end: front, to: other_flank },
    ]
}

/// The eight moves for each orientation.
pub(crate) const MOVES: [[Move; 8]; 2] = [moves_toward(SIDES[0]), moves_toward(SIDES[1])];

/// For each of the `MOVES`, the index in `SIDES` of the side that must be free.
pub(crate) const NEEDED_SIDE: [u8; 8] = [0, 2, 1, 3, 2, 2, 3, 3];

impl Move {
    /// The robot's cells after this move. Both pairs have the top or left cell first.
    pub(crate) fn landing(self, [first, second]: [Cell; 2]) -> [Cell; 2] {
        match self {
            Self::Shift(to) => [to.of(first), to.of(second)],
            Self::Turn { end, to } => {
                let pivot = if matches!(end, Up | Left) { second } else { first };
                if matches!(to, Up | Left) { [to.of(pivot), pivot] } else { [pivot, to.of(pivot)] }
            }
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shift(to) => f.pad(to.names().0),
            Self::Turn { end, to } => {
                f.pad(&format!("turn {} end {}", end.names().1, to.names().0))
            }
        }
    }
}
