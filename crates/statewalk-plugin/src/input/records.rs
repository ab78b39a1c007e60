//! Tables: fields split by commas, semicolons, tabs or spaces.

use super::{InputError, Text};

/// How many lines decide the delimiter.
const SNIFFED_LINES: usize = 50;

/// One line of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its line in the file.
    pub line: usize,
    /// Its fields, unquoted and trimmed, without empty ones at the end. There is at least one.
    pub fields: Vec<String>,
}

impl Text {
    /// The lines of a table, quoted as in CSV. Blank lines are left out, as are comments: lines
    /// that begin with `//`, or with `#` or `%` and a space.
    pub fn records(&self) -> impl Iterator<Item = Result<Record, InputError>> {
        let lines_with = |delimiter: &u8| {
            let lines = self.lines().filter(|(_, line)| !is_comment(line)).take(SNIFFED_LINES);
            lines.filter(|(_, line)| line.trim().as_bytes().contains(delimiter)).count()
        };
        // In a tie the last candidate wins. Commas come first because they also occur in numbers.
        // Spaces occur anywhere, so they separate fields only if the best candidate is rare.
        let delimiter = [b',', b';', b'\t'].into_iter().max_by_key(lines_with).unwrap_or(b',');
        let is_spaced = lines_with(&delimiter) < lines_with(&b' ').div_ceil(2).max(1);
        let mut reader = csv_core::ReaderBuilder::new()
            .delimiter(if is_spaced { b' ' } else { delimiter })
            .build();
        self.lines().filter(|(_, line)| !is_comment(line)).map(move |(line, text)| {
            if text.matches('"').count() % 2 == 1 && opens_a_field(text, delimiter) {
                return Err(self.error(line, "a quote is never closed"));
            }
            let mut fields: Vec<String> = match (text.contains('"'), is_spaced) {
                (false, true) => text.split_whitespace().map(str::to_owned).collect(),
                (false, false) => {
                    text.split(char::from(delimiter)).map(|field| field.trim().to_owned()).collect()
                }
                (true, _) => {
                    let tight = text.trim_start_matches(' ').replace(
                        &format!("{} \"", char::from(delimiter)),
                        &format!("{}\"", char::from(delimiter)),
                    );
                    let mut fields = unquoted(&mut reader, &tight);
                    fields.retain(|field| !is_spaced || !field.is_empty());
                    fields
                }
            };
            while fields.len() > 1 && fields.pop_if(|field| field.is_empty()).is_some() {}
            Ok(Record { line, fields })
        })
    }
}

/// The trimmed fields of one line.
fn unquoted(reader: &mut csv_core::Reader, line: &str) -> Vec<String> {
    let (mut bytes, mut ends) = (vec![0; line.len() + 1], vec![0; line.len() + 2]);
    reader.reset();
    let (_, _, written, ended) = reader.read_record(line.as_bytes(), &mut bytes, &mut ends);
    // Empty input tells the reader to finish the last field.
    let (_, _, _, last) = reader.read_record(&[], &mut bytes[written..], &mut ends[ended..]);
    let starts = std::iter::once(&0).chain(&ends);
    let field = |(&start, &end): (&usize, &usize)| {
        String::from_utf8_lossy(&bytes[start..end]).trim().to_owned()
    };
    starts.zip(&ends[..ended + last]).map(field).collect()
}

fn is_comment(line: &str) -> bool {
    let line = line.trim();
    ["//", "# ", "% ", "#\t", "sep="].iter().any(|mark| line.starts_with(mark)) || line == "#"
}

/// Whether some field begins with a quote and does not end with one. A quote inside a field, as in
/// `5" nail`, is an ordinary character.
fn opens_a_field(line: &str, delimiter: u8) -> bool {
    line.split(char::from(delimiter))
        .any(|field| field.trim().strip_prefix('"').is_some_and(|rest| !rest.ends_with('"')))
}
