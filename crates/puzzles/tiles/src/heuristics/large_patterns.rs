//! Additive pattern databases that are as large as a budget allows.

use std::sync::Arc;

use statewalk::{Error, Halt, Pattern, PatternDatabase};

use super::Incremental;
use super::groups::{Lookups, View, grouped_tiles, table_name};
use super::placements::{MAX_TILES, Placements, count};
use super::regions::REGION_BITS;
use crate::frame::SLOTS;
use crate::{Frame, Word};

/// [`Lookups`] has one byte for each group.
const MAX_GROUPS: usize = 6;

/// The largest additive pattern databases that fit a budget, with the reflected lookup of
/// [`Patterns`](super::Patterns). In 1 GiB they split 4x4 into 8 and 7 tiles, and 5x5 into four
/// groups of 6.
#[derive(Clone, Debug)]
pub struct LargePatterns<W>(Arc<Tables<W>>);

#[derive(Debug)]
struct Tables<W> {
    frame: Frame<W>,
    databases: Vec<PatternDatabase<Placements>>,
    views: [View; 2],
    /// The tiles of each group but the last, and the group of each place.
    group_size: usize,
    group_of: [u8; SLOTS],
}

/// The most tiles that a group may have, if the tables are to fit in `bytes`.
pub(crate) fn largest_group<W: Word>(frame: &Frame<W>, bytes: usize) -> Result<usize, Error> {
    let (cells, tiles) = (frame.cells(), frame.cells() - 1);
    let needs = |size: usize| {
        let groups = (0..tiles).step_by(size).map(|first| size.min(tiles - first));
        groups.map(|members| count(cells, members)).sum::<u64>()
    };
    let least = tiles.div_ceil(MAX_GROUPS).max(1);
    let too_small =
        || Error::Needs(format!("at least {} bytes for the tables of this board", needs(least)));
    (least..=MAX_TILES).rfind(|&size| needs(size) <= bytes as u64).ok_or_else(too_small)
}

impl<W: Word> LargePatterns<W> {
    /// Loads the tables from the cache of [`Pattern::cached`], or else builds them on `threads`
    /// threads, where zero means one for each core. For 1 GiB that takes minutes.
    ///
    /// # Errors
    /// If no tables fit in `bytes`, or there is not enough memory.
    pub fn cached(frame: &Frame<W>, bytes: usize, threads: usize) -> Result<Self, Halt> {
        Self::build(frame, bytes, |name, pattern| pattern.cached(name).threads(threads).build())
    }

    /// Like [`cached`](Self::cached), without the cache.
    ///
    /// # Errors
    /// As for `cached`.
    pub fn new(frame: &Frame<W>, bytes: usize, threads: usize) -> Result<Self, Halt> {
        Self::build(frame, bytes, |_, pattern| pattern.threads(threads).build())
    }

    pub(crate) fn build(
        frame: &Frame<W>,
        bytes: usize,
        build: impl Fn(&str, Pattern<Placements>) -> Result<PatternDatabase<Placements>, Halt>,
    ) -> Result<Self, Halt> {
        let group_size = largest_group(frame, bytes)?;
        let order = grouped_tiles(frame, group_size);
        let database = |tiles: &[usize]| {
            build(
                &(table_name(frame, tiles) + "-large"),
                Pattern::new(Placements::new(frame, tiles)).merge_low_bits(REGION_BITS),
            )
        };
        let databases = order.chunks(group_size).map(database).collect::<Result<_, _>>()?;
        let group_of = std::array::from_fn(|place| (place / group_size) as u8);
        let views = View::both(frame, &order);
        Ok(Self(Arc::new(Tables { frame: frame.clone(), databases, views, group_size, group_of })))
    }

    /// `sums` with the distance of `group` replaced.
    #[inline(always)]
    fn looked_up(&self, sums: u64, cells: W, group: usize) -> u64 {
        let state = spread::<W>((cells.widened() >> (group * self.0.group_size * W::BITS)) as u64);
        let (shift, distance) =
            (16 + 8 * group, u64::from(self.0.databases[group].distance(&(state, 0))));
        let before = sums >> shift & 0xff;
        (sums ^ (before ^ distance) << shift) + distance - before
    }
}

/// Gives each of eight fields a byte. Those past the group's own have no weight in its index.
#[inline(always)]
fn spread<W: Word>(mut fields: u64) -> u64 {
    for (count, every) in [(4, 1), (2, 1 << 32 | 1), (1, 0x0001_0001_0001_0001)] {
        let low = ((1 << (count * W::BITS)) - 1) * every;
        fields = fields & low | (fields >> (count * W::BITS) & low) << (count * 8);
    }
    fields
}

impl<W: Word> Incremental<W> for LargePatterns<W> {
    type Measure = Lookups<W>;

    #[inline(always)]
    fn frame(&self) -> &Frame<W> {
        &self.0.frame
    }

    fn measure(&self, board: W) -> Lookups<W> {
        let cells = self.0.views.each_ref().map(|view| view.cells_of(self.frame(), board));
        let groups = || 0..self.0.databases.len();
        Lookups(
            cells,
            cells.map(|cells| groups().fold(0, |sums, group| self.looked_up(sums, cells, group))),
        )
    }

    #[inline(always)]
    fn after(
        &self,
        Lookups(mut cells, mut sums): Lookups<W>,
        _: W,
        tile: usize,
        step: [usize; 2],
    ) -> Lookups<W> {
        for (number, view) in self.0.views.iter().enumerate() {
            cells[number] = view.moved(cells[number], tile, step);
            let group = self.0.group_of[view.place(tile) % SLOTS].into();
            sums[number] = self.looked_up(sums[number], cells[number], group);
        }
        Lookups(cells, sums)
    }

    #[inline(always)]
    fn value(lookups: Lookups<W>) -> u32 {
        lookups.value()
    }
}
