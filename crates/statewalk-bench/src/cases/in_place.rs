//! Backtracking by `in_place`, against the same rules as a recursive function.

use statewalk::strategies::BranchAndBound;
use statewalk::{Search, SearchProblem, in_place, maximise_in_place};

use super::optimisation::longest_path;
use super::{CaseResult, Inputs};
use crate::measure::Measurement;

/// The rules of a tree, written once for both sides. Each side inlines them.
trait Rules: Clone + Eq + std::hash::Hash + Sync {
    fn is_goal(&self) -> bool;
    fn steps(&mut self, next: impl FnMut(&mut Self));
}

fn by_hand(state: &mut impl Rules, count: &mut u64) {
    if state.is_goal() {
        *count += 1;
    } else {
        state.steps(|state| by_hand(state, count));
    }
}

fn counting<R: Rules>(inputs: &Inputs, start: R) -> CaseResult {
    let ours = || {
        let tree = in_place(
            start.clone(),
            |state, next| state.steps(|state| next.step((), state)),
            R::is_goal,
        );
        Search::new(&tree).count().ok()?.count.to_u128()
    };
    let peer = || {
        let mut count = 0;
        by_hand(&mut start.clone(), &mut count);
        Some(count.into())
    };
    Ok(Measurement::take(inputs.schedule, ours, peer))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Tour {
    visited: Vec<Vec<bool>>,
    at: (usize, usize),
    left: usize,
}

impl Rules for Tour {
    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.left == 0
    }

    #[inline(always)]
    fn steps(&mut self, mut next: impl FnMut(&mut Self)) {
        let from = self.at;
        for (down, across) in
            [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
        {
            let (row, column) =
                (from.0.wrapping_add_signed(down), from.1.wrapping_add_signed(across));
            if self.visited.get(row).and_then(|cells| cells.get(column)) == Some(&false) {
                self.visited[row][column] = true;
                self.at = (row, column);
                self.left -= 1;
                next(self);
                self.left += 1;
                self.at = from;
                self.visited[row][column] = false;
            }
        }
    }
}

pub fn knight(inputs: &Inputs) -> CaseResult {
    let mut visited = vec![vec![false; 5]; 5];
    visited[0][0] = true;
    counting(inputs, Tour { visited, at: (0, 0), left: 24 })
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Board {
    size: usize,
    columns: Vec<usize>,
}

impl Rules for Board {
    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.columns.len() == self.size
    }

    #[inline(always)]
    fn steps(&mut self, mut next: impl FnMut(&mut Self)) {
        for column in 0..self.size {
            let mut above = self.columns.iter().rev().zip(1..);
            if above.all(|(&other, rows)| other != column && other.abs_diff(column) != rows) {
                self.columns.push(column);
                next(self);
                self.columns.pop();
            }
        }
    }
}

pub fn queens_in_vectors(inputs: &Inputs) -> CaseResult {
    counting(inputs, Board { size: std::hint::black_box(11), columns: Vec::new() })
}

/// The columns that are free, and the diagonals that attack the next row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Bits(u32, u32, u32);

impl Rules for Bits {
    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn steps(&mut self, mut next: impl FnMut(&mut Self)) {
        let Self(columns, left, right) = *self;
        let mut free = columns & !(left | right);
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            next(&mut Self(columns ^ bit, (left | bit) << 1, (right | bit) >> 1));
        }
    }
}

pub fn queens_in_bits(inputs: &Inputs) -> CaseResult {
    counting(inputs, Bits((1 << 13) - 1, 0, 0))
}

fn longest(
    inputs: &Inputs,
    search: impl Fn(&[longest_path::Trails]) -> Option<u32> + Sync,
) -> CaseResult {
    let trails = longest_path::square(6);
    let by_hand = || Some(super::optimisation::longest_by_hand(&trails, 0, 1, 0));
    Ok(Measurement::take(inputs.schedule, || search(&trails), by_hand))
}

fn walk(trails: &[longest_path::Trails]) -> impl SearchProblem<Cost = statewalk::Reward<u32>> {
    let end = trails.len() as u8 - 1;
    maximise_in_place(
        (0, 1_u64),
        move |&mut (at, passed), next| {
            for &(to, length) in &trails[usize::from(at)] {
                if at != end && passed >> to & 1 == 0 {
                    next.push(to, &mut (to, passed | 1 << to), length);
                }
            }
        },
        move |&(at, _)| at == end,
    )
}

pub fn longest_by_bounding(inputs: &Inputs) -> CaseResult {
    longest(inputs, |trails| {
        Some(Search::new(&walk(trails)).run(BranchAndBound).ok()?.solution()?.reward())
    })
}

pub fn longest_by_solve(inputs: &Inputs) -> CaseResult {
    longest(inputs, |trails| Some(Search::new(&walk(trails)).solve().ok()?.solution()?.reward()))
}
