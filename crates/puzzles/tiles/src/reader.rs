//! Files of boards: one a line, or one as rows.

use statewalk_plugin::{Board, InputError, Text};

use crate::TilesError;
use crate::word::Packing;

/// A board as read from the file.
pub(crate) struct ParsedBoard {
    pub name: u64,
    /// Its position among the file's boards, from zero.
    pub place: usize,
    pub line: usize,
    pub size: (usize, usize),
    pub tiles: Vec<u8>,
}

/// Limits only the width, because each row may be a whole board, optionally after its number.
fn check_size(rows: usize, columns: usize) -> Result<(), String> {
    let most = <u128 as Packing>::CELLS;
    if columns <= most + 1 {
        return Ok(());
    }
    Err(TilesError::Size { rows, columns, most }.to_string())
}

pub(crate) fn blank(cell: &str) -> Option<u64> {
    ["_", "__", "x", "X", "*", ".", "-"].contains(&cell).then_some(0)
}

/// Tiles are numbers between separators, or else digits without any.
fn numbers(text: &Text) -> Result<Vec<Board<u64>>, InputError> {
    let text = text.with_size_check(check_size);
    let packed = || text.boards(|cell| cell.parse().ok().or(blank(cell)), "a digit");
    match text.number_boards_with(blank) {
        Ok(boards) if boards.iter().any(|board| board.rows[0].len() > 1) => Ok(boards),
        column_or_error => packed().or(column_or_error),
    }
}

/// A dash is the blank, unless dashes stand only between cells, and some line has several.
pub(crate) fn parse_boards(
    text: &Text,
    size: Option<(usize, usize)>,
) -> Result<Vec<ParsedBoard>, InputError> {
    let is_cell = |byte: &u8| byte.is_ascii_alphanumeric() || b"_*".contains(byte);
    let dashes_join_cells = |line: &str| {
        line.split('-').all(|part| {
            [part.as_bytes().first(), part.as_bytes().last()]
                .iter()
                .all(|end| end.is_some_and(is_cell))
        })
    };
    let mut dashed = text.lines().map(|line| line.1.trim()).filter(|line| line.contains('-'));
    let has_several =
        dashed.clone().any(|line| line.matches('-').count() > 1 && !line.contains(' '));
    if has_several && dashed.all(dashes_join_cells) {
        parse(&text.replacing('-', " "), size)
    } else {
        parse(text, size)
    }
}

/// Where no tile is 0 and they run from 1 up, makes the highest 0 and returns it.
pub(crate) fn make_highest_blank<T: Copy + Into<u64> + From<u8>>(tiles: &mut [T]) -> Option<u64> {
    let mut sorted = Vec::from_iter(tiles.iter().map(|&tile| tile.into()));
    sorted.sort_unstable();
    let highest = *sorted.last().filter(|_| sorted.iter().copied().eq(1..=sorted.len() as u64))?;
    tiles.iter_mut().filter(|tile| (**tile).into() == highest).for_each(|tile| *tile = 0.into());
    Some(highest)
}

fn parse(text: &Text, size: Option<(usize, usize)>) -> Result<Vec<ParsedBoard>, InputError> {
    let narrow = |tiles: &[u64]| tiles.iter().map(|&tile| tile.min(255) as u8).collect::<Vec<_>>();
    let mut parsed = Vec::new();
    for mut board in numbers(text)? {
        let (height, width, line) = (board.rows.len(), board.rows[0].len(), board.lines[0]);
        let mut all = board.rows.concat();
        let highest = match make_highest_blank(&mut all) {
            Some(highest) => {
                board.rows = all.chunks(width).map(Vec::from).collect();
                Some(highest)
            }
            None if all.contains(&0) || width < 4 => None,
            // Each row may be a board of its own.
            None => board.rows.iter_mut().filter_map(|row| make_highest_blank(row)).last(),
        };
        if let Some(highest) = highest {
            text.note(format_args!("{highest} is the blank"));
        }
        let line_size = size.unwrap_or((width.isqrt(), width.isqrt()));
        let cells = line_size.0.saturating_mul(line_size.1);
        let fits_a_line = width == cells || width - 1 == cells;
        // Lines as long as a whole board could still be rows: four numbers are a 2x2 board or a row
        // of a 4x4 one. The blanks decide, since a single board has only one.
        let blanks = board.rows.iter().filter(|row| row.contains(&0)).count();
        if fits_a_line
            && (height == 1 || blanks > 1 || size.is_some_and(|size| size != (height, width)))
        {
            for (row, &line) in board.rows.iter().zip(&board.lines) {
                let name = if width > cells { row[0] } else { parsed.len() as u64 + 1 };
                parsed.push(ParsedBoard {
                    name,
                    place: parsed.len(),
                    line,
                    size: line_size,
                    tiles: narrow(&row[width - cells..]),
                });
            }
        } else if size.map_or(height > 1 && blanks < 2, |size| size == (height, width)) {
            let name = parsed.len() as u64 + 1;
            parsed.push(ParsedBoard {
                name,
                place: parsed.len(),
                line,
                size: (height, width),
                tiles: narrow(&board.rows.concat()),
            });
        } else {
            return Err(text.error(line, match size {
                Some((rows, columns)) => format!("{width} numbers are neither a row nor the whole of a {rows}x{columns} board"),
                None => format!("{width} numbers a line make no square board; give --size RxC, or one board as rows with one blank"),
            }));
        }
    }
    Ok(parsed)
}
