//! The knight's tour: visit every square of a board exactly once.
//!
//! ```
//! use statewalk::{Search, strategies::Backtracking};
//! use statewalk_knight::{Board, Knight};
//!
//! let knight = Knight::new(Board::new(8, 8)?, (0, 0))?;
//! let report = Search::new(&knight).run(Backtracking)?;
//! let tour = report.solution().expect("8x8 has a tour from every square");
//! assert_eq!(knight.squares(tour.actions()).count(), 64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod knight;
#[cfg(feature = "plugin")]
mod plugin;
mod theorems;
mod walker;

pub use board::{Board, Jump, KnightError, Square};
pub use knight::{Knight, MoveOrder, Position};
