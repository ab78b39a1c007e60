//! Exact cover: choose *options*, each a set of *items*, so that every primary item is in exactly one
//! of them, and every secondary item in at most one. Packing puzzles, the queens and [`Sudoku`] are all
//! of this kind.
//!
//! ```
//! use statewalk::Search;
//! use statewalk_cover::ExactCover;
//!
//! let cover = ExactCover::new(4, 0, [vec![0, 1], vec![1, 2], vec![2, 3], vec![3]])?;
//! let found = Search::new(&cover).find_any()?.into_solution().expect("two options cover all");
//! assert_eq!(found.actions(), [0, 2]);
//! assert_eq!(Search::new(&cover).count()?.count, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `plugin` feature adds the command line's `cover` and `sudoku`.

mod cover;
mod dense;
mod matrix;
#[cfg(feature = "plugin")]
mod plugin;
mod sparse;
mod sudoku;
mod walker;

pub use cover::ExactCover;
pub use sudoku::Sudoku;

/// Why a problem cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CoverError {
    /// An option has an item that does not exist.
    #[error("option {option} has item {item}, but the items end before that")]
    #[non_exhaustive]
    UnknownItem {
        /// The option's number, from zero.
        option: usize,
        /// The item.
        item: usize,
    },
    /// An option has an item twice.
    #[error("option {option} has item {item} twice")]
    #[non_exhaustive]
    RepeatedItem {
        /// The option's number, from zero.
        option: usize,
        /// The item.
        item: usize,
    },
    /// The items, the options, or the items of all options together are 2³⁰ or more.
    #[error("the problem is too large")]
    TooLarge,
    /// A Sudoku has this number of cells.
    #[error("a Sudoku has 16, 81, 256 or 625 cells, not {0}")]
    Cells(usize),
    /// A clue is greater than the number of cells in a row.
    #[error("the clue {0} is too high for a Sudoku of this size")]
    Clue(u8),
}
