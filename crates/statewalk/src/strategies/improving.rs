//! Runs the best-first loop past its goals, until no better solution is left.

use std::hash::Hash;

use super::{Beam, WeightedAStar};
use crate::engine::best_first::policies::{
    Closest, Depths, DominancePruning, Incumbent, Layers, RewardChecks,
};
use crate::engine::best_first::{
    Arrival, BestFirst, Event, Order, Policy, TreeOf, Verdict, compose_policies,
};
use crate::limits::Meter;
use crate::problem::{Space, indexed, sampled_starts};
use crate::scratch::Reused;
use crate::search::{ReportPace, forward_help, looking_ahead};
use crate::storage::Id;
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, Run, RunResult, SearchProblem, Solution,
    StateIndex, Stop, cost,
};

/// How a search finds ever better solutions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Improvement {
    /// Anytime A*.
    Weighted(WeightedAStar),
    /// A* on rewards.
    AStar,
    /// Beams of doubling width, from this one on.
    Widening(Beam),
}

pub(super) fn improving<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
    method: Improvement,
) -> Run<'p, P> {
    let space = indexed(problem);
    let mut search = Improving::new(&space, method, limits);
    let run = Run::new(move |monitor| search.resume(&space, monitor));
    if let Improvement::Weighted(_) = method { run.keeping_closest() } else { run.maximising() }
}

/// It holds no reference to the problem.
pub(crate) struct Improving<A, S, C> {
    pub search: Reused<BestFirst<A, S, C>>,
    policies: Policies<C>,
    method: Improvement,
    /// The incumbent's goal, until its solution is built. Where a path may stop anywhere, nearly
    /// every step improves on the last, so that waits until somebody needs the solution.
    goal: Option<Id>,
    best: Option<Solution<A, S, C>>,
    pace: ReportPace,
    /// A total that no solution beats, as the finished beams have shown.
    proven: Option<C>,
    /// What the meter held before the first turn.
    held_before: Option<usize>,
}

struct Policies<C> {
    review: Option<Box<BoundReview>>,
    rewards: Option<Box<RewardChecks>>,
    dominance: Option<Box<DominancePruning<C>>>,
    incumbent: Option<Box<Incumbent<C>>>,
    /// Layers have depths of their own.
    depths: Option<Box<Depths>>,
    layers: Option<Box<Layers<C>>>,
    closest: Option<Box<Closest<C>>>,
}

impl<P: SearchProblem> Policy<P> for Policies<P::Cost> {
    compose_policies!(
        self => self.review, self.rewards, self.dominance, self.incumbent, self.depths, self.layers, self.closest
    );
}

/// When the time is up, it is too late to look at every open state for a bound. So this holds the
/// search for that whenever its work has doubled.
struct BoundReview {
    due_at: u64,
}

impl<P: SearchProblem> Policy<P> for BoundReview {
    fn judge(
        &mut self,
        _: &P,
        _: &mut TreeOf<P>,
        _: Id,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        Ok(if meter.expanded >= self.due_at { Verdict::Hold } else { Verdict::Expand })
    }
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Improving<A, S, C> {
    pub fn new<P: SearchProblem<Action = A, State = S, Cost = C>>(
        space: &Space<'_, P, impl StateIndex<S>>,
        method: Improvement,
        limits: &Limits,
    ) -> Self {
        let problem = space.problem;
        let is_unbounded = cost::maximises::<C>()
            && sampled_starts(problem).all(|start| problem.heuristic(&start) == cost::least());
        let order = if is_unbounded { Order::G } else { Order::F };
        let (order, width) = match method {
            Improvement::Weighted(weighted) => (weighted.order(), None),
            Improvement::AStar => (order, is_unbounded.then_some(usize::MAX)),
            Improvement::Widening(beam) => (order, Some(beam.width)),
        };
        let policies = Policies {
            review: (order != Order::F || width.is_some())
                .then(|| BoundReview { due_at: 1 }.into()),
            rewards: cost::maximises::<C>().then(Box::default),
            dominance: DominancePruning::if_applicable(problem, limits),
            incumbent: None,
            depths: width.map_or_else(|| Depths::if_needed(limits, None), |_| None),
            layers: width.map(|width| Layers::new(width).into()),
            closest: None,
        };
        let search = BestFirst::new(space.index.as_ref(), order, limits);
        let pace = ReportPace::default();
        Self {
            search,
            policies,
            method,
            goal: None,
            best: None,
            pace,
            proven: None,
            held_before: None,
        }
    }

    #[inline(never)]
    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let problem = space.problem;
        self.held_before.get_or_insert(monitor.tracker.meter.memory.held());
        if monitor.closest.is_some() && self.policies.closest.is_none() {
            // The closest approach may be a dominated state.
            self.policies.dominance = None;
            self.policies.closest = Some(Closest::new().into());
        }
        let ended = self.improve(space, monitor);
        if let Some(id) = self.policies.closest.as_ref().and_then(|closest| closest.id()) {
            monitor.note_closest(&self.search.tree.nodes.states, &self.search.tree.path_to(id));
        }
        if let Err(Halt::Stopped(_)) = ended {
            self.report_at_stop(problem, monitor)?;
        }
        ended?;
        self.search.tree.cutoffs.check_rewards()?;
        let Some(best) = self.best.take() else { return self.search.tree.cutoffs.conclude() };
        let best =
            self.certified(problem, monitor.confirmed(problem, best)?, Guarantee::optimal::<C>());
        Ok(Some(best))
    }

