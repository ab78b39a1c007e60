//! Extends the tour by a detour through one block.
//!
//! Each block is described as if the tour so far lay on its left. Coordinates are (line, depth):
//! the row in the block, and the distance from its left edge. The tour's jump between (0, -1) and
//! (2, -2) is replaced by a path that visits the block.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use statewalk::{Error, Halt, Monitor};

use super::construction_error;
use super::links::Links;
use super::tour_search::TourSearch;
use crate::{Board, Knight, Square};

/// A block's position relative to the tour so far.
pub(super) struct Block {
    /// Whether the block is to the left or right of the tour, rather than above or below it.
    pub along_rows: bool,
    /// Whether it is on the side of the lower coordinates: to the left or above.
    pub is_before: bool,
    /// The coordinates that the block covers in the direction away from the tour.
    pub span: Range<usize>,
    /// The coordinates that it covers at right angles to that.
    pub band: Range<usize>,
}

#[derive(Default)]
pub(super) struct Detours {
    /// The path for each breadth and length of block.
    paths: HashMap<(usize, usize), Vec<Square>>,
    /// The search for the next path, if a stop has interrupted it.
    search: Option<TourSearch>,
}

impl Detours {
    /// Splices a detour through `block` into `links`. After a stop the links are unchanged, and the
    /// next call must be for the same block.
    pub fn splice(
        &mut self,
        block: &Block,
        links: &mut Links<'_>,
        monitor: &mut Monitor<'_, Knight>,
    ) -> Result<(), Halt> {
        let Block { span, band, .. } = block;
        let path = match self.paths.entry((band.len(), span.len())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let search = match &mut self.search {
                    Some(search) => search,
                    none => none.insert(TourSearch::begin(detour(band.len(), span.len())?)?),
                };
                let path = search
                    .resume(monitor)?
                    .ok_or_else(|| construction_error("a block has no path"))?;
                self.search = None;
                unknown.insert(path)
            }
        };
        // In a block four lines wide, the path covers only half of the squares. Its mirror image is
        // spliced in too, and covers the other half.
        for is_mirrored in [false, true].into_iter().take(if band.len() == 4 { 2 } else { 1 }) {
            let place = |line: usize, depth: isize| {
                let across = if is_mirrored { band.end - 1 - line } else { band.start + line };
                let along = if block.is_before {
                    span.end.wrapping_add_signed(-1 - depth)
                } else {
                    span.start.wrapping_add_signed(depth)
                };
                if block.along_rows { (across, along) } else { (along, across) }
            };
            let (corner, beside) = (place(0, -1), place(2, -2));
            let inside = path.iter().map(|&(line, depth)| place(line, depth as isize));
            links.toggle(corner, beside);
            links.add_path(std::iter::once(corner).chain(inside).chain([beside]));
        }
        Ok(())
    }
}

/// The problem whose solution is the path through a block of this size.
fn detour(breadth: usize, length: usize) -> Result<Knight, Error> {
    let mut board = Board::new(breadth, length).map_err(construction_error)?;
    let mut ends = [(2, 0), (1, 0)];
    if breadth == 4 {
        // Remove the outer squares of one colour and the inner squares of the other, which the
        // mirrored path visits.
        let other_half: Vec<_> = board
            .squares()
            .filter(|&(line, depth)| (line + depth) % 2 == usize::from(line % 3 != 0))
            .collect();
        board = board.with_holes(other_half).map_err(construction_error)?;
        ends = [(1, 1), (3, 0)];
    }
    Knight::new(board, ends[0])
        .and_then(|knight| knight.ending_at(ends[1]))
        .map_err(construction_error)
}
