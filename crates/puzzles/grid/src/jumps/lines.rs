//! Straight runs over land, found a word of cells at a time.

use crate::Direction;
use crate::cell::Place;
use crate::map::Terrain;

/// The map as lines of bits that all run in one straight direction.
pub(super) struct Lines {
    /// The map's width and height with the border.
    size: [usize; 2],
    words_per_line: usize,
    /// Set where a run must stop: off the land, and just past the corner of an obstacle beside it.
    stops: Vec<u64>,
    /// The stops that are on land.
    jump_points: Vec<u64>,
    /// For each word, the number of its first jump point.
    numbers: Vec<u32>,
}

/// A place's line and how far along it the place is.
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
    /// Numbers its jump points from `count` on, and adds them to it.
    pub fn new(direction: Direction, terrain: &[Terrain], stride: usize, count: &mut u32) -> Self {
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

    /// How many steps from `from` the run stops, and the number of the jump point there, if it is
    /// one. `direction` must be the lines' own; as a constant, it costs no branch.
    #[inline(always)]
    pub fn run(&self, direction: Direction, from: Place) -> (u32, Option<u32>) {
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
