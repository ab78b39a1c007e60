//! Finds the rows of a maze that is drawn in characters, among titles or in the strings of a program.

use statewalk_plugin::Text;

use super::symbols::{FREE, Symbols, is_space, number};

/// A row's line, and its characters.
pub(super) type Drawn = (usize, Vec<char>);

/// The rows, or `None` if the text is a table, or has no character that the reader of tables would drop.
pub(super) fn find(
    text: &Text,
    symbols: &Symbols<'_>,
    are_spaces_cells: bool,
) -> Option<Vec<Drawn>> {
    let needs_picture = |row: &Drawn| row.1.iter().any(|&symbol| is_lost_in_table(symbol, symbols));
    if let Some(rows) = quoted(text, symbols).filter(|rows| rows.iter().any(needs_picture)) {
        return Some(rows);
    }
    let lines = Vec::from_iter(text.as_str().lines());
    let walled = lines_with_walls(&lines, symbols);
    let body = Vec::from_iter(walled.iter().map(|&at| lines[at]));
    let (mut first, mut last) = (*walled.first()?, *walled.last()?);
    while first > 0 && is_row_without_walls(lines[first - 1], &body, symbols) {
        first -= 1;
    }
    while lines.get(last + 1).is_some_and(|line| is_row_without_walls(line, &body, symbols)) {
        last += 1;
    }
    let rows = &lines[first..=last];
    if !are_spaces_cells && (!is_damaged_as_table(rows, symbols) || is_table(&body, symbols)) {
        return None;
    }
    let numbers = first + 1..=last + 1;
    for (line, _) in text.lines().filter(|(line, _)| !numbers.contains(line)) {
        text.skip(line, "a title");
    }
    Some(numbers.zip(rows.iter().map(|row| row.chars().collect())).collect())
}

/// Whether the reader of tables would drop this `symbol`, which in a picture is a cell.
fn is_lost_in_table(symbol: char, symbols: &Symbols<'_>) -> bool {
    is_space(symbol) || symbols.are_named() && "|'\"()[]{}".contains(symbol)
}

/// The positions of the lines that are surely rows, since they have a wall and no word.
fn lines_with_walls(lines: &[&str], symbols: &Symbols<'_>) -> Vec<usize> {
    let has_wall =
        |line: &str| line.contains(|symbol| symbols.is_wall(symbol)) && !has_word(line, symbols);
    let mut walled = Vec::from_iter((0..lines.len()).filter(|&at| has_wall(lines[at])));
    // A line such as `11 21` above the walls is their size.
    if walled.len() > 2 && is_size(lines[walled[0]]) && !is_size(lines[walled[1]]) {
        walled.remove(0);
    }
    walled
}

/// Whether a `line` just above or below the `body` belongs to the maze: it has only marks, and the
/// kinds of floor that the body has.
fn is_row_without_walls(line: &str, body: &[&str], symbols: &Symbols<'_>) -> bool {
    let is_known = |symbol: char| match symbols.drawn(symbol) {
        _ if symbol.is_whitespace() => true,
        Some(FREE) => symbol == '.' || body.iter().any(|row| row.contains(symbol)),
        cell => cell.is_some(),
    };
    !line.is_empty() && !has_word(line, symbols) && !is_size(line) && line.chars().all(is_known)
}

/// Whether the reader of tables would drop cells of these `rows`, within them or at their ends.
fn is_damaged_as_table(rows: &[&str], symbols: &Symbols<'_>) -> bool {
    let any_row_has =
        |test: &dyn Fn(char) -> bool| rows.iter().any(|row| row.trim().contains(test));
    if any_row_has(&|symbol| is_lost_in_table(symbol, symbols)) {
        return true;
    }
    // Spaces at the ends are only a margin if the rows have one length, or a floor that is written out.
    let width = |row: &str| row.trim().chars().count();
    let first_width = width(rows[0]);
    rows.iter().any(|row| width(row) != first_width)
        && !any_row_has(&|symbol| symbols.drawn(symbol) == Some(FREE))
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
    are_split_by_bars(rows, symbols)
        || are_split_by_spaces(rows, symbols)
        || holds_for_most(rows, |row| is_delimited(row.trim(), symbols))
}

fn holds_for_most(rows: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * rows.iter().filter(|row| test(row)).count() > rows.len()
}

/// Whether the `row` has a separator such as a comma, or begins as a list or a string does.
fn is_delimited(row: &str, symbols: &Symbols<'_>) -> bool {
    row.contains(|mark| ",;\t，".contains(mark) && !symbols.is_wall(mark))
        || row.starts_with(|mark| "[{(\"'".contains(mark) && !symbols.is_wall(mark))
}

/// Whether the `rows` are a table as in Markdown: cells between bars, and rules.
fn are_split_by_bars(rows: &[&str], symbols: &Symbols<'_>) -> bool {
    let is_rule = |row: &str| row.trim().chars().all(|mark| "-+=: ".contains(mark));
    !symbols.is_wall('|') && rows.iter().all(|row| row.contains('|') || is_rule(row))
}

/// Whether the `rows` are lists of single symbols or of numbers, of one length and with their free
/// cells written out. One damaged row must not make them a picture.
fn are_split_by_spaces(rows: &[&str], symbols: &Symbols<'_>) -> bool {
    let length = |row: &str| {
        let cells = row.split("//").next().unwrap_or("").split_whitespace();
        let is_single = |cell: &str| cell.chars().nth(1).is_none() || number(cell).is_some();
        cells.clone().all(is_single).then(|| cells.count()).filter(|&count| count > 1)
    };
    // Single walls that stand far apart are corridors.
    let is_list = |row: &str| {
        length(row).is_some_and(|count| row.trim().len() < 3 * count || !row.contains('#'))
    };
    let has_floor =
        |row: &&str| row.split_whitespace().any(|cell| symbols.cell(cell) == Some(FREE));
    let usual_length = length(rows[rows.len() / 2]);
    rows.iter().any(has_floor)
        && holds_for_most(rows, is_list)
        && rows.iter().filter(|row| length(row) != usual_length).count() <= 1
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
