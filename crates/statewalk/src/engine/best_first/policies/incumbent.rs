//! Prunes what cannot beat the best solution so far.

use crate::engine::best_first::{Policy, TreeOf, Verdict};
use crate::limits::Meter;
use crate::storage::Id;
use crate::{Halt, SearchProblem, cost};

pub(crate) struct Incumbent<C> {
    pub cost: C,
    /// The states from this id on had their f compared with `cost` when they were stored.
    pub first_checked: Id,
    /// Whether states come in order of f. The first that is beaten then holds the search, since all
    /// the others are beaten too.
    pub is_by_f: bool,
}

impl<P: SearchProblem> Policy<P> for Incumbent<P::Cost> {
    fn reviews_paths(&self, _: &P) -> bool {
        true
    }

    fn admits_goal(&mut self, tree: &mut TreeOf<P>, goal: Id) -> bool {
        tree.g(goal) < self.cost
    }

    fn judge(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        _: &mut Meter,
    ) -> Result<Verdict, Halt> {
        if id >= self.first_checked || cost::may_beat(tree.f(problem, id)?, self.cost) {
            return Ok(Verdict::Expand);
        }
        Ok(if self.is_by_f { Verdict::Hold } else { Verdict::Prune })
    }

    fn admits_estimate(&self, f: P::Cost) -> bool {
        cost::may_beat(f, self.cost)
    }
}
