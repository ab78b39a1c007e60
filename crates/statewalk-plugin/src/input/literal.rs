//! Boards written as nested lists, in JSON or source code.
//!
//! No one parser takes JSON, Java, Python and NumPy's output, so this finds only the brackets. A
//! list without lists inside is a row, and the rows of one list are a board.

use super::board::Outline;
use super::brackets::{List, parse};
use super::row::{Alphabet, characters, is_comment, tokens};
use super::text::excerpt;
use super::{InputError, Text};

/// The words that source code may put before a row's bracket. Any other is reported, since it may
/// be a damaged row.
const ROW_PREFIXES: &str =
    "new int byte char Integer List.of Arrays.asList listOf intArrayOf vec! & list np.array";

/// The boards in `text`, or none if it holds no lists of cells.
pub(super) fn boards(text: &Text, alphabet: &Alphabet<'_>) -> Result<Vec<Outline>, InputError> {
    let finder = Finder { text, alphabet };
    let Some(first) = finder.first_statement() else { return Ok(Vec::new()) };
    let root = parse(text, first)?;
    let mut boards = Vec::new();
    if root.inner.iter().all(|list| list.inner.is_empty() && !finder.is_strings(list)) {
        finder.add_rows(&root, &mut boards)?;
    } else {
        root.inner.iter().try_for_each(|list| finder.collect(list, &mut boards))?;
    }
    let width = boards.first().map_or(0, |board| board.width);
    let above = text.lines().take_while(|&(line, _)| line < first.0);
    let outside = root.pieces.iter().map(|(line, range)| (*line, &text.content[range.clone()]));
    above.clone().filter(|_| width > 0).for_each(|(line, _)| text.skip(line, "a title"));
    for (line, stray) in above.chain(outside) {
        if width > 0 && alphabet.row(stray).is_ok_and(|row| row.len() == width && width > 2) {
            return Err(text.error(line, "this row stands outside the brackets"));
        }
    }
    Ok(boards)
}

struct Finder<'f> {
    text: &'f Text,
    alphabet: &'f Alphabet<'f>,
}

impl Finder<'_> {
    /// The line and offset at which the literal begins. Titles may have brackets too, so one counts
    /// only at the start of a line, before another, or after an equals sign.
    fn first_statement(&self) -> Option<(usize, usize)> {
        let opens = |line: &str| {
            let line: String = line.chars().filter(|c| !c.is_whitespace()).take(400).collect();
            let opens_at = |(at, _): (usize, &str)| {
                let (before, after) = (&line[..at], &line[at + 1..]);
                let content = after.split([']', '}', ')']).next().unwrap_or("");
                after.is_empty()
                    || after.starts_with(['[', '{', '('])
                    || before.ends_with("vec!")
                    || before.ends_with(['=', ']']) && !content.is_empty() && !before.is_empty()
                    || before.is_empty()
                        && (after.starts_with(['"', '\''])
                            || self.is_row(content) && content.len() > 1)
            };
            line.match_indices(['[', '{', '(']).any(opens_at)
        };
        // Three searches for one character are many times as fast as one search for three.
        let has_opener =
            |line: &str| ['[', '{', '('].into_iter().any(|opener| line.contains(opener));
        let mut lines = self.text.lines().filter(|(_, line)| has_opener(line));
        let (number, line) = lines.find(|(_, line)| !is_comment(line) && opens(line))?;
        Some((number, self.text.offset_of(line)))
    }

    fn pieces<'l>(&'l self, list: &'l List) -> impl Iterator<Item = (usize, &'l str)> + Clone {
        list.pieces.iter().map(|(line, range)| (*line, &self.text.content[range.clone()]))
    }

    fn content(&self, list: &List) -> String {
        self.pieces(list).map(|(_, piece)| piece.trim()).collect::<Vec<_>>().join(" ")
    }

    fn is_row(&self, content: &str) -> bool {
        let marks = tokens(content).flat_map(characters);
        self.alphabet.count_valid(marks.clone()) * 2 >= marks.count().max(1)
    }

    /// Whether it is a board such as `["..#", "#.."]`.
    fn is_strings(&self, list: &List) -> bool {
        let content = self.content(list);
        self.alphabet.packs
            && content.starts_with(['"', '\''])
            && tokens(&content).any(|token| token.len() > 1)
    }

    fn holds_row(&self, list: &List) -> bool {
        list.inner.is_empty() && !list.is_object && self.is_row(&self.content(list))
    }

    fn collect(&self, list: &List, boards: &mut Vec<Outline>) -> Result<(), InputError> {
        let strings = self
            .pieces(list)
            .flat_map(|(line, piece)| piece.split(',').map(move |row| (line, row)));
        let strings = strings.filter(|(_, row)| !row.trim().is_empty());
        if self.alphabet.packs && list.inner.is_empty() && !list.is_object {
            // Cells of one character each are one row, not a column.
            let width = |row| self.alphabet.width(row).filter(|&width| width > 1);
            self.text.check_size(strings.clone(), width)?;
        }
        if self.holds_row(list) {
            let content = self.content(list);
            let rows: Vec<_> = if self.is_strings(list) {
                strings.collect()
            } else {
                vec![(list.line, content.as_str())]
            };
            boards.push(Outline::parse(self.text, self.alphabet, rows.into_iter())?);
            return Ok(());
        }
        let is_row = |inner: &List| self.holds_row(inner) && !self.is_strings(inner);
        if !list.is_object && list.inner.iter().any(is_row) {
            return self.add_rows(list, boards);
        }
        let before = boards.len();
        list.inner.iter().try_for_each(|inner| self.collect(inner, boards))?;
        let has_content = |inner: &List| inner.closer != b')' && !inner.pieces.is_empty();
        match list.inner.iter().find(|inner| is_row(inner)) {
            Some(odd) if boards.len() > before + 1 => {
                Err(self.text.error(odd.line, "cannot tell what this list beside the board means"))
            }
            _ if boards.len() == before
                && !list.is_object
                && list.inner.iter().any(has_content) =>
            {
                self.add_rows(list, boards)
            }
            _ => Ok(()),
        }
    }

    /// Reads the inner lists of `list` as one board.
    fn add_rows(&self, list: &List, boards: &mut Vec<Outline>) -> Result<(), InputError> {
        if let Some(deep) = list.inner.iter().find(|inner| !inner.inner.is_empty()) {
            return Err(self.text.error(deep.line, "a row has a list inside it"));
        }
        let is_stray = |&(_, piece): &(usize, &str)| {
            let is_prefix = |token| ROW_PREFIXES.split(' ').any(|prefix| prefix == token);
            list.closer != 0 && !tokens(piece).all(is_prefix)
        };
        if let Some((line, stray)) = self.pieces(list).find(is_stray) {
            return Err(self.text.error(line, format_args!("{} is in no row", excerpt(stray))));
        }
        let rows = list.inner.iter().map(|row| (row.line, row));
        self.text.check_size(rows, |row| self.alphabet.width(&self.content(row)))?;
        let rows: Vec<_> = list.inner.iter().map(|row| (row.line, self.content(row))).collect();
        if !rows.is_empty() {
            let rows = rows.iter().map(|(line, row)| (*line, row.as_str()));
            boards.push(Outline::parse(self.text, self.alphabet, rows)?);
        }
        Ok(())
    }
}
