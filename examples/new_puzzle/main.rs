//! The pancake puzzle of docs/new-puzzle.md.
//!
//! Without arguments it measures what each step of that page gains. With arguments it is the
//! puzzle's own command line: `cargo run --release --example new_puzzle -- solve pancakes 3,1,4,2`

mod index;
mod plugin;
mod rules;
mod steps;
mod walker;

use std::process::ExitCode;

use rules::Pancakes;

fn main() -> ExitCode {
    if std::env::args_os().len() == 1 {
        steps::measure();
        return ExitCode::SUCCESS;
    }
    statewalk_plugin::App::new("pancakes", "1.0").with::<Pancakes>().run()
}
