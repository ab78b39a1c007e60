//! The tiles on the command line.

use statewalk::Limits;
use statewalk_plugin::{
    Fill, Input, InputError, Instance, Picture, Puzzle, TableBuilder, Text, Value, clap, parse_size,
};

use crate::heuristics::AnyHeuristic;
use crate::word::Packing;
use crate::{
    Frame, Goal, Heuristic, LinearConflict, Manhattan, Patterns, Slide, Tiles, TilesError, Word,
};

/// Up to this many cells, the state space fits in memory and needs no pattern database.
const SMALL_CELLS: usize = 10;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum HeuristicName {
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
    /// Where the blank belongs
    #[arg(long, value_enum, default_value_t)]
    goal: Goal,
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

/// A board as read from the file.
struct ParsedBoard {
    name: u64,
    /// Its position among the file's boards, from zero.
    place: usize,
    line: usize,
    size: (usize, usize),
    tiles: Vec<u8>,
}

/// Limits only the width, because each row may be a whole board, optionally after its number.
fn check_size(rows: usize, columns: usize) -> Result<(), String> {
    let most = <u128 as Packing>::CELLS;
    if columns <= most + 1 {
        return Ok(());
    }
    Err(TilesError::Size { rows, columns, most }.to_string())
}

fn parse_boards(text: &Text, size: Option<(usize, usize)>) -> Result<Vec<ParsedBoard>, InputError> {
    let narrow = |tiles: &[u64]| tiles.iter().map(|&tile| tile.min(255) as u8).collect::<Vec<_>>();
    let mut parsed = Vec::new();
    for board in text.with_size_check(check_size).number_boards()? {
        let (height, width, line) = (board.rows.len(), board.rows[0].len(), board.lines[0]);
        let line_size = size.unwrap_or((width.isqrt(), width.isqrt()));
        let cells = line_size.0.saturating_mul(line_size.1);
        let fits_a_line = width == cells || width - 1 == cells;
        // Lines as long as a whole board could still be rows: four numbers are a 2x2 board or a row
        // of a 4x4 one. The blanks decide, since a single board has only one.
        let blanks = board.rows.iter().filter(|row| row.contains(&0)).count();
        if fits_a_line
            && (height == 1 || blanks > 1 || size.is_some_and(|size| size != (height, width)))
        {
            for (row, &line) in board.rows.iter().zip(&board.lines) {
                let name = if width > cells { row[0] } else { parsed.len() as u64 + 1 };
                parsed.push(ParsedBoard {
                    name,
                    place: parsed.len(),
                    line,
                    size: line_size,
                    tiles: narrow(&row[width - cells..]),
                });
            }
        } else if size.map_or(height > 1 && blanks < 2, |size| size == (height, width)) {
            let name = parsed.len() as u64 + 1;
            parsed.push(ParsedBoard {
                name,
                place: parsed.len(),
                line,
                size: (height, width),
                tiles: narrow(&board.rows.concat()),
            });
        } else {
            return Err(text.error(line, match size {
                Some((rows, columns)) => format!("{width} numbers are neither a row nor the whole of a {rows}x{columns} board"),
                None => format!("{width} numbers a line make no square board; give --size RxC, or one board as rows with one blank"),
            }));
        }
    }
    Ok(parsed)
}

/// The heuristic for `boards`, which have one size.
fn heuristic<W: Word>(
    text: &Text,
    boards: &[ParsedBoard],
    options: &Options,
    builder: &TableBuilder,
) -> Result<AnyHeuristic<W>, InputError> {
    let ParsedBoard { size: (rows, columns), line, .. } = boards[0];
    let frame = Frame::new(rows, columns, options.goal).map_err(|error| text.error(line, error))?;
    for board in boards {
        frame.pack(&board.tiles).map_err(|error| text.error(board.line, error))?;
    }
    let needs_tables = frame.cells() > SMALL_CELLS || options.table_size.is_some();
    let best = if needs_tables { HeuristicName::Pdb } else { HeuristicName::Manhattan };
    Ok(match options.heuristic.unwrap_or(best) {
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

/// Not generic, so that the strategies are compiled here and not in every program.
#[inline(never)]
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
