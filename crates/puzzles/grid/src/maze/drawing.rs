//! Finds the rows of a maze that is drawn in characters, among titles or in the strings of a program.

use statewalk_plugin::Text;

use super::symbols::{FREE, Symbols, number};

/// A row's line, and its characters.
pub(super) type Drawn = (usize, Vec<char>);

/// The rows, or `None` if the text is a table, or has no character that the reader of tables would drop.
pub(super) fn find(
    text: &Text,
    symbols: &Symbols<'_>,
    are_spaces_cells: bool,
) -> Option<Vec<Drawn>> {
    let matters = |symbol: char| {
        symbol.is_whitespace() && symbol != '\t'
            || symbols.are_named() && "|'\"()[]{}".contains(symbol)
    };
    if let Some(rows) = quoted(text, symbols)
        .filter(|rows| rows.iter().any(|row| row.1.iter().any(|&symbol| matters(symbol))))
    {
        return Some(rows);
    }
    let lines = Vec::from_iter(text.as_str().lines());
    let has_wall =
        |line: &str| line.contains(|symbol| symbols.is_wall(symbol)) && !has_word(line, symbols);
    let mut walled = Vec::from_iter((0..lines.len()).filter(|&at| has_wall(lines[at])));
    // A line such as `11 21` above the walls is their size.
    if walled.len() > 2 && is_size(lines[walled[0]]) && !is_size(lines[walled[1]]) {
        walled.remove(0);
    }
    let body = Vec::from_iter(walled.iter().map(|&at| lines[at]));
    let (mut first, mut last) = (*walled.first()?, *walled.last()?);
    let is_edge_row = |line: &str| {
        let is_known = |symbol: char| {
            symbol.is_whitespace()
                || symbols.drawn(symbol).is_some_and(|cell| {
                    cell != FREE || symbol == '.' || body.iter().any(|row| row.contains(symbol))
                })
        };
        !line.is_empty() && !has_word(line, symbols) && !is_size(line) && line.chars().all(is_known)
    };
    while first > 0 && is_edge_row(lines[first - 1]) {
        first -= 1;
    }
    while lines.get(last + 1).is_some_and(|line| is_edge_row(line)) {
        last += 1;
    }
    let rows = &lines[first..=last];
    let has_inner_spaces = rows.iter().any(|row| row.trim().contains(matters));
    // Spaces around full rows of one length are only a margin.
    let width = |row: &str| row.trim().chars().count();
    let first_width = width(rows[0]);
    let is_full = rows.iter().all(|row| width(row) == first_width);
    let has_floor =
        rows.iter().any(|row| row.trim().contains(|symbol| symbols.drawn(symbol) == Some(FREE)));
    let has_outer_spaces = !is_full && !has_floor;
    if !are_spaces_cells && (!has_inner_spaces && !has_outer_spaces || is_table(&body, symbols)) {
        return None;
    }
    let (first, last) = (first + 1, last + 1);
    text.lines()
        .filter(|(line, _)| !(first..=last).contains(line))
        .for_each(|(line, _)| text.skip(line, "a title"));
    Some((first..).zip(rows.iter().map(|row| row.chars().collect())).collect())
}

/// Whether the line has a word, as a title does: three or more letters that are no walls and are not all alike.
fn has_word(line: &str, symbols: &Symbols<'_>) -> bool {
    let mut words = line.split(|symbol: char| !symbol.is_alphabetic() || symbols.is_wall(symbol));
    words.any(|word| {
        word.chars().nth(2).is_some() && word.chars().any(|letter| !word.starts_with(letter))
    })
}

fn is_size(line: &str) -> bool {
    let mut numbers = line.split([' ', 'x', ',']).filter(|part| !part.is_empty());
    (1..=2).contains(&numbers.clone().count())
        && numbers.all(|number| number.len() < 6 && number.parse::<u32>().is_ok())
        && line.contains(|digit| ('2'..='9').contains(&digit))
}

/// Whether the cells of these `rows` are separated by something.
fn is_table(rows: &[&str], symbols: &Symbols<'_>) -> bool {
    let is_separator = |mark: char| ",;\t，".contains(mark) && !symbols.is_wall(mark);
    let is_delimited = |row: &str| {
        let row = row.trim();
        row.contains(is_separator)
            || row.starts_with(['[', '{', '(', '"', '\''])
                && !row.starts_with(|mark| symbols.is_wall(mark))
    };
    let bars_split = !symbols.is_wall('|')
        && rows
            .iter()
            .all(|row| row.contains('|') || row.trim().chars().all(|mark| "-+=: ".contains(mark)));
    let cells = |row: &str| {
        let cells = row.split("//").next().unwrap_or("").split_whitespace();
        let is_single = |cell: &str| cell.chars().nth(1).is_none() || number(cell).is_some();
        cells.clone().all(is_single).then(|| cells.count()).filter(|&count| count > 1)
    };
    // A table writes its free cells out. One damaged row must not make it a picture.
    let has_floor =
        |row: &&str| row.split_whitespace().any(|cell| symbols.cell(cell) == Some(FREE));
    let usual_cells = cells(rows[rows.len() / 2]);
    let spaces_split = rows.iter().any(has_floor)
        && 2 * rows
            .iter()
            .filter(|row| {
                cells(row).is_some_and(|count| row.trim().len() < 3 * count || !row.contains('#'))
            })
            .count()
            > rows.len()
        && rows.iter().filter(|row| cells(row) != usual_cells).count() <= 1;
    bars_split
        || spaces_split
        || 2 * rows.iter().filter(|row| is_delimited(row)).count() > rows.len()
}

/// The strings of a list such as `["# #", "# #"]`, or the rows of `[["#", " "], ["#", " "]]`.
fn quoted(text: &Text, symbols: &Symbols<'_>) -> Option<Vec<Drawn>> {
    let (mut rows, mut is_row_open) = (Vec::<Drawn>::new(), false);
    for (line, mut rest) in (1..).zip(text.as_str().lines()) {
        // A quote after a wall belongs to a picture or a comment, and opens no string.
        let may_open_string = |before: &str| {
            !before.contains(|symbol| symbols.is_wall(symbol) && !symbol.is_ascii_digit())
                && !before.contains("//")
        };
        while let Some(start) =
            rest.find(['"', '\'']).filter(|&start| may_open_string(&rest[..start]))
        {
            let Some((string, after)) = rest[start + 1..].split_once(&rest[start..=start]) else {
                break;
            };
            let is_cell = string.chars().count() == 1;
            if !string.is_empty()
                && !has_word(string, symbols)
                && !after.trim_start().starts_with(':')
            {
                match rows.last_mut().filter(|_| is_cell && is_row_open) {
                    Some(row) => row.1.extend(string.chars()),
                    None => rows.push((line, string.trim_end_matches("\\n").chars().collect())),
                }
                is_row_open =
                    is_cell && !after.trim_start_matches([' ', ',']).starts_with([']', '}', ')']);
            }
            rest = after;
        }
    }
    let is_plain = |row: &Drawn| !row.1.contains(&',') && !row.1.contains(&';');
    (rows.len() > 1
        && rows.iter().all(is_plain)
        && rows.iter().any(|row| row.1.iter().any(|&symbol| symbols.is_wall(symbol))))
    .then_some(rows)
}
