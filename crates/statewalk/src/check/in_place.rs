//! Checks the promise of `in_place` that no path returns to a state.

use super::{Checker, Fault};
use crate::explicit_graph::Adjacency;
use crate::limits::Meter;
use crate::{SearchProblem, Stop};

impl<P: SearchProblem> Checker<'_, P> {
    pub(super) fn check_acyclic(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (problem, states) = (self.problem, self.graph.states());
        // A search goes on from a goal only for rewards, and never from a dead end.
        let goes_on = |id| {
            let state = &states[id as usize];
            !problem.is_dead_end(state)
                && (crate::cost::maximises::<P::Cost>() || !problem.is_goal(state))
        };
        let cycle = Adjacency::forward(&self.graph, meter)?.find_cycle(&goes_on, meter)?;
        if let Some(&first) = cycle.iter().min() {
            let steps = if cycle.len() == 1 {
                "one step".to_owned()
            } else {
                format!("{} steps", cycle.len())
            };
            self.note(
                Fault::InPlace,
                first,
                format_args!("a path returns to this state after {steps}"),
            );
        }
        Ok(())
    }
}
