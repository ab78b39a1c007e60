//! Iterative deepening: passes of the depth-first loop under a rising threshold.

use super::thresholds::Passes;
use crate::engine::depth_first::{CostUpToThreshold, Cursor, DepthFirst, Event, Measure};
use crate::limits::Tracker;
use crate::problem::if_present;
use crate::search::{AtGoal, ParallelBackend, SharedPass, Task};
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, Run, RunResult, SearchProblem, SolutionOf, Stop,
};

pub(super) fn idastar<'p, P: SearchProblem>(
    search: DepthFirst<'p, P, CostUpToThreshold, impl Cursor<P> + 'p>,
) -> Run<'p, P> {
    deepening(search, Some(|pass| Task::IdaStar(pass)), |problem, solution| {
        solution.with_guarantee_if_admissible(problem, Guarantee::Cheapest)
    })
}

/// Makes the task of a pass, for the measures whose passes threads can share.
type TaskOf<P, V> = for<'t> fn(&'t mut SharedPass<P, V>) -> Task<'t, P>;

/// `certify` adds the guarantee, unless the depth limit may have hidden a better solution.
#[inline(never)]
pub(super) fn deepening<'p, P: SearchProblem, M: Measure<P::Cost>>(
    mut search: DepthFirst<'p, P, M, impl Cursor<P> + 'p>,
    task: Option<TaskOf<P, M::Value>>,
    certify: fn(&P, SolutionOf<P>) -> SolutionOf<P>,
) -> Run<'p, P> {
    search.threshold.current = Some(Cost::ZERO);
    let passes = Passes::default();
    let mut run = Deepening {
        search,
        passes,
        bound: Cost::ZERO,
        incumbent: None,
        generated: 0,
        task,
        shared: None,
        best: None,
    };
    Run::new(move |monitor| {
        let found = run.resume(monitor);
        let (cutoffs, mut bound) = (&run.search.threshold.cutoffs, Some(run.bound));
        cutoffs.extend_bound(&mut bound);
        monitor.hints.bound = bound.and_then(M::as_cost);
        let is_proven = run.incumbent.is_some_and(|best| !cutoffs.might_beat(best));
        Ok(found?.map(|best| if is_proven { certify(run.search.problem, best) } else { best }))
    })
}

struct Deepening<'p, P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> {
    search: DepthFirst<'p, P, M, K>,
    passes: Passes,
    /// The least f that the latest whole pass cut off. No solution is below it.
    bound: M::Value,
    /// The g of the best solution so far. Only a stretched pass goes on after it has found one.
    incumbent: Option<M::Value>,
    /// The states that were generated since a perimeter table was last given its credit.
    generated: u64,
    task: Option<TaskOf<P, M::Value>>,
    /// The current pass, once the passes are long enough for threads, and the best solution that those found.
    shared: Option<Box<SharedPass<P, M::Value>>>,
    best: Option<SolutionOf<P>>,
}

