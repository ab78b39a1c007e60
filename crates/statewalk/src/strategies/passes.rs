//! The ways in which strategies run passes of the depth-first loop.

use crate::engine::depth_first::{
    CostBelowThreshold, CostUpToThreshold, Cursor, DepthFirst, Event, Measure, Shuffler, Steps,
};
use crate::problem::if_present;
use crate::{Cost, Guarantee, Run, SearchProblem, SolutionOf, Stats};

/// One pass with no threshold, to the first goal.
pub(super) fn one_pass<'p, P: SearchProblem>(
    mut search: DepthFirst<'p, P, Steps, impl Cursor<P> + 'p>,
) -> Run<'p, P> {
    Run::new(move |monitor| match search.resume(&mut monitor.tracker)? {
        Event::Goal => Ok(Some(search.final_solution(&mut monitor.tracker.meter)?)),
        _ => search.threshold.cutoffs.conclude(),
    })
}

/// Iterative deepening: the threshold of each pass is the least f that the last one cut off.
/// `certify` adds the guarantee, unless the depth limit may have hidden a better solution.
///
/// A perimeter table deepens between passes. It only ever underestimates, so each threshold is still
/// a lower bound.
#[inline(never)]
pub(super) fn deepening<'p, P: SearchProblem, M: Measure<P::Cost>>(
    mut search: DepthFirst<'p, P, M, impl Cursor<P> + 'p>,
    certify: fn(&P, SolutionOf<P>) -> SolutionOf<P>,
) -> Run<'p, P> {
    search.threshold.current = Some(Cost::ZERO);
    let mut credited = 0;
    Run::new(move |monitor| {
        let may_deepen = M::INFORMED && !monitor.tracker.meter.keeps_perimeter;
        let table = search.problem.perimeter().filter(|_| may_deepen);
        loop {
            monitor.latest_f = search.threshold.current.and_then(M::as_cost);
            let event = search.resume(&mut monitor.tracker)?;
            if let Some(table) = table {
                table.earn(monitor.tracker.meter.generated.saturating_sub(credited));
            }
            if event != Event::Exhausted {
                break;
            }
            let Some(next) = search.threshold.next.take() else {
                return search.threshold.cutoffs.conclude();
            };
            search.threshold.current = Some(next);
            search.restart();
            if const { M::INFORMED }
                && let Some(table) = table
            {
                // The search that deepens the perimeter cannot be resumed, so it must not pause.
                let pause = monitor.tracker.meter.pause_at(u64::MAX);
                let deepened = if_present(search.problem.backward(), |_| {
                    table.spend(search.problem, &mut monitor.tracker)
                });
                monitor.tracker.meter.pause_at(pause);
                credited = monitor.tracker.meter.generated;
                deepened.transpose()?;
            }
        }
        let solution = search.final_solution(&mut monitor.tracker.meter)?;
        let is_proven = !search.threshold.cutoffs.might_beat(search.current.g);
        Ok(Some(if is_proven { certify(search.problem, solution) } else { solution }))
    })
}

pub(super) fn idastar<'p, P: SearchProblem>(
    search: DepthFirst<'p, P, CostUpToThreshold, impl Cursor<P> + 'p>,
) -> Run<'p, P> {
    deepening(search, |problem, solution| {
        solution.with_guarantee_if_admissible(problem, Guarantee::Cheapest)
    })
}

/// Branch and bound: one pass, whose threshold falls to the cost of each solution that it finds.
pub(super) fn branch_and_bound<'p, P: SearchProblem>(
    mut search: DepthFirst<'p, P, CostBelowThreshold, impl Cursor<P> + 'p>,
) -> Run<'p, P> {
    let (mut incumbent, mut next_review) = (None, 0);
    let run = Run::new(move |monitor| {
        loop {
            let event = search.resume(&mut monitor.tracker).inspect_err(|_| {
                // Short turns must not each walk a long stack.
                let expanded = monitor.tracker.meter.expanded;
                if expanded >= next_review {
                    next_review = expanded + search.untried() as u64 / 16;
                    if let Some(bound) = search.bound() {
                        monitor.report_bound(bound);
                    }
                }
            });
            search.threshold.cutoffs.check_rewards()?;
            if event? != Event::Goal {
                break;
            }
            search.threshold.current = Some(search.current.g);
            let solution = incumbent.insert(search.solution()?);
            // A strategy that ran before this one may have found better.
            if monitor.best.as_ref().is_none_or(|shown| solution.cost() < shown.cost()) {
                monitor.report_improvement(solution.clone());
            }
        }
        let cutoffs = &search.threshold.cutoffs;
        Ok(Some(match incumbent.take() {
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
