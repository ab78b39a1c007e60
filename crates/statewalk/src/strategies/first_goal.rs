//! Runs the best-first loop to its first goal.

use std::hash::Hash;

use crate::engine::best_first::policies::{Closest, Depths, DominancePruning, EarlyGoal};
use crate::engine::best_first::{
    Arrival, BestFirst, Event, Order, Policy, TreeOf, Verdict, compose_policies,
};
use crate::limits::Meter;
use crate::problem::{Space, if_present, indexed};
use crate::scratch::Reused;
use crate::search::{Hints, forward_help, looking_ahead};
use crate::storage::Id;
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, Run, RunResult, SearchProblem, StateIndex, Stop,
};

/// Searches in this `order`, and with a `width` expands only that many states at each depth.
#[inline(never)]
pub(super) fn first_goal<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
    order: Order,
    width: Option<usize>,
) -> Run<'p, P> {
    let space = indexed(problem);
    let mut search = FirstGoal::new(&space, order, width, limits);
    Run::new(move |monitor| search.resume(&space, monitor)).keeping_closest().retrying()
}

/// A best-first search that ends at its first goal. It does not borrow the problem, so a detached
/// search can keep it between turns.
pub(crate) struct FirstGoal<A, S, C> {
    pub search: Reused<BestFirst<A, S, C>>,
    policies: Policies<C>,
    /// What the meter held before the first turn.
    held_before: Option<usize>,
}

struct Policies<C> {
    dominance: Option<Box<DominancePruning<C>>>,
    depths: Option<Box<Depths>>,
    closest: Option<Box<Closest<C>>>,
    early_goal: Option<Box<EarlyGoal>>,
}

impl<P: SearchProblem> Policy<P> for Policies<P::Cost> {
    compose_policies!(self => self.early_goal if P::IS_COSTLY, self.dominance, self.depths, self.closest);
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> FirstGoal<A, S, C> {
    #[inline]
    pub fn new<P: SearchProblem<State = S>>(
        space: &Space<'_, P, impl StateIndex<S>>,
        order: Order,
        width: Option<usize>,
        limits: &Limits,
    ) -> Self {
        let mut search = BestFirst::new(space.index.as_ref(), order, limits);
        search.tree.reopens &= width.is_none();
        let dominance = DominancePruning::if_applicable(space.problem, limits);
        let depths = Depths::if_needed(limits, width);
        let mut policies = Policies { dominance, depths, closest: None, early_goal: None };
        if const { P::IS_COSTLY } {
            search.tree.actions.keep_all();
            let suits = order == Order::G && policies.depths.is_none();
            policies.early_goal = suits.then(Box::default);
        }
        Self { search, policies, held_before: None }
    }

    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let (problem, goal) = (space.problem, self.find_goal(space, monitor));
        let tree = &self.search.tree;
        if let Some(id) = self.policies.closest.as_ref().and_then(|closest| closest.id())
            && !matches!(goal, Ok(Some(_)))
        {
            monitor.note_closest(&tree.nodes.states, &tree.path_to(id));
        }
        if let (Err(Halt::Stopped(_)), Some(_)) = (&goal, monitor.choice) {
            self.give_hints(problem, &mut monitor.hints)?;
        }
        let Some(goal) = goal? else {
            tree.cutoffs.conclude::<()>()?;
            return Ok(None);
        };
        let solution = monitor.confirmed(problem, self.search.solution(problem, goal)?)?;
        let solution = match tree.order {
            _ if !tree.reopens || tree.cutoffs.might_beat(solution.cost()) => solution,
            Order::G => solution.with_guarantee(Guarantee::Cheapest),
            order => solution.with_guarantee_if_admissible(problem, order.guarantee()),
        };
        Ok(Some(solution))
    }

    #[cold]
    fn give_hints<P>(&self, problem: &P, hints: &mut Hints<C>) -> Result<(), Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let (tree, dominance) = (&self.search.tree, self.policies.dominance.as_ref());
        if tree.order == Order::G {
            hints.sample(problem, &tree.nodes.states);
        }
        let is_exact = tree.is_exact() && dominance.is_none_or(|policy| !policy.is_unsound());
        if let Some(next) = self.search.in_progress().filter(|_| is_exact) {
            hints.bound = Some(tree.f(problem, next)?);
            tree.cutoffs.extend_bound(&mut hints.bound);
        }
        Ok(())
    }

    fn find_goal<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<Option<Id>, Halt> {
        let held_before = *self.held_before.get_or_insert(monitor.tracker.meter.memory.held());
        if monitor.closest.is_some() && self.policies.closest.is_none() {
            // The closest approach may be a dominated state.
            self.policies.dominance = None;
            self.policies.closest = Some(Closest::new().into());
        }
        loop {
            let help = forward_help(monitor.parallel.as_deref(), space.problem);
            let event = looking_ahead(help, &mut monitor.tracker, |ahead, tracker| {
                self.search.run_with(space, &mut self.policies, ahead, tracker)
            })?;
            let has_restarted = if_present(space.problem.dominance(), |_| {
                self.restart_if_unsound(space, held_before, &mut monitor.tracker.meter)
            });
            match event {
                _ if has_restarted == Some(true) => {}
                Event::Goal(id) => return Ok(Some(id)),
                Event::Held(_) if const { P::IS_COSTLY } => {
                    return Ok(self.policies.early_goal.as_ref().and_then(|early| early.goal));
                }
                Event::Held(_) | Event::Exhausted => return Ok(None),
            }
        }
    }

    fn restart_if_unsound(
        &mut self,
        space: &Space<'_, impl SearchProblem<State = S>, impl StateIndex<S>>,
        held_before: usize,
        meter: &mut Meter,
    ) -> bool {
        let Some(dominance) = self.policies.dominance.take_if(|policy| policy.is_unsound()) else {
            return false;
        };
        let width = self.policies.depths.as_ref().map(|depths| depths.width);
        *self = Self::new(space, self.search.tree.order, width, &meter.limits);
        self.policies.dominance = Some(dominance.restarted());
        self.held_before = Some(held_before);
        meter.release_to(held_before);
        true
    }
}
