//! The problem that listing and counting hand to A*.

use crate::cost::rounding::Sum;
use crate::error::Cause;
use crate::hash::HashMap;
use crate::{Cost, Error, Guarantee, Halt, SearchProblem, SolutionOf, StateIndex, Successors};

/// A state with the number of steps that led to it, or with zero where steps are not counted.
pub(super) type Label<S> = (S, u32);

/// A problem from other starts, with some states and first steps barred, as in the spur searches of
/// Yen's algorithm.
///
/// Costs are exact [`Sum`]s. Each action carries its position among the successors, which tells
/// parallel edges apart. Goals have no successors and an estimate of zero, and symmetric states
/// stay distinct.
pub(super) struct Spur<'s, P: SearchProblem> {
    pub problem: &'s P,
    pub starts: Vec<P::State>,
    /// The states that have a number below `passed` here cannot be entered.
    pub numbers: Option<&'s HashMap<P::State, usize>>,
    pub passed: usize,
    /// Positions among the first start's successors, sorted.
    pub barred: &'s [u32],
    /// Whether paths of different lengths to one state are kept apart. Under a depth limit, the
    /// more expensive of them may be the only one that leaves enough steps to reach a goal.
    pub counts_steps: bool,
}

/// Makes an overflow in a search of a spur name the user's cost type `C`, and not its `Sum`.
pub(super) fn with_cost_type<C>(mut halt: Halt) -> Halt {
    if let Halt::Failed(Error::CostOverflow { cost_type, .. }) = &mut halt {
        *cost_type = std::any::type_name::<C>();
    }
    halt
}

impl<P: SearchProblem> Spur<'_, P> {
    /// `solution`, unless it shows that the heuristic cannot be trusted.
    pub fn vouch_for(&self, solution: SolutionOf<Self>) -> Result<SolutionOf<Self>, Error> {
        let solution = solution.with_guarantee_if_admissible(self, Guarantee::Nothing);
        solution.overestimated_at().map_or(Ok(solution), |_| Err(Error::Overestimate))
    }
}

impl<P: SearchProblem> SearchProblem for Spur<'_, P> {
    type State = Label<P::State>;
    type Action = (u32, P::Action);
    type Cost = Sum<P::Cost>;

    fn start(&self) -> Self::State {
        (self.starts[0].clone(), 0)
    }

    fn further_starts(&self) -> Vec<Self::State> {
        self.starts[1..].iter().map(|start| (start.clone(), 0)).collect()
    }

    fn is_goal(&self, (state, _): &Self::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline(always)]
    fn successors(
        &self,
        (state, steps): &Self::State,
        out: &mut impl Successors<Self::Action, Self::State, Self::Cost>,
    ) {
        if !self.problem.is_goal(state) {
            let barred = if *state == self.starts[0] { self.barred } else { &[] };
            let steps = steps + u32::from(self.counts_steps);
            let mut out = Numbering { spur: self, barred, steps, position: 0, out };
            self.problem.successors(state, &mut out);
        }
    }

    fn heuristic(&self, label: &Self::State) -> Self::Cost {
        match self.is_goal(label) {
            true => Cost::ZERO,
            false => Sum::of_estimate(self.problem.heuristic(&label.0)),
        }
    }

    fn is_dead_end(&self, (state, _): &Self::State) -> bool {
        self.problem.is_dead_end(state)
    }

    fn heap_bytes(&self, (state, _): &Self::State) -> usize {
        self.problem.heap_bytes(state)
    }
}

/// The problem's index, for labels that count no steps.
pub(super) struct ByState<I>(pub I);

impl<S, I: StateIndex<S>> StateIndex<Label<S>> for ByState<I> {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn index_of(&self, (state, _): &Label<S>) -> usize {
        self.0.index_of(state)
    }
}

struct Numbering<'n, P: SearchProblem, O> {
    spur: &'n Spur<'n, P>,
    barred: &'n [u32],
    steps: u32,
    position: u32,
    out: &'n mut O,
}

impl<P, O> Successors<P::Action, P::State, P::Cost> for Numbering<'_, P, O>
where
    P: SearchProblem,
    O: Successors<(u32, P::Action), Label<P::State>, Sum<P::Cost>>,
{
    #[inline(always)]
    fn push(&mut self, action: P::Action, next: P::State, cost: P::Cost) {
        let number = self.spur.numbers.and_then(|numbers| numbers.get(&next));
        let is_passed = number.is_some_and(|&number| number < self.spur.passed);
        if !is_passed && self.barred.binary_search(&self.position).is_err() {
            self.out.push((self.position, action), (next, self.steps), Sum::of_step(cost));
        }
        self.position += 1;
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.out.fail(error);
    }
}
