//! Rush Hour and Klotski, on one model of rectangular pieces that slide in a tray.
//!
//! A board is written row by row: `.`, `-` or `o` is empty, `x` is a wall, and the cells of a
//! piece share a letter. [`Blocks::new`] says which piece is to be brought out.
//!
//! ```
//! use statewalk::{Search, strategies::Bfs};
//! use statewalk_blocks::{Blocks, Metric};
//!
//! let klotski = Blocks::new("BAAC/BAAC/DFFE/DGHE/I..J", Metric::Moves)?;
//! let report = Search::new(&klotski).run(Bfs)?;
//! assert_eq!(report.solution().map(|solution| solution.len()), Some(81));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod error;
mod game;
mod lanes;
mod layout;
mod metric;
mod piece;
#[cfg(feature = "plugin")]
mod plugin;
mod position;
#[cfg(feature = "plugin")]
mod reader;
mod slide;
mod target;
mod tray;

pub use blocks::Blocks;
pub use error::BlocksError;
pub use metric::Metric;
pub use position::Position;
pub use slide::Slide;
