//! The ways in which strategies run passes of the depth-first loop, other than by deepening.

use crate::engine::depth_first::{
    CostBelowThreshold, Cursor, DepthFirst, Event, Measure, Shuffler, Steps,
};
use crate::limits::{Tracker, WORTH_SHARING};
use crate::search::{AtGoal, ReportPace, SharedPass, Task, head_start};
use crate::{Cost, Error, Guarantee, Halt, Run, SearchProblem, Stats};

/// One pass with no threshold, to the first goal. Threads can share it only if it `backtracks`, and so keeps no
/// closed list.
pub(super) fn one_pass<'p, P: SearchProblem>(
    mut search: DepthFirst<'p, P, Steps, impl Cursor<P> + 'p>,
    backtracks: bool,
) -> Run<'p, P> {
    let (mut expanded, mut shared) = (0, None);
    Run::new(move |monitor| {
        let (before, threads) =
            (monitor.tracker.meter.expanded, monitor.threads().filter(|_| backtracks));
        let Some(event) =
            search.resume_alone(threads.is_some(), shared.is_some(), &mut monitor.tracker)
        else {
            let new = || SharedPass::new(search.duplicates, AtGoal::End, None, monitor.limits());
            let pass = shared.get_or_insert_with(new);
            threads.ok_or(Error::Ended)?.perform(Task::Steps(pass), search.problem, monitor)?;
            return pass
                .best
                .take()
                .map_or_else(|| pass.cutoffs.conclude(), |best| Ok(Some(best.1)));
        };
        expanded += monitor.tracker.meter.expanded - before;
        // Among cycles, and in a space without end, the search seldom backtracks.
        monitor.hints.is_tree = u64::from(search.current.depth) < expanded / 16;
        match event? {
            Event::Goal => Ok(Some(search.final_solution(&mut monitor.tracker.meter)?)),
            _ => search.threshold.cutoffs.conclude(),
        }
    })
}

impl<P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> DepthFirst<'_, P, M, K> {
    /// The next event on the calling thread. If it `may_share` the pass, it is `None` once that is due, which is
    /// at once if it `is_shared` already.
    #[inline(always)]
    pub(super) fn resume_alone(
        &mut self,
        may_share: bool,
        is_shared: bool,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Option<Result<Event, Halt>> {
        match cfg!(feature = "threads") && may_share {
            true if is_shared => None,
            true => head_start(tracker, |tracker| self.resume(tracker)),
            false => Some(self.resume_own(tracker)),
        }
    }
}

