//! Which cells of a board a search expanded, and in what order.
//!
//! A large board is held in square blocks of cells, so neither the memory nor the drawing grows
//! with the board or with the search.

use super::{Picture, Place};

/// The colours from the first expansion to the last.
const RAMP: [[f64; 3]; 4] =
    [[250.0, 232.0, 104.0], [252.0, 166.0, 54.0], [228.0, 96.0, 98.0], [177.0, 42.0, 144.0]];

#[derive(Clone)]
pub(crate) struct Coverage {
    /// The most blocks along a side, and the cells along the side of a block.
    side: usize,
    scale: usize,
    /// In cells. Unless it `is_fixed`, it grows to hold each cell that is marked.
    size: Place,
    is_fixed: bool,
    /// For each of `side` by `side` blocks, the number of its first expansion, or `NEVER`. It is
    /// empty until a cell is marked.
    first: Vec<u32>,
}

const NEVER: u32 = u32::MAX;

/// A coverage, with its blocks sorted by order into levels of about equal area.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Levels {
    pub scale: usize,
    pub columns: usize,
    /// Row by row: each block's level from one up, or zero if it was not expanded.
    pub blocks: Vec<u8>,
    /// For each level, the expansion that completes it.
    pub ends: Vec<u32>,
}

impl Coverage {
    /// Without a `board`, it takes the size of what is marked.
    pub fn new(board: Option<&Picture>, side: usize) -> Self {
        let size = board.map_or((0, 0), Picture::size);
        let scale = size.0.max(size.1).div_ceil(side).max(1);
        Self { side, scale, size, is_fixed: board.is_some(), first: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_empty()
    }

    pub fn scale(&self) -> usize {
        self.scale
    }

    pub fn size(&self) -> Place {
        self.size
    }

    /// Notes that expansion `number` was at this cell.
    pub fn mark(&mut self, (row, column): Place, number: u32) {
        self.include((row.saturating_add(1), column.saturating_add(1)));
        if row < self.size.0 && column < self.size.1 {
            self.first.resize(self.side * self.side, NEVER);
            let block = &mut self.first[row / self.scale * self.side + column / self.scale];
            *block = number.min(*block);
        }
    }

    /// Grows to at least this size, unless the size is fixed.
    pub fn include(&mut self, (rows, columns): Place) {
        if self.is_fixed {
            return;
        }
        self.size = (self.size.0.max(rows), self.size.1.max(columns));
        while rows.max(columns).div_ceil(self.scale) > self.side {
            let mut merged = vec![NEVER; self.first.len()];
            for (block, &first) in self.first.iter().enumerate() {
                let into = &mut merged[block / self.side / 2 * self.side + block % self.side / 2];
                *into = first.min(*into);
            }
            self.first = merged;
            self.scale *= 2;
        }
    }

    pub fn levels(&self, most: u8) -> Levels {
        let (rows, columns) = (self.size.0.div_ceil(self.scale), self.size.1.div_ceil(self.scale));
        let mut numbers =
            Vec::from_iter(self.first.iter().copied().filter(|&first| first != NEVER));
        numbers.sort_unstable();
        let per_level = numbers.len().div_ceil(most.into()).max(1);
        let mut ends = Vec::from_iter(numbers.chunks(per_level).filter_map(<[u32]>::last).copied());
        ends.dedup();
        let level = |block: usize| match self
            .first
            .get(block / columns * self.side + block % columns)
        {
            Some(&first) if first != NEVER => ends.partition_point(|&end| end < first) as u8 + 1,
            _ => 0,
        };
        let blocks = (0..rows * columns).map(level).collect();
        Levels { scale: self.scale, columns, blocks, ends }
    }
}

impl Levels {
    /// The colour of a level, in CSS's notation.
    pub fn colour(&self, level: u8) -> String {
        ramp(f64::from(level - 1) / (self.ends.len().max(2) - 1) as f64)
    }
}

/// The colour at a `share` of the way from the first expansion to the last.
pub(crate) fn ramp(share: f64) -> String {
    let position = share * (RAMP.len() - 1) as f64;
    let stop = (position as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|part| {
        let (from, to) = (RAMP[stop][part], RAMP[stop + 1][part]);
        (from + (to - from) * (position - stop as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_first_expansion_as_the_board_grows() {
        let mut coverage = Coverage::new(None, 2);
        for (number, place) in (1..).zip([(1, 1), (0, 0), (0, 3), (1, 1), (3, 0)]) {
            coverage.mark(place, number);
        }
        let expected =
            Levels { scale: 2, columns: 2, blocks: vec![1, 2, 3, 0], ends: vec![1, 3, 5] };
        assert_eq!(coverage.levels(9), expected);
        assert_eq!(coverage.levels(2).blocks, [1, 1, 2, 0]);
    }
}
