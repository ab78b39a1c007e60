//! Permutation puzzles, such as Rubik's cubes, the skewb and Top Spin, from a definition in text.
//!
//! The packed state, the inverse moves, the pruning of repeated moves and the heuristic all follow
//! from the definition. `IdaStar` finds a solution with the fewest moves.
//!
//! ```
//! use statewalk::{Perimeter, Search, strategies::IdaStar};
//! use statewalk_twisty::{Definition, Rules, Twisty};
//!
//! let cube: Rules = Rules::new(Definition::cube(3).expect("it is built in"), Perimeter::new(16 << 20))?;
//! let scrambled: Twisty = cube.scrambled("R U R' U' F2")?;
//! let solution = Search::new(&scrambled).run(IdaStar)?.into_solution().expect("a scramble can be undone");
//! assert_eq!(Vec::from_iter(solution.actions().iter().map(|&turn| cube.name(turn))), ["F2", "U", "R", "U'", "R'"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cube_notation;
mod definition;
mod error;
mod moves;
mod parser;
mod permutation;
#[cfg(feature = "plugin")]
mod plugin;
mod position;
mod rules;
mod scramble;
mod shuffle;
mod twisty;

pub use definition::Definition;
pub use error::TwistyError;
pub use position::Position;
pub use rules::{Rules, Turn};
pub use twisty::Twisty;
