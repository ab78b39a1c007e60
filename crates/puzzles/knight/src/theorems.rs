//! Proofs that there is no tour, which need no search.

use crate::knight::Finish;
use crate::{Knight, Position, Square};

pub(crate) fn unsolvable_reason(knight: &Knight) -> Option<String> {
    too_few(knight)
        .or_else(|| unreachable(knight))
        .or_else(|| colours(knight))
        .or_else(|| four_lines(knight))
}

fn too_few(knight: &Knight) -> Option<String> {
    let reason = match (knight.finish, knight.board().square_count()) {
        (Finish::Closed, ..4) => "a closed tour needs at least four squares",
        (Finish::At(end), 2..) if end == knight.start => {
            "a tour visits its start only once, so it cannot end there; ask for a closed tour"
        }
        _ => return None,
    };
    Some(reason.to_owned())
}

fn unreachable(knight: &Knight) -> Option<String> {
    let board = knight.board();
    let is_joined =
        board.is_full() && board.rows().min(board.columns()) >= 3 && board.square_count() > 9;
    let cut_off =
        if is_joined { 0 } else { Position::new(board, knight.start).unreachable_count(board) };
    (cut_off > 0)
        .then(|| format!("no series of jumps leads from the start to {cut_off} of the squares"))
}

fn colours(knight: &Knight) -> Option<String> {
    let board = knight.board();
    let is_like_start =
        |square: Square| (square.0 + square.1 + knight.start.0 + knight.start.1).is_multiple_of(2);
    let like = match board.is_full() {
        true => (board.square_count() + usize::from(is_like_start((0, 0)))) / 2,
        false => board.squares().filter(|&square| is_like_start(square)).count(),
    };
    let unlike = board.square_count() - like;
    let so = match knight.finish {
        Finish::Closed if like != unlike => "but a closed tour needs as many of each",
        _ if like.abs_diff(unlike) > 1 => "but a tour can have only one more of either",
        _ if like < unlike => "so a tour must start on the other colour",
        Finish::At(end) if like > unlike && !is_like_start(end) => {
            "so the tour must end on the start's colour"
        }
        Finish::At(end) if like == unlike && is_like_start(end) => {
            "so the tour must end on the other colour"
        }
        _ => return None,
    };
    Some(format!(
        "every jump changes colour, and the start's colour has {like} squares to the other's {unlike}, {so}"
    ))
}

/// Pósa's argument for boards that are four lines wide; the message states it.
fn four_lines(knight: &Knight) -> Option<String> {
    let board = knight.board();
    let is_inner = |(row, column): Square| {
        board.rows() == 4 && (1..=2).contains(&row)
            || board.columns() == 4 && (1..=2).contains(&column)
    };
    let which = match knight.finish {
        _ if !board.is_full() || board.rows() != 4 && board.columns() != 4 => return None,
        Finish::Closed => "a closed tour",
        _ if is_inner(knight.start) => "a tour that starts in an inner line",
        Finish::At(end) if is_inner(end) => "a tour that ends in an inner line",
        _ => return None,
    };
    Some(format!(
        "on a board four lines wide, every jump from the two outer lines lands in the two inner ones, so {which} \
         would have to alternate between them, and would meet only the outer squares of one colour"
    ))
}
