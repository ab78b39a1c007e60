//! Storing a group's successors in a table that is a bit set.
//!
//! A lookup there is so quick that the rest of the work counts. So all new states are found first,
//! and then each vector takes them in a tight loop. That saves about an eighth of the time in the
//! benchmark's "robot BFS 2000x2000, dense index".

use std::hash::Hash;

use super::{BreadthFirst, recorded_parent};
use crate::limits::Meter;
use crate::storage::Id;
use crate::{Cost, Error, SearchProblem, StateIndex};

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> BreadthFirst<A, S, C> {
    /// Does the work of `store`, once that has made room.
    #[inline(never)]
    pub(super) fn store_by_bits<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        index: &impl StateIndex<S>,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Error> {
        let (first, keeps_costs) = (self.nodes.len() as Id, self.keeps_costs());
        let successors = &mut self.successors.batch.successors;
        let count = self.nodes.claim_new(index, successors)?;
        let goal = successors[..count].iter().position(|next| problem.is_goal(&next.state));
        let new = &successors[..goal.map_or(count, |goal| goal + 1)];
        self.nodes.insert_claimed(problem, new, meter);
        for (id, next) in (first..).zip(new) {
            self.parents.record(id, recorded_parent(next.parent));
        }
        for (id, next) in (first..).zip(new) {
            self.actions.push(id, next.action.clone());
        }
        if keeps_costs {
            self.step_costs.extend(new.iter().map(|next| next.cost));
        }
        if let Some(goal) = goal {
            self.goal_parent = recorded_parent(new[goal].parent) as usize;
        }
        successors.clear();
        meter.note_frontier(self.nodes.len(), self.next);
        Ok(goal.map(|goal| first + goal as Id))
    }
}
