//! An app's record of one puzzle.

use clap::{ArgMatches, Command};

use crate::{Input, InputError, Instance};

/// A puzzle as the command line knows it.
pub(crate) struct Plugin {
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    pub strategies: Vec<String>,
    pub input: &'static str,
    pub add_options: fn(Command) -> Command,
    pub read: fn(&Input, &ArgMatches) -> Result<Vec<Instance>, InputError>,
}
