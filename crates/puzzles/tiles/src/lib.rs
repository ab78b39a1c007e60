//! Sliding tiles on any rectangle of up to 25 cells. 0 is the blank, and a move slides it one cell.
//!
//! ```
//! use statewalk::{Search, strategies::IdaStar};
//! use statewalk_tiles::{Frame, Goal, LinearConflict, Tiles};
//!
//! let frame = Frame::<u64>::new(3, 3, Goal::BlankFirst)?;
//! let tiles = Tiles::new(&LinearConflict::new(&frame), &[8, 7, 6, 0, 4, 1, 2, 5, 3])?;
//! let report = Search::new(&tiles).run(IdaStar)?;
//! assert_eq!(report.solution().map(|solution| solution.len()), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod frame;
#[cfg(feature = "plugin")]
mod goal_option;
mod heuristics;
mod index;
#[cfg(feature = "plugin")]
mod plugin;
#[cfg(feature = "plugin")]
mod reader;
mod tiles;
mod walker;
mod word;

pub use frame::{Frame, Goal, Slide, TilesError};
pub use heuristics::{Heuristic, LargePatterns, LinearConflict, Manhattan, Patterns};
pub use tiles::Tiles;
pub use word::Word;
