//! Reads a file of whole numbers, a row to a line.

use statewalk_plugin::{InputError, Text};

/// The rows of a file that are still to be read. A `#` begins a comment.
pub struct Rows<'t> {
    text: &'t Text,
    lines: std::vec::IntoIter<(usize, &'t str)>,
    /// The number of the line that was read last.
    line: usize,
}

impl<'t> Rows<'t> {
    pub fn new(text: &'t Text) -> Self {
        let lines =
            text.lines().map(|(number, line)| (number, line.split('#').next().unwrap_or("")));
        let lines = Vec::from_iter(lines.filter(|(_, line)| fields(line).next().is_some()));
        Self { text, lines: lines.into_iter(), line: 1 }
    }

    /// The next row, which must have `count` numbers that are `what`. Each fits 32 bits, so that sums
    /// of them fit 64.
    pub fn read(&mut self, count: usize, what: &str) -> Result<Vec<u64>, InputError> {
        let Some((number, line)) = self.lines.next() else {
            return Err(self.error(&format!("the file ends here, before {what}")));
        };
        self.line = number;
        let parse = |field: &str| {
            let fault = || format!("{field:?} is not a whole number from 0 to {}", u32::MAX);
            field.parse::<u32>().map(u64::from).map_err(|_| self.error(&fault()))
        };
        let row = fields(line).map(parse).collect::<Result<Vec<_>, _>>()?;
        if row.len() != count {
            return Err(
                self.error(&format!("expected {count} numbers, {what}, but found {}", row.len()))
            );
        }
        Ok(row)
    }

    /// The number of the next row's line, if a row is left.
    pub fn next_line(&self) -> Option<usize> {
        self.lines.as_slice().first().map(|&(number, _)| number)
    }

    /// Fails if a row is left.
    pub fn finish(self) -> Result<(), InputError> {
        let extra = "this line is more than the count on the first line allows";
        self.next_line().map_or(Ok(()), |number| Err(self.text.error(number, extra)))
    }

    /// An error about the row that was read last.
    pub fn error(&self, cause: &str) -> InputError {
        self.text.error(self.line, cause)
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| character.is_whitespace() || ",;\"".contains(character);
    line.split(is_separator).filter(|field| !field.is_empty())
}
