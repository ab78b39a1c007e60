//! Straight jumps, which test 64 cells at a time.
//!
//! A straight jump ends at the first cell that is not land or that has a forced neighbour: a land
//! cell beside it, just past the corner of an obstacle. Neither depends on the query, so these
//! stops are computed once, as a bitmap for each of the four straight directions. Each bitmap is
//! laid out so that its direction runs toward higher bits. A jump is then a count of trailing zeros
//! in the first nonzero word, instead of a test of each cell and its two sides.
//!
//! The stops on land are the jump points. Counting those in the lower bits of the word gives each a
//! dense number, which indexes the cache and A*'s node table without hashing.
//!
//! Every line ends in the map's border, which is a stop, so a jump never leaves its line.

use crate::Direction;
use crate::cell::Coords;
use crate::terrain::Terrain;

/// The bitmaps for one straight direction. A line is a row or a column, padded to whole words.
pub(super) struct Lines {
    /// The map's width and height with the border.
    size: [usize; 2],
    words_per_line: usize,
    /// Set for each cell at which a jump ends: it is not land, or it has a forced neighbour.
    stops: Vec<u64>,
    /// The stops that are on land.
    jump_points: Vec<u64>,
    /// For each word, the number of its first jump point.
    numbers: Vec<u32>,
}

/// The line that holds cell (`x`, `y`), and the cell's offset along it in `direction`.
#[inline(always)]
fn locate(direction: Direction, [width, height]: [usize; 2], x: usize, y: usize) -> (usize, usize) {
    match direction.0 {
        0 => (y, x),
        2 => (x, y),
        4 => (y, width - 1 - x),
        _ => (x, height - 1 - y),
    }
}

impl Lines {
    /// Builds the bitmaps. The jump points get numbers from `count` up, and `count` moves past
    /// them.
    pub fn new(direction: Direction, terrain: &[Terrain], stride: usize, count: &mut u32) -> Self {
        debug_assert!(!direction.is_diagonal());
        let size = [stride, terrain.len() / stride];
        let [length, lines] = if direction.offset().1 == 0 { size } else { [size[1], size[0]] };
        let words_per_line = length.div_ceil(64);
        let mut land = vec![0_u64; words_per_line * lines];
        for (y, row) in terrain.chunks(stride).enumerate() {
            for (x, _) in row.iter().enumerate().filter(|&(_, &terrain)| terrain == Terrain::Land) {
                let (line, along) = locate(direction, size, x, y);
                land[line * words_per_line + along / 64] |= 1 << (along % 64);
            }
        }
        let word = |at: usize| land.get(at).copied().unwrap_or(0);
        // The land cells whose predecessor in the line is not land. Each is a forced neighbour of
        // the cells beside it, in the two adjacent lines.
        let openings = |at: usize| word(at) & !(word(at) << 1 | word(at.wrapping_sub(1)) >> 63);
        let stop = |at: usize| {
            !land[at] | openings(at.wrapping_sub(words_per_line)) | openings(at + words_per_line)
        };
        let stops: Vec<_> = (0..land.len()).map(stop).collect();
        let jump_points: Vec<_> =
            stops.iter().zip(land).map(|(stops, land)| stops & land).collect();
        let number = |word: &u64| std::mem::replace(count, *count + word.count_ones());
        let numbers = jump_points.iter().map(number).collect();
        Self { size, words_per_line, stops, jump_points, numbers }
    }

    /// Returns the number of steps from `from` to the next stop, and the stop's number if it is a
    /// jump point. `direction` must be the one that `new` was given. It is passed again because
    /// callers have it as a constant, which removes the branch in `locate`.
    #[inline(always)]
    pub fn run(&self, direction: Direction, from: Coords) -> (u32, Option<u32>) {
        debug_assert!(!direction.is_diagonal());
        let (line, along) = locate(direction, self.size, from.x.into(), from.y.into());
        let first = line * self.words_per_line * 64 + along + 1;
        let mut at = first / 64;
        let mut stops = self.stops[at] & u64::MAX << (first % 64);
        while stops == 0 {
            at += 1;
            stops = self.stops[at];
        }
        let (bit, jump_points) = (stops.trailing_zeros(), self.jump_points[at]);
        let number = || self.numbers[at] + (jump_points & ((1 << bit) - 1)).count_ones();
        ((at * 64 + bit as usize + 1 - first) as u32, (jump_points >> bit & 1 == 1).then(number))
    }
}
