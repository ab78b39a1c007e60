//! Tables: fields split by commas, semicolons, tabs or spaces.

use csv_core::{ReadFieldResult, Reader};

use super::{InputError, Text};

/// How many lines decide the delimiter.
const SNIFFED_LINES: usize = 50;

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it begins.
    pub line: usize,
    /// Its fields, unquoted and trimmed, without empty ones at the end. There is at least one.
    pub fields: Vec<String>,
}

impl Text {
    /// The records of a table, quoted as in CSV. Blank lines are left out, as are comments: lines
    /// that begin with `//`, or with `#` or `%` and a space.
    pub fn records(&self) -> impl Iterator<Item = Result<Record, InputError>> {
        let (delimiter, mut unread) = (self.delimiter(), 0);
        let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        // Any field fits, and the pages that none reaches are never touched.
        let mut field = vec![0; self.content.len() + 1];
        self.lines().filter_map(move |(line, text)| {
            if self.offset_of(text) < unread {
                return None;
            } else if is_comment(text) {
                self.skip(line, "a comment");
                return None;
            }
            let mut rest = &self.content[self.offset_of(text)..];
            let fields = match delimiter == b' ' && !text.contains('"') {
                true => Some(text.split_whitespace().map(str::to_owned).collect()),
                false => read_fields(&mut reader, &mut field, &mut rest),
            };
            unread = self.content.len() - rest.len();
            let record = fields.map(|fields| Record { line, fields });
            Some(record.ok_or_else(|| self.error(line, "a quote is never closed")))
        })
    }

    fn delimiter(&self) -> u8 {
        let lines_with = |&delimiter: &u8| {
            let lines = self.lines().filter(|(_, line)| !is_comment(line)).take(SNIFFED_LINES);
            let is_split = |line: &str| {
                let step = 2 - line.matches('"').count() % 2;
                line.split('"').step_by(step).any(|unquoted| unquoted.contains(delimiter as char))
            };
            lines.filter(|(_, line)| is_split(line.trim())).count()
        };
        // In a tie the last candidate wins. Commas come first because they also occur in numbers.
        // Spaces occur anywhere, so they separate fields only if the best candidate is rare.
        let best = [b',', b';', b'\t'].into_iter().max_by_key(lines_with).unwrap_or(b',');
        match *self.content.as_bytes() {
            [b's', b'e', b'p', b'=', declared, b'\n', ..] => declared,
            _ if lines_with(&best) < lines_with(&b' ').div_ceil(2).max(1) => b' ',
            _ => best,
        }
    }
}

/// Takes one record off `rest`, or fails on a quote that is never closed. It goes field by field,
/// since people type a space before an opening quote, which CSV does not allow.
#[inline]
fn read_fields(reader: &mut Reader, field: &mut [u8], rest: &mut &str) -> Option<Vec<String>> {
    let mut fields = Vec::new();
    loop {
        let input = rest.trim_start_matches(' ');
        let (result, read, written) = reader.read_field(input.as_bytes(), field);
        let is_ended = matches!(result, ReadFieldResult::Field { .. });
        let raw = input[..read.saturating_sub(usize::from(is_ended))].trim_end();
        let is_open =
            || raw.matches('"').count() % 2 == 1 || !raw.ends_with('"') && raw.contains('\n');
        if raw.starts_with('"') && is_open() {
            return None;
        }
        fields.push(str::from_utf8(&field[..written]).ok()?.trim().to_owned());
        *rest = &input[read..];
        if rest.is_empty() || result != (ReadFieldResult::Field { record_end: false }) {
            while fields.len() > 1 && fields.pop_if(|field| field.is_empty()).is_some() {}
            return Some(fields);
        }
    }
}

#[inline]
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    ["//", "# ", "% ", "#\t", "sep="].iter().any(|mark| line.starts_with(mark)) || line == "#"
}
