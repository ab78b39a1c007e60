//! A knight's tour by plain backtracking: change the board, recurse, undo.

use statewalk::{Search, in_place};

const SIZE: usize = 5;
const JUMPS: [(isize, isize); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn main() -> Result<(), statewalk::Error> {
    // A state is the board, with the number of each visited square, and the knight's square.
    let mut board = [[0; SIZE]; SIZE];
    board[0][0] = 1;
    let tours = in_place(
        (board, (0_usize, 0_usize)),
        |state, next| {
            let (row, column) = state.1;
            for (down, across) in JUMPS {
                let to = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
                if to.0 < SIZE && to.1 < SIZE && state.0[to.0][to.1] == 0 {
                    state.0[to.0][to.1] = state.0[row][column] + 1;
                    state.1 = to;
                    next.step(to, state);
                    state.1 = (row, column);
                    state.0[to.0][to.1] = 0;
                }
            }
        },
        |(board, (row, column))| board[*row][*column] == SIZE * SIZE,
    );
    if let Some(tour) = Search::new(&tours).find_any()?.solution() {
        tour.goal().0.iter().for_each(|row| println!("{row:2?}"));
    }
    println!("{} tours begin in the corner", Search::new(&tours).count()?.count);
    Ok(())
}
