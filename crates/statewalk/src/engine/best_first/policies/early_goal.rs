//! Ends Dijkstra's algorithm as soon as no open state is cheaper than a goal that it has seen.
//!
//! The loop alone may first expand every state that ties with the goal. With unit costs that is the
//! whole last layer, which is often most of the search.

use crate::engine::best_first::{Policy, TreeOf, Verdict};
use crate::limits::Meter;
use crate::storage::Id;
use crate::{Error, Halt, SearchProblem};

/// It holds the search once `goal` is proved the cheapest.
#[derive(Default)]
pub(crate) struct EarlyGoal {
    pub goal: Option<Id>,
}

impl<P: SearchProblem> Policy<P> for EarlyGoal {
    fn judge(
        &mut self,
        _: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        _: &mut Meter,
    ) -> Result<Verdict, Halt> {
        let is_proved = self.goal.is_some_and(|goal| tree.g(goal) <= tree.g(id));
        Ok(if is_proved { Verdict::Hold } else { Verdict::Expand })
    }

    fn queue(
        &mut self,
        problem: &P,
        tree: &TreeOf<P>,
        id: Id,
        _: (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        if self.goal.is_none_or(|goal| tree.g(id) < tree.g(goal)) && problem.is_goal(tree.state(id))
        {
            self.goal = Some(id);
        }
        Ok(())
    }
}
