//! Runs the best-first loop past its goals, until no better solution is left.

use std::hash::Hash;

use super::{Beam, WeightedAStar};
use crate::engine::Closest;
use crate::engine::best_first::{BestFirst, Order, Progress};
use crate::problem::{Space, indexed, sampled_starts};
use crate::solution::Retrace;
use crate::storage::Id;
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, Run, RunResult, SearchProblem, Solution, cost,
};

/// How an improving search orders its states.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Plan {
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
    plan: Plan,
) -> Run<'p, P> {
    let space = indexed(problem);
    let mut search = Improving::new(&space, plan, limits);
    let run = Run::new(move |monitor| search.resume(&space, monitor));
    if let Plan::Weighted(_) = plan { run.keeping_closest() } else { run.maximising() }
}

/// It holds no reference to the problem.
pub(crate) struct Improving<A, S, C> {
    pub search: BestFirst<S, C, WeightedAStar>,
    plan: Plan,
    /// The incumbent's goal, until it is retraced. Where a path may stop anywhere, nearly every step
    /// improves on the last, so that waits until somebody needs the solution.
    goal: Option<Id>,
    best: Option<Solution<A, S, C>>,
    /// A total that no solution beats, as the finished beams have shown.
    proven: Option<C>,
    /// The number of expansions at which the bound is next worked out.
    next_review: u64,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Improving<A, S, C> {
    pub fn new(space: &impl Space<S, Cost = C>, plan: Plan, limits: &Limits) -> Self {
        let problem = space.problem();
        let is_unbounded = cost::maximises::<C>()
            && sampled_starts(problem).all(|start| problem.heuristic(&start) == cost::least());
        let order = match plan {
            Plan::Weighted(order) => order,
            _ => WeightedAStar::with_weight(if is_unbounded { 0.0 } else { 1.0 }),
        };
        let mut search = BestFirst::new(space, order, limits);
        search.use_dominance(problem);
        match plan {
            Plan::Widening(beam) => search.use_layers(beam.width),
            _ if is_unbounded => search.use_layers(usize::MAX),
            _ => {}
        }
        Self { search, plan, goal: None, best: None, proven: None, next_review: 0 }
    }

    #[inline(never)]
    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let problem = space.problem();
        if monitor.closest.is_some() {
            self.search.keep_closest();
        }
        let ended = self.improve(space, monitor);
        if let Some(id) = self.search.closest.as_ref().and_then(Closest::id) {
            monitor.note_closest(self.search.tree.ancestors(id));
        }
        if let Err(Halt::Stopped(_)) = ended {
            self.report_at_stop(problem, monitor)?;
        }
        ended?;
        self.search.cutoffs.check_rewards()?;
        if let Some(best) = self.best.as_ref().filter(|_| monitor.tracker.meter.is_resumed) {
            best.confirm(problem)?;
        }
        match self.best.take() {
            Some(best) => Ok(Some(self.certified(problem, best, Guarantee::optimal::<C>()))),
            None => self.search.cutoffs.conclude(),
        }
    }

