//! The tiles on the command line.

use statewalk::{Limits, SolutionOf};
use statewalk_plugin::{
    Fill, Input, InputError, Instance, Picture, Puzzle, TableBuilder, Text, Value, clap, parse_size,
};

use crate::goal_option::{self, GoalOption};
use crate::heuristics::AnyHeuristic;
use crate::reader::{ParsedBoard, parse_boards};
use crate::word::Packing;
use crate::{Heuristic, LinearConflict, Manhattan, Patterns, Slide, Tiles, Word};

/// Up to this many cells, the state space fits in memory and needs no pattern database.
const SMALL_CELLS: usize = 10;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum HeuristicName {
    /// The number of tiles that are not in their places
    #[value(alias = "misplaced-tiles", alias = "hamming")]
    Misplaced,
    Manhattan,
    LinearConflict,
    /// Pattern databases, built once and cached
    Pdb,
}

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The rows and columns of a board that is given on one line and is not square
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,
    /// blank-first (0 1 2 ..), blank-last (1 2 .. 0), or any board, such as 1,2,3,8,0,4,7,6,5
    /// [default: blank-first]
    #[arg(long, value_parser = GoalOption::parse)]
    goal: Option<GoalOption>,
    /// [default: pdb, or manhattan up to 10 cells]
    #[arg(long, value_enum)]
    heuristic: Option<HeuristicName>,
    /// Use the largest pattern databases that fit in this, such as 1GiB [default: 1 MiB each]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    table_size: Option<usize>,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    rows.parse().ok().zip(columns.parse().ok()).ok_or("expected rows and columns, such as 2x5")
}

/// The heuristic for `boards`, which have one size.
fn heuristic<W: Word>(
    text: &Text,
    boards: &[ParsedBoard],
    options: &Options,
    builder: &TableBuilder,
) -> Result<AnyHeuristic<W>, InputError> {
    let frame = goal_option::frame(text, boards, options.goal.as_ref())?;
    let needs_tables = frame.cells() > SMALL_CELLS || options.table_size.is_some();
    let best = if needs_tables { HeuristicName::Pdb } else { HeuristicName::Manhattan };
    Ok(match options.heuristic.unwrap_or(best) {
        HeuristicName::Misplaced => AnyHeuristic::Manhattan(Manhattan::misplaced_tiles(&frame)),
        HeuristicName::Manhattan => AnyHeuristic::Manhattan(Manhattan::new(&frame)),
        HeuristicName::LinearConflict => AnyHeuristic::LinearConflict(LinearConflict::new(&frame)),
        HeuristicName::Pdb => match options.table_size {
            Some(bytes) => AnyHeuristic::patterns_within(&frame, bytes, builder)
                .map_err(|halt| InputError::new(format_args!("--table-size: {halt}")))?,
            None => AnyHeuristic::Patterns(Patterns::cached(&frame).map_err(InputError::new)?),
        },
    })
}

fn instances<W: Word>(
    heuristic: &impl Heuristic<W>,
    boards: &[ParsedBoard],
) -> Result<Vec<Instance>, InputError> {
    let instance = |board: &ParsedBoard| {
        Ok(Instance::new(board.name, Tiles::new(heuristic, &board.tiles).map_err(InputError::new)?))
    };
    boards.iter().map(instance).collect()
}

/// Not generic, so that a release build compiles the strategies here, beside the other puzzles, and
/// not in the program. A test build leaves them to the program, which it does not optimise.
#[cfg_attr(not(debug_assertions), inline(never))]
#[cfg_attr(debug_assertions, inline)]
fn read_instances(
    text: &Text,
    options: &Options,
    builder: &TableBuilder,
) -> Result<Vec<Instance>, InputError> {
    // Boards of one size share their tables, wherever they stand in the file.
    let mut parsed = parse_boards(text, options.size)?;
    parsed.sort_by_key(|board| board.size);
    let mut all = Vec::new();
    for boards in parsed.chunk_by(|one, other| one.size == other.size) {
        let instances = if boards[0].tiles.len() > u64::CELLS {
            instances(&heuristic::<u128>(text, boards, options, builder)?, boards)
        } else {
            match heuristic::<u64>(text, boards, options, builder)? {
                // Manhattan nodes are so cheap that dispatching at run time would be measurable.
                AnyHeuristic::Manhattan(manhattan) => instances(&manhattan, boards),
                other => instances(&other, boards),
            }
        }?;
        all.extend(boards.iter().map(|board| board.place).zip(instances));
    }
    all.sort_by_key(|&(place, _)| place);
    Ok(all.into_iter().map(|(_, instance)| instance).collect())
}

impl<W: Word, H: Heuristic<W>> Puzzle for Tiles<W, H> {
    const NAME: &str = "tiles";
    const ABOUT: &str = "Sliding tiles on any rectangle of up to 25 cells";
    const INPUT: &str =
        "A file with one board a line, optionally numbered, or one board as rows; 0 is the blank";
    const EXAMPLE: &str = "korf100.txt --heuristic pdb";
    type Options = Options;

    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        read_instances(&input.text()?, options, input.table_builder())
    }

    fn show_state(&self, &board: &W) -> Value {
        self.frame().unpack(board).into()
    }

    fn show_as_input(&self, solution: &SolutionOf<Self>) -> String {
        let frame = self.frame();
        let tiles = Vec::from_iter(frame.unpack(*solution.start()).iter().map(u8::to_string));
        if frame.rows == frame.columns {
            return tiles.join(" ");
        }
        tiles.chunks(frame.columns).map(|row| row.join(" ") + "\n").collect()
    }

    fn show_action(&self, slide: &Slide) -> String {
        slide.to_string()
    }

    /// Tiles that belong in one row share a colour.
    fn draw(&self, &board: &W) -> Option<Picture> {
        let frame = self.frame();
        let mut picture = Picture::new(frame.rows, frame.columns, |_| Fill::Free);
        for (cell, tile) in
            frame.unpack(board).into_iter().enumerate().filter(|&(_, tile)| tile != 0)
        {
            let place = frame.place(cell).into();
            picture
                .set_fill(place, Fill::Piece(frame.homes[usize::from(tile)] / frame.columns as u8));
            picture.set_label(place, tile);
        }
        Some(picture)
    }

    fn default_strategy(&self, _: &Limits) -> String {
        if self.frame().cells() > SMALL_CELLS { "idastar" } else { "astar" }.to_owned()
    }
}
