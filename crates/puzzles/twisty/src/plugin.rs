//! Permutation puzzles on the command line.

use std::path::{Path, PathBuf};

use statewalk::{Limits, Perimeter, SolutionOf};
use statewalk_plugin::{Input, InputError, Instance, Puzzle, Value, clap, json, parse_size};

use crate::definition::MAX_SLOTS;
use crate::parser::parse;
use crate::{Definition, Position, Rules, Turn, Twisty, TwistyError};

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Moves to apply to the solved state, such as "R U F'"; may be repeated
    #[arg(long, value_name = "MOVES")]
    scramble: Vec<String>,
    /// A file with one scramble a line
    #[arg(long, value_name = "FILE")]
    scrambles: Option<PathBuf>,
    /// The moves that a solution may use, such as U,R,F [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    moves: Option<Vec<String>>,
    /// The most memory for the perimeter table, which grows only as the searches need it
    #[arg(long, value_name = "SIZE", default_value = "128MiB", value_parser = parse_size)]
    table_size: usize,
}

/// A file comes before a built-in cube of the same name.
fn definition(input: &Input) -> Result<Definition, InputError> {
    let name = input.argument();
    let side = ["2x2x2", "3x3x3"].iter().position(|&cube| cube == name).map(|at| at + 2);
    if let Some(cube) = side.filter(|_| !Path::new(&name).is_file()).and_then(Definition::cube) {
        return Ok(cube);
    }
    let text = input.text()?;
    parse(text.lines()).map_err(|error| match error {
        TwistyError::Definition { line, cause } => text.error(line, cause),
        other => text.file_error(other),
    })
}

fn instances<const N: usize>(
    definition: Definition,
    input: &Input,
    options: &Options,
) -> Result<Vec<Instance>, InputError> {
    let name = format!("twisty-{:08x}", crc32fast::hash(definition.identity().as_bytes()));
    // A rounded share of a tight limit, so that the next run finds the same table in the cache.
    let fitting =
        input.table_builder().spare_bytes().filter(|&spare| spare / 8 * 7 < options.table_size);
    let bytes = fitting.map_or(options.table_size, |spare| {
        (spare / 8 * 7).checked_ilog2().map_or(0, |bits| 1 << bits)
    });
    let table = Perimeter::new(bytes).cached(&name);
    let rules = Rules::<N>::new(definition, table).map_err(InputError::new)?;
    let mut scrambled = Vec::new();
    for moves in &options.scramble {
        scrambled.push(
            rules
                .scrambled(moves)
                .map_err(|error| InputError::new(format_args!("--scramble: {error}")))?,
        );
    }
    if let Some(path) = &options.scrambles {
        let (text, before) = (input.text_of(path)?, scrambled.len());
        for (line, content) in text.lines() {
            // A spreadsheet may have put the line in quotes.
            let moves = content
                .split('#')
                .flat_map(|part| part.split("//"))
                .next()
                .unwrap_or("")
                .trim()
                .trim_matches('"');
            if !moves.is_empty() {
                scrambled.push(rules.scrambled(moves).map_err(|error| text.error(line, error))?);
            }
        }
        if scrambled.len() == before {
            return Err(text.file_error("there is no scramble"));
        }
    }
    if scrambled.is_empty() {
        scrambled.push(rules.scrambled("").map_err(InputError::new)?);
    }
    Ok((1..)
        .zip(scrambled)
        .map(|(number, puzzle): (usize, _)| Instance::new(number, puzzle))
        .collect())
}

/// Not generic, so that a release build compiles the strategies here, beside the other puzzles, and
/// not in the program. A test build leaves them to the program, which it does not optimise.
#[cfg_attr(not(debug_assertions), inline(never))]
#[cfg_attr(debug_assertions, inline)]
fn read_instances(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
    let mut definition = definition(input)?;
    if let Some(lists) = &options.moves {
        definition = definition
            .with_moves(lists.iter().flat_map(|list| list.split_whitespace()))
            .map_err(|error| InputError::new(format_args!("--moves: {error}")))?;
    }
    match definition.slots() {
        ..=32 => instances::<32>(definition, input, options),
        _ => instances::<MAX_SLOTS>(definition, input, options),
    }
}

impl<const N: usize> Puzzle for Twisty<N> {
    const NAME: &str = "twisty";
    const ABOUT: &str = "Rubik's cubes, and any permutation puzzle that a file defines";
    const INPUT: &str = "A .tws definition, or 2x2x2 or 3x3x3";
    const EXAMPLE: &str = "3x3x3 --scramble \"R U F' D2 L\"";
    type Options = Options;

    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        read_instances(input, options)
    }

    fn show_state(&self, position: &Position<N>) -> Value {
        Value::from_iter(self.rules.pieces(position).map(|(set, held)| {
            let (pieces, orientations): (Vec<_>, Vec<_>) = held.into_iter().unzip();
            (set, json!({ "pieces": pieces, "orientations": orientations }))
        }))
    }

    fn show_as_input(&self, solution: &SolutionOf<Self>) -> String {
        let undoing = solution.actions().iter().rev().map(|&turn| self.rules.0.turn(turn).inverse);
        Vec::from_iter(undoing.map(|turn| self.rules.name(turn))).join(" ")
    }

    fn show_action(&self, &turn: &Turn) -> String {
        self.rules.name(turn).to_owned()
    }

    fn default_strategy(&self, _: &Limits) -> String {
        "idastar".to_owned()
    }
}
