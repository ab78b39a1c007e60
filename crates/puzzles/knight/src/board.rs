//! The board.
//!
//! Inside the crate a square is identified by its slot: its row-major number on the board with a
//! margin around it. A jump then adds a constant to the slot. The margin counts as visited, so a
//! jump needs no test for the edge.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use crate::{Jump, Square};

/// The most squares that a board may have.
const MAX_SQUARES: usize = 1 << 27;
/// The width of the margin. Every jump off the board lands in it.
const MARGIN: usize = 2;

/// Why a board or square is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KnightError {
    /// This text is not a board size.
    #[error("{0:?} is no board size; write 8 or 5x6")]
    NotASize(String),
    /// A side is zero, or every square is a hole.
    #[error("the board has no squares")]
    Empty,
    /// The board has more than 2²⁷ squares.
    #[error("the board has more than {MAX_SQUARES} squares")]
    TooLarge,
    /// A square is not on the board.
    #[error("square {square:?} is outside the {rows}x{columns} board")]
    Outside {
        /// The square.
        square: Square,
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        columns: usize,
    },
    /// A tour cannot begin or end on this hole.
    #[error("square {0:?} is a hole")]
    Hole(Square),
}

/// A rectangular board, perhaps with holes. It parses from `8` or `5x6`, rows first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// What each jump adds to a slot, with wrapping.
    offsets: [usize; 8],
    /// Sorted, without duplicates.
    holes: Arc<[Square]>,
}

impl Board {
    /// The full board of this size.
    ///
    /// # Errors
    /// If a side is zero or the board is too large.
    pub fn new(rows: usize, columns: usize) -> Result<Self, KnightError> {
        match rows.saturating_mul(columns) {
            0 => Err(KnightError::Empty),
            1..=MAX_SQUARES => {
                let stride = (columns + MARGIN) as isize;
                let offsets = Jump::ALL
                    .map(Jump::offset)
                    .map(|(down, right)| (down * stride + right) as usize);
                Ok(Self { rows, columns, offsets, holes: Arc::default() })
            }
            _ => Err(KnightError::TooLarge),
        }
    }

    /// The same rectangle with these holes in place of any that it had.
    ///
    /// # Errors
    /// If a hole is outside the board, or no square would be left.
    pub fn with_holes(self, holes: impl IntoIterator<Item = Square>) -> Result<Self, KnightError> {
        let mut holes: Vec<_> = holes.into_iter().collect();
        holes.sort_unstable();
        holes.dedup();
        holes.iter().try_for_each(|&hole| self.check_inside(hole))?;
        if holes.len() == self.rows * self.columns {
            return Err(KnightError::Empty);
        }
        Ok(Self { holes: holes.into(), ..self })
    }

    /// Whether a tour must visit `square`.
    pub fn contains(&self, square: Square) -> bool {
        self.check(square).is_ok()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.holes.is_empty()
    }

    pub(crate) fn hole_slots(&self) -> impl Iterator<Item = usize> {
        self.holes.iter().map(|&hole| self.slot(hole))
    }

    /// The slots of each row, holes included.
    pub(crate) fn row_slots(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.rows).map(|row| self.slot((row, 0))..self.slot((row, self.columns)))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// How many squares a tour visits.
    pub fn square_count(&self) -> usize {
        self.rows * self.columns - self.holes.len()
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let all = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)));
        all.filter(|square| self.holes.binary_search(square).is_err())
    }

    pub(crate) fn check(&self, square: Square) -> Result<(), KnightError> {
        self.check_inside(square)?;
        self.holes.binary_search(&square).map_or(Ok(()), |_| Err(KnightError::Hole(square)))
    }

    fn check_inside(&self, square: Square) -> Result<(), KnightError> {
        if square.0 < self.rows && square.1 < self.columns {
            return Ok(());
        }
        Err(KnightError::Outside { square, rows: self.rows, columns: self.columns })
    }

    /// The slots in one row. One margin serves as the right of a row and the left of the next.
    fn stride(&self) -> usize {
        self.columns + MARGIN
    }

    pub(crate) fn slot_count(&self) -> usize {
        (self.rows + 2 * MARGIN) * self.stride() + MARGIN
    }

    #[inline]
    pub(crate) fn slot(&self, (row, column): Square) -> usize {
        (row + MARGIN) * self.stride() + column + MARGIN
    }

    #[inline]
    pub(crate) fn square(&self, slot: usize) -> Square {
        ((slot - MARGIN) / self.stride() - MARGIN, (slot - MARGIN) % self.stride())
    }

    #[inline(always)]
    pub(crate) fn after(&self, slot: usize, jump: Jump) -> usize {
        slot.wrapping_add(self.offsets[jump.number()])
    }
}

impl FromStr for Board {
    type Err = KnightError;

    fn from_str(text: &str) -> Result<Self, KnightError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| match side.trim().parse::<usize>() {
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                Err(KnightError::TooLarge)
            }
            parsed => parsed.map_err(|_| KnightError::NotASize(text.to_owned())),
        };
        Self::new(side(rows)?, side(columns)?)
    }
}
