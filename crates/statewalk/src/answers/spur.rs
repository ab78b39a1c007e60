//! A problem as the rest of a solution sees it.

use crate::error::Cause;
use crate::storage::HashMap;
use crate::{Cost, Error, Guarantee, SearchProblem, SolutionOf, StateIndex, Successors};

/// A problem from other starts, with some states and first steps barred. Actions carry their place
/// among the successors, which tells them apart. Goals have no successors and an estimate of zero,
/// and symmetric states stay distinct.
pub(super) struct Spur<'s, P: SearchProblem> {
    pub problem: &'s P,
    pub starts: Vec<P::State>,
    /// The states that have a number below `passed` here cannot be entered.
    pub numbers: &'s HashMap<P::State, usize>,
    pub passed: usize,
    /// Places among the first start's successors.
    pub barred: &'s [u32],
}

impl<P: SearchProblem> Spur<'_, P> {
    /// `solution`, unless it shows that the heuristic cannot be trusted.
    pub fn vouch_for(&self, solution: SolutionOf<Self>) -> Result<SolutionOf<Self>, Error> {
        let solution = solution.with_guarantee_if_admissible(self, Guarantee::Nothing);
        solution.overestimated_at().map_or(Ok(solution), |_| Err(Error::Overestimate))
    }
}

impl<P: SearchProblem> SearchProblem for Spur<'_, P> {
    type State = P::State;
    type Action = (u32, P::Action);
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.starts[0].clone()
    }

    fn further_starts(&self) -> Vec<P::State> {
        self.starts[1..].to_vec()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn successors(
        &self,
        state: &P::State,
        out: &mut impl Successors<Self::Action, P::State, P::Cost>,
    ) {
        if !self.is_goal(state) {
            let barred = if *state == self.starts[0] { self.barred } else { &[] };
            self.problem.successors(state, &mut Numbering { spur: self, barred, place: 0, out });
        }
    }

    fn heuristic(&self, state: &P::State) -> P::Cost {
        if self.is_goal(state) { Cost::ZERO } else { self.problem.heuristic(state) }
    }

    fn is_dead_end(&self, state: &P::State) -> bool {
        self.problem.is_dead_end(state)
    }

    fn index(&self) -> Option<impl StateIndex<P::State>> {
        self.problem.index()
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }
}

struct Numbering<'n, P: SearchProblem, O> {
    spur: &'n Spur<'n, P>,
    barred: &'n [u32],
    place: u32,
    out: &'n mut O,
}

impl<P, O> Successors<P::Action, P::State, P::Cost> for Numbering<'_, P, O>
where
    P: SearchProblem,
    O: Successors<(u32, P::Action), P::State, P::Cost>,
{
    fn push(&mut self, action: P::Action, next: P::State, cost: P::Cost) {
        let is_passed =
            self.spur.numbers.get(&next).is_some_and(|&number| number < self.spur.passed);
        if !is_passed && !self.barred.contains(&self.place) {
            self.out.push((self.place, action), next, cost);
        }
        self.place += 1;
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.out.fail(error);
    }
}
