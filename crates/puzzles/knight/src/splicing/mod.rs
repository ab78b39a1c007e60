//! Builds tours of any size from paths through small blocks.
//!
//! The board is cut into a small core around the start, and blocks around the core. Search finds a
//! tour of the core. A corner square has only two jumps, so a tour that does not end there uses
//! both. Either jump can be replaced by a detour that visits all of the adjacent block, and that
//! block's far corners then take the next detours.
//!
//! Blocks of the same size use the same path, and there are only a few sizes. The amount of search
//! therefore does not grow with the board: the rest is copying, in time linear in the squares.
//!
//! `partition` cuts the board, `tour_search` solves the core and the blocks, `block` splices a
//! detour into `links`, and `construction` runs these stages. `verification` then checks the
//! finished tour against the rules, so a mistake in the construction cannot give a wrong tour.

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

/// Finds a tour of any rectangle, open or closed, or proves that there is none. It joins paths
/// through small blocks, in time and memory linear in the number of squares. With holes or a fixed
/// end, it falls back on backtracking with restarts.
///
/// A stopped search resumes where it stopped.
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

/// The error for a fault in the construction itself, which no board should cause.
fn construction_error(what: impl ToString) -> Error {
    Error::InvalidSolution(what.to_string())
}

/// An upper bound on the memory needed in addition to the list of jumps. It covers the solution's
/// jumps and costs, three positions at one bit a slot, and the links or a walker at one byte a
/// slot.
fn solution_bytes(board: &Board) -> usize {
    let slots = board.slot_count();
    board.square_count() * (size_of::<Jump>() + size_of::<u32>()) + slots / 8 * 3 + slots
}

/// Returns a stop unless the system can allocate `bytes` more. The allocations that follow, some of
/// them in the library, would abort the process if they failed.
fn check_available(bytes: usize) -> Result<(), Stop> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes).map_err(|_| Stop::OutOfMemory)?;
    // The compiler may remove an allocation that is never used.
    std::hint::black_box(trial);
    Ok(())
}
