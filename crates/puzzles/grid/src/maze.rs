//! Plain mazes: walls and free cells, perhaps with the start and the goal marked.

use statewalk_plugin::{InputError, Text, free_or_wall};

use crate::map::MAX_SIDE;
use crate::{GridError, Map, Point};

pub(crate) struct Maze {
    pub map: Map,
    pub start: Option<Point>,
    pub goal: Option<Point>,
    /// Whether its cells are 0 and 1, which people use either way round.
    pub is_binary: bool,
}

/// Each row's line, and its cells as `.`, `@`, `S` and `G`.
type Rows = Vec<(usize, Vec<u8>)>;

const EXPECTED: &str =
    "# or 1 (wall), . or 0 (free), S (start), or E or G (goal); --walls names other walls";

/// If `walls` is given, every other symbol is free.
pub(crate) fn read(text: &Text, walls: Option<&str>) -> Result<Maze, InputError> {
    let cell = |cell: &str| match (cell, walls) {
        (_, Some(walls)) if walls.contains(cell) => Some(b'@'),
        ("S" | "s", _) => Some(b'S'),
        ("E" | "G" | "e" | "g", _) => Some(b'G'),
        (_, Some(_)) => (cell.chars().count() == 1).then_some(b'.'),
        ("█", None) => Some(b'@'),
        (_, None) => free_or_wall(cell).map(|is_wall| b".@"[usize::from(is_wall)]),
    };
    let rows = match drawn(text, walls.unwrap_or("#█"), &cell)? {
        Some(rows) => rows,
        // Small letters count as marks only if they must, or a title might pass for a row.
        None => {
            let capital =
                |mark: &str| cell(mark).filter(|_| walls.is_some() || !"seg".contains(mark));
            tabular(text, &capital).or_else(|_| tabular(text, &cell))?
        }
    };
    let marked = |mark: u8, what: &str| {
        let mut places = rows.iter().enumerate().flat_map(|(y, (line, row))| {
            (0..row.len()).filter(move |&x| row[x] == mark).map(move |x| (*line, (x, y)))
        });
        match (places.next(), places.next()) {
            (_, Some((line, _))) => {
                Err(text.error(line, format_args!("a second {what} is marked")))
            }
            (first, None) => Ok(first.map(|(_, point)| point)),
        }
    };
    let symbols = Vec::from_iter(rows.iter().map(|(_, row)| String::from_utf8_lossy(row)));
    let is_row = |line: usize| rows.binary_search_by_key(&line, |row| row.0).is_ok();
    Ok(Maze {
        map: Map::from_rows(&symbols).map_err(|error| text.error(rows[0].0, error))?,
        start: marked(b'S', "start")?,
        goal: marked(b'G', "goal")?,
        is_binary: text.lines().any(|(line, row)| is_row(line) && row.contains(['0', '1'])),
    })
}

fn tabular(text: &Text, cell: &dyn Fn(&str) -> Option<u8>) -> Result<Rows, InputError> {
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

/// A maze whose free cells are spaces, or `None` if spaces only separate its cells.
fn drawn(
    text: &Text,
    walls: &str,
    cell: &impl Fn(&str) -> Option<u8>,
) -> Result<Option<Rows>, InputError> {
    let is_wall = |symbol: char| walls.contains(symbol);
    let has_word = |line: &str| {
        line.split(|symbol: char| !symbol.is_alphabetic() || is_wall(symbol))
            .any(|word| word.len() > 2)
    };
    let is_row = |&(_, line): &(usize, &str)| line.contains(is_wall) && !has_word(line);
    let rows = text.lines().filter(is_row);
    let is_spaced = rows.clone().any(|(_, row)| row.trim().contains(' '))
        && !rows.clone().any(|(_, row)| row.contains(['.', ',', ';', '0', '1', '[']));
    let ends = rows.clone().next().zip(rows.clone().last()).filter(|_| is_spaced);
    let Some(((first, _), (last, _))) = ends else { return Ok(None) };
    let indent = rows
        .clone()
        .map(|(_, row)| row.len() - row.trim_start_matches(' ').len())
        .min()
        .unwrap_or(0);
    let width = rows.map(|(_, row)| row.trim_end().chars().count() - indent).max().unwrap_or(0);
    if width.max(last - first) > MAX_SIDE {
        return Err(text.error(first, GridError::Size));
    }
    let mut rows = Rows::new();
    for (line, content) in text.lines() {
        let is_inside = (first..=last).contains(&line);
        let symbols = content.trim_end().split_inclusive(|_| true).skip(indent);
        let read = symbols.map(|symbol| {
            if symbol.trim().is_empty() && symbol != "\t" {
                Ok(b'.')
            } else {
                cell(symbol).ok_or(symbol)
            }
        });
        match read.collect::<Result<Vec<_>, _>>() {
            Ok(mut row)
                if is_inside || !has_word(content) && !content.contains(char::is_numeric) =>
            {
                // An editor may have dropped the spaces at its end.
                row.resize(width, b'.');
                rows.push((line, row));
            }
            Err(symbol) if is_inside => {
                return Err(
                    text.error(line, format_args!("a cell is {symbol:?}, but must be {EXPECTED}"))
                );
            }
            _ => text.skip(line, "a title"),
        }
    }
    if let Some(pair) = rows.windows(2).find(|pair| pair[0].0 + 1 != pair[1].0) {
        text.warn(
            pair[1].0,
            "the blank line above is left out; write free cells as dots to keep it",
        );
    }
    Ok(Some(rows))
}
