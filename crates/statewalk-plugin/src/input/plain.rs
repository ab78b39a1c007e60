//! A board with one row a line, perhaps with titles around it and a size line above it.

use super::board::{Outline, most_common};
use super::row::{Alphabet, characters, indent, is_comment, tokens};
use super::text::excerpt;
use super::{InputError, Text};

type Line<'t> = (usize, &'t str);

pub(super) fn board(text: &Text, alphabet: &Alphabet<'_>) -> Result<Outline, InputError> {
    let uncommented = |line| alphabet.uncommented(line);
    let lines = text.lines().filter(|(_, line)| !is_comment(line));
    text.check_size(lines.clone(), |line| alphabet.width(uncommented(line)))?;
    let lines: Vec<Line<'_>> = lines.map(|(number, line)| (number, uncommented(line))).collect();
    let widths: Vec<_> = lines.iter().map(|line| alphabet.width(line.1)).collect();
    let Some(width) = most_common(widths.iter().flatten().copied().filter(|&width| width > 0))
    else {
        return Err(no_board(text, alphabet, &lines));
    };
    let is_text = |at: &usize| widths[*at] != Some(width) && alphabet.is_title(lines[*at].1, width);
    let end = (0..lines.len()).rfind(|at| !is_text(at)).map_or(0, |last| last + 1);
    let mut body = (0..end).filter(|at| !is_text(at));
    let (first, second) = (body.next().unwrap_or(0), body.next());

    let mut rows = &lines[first..end];
    if let (Some(size), Some(second)) = (size_line(lines[first].1), second) {
        let height = end - second;
        let fits = match size[..] {
            [side] => side == height && (side == width || !alphabet.packs && width > 1),
            _ => size == [height, width] || size == [width, height] && widths[first] != Some(width),
        };
        if fits {
            rows = &lines[second..end];
        } else if widths[first] != Some(width) && (width > 2 || size.len() == 1) {
            Outline::parse(text, alphabet, lines[second..end].iter().copied())?;
            let cause = format!(
                "{} is neither a row of {width} cells nor the size of the {height}x{width} board below it",
                excerpt(lines[first].1)
            );
            return Err(text.error(lines[first].0, cause));
        }
    }
    let board = Outline::parse(text, alphabet, rows.iter().copied())?;
    let margin = |&(_, row): &Line<'_>| row.contains([',', ';']).then(|| indent(row.trim_start()));
    if let Some(shifted) =
        rows.iter().find(|row| margin(row).zip(margin(&rows[0])).is_some_and(|(a, b)| a != b))
    {
        return Err(text.error(shifted.0, "the row begins in another column than the first row"));
    }
    let blocks: Vec<_> = board.lines.chunk_by(|line, next| line + 1 == *next).collect();
    // Lines of numbers may be a list of boards, which blank lines only group.
    let height =
        if alphabet.packs && board.lines.len() != width { blocks[0].len().max(2) } else { width };
    if width > 2 && blocks.len() > 1 && blocks.iter().all(|block| block.len() == height) {
        let cause =
            "this may begin a second board; give one board a file, or remove the blank line";
        return Err(text.error(blocks[1][0], cause));
    }
    if let Some(second) = blocks.iter().filter(|block| alphabet.packs && block.len() > 1).nth(1) {
        text.warn(second[0], "taken as part of the board above; give one board a file");
    }
    let size = lines[first].0;
    for (line, content) in text.lines().filter(|line| board.lines.binary_search(&line.0).is_err()) {
        let kind = if is_comment(content) { "a comment" } else { "a title" };
        text.skip(line, if line == size { "the size" } else { kind });
    }
    Ok(board)
}

/// The one or two numbers of a line such as `5`, `5 6` or `5x6`.
fn size_line(line: &str) -> Option<Vec<usize>> {
    let parts = tokens(line).flat_map(|token| token.split(['x', 'X', '×', '*']));
    let size: Vec<usize> = parts
        .filter(|part| !part.is_empty())
        .take(3)
        .map(|part| part.parse().ok())
        .collect::<Option<_>>()?;
    (1..=2).contains(&size.len()).then_some(size)
}

/// The error for a text without a board. It points at the line that most resembles a row.
fn no_board(text: &Text, alphabet: &Alphabet<'_>, lines: &[Line<'_>]) -> InputError {
    let likeness = |line: &&Line<'_>| alphabet.count_valid(characters(line.1));
    let likeliest = lines.iter().rev().max_by_key(likeness);
    match likeliest.map(|&(number, line)| (number, alphabet.row(line))) {
        Some((number, Err(cause))) => text.error(number, format_args!("found no board: {cause}")),
        _ => text.error(text.first_line, "found no board"),
    }
}
