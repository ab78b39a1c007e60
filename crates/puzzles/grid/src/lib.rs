//! Shortest paths on octile grid maps, as in the Moving AI benchmarks.
//!
//! A step goes to one of eight neighbours. A diagonal costs √2 and may not cut a corner. Water can
//! be crossed and left, but not entered from land. [`Map::with_neighbours`] and
//! [`Map::with_costs`] give four-neighbour movement and terrain costs.
//!
//! ```
//! use statewalk::{Search, strategies::AStar};
//! use statewalk_grid::{Grid, Jps, Map};
//!
//! let map = Map::from_rows(&["....", ".@@.", "...."])?;
//! let grid = Grid::new(&map, (0, 0), (3, 2))?;
//! for report in [Search::new(&grid).run(AStar)?, Search::new(&grid).run(Jps)?] {
//!     assert_eq!(report.solution().map(|solution| solution.cost().to_f64()), Some(5.0));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod grid;
mod jps;
mod jumps;
mod length;
mod map;
#[cfg(feature = "plugin")]
mod maze;
mod movement;
#[cfg(feature = "plugin")]
mod plugin;
#[cfg(feature = "plugin")]
mod reader;
mod terrain;

pub use cell::{Cell, Direction, Point};
pub use grid::Grid;
pub use jps::Jps;
pub use length::Length;
pub use map::{GridError, Map};
pub use movement::Neighbours;
