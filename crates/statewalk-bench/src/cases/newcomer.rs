//! Problems as a newcomer writes them: the required methods, on whatever state comes to mind.

use statewalk::strategies::{AStar, Bfs};
use statewalk::{SearchProblem, Successors};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::{our_solution, peer_astar, peer_bfs};

const SMALL_SEARCHES: usize = 20_000;

fn measure_bfs<P: SearchProblem + Sync>(inputs: &Inputs, problems: &[P]) -> CaseResult {
    Ok(Measurement::take(
        inputs.schedule,
        || {
            problems
                .iter()
                .map(|problem| our_solution(problem, Bfs).map(|solution| solution.len()))
                .sum::<Option<usize>>()
        },
        || problems.iter().map(peer_bfs::<_, 12>).sum(),
    ))
}

pub struct EightPuzzle;

impl SearchProblem for EightPuzzle {
    type State = Vec<u8>;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Vec<u8> {
        vec![8, 7, 6, 0, 4, 1, 2, 5, 3]
    }

    fn is_goal(&self, tiles: &Vec<u8>) -> bool {
        tiles.is_sorted()
    }

    fn successors(&self, tiles: &Vec<u8>, out: &mut impl Successors<usize, Vec<u8>, u32>) {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        for cell in (0..9_usize)
            .filter(|cell| (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1)
        {
            let mut next = tiles.clone();
            next.swap(blank, cell);
            out.step(cell, next);
        }
    }
}

pub fn vectors(inputs: &Inputs) -> CaseResult {
    measure_bfs(inputs, &[EightPuzzle])
}

/// Five wheels of digits, each turned one notch at a time.
pub struct Lock;

impl SearchProblem for Lock {
    type State = String;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> String {
        "00000".to_owned()
    }

    fn is_goal(&self, code: &String) -> bool {
        code == "55555"
    }

    fn successors(&self, code: &String, out: &mut impl Successors<usize, String, u32>) {
        for (wheel, digit) in code.bytes().enumerate() {
            for turn in [1, 9] {
                let mut next = code.clone();
                let digit = char::from(b'0' + (digit - b'0' + turn) % 10);
                next.replace_range(wheel..=wheel, digit.encode_utf8(&mut [0; 4]));
                out.step(wheel, next);
            }
        }
    }
}

pub fn strings(inputs: &Inputs) -> CaseResult {
    measure_bfs(inputs, &[Lock])
}

/// Corner to corner on 12x12 cells, with one bit a wall.
pub struct Room([u16; 12]);

impl SearchProblem for Room {
    type State = (i8, i8);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> (i8, i8) {
        (0, 0)
    }

    fn is_goal(&self, &cell: &(i8, i8)) -> bool {
        cell == (11, 11)
    }

    fn successors(&self, &(row, column): &(i8, i8), out: &mut impl Successors<(), (i8, i8), u32>) {
        for next in [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)] {
            if (0..12).contains(&next.0)
                && (0..12).contains(&next.1)
                && self.0[next.0 as usize] >> next.1 & 1 == 0
            {
                out.step((), next);
            }
        }
    }

    /// Weak on purpose, so that A* too sees about a hundred states.
    fn heuristic(&self, &(row, _): &(i8, i8)) -> u32 {
        (11 - row) as u32
    }
}

pub fn rooms() -> Vec<Room> {
    let mut random = fastrand::Rng::with_seed(1);
    let rooms = std::iter::repeat_with(|| Room([(); 12].map(|()| random.u16(..) & random.u16(..))));
    rooms.filter(|room| our_solution(room, Bfs).is_some()).take(SMALL_SEARCHES).collect()
}

pub fn small_bfs(inputs: &Inputs) -> CaseResult {
    measure_bfs(inputs, &rooms())
}

pub fn small_astar(inputs: &Inputs) -> CaseResult {
    let rooms = rooms();
    Ok(Measurement::take(
        inputs.schedule,
        || {
            rooms
                .iter()
                .map(|room| our_solution(room, AStar).map(|solution| solution.cost()))
                .sum::<Option<u32>>()
        },
        || rooms.iter().map(|room| peer_astar::<_, _, 4>(room, |cost| cost)).sum(),
    ))
}
