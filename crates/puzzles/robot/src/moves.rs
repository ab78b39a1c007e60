//! The robot's moves, and the cells that each needs.

use std::fmt;

use Direction::{Down, Left, Right, Up};

use crate::Cell;

/// A direction on the board as it is drawn, with row zero on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the meaning")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

pub(crate) const SIDES: [Direction; 4] = [Up, Down, Left, Right];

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

const fn moves_across(ends: [Direction; 2], sides: [Direction; 2]) -> [Move; 8] {
    [
        Move::Shift(Right),
        Move::Shift(Down),
        Move::Shift(Left),
        Move::Shift(Up),
        Move::Turn { end: ends[0], to: sides[0] },
        Move::Turn { end: ends[1], to: sides[0] },
        Move::Turn { end: ends[0], to: sides[1] },
        Move::Turn { end: ends[1], to: sides[1] },
    ]
}

/// The moves of a robot that lies along a row, then of one that lies along a column.
pub(crate) const MOVES: [[Move; 8]; 2] =
    [moves_across([Left, Right], [Down, Up]), moves_across([Up, Down], [Right, Left])];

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

    /// The side that must be open. A turn sweeps just the cells that a shift there would land on.
    #[inline]
    pub(crate) fn side(self) -> usize {
        let (Self::Shift(to) | Self::Turn { to, .. }) = self;
        to as usize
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
