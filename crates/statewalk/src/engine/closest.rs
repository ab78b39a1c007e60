//! The stored state with the lowest h, for a search that may find no goal.

use crate::problem::checked_estimate;
use crate::storage::Id;
use crate::{Cost, Error, SearchProblem};

/// A loop updates it after every expansion, so a stop finds it ready.
pub(crate) struct Closest<C> {
    /// The states before this one have been looked at.
    seen: usize,
    best: Option<(C, Id)>,
}

impl<C: Cost> Closest<C> {
    pub fn new() -> Self {
        Self { seen: 0, best: None }
    }

    pub fn id(&self) -> Option<Id> {
        self.best.map(|(_, id)| id)
    }

    /// Looks at the states that are new, and at one whose g may have fallen. Of two with equal h,
    /// the one that `is_cheaper` wins, and otherwise the older.
    #[inline(never)]
    pub fn update<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        states: &[P::State],
        again: Option<Id>,
        is_cheaper: impl Fn(Id, Id) -> bool,
    ) -> Result<(), Error> {
        for id in (self.seen as Id..states.len() as Id).chain(again) {
            let h = checked_estimate(problem.heuristic(&states[id as usize]))?;
            if self.best.is_none_or(|(least, best)| h < least || h == least && is_cheaper(id, best))
            {
                self.best = Some((h, id));
            }
        }
        self.seen = states.len();
        Ok(())
    }
}
