//! Solutions in order of cost, by Yen's and Lawler's method.
//!
//! The solutions not yet listed are split into branches, each of which shares a *root path*
//! with a listed solution and then deviates from it. A spur search finds a branch's cheapest
//! solution. It runs only when the branch has the lowest bound, and for a budget of expansions, so
//! that an infinite branch holds up no other.

use std::collections::BinaryHeap;
use std::rc::Rc;

use super::spur::{Label, Spur, with_cost_type};
use super::spur_search::spur_search;
use crate::cost::rounding::Sum;
use crate::engine::{Cutoffs, DistinctStarts};
use crate::hash::HashMap;
use crate::limits::{Meter, Tracker};
use crate::storage::{HeapEntry, Id};
use crate::{Cost, Guarantee, Halt, Limits, RunResult, SearchProblem, Solution, Stop};

const FIRST_BUDGET: u64 = 256;

/// An action with its position among the successors, its state and its cost.
type Step<P> =
    ((u32, <P as SearchProblem>::Action), <P as SearchProblem>::State, <P as SearchProblem>::Cost);

/// A listed solution, or a bare start.
struct Listed<P: SearchProblem> {
    start: P::State,
    steps: Vec<Step<P>>,
    /// Each state's position on it.
    numbers: HashMap<P::State, usize>,
}

struct Branch<P: SearchProblem> {
    listed: Rc<Listed<P>>,
    /// The length of the root path along `listed`, and its cost.
    shared: usize,
    paid: Sum<P::Cost>,
    /// The positions of the next steps that other branches cover, sorted.
    barred: Vec<u32>,
    budget: u64,
    /// No solution in it costs less.
    least: Sum<P::Cost>,
    /// Whether the depth limit has cut off a path that matters; see [`Spur::counts_steps`].
    counts_steps: bool,
    /// The rest of its cheapest solution, once that is found.
    rest: Option<Vec<Step<P>>>,
}

pub(super) struct Ranking<'p, P: SearchProblem> {
    problem: &'p P,
    /// The first solution's cost.
    first: Option<Sum<P::Cost>>,
    branches: Vec<Option<Branch<P>>>,
    open: BinaryHeap<HeapEntry<Sum<P::Cost>>>,
    cutoffs: Cutoffs<Sum<P::Cost>>,
}

impl<'p, P: SearchProblem> Ranking<'p, P> {
    pub fn new(problem: &'p P, limits: &Limits) -> Self {
        let cutoffs = Cutoffs::new(limits);
        Self { problem, first: None, branches: Vec::new(), open: BinaryHeap::new(), cutoffs }
    }

    pub fn next_solution(&mut self, tracker: &mut Tracker<'_, P::State>) -> RunResult<P> {
        let next = tracker.with_labels(|tracker| self.next_in_order(tracker));
        next.map_err(with_cost_type::<P::Cost>)
    }

    fn next_in_order(&mut self, tracker: &mut Tracker<'_, Label<P::State>>) -> RunResult<P> {
        if self.branches.is_empty() {
            for start in DistinctStarts::new().collect(self.problem, &mut tracker.meter)? {
                let listed =
                    Rc::new(Listed { start, steps: Vec::new(), numbers: HashMap::default() });
                self.queue(
                    Branch::new(listed, 0, Cost::ZERO, Vec::new(), Cost::ZERO),
                    &mut tracker.meter,
                )?;
                tracker.meter.pulse()?;
            }
        }
        while let Some(mut branch) =
            self.open.pop().and_then(|entry| self.branches[entry.id as usize].take())
        {
            if let Some(rest) = branch.rest.take() {
                return self.list(&branch, rest, &mut tracker.meter);
            }
            let held = tracker.meter.memory.held();
            let goes_on = self.search(&mut branch, tracker)?;
            tracker.meter.release_to(held);
            if goes_on {
                self.queue(branch, &mut tracker.meter)?;
            }
        }
        self.cutoffs.conclude()
    }

    fn queue(&mut self, branch: Branch<P>, meter: &mut Meter) -> Result<(), Stop> {
        let rest = branch.rest.as_deref().unwrap_or_default();
        meter
            .memory
            .claim(size_of_val(rest) + self.heap_bytes(rest) + size_of_val(&branch.barred[..]))?;
        meter.memory.reserve(&mut self.branches, 1)?;
        meter.memory.reserve_heap(&mut self.open, 1)?;
        let tie_breaker = if branch.rest.is_some() { Cost::ZERO } else { Cost::ONE };
        self.open.push(HeapEntry {
            priority: branch.least,
            tie_breaker,
            id: self.branches.len() as Id,
        });
        self.branches.push(Some(branch));
        meter.pulse()
    }

    fn heap_bytes(&self, steps: &[Step<P>]) -> usize {
        steps.iter().map(|step| self.problem.heap_bytes(&step.1)).sum()
    }

