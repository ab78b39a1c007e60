//! Matches the brackets of JSON or source code, skipping comments and strings.

use std::ops::Range;

use super::row::is_comment;
use super::{InputError, Text};

const MAX_NESTING: usize = 32;

/// A pair of brackets.
#[derive(Default)]
pub(super) struct List {
    pub line: usize,
    pub closer: u8,
    /// The byte ranges of the text directly inside the brackets, each with its line. Comments and
    /// inner lists are left out.
    pub pieces: Vec<(usize, Range<usize>)>,
    pub inner: Vec<List>,
    pub is_object: bool,
}

/// Parses the brackets from the given line and byte offset on. The root list is the whole text.
pub(super) fn parse(text: &Text, (mut line, mut at): (usize, usize)) -> Result<List, InputError> {
    let (source, bytes) = (text.as_str(), text.as_str().as_bytes());
    let (mut outer, mut list, mut piece) = (Vec::new(), List::default(), at);
    let line_end = |from: usize| source[from..].find('\n').map_or(source.len(), |end| from + end);
    while let Some(&byte) = bytes.get(at) {
        let mut next = at + 1;
        let follows_name =
            at > 0 && (bytes[at - 1].is_ascii_alphanumeric() || bytes[at - 1] == b'_');
        let is_comment = match byte {
            b'/' => matches!(bytes.get(next), Some(b'/' | b'*')),
            b'#' => !source[piece..at].ends_with(['#', '.']) && opens_comment(&source[at..]),
            _ => false,
        };
        if !is_comment && !b"[](){}\n".contains(&byte) {
            if byte == b'"' || byte == b'\'' && !follows_name {
                let length = bytes[next..].iter().position(|&end| end == byte || end == b'\n');
                next += length
                    .filter(|length| bytes[next + length] == byte)
                    .map_or(0, |length| length + 1);
            }
            list.is_object |= byte == b':' && list.closer == b'}';
            at = next;
            continue;
        }
        if !source[piece..at].trim().is_empty() {
            list.pieces.push((line, piece..at));
        }
        match byte {
            b'\n' => line += 1,
            b'/' if bytes[next] == b'*' => {
                let length = source[at..].find("*/");
                next = at + 2 + length.ok_or_else(|| text.error(line, "a comment never ends"))?;
                line += source[at..next].matches('\n').count();
            }
            b'/' | b'#' => next = line_end(at),
            b'[' if follows_name && subscripts(&bytes[at..]) > 0 => {
                next = at + subscripts(&bytes[at..])
            }
            b'[' | b'(' | b'{' if outer.len() == MAX_NESTING => {
                let cause = format!("brackets nest deeper than the limit of {MAX_NESTING}");
                return Err(text.error(line, cause));
            }
            b'[' | b'(' | b'{' => {
                let closer = if byte == b'(' { b')' } else { byte + 2 };
                outer.push(std::mem::replace(&mut list, List { line, closer, ..List::default() }));
            }
            _ => {
                let Some(parent) = outer.pop().filter(|_| list.closer == byte) else {
                    return Err(text.error(line, format_args!("{:?} closes nothing", byte as char)));
                };
                let closed = std::mem::replace(&mut list, parent);
                list.inner.push(closed);
            }
        }
        at = next;
        piece = next;
    }
    if !outer.is_empty() {
        let cause = format!("a bracket is never closed by {:?}", char::from(list.closer));
        return Err(text.error(list.line, cause));
    }
    list.pieces.push((line, piece..source.len()));
    Ok(list)
}

/// Whether the `#` at the start of `rest` begins a comment and is not a wall. It reads only enough
/// for the first word, since a whole board may be on one line.
fn opens_comment(rest: &str) -> bool {
    let end = rest.char_indices().nth(40).map_or(rest.len(), |(end, _)| end);
    rest[..end].split(['\n', ',', ']']).next().is_some_and(is_comment)
}

/// The length of a type's or an array's subscripts, as in `int[][]` or `board[5][5]`.
fn subscripts(bytes: &[u8]) -> usize {
    let mut length = 0;
    while bytes.get(length) == Some(&b'[') {
        let inside =
            bytes[length + 1..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        if bytes.get(length + 1 + inside) != Some(&b']') {
            break;
        }
        length += inside + 2;
    }
    length
}
