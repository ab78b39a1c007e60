//! The stored state with the lowest h, for a search that may find no goal.

use crate::engine::best_first::{Policy, TreeOf};
use crate::problem::checked_estimate;
use crate::storage::Id;
use crate::{Cost, Error, SearchProblem};

pub(crate) struct Closest<C> {
    best: Option<(C, Id)>,
}

impl<C: Cost> Closest<C> {
    pub fn new() -> Self {
        Self { best: None }
    }

    pub fn id(&self) -> Option<Id> {
        self.best.map(|(_, id)| id)
    }

    /// Of two states with equal `h`, the older wins unless the new one `is_cheaper_than` it.
    pub fn offer(
        &mut self,
        id: Id,
        h: C,
        is_cheaper_than: impl Fn(Id) -> bool,
    ) -> Result<(), Error> {
        let h = checked_estimate(h)?;
        if self.best.is_none_or(|(least, best)| h < least || h == least && is_cheaper_than(best)) {
            self.best = Some((h, id));
        }
        Ok(())
    }
}

impl<P: SearchProblem> Policy<P> for Closest<P::Cost> {
    #[inline(never)]
    fn queue(
        &mut self,
        problem: &P,
        tree: &TreeOf<P>,
        id: Id,
        _: (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        self.offer(id, problem.heuristic(tree.state(id)), |best| tree.g(id) < tree.g(best))?;
        Ok(())
    }
}
