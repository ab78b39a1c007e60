//! Straight runs over land, found a word of cells at a time.

use crate::{Cell, Direction};

/// The map as lines of bits that all run in one straight direction.
#[derive(Debug)]
pub(crate) struct Lines {
    /// The map's width and height with the border.
    size: [u32; 2],
    words_per_line: usize,
    /// Set where a run must stop: off the land, and just past the corner of an obstacle beside it.
    stops: Vec<u64>,
    land: Vec<u64>,
}

/// A cell's line and its place along it.
#[inline(always)]
fn locate(direction: Direction, [width, height]: [u32; 2], cell: Cell) -> (usize, u32) {
    let (line, place) = match direction.0 {
        0 => (cell.y(), cell.x()),
        2 => (cell.x(), cell.y()),
        4 => (cell.y(), width - 1 - cell.x()),
        _ => (cell.x(), height - 1 - cell.y()),
    };
    (line as usize, place)
}

impl Lines {
    pub fn new(
        direction: Direction,
        size: [usize; 2],
        is_land: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let [length, count] = if direction.offset().1 == 0 { size } else { [size[1], size[0]] };
        let (words_per_line, size) = (length.div_ceil(64), size.map(|side| side as u32));
        let mut land = vec![0_u64; words_per_line * count];
        for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
            let (line, place) = locate(direction, size, Cell::new(x, y));
            land[line * words_per_line + place as usize / 64] |=
                u64::from(is_land(x as usize, y as usize)) << (place % 64);
        }
        let word = |at: usize| land.get(at).copied().unwrap_or(0);
        let openings = |at: usize| word(at) & !(word(at) << 1 | word(at.wrapping_sub(1)) >> 63);
        let stops = (0..land.len()).map(|at| {
            !land[at] | openings(at.wrapping_sub(words_per_line)) | openings(at + words_per_line)
        });
        Self { size, words_per_line, stops: stops.collect(), land }
    }

    /// How many steps from `cell` the run stops, and whether that is on land. `direction` must be
    /// the lines' own; as a constant, it costs no branch.
    #[inline(always)]
    pub fn run(&self, direction: Direction, cell: Cell) -> (u32, bool) {
        let (line, place) = locate(direction, self.size, cell);
        let first = line * self.words_per_line * 64 + place as usize + 1;
        let mut at = first / 64;
        let mut stops = self.stops[at] & u64::MAX << (first % 64);
        while stops == 0 {
            at += 1;
            stops = self.stops[at];
        }
        let bit = stops.trailing_zeros();
        ((at * 64 + bit as usize + 1 - first) as u32, self.land[at] >> bit & 1 == 1)
    }
}
