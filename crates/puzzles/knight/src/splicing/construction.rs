//! Builds the tour of a rectangle in stages, each of which can be stopped and resumed.

use std::iter::Peekable;

use statewalk::{Error, Halt, Monitor, Stop};

use super::block::{Block, Detours};
use super::links::{Links, Walk};
use super::partition::Partition;
use super::tour_search::TourSearch;
use super::{JUMPS_PER_CHECK, check_available, construction_error, solution_bytes};
use crate::knight::Finish;
use crate::{Board, Jump, Knight, Square};

pub(super) struct Construction<'k> {
    knight: &'k Knight,
    rows: Partition,
    columns: Partition,
    stage: Stage<'k>,
}

enum Stage<'k> {
    SearchCore(TourSearch),
    /// Holds the core's tour until there is memory for the whole board.
    Allocate(Vec<Square>),
    Splice {
        links: Links<'k>,
        blocks: Peekable<Box<dyn Iterator<Item = Block>>>,
        detours: Box<Detours>,
    },
    ReadOff {
        walk: Walk<'k>,
        tour: Vec<Jump>,
    },
}

impl<'k> Construction<'k> {
    pub fn new(knight: &'k Knight) -> Result<Self, Error> {
        let (board, start) = (knight.board(), knight.start);
        let rows = Partition::new(board.rows(), board.columns(), start.0);
        let columns = Partition::new(board.columns(), board.rows(), start.1);
        let stage = Stage::SearchCore(TourSearch::begin(core(knight, &rows, &columns)?)?);
        Ok(Self { knight, rows, columns, stage })
    }

    /// Returns the tour's jumps, or `None` if there is no tour. The clock is checked after each
    /// piece of work, not before it, so that even the shortest turn makes progress.
    pub fn resume(&mut self, monitor: &mut Monitor<'_, Knight>) -> Result<Option<Vec<Jump>>, Halt> {
        let (board, jumps) = (self.knight.board(), self.knight.board().square_count() - 1);
        loop {
            self.stage = match &mut self.stage {
                Stage::SearchCore(search) => match search.resume(monitor)? {
                    Some(tour) => Stage::Allocate(tour),
                    None if search.borrow_owner().board() == board => return Ok(None),
                    None => return Err(construction_error("the core has no tour").into()),
                },
                Stage::Allocate(core_tour) => {
                    // Claim all the memory now, so that no work is done for a tour that would not
                    // fit.
                    let bytes = jumps + solution_bytes(board);
                    monitor.claim_bytes(bytes)?;
                    check_available(bytes).inspect_err(|_| monitor.release_bytes(bytes))?;
                    let (top, left) = (self.rows.core.start, self.columns.core.start);
                    let placed = core_tour.iter().map(|&(row, column)| (row + top, column + left));
                    let closing =
                        (self.knight.finish == Finish::Closed).then_some(self.knight.start);
                    let mut links = Links::new(board);
                    links.add_path(placed.chain(closing));
                    let blocks: Box<dyn Iterator<Item = _>> =
                        Box::new(blocks(self.rows.clone(), self.columns.clone()));
                    Stage::Splice { links, blocks: blocks.peekable(), detours: Box::default() }
                }
                Stage::Splice { links, blocks, detours } => {
                    while let Some(block) = blocks.peek() {
                        detours.splice(block, links, monitor)?;
                        blocks.next();
                        monitor.check_clock()?;
                    }
                    let mut tour = Vec::new();
                    tour.try_reserve_exact(jumps).map_err(|_| Stop::OutOfMemory)?;
                    Stage::ReadOff { walk: links.take_walk(self.knight.start), tour }
                }
                Stage::ReadOff { walk, tour } => loop {
                    let before = tour.len();
                    tour.extend(walk.take(JUMPS_PER_CHECK.min(jumps - before)));
                    if tour.len() < before + JUMPS_PER_CHECK {
                        return Ok(Some(std::mem::take(tour)));
                    }
                    monitor.check_clock()?;
                },
            };
        }
    }
}

/// The problem of touring the core alone. An open tour must not end in a corner at which a detour
/// will be attached.
fn core(knight: &Knight, rows: &Partition, columns: &Partition) -> Result<Knight, Error> {
    let start = (knight.start.0 - rows.core.start, knight.start.1 - columns.core.start);
    let mut core = Board::new(rows.core.len(), columns.core.len())
        .and_then(|board| Knight::new(board, start))
        .map_err(construction_error)?;
    core.finish = knight.finish;
    for (row, row_grows) in rows.edges() {
        let corners = columns.edges().into_iter().filter(|&(_, grows)| grows || row_grows);
        core.forbidden_ends.extend(
            corners.filter(|_| knight.finish == Finish::Anywhere).map(|(column, _)| (row, column)),
        );
    }
    Ok(core)
}

/// Every block, ordered so that each comes after the one that it attaches to: first those above and
/// below the core, then those to the left and right of each of these and of the core.
fn blocks(rows: Partition, columns: Partition) -> impl Iterator<Item = Block> {
    let band = columns.core.clone();
    let stacked = rows.outward().map(move |(span, is_before)| Block {
        along_rows: false,
        is_before,
        span,
        band: band.clone(),
    });
    let bands = rows.outward().map(|(band, _)| band).chain([rows.core]);
    stacked.chain(bands.flat_map(move |band| {
        let block = move |(span, is_before)| Block {
            along_rows: true,
            is_before,
            span,
            band: band.clone(),
        };
        columns.outward().map(block)
    }))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use statewalk::{Limits, Search};

    use super::*;
    use crate::Splicing;

    #[test]
    fn a_turn_with_no_time_does_one_piece() {
        // A 6x6 core and 2,499 blocks of the same size, so only the first block needs a search.
        let knight = Knight::new(Board::new(300, 300).unwrap(), (0, 0)).unwrap();
        let report = Search::new(&knight).run(Splicing).unwrap();
        let whole = report.solution().unwrap();
        let mut construction = Construction::new(&knight).unwrap();
        let turn = |construction: &mut Construction<'_>, limits| {
            let search = Search::new(&knight).limits(limits);
            search.monitored(|_, monitor| construction.resume(monitor)).ok().flatten()
        };
        turn(&mut construction, Limits::new().node_limit(report.stats.expanded - 1));
        // A search needs some time, so the path through a block is found beforehand.
        let Stage::Splice { blocks, detours, .. } = &mut construction.stage else { unreachable!() };
        **detours = Detours::default();
        let (block, mut scratch) = (blocks.peek().unwrap(), Links::new(knight.board()));
        let search = Search::new(&knight);
        search.monitored(|_, monitor| detours.splice(block, &mut scratch, monitor)).unwrap();

        let mut turns =
            (0..10_000).map(|_| turn(&mut construction, Limits::new().time_limit(Duration::ZERO)));
        let stops = turns.position(|tour| tour.as_deref() == Some(whole.actions()));
        assert_eq!(stops, Some(2499 + whole.len() / JUMPS_PER_CHECK));
    }
}
