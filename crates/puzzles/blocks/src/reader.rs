//! Files of boards: one a line, or one as rows.

use std::collections::BTreeSet;

use statewalk_plugin::{InputError, Record, Text};

use crate::game::Game;
use crate::layout::{Layout, is_cell};
use crate::{Blocks, BlocksError, Metric};

/// A word at least this long that consists mostly of board symbols is taken for a board, so that a
/// damaged board is reported and not skipped as a title.
const LEAST_BOARD_LENGTH: usize = 16;

/// A board's line, its cells, and the fewest moves if the file states them.
type Saved = (usize, String, Option<u32>);

/// Each board, with the fewest moves if the file states them.
pub(crate) fn read(
    text: &Text,
    metric: Metric,
    target: Option<char>,
) -> Result<Vec<(Blocks, Option<u32>)>, InputError> {
    let is_list =
        text.lines().any(|(_, line)| line.split([' ', '\t', ',', ';', '"']).any(is_board));
    let (mut boards, mut games, mut targets) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for (line, board, stated) in if is_list { listed(text) } else { laid_out(text) }? {
        let blocks = match target {
            Some(target) => Blocks::with_target(&board, metric, target),
            None => Blocks::new(&board, metric),
        };
        let blocks = blocks.map_err(|error| match error {
            BlocksError::Target(_) => {
                text.error(line, format_args!("{error}; name it with --target"))
            }
            _ => text.error(line, error),
        })?;
        if let Some(rival) = blocks.layout.rival {
            let target = blocks.target();
            let doubt = format!(
                "{target} is taken as the piece to bring out; for {rival}, give --target {rival}"
            );
            text.warn(line, doubt);
        }
        games.insert(if blocks.layout.game == Game::Klotski { "Klotski" } else { "Rush Hour" });
        targets.insert(blocks.target().to_string());
        boards.push((blocks, stated.filter(|_| metric == Metric::Moves)));
    }
    let (games, targets) =
        (Vec::from_iter(games).join(" or "), Vec::from_iter(targets).join(" or "));
    let count =
        if boards.len() == 1 { "a board".to_owned() } else { format!("{} boards", boards.len()) };
    text.note(format_args!("{count} of {games}; the piece to bring out is {targets}"));
    Ok(boards)
}

fn is_board(word: &str) -> bool {
    let is_board_like = |symbol: &char| symbol.is_ascii_uppercase() || ".ox/-_".contains(*symbol);
    let resembles = word.chars().filter(is_board_like).count() * 2 > word.len()
        && word.contains(|symbol| !"-_".contains(symbol));
    word.len() >= LEAST_BOARD_LENGTH && (resembles || Layout::parse(word, None).is_ok())
}

/// Reads one board a line, alone or among other fields. Lines above the first board are titles.
fn listed(text: &Text) -> Result<Vec<Saved>, InputError> {
    let mut boards = Vec::new();
    for record in text.records() {
        let Record { line, fields, .. } = record?;
        let words = || fields.iter().flat_map(|field| field.split_whitespace());
        let numbers = words().filter(|word| word.parse::<u32>().is_ok());
        let is_board_sized = |word: &str| {
            word.len() == 36 && word.chars().all(is_cell) && word.contains(char::is_alphanumeric)
        };
        match words().rfind(|word| is_board(word)).or(words().rfind(|word| is_board_sized(word))) {
            Some(board) => {
                let stated = fields[0].parse().ok().filter(|_| fields.len() == 3);
                boards.push((line, board.to_owned(), stated));
            }
            None if boards.is_empty() && numbers.count() < 2 => text.skip(line, "a title"),
            None => return Err(text.error(line, "the line has no board")),
        }
    }
    Ok(boards)
}

/// Reads boards whose rows are on separate lines or in lists.
fn laid_out(text: &Text) -> Result<Vec<Saved>, InputError> {
    // A piece is one symbol. `A` would mark the one to bring out, so the numbers go on with `B`.
    let lettered = |number: u8| (10..35).contains(&number).then(|| char::from(b'B' + number - 10));
    let cell = |cell: &str| {
        cell.parse().ok().filter(|&symbol| is_cell(symbol)).or_else(|| lettered(cell.parse().ok()?))
    };
    // The check is called only for boards of thousands of cells, so it can always refuse.
    let text = text.with_size_check(|rows, columns| {
        Err(BlocksError::Size(rows.saturating_mul(columns)).to_string())
    });
    let saved = |board: statewalk_plugin::Board<char>| {
        (board.lines[0], Vec::from_iter(board.rows.iter().map(String::from_iter)).join("/"), None)
    };
    let boards = text.boards(cell, "a letter, a number below 35, a dot or a dash")?;
    let symbols = || boards.iter().flat_map(|board| board.rows.iter().flatten());
    if symbols().any(char::is_ascii_uppercase)
        && symbols().any(|symbol| ('1'..='9').contains(symbol))
    {
        text.note("pieces numbered from 10 are named B, C and so on");
    }
    Ok(boards.into_iter().map(saved).collect())
}
