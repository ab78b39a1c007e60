//! Reads a maze in which every character is a cell. All that is left to decide is which spaces are none: a margin
//! outside the walls, or every second column.

use statewalk_plugin::{InputError, Text};

use super::drawing::Drawn;
use super::symbols::{EXPECTED, FREE, Symbols, WALL};
use super::{Rows, Spaces};
use crate::GridError;
use crate::map::MAX_SIDE;

pub(super) fn read(
    text: &Text,
    mut drawn: Vec<Drawn>,
    symbols: &Symbols<'_>,
    spaces: Option<Spaces>,
) -> Result<Rows, InputError> {
    let line = drawn[0].0;
    if drawn.iter().map(|row| row.1.len()).fold(drawn.len(), usize::max) > MAX_SIDE {
        return Err(text.error(line, GridError::Size));
    }
    // An editor may have dropped the spaces at the end of a row.
    let (width, is_even) = (
        drawn.iter().map(|row| row.1.len()).max().unwrap_or(0),
        drawn.iter().all(|row| row.1.len() == drawn[0].1.len()),
    );
    drawn.iter_mut().for_each(|row| row.1.resize(width, ' '));
    let mut columns = 0..width;
    if spaces != Some(Spaces::Cells) {
        drop_blank_rows(text, &mut drawn, symbols);
        columns = inner_columns(text, &drawn, symbols, is_even);
    }
    let stride = if are_separated(text, &drawn, columns.clone(), symbols, spaces)? { 2 } else { 1 };
    let cells = |(line, row): &Drawn| {
        let cell = |&symbol: &char| {
            // A tab has no one width.
            symbols.drawn(symbol).filter(|_| symbol != '\t').ok_or_else(|| {
                text.error(
                    *line,
                    format_args!("a cell is {:?}, but must be {EXPECTED}", symbol.to_string()),
                )
            })
        };
        Ok((
            *line,
            row[columns.clone()]
                .iter()
                .step_by(stride)
                .map(cell)
                .collect::<Result<_, InputError>>()?,
        ))
    };
    drawn.iter().map(cells).collect()
}

fn is_blank<'c>(mut symbols: impl Iterator<Item = &'c char>) -> bool {
    symbols.all(|symbol| symbol.is_whitespace())
}

/// Whether most of these cells are walls.
fn is_border<'c>(cells: impl Iterator<Item = &'c char>, symbols: &Symbols<'_>) -> bool {
    let cells = Vec::from_iter(cells.map(|&symbol| symbols.drawn(symbol) == Some(WALL)));
    2 * cells.iter().filter(|&&is_wall| is_wall).count() > cells.len()
}

/// Drops the blank rows outside a border, and those of a file that has one after every line.
fn drop_blank_rows(text: &Text, drawn: &mut Vec<Drawn>, symbols: &Symbols<'_>) {
    let is_filled = |row: &Drawn| !is_blank(row.1.iter());
    let is_edge = |row: &Drawn| {
        let filled = Vec::from_iter(row.1.iter().filter(|symbol| !symbol.is_whitespace()));
        let span = String::from_iter(&row.1).trim().chars().count();
        filled.len() > 2 && 2 * filled.len() >= span && is_border(filled.into_iter(), symbols)
    };
    let (first, last) = (
        drawn.iter().position(is_filled).unwrap_or(0),
        drawn.iter().rposition(is_filled).unwrap_or(0),
    );
    if is_edge(&drawn[last]) {
        drawn.truncate(last + 1);
    }
    if is_edge(&drawn[first]) {
        drawn.drain(..first);
    }
    if drawn.len() > 4 && drawn.iter().enumerate().all(|(at, row)| is_filled(row) == (at % 2 == 0))
    {
        text.warn(
            drawn[1].0,
            "every second line is blank, and is left out; if those are rows, give --spaces cells",
        );
        drawn.retain(is_filled);
    }
}

/// The columns without any margin. Spaces at the ends of rows count only if they make all rows equally long.
fn inner_columns(
    text: &Text,
    drawn: &[Drawn],
    symbols: &Symbols<'_>,
    is_even: bool,
) -> std::ops::Range<usize> {
    let (width, column) = (drawn[0].1.len(), |x: usize| drawn.iter().map(move |row| &row.1[x]));
    let mut filled = (0..width).filter(|&x| !is_blank(column(x)));
    let first = filled.next().unwrap_or(0);
    let last = filled.next_back().unwrap_or(first);
    let is_indented = first > 1 || is_border(column(first), symbols);
    if first > 0 && !is_border(column(first), symbols) {
        let reading = if is_indented {
            "indentation; if they are cells, give --spaces cells"
        } else {
            "cells; if they are indentation, remove them"
        };
        text.warn(drawn[0].0, format_args!("the spaces before every row are taken as {reading}"));
    }
    let start = if is_indented { first } else { 0 };
    let end = if is_even && !is_border(column(last), symbols) { width } else { last + 1 };
    start..end
}

/// Whether every second column only separates the cells.
fn are_separated(
    text: &Text,
    drawn: &[Drawn],
    columns: std::ops::Range<usize>,
    symbols: &Symbols<'_>,
    spaces: Option<Spaces>,
) -> Result<bool, InputError> {
    let rows = || drawn.iter().map(|row| &row.1[columns.clone()]);
    let cells = || rows().flat_map(|row| row.iter().step_by(2));
    let filled_gap = rows().position(|row| !is_blank(row.iter().skip(1).step_by(2)));
    match (spaces, filled_gap) {
        (Some(Spaces::Separators), Some(at)) => {
            Err(text.error(drawn[at].0, "--spaces separators needs a space in every second column"))
        }
        (Some(spaces), _) => Ok(spaces == Spaces::Separators),
        (None, Some(_)) => Ok(false),
        (None, None) if columns.len() < 3 => Ok(false),
        // The cells have a symbol of their own for the floor, so no space is one.
        (None, None)
            if cells().all(|symbol| !symbol.is_whitespace())
                && cells().any(|&symbol| symbols.drawn(symbol) == Some(FREE)) =>
        {
            Ok(true)
        }
        (None, None) => {
            // Nobody draws a wall with a hole after each stone.
            let is_holed = |row: &[char]| {
                row.windows(3).any(|three| symbols.is_wall(three[0]) && symbols.is_wall(three[2]))
            };
            let are_separated = rows().any(is_holed);
            let [taken, other] =
                if are_separated { ["separators", "cells"] } else { ["cells", "separators"] };
            text.warn(drawn[0].0, format_args!("every second column has only spaces, which are taken as {taken}; if they are {other}, give --spaces {other}"));
            Ok(are_separated)
        }
    }
}
