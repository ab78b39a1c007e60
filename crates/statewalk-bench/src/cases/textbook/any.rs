//! Problems for which any solution will do.

use std::collections::HashSet;

use statewalk::{Search, SearchProblem};

use super::costs::problem;
use super::methods::rules;
use super::{CaseResult, Inputs, members};
use crate::measure::Measurement;

fn against(
    inputs: &Inputs,
    problem: impl SearchProblem + Sync,
    textbook: impl Fn() -> bool + Sync,
) -> CaseResult {
    let ours = || Search::new(&problem).find_any().is_ok_and(|report| report.solution().is_some());
    Ok(Measurement::take(inputs.schedule, ours, textbook))
}

/// A state has the digits so far, row by row.
pub fn sudoku(inputs: &Inputs) -> CaseResult {
    let steps = |digits: &Vec<u8>| {
        let houses = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
        let next = houses(digits.len());
        let sees = |cell: &usize| houses(*cell).iter().zip(&next).any(|(one, other)| one == other);
        let free =
            (0..digits.len()).filter(sees).fold(0x1ff, |free, cell| free & !(1 << digits[cell]));
        Vec::from_iter(members(free).map(|digit| ([&digits[..], &[digit as u8]].concat(), 1)))
    };
    let grid = rules(Vec::new(), steps, |digits| digits.len() == 81);
    against(inputs, problem(&grid), || grid.backtrack(&grid.start, &mut |_| true))
}

/// A state has the columns and the two kinds of diagonal that are attacked in the next row.
pub fn queens(inputs: &Inputs) -> CaseResult {
    const ROW: u64 = (1 << 24) - 1;
    let steps = |&(columns, left, right): &(u64, u64, u64)| {
        let place = move |bit: u64| (columns | bit, (left | bit) << 1, (right | bit) >> 1);
        members(ROW & !(columns | left | right)).map(move |column| (place(1 << column), 1))
    };
    let board = rules((0, 0, 0), steps, |state| state.0 == ROW);
    against(inputs, problem(&board), || board.backtrack(&board.start, &mut |_| true))
}

/// The English board, with eight bits for each row.
pub fn pegs(inputs: &Inputs) -> CaseResult {
    const HOLES: u64 = 0x001c_1c7f_7f7f_1c1c;
    const CENTRE: u64 = 1 << 27;
    let steps = |&pegs: &u64| {
        [1, 8].into_iter().flat_map(move |by| {
            let lines = HOLES & HOLES >> (2 * by) & pegs >> by & (pegs ^ pegs >> (2 * by));
            members(lines).map(move |first| (pegs ^ (1 | 1 << by | 1 << (2 * by)) << first, 1))
        })
    };
    let game = rules(HOLES ^ CENTRE, steps, |&pegs| pegs == CENTRE);
    let textbook = || {
        let mut seen = HashSet::new();
        game.backtrack(&game.start, &mut |&pegs| seen.insert(pegs))
    };
    against(inputs, problem(&game), textbook)
}

/// Depth-first search would add 3 for ever.
pub fn number(inputs: &Inputs) -> CaseResult {
    let steps = |&n: &i64| [n + 3, n * 2, n - 7].map(|next| (next, 1));
    let sums = rules(1, steps, |&n| n == -99_999);
    against(inputs, problem(&sums), || sums.bfs().is_some())
}
