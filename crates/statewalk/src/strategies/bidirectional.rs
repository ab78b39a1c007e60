//! Dijkstra's algorithm from both ends.

use std::hash::Hash;

use crate::engine::Cutoffs;
use crate::engine::best_first::{BestFirst, UniformCost};
use crate::limits::Tracker;
use crate::problem::{Reversed, Space, if_present, indexed};
use crate::solution::Retrace;
use crate::storage::Id;
use crate::{Cost, Error, Guarantee, Halt, Limits, Run, SearchProblem, Stop, Strategy};

/// Bidirectional search: finds a cheapest solution by searching from the starts and from the goals
/// until they meet. It needs [`SearchProblem::backward`], and does not ask the heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bidirectional;

impl<P: SearchProblem> Strategy<P> for Bidirectional {
    fn name(&self) -> String {
        "bidirectional".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        if_present(problem.backward(), |_| from_both_ends(problem, limits))
            .ok_or_else(Error::needs_backward)
    }
}

fn from_both_ends<'p, P: SearchProblem>(problem: &'p P, limits: &Limits) -> Run<'p, P> {
    let Some(reversed) = Reversed::new(problem, true) else {
        return Run::new(|_| Ok(None));
    };
    let (ahead, index) = (indexed(problem), problem.index());
    let new_side = || BestFirst::new(&ahead, UniformCost, limits);
    let (mut forward, mut backward) = (new_side(), new_side());
    let mut meeting = Meeting { best: None, cutoffs: Cutoffs::new(limits) };
    Run::new(move |monitor| {
        let (tracker, behind) = (&mut monitor.tracker, (&reversed, index.as_ref()));
        // The cutoffs of the side that ran out of states, if one did.
        let exhausted = loop {
            let Some(next_ahead) = forward.select(&ahead, &mut tracker.meter)? else {
                break Some(&forward.cutoffs);
            };
            let Some(next_behind) = backward.select(&behind, &mut tracker.meter)? else {
                break Some(&backward.cutoffs);
            };
            // No solution that is still to be found costs less than this.
            let bound = forward.tree.g(next_ahead).checked_add(backward.tree.g(next_behind));
            if meeting.best.as_ref().is_some_and(|best| bound.is_none_or(|bound| bound >= best.0)) {
                break None;
            }
            if forward.tree.nodes.len() <= backward.tree.nodes.len() {
                meeting.expand(&ahead, &mut forward, next_ahead, &backward, tracker)?;
            } else {
                meeting.expand(&behind, &mut backward, next_behind, &forward, tracker)?;
            }
        };
        let Some((cost, middle)) = &meeting.best else {
            meeting.cutoffs.conclude::<()>()?;
            return exhausted.map_or(Ok(None), Cutoffs::conclude);
        };
        let [mut path, rest] = [&forward.tree, &backward.tree].map(|tree| {
            let id = tree.nodes.find(&ahead, middle);
            Vec::from_iter(id.into_iter().flat_map(|id| tree.ancestors(id)).cloned())
        });
        path.reverse();
        path.extend(rest.into_iter().skip(1));
        if path.len() - 1 > meeting.cutoffs.depth_limit {
            return Err(Stop::DepthLimit(meeting.cutoffs.depth_limit).into());
        }
        let mut retrace = Retrace::from_path(problem, path)?;
        if tracker.meter.is_resumed {
            retrace.expect_cost(*cost, true);
        }
        let solution = retrace.into_solution(problem)?;
        let beatable = forward.cutoffs.might_beat(*cost) || backward.cutoffs.might_beat(*cost);
        Ok(Some(if beatable { solution } else { solution.with_guarantee(Guarantee::Cheapest) }))
    })
}

struct Meeting<S, C> {
    /// The cost of the cheapest solution seen, and a state on it that both sides know.
    best: Option<(C, S)>,
    cutoffs: Cutoffs<C>,
}

impl<S: Clone + Eq + Hash, C: Cost> Meeting<S, C> {
    /// Expands `id` on one side, and looks for its state on the other.
    fn expand(
        &mut self,
        space: &impl Space<S, Cost = C>,
        side: &mut BestFirst<S, C, UniformCost>,
        id: Id,
        other: &BestFirst<S, C, UniformCost>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        side.expand(space, id, tracker, &mut ())?;
        let (side, other) = (&side.tree, &other.tree);
        tracker.meter.note_stored(side.nodes.len() + other.nodes.len());
        if let Some(met) = other.nodes.find(space, side.state(id))
            && let Some(cost) = self.cutoffs.add_step(side.g(id), other.g(met))
            && self.best.as_ref().is_none_or(|best| cost < best.0)
        {
            self.best = Some((cost, side.state(id).clone()));
        }
        Ok(())
    }
}
