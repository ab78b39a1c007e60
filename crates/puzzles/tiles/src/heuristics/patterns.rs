//! Additive pattern databases.
//!
//! A database is indexed by the cells of its group's tiles, whereas a board lists the tile on each
//! cell. So the inverse permutation is kept beside the board, with each group's tiles adjacent. A
//! group's index is then one bit field of it, and a move changes the index of only one group.

use std::sync::Arc;

use statewalk::{Halt, Pattern, PatternDatabase};

use super::Incremental;
use super::abstraction::GroupAbstraction;
use crate::frame::SLOTS;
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

/// How to look a board up: as it is, or reflected.
#[derive(Debug)]
struct View {
    /// The image of each cell.
    cells: [u8; SLOTS],
    /// For each tile, the position of its image in the list of all groups' tiles.
    places: [u8; SLOTS],
}

/// For each view: the cell of every tile, in the order of `View::places`; and the sum of the
/// databases' distances.
#[derive(Clone, Copy)]
pub struct Lookups<W>([W; 2], [u32; 2]);

#[cfg(feature = "plugin")]
impl<W: Word> Lookups<W> {
    /// Wraps the h of a heuristic that has no databases.
    pub(super) fn of(estimate: u32) -> Self {
        Self([W::default(); 2], [estimate, 0])
    }
}

impl<W: Word> Patterns<W> {
    const GROUP: usize = TABLE_BITS / W::BITS;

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
            let members: String = tiles.iter().map(|tile| format!("-{tile}")).collect();
            let name = format!(
                "tiles-{}x{}-blank-{}-of{members}",
                frame.rows, frame.columns, frame.homes[0]
            );
            let pattern =
                Pattern::new(GroupAbstraction::new(frame, tiles)).merge_low_bits(W::BITS as u32);
            if cached { pattern.cached(&name) } else { pattern }.build()
        };
        let databases = order.chunks(Self::GROUP).map(database).collect::<Result<_, _>>()?;
        let views = [false, frame.rows == frame.columns].map(|mirrored| {
            let cells: [u8; SLOTS] = std::array::from_fn(|cell| {
                let [row, column] = frame.place(cell);
                (if mirrored { column * frame.rows + row } else { cell }) as u8
            });
            let places = frame.homes.map(|home| {
                let seen_as = frame.goal.tile(cells[usize::from(home)].into());
                order.iter().position(|&tile| tile == seen_as).unwrap_or(0) as u8
            });
            View { cells, places }
        });
        Ok(Self(Arc::new(Tables { frame: frame.clone(), databases, views })))
    }

    #[inline(always)]
    fn distance(&self, cells: W, group: usize) -> u32 {
        let state = (cells.field(group * Self::GROUP, Self::GROUP) << W::BITS) as u32;
        self.0.databases[group].distance(&state).into()
    }
}

/// Orders the tiles so that each chunk of `size` is compact in the goal. Nearby tiles obstruct each
/// other most, and a database captures that only within its group. Each group grows from the
/// remaining tile that is farthest from the blank's home.
fn grouped_tiles<W: Word>(frame: &Frame<W>, size: usize) -> Vec<usize> {
    let apart = |one: usize, other: usize| {
        let [one, other] = [one, other].map(|tile| frame.place(frame.homes[tile].into()));
        one[0].abs_diff(other[0]).pow(2) + one[1].abs_diff(other[1]).pow(2)
    };
    let mut order: Vec<usize> = (1..frame.cells()).collect();
    for next in 0..order.len() {
        let (placed, left) = order.split_at_mut(next);
        let group = &placed[next / size * size..];
        left.sort_by_key(|&tile| {
            let spread: usize = group.iter().map(|&member| apart(tile, member)).sum();
            (spread, std::cmp::Reverse(apart(tile, 0)), tile)
        });
    }
    order
}

impl<W: Word> Incremental<W> for Patterns<W> {
    type Measure = Lookups<W>;

    #[inline(always)]
    fn frame(&self) -> &Frame<W> {
        &self.0.frame
    }

    fn measure(&self, board: W) -> Lookups<W> {
        let cells = self.0.views.each_ref().map(|view| {
            let tiles = (0..self.frame().cells()).filter(|&cell| board.tile(cell) != 0);
            tiles.fold(W::default(), |cells, cell| {
                cells.toggled(view.places[board.tile(cell)].into(), view.cells[cell].into())
            })
        });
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
        [from, to]: [usize; 2],
    ) -> Lookups<W> {
        for (number, view) in self.0.views.iter().enumerate() {
            let place = usize::from(view.places[tile]);
            let before = self.distance(cells[number], place / Self::GROUP);
            cells[number] = cells[number]
                .toggled(place, usize::from(view.cells[from % SLOTS] ^ view.cells[to % SLOTS]));
            sums[number] =
                sums[number] + self.distance(cells[number], place / Self::GROUP) - before;
        }
        Lookups(cells, sums)
    }

    #[inline(always)]
    fn value(Lookups(_, [plain, mirrored]): Lookups<W>) -> u32 {
        plain.max(mirrored)
    }
}
