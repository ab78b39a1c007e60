//! Solutions in order of cost, by Yen's and Lawler's method.
//!
//! The solutions not yet listed are split into branches, each of which follows a listed solution
//! for some steps and then leaves it. A branch is searched only when it is the most promising, and
//! under a budget, so that one without end holds up no other.

use std::rc::Rc;

use super::ROUNDING_MARGIN;
use super::spur::Spur;
use crate::engine::Omissions;
use crate::engine::best_first::best_first;
use crate::search::Watch;
use crate::storage::{HashMap, Id, OpenList};
use crate::strategies::AStar;
use crate::{Cost, Guarantee, Halt, Limits, RunResult, SearchProblem, Solution, start_states};

const FIRST_BUDGET: u64 = 256;

/// An action with its place among the successors, its state and its cost.
type Step<P> =
    ((u32, <P as SearchProblem>::Action), <P as SearchProblem>::State, <P as SearchProblem>::Cost);

/// A listed solution, or a bare start.
struct Trunk<P: SearchProblem> {
    start: P::State,
    steps: Vec<Step<P>>,
    /// Each state's number along it.
    numbers: HashMap<P::State, usize>,
}

struct Branch<P: SearchProblem> {
    trunk: Rc<Trunk<P>>,
    /// How many of the trunk's steps it shares, and their cost.
    shared: usize,
    paid: P::Cost,
    /// The next steps that other branches cover.
    barred: Vec<u32>,
    budget: u64,
    /// No solution in it costs less.
    least: P::Cost,
    /// The rest of its cheapest solution, once that is found.
    rest: Option<Vec<Step<P>>>,
}

pub(super) struct Ranking<'p, P: SearchProblem> {
    problem: &'p P,
    only_cheapest: bool,
    /// The first solution's cost and length.
    first: Option<(P::Cost, usize)>,
    branches: Vec<Option<Branch<P>>>,
    open: OpenList<P::Cost>,
    omissions: Omissions<P::Cost>,
}

impl<'p, P: SearchProblem> Ranking<'p, P> {
    pub fn new(problem: &'p P, limits: &Limits, only_cheapest: bool) -> Self {
        let omissions = Omissions::new(limits);
        Self {
            problem,
            only_cheapest,
            first: None,
            branches: Vec::new(),
            open: OpenList::new(),
            omissions,
        }
    }

    pub fn next_solution(&mut self, watch: &mut Watch<'_, P::State>) -> RunResult<P> {
        if self.branches.is_empty() {
            for start in start_states(self.problem) {
                let trunk =
                    Rc::new(Trunk { start, steps: Vec::new(), numbers: HashMap::default() });
                self.queue(Branch::new(trunk, 0, Cost::ZERO, Vec::new(), Cost::ZERO), watch)?;
            }
        }
        while let Some(mut branch) =
            self.open.pop().and_then(|id| self.branches[id as usize].take())
        {
            if let Some((cheapest, steps)) = self.first.filter(|_| self.only_cheapest) {
                let is_dearer = |cost| cheapest.is_clearly_below(cost, steps + ROUNDING_MARGIN);
                if is_dearer(branch.least) {
                    let is_whole = !self.omissions.has_cut(|least| !is_dearer(least));
                    return if is_whole { Ok(None) } else { self.omissions.conclude() };
                }
            }
            if let Some(rest) = branch.rest.take() {
                return self.list(&branch, rest, watch);
            }
            let held = watch.meter.bytes();
            let goes_on = self.search(&mut branch, watch)?;
            watch.meter.release(watch.meter.bytes() - held);
            if goes_on {
                self.queue(branch, watch)?;
            }
        }
        self.omissions.conclude()
    }

    fn queue(&mut self, branch: Branch<P>, watch: &mut Watch<'_, P::State>) -> Result<(), Halt> {
        let meter = &mut watch.meter;
        meter.claim(branch.rest.as_ref().map_or(0, |rest| size_of_val(&rest[..])))?;
        meter.reserve(&mut self.branches, 1)?;
        self.open.reserve(1, meter)?;
        let tie = if branch.rest.is_some() { Cost::ZERO } else { Cost::ONE };
        self.open.push(branch.least, tie, self.branches.len() as Id, meter);
        self.branches.push(Some(branch));
        Ok(())
    }

