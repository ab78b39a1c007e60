//! Every built-in strategy on a route between walls, and A* with a weaker heuristic.
//!
//! `cargo run --release --example compare_strategies -- page.html` also draws each search.

use std::time::Duration;

use statewalk::strategies::AStar;
use statewalk::{Comparison, SearchProblem, from_unit_successors};
use statewalk_plugin::{ComparisonPage, Fill, Picture};

const SIDE: usize = 60;
const GOAL: (usize, usize) = (55, 50);

/// Walls across every tenth row, each with a gap.
fn is_free((row, column): (usize, usize)) -> bool {
    row < SIDE && column < SIDE && (row % 10 != 9 || (column + 7 * row) % SIDE < 12)
}

fn main() -> std::io::Result<()> {
    let route = || {
        from_unit_successors((2, 5), |&(row, column): &(usize, usize)| {
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            let sides = [(row + 1, column), (row, column + 1), (up, column), (row, left)];
            sides.into_iter().filter(|&cell| is_free(cell))
        })
        .with_reversible_moves([GOAL])
    };
    let by_rows = route().with_heuristic(|&(row, _)| row.abs_diff(GOAL.0) as u32);
    let manhattan = route()
        .with_heuristic(|&(row, column)| (row.abs_diff(GOAL.0) + column.abs_diff(GOAL.1)) as u32);

    let comparison = Comparison::new(&manhattan)
        .with_builtins()
        .with_variant("rows alone", &by_rows, AStar)
        .time_limit(Duration::from_secs(1));
    let board =
        Picture::new(SIDE, SIDE, |cell| if is_free(cell) { Fill::Free } else { Fill::Wall });
    let page =
        ComparisonPage::new("a route between walls", &comparison).with_board(board, |&at| [at]);
    print!("{}", page.table());
    std::env::args_os().nth(1).map_or(Ok(()), |file| page.save_html(file))
}
