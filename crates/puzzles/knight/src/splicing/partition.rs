//! Cuts one side of the board into a core around the start, and blocks before and after it.

use std::ops::Range;

#[derive(Clone)]
pub(super) struct Partition {
    pub core: Range<usize>,
    length: usize,
    block: usize,
}

impl Partition {
    /// Cuts a side of `length` squares, on a board whose other side is `breadth`. `start` is the
    /// start square's coordinate along this side.
    pub fn new(length: usize, breadth: usize, start: usize) -> Self {
        // `block` is the usual length of a block. The last block may be longer, and the total
        // length on each side of the core is a multiple of `stretch`. `least_core` is the shortest
        // core that has a suitable tour from every start from which the whole board has one. A tour
        // is suitable if it does not end in a corner that takes a detour.
        let (block, stretch, least_core) = match breadth {
            3 => (4, 4, 10),
            4 => (3, 3, 6),
            _ => (6, 2, 6),
        };
        let cut = |room: usize| if room < block { 0 } else { room / stretch * stretch };
        // The start stays clear of the corners that take a detour.
        let mut sides = [cut(start.saturating_sub(3)), cut((length - start).saturating_sub(4))];
        while sides != [0, 0] && length - sides[0] - sides[1] < least_core {
            let longer = usize::from(sides[1] > sides[0]);
            sides[longer] = cut(sides[longer] - 1);
        }
        debug_assert!((sides[0]..length - sides[1]).contains(&start), "the core holds the start");
        Self { core: sides[0]..length - sides[1], length, block }
    }

    /// The core's first and last line, relative to the core, each with whether blocks lie beyond
    /// it.
    pub fn edges(&self) -> [(usize, bool); 2] {
        [(0, self.core.start > 0), (self.core.len() - 1, self.core.end < self.length)]
    }

    /// The blocks from the core outward, each with whether it lies before the core.
    pub fn outward(&self) -> impl Iterator<Item = (Range<usize>, bool)> + use<> {
        let block = self.block;
        let spans = move |room: usize| {
            let count = room / block;
            (0..count)
                .map(move |at| at * block..if at + 1 == count { room } else { (at + 1) * block })
        };
        let Range { start, end } = self.core;
        let before = spans(start).map(move |span| (start - span.end..start - span.start, true));
        before.chain(
            spans(self.length - end).map(move |span| (end + span.start..end + span.end, false)),
        )
    }
}
