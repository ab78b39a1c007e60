//! One line of a board.

use super::text::excerpt;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// What the cells of a board may be.
pub(super) struct Alphabet<'a, T> {
    pub cell: &'a dyn Fn(&str) -> Option<T>,
    /// The valid cells in words, for messages.
    pub expected: &'a str,
    /// Whether cells are single characters, and so may be written without separators.
    pub packs: bool,
}

pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |character: char| character.is_whitespace() || ",;|\"'".contains(character);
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

impl<T> Alphabet<'_, T> {
    /// The cells of `line`, or the reason why it is not a row.
    pub fn row(&self, line: &str) -> Result<Vec<T>, String> {
        if has_gap(line) {
            return Err("a cell is empty".to_owned());
        }
        let read = |(column, token): (usize, &str)| {
            let refusal = || {
                format!("cell {} is {}, but must be {}", column + 1, excerpt(token), self.expected)
            };
            (self.cell)(token).ok_or_else(refusal)
        };
        let mut words = tokens(line);
        match (words.next(), words.next()) {
            (Some(only), None) if self.packs => characters(only).enumerate().map(read).collect(),
            _ => tokens(line).enumerate().map(read).collect(),
        }
    }

    /// The number of cells in `line`, if it is a row.
    pub fn width(&self, line: &str) -> Option<usize> {
        self.row(line).ok().map(|row| row.len())
    }

    pub fn count_valid<'t>(&self, tokens: impl Iterator<Item = &'t str>) -> usize {
        tokens.filter(|token| (self.cell)(token).is_some()).count()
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
