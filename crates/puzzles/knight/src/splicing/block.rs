//! The detours through one block.
//!
//! A block is seen with the tour so far on its left. The jump between (0, -1) and (2, -2) there
//! gives way to a path through the block.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use statewalk::{Halt, Monitor};

use super::links::Links;
use super::{flaw, search};
use crate::{Board, Knight, Square};

/// Where a block lies from the tour so far.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// Left or right of it, and not above or below.
    pub along_rows: bool,
    pub is_before: bool,
}

/// The path for each breadth and length of block.
#[derive(Default)]
pub(super) struct Blocks(HashMap<(usize, usize), Vec<Square>>);

impl Blocks {
    /// Takes the tour through the block that covers `span` in its direction and `band` across it.
    pub fn splice(
        &mut self,
        side: Side,
        span: &Range<usize>,
        band: &Range<usize>,
        links: &mut Links<'_>,
        monitor: &mut Monitor<'_, Knight>,
    ) -> Result<(), Halt> {
        monitor.check_clock()?;
        let path = match self.0.entry((band.len(), span.len())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(detour(band.len(), span.len(), monitor)?),
        };
        // Four lines wide, a path covers half the block, and its mirror image the other half.
        for is_mirrored in [false, true].into_iter().take(if band.len() == 4 { 2 } else { 1 }) {
            let place = |line: usize, depth: isize| {
                let across = if is_mirrored { band.end - 1 - line } else { band.start + line };
                let along = if side.is_before {
                    span.end.wrapping_add_signed(-1 - depth)
                } else {
                    span.start.wrapping_add_signed(depth)
                };
                if side.along_rows { (across, along) } else { (along, across) }
            };
            let (corner, beside) = (place(0, -1), place(2, -2));
            let inside = path.iter().map(|&(line, depth)| place(line, depth as isize));
            links.toggle(corner, beside);
            links.add_path(std::iter::once(corner).chain(inside).chain([beside]));
        }
        Ok(())
    }
}

fn detour(
    breadth: usize,
    length: usize,
    monitor: &mut Monitor<'_, Knight>,
) -> Result<Vec<Square>, Halt> {
    let mut board = Board::new(breadth, length).map_err(flaw)?;
    let mut ends = [(2, 0), (1, 0)];
    if breadth == 4 {
        // The outer squares of one colour, and the inner squares of the other.
        let other_half: Vec<_> = board
            .squares()
            .filter(|&(line, depth)| (line + depth) % 2 == usize::from(line % 3 != 0))
            .collect();
        (board, ends) = (board.with_holes(other_half).map_err(flaw)?, [(1, 1), (3, 0)]);
    }
    let block =
        Knight::new(board, ends[0]).and_then(|knight| knight.ending_at(ends[1])).map_err(flaw)?;
    Ok(search(&block, monitor)?.ok_or_else(|| flaw("a block has no path"))?)
}