    /// Finds the branch's cheapest solution or raises its bound. False if it has no solution.
    fn search(
        &mut self,
        branch: &mut Branch<P>,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<bool, Halt> {
        let Branch { trunk, shared, paid, .. } = &*branch;
        let fork = trunk.steps[..*shared].last().map_or(&trunk.start, |step| &step.1).clone();
        let spur = Spur {
            problem: self.problem,
            starts: vec![fork],
            numbers: &trunk.numbers,
            passed: *shared,
            barred: &branch.barred,
        };
        let limits = &watch.meter.limits;
        let limits = Limits {
            depth: limits.depth.map(|depth| depth.saturating_sub(*shared)),
            ..limits.clone()
        };
        let mut search = best_first(&spur, &limits, AStar);
        let until = watch.meter.expanded.saturating_add(branch.budget);
        // With nothing else to try, there is no reason to pause.
        let is_alone = self.branches.len() == 1;
        let mut next = search.peek(watch)?;
        while next.is_some_and(|id| {
            !spur.is_goal(search.state(id)) && (is_alone || watch.meter.expanded < until)
        }) {
            search.step(watch)?;
            next = search.peek(watch)?;
        }
        let found = next
            .filter(|&id| spur.is_goal(search.state(id)))
            .map(|goal| spur.vouch_for(search.solution(goal)?))
            .transpose()?;
        if next.is_none() || found.is_some() {
            self.omissions.absorb(&search.omissions, *paid);
        }
        let Some(next) = next else { return Ok(false) };
        let Some(least) = self.omissions.add_step(*paid, search.total(next)?) else {
            return Ok(false);
        };
        if found.as_ref().is_some_and(|solution| solution.len() > search.omissions.depth_limit) {
            self.omissions.note_too_deep(least);
            return Ok(false);
        }
        let rest = found.map(|solution| {
            let steps = solution
                .actions()
                .iter()
                .zip(solution.states(&spur).skip(1))
                .zip(solution.step_costs());
            steps.map(|((action, state), &cost)| (action.clone(), state, cost)).collect()
        });
        drop(search);
        (branch.least, branch.rest, branch.budget) = (least, rest, branch.budget.saturating_mul(4));
        Ok(true)
    }

    /// Gives the branch's cheapest solution, and splits its other solutions by where they leave
    /// that one.
    fn list(
        &mut self,
        branch: &Branch<P>,
        rest: Vec<Step<P>>,
        watch: &mut Watch<'_, P::State>,
    ) -> RunResult<P> {
        let start = branch.trunk.start.clone();
        let steps = [&branch.trunk.steps[..branch.shared], &rest].concat();
        let plain = steps.iter().cloned().map(|((_, action), state, cost)| (action, state, cost));
        let solution = Solution::from_steps(start.clone(), plain)?;
        let numbers = solution.states(self.problem).zip(0..).collect();
        let owned = 2 * self.problem.heap_bytes(&start);
        watch.meter.claim(steps.len() * (3 * size_of::<(Step<P>, usize)>() + owned))?;
        let (trunk, mut paid) = (Rc::new(Trunk { start, steps, numbers }), branch.paid);
        for (shared, &((place, _), _, cost)) in trunk.steps.iter().enumerate().skip(branch.shared) {
            let mut barred =
                if shared == branch.shared { branch.barred.clone() } else { Vec::new() };
            barred.push(place);
            self.queue(Branch::new(trunk.clone(), shared, paid, barred, branch.least), watch)?;
            paid = paid.checked_add(cost).unwrap_or(paid);
        }
        let (cheapest, steps) = *self.first.get_or_insert((solution.cost(), solution.len()));
        let is_beaten = cheapest.is_clearly_below(solution.cost(), steps + ROUNDING_MARGIN)
            || self.omissions.might_beat(solution.cost());
        Ok(Some(solution.with_guarantee_if_admissible(
            self.problem,
            if is_beaten { Guarantee::Nothing } else { Guarantee::Cheapest },
        )))
    }
}

impl<P: SearchProblem> Branch<P> {
    fn new(
        trunk: Rc<Trunk<P>>,
        shared: usize,
        paid: P::Cost,
        barred: Vec<u32>,
        least: P::Cost,
    ) -> Self {
        Self { trunk, shared, paid, barred, budget: FIRST_BUDGET, least, rest: None }
    }
}
