//! The robot's moves, and the cells that each needs.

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
    /// The neighbour of `cell`. Off the top or left edge it wraps to a cell on no board.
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

/// For a robot along a row and for one along a column: its two ends, then its two flanks.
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

pub(crate) const MOVES: [[Move; 8]; 2] = [moves_toward(SIDES[0]), moves_toward(SIDES[1])];

/// Which of the `SIDES` each move needs open. A turn sweeps just the cells that a shift there would
/// land on.
pub(crate) const NEEDED_SIDE: [u8; 8] = [0, 2, 1, 3, 2, 2, 3, 3];

impl Move {
    /// Where the robot ends up. Its cells are given and returned top or left first.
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
