//! Scrambles as cubers write them: `(R U)2`, the commutator `[R, U]` and the conjugate `[R: U]`.
//!
//! The parsers on crates.io know only the names of cubing's moves, while a definition may name its own freely.

use crate::TwistyError;

const MAX_NESTING: usize = 32;
const MAX_MOVES: usize = 1 << 20;
const PUNCTUATION: [char; 6] = ['(', ')', '[', ']', ',', ':'];
pub(crate) const PRIMES: [char; 3] = ['\'', '’', '′'];

/// A move as it is written, and whether it is to be undone.
pub(crate) type Written<'t> = (&'t str, bool);

/// The moves in order, with every bracket worked out. `is_move` tells a move's name from the number of a line.
pub(crate) fn expand<'t>(
    text: &'t str,
    is_move: &dyn Fn(&str) -> bool,
) -> Result<Vec<Written<'t>>, TwistyError> {
    // A definition may have brackets or slashes in its names.
    let words = text
        .split(|mark: char| mark.is_whitespace() || mark == ',')
        .filter(|word| !word.is_empty());
    if words.clone().all(is_move) {
        return Ok(words.map(|word| (word, false)).collect());
    }
    let mut tokens = Vec::new();
    for line in text.lines() {
        let mut rest = without_number(line.split("//").next().unwrap_or("").trim(), is_move);
        while let Some(first) = rest.chars().next() {
            let end_of_word = |from: usize| {
                rest[from..]
                    .find(|mark: char| mark.is_whitespace() || PUNCTUATION.contains(&mark))
                    .map_or(rest.len(), |end| from + end)
            };
            // A closing bracket keeps its count.
            let end = match first {
                ')' | ']' => end_of_word(1),
                _ if PUNCTUATION.contains(&first) => 1,
                _ => end_of_word(0),
            };
            tokens.push(&rest[..end]);
            rest = rest[end..].trim_start();
        }
    }
    group(&mut tokens.into_iter(), None, 0)
}

/// Drops a number such as `1.` or `2)` from the start of a line.
fn without_number<'t>(line: &'t str, is_move: &dyn Fn(&str) -> bool) -> &'t str {
    let after = line.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let is_numbered =
        after.len() < line.len() && !line.split_whitespace().next().is_some_and(is_move);
    after.strip_prefix(['.', ')', ':']).filter(|_| is_numbered).map_or(line, str::trim_start)
}

fn inverse<'t>(moves: &[Written<'t>]) -> Vec<Written<'t>> {
    moves.iter().rev().map(|&(word, is_undone)| (word, !is_undone)).collect()
}

/// Reads up to the `closer`, and applies the count after it.
fn group<'t>(
    tokens: &mut dyn Iterator<Item = &'t str>,
    closer: Option<char>,
    depth: usize,
) -> Result<Vec<Written<'t>>, TwistyError> {
    let fault = |cause: String| Err(TwistyError::Notation(cause));
    let too_many = || fault(format!("there are more than {MAX_MOVES} moves"));
    let (mut moves, mut separators) = (Vec::new(), Vec::new());
    let count = loop {
        match tokens.next() {
            None if closer.is_none() => break "",
            None => return fault("a bracket is never closed".to_owned()),
            Some("(" | "[") if depth == MAX_NESTING => {
                return fault(format!("brackets nest deeper than {MAX_NESTING}"));
            }
            Some("(") => moves.extend(group(tokens, Some(')'), depth + 1)?),
            Some("[") => moves.extend(group(tokens, Some(']'), depth + 1)?),
            Some(separator @ ("," | ":")) => separators.push((separator, moves.len())),
            Some(word) if word.starts_with([')', ']']) => {
                match closer.and_then(|closer| word.strip_prefix(closer)) {
                    Some(count) => break count,
                    None => return fault(format!("{word:?} closes nothing")),
                }
            }
            Some(word) => moves.push((word, false)),
        }
        if moves.len() > MAX_MOVES {
            return too_many();
        }
    };
    match separators[..] {
        [(separator, at)] if closer == Some(']') => {
            let (first, second) = (inverse(&moves[..at]), inverse(&moves[at..]));
            moves.extend(first);
            moves.extend(second.into_iter().filter(|_| separator == ","));
        }
        _ if separators.iter().any(|separator| separator.0 == ":") => {
            return fault("a colon stands only in a conjugate, as in [R: U]".to_owned());
        }
        _ => {}
    }
    let unprimed = count.strip_suffix(PRIMES);
    let times = match unprimed.unwrap_or(count) {
        "" => Ok(1),
        digits => digits.trim_start_matches(['*', '×', 'x']).parse::<usize>(),
    };
    match times {
        Ok(times) if times.saturating_mul(moves.len()) <= MAX_MOVES => {
            Ok(if unprimed.is_some() { inverse(&moves) } else { moves }.repeat(times))
        }
        Ok(_) => too_many(),
        Err(_) => fault(format!(
            "{count:?} after a bracket is no count; put a space before the next move"
        )),
    }
}
