//! Tours of any size, from tours of small blocks.
//!
//! A corner square has two jumps, so a tour that does not end there uses both. Each can be replaced
//! by a detour through a block that lies beyond the corner, and that block's far corners then take
//! the next detour. Search finds a tour of a small core around the start, and one path for each
//! shape of block.

mod block;
mod links;
mod partition;

use statewalk::strategies::Restarts;
use statewalk::{
    Error, Guarantee, Halt, Limits, Monitor, Run, SearchProblem, Solution, Stop, Strategy,
};

use block::{Blocks, Side};
use links::Links;
use partition::Partition;

use crate::knight::Finish;
use crate::{Board, Jump, Knight, Square};

/// The links, a mark while verifying, and the solution's jump and cost.
const BYTES_PER_SQUARE: usize = 16;

/// Decides any rectangle, open or closed, in time and memory linear in its squares, by joining the
/// tours of small blocks. With holes or a fixed end, it searches by backtracking with restarts.
///
/// A stopped search of a rectangle begins again when it is resumed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Splicing;

impl Strategy<Knight> for Splicing {
    fn name(&self) -> String {
        "splicing".to_owned()
    }

    fn begin<'p>(&self, knight: &'p Knight, limits: &Limits) -> Result<Run<'p, Knight>, Error> {
        let jumps = knight.board().square_count() - 1;
        let too_deep = limits.depth.filter(|&limit| limit < jumps);
        let is_plain = knight.board().is_full() && !matches!(knight.finish, Finish::At(_));
        let mut search = (!is_plain)
            .then(|| Restarts::default().begin(knight, &Limits::default()))
            .transpose()?;
        Ok(Run::new(move |monitor| {
            let tour = match (too_deep, &mut search) {
                (Some(limit), _) => return Err(Stop::DepthLimit(limit).into()),
                (_, Some(search)) => search.resume(monitor)?.map(|tour| tour.actions().to_vec()),
                (_, None) => construct(knight, monitor)?,
            };
            let Some(tour) = tour else { return Ok(None) };
            verify(knight, &tour)?;
            let solution = Solution::from_actions(
                knight,
                knight.start(),
                tour.into_iter().map(|jump| (jump, 1)),
            )?;
            // All tours are equally long.
            Ok(Some(solution.with_guarantee(Guarantee::Cheapest)))
        }))
    }
}

/// The squares of some tour of `block`, in order.
fn search(block: &Knight, monitor: &mut Monitor<'_, Knight>) -> Result<Option<Vec<Square>>, Halt> {
    if block.known_unsolvable().is_some() {
        return Ok(None);
    }
    let mut run = Restarts::default().begin(block, &Limits::default())?;
    Ok(monitor
        .delegate(|monitor| run.resume(monitor))?
        .map(|tour| block.squares(tour.actions()).collect()))
}

fn flaw(what: impl ToString) -> Error {
    Error::InvalidSolution(what.to_string())
}

fn construct(
    knight: &Knight,
    monitor: &mut Monitor<'_, Knight>,
) -> Result<Option<Vec<Jump>>, Halt> {
    let (board, start) = (knight.board(), knight.start);
    let rows = Partition::new(board.rows(), board.columns(), start.0);
    let columns = Partition::new(board.columns(), board.rows(), start.1);
    let size = (rows.core.len(), columns.core.len());
    let inner = (start.0 - rows.core.start, start.1 - columns.core.start);
    let mut core =
        Board::new(size.0, size.1).and_then(|board| Knight::new(board, inner)).map_err(flaw)?;
    core.finish = knight.finish;
    let is_whole = core.board() == board;
    for (row, grows_that_way) in rows.edges() {
        let corners = columns.edges().into_iter().filter(|&(_, grows)| grows || grows_that_way);
        core.spared.extend(
            corners.filter(|_| knight.finish == Finish::Anywhere).map(|(column, _)| (row, column)),
        );
    }
    let Some(tour) = search(&core, monitor)? else {
        return if is_whole { Ok(None) } else { Err(flaw("the core has no tour").into()) };
    };

    monitor.claim_bytes(board.square_count() * BYTES_PER_SQUARE)?;
    let (mut links, mut blocks) = (Links::new(board), Blocks::default());
    let placed =
        tour.iter().map(|&(row, column)| (row + rows.core.start, column + columns.core.start));
    links.add_path(placed.chain((knight.finish == Finish::Closed).then_some(start)));
    for (band, is_before) in rows.outward() {
        blocks.splice(
            Side { along_rows: false, is_before },
            &band,
            &columns.core,
            &mut links,
            monitor,
        )?;
    }
    for band in rows.outward().map(|(band, _)| band).chain([rows.core.clone()]) {
        for (span, is_before) in columns.outward() {
            blocks.splice(
                Side { along_rows: true, is_before },
                &span,
                &band,
                &mut links,
                monitor,
            )?;
        }
    }
    Ok(Some(links.walk(start).take(board.square_count() - 1).collect()))
}

/// Checks the tour against the rules alone.
fn verify(knight: &Knight, tour: &[Jump]) -> Result<(), Error> {
    let board = knight.board();
    let (mut seen, mut last) = (vec![false; board.slot_count()], knight.start);
    let is_simple = knight.squares(tour).all(|square| {
        last = square;
        board.contains(square) && !std::mem::replace(&mut seen[board.slot(square)], true)
    });
    let is_tour = is_simple && tour.len() + 1 == board.square_count() && knight.may_finish_on(last);
    if is_tour { Ok(()) } else { Err(flaw("the jumps are no tour")) }
}