impl<P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> Deepening<'_, P, M, K> {
    fn resume(&mut self, monitor: &mut Monitor<'_, P>) -> RunResult<P> {
        loop {
            let event = self.search_within_budget(monitor)?;
            let (g, next) = (self.search.current.g, self.search.threshold.next);
            match event {
                None => self.passes.abandon_pass(),
                Some(Event::Exhausted) => {
                    self.passes.end_pass();
                    let is_open = |&next: &_| {
                        self.incumbent.is_none_or(|best| self.bound < best && next < best)
                    };
                    match next.filter(is_open) {
                        Some(next) => self.bound = next,
                        None if self.incumbent.is_some() => {
                            self.credit_perimeter(&mut monitor.tracker, false)?;
                            return Ok(Some(
                                self.best.take().map_or_else(|| self.search.kept_solution(), Ok)?,
                            ));
                        }
                        None => return self.search.threshold.cutoffs.conclude(),
                    }
                }
                Some(_) if g <= self.bound => {
                    self.incumbent = Some(g);
                    self.credit_perimeter(&mut monitor.tracker, false)?;
                    return Ok(Some(self.search.final_solution(&mut monitor.tracker.meter)?));
                }
                Some(_) => {
                    if self.incumbent.is_none_or(|best| g < best) {
                        self.incumbent = Some(g);
                        self.search.threshold.current = Some(g);
                        self.search.keep_path();
                    }
                    continue;
                }
            }
            self.begin_pass(monitor.limits());
            self.credit_perimeter(&mut monitor.tracker, true)?;
        }
    }

    /// The next event, or `None` if a stretched pass has used up its budget.
    fn search_within_budget(
        &mut self,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<Option<Event>, Halt> {
        let (threads, tracker) = (monitor.threads().zip(self.task), &mut monitor.tracker);
        let is_stretched = self.search.threshold.current != Some(self.bound);
        let budget = if is_stretched { self.passes.budget_left() } else { u64::MAX };
        let (expanded, generated) = (tracker.meter.expanded, tracker.meter.generated);
        let outer_pause = tracker.meter.pause_at(u64::MAX);
        tracker.meter.pause_at(outer_pause.min(expanded.saturating_add(budget)));
        let event = match (
            self.search.resume_alone(threads.is_some(), self.shared.is_some(), tracker),
            threads,
        ) {
            (None, Some((threads, task))) => self.share_pass(&*threads, task, monitor),
            (event, _) => event.unwrap_or(Err(Error::Ended.into())),
        };
        let tracker = &mut monitor.tracker;
        tracker.meter.pause_at(outer_pause);
        self.passes.work += tracker.meter.expanded - expanded;
        self.generated += tracker.meter.generated - generated;
        match event {
            Err(Halt::Stopped(Stop::NodeLimit(_)))
                if is_stretched && self.passes.budget_left() == 0 =>
            {
                Ok(None)
            }
            event => event.map(Some),
        }
    }

    fn new_shared_pass(&self, limits: &Limits) -> Box<SharedPass<P, M::Value>> {
        let at_goal = AtGoal::Improve(Some(self.bound));
        SharedPass::new(self.search.duplicates, at_goal, self.search.threshold.current, limits)
    }

    /// Lets the threads go on with the current pass, and takes in what they find.
    fn share_pass(
        &mut self,
        threads: &dyn ParallelBackend<P>,
        task: TaskOf<P, M::Value>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<Event, Halt> {
        let mut pass = self.shared.take().unwrap_or_else(|| self.new_shared_pass(monitor.limits()));
        let ended = threads.perform(task(&mut pass), self.search.problem, monitor);
        self.search.threshold.next = pass.next;
        self.search.threshold.cutoffs.absorb(&pass.cutoffs, Cost::ZERO);
        if let Some((g, solution)) =
            pass.best.as_ref().filter(|(g, _)| self.incumbent.is_none_or(|best| *g < best))
        {
            self.incumbent = Some(*g);
            self.best = Some(solution.clone());
        }
        self.shared = Some(pass);
        ended.map(|()| Event::Exhausted)
    }

    fn begin_pass(&mut self, limits: &Limits) {
        let threshold = &mut self.search.threshold;
        // Any solution ends a search by discrepancies, so it has nothing to gain from going past one.
        let stretched = match threshold.counts_discrepancies {
            true => self.bound,
            false => self.passes.threshold(self.bound),
        };
        threshold.current = self.incumbent.filter(|&best| best < stretched).or(Some(stretched));
        threshold.next = None;
        if cfg!(feature = "threads")
            && let Some(depth) = self.shared.as_ref().map(|pass| pass.depth)
        {
            self.shared = Some(self.new_shared_pass(limits));
            self.shared.iter_mut().for_each(|pass| pass.depth = depth);
        }
        self.search.restart();
    }

    /// A perimeter table deepens between passes. It only ever underestimates, so the bound still holds.
    fn credit_perimeter(
        &mut self,
        tracker: &mut Tracker<'_, P::State>,
        deepens: bool,
    ) -> Result<(), Halt> {
        let problem = self.search.problem;
        if const { M::INFORMED }
            && let Some(table) = problem.perimeter().filter(|_| !tracker.meter.keeps_perimeter)
        {
            table.earn(std::mem::take(&mut self.generated));
            // The search that deepens the perimeter cannot be resumed, so it must not pause.
            let pause = tracker.meter.pause_at(u64::MAX);
            let backward = problem.backward().filter(|_| deepens);
            let deepened = if_present(backward, |_| table.spend(problem, tracker));
            tracker.meter.pause_at(pause);
            deepened.transpose()?;
        }
        Ok(())
    }
}
