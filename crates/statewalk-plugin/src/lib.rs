//! Turns a [`SearchProblem`](statewalk::SearchProblem) into a command-line program.
//!
//! Implement [`Puzzle`], and hand it to an [`App`]:
//!
//! ```no_run
//! use statewalk::{SearchProblem, Successors};
//! use statewalk_plugin::{App, Input, InputError, Instance, NoOptions, Puzzle, Value};
//!
//! /// From 1 to a number, by doubling and adding one.
//! struct Reach(u64);
//!
//! impl SearchProblem for Reach {
//!     type State = u64;
//!     type Action = &'static str;
//!     type Cost = u32;
//!
//!     fn start(&self) -> u64 {
//!         1
//!     }
//!
//!     fn is_goal(&self, &n: &u64) -> bool {
//!         n == self.0
//!     }
//!
//!     fn successors(&self, &n: &u64, out: &mut impl Successors<&'static str, u64, u32>) {
//!         out.step_if(n <= self.0 / 2, "double", n.wrapping_mul(2));
//!         out.step_if(n < self.0, "add one", n.wrapping_add(1));
//!     }
//! }
//!
//! impl Puzzle for Reach {
//!     const NAME: &str = "reach";
//!     const ABOUT: &str = "From 1 to a number, by doubling and adding one";
//!     const EXAMPLE: &str = "100";
//!     type Options = NoOptions;
//!
//!     fn read(input: &Input, _: &NoOptions) -> Result<Vec<Instance>, InputError> {
//!         let target = input.argument().parse().map_err(|_| InputError::new("give a number"))?;
//!         Ok(vec![Instance::new(target, Reach(target))])
//!     }
//!
//!     fn show_state(&self, &n: &u64) -> Value {
//!         n.into()
//!     }
//!
//!     fn show_action(&self, action: &&'static str) -> String {
//!         action.to_string()
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     App::new("reach", "1.0").with::<Reach>().run()
//! }
//! ```
//!
//! Without a plugin, [`ComparisonPage`] gives the page and the CSV file of `compare` for any problem.
//!
//! The `cluster` feature adds `explore --hosts`. This crate turns on the library's `threads` and
//! `disk`, and its API includes clap 4 and the `Value` of `serde_json` 1.

mod app;
mod commands;
mod comparison_page;
mod draw;
mod escape;
mod input;
mod instance;
mod job;
mod memory;
mod option_values;
mod plugin;
mod puzzle;
mod remarks;
mod report;
mod runner;
mod table_builder;
mod variants;

pub use app::App;
/// The argument parser, for deriving [`Puzzle::Options`].
pub use clap;
pub use comparison_page::ComparisonPage;
pub use draw::{Fill, Picture};
pub use input::{Board, Input, InputError, Record, Text, free_or_wall};
pub use instance::Instance;
pub use option_values::{parse_numbers, parse_size};
pub use puzzle::{NoOptions, Puzzle};
pub use serde_json::{Value, json};
pub use table_builder::TableBuilder;
