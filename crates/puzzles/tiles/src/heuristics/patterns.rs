//! Small additive pattern databases, whose index is simply a bit field.

use std::sync::Arc;

use statewalk::{Halt, Pattern, PatternDatabase};

use super::Incremental;
use super::abstraction::GroupAbstraction;
use super::groups::{Lookups, View, grouped_tiles, table_name};
use crate::{Frame, Word};

/// The bits in a table's index: the cells of five tiles, or of four on boards of more than 16
/// cells.
const TABLE_BITS: usize = 20;

/// Additive pattern databases of 1 MiB each: three for 4x4, six for 5x5. A square board is also
/// looked up reflected in its main diagonal, and h is the larger of the two sums.
#[derive(Clone, Debug)]
pub struct Patterns<W>(Arc<Tables<W>>);

#[derive(Debug)]
struct Tables<W> {
    frame: Frame<W>,
    databases: Vec<PatternDatabase<GroupAbstraction<W>>>,
    views: [View; 2],
}

impl<W: Word> Patterns<W> {
    pub(super) const GROUP: usize = TABLE_BITS / W::BITS;

    /// Builds the tables for `frame`, which takes about a second.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(frame: &Frame<W>) -> Result<Self, Halt> {
        Self::build(frame, false)
    }

    /// Like [`new`](Self::new), through the cache of [`Pattern::cached`].
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn cached(frame: &Frame<W>) -> Result<Self, Halt> {
        Self::build(frame, true)
    }

    fn build(frame: &Frame<W>, cached: bool) -> Result<Self, Halt> {
        let order = grouped_tiles(frame, Self::GROUP);
        let database = |tiles: &[usize]| {
            let name = table_name(frame, tiles);
            let pattern =
                Pattern::new(GroupAbstraction::new(frame, tiles)).merge_low_bits(W::BITS as u32);
            if cached { pattern.cached(&name) } else { pattern }.build()
        };
        let databases = order.chunks(Self::GROUP).map(database).collect::<Result<_, _>>()?;
        let views = View::both(frame, &order);
        Ok(Self(Arc::new(Tables { frame: frame.clone(), databases, views })))
    }

    #[inline(always)]
    fn distance(&self, cells: W, group: usize) -> u64 {
        let state = (cells.field(group * Self::GROUP, Self::GROUP) << W::BITS) as u32;
        self.0.databases[group].distance(&state).into()
    }
}

impl<W: Word> Incremental<W> for Patterns<W> {
    type Measure = Lookups<W>;

    #[inline(always)]
    fn frame(&self) -> &Frame<W> {
        &self.0.frame
    }

    fn measure(&self, board: W) -> Lookups<W> {
        let cells = self.0.views.each_ref().map(|view| view.cells_of(self.frame(), board));
        Lookups(
            cells,
            cells.map(|cells| {
                (0..self.0.databases.len()).map(|group| self.distance(cells, group)).sum()
            }),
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
            let place = view.place(tile);
            let before = self.distance(cells[number], place / Self::GROUP);
            cells[number] = view.moved(cells[number], tile, step);
            sums[number] =
                sums[number] + self.distance(cells[number], place / Self::GROUP) - before;
        }
        Lookups(cells, sums)
    }

    #[inline(always)]
    fn value(lookups: Lookups<W>) -> u32 {
        lookups.value()
    }
}
