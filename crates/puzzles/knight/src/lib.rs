//! The knight's tour: visit every square of a board exactly once.
//!
//! ```
//! use statewalk::Search;
//! use statewalk_knight::{Board, Knight, Splicing};
//!
//! let knight = Knight::new(Board::new(3, 500)?, (1, 7))?.closed();
//! let report = Search::new(&knight).run(Splicing)?;
//! let tour = report.solution().expect("3x500 has a closed tour");
//! assert_eq!(knight.squares(tour.actions()).count(), 1500);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Splicing`] decides any rectangle. Every general strategy runs on a [`Knight`] too, and
//! [`Sweep`] counts all the tours of a board.

mod board;
#[cfg(feature = "plugin")]
mod counting;
mod encoding;
mod jump;
mod knight;
#[cfg(feature = "plugin")]
mod plugin;
mod position;
mod problem;
mod splicing;
mod square;
mod sweep;
mod theorems;
mod walker;

pub use board::{Board, KnightError};
pub use jump::Jump;
pub use knight::{Guidance, Knight};
pub use position::Position;
pub use splicing::Splicing;
pub use square::Square;
pub use sweep::{Frontier, Sweep};
