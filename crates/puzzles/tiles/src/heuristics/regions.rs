//! The regions into which a group's tiles divide the other cells. The blank moves within its region
//! for nothing, so an abstract state need only say which region that is.

use crate::{Frame, Slide, Word};

/// A set of taken cells has at most 2 to this power regions. Any beyond count as part of the last,
/// which can only lower a distance.
pub(super) const REGION_BITS: u32 = 2;
const REGIONS: usize = 1 << REGION_BITS;
/// A set's number is found from two tables, of which one is indexed by this number of its low bits.
const LOW_BITS: usize = 13;

/// The shape of the board, for sets of cells as bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    columns: usize,
    /// The cells that have a neighbour to their right.
    not_last_column: u32,
}

impl Shape {
    pub fn of<W: Word>(frame: &Frame<W>) -> Self {
        let inner = (0..frame.cells()).filter(|&cell| frame.beside(cell, Slide::Right) != cell);
        Self { columns: frame.columns, not_last_column: inner.map(|cell| 1 << cell).sum() }
    }

    /// Flood fill: the cells that the blank can reach through the `free` ones.
    pub fn region(self, blank: usize, free: u32) -> u32 {
        let (mut region, columns, inner) = (1 << blank, self.columns, self.not_last_column);
        loop {
            let beside =
                (region & inner) << 1 | region >> 1 & inner | region << columns | region >> columns;
            if beside & free & !region == 0 {
                return region;
            }
            region |= beside & free;
        }
    }

    /// The largest come first.
    fn regions(self, mut free: u32) -> [u32; REGIONS] {
        let mut all = Vec::new();
        while free != 0 {
            all.push(self.region(free.trailing_zeros() as usize, free));
            free ^= all[all.len() - 1];
        }
        all.sort_by_key(|region| region.count_zeros());
        let mut regions = [0; REGIONS];
        for (number, region) in all.into_iter().enumerate() {
            regions[number.min(REGIONS - 1)] |= region;
        }
        regions
    }
}

/// The regions of every set that has a given number of taken cells.
#[derive(Clone, Debug)]
pub(super) struct Regions {
    by_set: Vec<[u32; REGIONS]>,
    /// By a set's high bits, the number of the first set that has them.
    firsts: Vec<u32>,
    /// By its low bits, their position among all low bits with as many ones.
    positions: Vec<u16>,
}

impl Regions {
    pub fn new<W: Word>(frame: &Frame<W>, taken: usize) -> Self {
        let (shape, all_cells) = (Shape::of(frame), (1 << frame.cells()) - 1);
        let (mut lows, mut positions) = (vec![Vec::new(); LOW_BITS + 1], Vec::new());
        for low in 0..=all_cells & ((1_u32 << LOW_BITS) - 1) {
            let alike = &mut lows[low.count_ones() as usize];
            positions.push(alike.len() as u16);
            alike.push(low);
        }
        let (mut by_set, mut firsts) = (Vec::new(), Vec::new());
        for high in 0..=all_cells >> LOW_BITS {
            firsts.push(by_set.len() as u32);
            let rest = taken.checked_sub(high.count_ones() as usize).map(|ones| &lows[ones]);
            let sets = rest.into_iter().flatten().map(|low| high << LOW_BITS | low);
            by_set.extend(sets.map(|set| shape.regions(all_cells ^ set)));
        }
        Self { by_set, firsts, positions }
    }

    #[inline(always)]
    pub fn of(&self, taken: u32) -> &[u32; REGIONS] {
        let (high, low) = (taken as usize >> LOW_BITS, taken as usize % (1 << LOW_BITS));
        &self.by_set[self.firsts[high] as usize + usize::from(self.positions[low])]
    }

    /// The number of the region that has the free cell `blank`.
    #[inline(always)]
    pub fn number_at(&self, taken: u32, blank: u8) -> u8 {
        (0..).zip(self.of(taken)).map(|(number, region)| number * (region >> blank & 1) as u8).sum()
    }
}
