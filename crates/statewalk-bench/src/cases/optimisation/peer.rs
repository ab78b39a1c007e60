//! Gives a problem to `rpid`: the same successors, bound and dominance.

use std::cmp::Ordering;

use rpid::prelude::{CabsParameters, OptimizationMode, SearchParameters};
use rpid::{BoundMut, DpMut, solvers};
use statewalk::{Cost, Dominance, SearchProblem, for_each_successor};

#[derive(Clone, Copy)]
pub enum Solver {
    AStar,
    Cabs,
}

/// `number` turns a cost or a reward into the signed number that `rpid` needs.
struct Model<'p, P, D, N> {
    problem: &'p P,
    dominance: D,
    number: N,
}

impl<P: SearchProblem<Action: Copy>, D, N: Fn(P::Cost) -> i64> DpMut for Model<'_, P, D, N> {
    type State = P::State;
    type CostType = i64;
    type Label = P::Action;

    fn get_target(&self) -> P::State {
        self.problem.start()
    }

    #[inline]
    fn get_successors(&mut self, state: &P::State, out: &mut Vec<(P::State, i64, P::Action)>) {
        let push = |action, next, cost| out.push((next, (self.number)(cost), action));
        for_each_successor(self.problem, state, push).expect("the benchmark's problems are sound");
    }

    #[inline]
    fn get_base_cost(&mut self, state: &P::State) -> Option<i64> {
        self.problem.is_goal(state).then_some(0)
    }

    fn get_optimization_mode(&self) -> OptimizationMode {
        P::Cost::LEAST.map_or(OptimizationMode::Minimization, |_| OptimizationMode::Maximization)
    }
}

impl<P: SearchProblem, D: Dominance<P::State>, N> rpid::Dominance for Model<'_, P, D, N> {
    type State = P::State;
    type Key = D::Key;

    #[inline]
    fn get_key(&self, state: &P::State) -> D::Key {
        self.dominance.key(state)
    }

    #[inline]
    fn compare(&self, a: &P::State, b: &P::State) -> Option<Ordering> {
        match (self.dominance.dominates(a, b), self.dominance.dominates(b, a)) {
            (false, false) => None,
            (a_is_as_good, b_is_as_good) => Some(a_is_as_good.cmp(&b_is_as_good)),
        }
    }
}

impl<P: SearchProblem, D, N: Fn(P::Cost) -> i64> BoundMut for Model<'_, P, D, N> {
    type State = P::State;
    type CostType = i64;

    #[inline]
    fn get_dual_bound(&mut self, state: &P::State) -> Option<i64> {
        Some((self.number)(self.problem.heuristic(state)))
    }
}

/// The optimum, if `solver` proves one.
pub fn optimum<P: SearchProblem<Action: Copy + Default>>(
    problem: &P,
    solver: Solver,
    number: impl Fn(P::Cost) -> i64,
) -> Option<i64> {
    let model = Model { problem, dominance: problem.dominance()?, number };
    let parameters = SearchParameters { quiet: true, ..SearchParameters::default() };
    let solution = match solver {
        Solver::AStar => solvers::create_astar(model, parameters).search(),
        Solver::Cabs => solvers::create_cabs(model, parameters, CabsParameters::default()).search(),
    };
    solution.cost.filter(|_| solution.is_optimal)
}
