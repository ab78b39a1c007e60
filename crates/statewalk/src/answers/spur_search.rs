//! A* on a [`Spur`], an expansion at a time.
//!
//! Where the spur counts steps, one state has many labels. A label is *dominated*, and is not
//! expanded, if its state was already expanded after fewer steps at a low enough cost.

use super::spur::{Label, Spur};
use crate::cost::rounding::Sum;
use crate::engine::best_first::BestFirst;
use crate::hash::HashMap;
use crate::limits::Tracker;
use crate::problem::Space;
use crate::solution::Retrace;
use crate::storage::Id;
use crate::strategies::AStar;
use crate::{Halt, Limits, SearchProblem, SolutionOf, StateIndex};

/// A state's entry in `expanded`, with its share of the map's spare room.
const ENTRY_BYTES: usize = 160;

pub(super) struct SpurSearch<'s, P: SearchProblem, I> {
    pub space: (&'s Spur<'s, P>, Option<I>),
    pub astar: BestFirst<Label<P::State>, Sum<P::Cost>, AStar>,
    /// With the cost of a cheapest solution, labels that may lead to a tie with it are kept.
    pub keeps_ties_with: Option<Sum<P::Cost>>,
    /// For each state, its labels that were expanded.
    expanded: HashMap<P::State, Vec<Id>>,
}

pub(super) fn spur_search<'s, P: SearchProblem>(
    spur: &'s Spur<'s, P>,
    limits: &Limits,
) -> SpurSearch<'s, P, impl StateIndex<Label<P::State>> + use<'s, P>> {
    let space = (spur, spur.index());
    let astar = BestFirst::new(&space, AStar, limits);
    SpurSearch { space, astar, keeps_ties_with: None, expanded: HashMap::default() }
}

impl<'s, P: SearchProblem, I: StateIndex<Label<P::State>>> SpurSearch<'s, P, I> {
    /// The label that is next to be expanded, goal or not.
    pub fn select(
        &mut self,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<Option<Id>, Halt> {
        while let Some(id) = self.astar.select(&self.space, &mut tracker.meter)? {
            if !self.is_dominated(id) {
                return Ok(Some(id));
            }
            self.astar.tree.close(id);
        }
        Ok(None)
    }

    fn is_dominated(&self, id: Id) -> bool {
        let ((state, steps), g) = (self.astar.tree.state(id), self.astar.tree.g(id));
        let dominates = |&other: &Id| {
            let other_g = self.astar.tree.g(other);
            self.astar.tree.state(other).1 < *steps
                && self.keeps_ties_with.map_or(other_g <= g, |total| !total.allows(other_g, g))
        };
        // A path with more steps than there are states has a loop, which may cost nothing.
        self.space.problem().counts_steps
            && (*steps as usize > self.expanded.len()
                || self.expanded.get(state).is_some_and(|labels| labels.iter().any(dominates)))
    }

    pub fn f(&self, id: Id) -> Result<Sum<P::Cost>, crate::Error> {
        self.astar.tree.f(self.space.problem(), id)
    }

    pub fn is_goal(&self, id: Id) -> bool {
        self.space.problem().is_goal(self.astar.tree.state(id))
    }

    /// Expands the label that `select` gave.
    pub fn expand(
        &mut self,
        id: Id,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<(), Halt> {
        if self.space.problem().counts_steps {
            let label = self.astar.tree.state(id);
            tracker.meter.memory.claim(
                ENTRY_BYTES + 3 * size_of_val(label) + self.space.problem().heap_bytes(label),
            )?;
            self.expanded.entry(label.0.clone()).or_default().push(id);
        }
        self.astar.expand(&self.space, id, tracker)
    }

    pub fn solution(
        &self,
        goal: Id,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<SolutionOf<Spur<'s, P>>, Halt> {
        let mut retrace =
            Retrace::from_ancestors(self.space.problem(), self.astar.tree.ancestors(goal))?;
        Ok(self
            .space
            .problem()
            .vouch_for(retrace.resume(self.space.problem(), &mut tracker.meter)?)?)
    }
}
