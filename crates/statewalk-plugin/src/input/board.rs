//! A board read from a file, and the values of its cells.

use super::row::Alphabet;
use super::{InputError, Text};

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
#[inline]
pub fn free_or_wall(cell: &str) -> Option<u8> {
    match *cell.as_bytes() {
        // Without a branch on the value, which random walls would make unpredictable.
        [byte] => {
            let is_wall = (byte == b'1') | (byte == b'#');
            [None, Some(0), Some(1)]
                [usize::from((byte == b'0') | (byte == b'.')) + 2 * usize::from(is_wall)]
        }
        _ => written_as_float(cell).filter(|&value| value < 2).map(|value| value as u8),
    }
}

/// A whole number as NumPy and spreadsheets may write it: `7.`, `7.00` or `7.0e+00`.
pub(super) fn written_as_float(cell: &str) -> Option<u64> {
    let is_float =
        cell.starts_with(|first: char| first.is_ascii_digit()) && cell.contains(['.', 'e', 'E']);
    let value: f64 = is_float.then(|| cell.parse().ok())??;
    (value.fract() == 0.0 && value < 1e15).then_some(value as u64)
}

/// A board without its cells, which went to `Alphabet::keep`.
pub(super) struct Outline {
    /// For each row, its line in the file.
    pub lines: Vec<usize>,
    pub width: usize,
}

impl Outline {
    /// Reads `rows`, of which there is at least one, and checks that they are equally long.
    pub fn parse<'t>(
        text: &Text,
        alphabet: &Alphabet<'_>,
        rows: impl Iterator<Item = (usize, &'t str)>,
    ) -> Result<Self, InputError> {
        let (mut lines, mut widths) = (Vec::new(), Vec::new());
        for (line, row) in rows {
            let cells = alphabet.row(row).map_err(|cause| text.error(line, cause))?;
            if cells.len() == 0 {
                return Err(text.error(line, "a row has no cells"));
            }
            lines.push(line);
            widths.push(cells.len());
            (alphabet.keep)(cells);
        }
        let width = most_common(widths.iter().copied()).unwrap_or(0);
        let Some(odd) = widths.iter().position(|&other| other != width) else {
            return Ok(Self { lines, width });
        };
        let cause =
            format!("row {} has {} cells, but the others have {width}", odd + 1, widths[odd]);
        Err(text.error(lines[odd], cause))
    }
}

/// The most common width. Ties go to the widest.
pub(super) fn most_common(widths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = std::collections::BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0_usize) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(width, _)| width)
}
