//! What a detached search keeps between turns, and how it notices that the problem is another.

use std::hash::Hash;

use super::choice::{AnyOrder, Kind};
use crate::engine::generate;
use crate::limits::Meter;
use crate::problem::{Space, live_starts};
use crate::strategies::{FewestSteps, FirstGoal, Improving, Plan};
use crate::{Cost, Error, Halt, Limits, Monitor, RunResult, SearchProblem, StateIndex, Stop, cost};

/// A moved goal may be as far from one state as the old one was, but hardly from so many.
const SAMPLED_ESTIMATES: usize = 8;

enum Engine<A, S, C> {
    Bfs(Box<FewestSteps<A, S, C>>),
    BestFirst(Box<FirstGoal<A, S, C, AnyOrder>>),
    Anytime(Box<Improving<A, S, C>>),
}

pub(super) struct Progress<A, S, C> {
    engine: Engine<A, S, C>,
    /// As the problem gave them in the first turn.
    start: S,
    index_size: Option<usize>,
    /// A few states with their h, which tell when the goal has moved.
    estimates: Vec<(S, C)>,
    samples_estimates: bool,
    /// How many stored states `confirm_unsolvable` has looked at.
    confirmed: usize,
}

fn changed(difference: &str) -> Error {
    Error::ProblemChanged(difference.to_owned())
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Progress<A, S, C> {
    pub fn new<P: SearchProblem<Action = A, State = S, Cost = C>>(
        space: &impl Space<S, Cost = C, Problem = P>,
        kind: Kind,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let improving = |plan| Engine::Anytime(Improving::new(space, plan, limits).into());
        if !matches!(kind, Kind::BestFirst(AnyOrder::AStar) | Kind::Cabs(_)) {
            Error::refuse_rewards::<C>()?;
        }
        let engine = match kind {
            Kind::Bfs => Engine::Bfs(FewestSteps::new(space, limits).into()),
            Kind::BestFirst(_) if cost::maximises::<C>() => improving(Plan::AStar),
            Kind::BestFirst(order) => {
                Engine::BestFirst(FirstGoal::new(space, order.validated_for::<C>()?, limits).into())
            }
            Kind::Anytime(weighted) => improving(Plan::Weighted(weighted.validated_for::<C>()?)),
            Kind::Cabs(beam) => improving(Plan::Widening(beam.validated()?)),
            Kind::Unsupported(strategy) => {
                let needed =
                    format!("bfs or a best-first strategy to run detached, not {strategy}");
                return Err(Error::Needs(needed));
            }
        };
        let index_size = space.index().map(StateIndex::size);
        // A perimeter table changes the estimates of an unchanged problem as it deepens.
        let samples_estimates = !matches!(kind, Kind::Bfs | Kind::BestFirst(AnyOrder::Dijkstra))
            && space.problem().perimeter().is_none();
        let (start, estimates) = (space.problem().start(), Vec::new());
        Ok(Self { engine, start, index_size, estimates, samples_estimates, confirmed: 0 })
    }

    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        if space.problem().start() != self.start {
            return Err(changed("it has another start").into());
        }
        if space.index().map(StateIndex::size) != self.index_size {
            return Err(changed("its index has another size").into());
        }
        if self.estimates.iter().any(|(state, h)| space.problem().heuristic(state) != *h) {
            return Err(changed("its heuristic has changed, as it does when the goal moves").into());
        }
        let found = match &mut self.engine {
            Engine::Bfs(search) => search.resume(space, monitor),
            Engine::BestFirst(search) => search.resume(space, monitor),
            Engine::Anytime(search) => search.resume(space, monitor),
        };
        if matches!(found, Err(Halt::Stopped(_))) {
            self.sample_estimates(space.problem());
        }
        let found = found?;
        if found.is_none() && monitor.tracker.meter.is_resumed {
            self.confirm_unsolvable(space, &mut monitor.tracker.meter)?;
        }
        Ok(found)
    }

    fn sample_estimates(&mut self, problem: &impl SearchProblem<State = S, Cost = C>) {
        if self.samples_estimates && self.estimates.len() < SAMPLED_ESTIMATES {
            let states = self.engine.states();
            let spread = states.iter().step_by((states.len() / SAMPLED_ESTIMATES).max(1));
            let estimate = |state: &S| (state.clone(), problem.heuristic(state));
            self.estimates = spread.take(SAMPLED_ESTIMATES).map(estimate).collect();
        }
    }

    /// A solution is held against the problem when it is retraced. This does the same for the
    /// proof that there is none: no stored state is a goal, and none leads to a new state. It is
    /// not counted as expanding, but a turn looks at no more states than the node limit leaves.
    fn confirm_unsolvable(
        &mut self,
        space: &impl Space<S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (problem, engine) = (space.problem(), &self.engine);
        // A search drops the states that are dominated, or whose estimate is infinite.
        let is_new = |state: &S| {
            !engine.uses_dominance()
                && !engine.contains(space, state)
                && !cost::is_hopeless(problem.heuristic(state))
        };
        if self.confirmed == 0 && live_starts(problem).any(|start| is_new(&start)) {
            return Err(changed("it has another start").into());
        }
        let mut allowance = meter.nodes_left();
        while let Some(state) = engine.states().get(self.confirmed) {
            let limit = Stop::NodeLimit(meter.limits.nodes.unwrap_or(u64::MAX));
            allowance = allowance.checked_sub(1).ok_or(limit)?;
            if problem.is_goal(state) {
                return Err(changed("a state that was searched has become a goal").into());
            }
            let mut leads_on = false;
            generate(problem, state, |is_live, _, next, _| leads_on |= is_live && is_new(&next))?;
            if leads_on {
                return Err(changed("a state that was searched has a new successor").into());
            }
            self.confirmed += 1;
            meter.pulse()?;
        }
        Ok(())
    }
}

impl<A, S: Clone + Eq + Hash, C: Cost> Engine<A, S, C> {
    fn states(&self) -> &[S] {
        match self {
            Self::Bfs(bfs) => bfs.search.nodes.states(),
            Self::BestFirst(goals) => goals.search.tree.nodes.states(),
            Self::Anytime(anytime) => anytime.search.tree.nodes.states(),
        }
    }

    fn uses_dominance(&self) -> bool {
        match self {
            Self::Bfs(_) => false,
            Self::BestFirst(goals) => goals.search.uses_dominance(),
            Self::Anytime(anytime) => anytime.search.uses_dominance(),
        }
    }

    fn contains(&self, space: &impl Space<S>, state: &S) -> bool {
        match self {
            Self::Bfs(bfs) => bfs.search.nodes.contains(space, state),
            Self::BestFirst(goals) => goals.search.tree.nodes.find(space, state).is_some(),
            Self::Anytime(anytime) => anytime.search.tree.nodes.find(space, state).is_some(),
        }
    }
}
