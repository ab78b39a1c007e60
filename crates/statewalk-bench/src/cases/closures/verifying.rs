//! Cycles, deadlocks, the hardest start and successors that may fail. Where `pathfinding` has no such
//! function, the peer is a loop by hand on the same hash function.

use std::collections::VecDeque;

use fxhash::FxHashMap;
use pathfinding::prelude::{bfs, bfs_reach, dijkstra, topological_sort};
use statewalk::{Search, SearchProblem, from_unit_successors, try_problem};

use super::maps::{Map, Point};
use super::{ORIGIN, sound};
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

type Board = [u8; 9];
const SOLVED: Board = [0, 1, 2, 3, 4, 5, 6, 7, 8];

fn slides(&board: &Board) -> impl Iterator<Item = Board> + use<> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap_or(0);
    let sides = [(blank % 3 > 0, -1), (blank % 3 < 2, 1), (blank > 2, -3), (blank < 6, 3)];
    sides.into_iter().filter(|side| side.0).map(move |(_, offset)| {
        let mut next = board;
        next.swap(blank, blank.wrapping_add_signed(offset));
        next
    })
}

/// Six counters, each of which may go up by one or two. It has no cycle, and one deadlock.
fn counting(&counts: &[u8; 6]) -> impl Iterator<Item = [u8; 6]> + use<> {
    (0..12).filter_map(move |choice| {
        let mut next = counts;
        next[choice / 2] += 1 + choice as u8 % 2;
        (next[choice / 2] < 8).then_some(next)
    })
}

pub fn no_cycle(inputs: &Inputs) -> CaseResult {
    Ok(Measurement::take(
        inputs.schedule,
        || sound(Search::new(&from_unit_successors([0; 6], counting)).find_cycle()).is_some(),
        || topological_sort(&[[0; 6]], counting).is_err(),
    ))
}

pub fn deadlock(inputs: &Inputs) -> CaseResult {
    let counters = from_unit_successors([0; 6], counting);
    Ok(Measurement::take(
        inputs.schedule,
        || sound(Search::new(&counters).find_deadlock()).map(|path| path.len() + 1),
        || bfs(&[0; 6], counting, |state| counting(state).next().is_none()).map(|path| path.len()),
    ))
}

pub fn hardest(inputs: &Inputs) -> CaseResult {
    let puzzle = from_unit_successors(SOLVED, slides).with_goal(|&board| board == SOLVED);
    let by_hand = || {
        let (mut boards, mut ids) = (vec![SOLVED], FxHashMap::from_iter([(SOLVED, 0)]));
        let (mut into, mut next) = (vec![Vec::new()], 0);
        while let Some(board) = boards.get(next) {
            for after in slides(board) {
                let id = *ids.entry(after).or_insert_with(|| {
                    boards.push(after);
                    into.push(Vec::new());
                    boards.len() - 1
                });
                into[id].push(next);
            }
            next += 1;
        }
        let (mut moves, mut open) = (vec![None; boards.len()], VecDeque::from([0]));
        moves[0] = Some(0);
        while let Some(id) = open.pop_front() {
            for &before in &into[id] {
                if moves[before].is_none() {
                    moves[before] = moves[id].map(|moves| moves + 1);
                    open.push_back(before);
                }
            }
        }
        moves.into_iter().max().flatten()
    };
    let ours = || sound(Search::new(&puzzle).difficulty()).hardest().map(|(_, moves)| moves);
    Ok(Measurement::take(inputs.schedule, ours, by_hand))
}

pub fn classes(inputs: &Inputs) -> CaseResult {
    let sorted = |counts: &[u8; 6]| {
        let mut counts = *counts;
        counts.sort_unstable();
        counts
    };
    let counters = from_unit_successors([0; 6], counting).with_symmetry(sorted);
    Ok(Measurement::take(
        inputs.schedule,
        || sound(Search::new(&counters).explore_classes()).states(),
        || bfs_reach([0; 6], |counts| counting(counts).map(|next| sorted(&next))).count() as u64,
    ))
}

pub fn fallible(inputs: &Inputs) -> CaseResult {
    let (map, is_goal) = (&Map::weighted(400), |&at: &Point| at == (399, 399));
    let ours = || {
        let route = try_problem(
            ORIGIN,
            |&at, out| {
                out.extend(map.steps(at));
                Ok::<_, std::io::Error>(())
            },
            is_goal,
        );
        sound(Search::new(&route).solve()).solution().map(|route| route.cost())
    };
    let peer = || dijkstra(&ORIGIN, |&at| map.steps(at), is_goal).map(|route| route.1);
    Ok(Measurement::take(inputs.schedule, ours, peer))
}
