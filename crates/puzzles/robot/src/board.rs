//! The maze.

/// A row and a column, from zero.
pub type Cell = (usize, usize);

/// The most cells that a board may have, so that a pose fits 32 bits.
const MAX_CELLS: usize = 1 << 28;

/// Why a board, start or goal is refused. Rows and columns count from zero.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RobotError {
    /// The board has no cells.
    #[error("the board has no cells")]
    Empty,
    /// The board has more than 2²⁸ cells.
    #[error("the board has more than {MAX_CELLS} cells")]
    TooLarge,
    /// A row is not as long as the first.
    #[error("row {row} has {found} cells, but row 0 has {expected}")]
    Ragged {
        /// The row.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A cell is neither 0 nor 1.
    #[error("cell {cell:?} is {value}, but must be 0 (free) or 1 (wall)")]
    ForeignValue {
        /// The cell.
        cell: Cell,
        /// What it holds.
        value: u8,
    },
    /// A cell is not on the board.
    #[error("cell {cell:?} is outside the {rows}x{columns} board")]
    Outside {
        /// The cell.
        cell: Cell,
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        columns: usize,
    },
    /// This cell of the start is a wall.
    #[error("the robot starts on a wall, at {0:?}")]
    StartOnWall(Cell),
    /// The start's two cells share no side.
    #[error("the robot's cells {0:?} and {1:?} are not adjacent")]
    NotAdjacent(Cell, Cell),
}

/// A rectangle of free cells and walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    columns: usize,
    walls: Vec<bool>,
}

impl Board {
    /// The board with these rows of 0 (free) and 1 (wall).
    ///
    /// # Errors
    /// If the rows are empty, ragged or too many, or hold another value.
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, RobotError> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        Self::check_size(rows.len(), columns)?;
        let mut walls = Vec::new();
        for (row, values) in rows.iter().map(AsRef::as_ref).enumerate() {
            if values.len() != columns {
                return Err(RobotError::Ragged { row, found: values.len(), expected: columns });
            }
            if values.iter().copied().max() > Some(1)
                && let Some(column) = values.iter().position(|&value| value > 1)
            {
                let (cell, value) = ((row, column), values[column]);
                return Err(RobotError::ForeignValue { cell, value });
            }
            walls.extend(values.iter().map(|&value| value == 1));
        }
        if walls.is_empty() { Err(RobotError::Empty) } else { Ok(Self { columns, walls }) }
    }

    pub(crate) fn check_size(rows: usize, columns: usize) -> Result<(), RobotError> {
        if rows.saturating_mul(columns) > MAX_CELLS { Err(RobotError::TooLarge) } else { Ok(()) }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.walls.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether `cell` is on the board and no wall.
    #[inline]
    pub fn is_free(&self, (row, column): Cell) -> bool {
        let place = row.checked_mul(self.columns).and_then(|start| start.checked_add(column));
        column < self.columns && place.and_then(|place| self.walls.get(place)) == Some(&false)
    }

    pub(crate) fn wall_rows(&self) -> impl Iterator<Item = &[bool]> {
        self.walls.chunks(self.columns)
    }

    pub(crate) fn check_inside(&self, cell: Cell) -> Result<(), RobotError> {
        let (rows, columns) = (self.rows(), self.columns);
        if cell.0 < rows && cell.1 < columns {
            return Ok(());
        }
        Err(RobotError::Outside { cell, rows, columns })
    }
}
