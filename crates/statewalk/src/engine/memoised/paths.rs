//! The best solution that a memoised search knows.

use std::hash::Hash;

use super::{AT_GOAL, Memoised, NO_PATH};
use crate::problem::Successor;
use crate::solution::Retrace;
use crate::{Cost, Error, SearchProblem, SolutionOf, cost};

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Memoised<A, S, C> {
    /// Each comes after all its successors.
    pub fn finished_states(&self) -> &[S] {
        &self.nodes.states
    }

    /// How many states `best_total` looks at.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// The total of the best solution so far, and how many states it shares with the current path.
    /// From there on it goes through finished states.
    pub fn best_total(&self) -> Option<(C, usize)> {
        let (mut g, mut found) = (C::ZERO, None::<(C, usize)>);
        for shared in 0..=self.path.len() {
            let frame = self.path.get(shared);
            let (entry, _) = frame.map_or(&self.best, |frame| &frame.parent_best);
            if let Some(total) = g.checked_add(entry.value).filter(|_| entry.next != NO_PATH)
                && found.is_none_or(|(best, _)| total < best)
            {
                found = Some((total, shared));
            }
            let Some(next_g) = frame.and_then(|frame| g.checked_add(frame.arrival.cost)) else {
                break;
            };
            g = next_g;
        }
        found
    }

    /// Whether the heuristic rules out the current path, or without one, whether half the path costs
    /// as much as a known solution. Such a space may have no end. It is asked whenever the work has
    /// doubled.
    #[cold]
    pub(super) fn is_astray(&mut self, problem: &impl SearchProblem<State = S, Cost = C>) -> bool {
        self.next_review = 2 * self.expanded;
        let (Some((best, _)), Some(last)) = (self.best_total(), self.path.last()) else {
            return false;
        };
        let h = problem.heuristic(&last.arrival.state);
        let judged =
            if h == cost::least() { &self.path[..self.path.len() / 2] } else { &self.path };
        let g = judged.iter().try_fold(C::ZERO, |g, frame| g.checked_add(frame.arrival.cost));
        g.and_then(|g| cost::add_estimate(g, h)).is_none_or(|f| !cost::may_beat(f, best))
    }

    /// The solution for which `best_total` gave this number of `shared` states.
    #[inline(never)]
    pub fn solution<P>(&self, problem: &P, shared: usize) -> Result<SolutionOf<P>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        // A stored action is of no use if it led to a state that was then made canonical.
        let (mut retrace, has_merged) =
            (Retrace::with_capacity(shared), self.successors.has_merged);
        let mut add = |action: &Option<A>, cost, state: &S| {
            if let Some(action) = action.as_ref().filter(|_| !has_merged) {
                retrace.add_known_step(action.clone(), cost);
            }
            retrace.add_state(state.clone());
        };
        for frame in &self.path[..shared] {
            let Successor { action, cost, state, .. } = &frame.arrival;
            add(action, *cost, state);
        }
        let best = self.path.get(shared).map_or(&self.best, |frame| &frame.parent_best);
        let (mut entry, mut action) = (&best.0, &best.1);
        while entry.next != AT_GOAL {
            let id = entry.next as usize;
            add(action, entry.step, &self.nodes.states[id]);
            entry = &self.nodes.data[id];
            action = &self.actions[id];
        }
        if has_merged {
            retrace.anchor(problem)?;
        }
        retrace.into_path(problem)
    }
}
