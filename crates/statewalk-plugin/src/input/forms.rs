//! Reads boards in whichever form they were saved: nested lists, or one row a line.

use std::cell::RefCell;

use super::board::{Outline, written_as_float};
use super::row::{Alphabet, Cells};
use super::{Board, InputError, Text, literal, plain};

impl Text {
    /// Reads the boards in this text, whose cells are single characters. Cells may be separated by
    /// commas, semicolons or spaces, or by nothing; rows may be lines, or lists in JSON or source
    /// code. Titles and a size line are skipped. Only lists can give several boards; for boards
    /// between blank lines, or rows of unequal length, use [`blocks`](Self::blocks).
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
        self.read_boards(cell, expected, true)
    }

    /// Like [`boards`](Self::boards), for cells that are whole numbers and so need separators.
    ///
    /// # Errors
    /// As for `boards`.
    pub fn number_boards(&self) -> Result<Vec<Board<u64>>, InputError> {
        self.number_boards_with(|_| None)
    }

    /// Like [`number_boards`](Self::number_boards), where `other` reads any cell that is no number,
    /// such as `_` for a blank.
    ///
    /// # Errors
    /// As for `boards`.
    pub fn number_boards_with(
        &self,
        other: fn(&str) -> Option<u64>,
    ) -> Result<Vec<Board<u64>>, InputError> {
        let cell =
            |cell: &str| cell.parse().ok().or_else(|| written_as_float(cell).or(other(cell)));
        self.read_boards(cell, "a whole number", false)
    }

    fn read_boards<T>(
        &self,
        cell: impl Fn(&str) -> Option<T>,
        expected: &str,
        packs: bool,
    ) -> Result<Vec<Board<T>>, InputError> {
        let rows = RefCell::new(Vec::new());
        let is_valid = |token: &str| cell(token).is_some();
        let keep = |cells: Cells<'_>| rows.borrow_mut().push(cells.read(&cell));
        let outlines = self.find_boards(&Alphabet::new(&is_valid, &keep, expected, packs))?;
        let mut rows = rows.into_inner().into_iter();
        let board = |Outline { lines, .. }| Board {
            rows: rows.by_ref().take(lines.len()).collect(),
            lines,
        };
        Ok(outlines.into_iter().map(board).collect())
    }

    fn find_boards(&self, alphabet: &Alphabet<'_>) -> Result<Vec<Outline>, InputError> {
        let narrowed = self.with_narrow_forms();
        let text = narrowed.as_ref().unwrap_or(self);
        match literal::boards(text, alphabet)? {
            boards if boards.is_empty() => Ok(vec![plain::board(text, alphabet)?]),
            boards => Ok(boards),
        }
    }

    /// A copy with full-width characters and typographic quotes replaced by their ASCII forms, or
    /// `None` if it has none.
    fn with_narrow_forms(&self) -> Option<Self> {
        let narrow = |character: char| match character {
            '！'..='～' => char::from((character as u32 - 0xfee0) as u8),
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            other => other,
        };
        let is_wide = |line: &str| {
            !line.is_ascii() && line.chars().any(|character| narrow(character) != character)
        };
        self.content.lines().any(is_wide).then(|| {
            let mut content = String::with_capacity(self.content.len());
            for line in self.content.split_inclusive('\n') {
                if line.is_ascii() {
                    content.push_str(line)
                } else {
                    content.extend(line.chars().map(narrow))
                }
            }
            Self { content: content.into(), ..self.clone() }
        })
    }
}
