//! What a detached search keeps between turns, and how it notices that the problem is another.

use std::hash::Hash;

use super::detachable::Kind;
use crate::engine::best_first::Order;
use crate::problem::Space;
use crate::strategies::{FewestSteps, FirstGoal, Improvement, Improving};
use crate::{
    Cost, Error, Halt, Limits, Monitor, RunResult, SearchProblem, StateIndex, Stats, cost,
};

/// A moved goal may be as far from one state as the old one was, but hardly from this many.
const SAMPLED_ESTIMATES: usize = 8;

enum Engine<A, S, C> {
    Bfs(Box<FewestSteps<A, S, C>>),
    BestFirst(Box<FirstGoal<A, S, C>>),
    Anytime(Box<Improving<A, S, C>>),
}

pub(super) struct Begun<A, S, C> {
    engine: Engine<A, S, C>,
    /// As the problem gave them in the first turn.
    start: S,
    index_size: Option<usize>,
    /// A few states with their h, which tell when the goal has moved.
    estimates: Vec<(S, C)>,
    samples_estimates: bool,
    kind: Kind,
    /// Set once a search of several turns has found no solution, and a second one is confirming it.
    first_search: Option<FirstSearch<S>>,
}

/// What the reports keep of a search that is being repeated.
struct FirstSearch<S> {
    stats: Stats,
    closest: Option<Vec<S>>,
}

fn changed(difference: &str) -> Error {
    Error::ProblemChanged(difference.to_owned())
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Begun<A, S, C> {
    pub fn new<P: SearchProblem<Action = A, State = S, Cost = C>>(
        space: &Space<'_, P, impl StateIndex<S>>,
        kind: Kind,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let improving = |method| Engine::Anytime(Improving::new(space, method, limits).into());
        let first_goal =
            |order, width| Engine::BestFirst(FirstGoal::new(space, order, width, limits).into());
        if !matches!(kind, Kind::BestFirst(Order::F) | Kind::Cabs(_)) {
            Error::refuse_rewards::<C>()?;
        }
        let engine = match kind {
            Kind::Bfs => Engine::Bfs(FewestSteps::new(space.index.as_ref(), limits).into()),
            Kind::BestFirst(_) if cost::maximises::<C>() => improving(Improvement::AStar),
            Kind::BestFirst(order) => first_goal(order, None),
            Kind::Weighted(weighted) => first_goal(weighted.validated_for::<C>()?.order(), None),
            Kind::Beam(beam) => first_goal(Order::F, Some(beam.validated()?.width)),
            Kind::Anytime(weighted) => {
                improving(Improvement::Weighted(weighted.validated_for::<C>()?))
            }
            Kind::Cabs(beam) => improving(Improvement::Widening(beam.validated()?)),
            Kind::Unsupported(strategy) => {
                let needed =
                    format!("bfs or a best-first strategy to run detached, not {strategy}");
                return Err(Error::Needs(needed));
            }
        };
        let index_size = space.index.as_ref().map(StateIndex::size);
        // A perimeter table changes the estimates of an unchanged problem as it deepens.
        let samples_estimates = !matches!(kind, Kind::Bfs | Kind::BestFirst(Order::G))
            && space.problem.perimeter().is_none();
        let (start, estimates) = (space.problem.start(), Vec::new());
        Ok(Self {
            engine,
            start,
            index_size,
            estimates,
            samples_estimates,
            kind,
            first_search: None,
        })
    }

    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        if space.problem.start() != self.start {
            return Err(changed("it has another start").into());
        }
        if space.index.as_ref().map(StateIndex::size) != self.index_size {
            return Err(changed("its index has another size").into());
        }
        if self.estimates.iter().any(|(state, h)| space.problem.heuristic(state) != *h) {
            return Err(changed("its heuristic has changed, as it does when the goal moves").into());
        }
        let mut found = self.engine.resume(space, monitor);
        let meter = &mut monitor.tracker.meter;
        if matches!(found, Ok(None)) && meter.is_resumed && self.first_search.is_none() {
            // A door may have opened behind the search, so it starts again on the problem of today.
            let first = FirstSearch { stats: meter.stats(), closest: monitor.closest.clone() };
            self.engine = Self::new(space, self.kind, &meter.limits)?.engine;
            self.first_search = Some(first);
            meter.release_to(0);
            found = self.engine.resume(space, monitor);
        }
        if let Some(first) = &self.first_search {
            monitor.closest.clone_from(&first.closest);
            if matches!(found, Ok(Some(_))) || monitor.best.is_some() {
                return Err(changed("it had no solution, and now has one").into());
            }
        }
        if matches!(found, Err(Halt::Stopped(_))) {
            self.sample_estimates(space.problem);
            if let Some(best) = monitor.best.as_ref().filter(|_| monitor.tracker.meter.is_resumed) {
                best.confirm(space.problem)?;
            }
        }
        found
    }

    /// Leaves a confirming search out of the counts, so that they are those of one run.
    pub fn correct(&self, stats: &mut Stats) {
        if let Some(first) = &self.first_search {
            stats.expanded = first.stats.expanded;
            stats.generated = first.stats.generated;
        }
    }

    fn sample_estimates(&mut self, problem: &impl SearchProblem<State = S, Cost = C>) {
        if self.samples_estimates && self.estimates.len() < SAMPLED_ESTIMATES {
            let states = self.engine.states();
            let spread = states.iter().step_by((states.len() / SAMPLED_ESTIMATES).max(1));
            let estimate = |state: &S| (state.clone(), problem.heuristic(state));
            self.estimates = spread.take(SAMPLED_ESTIMATES).map(estimate).collect();
        }
    }
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Engine<A, S, C> {
    fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        match self {
            Self::Bfs(search) => search.resume(space, monitor),
            Self::BestFirst(search) => search.resume(space, monitor),
            Self::Anytime(search) => search.resume(space, monitor),
        }
    }

    fn states(&self) -> &[S] {
        match self {
            Self::Bfs(bfs) => &bfs.search.nodes.states,
            Self::BestFirst(goals) => &goals.search.tree.nodes.states,
            Self::Anytime(anytime) => &anytime.search.tree.nodes.states,
        }
    }
}
