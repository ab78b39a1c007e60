//! Counting exact covers, against the crates `exact-covers` and `dlx`. Setting a problem up is part of
//! the work on both sides.

#[path = "../../../../examples/pentominoes/model.rs"]
mod pentominoes;

use std::ops::ControlFlow;

use exact_covers::{DlSolver, Solver};
use statewalk::Search;
use statewalk_cover::{ExactCover, Sudoku};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;

struct Problem {
    primary: usize,
    secondary: usize,
    options: Vec<Vec<usize>>,
}

impl Problem {
    fn by_us(&self, most: u64) -> u64 {
        let options = self.options.iter().map(|option| option.iter().copied());
        let cover = ExactCover::new(self.primary, self.secondary, options).expect("it is sound");
        count(&cover, most)
    }

    fn by_exact_covers(&self, most: u64) -> u64 {
        let (items, mut count) = (Vec::from_iter(0..self.primary + self.secondary), 0);
        let (primary, secondary) = items.split_at(self.primary);
        let mut solver = DlSolver::<usize, ()>::new(primary, secondary);
        for option in &self.options {
            let (primary, secondary) =
                option.split_at(option.partition_point(|&item| item < self.primary));
            solver.add_option(primary, Vec::from_iter(secondary.iter().map(|&item| (item, None))));
        }
        solver.solve(|_| {
            count += 1;
            if count < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        count
    }

    fn by_dlx(&self, most: u64) -> u64 {
        use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
        let number = |&item: &usize| item as dlx::Uint;
        let options =
            Vec::from_iter(self.options.iter().map(|option| option.iter().map(number).collect()));
        let mut problem = dlx::x::make_problem(
            number(&self.primary),
            number(&self.secondary),
            &options,
            dlx::OptOrder::Seq,
        );
        let (mut solver, mut count) = (dlx::Solver::new(&mut problem), 0);
        let mut chooser = mrv_chooser(prefer_any(), no_tiebreak());
        while count < most && solver.next_solution(&mut chooser) {
            count += 1;
        }
        count
    }
}

fn count(problem: &impl statewalk::SearchProblem, most: u64) -> u64 {
    let counted = Search::new(problem).count_up_to(most).expect("it is sound");
    counted.count.to_u128().map_or(0, |count| count as u64)
}

/// Measures `ours` against the peer that is quicker on the `problems`.
fn race(
    inputs: &Inputs,
    problems: &[Problem],
    most: u64,
    ours: impl Fn() -> u64 + Sync,
) -> CaseResult {
    let peers = [
        ("exact-covers", Problem::by_exact_covers as fn(&Problem, u64) -> u64),
        ("dlx", Problem::by_dlx),
    ];
    let total =
        |peer: fn(&Problem, u64) -> u64| problems.iter().map(|problem| peer(problem, most)).sum();
    let time = |&(_, peer): &(&str, _)| {
        let started = std::time::Instant::now();
        std::hint::black_box(total(peer));
        started.elapsed()
    };
    let (name, peer) = peers.into_iter().min_by_key(time).ok_or("there is no peer")?;
    let mut measurement = Measurement::take(inputs.schedule, ours, || total(peer));
    measurement.peer_name = Some(name.to_owned());
    Ok(measurement)
}

fn race_on(inputs: &Inputs, problem: Problem, most: u64) -> CaseResult {
    race(inputs, std::slice::from_ref(&problem), most, || problem.by_us(most))
}

pub fn pentominoes(inputs: &Inputs) -> CaseResult {
    race_on(
        inputs,
        Problem { primary: 72, secondary: 0, options: pentominoes::placements(6, 10) },
        u64::MAX,
    )
}

pub fn queens(inputs: &Inputs) -> CaseResult {
    const N: usize = 14;
    let square =
        |at: usize| vec![at / N, N + at % N, 2 * N + at / N + at % N, 5 * N - 2 + at / N - at % N];
    race_on(
        inputs,
        Problem { primary: 2 * N, secondary: 4 * N - 2, options: (0..N * N).map(square).collect() },
        u64::MAX,
    )
}

/// The peers get only the items and options that the clues leave, which is quickest for them.
fn reduced(cells: &[u8]) -> Problem {
    let (side, mut numbers) = (cells.len().isqrt(), vec![Some(0); 4 * cells.len()]);
    let items = |cell: usize, digit: usize| {
        let (row, column, root) = (cell / side, cell % side, side.isqrt());
        let houses = [side + row, 2 * side + column, 3 * side + row / root * root + column / root];
        [cell].into_iter().chain(houses.map(|house| house * side + digit))
    };
    for (cell, &clue) in cells.iter().enumerate().filter(|(_, clue)| **clue > 0) {
        items(cell, usize::from(clue) - 1).for_each(|item| numbers[item] = None);
    }
    let primary =
        numbers.iter_mut().flatten().zip(0..).map(|(number, next)| *number = next).count();
    let option =
        |option: usize| items(option / side, option % side).map(|item| numbers[item]).collect();
    Problem { primary, secondary: 0, options: (0..side.pow(3)).filter_map(option).collect() }
}

fn sudokus(inputs: &Inputs, grids: &[Vec<u8>], most: u64) -> CaseResult {
    let ours = || {
        grids.iter().flat_map(|cells| Sudoku::new(cells)).map(|sudoku| count(&sudoku, most)).sum()
    };
    race(inputs, &Vec::from_iter(grids.iter().map(|cells| reduced(cells))), most, ours)
}

pub fn hard_sudokus(inputs: &Inputs) -> CaseResult {
    let grid = |line: &str| line.bytes().map(|cell| cell.saturating_sub(b'0')).collect();
    sudokus(inputs, &Vec::from_iter(inputs.read("sudoku/top1465.txt")?.lines().map(grid)), u64::MAX)
}

/// A regular grid, of which about half the cells are kept.
pub fn large_sudoku(inputs: &Inputs) -> CaseResult {
    let mut random = fastrand::Rng::with_seed(1);
    let digit = |cell: usize| {
        ((cell / 25 * 5 + cell / 125 + cell % 25) % 25 + 1) as u8 * u8::from(random.u8(..100) < 48)
    };
    sudokus(inputs, &[(0..625).map(digit).collect()], 20_000)
}

/// Dominoes on a square of 224 cells a side.
pub fn many_options(inputs: &Inputs) -> CaseResult {
    const SIDE: usize = 224;
    let across =
        (0..SIDE * SIDE).filter(|cell| cell % SIDE + 1 < SIDE).map(|cell| vec![cell, cell + 1]);
    let options = across.chain((SIDE..SIDE * SIDE).map(|cell| vec![cell - SIDE, cell])).collect();
    race_on(inputs, Problem { primary: SIDE * SIDE, secondary: 0, options }, 100_000)
}
