//! One line of a board.

use super::text::excerpt;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// What the cells of a board may be. It does not know their type, so the readers are compiled once.
pub(super) struct Alphabet<'a> {
    is_valid: &'a dyn Fn(&str) -> bool,
    /// Receives each row of each board, in order.
    pub keep: &'a dyn Fn(Cells<'_>),
    /// The valid cells in words, for messages.
    pub expected: &'a str,
    /// Whether cells are single characters, and so may be written without separators.
    pub packs: bool,
    /// For each byte, whether it is an ASCII character that is a cell and no separator.
    is_cell: [bool; 256],
}

/// The valid cells of one row.
pub(super) enum Cells<'l> {
    /// One-byte cells, `stride` bytes apart.
    Regular {
        line: &'l str,
        stride: usize,
    },
    Tokens(Vec<&'l str>),
}

impl Cells<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Regular { line, stride } => line.len().div_ceil(*stride),
            Self::Tokens(tokens) => tokens.len(),
        }
    }

    pub fn read<T>(self, cell: impl Fn(&str) -> Option<T>) -> Vec<T> {
        let mut values = Vec::with_capacity(self.len());
        match self {
            Self::Regular { line, stride } => {
                let places = (0..line.len()).step_by(stride);
                values.extend(places.filter_map(|at| cell(line.get(at..=at)?)));
            }
            Self::Tokens(tokens) => values.extend(tokens.into_iter().filter_map(cell)),
        }
        values
    }
}

fn separates(character: char) -> bool {
    character.is_whitespace() || ",;|\"'".contains(character)
}

pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(separates).filter(|token| !token.is_empty())
}

pub(super) fn characters(token: &str) -> impl Iterator<Item = &str> + Clone {
    token.split_inclusive(|_| true)
}

/// How many empty fields a spreadsheet put before the first cell.
pub(super) fn indent(line: &str) -> usize {
    let lead = line.chars().take_while(|&c| c.is_whitespace() || DELIMITERS.contains(&c));
    lead.filter(|character| DELIMITERS.contains(character)).count()
}

fn has_gap(line: &str) -> bool {
    let line =
        line.trim_matches(|c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c));
    let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter)) else {
        return false;
    };
    line.split(delimiter).any(|field| tokens(field).next().is_none())
}

/// Whether `line` contains a real word. One repeated ASCII letter is not a word, nor is a run of
/// letters that resemble cells, such as `O` for 0 and `l` for 1.
pub(super) fn has_word(line: &str) -> bool {
    line.split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_ascii() || word.bytes().any(|letter| letter != word.as_bytes()[0]))
        .any(|word| !word.chars().all(|letter| "oOlIxXОоΟο".contains(letter)))
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(['"', ' ', '\t']);
    let after_hash = line.strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
    let opens_with_word = |rest: &str| tokens(rest).next().is_some_and(has_word);
    line.starts_with("//")
        || after_hash.is_some_and(|rest| rest.starts_with(' ') && opens_with_word(rest))
}

impl<'a> Alphabet<'a> {
    pub fn new(
        is_valid: &'a dyn Fn(&str) -> bool,
        keep: &'a dyn Fn(Cells<'_>),
        expected: &'a str,
        packs: bool,
    ) -> Self {
        let is_cell = std::array::from_fn(|byte| {
            let character = char::from(byte as u8);
            character.is_ascii()
                && !separates(character)
                && is_valid(character.encode_utf8(&mut [0; 4]))
        });
        Self { is_valid, keep, expected, packs, is_cell }
    }

    /// A `#` after a space begins a comment, unless it may be a cell.
    pub fn uncommented<'t>(&self, line: &'t str) -> &'t str {
        let marks = &["//", " #", "\t#"][..if self.is_cell[usize::from(b'#')] { 1 } else { 3 }];
        marks.iter().fold(line, |line, mark| line.split_once(mark).map_or(line, |(row, _)| row))
    }

    /// The distance from one cell to the next, if `line` is *regular*: one-byte cells with nothing
    /// between them, or always the same one separator. Large boards are, and need no tokens.
    fn stride(&self, line: &str) -> Option<usize> {
        let (bytes, is_cell) = (line.as_bytes(), |byte: u8| self.is_cell[usize::from(byte)]);
        let (&last, &second) = (bytes.last()?, bytes.get(1)?);
        if !b" ,;\t".contains(&second) {
            return (self.packs && bytes.iter().fold(true, |all, &byte| all & is_cell(byte)))
                .then_some(1);
        }
        let (pairs, rest) = bytes.as_chunks::<2>();
        let are_regular =
            pairs.iter().fold(true, |all, pair| all & is_cell(pair[0]) & (pair[1] == second));
        (are_regular && rest.len() == 1 && is_cell(last)).then_some(2)
    }

    /// The cells of `line`, or the reason why it is not a row.
    pub fn row<'l>(&self, line: &'l str) -> Result<Cells<'l>, String> {
        if let Some(stride) = self.stride(line) {
            return Ok(Cells::Regular { line, stride });
        }
        if has_gap(line) {
            return Err("a cell is empty".to_owned());
        }
        let mut words = tokens(line);
        let cells: Vec<_> = match (words.next(), words.next()) {
            (Some(only), None) if self.packs => characters(only).collect(),
            _ => tokens(line).collect(),
        };
        let Some(column) = cells.iter().position(|cell| !(self.is_valid)(cell)) else {
            return Ok(Cells::Tokens(cells));
        };
        let cell = excerpt(cells[column]);
        Err(format!("cell {} is {cell}, but must be {}", column + 1, self.expected))
    }

    /// The number of cells in `line`, if it is a row.
    pub fn width(&self, line: &str) -> Option<usize> {
        self.row(line).ok().map(|cells| cells.len())
    }

    pub fn count_valid<'t>(&self, tokens: impl Iterator<Item = &'t str>) -> usize {
        tokens.filter(|token| (self.is_valid)(token)).count()
    }

    /// Whether `line` is certainly a title, and not a damaged row of a board that is `width` cells
    /// wide.
    pub fn is_title(&self, line: &str, width: usize) -> bool {
        let is_rule = tokens(line).all(|token| token.chars().all(|mark| "-=_`~:+".contains(mark)));
        if is_comment(line) || is_rule && !tokens(line).map(|token| token.len()).eq([width]) {
            return true;
        }
        let (count, valid) = (tokens(line).count(), self.count_valid(tokens(line)));
        let spread_row = valid >= 2 && valid * 2 >= width
            || valid >= 1 && count == width && line.contains(DELIMITERS);
        let packed_row = |(position, token): (usize, &str)| {
            let (length, valid) = (token.chars().count(), self.count_valid(characters(token)));
            let leads = position == 0 && length.abs_diff(width) <= 2 && valid * 2 >= length;
            let alone = count == 1 && length == width && valid >= 2;
            length > 1 && (leads || alone || valid == width && length == width)
        };
        has_word(line) && !spread_row && !(self.packs && tokens(line).enumerate().any(packed_row))
    }
}