    fn improve<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        let problem = space.problem;
        // Under a depth limit, a path of parents that fits now may have grown too long later.
        let is_urgent = monitor.limits().depth.is_some();
        let is_eager = !cost::maximises::<C>() || monitor.improvement.is_some();
        while !self.is_proven() {
            let help = forward_help(monitor.parallel.as_deref(), problem);
            let event = looking_ahead(help, &mut monitor.tracker, |ahead, tracker| {
                self.search.run_with(space, &mut self.policies, ahead, tracker)
            })?;
            let is_review_due =
                |review: &BoundReview| monitor.tracker.meter.expanded >= review.due_at;
            match event {
                _ if self.is_unsound() => {
                    self.publish(problem, monitor)?;
                    self.restart(space, 1, &mut monitor.tracker.meter);
                }
                Event::Goal(id) => {
                    self.set_incumbent(self.search.tree.g(id));
                    self.goal = Some(id);
                    if is_urgent || is_eager && self.pace.is_due(monitor.tracker.meter.expanded) {
                        self.publish(problem, monitor)?;
                    }
                }
                Event::Held(_) if self.policies.review.as_deref().is_some_and(is_review_due) => {
                    self.review_bound(problem, monitor)?;
                }
                Event::Held(_) | Event::Exhausted => {
                    self.publish(problem, monitor)?;
                    if !self.widen(space, monitor)? {
                        break;
                    }
                }
            }
        }
        self.publish(problem, monitor)
    }

    fn incumbent(&self) -> Option<C> {
        self.policies.incumbent.as_ref().map(|incumbent| incumbent.cost)
    }

    fn set_incumbent(&mut self, cost: C) {
        let first_checked = self.search.tree.nodes.len() as Id;
        let incumbent = Incumbent { cost, first_checked, is_by_f: self.is_by_f() };
        match &mut self.policies.incumbent {
            Some(earlier) => **earlier = incumbent,
            none => *none = Some(incumbent.into()),
        }
    }

    fn is_by_f(&self) -> bool {
        self.search.tree.order == Order::F && self.policies.layers.is_none()
    }

    fn is_unsound(&self) -> bool {
        self.policies.dominance.as_ref().is_some_and(|dominance| dominance.is_unsound())
    }

    fn is_proven(&self) -> bool {
        self.incumbent().zip(self.proven).is_some_and(|(best, bound)| !cost::may_beat(bound, best))
    }

    fn least_discarded(&self) -> Option<C> {
        self.policies.layers.as_ref().and_then(|layers| layers.least_discarded)
    }

    /// Drops all states, and multiplies any width by `widening`. It keeps the incumbent.
    fn restart<P>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        widening: usize,
        meter: &mut Meter,
    ) {
        let order = self.search.tree.order;
        self.search.restart(space.index.as_ref(), order, &meter.limits);
        let Policies { dominance, depths, layers, .. } = &mut self.policies;
        *dominance = dominance.take().map(|dominance| dominance.restarted());
        *depths = depths.take().and_then(|_| Depths::if_needed(&meter.limits, None));
        let width = layers.take().map(|layers| layers.depths.width.saturating_mul(widening));
        *layers = width.map(|width| Layers::new(width).into());
        if let Some(cost) = self.incumbent() {
            self.set_incumbent(cost);
        }
        meter.release_to(self.held_before.unwrap_or(0));
    }

    /// Begins a beam of twice the width, if the last one dropped a state that might do better.
    fn widen<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<bool, Error> {
        self.search.tree.cutoffs.check_rewards()?;
        let matters = |least| self.incumbent().is_none_or(|best| cost::may_beat(least, best));
        if !self.least_discarded().is_some_and(matters) {
            return Ok(false);
        }
        if let Some(bound) = self.bound_beside(None) {
            self.proven = self.proven.filter(|&earlier| earlier > bound).or(Some(bound));
            monitor.report_bound(bound);
        }
        if !self.is_proven() {
            self.restart(space, 2, &mut monitor.tracker.meter);
        }
        Ok(true)
    }

    fn review_bound<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        let meter = &mut monitor.tracker.meter;
        self.policies.review = Some(BoundReview { due_at: 2 * meter.expanded + 1 }.into());
        let may_stop =
            meter.limits.nodes.is_some() || meter.limits.memory.is_some() || meter.clock.can_stop();
        if may_stop && let Some(bound) = self.bound(problem, meter)? {
            monitor.report_bound(bound);
        }
        Ok(())
    }

    /// A total that no solution beats. It asks the heuristic about every open state, and holds only
    /// while the loop has no successors in its buffer.
    fn bound(
        &self,
        problem: &impl SearchProblem<State = S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<C>, Halt> {
        let (tree, mut least) = (&self.search.tree, None);
        for id in 0..tree.nodes.len() as Id {
            if !tree.is_closed(id) {
                cost::lower(&mut least, tree.f(problem, id)?);
            }
            meter.pulse()?;
        }
        Ok(self.bound_beside(least))
    }

    /// The least of `least_open_f`, the incumbent, and the f of all that was cut off.
    fn bound_beside(&self, least_open_f: Option<C>) -> Option<C> {
        let mut bound = least_open_f;
        for other in [self.incumbent(), self.least_discarded()].into_iter().flatten() {
            cost::lower(&mut bound, other);
        }
        self.search.tree.cutoffs.extend_bound(&mut bound);
        bound.filter(|_| self.search.has_started() && !self.is_unsound())
    }

    fn solution<P>(&self, problem: &P, goal: Id) -> Result<Solution<A, S, C>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        if cost::maximises::<C>() {
            self.search.tree.check_ancestors(goal)?;
        }
        self.search.solution(problem, goal)
    }

    /// Builds the incumbent's solution and reports it, unless that is done.
    fn publish<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        let Some(goal) = self.goal.take() else { return Ok(()) };
        let mut solution = self.solution(problem, goal)?;
        self.set_incumbent(solution.cost());
        if let Improvement::Weighted(weighted) = self.method {
            let guarantee = match self.bound(problem, &mut monitor.tracker.meter) {
                Ok(Some(bound)) => {
                    monitor.report_bound(bound);
                    within_factor(solution.cost(), bound, weighted.weight)
                }
                // With no time for a sharper bound, the solution still goes out.
                Ok(None) | Err(Halt::Stopped(_)) => weighted.order().guarantee(),
                Err(failure) => return Err(failure),
            };
            solution = self.certified(problem, solution, guarantee);
        }
        // A solution that was built at a stop may have been better than the search yet knew.
        monitor.offer(&solution);
        self.pace.note(monitor.tracker.meter.expanded, solution.len());
        self.best = Some(solution);
        Ok(())
    }

    /// Leaves the search itself as it is, so that it ends alike however often it is stopped.
    fn report_at_stop<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &self,
        problem: &P,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        let tree = &self.search.tree;
        if let Some(goal) = self.goal.filter(|&goal| monitor.is_improvement(tree.g(goal))) {
            monitor.best = Some(self.solution(problem, goal)?);
        }
        if let Some(id) = self.search.in_progress().filter(|_| self.is_by_f())
            && let Some(bound) = self.bound_beside(Some(tree.f(problem, id)?))
        {
            monitor.report_bound(bound);
        }
        Ok(())
    }

    fn certified(
        &self,
        problem: &impl SearchProblem<Action = A, State = S, Cost = C>,
        solution: Solution<A, S, C>,
        guarantee: Guarantee,
    ) -> Solution<A, S, C> {
        match self.search.tree.cutoffs.might_beat(solution.cost()) {
            true => solution.with_guarantee(Guarantee::Nothing),
            false => solution.with_guarantee_if_admissible(problem, guarantee),
        }
    }
}

/// How far `cost` may be above the cheapest, which is at least `bound`. Costs cannot be divided, so
/// the factor is found by bisection.
fn within_factor<C: Cost>(cost: C, bound: C, weight: f64) -> Guarantee {
    if bound >= cost {
        return Guarantee::Cheapest;
    }
    let (mut low, mut high) = (1.0, weight);
    for _ in 0..30 {
        let middle = f64::midpoint(low, high);
        let suffices = bound.scaled(middle).is_some_and(|scaled| scaled >= cost);
        (low, high) = if suffices { (low, middle) } else { (middle, high) };
    }
    Guarantee::WithinFactor(high)
}
