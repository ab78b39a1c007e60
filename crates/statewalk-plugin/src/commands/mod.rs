//! The commands that every puzzle gets.

mod check;
mod compare;
mod context;
mod count;
mod expansions;
mod explore;
mod hardest;
mod hosts;
mod in_order;
mod interrupt;
mod list;
mod options;
mod output_file;
mod solve;
mod svg_file;

use std::io;

use clap::{ArgMatches, Args, Command};

pub(crate) use context::Context;
pub(crate) use list::list;
pub(crate) use options::CommonOptions;

use crate::{InputError, Instance};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// A command's own options, which know how to run it.
trait Run: Args {
    /// Whether to say first what the input was read as. Otherwise the command says it where it fits.
    const OPENS_WITH_READING: bool = true;

    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure>;
}

/// A command that takes a puzzle.
pub(crate) struct PuzzleCommand {
    pub name: &'static str,
    pub about: &'static str,
    pub add_options: fn(Command) -> Command,
    pub run: fn(&[Instance], &ArgMatches, &mut Context) -> Result<(), Failure>,
}

const fn verb<R: Run>(name: &'static str, about: &'static str) -> PuzzleCommand {
    PuzzleCommand {
        name,
        about,
        add_options: R::augment_args,
        run: |instances, matches, context| {
            if R::OPENS_WITH_READING {
                context.print_reading()?;
            }
            R::from_arg_matches(matches).map_err(InputError::new)?.run(instances, context)
        },
    }
}

pub(crate) const COMMANDS: &[PuzzleCommand] = &[
    verb::<solve::Solve>("solve", "Find a solution, or prove that there is none"),
    verb::<compare::Compare>("compare", "Run several strategies side by side"),
    verb::<count::Count>("count", "Count the loop-free solutions that end at their first goal"),
    verb::<explore::Explore>("explore", "Visit every reachable state, and count them by depth"),
    verb::<check::Check>("check", "Look for faults in the puzzle's heuristic and other methods"),
];

/// Fails if `instance` has no strategy called `name`, and suggests the most similar name.
fn check_strategy(instance: &Instance, name: &str) -> Result<(), InputError> {
    let Err(error) = instance.runner.check_strategy(name) else { return Ok(()) };
    let (names, stem) = (instance.runner.strategy_names(), name.split(':').next().unwrap_or(name));
    if names.iter().any(|known| known == stem) {
        return Err(InputError::new(error));
    }
    let spelled = stem.to_lowercase().replace('*', "star");
    let likeness = |known: &&String| (strsim::jaro(known, &spelled) * 1000.0) as u32;
    let advice = match names.iter().max_by_key(likeness).filter(|known| likeness(known) > 700) {
        Some(nearest) => format!("did you mean {nearest}?"),
        None => format!("there are {}", names.join(", ")),
    };
    Err(InputError::new(format_args!("no strategy is named {name:?}; {advice}")))
}
