//! Which piece is to be brought out.

use crate::BlocksError;
use crate::game::Game;
use crate::piece::{Piece, STRIDE, rectangle};

/// The row of Rush Hour's exit.
const EXIT_ROW: usize = 2;
/// The usual letters of the red car, apart from `A`.
const RED: [char; 4] = ['X', 'R', 'x', 'r'];

fn has_shape(game: Game, piece: &Piece) -> bool {
    match game {
        Game::RushHour => piece.shape < 1 << STRIDE,
        Game::Klotski => piece.shape == rectangle(2, 2),
    }
}

/// Whether it could leave by the game's usual exit.
pub(crate) fn is_at_exit(game: Game, (piece, corner): &(Piece, u8)) -> bool {
    has_shape(game, piece) && (game == Game::Klotski || usize::from(*corner) / STRIDE == EXIT_ROW)
}

/// The letter of the piece, and of another that may have been meant. Each piece comes with its corner.
pub(crate) fn choose(
    game: Game,
    pieces: &[(Piece, u8)],
    wanted: Option<char>,
) -> Result<(char, Option<char>), BlocksError> {
    let fitting = |letter: &char| {
        pieces.iter().any(|(piece, _)| piece.letter == *letter && has_shape(game, piece))
    };
    let refusal = |klotski, rush_hour| {
        BlocksError::Target(if game == Game::Klotski { klotski } else { rush_hour })
    };
    if let Some(letter) = wanted {
        let fault = refusal("is on the board and 2x2", "is on the board and lies along a row");
        return Some((letter, None)).filter(|_| fitting(&letter)).ok_or(fault);
    }
    let mut at_exit = Vec::from_iter(pieces.iter().filter(|piece| is_at_exit(game, piece)));
    at_exit.sort_by_key(|&&(_, corner)| std::cmp::Reverse(corner));
    let at_exit = Vec::from_iter(at_exit.into_iter().map(|(piece, _)| piece.letter));
    let letter = match at_exit[..] {
        [only] => Some(only),
        [nearest, ..]
            if game == Game::RushHour && (RED.contains(&nearest) || !at_exit.contains(&'A')) =>
        {
            Some(nearest)
        }
        _ => Some('A').filter(fitting),
    };
    let letter =
        letter.ok_or(refusal("is 2x2, and A if there are two", "lies along the third row"))?;
    let is_usual = at_exit.contains(&letter) && (letter == 'A' || letter == 'X');
    let elsewhere = ['A', 'X', 'R'].into_iter().filter(|letter| !is_usual && fitting(letter));
    Ok((letter, at_exit.iter().copied().chain(elsewhere).find(|&other| other != letter)))
}
