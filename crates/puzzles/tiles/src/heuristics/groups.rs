//! Which tiles share a pattern database, and how a board is reflected for a second lookup.
//!
//! A database is indexed by the cells of its group's tiles, whereas a board lists the tile on each
//! cell. So the inverse permutation is kept beside the board, with each group's tiles adjacent. A
//! group's cells are then one bit field of it, and a move changes that of only one group.

use crate::frame::SLOTS;
use crate::{Frame, Word};

/// How to look a board up: as it is, or reflected.
#[derive(Debug)]
pub(super) struct View {
    /// The image of each cell.
    cells: [u8; SLOTS],
    /// For each tile, the position of its image in the list of all groups' tiles.
    places: [u8; SLOTS],
}

impl View {
    /// The plain view, and the reflection in the main diagonal if the board is square and the
    /// blank belongs on that diagonal.
    pub fn both<W: Word>(frame: &Frame<W>, order: &[usize]) -> [Self; 2] {
        let [row, column] = frame.place(frame.homes[0].into());
        [false, frame.rows == frame.columns && row == column].map(|mirrored| {
            let cells: [u8; SLOTS] = std::array::from_fn(|cell| {
                let [row, column] = frame.place(cell);
                (if mirrored { column * frame.rows + row } else { cell }) as u8
            });
            let places = frame.homes.map(|home| {
                let seen_as = frame.goal.tile(cells[usize::from(home)].into());
                order.iter().position(|&tile| tile == seen_as).unwrap_or(0) as u8
            });
            Self { cells, places }
        })
    }

    #[inline(always)]
    pub fn place(&self, tile: usize) -> usize {
        self.places[tile].into()
    }

    /// The cell of every tile, in the order of their places.
    pub fn cells_of<W: Word>(&self, frame: &Frame<W>, board: W) -> W {
        let taken = (0..frame.cells()).filter(|&cell| board.tile(cell) != 0);
        taken.fold(W::default(), |cells, cell| {
            cells.toggled(self.place(board.tile(cell)), self.cells[cell].into())
        })
    }

    #[inline(always)]
    pub fn moved<W: Word>(&self, cells: W, tile: usize, [from, to]: [usize; 2]) -> W {
        cells.toggled(
            self.place(tile),
            usize::from(self.cells[from % SLOTS] ^ self.cells[to % SLOTS]),
        )
    }
}

/// For each view: the cell of every tile; and the sum of the databases' distances in the lowest 16
/// bits, above which large databases keep a byte for each group's own.
#[derive(Clone, Copy)]
pub struct Lookups<W>(pub(super) [W; 2], pub(super) [u64; 2]);

impl<W: Word> Lookups<W> {
    /// Wraps the h of a heuristic that has no databases.
    #[cfg(feature = "plugin")]
    pub(super) fn of(estimate: u32) -> Self {
        Self([W::default(); 2], [estimate.into(), 0])
    }

    #[inline(always)]
    pub(super) fn value(self) -> u32 {
        (self.1[0] as u16).max(self.1[1] as u16).into()
    }
}

/// Orders the tiles so that each chunk of `size` is a group. For the usual splits of 4x4 and 5x5,
/// these are the groups that Korf and Felner published.
pub(super) fn grouped_tiles<W: Word>(frame: &Frame<W>, size: usize) -> Vec<usize> {
    let homes: &[usize] = match (frame.rows, frame.columns, size) {
        _ if frame.usual_goal().is_none() => return compact_groups(frame, size),
        (4, 4, 6) => &[4, 5, 8, 9, 12, 13, 6, 7, 10, 11, 14, 15, 1, 2, 3],
        (4, 4, 7) => &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
        (4, 4, 8) => &[8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7],
        (5, 5, 6) => {
            &[1, 2, 5, 6, 7, 12, 3, 4, 8, 9, 13, 14, 10, 11, 15, 16, 20, 21, 17, 18, 19, 22, 23, 24]
        }
        _ => return compact_groups(frame, size),
    };
    // With the blank last, the board is turned half round.
    let turned = |home: usize| if frame.homes[0] == 0 { home } else { frame.cells() - 1 - home };
    homes.iter().map(|&home| frame.goal.tile(turned(home))).collect()
}

/// Makes each group compact in the goal. Nearby tiles obstruct each
/// other most, and a database captures that only within its group. Each group grows from the
/// remaining tile that is farthest from the blank's home.
fn compact_groups<W: Word>(frame: &Frame<W>, size: usize) -> Vec<usize> {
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

/// The name of a group's table in the cache.
pub(super) fn table_name<W: Word>(frame: &Frame<W>, tiles: &[usize]) -> String {
    let member = |&tile: &usize| match frame.usual_goal() {
        Some(_) => format!("-{tile}"),
        None => format!("-{tile}at{}", frame.homes[tile]),
    };
    let members: String = tiles.iter().map(member).collect();
    format!("tiles-{}x{}-blank-{}-of{members}", frame.rows, frame.columns, frame.homes[0])
}
