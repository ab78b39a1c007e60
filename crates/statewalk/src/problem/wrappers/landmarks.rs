//! The wrapper that makes a problem one query on a table of landmarks.

use std::fmt;

use super::{forward, unless_listed};
use crate::problem::{Absent, all_starts, is_light};
use crate::{Backward, Cost, Dominance, Landmarks, Perimeter, SearchProblem, Successors, Walker};

/// The problem that [`SearchProblem::with_landmarks`] makes.
#[derive(Clone)]
pub struct WithLandmarks<P: SearchProblem> {
    problem: P,
    landmarks: Landmarks<P::State, P::Cost>,
    goal: P::State,
    goal_row: Option<u32>,
    /// Whether the inner problem has this goal. If not, its dead ends and proofs are about other goals.
    is_own_goal: bool,
    /// Whether the inner heuristic is zero at this goal. If not, it leads elsewhere.
    keeps_heuristic: bool,
    uses_index: bool,
}

impl<P: SearchProblem> WithLandmarks<P> {
    pub(crate) fn new(
        problem: P,
        landmarks: &Landmarks<P::State, P::Cost>,
        goal: P::State,
    ) -> Self {
        let table = &landmarks.0;
        Self {
            goal_row: table.row_of(&goal),
            is_own_goal: problem.is_goal(&goal),
            keeps_heuristic: problem.heuristic(&goal) == Cost::ZERO,
            uses_index: problem
                .index()
                .is_some_and(|index| is_mere_view(&index) && table.was_built_with(&index)),
            landmarks: landmarks.clone(),
            problem,
            goal,
        }
    }

    #[inline(always)]
    fn row_of(&self, state: &P::State) -> Option<u32> {
        match self.uses_index.then(|| self.problem.index()).flatten() {
            Some(index) => self.landmarks.0.row_by(&index, state),
            None => self.landmarks.0.row_of(state),
        }
    }
}

/// The index is asked for with each estimate, so one that builds tables would be slower than hashing.
fn is_mere_view<I>(_: &I) -> bool {
    is_light::<I>()
}

impl<P: SearchProblem> SearchProblem for WithLandmarks<P> {
    forward!(
        self => &self.problem,
        except is_goal heuristic is_dead_end known_unsolvable backward walker perimeter dominance canonical
    );

    const HAS_HEURISTIC: bool = true;

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        *state == self.goal
    }

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        let table = &*self.landmarks.0;
        let row = self.row_of(state);
        let bound =
            row.zip(self.goal_row).map_or(Cost::ZERO, |(row, goal)| table.estimate(row, goal));
        let own = if self.keeps_heuristic { self.problem.heuristic(state) } else { Cost::ZERO };
        // An estimate that is negative or NaN stays, and is reported.
        if own < bound && own >= Cost::ZERO { bound } else { own }
    }

    #[inline]
    fn is_dead_end(&self, state: &P::State) -> bool {
        // The loops ask this of all successors before they estimate the first, so the cache misses overlap.
        if let Some(row) = self.row_of(state) {
            self.landmarks.0.prefetch(row);
        }
        self.is_own_goal && self.problem.is_dead_end(state)
    }

    fn known_unsolvable(&self) -> Option<String> {
        let table = &*self.landmarks.0;
        // The table has every state that its states lead to.
        let is_cut_off = |start: P::State| {
            let start = table.row_of(&start);
            start.is_some_and(|start| self.goal_row.is_none_or(|goal| !table.may_lead(start, goal)))
        };
        let reason = "the table of landmarks shows that no path leads to the goal";
        let own = self.problem.known_unsolvable().filter(|_| self.is_own_goal);
        own.or_else(|| all_starts(&self.problem).all(is_cut_off).then(|| reason.to_owned()))
    }

    fn backward(&self) -> Option<impl Backward<P::State, P::Cost>> {
        Some(FromGoal { view: self.problem.backward()?, goal: &self.goal })
    }

    // These four hold for the inner problem's set of goals, and not for one goal out of it.

    fn walker(&self, _: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
        None::<Absent>
    }

    fn perimeter(&self) -> Option<&Perimeter<P::State, P::Cost>> {
        None
    }

    fn dominance(&self) -> Option<impl Dominance<P::State>> {
        None::<Absent>
    }

    fn canonical(&self, _: &P::State) -> Option<P::State> {
        None
    }
}

struct FromGoal<'g, B, S> {
    view: B,
    goal: &'g S,
}

impl<B: Backward<S, C>, S: Clone, C: Cost> Backward<S, C> for FromGoal<'_, B, S> {
    fn goals(&self) -> Vec<S> {
        vec![self.goal.clone()]
    }

    #[inline]
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S, C>) {
        self.view.predecessors(state, out);
    }

    fn is_reversible(&self) -> bool {
        self.view.is_reversible()
    }
}

impl<P: SearchProblem + fmt::Debug> fmt::Debug for WithLandmarks<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithLandmarks")
            .field("problem", &self.problem)
            .field("landmarks", &self.landmarks)
            .finish_non_exhaustive()
    }
}
