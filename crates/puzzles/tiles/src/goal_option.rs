//! `--goal`, and what is said when it is left out.

use statewalk_plugin::clap::ValueEnum;
use statewalk_plugin::{InputError, Text};

use crate::reader::{ParsedBoard, blank, make_highest_blank};
use crate::{Frame, Goal, Word};

/// Boards that are this many times as far from the default goal as from the other were hardly made for it.
const CLEARLY_FARTHER: usize = 2;

#[derive(Clone, Debug)]
pub(crate) enum GoalOption {
    Usual(Goal),
    Board(Vec<u8>),
}

impl GoalOption {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        if let Ok(usual) = Goal::from_str(text, true) {
            return Ok(Self::Usual(usual));
        }
        let mut cells = Vec::from_iter(
            text.split(|mark| " ,;/[]".contains(mark)).filter(|cell| !cell.is_empty()),
        );
        if cells.iter().all(|row| row.len() > 1) {
            cells = cells.iter().flat_map(|row| row.split_inclusive(|_| true)).collect();
        }
        let tiles = cells.iter().map(|cell| cell.parse().ok().or(blank(cell).map(|_| 0)));
        let mut tiles = tiles.collect::<Option<Vec<u8>>>();
        if let Some(tiles) = &mut tiles {
            make_highest_blank(tiles);
        }
        let tiles = tiles.map(Self::Board);
        tiles.ok_or("expected blank-first, blank-last, or a board such as 1,2,3,8,0,4,7,6,5")
    }
}

/// The frame of `boards`, which have one size. It checks each, and says what the goal is.
pub(crate) fn frame<W: Word>(
    text: &Text,
    boards: &[ParsedBoard],
    option: Option<&GoalOption>,
) -> Result<Frame<W>, InputError> {
    let ParsedBoard { size: (rows, columns), line, .. } = boards[0];
    let usual = if let Some(&GoalOption::Usual(goal)) = option { goal } else { Goal::default() };
    let mut frame =
        Frame::<W>::new(rows, columns, usual).map_err(|error| text.error(line, error))?;
    if let Some(GoalOption::Board(tiles)) = option {
        frame = Frame::with_goal(rows, columns, tiles)
            .map_err(|error| text.error(line, format_args!("--goal does not fit: {error}")))?;
    }
    let packed = boards
        .iter()
        .map(|board| frame.pack(&board.tiles).map_err(|error| text.error(board.line, error)));
    let packed = packed.collect::<Result<Vec<W>, _>>()?;

    let tiles = Vec::from_iter(frame.unpack(frame.goal).iter().map(u8::to_string)).join(" ");
    let name = frame.usual_goal().map(|goal| format!(" ({})", goal.name())).unwrap_or_default();
    let count =
        if boards.len() == 1 { "a board".to_owned() } else { format!("{} boards", boards.len()) };
    text.note(format_args!("{count} of {rows}x{columns}, with the goal {tiles}{name}"));
    if let Some((goal, other)) = frame.with_other_goal().filter(|_| option.is_none()) {
        let fits = |frame: &Frame<W>, board: W| frame.parity(board) == frame.parity(frame.goal);
        let advice = format!("the other usual goal; for that, give --goal {}", goal.name());
        let total = |frame: &Frame<W>| {
            packed.iter().map(|&board| displacement(frame, board)).sum::<usize>()
        };
        if let Some(at) =
            packed.iter().position(|&board| !fits(&frame, board) && fits(&other, board))
        {
            text.warn(boards[at].line, format_args!("the board is unsolvable, but fits {advice}"));
        } else if packed.iter().all(|&board| fits(&other, board))
            && total(&other) * CLEARLY_FARTHER < total(&frame)
        {
            text.warn(line, format_args!("the tiles are much nearer to {advice}"));
        }
    }
    Ok(frame)
}

/// The Manhattan distance.
fn displacement<W: Word>(frame: &Frame<W>, board: W) -> usize {
    let tiles = frame.unpack(board).into_iter().enumerate().filter(|&(_, tile)| tile != 0);
    let apart = |(cell, tile): (usize, u8)| {
        let (here, home) = (frame.place(cell), frame.place(frame.homes[usize::from(tile)].into()));
        here[0].abs_diff(home[0]) + here[1].abs_diff(home[1])
    };
    tiles.map(apart).sum()
}
