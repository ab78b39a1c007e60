//! The shape of the board and its goal.

use std::fmt;

#[cfg(feature = "plugin")]
use statewalk_plugin::clap;

use crate::Word;

/// The length of every table by cell or by tile. It is a power of two, so `% SLOTS` is a mask that
/// lets the compiler drop the bounds check.
pub(crate) const SLOTS: usize = 32;

/// Why a board is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TilesError {
    /// The board has no cells, or more than its [`Word`] holds.
    #[error("a {rows}x{columns} board does not have between 1 and {most} cells")]
    Size {
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        columns: usize,
        /// The most cells allowed.
        most: usize,
    },
    /// The tiles do not fill the frame.
    #[error("the board has {found} tiles, but its size is {rows}x{columns}")]
    Count {
        /// How many tiles there are.
        found: usize,
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        columns: usize,
    },
    /// The tile with the first number is missing. The second number is the highest tile.
    #[error("tile {0} is missing; the board must have each number from 0 to {1} once")]
    Missing(usize, usize),
}

/// Where the blank belongs. The other tiles are in order, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "plugin", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Goal {
    /// 0 1 2 ...
    #[default]
    BlankFirst,
    /// 1 2 ... 0
    BlankLast,
}

impl Goal {
    /// As on the command line.
    pub(crate) fn name(self) -> &'static str {
        if self == Self::BlankFirst { "blank-first" } else { "blank-last" }
    }
}

/// The direction in which the blank moves. Moves are tried in this order, which is Korf's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slide {
    /// Toward the first row.
    Up,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
    /// Toward the last row.
    Down,
}

impl Slide {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "left", "right", "down"][*self as usize])
    }
}

/// A board's size and goal, for boards packed into `W`.
#[derive(Clone, Debug)]
pub struct Frame<W> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) goal: W,
    /// Each tile's home: its cell in the goal.
    pub(crate) homes: [u8; SLOTS],
    /// For each cell and slide, the neighbouring cell; at an edge, the cell itself.
    neighbours: [[u8; 4]; SLOTS],
    /// For each slide, one bit for each cell from which the blank can make it.
    pub(crate) can_slide: [u32; 4],
}

impl<W: Word> Frame<W> {
    /// The frame of this size.
    ///
    /// # Errors
    /// If it has no cells, or more than `W` holds.
    pub fn new(rows: usize, columns: usize, goal: Goal) -> Result<Self, TilesError> {
        let cells = rows.saturating_mul(columns);
        if !(1..=W::CELLS).contains(&cells) {
            return Err(TilesError::Size { rows, columns, most: W::CELLS });
        }
        let shift = if goal == Goal::BlankLast { cells - 1 } else { 0 };
        let homes: [u8; SLOTS] = std::array::from_fn(|tile| ((tile + shift) % cells) as u8);
        let goal =
            (0..cells).fold(W::default(), |board, tile| board.toggled(homes[tile].into(), tile));
        let neighbours: [[u8; 4]; SLOTS] = std::array::from_fn(|cell| {
            let (row, column) = (cell / columns, cell % columns);
            [
                if row > 0 { cell - columns } else { cell },
                if column > 0 { cell - 1 } else { cell },
                if column + 1 < columns { cell + 1 } else { cell },
                if row + 1 < rows { cell + columns } else { cell },
            ]
            .map(|cell| cell as u8)
        });
        let can_slide = [0, 1, 2, 3].map(|slide| {
            (0..cells).map(|cell| u32::from(neighbours[cell][slide] != cell as u8) << cell).sum()
        });
        Ok(Self { rows, columns, goal, homes, neighbours, can_slide })
    }

    /// The frame whose goal is any board: these `tiles`, row by row.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or unless `tiles` has each number below the frame's size once.
    pub fn with_goal(rows: usize, columns: usize, tiles: &[u8]) -> Result<Self, TilesError> {
        let mut frame = Self::new(rows, columns, Goal::BlankFirst)?;
        frame.goal = frame.pack(tiles)?;
        (0..).zip(tiles).for_each(|(cell, &tile)| frame.homes[usize::from(tile)] = cell);
        Ok(frame)
    }

    /// Which of the usual goals it has, if either.
    pub(crate) fn usual_goal(&self) -> Option<Goal> {
        let is_ours = |&goal: &Goal| {
            Self::new(self.rows, self.columns, goal).is_ok_and(|usual| usual.goal == self.goal)
        };
        [Goal::BlankFirst, Goal::BlankLast].into_iter().find(is_ours)
    }

    /// The frame of the other usual goal, if it has one of them.
    pub(crate) fn with_other_goal(&self) -> Option<(Goal, Self)> {
        let other =
            if self.usual_goal()? == Goal::BlankFirst { Goal::BlankLast } else { Goal::BlankFirst };
        Some((other, Self::new(self.rows, self.columns, other).ok()?))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The tiles of `board`, row by row.
    pub fn unpack(&self, board: W) -> Vec<u8> {
        (0..self.cells()).map(|cell| board.tile(cell) as u8).collect()
    }

    pub(crate) fn pack(&self, tiles: &[u8]) -> Result<W, TilesError> {
        if tiles.len() != self.cells() {
            return Err(TilesError::Count {
                found: tiles.len(),
                rows: self.rows,
                columns: self.columns,
            });
        }
        if let Some(tile) = (0..self.cells()).find(|&tile| !tiles.contains(&(tile as u8))) {
            return Err(TilesError::Missing(tile, self.cells() - 1));
        }
        Ok((0..)
            .zip(tiles)
            .fold(W::default(), |board, (cell, &tile)| board.toggled(cell, tile.into())))
    }

    #[inline(always)]
    pub(crate) fn cells(&self) -> usize {
        self.rows * self.columns
    }

    #[inline(always)]
    pub(crate) fn beside(&self, cell: usize, slide: Slide) -> usize {
        self.neighbours[cell % SLOTS][slide as usize].into()
    }

    pub(crate) fn place(&self, cell: usize) -> [usize; 2] {
        [cell / self.columns, cell % self.columns]
    }

    /// The permutation parity, which no move changes. A vertical move takes one tile past
    /// `columns - 1` others and changes the blank's row by one, so it changes the two terms by
    /// amounts of equal parity. A horizontal move changes neither.
    pub(crate) fn parity(&self, board: W) -> usize {
        let tiles = self.order(board);
        let pairs =
            (0..tiles.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let inversions = pairs.filter(|&(earlier, later)| tiles[earlier] > tiles[later]).count();
        (inversions + board.blank() / self.columns * (self.columns - 1)) % 2
    }

    /// The tiles in row-major order, without the blank.
    pub(crate) fn order(&self, board: W) -> Vec<u8> {
        self.unpack(board).into_iter().filter(|&tile| tile != 0).collect()
    }
}
