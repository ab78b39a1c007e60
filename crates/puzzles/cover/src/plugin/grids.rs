//! Sudokus as text: one a line, or as a grid.

use statewalk_plugin::{InputError, Text};

use crate::Sudoku;

const SIDES: [usize; 4] = [4, 9, 16, 25];
/// What separates the fields of a spreadsheet's row.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Beside `0`, these stand for an empty cell.
const EMPTY: [&str; 6] = ["", ".", "_", "*", "?", "·"];

pub(super) fn symbol(digit: u8) -> char {
    char::from_digit(digit.into(), 36)
        .filter(|_| digit > 0)
        .map_or('.', |symbol| symbol.to_ascii_uppercase())
}

pub(super) fn read(text: &Text) -> Result<Vec<Sudoku>, InputError> {
    let (mut sudokus, mut grid) = (Vec::new(), Vec::new());
    // The line on which the grid began, and the length of its rows.
    let (mut first, mut side) = (0, 0);
    // `Text::lines` would skip a spreadsheet's row of empty cells.
    let lines = (1..).zip(text.as_str().lines()).map(|(number, line)| (number, content(line)));
    // Sixteen cells are a row of a large grid, or a whole small one.
    let has_small =
        !lines.clone().filter(|(_, line)| cells_of(line).len() == 16).count().is_multiple_of(16);
    // Where a sign marks the empty cells, a row of bare commas is only a gap.
    let is_marked = |cells: Vec<&str>| {
        SIDES.contains(&cells.len()) && (cells.contains(&"0") || cells.contains(&"."))
    };
    let has_marks = lines.clone().any(|(_, line)| is_marked(cells_of(line)));
    for (number, line) in lines {
        let cells = cells_of(line);
        let is_small = has_small
            && cells.len() == 16
            && cells.iter().all(|cell| matches!(value(cell), Some(..=4)));
        let is_whole =
            is_small && grid.is_empty() || SIDES[1..].iter().any(|side| side * side == cells.len());
        if cells.is_empty() || has_marks && cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if grid.is_empty() && !is_whole && is_title(line, &cells) {
            text.skip(number, "a title");
            continue;
        }
        if grid.is_empty() {
            first = number;
            side = cells.len();
        }
        if cells.len() != side || !is_whole && !SIDES.contains(&side) {
            if let Some(field) = damaged_field(line) {
                let cause = format!("{field:?} is no digit of a Sudoku; . or 0 is an empty cell");
                return Err(text.error(number, cause));
            }
            let expected = match grid.is_empty() {
                true => "a row has 4, 9, 16 or 25, and a whole puzzle 81, 256 or 625".to_owned(),
                false => format!("the rows from line {first} on have {side}"),
            };
            return Err(text.error(
                number,
                format_args!(
                    "this line has {} cells, but {expected}; . or 0 is an empty cell",
                    cells.len()
                ),
            ));
        }
        grid.extend(cells.into_iter().map(|cell| (number, cell)));
        if is_whole || grid.len() == side * side {
            sudokus.push(sudoku(text, &grid)?);
            grid.clear();
        }
    }
    if !grid.is_empty() {
        let rows = grid.len() / side;
        return Err(
            text.error(first, format_args!("this grid ends after {rows} of its {side} rows"))
        );
    }
    if sudokus.is_empty() { Err(text.file_error("it has no Sudoku")) } else { Ok(sudokus) }
}

/// A line without its comment, and without the name of a variable to which it is assigned.
fn content(line: &str) -> &str {
    let line = line.split('#').next().filter(|line| !line.starts_with("```")).unwrap_or("");
    line.split_once('=')
        .filter(|(name, _)| name.contains(char::is_alphabetic))
        .map_or(line, |(_, value)| value)
}

fn is_cell(character: char) -> bool {
    character.is_alphanumeric() || EMPTY.contains(&&*character.encode_utf8(&mut [0; 4]))
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.matches(is_cell)
}

