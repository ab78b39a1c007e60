//! Reasons for "no tour" that need no search.

use crate::{Board, Square};

pub(crate) fn obstacle(board: &Board, start: Square) -> Option<String> {
    let squares = board.square_count();
    (squares % 2 == 1 && (start.0 + start.1) % 2 == 1).then(|| {
        format!(
            "every jump changes colour, and the corners' colour has {} squares to the other's {}, \
             so a tour must start on the corners' colour",
            squares / 2 + 1,
            squares / 2
        )
    })
}