    /// Finds the branch's cheapest solution or raises its bound. False if it has no solution.
    #[inline(never)]
    fn search(
        &mut self,
        branch: &mut Branch<P>,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<bool, Halt> {
        let Branch { ref listed, shared, paid, counts_steps, .. } = *branch;
        let spur_state =
            listed.steps[..shared].last().map_or(&listed.start, |step| &step.1).clone();
        let spur = Spur {
            problem: self.problem,
            starts: vec![spur_state],
            numbers: Some(&listed.numbers),
            passed: shared,
            barred: &branch.barred,
            counts_steps,
        };
        let limits = &tracker.meter.limits;
        let limits = Limits {
            depth: limits.depth.map(|depth| depth.saturating_sub(shared)),
            ..limits.clone()
        };
        let mut search = spur_search(spur, &limits);
        let until = tracker.meter.expanded.saturating_add(branch.budget);
        // With nothing else to try, there is no reason to pause.
        let is_alone = self.branches.len() == 1;
        let next = search.expand_until(if is_alone { u64::MAX } else { until }, None, tracker)?;
        let bound = next.map(|id| search.f(id)).transpose()?;
        let cutoffs = &search.astar.tree.cutoffs;
        if !counts_steps && cutoffs.has_cut(|least| bound.is_none_or(|bound| least < bound)) {
            // A cheaper solution may reach the state at the cut in fewer steps.
            branch.counts_steps = true;
            return Ok(true);
        }
        let found =
            next.filter(|&id| search.is_goal(id)).map(|goal| search.solution(goal)).transpose()?;
        if next.is_none() || found.is_some() {
            self.cutoffs.absorb(cutoffs, paid);
        }
        let Some(least) = bound.and_then(|bound| self.cutoffs.add_step(paid, bound)) else {
            return Ok(false);
        };
        if found.as_ref().is_some_and(|solution| solution.len() > cutoffs.depth_limit) {
            // Only a heuristic that overestimates leaves a goal's ancestors with a longer path.
            return Err(crate::Error::Overestimate.into());
        }
        let rest = found.map(|solution| {
            let steps = solution
                .actions()
                .iter()
                .zip(solution.states(&search.spur).skip(1))
                .zip(solution.step_costs());
            steps
                .map(|((action, (state, _)), cost)| (action.clone(), state, cost.rounded()))
                .collect()
        });
        drop(search);
        branch.least = least;
        branch.rest = rest;
        branch.budget = branch.budget.saturating_mul(4);
        Ok(true)
    }

    /// Gives the branch's cheapest solution, and splits its other solutions by where they leave
    /// that one.
    #[inline(never)]
    fn list(&mut self, branch: &Branch<P>, rest: Vec<Step<P>>, meter: &mut Meter) -> RunResult<P> {
        let (start, shared) = (branch.listed.start.clone(), &branch.listed.steps[..branch.shared]);
        let owned = self.heap_bytes(shared) + self.heap_bytes(&rest);
        meter
            .memory
            .claim((shared.len() + rest.len()) * 3 * size_of::<(Step<P>, usize)>() + 2 * owned)?;
        let steps = [shared, &rest].concat();
        let plain = steps.iter().cloned().map(|((_, action), state, cost)| (action, state, cost));
        let solution = Solution::from_steps(start.clone(), plain)?;
        let numbers = solution.states(self.problem).zip(0..).collect();
        let (listed, mut paid) = (Rc::new(Listed { start, steps, numbers }), branch.paid);
        for (shared, &((position, _), _, cost)) in
            listed.steps.iter().enumerate().skip(branch.shared)
        {
            let mut barred =
                if shared == branch.shared { branch.barred.clone() } else { Vec::new() };
            barred.insert(barred.partition_point(|&other| other < position), position);
            self.queue(Branch::new(listed.clone(), shared, paid, barred, branch.least), meter)?;
            paid = paid.checked_add(Sum::of_step(cost)).unwrap_or(paid);
        }
        let is_beaten = !self.first.get_or_insert(paid).ties_with(paid)
            || self.cutoffs.has_cut(|least| !least.ties_with(paid));
        Ok(Some(solution.with_guarantee_if_admissible(
            self.problem,
            if is_beaten { Guarantee::Nothing } else { Guarantee::Cheapest },
        )))
    }
}

impl<P: SearchProblem> Branch<P> {
    fn new(
        listed: Rc<Listed<P>>,
        shared: usize,
        paid: Sum<P::Cost>,
        barred: Vec<u32>,
        least: Sum<P::Cost>,
    ) -> Self {
        Self {
            listed,
            shared,
            paid,
            barred,
            budget: FIRST_BUDGET,
            least,
            counts_steps: false,
            rest: None,
        }
    }
}
