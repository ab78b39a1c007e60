//! A robot that covers two adjacent cells slides and turns through a maze.
//!
//! A move shifts it one cell in any of four directions, or turns it a quarter about either cell. A
//! turn needs the cell it lands on and the diagonal cell it sweeps to be free. It is done when
//! either cell is on the goal. The puzzle is Programmers problem 60063 (Kakao, 2020).
//!
//! ```
//! use statewalk::{Search, strategies::Bfs};
//! use statewalk_robot::{Board, Robot};
//!
//! let board = Board::from_rows(&[[0, 0, 1], [0, 0, 0], [1, 0, 0]])?;
//! let report = Search::new(&Robot::new(board)?).run(Bfs)?;
//! assert_eq!(report.solution().map(|solution| solution.len()), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod moves;
#[cfg(feature = "plugin")]
mod plugin;
mod robot;

pub use board::{Board, Cell, RobotError};
pub use moves::{Direction, Move};
pub use robot::{Pose, Robot};
