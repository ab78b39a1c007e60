//! Dijkstra's algorithm from both ends.

use super::Dijkstra;
use crate::engine::Omissions;
use crate::engine::best_first::{BestFirst, best_first};
use crate::problem::Reversed;
use crate::search::{Retrace, Watch};
use crate::storage::Id;
use crate::{Cost, Error, Guarantee, Halt, Limits, Run, SearchProblem, StateIndex, Stop, Strategy};

/// Bidirectional search: finds a cheapest solution by searching from the starts and from the goals
/// until they meet. It needs [`SearchProblem::backward`], and does not ask the heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bidirectional;

impl<P: SearchProblem> Strategy<P> for Bidirectional {
    fn name(&self) -> String {
        "bidirectional".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let missing = || {
            Error::Needs("the goal states and predecessors (SearchProblem::backward)".to_owned())
        };
        problem.backward().ok_or_else(missing)?;
        let Some(reversed) = Reversed::new(problem, true) else {
            return Ok(Run::new(|_| Ok(None)));
        };
        let mut forward = best_first(problem, limits, Dijkstra);
        let mut backward = BestFirst::new(reversed, problem.index(), limits, Dijkstra);
        let mut meeting = Meeting { best: None, omissions: Omissions::new(limits) };
        let mut retrace = None;
        Ok(Run::new(move |monitor| {
            let watch = &mut monitor.watch;
            let exhausted = loop {
                let (ahead, behind) = (forward.peek(watch)?, backward.peek(watch)?);
                let Some(ahead) = ahead else { break Some(&forward.omissions) };
                let Some(behind) = behind else { break Some(&backward.omissions) };
                let reach = forward.cost(ahead).checked_add(backward.cost(behind));
                if meeting
                    .best
                    .as_ref()
                    .is_some_and(|best| reach.is_none_or(|reach| reach >= best.0))
                {
                    break None;
                }
                if forward.len() <= backward.len() {
                    meeting.advance(&mut forward, ahead, &backward, watch)?;
                } else {
                    meeting.advance(&mut backward, behind, &forward, watch)?;
                }
                watch.meter.note_stored(forward.len() + backward.len());
            };
            let Some((cost, middle)) = &meeting.best else {
                meeting.omissions.conclude::<()>()?;
                return exhausted.map_or(Ok(None), Omissions::conclude);
            };
            let retrace = match &mut retrace {
                Some(retrace) => retrace,
                None => {
                    let [ahead, behind] =
                        [forward.find(middle), backward.find(middle)].map(Option::into_iter);
                    let mut route: Vec<_> =
                        ahead.flat_map(|id| forward.ancestry(id)).cloned().collect();
                    route.reverse();
                    route.extend(behind.flat_map(|id| backward.ancestry(id)).skip(1).cloned());
                    if route.len() - 1 > meeting.omissions.depth_limit {
                        return Err(Stop::DepthLimit(meeting.omissions.depth_limit).into());
                    }
                    retrace.insert(Retrace::new(problem, route, true)?)
                }
            };
            let solution = retrace.resume(problem, &mut watch.meter)?;
            let beatable =
                forward.omissions.might_beat(*cost) || backward.omissions.might_beat(*cost);
            Ok(Some(if beatable { solution } else { solution.with_guarantee(Guarantee::Cheapest) }))
        }))
    }
}

struct Meeting<S, C> {
    /// The cost of the cheapest solution seen, and a state on it that both sides know.
    best: Option<(C, S)>,
    omissions: Omissions<C>,
}

impl<S: Clone, C: Cost> Meeting<S, C> {
    /// Expands `next` on one side, and looks for it on the other.
    fn advance(
        &mut self,
        side: &mut BestFirst<
            impl SearchProblem<State = S, Cost = C> + Copy,
            impl StateIndex<S>,
            Dijkstra,
        >,
        next: Id,
        other: &BestFirst<
            impl SearchProblem<State = S, Cost = C> + Copy,
            impl StateIndex<S>,
            Dijkstra,
        >,
        watch: &mut Watch<'_, S>,
    ) -> Result<(), Halt> {
        side.step(next, watch)?;
        if let Some(met) = other.find(side.state(next))
            && let Some(cost) = self.omissions.add_step(side.cost(next), other.cost(met))
            && self.best.as_ref().is_none_or(|best| cost < best.0)
        {
            self.best = Some((cost, side.state(next).clone()));
        }
        Ok(())
    }
}