/// Branch and bound: one pass, whose threshold falls to the cost of each solution that it finds.
pub(super) fn branch_and_bound<'p, P: SearchProblem>(
    mut search: DepthFirst<'p, P, CostBelowThreshold, impl Cursor<P> + 'p>,
) -> Run<'p, P> {
    let (mut pace, mut is_reported, mut next_review) = (ReportPace::default(), true, 0);
    let mut shared: Option<Box<SharedPass<P, P::Cost>>> = None;
    let run = Run::new(move |monitor| {
        // Dominance may have to begin the pass again, which no one thread could decide.
        let threads = monitor.threads().filter(|_| search.problem.dominance().is_none());
        let began = threads.as_ref().map(|_| monitor.tracker.meter.clock.elapsed());
        loop {
            // A stream of better solutions must not put off the threads.
            let is_late = began
                .is_some_and(|began| monitor.tracker.meter.clock.elapsed() > began + WORTH_SHARING);
            let Some(event) = search.resume_alone(
                threads.is_some(),
                shared.is_some() || is_late,
                &mut monitor.tracker,
            ) else {
                let (duplicates, threshold) = (search.duplicates, search.threshold.current);
                if shared.is_none() {
                    threshold
                        .map(|_| search.kept_solution())
                        .transpose()?
                        .inspect(|best| monitor.offer(best));
                    search.bound().inspect(|&bound| monitor.report_bound(bound));
                }
                let new = || {
                    SharedPass::new(duplicates, AtGoal::Improve(None), threshold, monitor.limits())
                };
                let pass = shared.get_or_insert_with(new);
                threads.ok_or(Error::Ended)?.perform(
                    Task::BranchAndBound(pass),
                    search.problem,
                    monitor,
                )?;
                search.threshold.cutoffs.absorb(&pass.cutoffs, Cost::ZERO);
                search.threshold.cutoffs.check_rewards()?;
                break;
            };
            let (is_goal, expanded) =
                (matches!(event, Ok(Event::Goal)), monitor.tracker.meter.expanded);
            search.threshold.cutoffs.check_rewards()?;
            if is_goal {
                search.threshold.current = Some(search.current.g);
                search.keep_path();
                is_reported = false;
            }
            if !is_reported && (!is_goal || monitor.improvement.is_some() && pace.is_due(expanded))
            {
                let solution = search.kept_solution()?;
                pace.note(expanded, solution.len());
                monitor.offer(&solution);
                is_reported = true;
            }
            // Short turns must not each walk a long stack.
            if event.is_err() && expanded >= next_review {
                next_review = expanded + search.untried() as u64 / 16;
                if let Some(bound) = search.bound() {
                    monitor.report_bound(bound);
                }
            }
            if event? != Event::Goal {
                break;
            }
        }
        let cutoffs = &search.threshold.cutoffs;
        let best = match shared.as_mut().and_then(|pass| pass.best.take()) {
            Some((_, best)) => Some(best),
            None => search.threshold.current.map(|_| search.kept_solution()).transpose()?,
        };
        Ok(Some(match best {
            None => return cutoffs.conclude(),
            Some(solution) if cutoffs.might_beat(solution.cost()) => solution,
            Some(solution) => solution
                .with_guarantee_if_admissible(search.problem, Guarantee::optimal::<P::Cost>()),
        }))
    });
    run.maximising()
}

/// Attempts in varied orders, of which the first is the problem's own. Their budgets follow Luby's
/// series 1 1 2 1 1 2 4 and so grow without end.
pub(super) fn restarting<'p, P: SearchProblem>(
    mut search: DepthFirst<'p, P, Steps, impl Cursor<P> + 'p>,
    seed: u64,
) -> Run<'p, P> {
    const UNIT: u64 = 256;
    let (mut attempt, mut round, mut units) = (1, 1_u64, 1);
    search.pause.after_expanded = Some(UNIT);
    Run::new(move |monitor| {
        loop {
            match search.resume(&mut monitor.tracker)? {
                Event::Goal => return Ok(Some(search.final_solution(&mut monitor.tracker.meter)?)),
                Event::Exhausted => return search.threshold.cutoffs.conclude(),
                Event::Paused => attempt += 1,
            }
            // Knuth's "reluctant doubling" gives the next term of the series.
            let is_round_over = round & round.wrapping_neg() == units;
            (round, units) = if is_round_over { (round + 1, 1) } else { (round, 2 * units) };
            // An attempt shorter than the deepest path so far could not even get there.
            let Stats { expanded, stored, .. } = monitor.stats();
            let budget = units.saturating_mul(UNIT + stored);
            search.pause.after_expanded = Some(expanded.saturating_add(budget));
            search.shuffler = Some(Shuffler::new(seed, attempt));
            search.restart();
        }
    })
}

/// The same run, whose solution is [confirmed](crate::Monitor::confirmed).
pub(super) fn confirming<'p, P: SearchProblem>(problem: &'p P, mut run: Run<'p, P>) -> Run<'p, P> {
    let can_maximise = run.can_maximise;
    let confirming = Run::new(move |monitor| {
        let found = run.resume(monitor)?;
        Ok(found.map(|solution| monitor.confirmed(problem, solution)).transpose()?)
    });
    if can_maximise { confirming.maximising() } else { confirming }
}
