//! The abstract state space of one additive pattern database.
//!
//! Only the tiles of one group are told apart, and only their moves are counted, so the distances
//! of disjoint groups can be added. Moving the blank among the other tiles costs nothing. A state
//! therefore records only which region the blank is in, and every step costs one.

use statewalk::{Backward, SearchProblem, StateIndex, Successors};

use super::regions::Shape;
use crate::{Frame, Slide, Word};

/// The abstraction for one group of tiles. A state's lowest field is the first cell of the blank's
/// region, and each field above it is the cell of one tile of the group.
#[derive(Clone, Debug)]
pub(super) struct GroupAbstraction<W> {
    frame: Frame<W>,
    tiles: Vec<usize>,
    shape: Shape,
}

impl<W: Word> GroupAbstraction<W> {
    pub fn new(frame: &Frame<W>, tiles: &[usize]) -> Self {
        Self { frame: frame.clone(), tiles: tiles.to_vec(), shape: Shape::of(frame) }
    }

    #[inline(always)]
    pub fn shift(member: usize) -> usize {
        (member + 1) * W::BITS
    }

    fn cell(state: u32, shift: usize) -> usize {
        (state >> shift) as usize % (1 << W::BITS)
    }

    fn free_cells(&self, state: u32) -> u32 {
        let taken = |free, member| free & !(1 << Self::cell(state, Self::shift(member)));
        (0..self.tiles.len()).fold((1 << self.frame.cells()) - 1, taken)
    }

    /// `state` with its lowest field set to the first cell of the region around `blank`.
    fn with_blank(&self, state: u32, blank: usize, free: u32) -> u32 {
        state >> W::BITS << W::BITS | self.shape.region(blank, free).trailing_zeros()
    }
}

impl<W: Word> SearchProblem for GroupAbstraction<W> {
    type State = u32;
    type Action = ();
    type Cost = u8;

    fn start(&self) -> u32 {
        let home = |(member, &tile): (usize, &usize)| {
            u32::from(self.frame.homes[tile]) << Self::shift(member)
        };
        let state = self.tiles.iter().enumerate().map(home).sum();
        self.with_blank(state, self.frame.homes[0].into(), self.free_cells(state))
    }

    fn is_goal(&self, &state: &u32) -> bool {
        state == self.start()
    }

    fn successors(&self, &state: &u32, out: &mut impl Successors<(), u32, u8>) {
        let free = self.free_cells(state);
        let region = self.shape.region(Self::cell(state, 0), free);
        for shift in (0..self.tiles.len()).map(Self::shift) {
            let from = Self::cell(state, shift);
            for to in Slide::ALL.map(|slide| self.frame.beside(from, slide)) {
                if region >> to & 1 == 1 {
                    let moved = state ^ ((from ^ to) as u32) << shift;
                    out.step((), self.with_blank(moved, from, free ^ 1 << from ^ 1 << to));
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self) -> Option<impl StateIndex<u32>> {
        Some(self)
    }

    fn backward(&self) -> Option<impl Backward<u32, u8>> {
        Some(self)
    }
}

impl<W: Word> StateIndex<u32> for GroupAbstraction<W> {
    fn size(&self) -> usize {
        1 << Self::shift(self.tiles.len())
    }

    #[inline(always)]
    fn index_of(&self, &state: &u32) -> usize {
        state as usize
    }
}

impl<W: Word> Backward<u32, u8> for GroupAbstraction<W> {
    fn goals(&self) -> Vec<u32> {
        vec![self.start()]
    }

    fn predecessors(&self, state: &u32, out: &mut impl Successors<(), u32, u8>) {
        self.successors(state, out);
    }
}
