//! A board read from a file, and the values of its cells.

use super::row::Alphabet;
use super::{InputError, Text, literal, plain};

/// A rectangle of cells, with the line on which each row begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board<T> {
    /// At least one row, all of one length.
    pub rows: Vec<Vec<T>>,
    /// For each row, its line in the file.
    pub lines: Vec<usize>,
}

/// The cells of a maze: 0 or `.` is free (0), and 1 or `#` is a wall (1).
pub fn free_or_wall(cell: &str) -> Option<u8> {
    match cell {
        "0" | "." => Some(0),
        "1" | "#" => Some(1),
        _ => written_as_float(cell).filter(|&value| value < 2).map(|value| value as u8),
    }
}

/// A whole number as NumPy and spreadsheets may write it: `7.`, `7.00` or `7.0e+00`.
fn written_as_float(cell: &str) -> Option<u64> {
    let is_float =
        cell.starts_with(|first: char| first.is_ascii_digit()) && cell.contains(['.', 'e', 'E']);
    let value: f64 = is_float.then(|| cell.parse().ok())??;
    (value.fract() == 0.0 && value < 1e15).then_some(value as u64)
}

impl Text {
    /// Reads the boards in this text, whose cells are single characters. Cells may be separated by
    /// commas, semicolons or spaces, or by nothing; rows may be lines, or lists in JSON or source
    /// code. Titles and a size line are skipped. Only lists can give several boards; for rows of
    /// unequal length, use [`lines`](Self::lines).
    ///
    /// `cell` reads one cell, and `expected` says what it accepts, for messages.
    ///
    /// # Errors
    /// If there is no board, or a row is damaged or of another length.
    ///
    /// ```
    /// use statewalk_plugin::{Text, free_or_wall};
    ///
    /// for saved in ["Maze\n2 3\n..#\n#..", "int[][] board = {{0, 0, 1}, {1, 0, 0}};"] {
    ///     let boards = Text::new("maze", saved).boards(free_or_wall, "0 or 1")?;
    ///     assert_eq!(boards[0].rows, [[0, 0, 1], [1, 0, 0]]);
    /// }
    /// # Ok::<(), statewalk_plugin::InputError>(())
    /// ```
    pub fn boards<T>(
        &self,
        cell: impl Fn(&str) -> Option<T>,
        expected: &str,
    ) -> Result<Vec<Board<T>>, InputError> {
        self.read_boards(&Alphabet { cell: &cell, expected, packs: true })
    }

    /// Like [`boards`](Self::boards), for cells that are whole numbers and so need separators.
    ///
    /// # Errors
    /// As for `boards`.
    pub fn number_boards(&self) -> Result<Vec<Board<u64>>, InputError> {
        let cell = |cell: &str| cell.parse().ok().or_else(|| written_as_float(cell));
        self.read_boards(&Alphabet { cell: &cell, expected: "a whole number", packs: false })
    }

    fn read_boards<T>(&self, alphabet: &Alphabet<'_, T>) -> Result<Vec<Board<T>>, InputError> {
        let narrowed = self.with_narrow_forms();
        let text = narrowed.as_ref().unwrap_or(self);
        match literal::boards(text, alphabet)? {
            boards if boards.is_empty() => Ok(vec![plain::board(text, alphabet)?]),
            boards => Ok(boards),
        }
    }

    /// A copy with full-width characters and typographic quotes replaced by their ASCII forms, or
    /// `None` if the text is ASCII already.
    fn with_narrow_forms(&self) -> Option<Self> {
        let narrow = |character: char| match character {
            '！'..='～' => char::from((character as u32 - 0xfee0) as u8),
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            other => other,
        };
        (!self.content.is_ascii()).then(|| {
            let mut text = self.clone();
            text.content = String::from_iter(self.content.chars().map(narrow)).into();
            text
        })
    }
}

impl<T> Board<T> {
    /// Reads `rows`, of which there is at least one, and checks that they are equally long.
    pub(super) fn parse<'t>(
        text: &Text,
        alphabet: &Alphabet<'_, T>,
        rows: impl Iterator<Item = (usize, &'t str)>,
    ) -> Result<Self, InputError> {
        let mut board = Self { rows: Vec::new(), lines: Vec::new() };
        for (line, row) in rows {
            let mut cells = alphabet.row(row).map_err(|cause| text.error(line, cause))?;
            if cells.is_empty() {
                return Err(text.error(line, "a row has no cells"));
            }
            cells.shrink_to_fit();
            board.rows.push(cells);
            board.lines.push(line);
        }
        let width = usual(board.rows.iter().map(Vec::len)).unwrap_or(0);
        let Some(odd) = board.rows.iter().position(|row| row.len() != width) else {
            return Ok(board);
        };
        let cause = format!(
            "row {} has {} cells, but the others have {width}",
            odd + 1,
            board.rows[odd].len()
        );
        Err(text.error(board.lines[odd], cause))
    }
}

/// The most common width. Ties go to the widest.
pub(super) fn usual(widths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = std::collections::BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0_usize) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(width, _)| width)
}
