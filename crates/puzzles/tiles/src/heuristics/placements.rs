//! The abstract state space of a large pattern database.
//!
//! It is that of `abstraction.rs`, numbered without gaps between the placements of the tiles. The
//! numbering can be inverted, so the library builds the table without storing states.

use statewalk::{Backward, SearchProblem, StateIndex, Successors};

use super::regions::{REGION_BITS, Regions};
use crate::frame::SLOTS;
use crate::{Frame, Slide, Word};

/// A state has one byte for each tile.
pub(super) const MAX_TILES: usize = 8;
const ONES: u64 = u64::MAX / 0xff;
const TOP_BITS: u64 = ONES << 7;

/// The cell of each tile, from the lowest byte up, and the number of the blank's region.
type State = (u64, u8);

#[derive(Clone, Debug)]
pub(crate) struct Placements {
    cells: usize,
    tiles: usize,
    goal: State,
    regions: Regions,
    /// For each cell, its neighbours as bits.
    neighbours: [u32; SLOTS],
    /// What each tile's digit is worth in a state's number; zero past the last tile.
    weights: [u64; MAX_TILES],
}

/// The number of ways to place `tiles` tiles on `cells` cells.
pub(super) fn count(cells: usize, tiles: usize) -> u64 {
    (cells - tiles + 1..=cells).map(|choices| choices as u64).product()
}

/// One in each byte of `bytes` that is at least the same byte of `others`. All are below 128.
#[inline(always)]
fn at_least(bytes: u64, others: u64) -> u64 {
    (((bytes | TOP_BITS) - others) & TOP_BITS) >> 7
}

impl Placements {
    pub fn new<W: Word>(frame: &Frame<W>, tiles: &[usize]) -> Self {
        let (cells, homes) = (frame.cells(), tiles.iter().map(|&tile| frame.homes[tile]));
        let neighbours = std::array::from_fn(|cell| {
            let beside = Slide::ALL.map(|slide| frame.beside(cell, slide));
            beside
                .iter()
                .filter(|&&other| other != cell && other < cells)
                .map(|other| 1 << other)
                .sum()
        });
        let weights = std::array::from_fn(|tile| match tile < tiles.len() {
            true => count(cells - tile - 1, tiles.len() - tile - 1),
            false => 0,
        });
        let regions = Regions::new(frame, tiles.len());
        let blank = regions.number_at(homes.clone().map(|home| 1 << home).sum(), frame.homes[0]);
        let goal = (homes.rev().fold(0, |cells, home| cells << 8 | u64::from(home)), blank);
        Self { cells, tiles: tiles.len(), goal, regions, neighbours, weights }
    }
}

impl SearchProblem for Placements {
    type State = State;
    type Action = ();
    type Cost = u8;

    fn start(&self) -> State {
        self.goal
    }

    fn is_goal(&self, &state: &State) -> bool {
        state == self.goal
    }

    #[inline(always)]
    fn successors(&self, &(cells, region): &State, out: &mut impl Successors<(), State, u8>) {
        let bytes = &cells.to_le_bytes()[..self.tiles];
        let taken: u32 = bytes.iter().map(|cell| 1 << cell).sum();
        let reach = self.regions.of(taken)[usize::from(region)];
        // Listing the moves without a branch leaves one loop to mispredict, not one for each tile.
        let (mut moves, mut count) = ([[0_u8; 4]; MAX_TILES * 4 + 1], 0);
        for (tile, &from) in (0..).zip(bytes) {
            let mut free = self.neighbours[usize::from(from) % SLOTS] & reach;
            for _ in 0..4 {
                moves[count] = [tile, from, free.trailing_zeros() as u8, 0];
                count += usize::from(free != 0);
                free &= free.wrapping_sub(1);
            }
        }
        for &[tile, from, to, _] in &moves[..count] {
            let region = self.regions.number_at(taken ^ 1 << from ^ 1 << to, from);
            out.step((), (cells ^ u64::from(from ^ to) << (8 * tile), region));
        }
    }

    #[inline(always)]
    fn index(&self) -> Option<impl StateIndex<State>> {
        Some(self)
    }

    #[inline(always)]
    fn backward(&self) -> Option<impl Backward<State, u8>> {
        Some(self)
    }
}

/// A Lehmer code: each tile's digit is its cell, less the number of earlier tiles on lower cells.
/// All eight bytes are worked on at once, without a branch.
impl StateIndex<State> for Placements {
    #[inline(always)]
    fn size(&self) -> usize {
        usize::try_from((self.weights[0] * self.cells as u64) << REGION_BITS).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    fn index_of(&self, &(cells, region): &State) -> usize {
        let earlier_below = |gap: usize| at_least(cells, cells << (8 * gap)) & ONES << (8 * gap);
        let mut digits = cells;
        for gap in 1..MAX_TILES {
            digits = digits.wrapping_sub(earlier_below(gap));
        }
        let mut placement = 0;
        for tile in 0..MAX_TILES {
            placement += (digits >> (8 * tile) & 0xff) * self.weights[tile];
        }
        (placement << REGION_BITS | u64::from(region)) as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> Option<State> {
        // Each tile goes in front of the later ones, and those on its cell or above move up by one.
        let (mut rest, mut state, mut used) = (index >> REGION_BITS, 0, 0);
        for tile in (0..self.tiles).rev() {
            let digit = (rest % (self.cells - tile)) as u64;
            rest /= self.cells - tile;
            state = (state + (at_least(state, digit * ONES) & used)) << 8 | digit;
            used = used << 8 | 1;
        }
        (rest == 0).then_some((state, (index % (1 << REGION_BITS)) as u8))
    }
}

impl Backward<State, u8> for Placements {
    fn goals(&self) -> Vec<State> {
        vec![self.goal]
    }

    #[inline(always)]
    fn predecessors(&self, state: &State, out: &mut impl Successors<(), State, u8>) {
        self.successors(state, out);
    }
}