    fn improve<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        let problem = space.problem();
        // Under a depth limit, a path of parents that fits now may have grown too long later.
        let is_eager = !cost::maximises::<C>()
            || monitor.improvement.is_some()
            || monitor.limits().depth.is_some();
        if is_eager {
            self.publish(problem, monitor)?;
        }
        while !self.is_proven() {
            match self.search.step(space, &mut monitor.tracker)? {
                Progress::Going => self.review_bound(problem, monitor)?,
                Progress::Goal(id) => {
                    self.search.set_incumbent(self.search.tree.g(id));
                    self.goal = Some(id);
                    if is_eager {
                        self.publish(problem, monitor)?;
                    }
                }
                Progress::Unsound => {
                    self.publish(problem, monitor)?;
                    self.search.restart(space, &mut monitor.tracker.meter);
                }
                Progress::Exhausted => {
                    self.publish(problem, monitor)?;
                    if !self.widen(space, monitor)? {
                        break;
                    }
                }
            }
        }
        self.publish(problem, monitor)
    }

    #[inline]
    fn is_proven(&self) -> bool {
        self.search
            .pruning
            .incumbent()
            .zip(self.proven)
            .is_some_and(|(best, bound)| !cost::may_beat(bound, best))
    }

    /// Begins a beam of twice the width, if the last one dropped a state that might do better.
    fn widen<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<bool, Error> {
        self.search.cutoffs.check_rewards()?;
        let pruning = &self.search.pruning;
        let matters =
            |&least: &C| pruning.incumbent().is_none_or(|best| cost::may_beat(least, best));
        let Some((_, width)) = pruning.least_discarded().filter(matters).zip(self.search.width())
        else {
            return Ok(false);
        };
        if let Some(bound) = self.search.bound_beside(None) {
            self.proven = self.proven.filter(|&earlier| earlier > bound).or(Some(bound));
            monitor.report_bound(bound);
        }
        if !self.is_proven() {
            self.search.restart(space, &mut monitor.tracker.meter);
            self.search.use_layers(width.saturating_mul(2));
        }
        Ok(true)
    }

    /// When the time is up, it is too late to look at every open state. So a search that may be
    /// stopped does that whenever its work has doubled.
    #[inline]
    fn review_bound<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        let meter = &mut monitor.tracker.meter;
        if meter.expanded >= self.next_review {
            self.next_review = 2 * meter.expanded + 1;
            let has_limit = meter.limits.nodes.is_some() || meter.limits.memory.is_some();
            if (has_limit || meter.clock.can_stop())
                && !self.search.is_by_f()
                && let Some(bound) = self.search.bound(problem, meter)?
            {
                monitor.report_bound(bound);
            }
        }
        Ok(())
    }

    fn begin_retrace(
        &self,
        problem: &impl SearchProblem<State = S>,
        goal: Id,
    ) -> Result<Retrace<A, S, C>, Error> {
        let tree = &self.search.tree;
        if cost::maximises::<C>() {
            tree.check_ancestors(goal)?;
        }
        let mut retrace = Retrace::from_ancestors(problem, tree.ancestors(goal))?;
        retrace.expect_cost(tree.g(goal), tree.has_reopened);
        Ok(retrace)
    }

    /// Retraces the incumbent and reports it, unless that is done.
    fn publish<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        let Some(goal) = self.goal.take() else { return Ok(()) };
        let mut solution = self.begin_retrace(problem, goal)?.into_solution(problem)?;
        self.search.set_incumbent(solution.cost());
        if let Plan::Weighted(order) = self.plan {
            let guarantee = match self.search.bound(problem, &mut monitor.tracker.meter) {
                Ok(Some(bound)) => {
                    monitor.report_bound(bound);
                    within_factor(solution.cost(), bound, order.weight)
                }
                // With no time for a sharper bound, the solution still goes out.
                Ok(None) | Err(Halt::Stopped(_)) => order.guarantee(),
                Err(failure) => return Err(failure),
            };
            solution = self.certified(problem, solution, guarantee);
        }
        // A path that was retraced at a stop may have been better than the search yet knew.
        if monitor.best.as_ref().is_none_or(|shown| solution.cost() < shown.cost()) {
            monitor.report_improvement(solution.clone());
        }
        self.best = Some(solution);
        Ok(())
    }

    /// Leaves the search itself as it is, so that it ends alike however often it is stopped.
    fn report_at_stop<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &self,
        problem: &P,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        let is_news = |&goal: &Id| {
            monitor.best.as_ref().is_none_or(|shown| self.search.tree.g(goal) < shown.cost())
        };
        if let Some(goal) = self.goal.filter(is_news) {
            monitor.best = Some(self.begin_retrace(problem, goal)?.into_solution(problem)?);
        }
        self.search.quick_bound(problem)?.into_iter().for_each(|bound| monitor.report_bound(bound));
        Ok(())
    }

    fn certified(
        &self,
        problem: &impl SearchProblem<Action = A, State = S, Cost = C>,
        solution: Solution<A, S, C>,
        guarantee: Guarantee,
    ) -> Solution<A, S, C> {
        match self.search.cutoffs.might_beat(solution.cost()) {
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
