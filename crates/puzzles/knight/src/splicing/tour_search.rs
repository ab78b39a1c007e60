//! The search for a tour of the core or of one block.

use self_cell::self_cell;
use statewalk::strategies::Restarts;
use statewalk::{Error, Halt, Limits, Monitor, Run, SearchProblem, Strategy};

use crate::{Knight, Square};

type KnightRun<'k> = Run<'k, Knight>;

self_cell!(
    /// A search together with the small problem that it borrows, so that it can be resumed.
    pub(super) struct TourSearch {
        owner: Knight,
        #[not_covariant]
        dependent: KnightRun,
    }
);

impl TourSearch {
    pub fn begin(knight: Knight) -> Result<Self, Error> {
        Self::try_new(knight, |knight| match knight.known_unsolvable() {
            Some(_) => Ok(Run::new(|_| Ok(None))),
            None => Restarts::default().begin(knight, &Limits::default()),
        })
    }

    /// The squares of some tour in order, or `None` if there is none.
    pub fn resume(
        &mut self,
        monitor: &mut Monitor<'_, Knight>,
    ) -> Result<Option<Vec<Square>>, Halt> {
        self.with_dependent_mut(|knight, run| {
            let tour = monitor.delegate(|monitor| run.resume(monitor))?;
            Ok(tour.map(|tour| knight.squares(tour.actions()).collect()))
        })
    }
}
