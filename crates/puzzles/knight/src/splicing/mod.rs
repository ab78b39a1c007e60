//! Tours of any size, from tours of small blocks.
//!
//! A corner square has two jumps, so a tour that does not end there uses both. Each can be replaced
//! by a detour through a block that lies beyond the corner, and that block's far corners then take
//! the next detour. Search finds a tour of a small core around the start, and one path for each
//! shape of block.

mod block;
mod construction;
mod links;
mod partition;
mod tour_search;
mod verification;

use statewalk::strategies::Restarts;
use statewalk::{Error, Limits, Run, Stop, Strategy};

use construction::Construction;
use verification::Verification;

use crate::knight::Finish;
use crate::{Board, Jump, Knight};

/// Loops over a whole tour check the clock after this many jumps, about every 0.1 ms.
const JUMPS_PER_CHECK: usize = 1 << 14;

/// Decides any rectangle, open or closed, in time and memory linear in its squares, by joining the
/// tours of small blocks. With holes or a fixed end, it searches by backtracking with restarts.
///
/// A stopped search goes on where it stopped when it is resumed.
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
        let mut stage = match is_plain {
            true => Stage::Construct(Construction::new(knight)?),
            false => Stage::Search(Restarts::default().begin(knight, &Limits::default())?),
        };
        Ok(Run::new(move |monitor| {
            if let Some(limit) = too_deep {
                return Err(Stop::DepthLimit(limit).into());
            }
            loop {
                let tour = match &mut stage {
                    Stage::Construct(construction) => construction.resume(monitor)?,
                    Stage::Search(run) => run.resume(monitor)?.map(|tour| tour.actions().to_vec()),
                    Stage::Verify(verification) => return verification.resume(monitor).map(Some),
                };
                let Some(tour) = tour else { return Ok(None) };
                stage = Stage::Verify(Verification::new(knight, tour));
            }
        }))
    }
}

enum Stage<'k> {
    Construct(Construction<'k>),
    Search(Run<'k, Knight>),
    Verify(Verification<'k>),
}

fn flaw(what: impl ToString) -> Error {
    Error::InvalidSolution(what.to_string())
}

/// The most memory that is needed beside a list of the tour's jumps: the solution's jumps and
/// costs, three positions of a bit for each slot, and a byte for each slot in the links or a walker.
fn solution_bytes(board: &Board) -> usize {
    let slots = board.slot_count();
    board.square_count() * (size_of::<Jump>() + size_of::<u32>()) + slots / 8 * 3 + slots
}

/// Stops unless the system grants `bytes` more. A refusal inside the allocations that follow, some
/// of which are the library's, would abort the process.
fn check_available(bytes: usize) -> Result<(), Stop> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes).map_err(|_| Stop::OutOfMemory)?;
    // The compiler may remove an allocation that is never used.
    std::hint::black_box(trial);
    Ok(())
}
