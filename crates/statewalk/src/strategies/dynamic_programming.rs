//! Dynamic programming.

use super::AStar;
use crate::engine::memoised::{Event, Memoised};
use crate::problem::indexed;
use crate::search::ReportPace;
use crate::{Error, Guarantee, Halt, Limits, Run, SearchProblem, Stop, Strategy};

/// Dynamic programming: finds the cheapest solution, or the [greatest reward](crate::maximise), of a
/// problem in which every path ends. It is memoised recursion on a stack of its own, so it expands
/// each state once, and a path may be millions of steps long.
///
/// It prunes neither by the heuristic nor by dominance. If it meets a cycle, [`AStar`] takes over.
/// That also happens if a long search finds itself on a path that cannot beat its best solution, so
/// a space without end does no harm once a goal is found.
///
/// ```
/// use statewalk::{Search, maximise, strategies::DynamicProgramming};
///
/// // Pick numbers from a row, but never two neighbours.
/// let row = [2, 7, 9, 3, 1];
/// let picking = maximise(
///     0,
///     |&at, out| {
///         if let Some(&number) = row.get(at) {
///             out.extend([("pick", at + 2, number), ("skip", at + 1, 0)]);
///         }
///     },
///     |_| true,
/// );
/// let report = Search::new(&picking).run(DynamicProgramming)?;
/// assert_eq!(report.solution().map(|best| best.reward()), Some(2 + 9 + 1));
/// assert_eq!(report.stats.expanded, 7);
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DynamicProgramming;

impl<P: SearchProblem> Strategy<P> for DynamicProgramming {
    fn name(&self) -> String {
        "dynamic-programming".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let (mut run, mut has_handed_over) = (memoised(problem, false, limits), false);
        let mut held_before = None;
        let run = Run::new(move |monitor| {
            let held_before = *held_before.get_or_insert(monitor.tracker.meter.memory.held());
            match run.resume(monitor) {
                Err(Halt::Stopped(Stop::Incomplete)) if !has_handed_over => {
                    run = AStar.begin(problem, monitor.limits())?;
                    has_handed_over = true;
                    monitor.tracker.meter.release_to(held_before);
                    run.resume(monitor)
                }
                result => result,
            }
        });
        Ok(run.maximising())
    }
}

/// The run stops with [`Stop::Incomplete`] if the problem does not suit it.
pub(super) fn memoised<'p, P: SearchProblem>(
    problem: &'p P,
    may_forget: bool,
    limits: &Limits,
) -> Run<'p, P> {
    let space = indexed(problem);
    let mut search = Memoised::new(space.index.as_ref(), may_forget, limits);
    let mut pace = ReportPace::default();
    let run = Run::new(move |monitor| {
        let event = search.run(&space, &mut monitor.tracker);
        let (expanded, most_steps) = (monitor.tracker.meter.expanded, monitor.limits().depth);
        monitor.hints.is_tree = search.seems_to_be_tree();
        let is_finished = match event {
            Ok(Event::Unsuited) => return Err(Stop::Incomplete.into()),
            Ok(Event::Finished) => true,
            Err(Halt::Stopped(_)) if pace.is_due(expanded) => false,
            Err(halt) => return Err(halt),
        };
        let is_wanted = |&(total, _): &_| is_finished || monitor.is_improvement(total);
        let best = search.best_total().filter(is_wanted);
        let best = best.map(|(_, shared)| search.solution(problem, shared)).transpose()?;
        pace.note(expanded, search.depth() + best.as_ref().map_or(0, |best| best.len()));
        let Some(best) = best else { return event.map(|_| None) };
        // A path through finished states may be longer than the search's own path ever was.
        if most_steps.is_some_and(|most| best.len() > most) {
            return event.and(Err(Stop::Incomplete.into()));
        }
        monitor.offer(&best);
        event?;
        Ok(Some(monitor.confirmed(problem, best)?.with_guarantee(Guarantee::optimal::<P::Cost>())))
    });
    run.maximising()
}