/// The cells of a row, or of a whole puzzle. A rule between the boxes has none.
fn cells_of(line: &str) -> Vec<&str> {
    let words =
        Vec::from_iter(line.split(|character| !is_cell(character)).filter(|word| !word.is_empty()));
    // What stands beside a whole puzzle is its name, its rating or its solution.
    if let Some(puzzle) =
        words.iter().find(|word| SIDES[1..].iter().any(|side| side * side == word.len()))
    {
        return characters(puzzle).collect();
    }
    let fields = line.split(DELIMITERS).map(|field| field.trim().trim_matches('"'));
    // A table of floats has 5.0 for 5.
    let fields = Vec::from_iter(fields.map(|field| field.strip_suffix(".0").unwrap_or(field)));
    let are_cells = |parts: &[&str]| {
        SIDES.contains(&parts.len())
            && parts.iter().all(|part| part.len() <= 2 && part.chars().all(is_cell))
    };
    let is_rule = !line.contains(char::is_alphanumeric)
        && ["--", "==", "─", "═"].iter().any(|dash| line.contains(dash));
    match () {
        () if is_rule => Vec::new(),
        () if are_cells(&fields) => fields,
        () if are_cells(&words) && words.len() > 9 => words,
        () => characters(line).collect(),
    }
}

/// In a spreadsheet's row of the right length, a field that is too long to be a cell.
fn damaged_field(line: &str) -> Option<&str> {
    let fields = Vec::from_iter(line.split(DELIMITERS).map(str::trim));
    let is_long = |field: &&str| characters(field).count() > 1 && field.parse::<u8>().is_err();
    fields.iter().copied().find(is_long).filter(|_| SIDES.contains(&fields.len()))
}

/// Whether `line` has a word, and is no row of a Sudoku whose digits are letters.
fn is_title(line: &str, cells: &[&str]) -> bool {
    let has_word =
        line.split(|character: char| !character.is_alphabetic()).any(|word| word.len() > 2);
    let fits = |cell: &&str| value(cell).is_some_and(|digit| usize::from(digit) <= cells.len() + 9);
    let lone_cells = line
        .split(|character| !is_cell(character))
        .filter(|word| word.parse::<u8>().is_ok() || *word == ".");
    has_word
        && lone_cells.count() < 8
        && !(SIDES[2..].contains(&cells.len()) && cells.iter().all(fits))
}

/// A letter counts on from 10.
fn value(cell: &str) -> Option<u8> {
    let letter = || u8::from_str_radix(cell, 36).ok().filter(|_| cell.len() == 1);
    if EMPTY.contains(&cell) { Some(0) } else { cell.parse().ok().or_else(letter) }
}

/// Each of the `cells` comes with the number of its line.
fn sudoku(text: &Text, cells: &[(usize, &str)]) -> Result<Sudoku, InputError> {
    let side = cells.len().isqrt();
    if side != 9 {
        text.note(format_args!("Sudoku of {side}x{side}"));
    }
    let has = |test: fn(&str) -> bool| cells.iter().find(|(_, cell)| test(cell));
    if let Some((line, _)) =
        has(|cell| cell == "0").filter(|_| side > 9 && has(|cell| EMPTY.contains(&cell)).is_some())
    {
        return Err(text.error(
            *line,
            "0 seems to be a digit here, but it means an empty cell; count the digits from 1",
        ));
    }
    let is_lettered = side > 9
        && has(|cell| matches!(value(cell), Some(1..=9))).is_none()
        && has(|cell| cell.len() == 2 && cell.is_ascii()).is_none();
    let digit = |&(line, cell): &(usize, &str)| {
        let digit =
            value(cell).map(|digit| if is_lettered { digit.saturating_sub(9) } else { digit });
        digit.filter(|&digit| usize::from(digit) <= side).ok_or_else(|| {
            text.error(
                line,
                format_args!(
                    "{cell:?} is no digit of a {side}x{side} Sudoku; . or 0 is an empty cell"
                ),
            )
        })
    };
    let digits = cells.iter().map(digit).collect::<Result<Vec<u8>, _>>()?;
    Sudoku::new(&digits).map_err(|error| text.error(cells[0].0, error))
}
