//! The 15-puzzle as closures, with no walker and the whole heuristic worked out for each state.

use pathfinding::prelude as peer;
use statewalk::strategies::{AStar, IdaStar};
use statewalk::{Report, Search, SearchProblem};

use super::one_path::our_cost;
use super::{pushing, sound};
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

type Tiles = [u8; 16];

/// Four bits a cell.
const PACKED_GOAL: u64 = 0xfedc_ba98_7654_3210;

pub fn korf(inputs: &Inputs, number: usize) -> Result<Tiles, Box<dyn std::error::Error>> {
    let board = inputs.korf_boards()?.into_iter().nth(number - 1);
    Ok(board.and_then(|board| board.try_into().ok()).ok_or("too few boards")?)
}

fn cells_beside(blank: usize) -> impl Iterator<Item = usize> {
    let up = (blank >= 4).then(|| blank - 4);
    let left = (!blank.is_multiple_of(4)).then(|| blank - 1);
    [up, left, (blank % 4 < 3).then_some(blank + 1), (blank < 12).then_some(blank + 4)]
        .into_iter()
        .flatten()
}

/// For each tile and cell, how far the tile is from home there.
static DISTANCES: [[u8; 16]; 16] = {
    let (mut table, mut entry) = ([[0; 16]; 16], 16_usize);
    while entry < 256 {
        let (tile, cell) = (entry / 16, entry % 16);
        table[tile][cell] = ((tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4)) as u8;
        entry += 1;
    }
    table
};

fn manhattan(tile_at: impl Fn(usize) -> usize) -> u32 {
    (0..16).map(|cell| u32::from(DISTANCES[tile_at(cell) % 16][cell])).sum()
}

fn tile_at(board: u64, cell: usize) -> u64 {
    board >> (4 * cell) & 15
}

fn packed_steps(board: u64) -> impl Iterator<Item = (u64, u32)> {
    let blank = (0..16).find(|&cell| tile_at(board, cell) == 0).unwrap_or(0);
    cells_beside(blank).map(move |cell| {
        let tile = tile_at(board, cell);
        (board ^ tile << (4 * cell) ^ tile << (4 * blank), 1)
    })
}

fn packed_estimate(&board: &u64) -> u32 {
    manhattan(|cell| tile_at(board, cell) as usize)
}

pub fn packed(tiles: Tiles) -> impl SearchProblem<State = u64, Cost = u32> {
    let start = tiles.iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile));
    pushing(start, |&board| packed_steps(board), |&board| board == PACKED_GOAL)
        .with_heuristic(packed_estimate)
}

pub fn astar(inputs: &Inputs) -> CaseResult {
    let tiles = korf(inputs, 2)?;
    let (start, is_goal) = (packed(tiles).start(), |&board: &u64| board == PACKED_GOAL);
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(packed(tiles), AStar),
        || {
            peer::astar(&start, |&board| packed_steps(board), packed_estimate, is_goal)
                .map(|path| path.1)
        },
    ))
}

fn steps(tiles: Tiles) -> impl Iterator<Item = (Tiles, u32)> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
    cells_beside(blank).map(move |cell| {
        let mut next = tiles;
        next.swap(blank, cell);
        (next, 1)
    })
}

fn estimate(tiles: &Tiles) -> u32 {
    manhattan(|cell| tiles[cell].into())
}

pub fn array(start: Tiles) -> impl SearchProblem<Cost = u32> {
    pushing(start, |&tiles| steps(tiles), |tiles| tiles.is_sorted()).with_heuristic(estimate)
}

pub fn idastar(inputs: &Inputs) -> CaseResult {
    let (start, is_goal) = (korf(inputs, 9)?, |tiles: &Tiles| tiles.is_sorted());
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(array(start), IdaStar),
        || peer::idastar(&start, |&tiles| steps(tiles), estimate, is_goal).map(|path| path.1),
    ))
}

/// `solve` begins with A*, and changes to IDA* when that has filled the memory.
pub fn little_memory(inputs: &Inputs) -> CaseResult {
    let (start, is_goal) = (korf(inputs, 2)?, |tiles: &Tiles| tiles.is_sorted());
    let ours = || sound(Search::new(&array(start)).memory_limit(16 << 20).solve());
    Ok(Measurement::take(
        inputs.schedule,
        || ours().solution().map(|solution| solution.cost()),
        || peer::idastar(&start, |&tiles| steps(tiles), estimate, is_goal).map(|path| path.1),
    ))
}

/// A move costs the square root of its tile, so hardly two paths cost the same. `solve` gets a fifth of
/// the memory that A* takes.
pub fn square_roots(inputs: &Inputs) -> CaseResult {
    let roots = &std::array::from_fn::<f64, 16, _>(|tile| (tile as f64).sqrt());
    let priced = |&tiles: &Tiles| {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        steps(tiles).map(move |(next, _)| (next, roots[usize::from(next[blank] % 16)]))
    };
    let estimate = |tiles: &Tiles| {
        let tiles = tiles.iter().map(|&tile| usize::from(tile % 16)).enumerate();
        tiles.map(|(cell, tile)| roots[tile] * f64::from(DISTANCES[tile][cell])).sum()
    };
    let problem = pushing(korf(inputs, 9)?, priced, |tiles| tiles.is_sorted());
    let problem = &problem.with_heuristic(estimate);
    let bytes = sound(Search::new(problem).run(AStar)).stats.peak_bytes as usize;
    let rounded = |report: Report<_, _, f64>| report.solution().map(|path| path.cost() as f32);
    Ok(Measurement::take(
        inputs.schedule,
        || rounded(sound(Search::new(problem).memory_limit(bytes / 5).solve())),
        || rounded(sound(Search::new(problem).run(AStar))),
    ))
}
