//! Plain mazes: walls and free cells, perhaps with the start and the goal marked. A maze is either a picture, in which
//! every character is a cell, or a table, which the reader of boards takes.

mod drawing;
mod picture;
mod symbols;

use statewalk_plugin::{InputError, Text, clap};
use symbols::{EXPECTED, FREE, MARKS, Symbols, WALL};

use crate::map::MAX_SIDE;
use crate::{GridError, Map, Point};

pub(crate) struct Maze {
    pub map: Map,
    /// Where the start and the goal are marked, each with its line. Only the first two marks of each are kept.
    pub marks: [Vec<(usize, Point)>; 2],
    /// Whether its cells are 0 and 1, which people use either way round.
    pub is_binary: bool,
}

/// What the spaces of a maze are.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Spaces {
    /// Each is a free cell, in the margins too
    Cells,
    /// Every second column only separates the cells
    Separators,
}

/// Each row's line, and its cells.
type Rows = Vec<(usize, Vec<u8>)>;

/// If `walls` is given, every other symbol is free.
pub(crate) fn read(
    text: &Text,
    walls: Option<&str>,
    spaces: Option<Spaces>,
) -> Result<Maze, InputError> {
    let symbols = Symbols::new(walls);
    let rows = match drawing::find(text, &symbols, spaces == Some(Spaces::Cells)) {
        Some(drawn) => picture::read(text, drawn, &symbols, spaces)?,
        // The rarer marks count only if they must, or a title might pass for a row.
        None => {
            let usual = |cell: &str| {
                symbols.cell(cell).filter(|_| walls.is_some() || !"segAB".contains(cell))
            };
            table(text, &usual).or_else(|_| table(text, &|cell| symbols.cell(cell)))?
        }
    };
    let places = |mark: u8| {
        let marked = rows.iter().enumerate().filter(|(_, (_, row))| row.contains(&mark));
        let places = marked.flat_map(|(y, (line, row))| {
            (0..row.len()).filter(move |&x| row[x] == mark).map(move |x| (*line, (x, y)))
        });
        Vec::from_iter(places.take(2))
    };
    let marks = MARKS.map(|[usual, other]| {
        Some(places(usual)).filter(|places| !places.is_empty()).unwrap_or_else(|| places(other))
    });
    let terrain = |row: &[u8]| {
        String::from_iter(
            row.iter().map(|&cell| char::from(if cell == WALL { WALL } else { FREE })),
        )
    };
    let is_row = |line: usize| rows.binary_search_by_key(&line, |row| row.0).is_ok();
    Ok(Maze {
        map: Map::from_rows(&Vec::from_iter(rows.iter().map(|row| terrain(&row.1))))
            .map_err(|error| text.error(rows[0].0, error))?,
        marks,
        is_binary: text.lines().any(|(line, row)| is_row(line) && row.contains(['0', '1'])),
    })
}

fn table(text: &Text, cell: &dyn Fn(&str) -> Option<u8>) -> Result<Rows, InputError> {
    let text = text.with_size_check(|rows, columns| {
        if rows.max(columns) > MAX_SIDE { Err(GridError::Size.to_string()) } else { Ok(()) }
    });
    let mut boards = text.boards(cell, EXPECTED)?;
    match boards.get(1) {
        Some(second) => {
            Err(text.error(second.lines[0], "a second maze begins here; give one a file"))
        }
        None => Ok(boards
            .pop()
            .into_iter()
            .flat_map(|board| board.lines.into_iter().zip(board.rows))
            .collect()),
    }
}
