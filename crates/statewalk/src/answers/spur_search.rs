//! A* on a [`Spur`], an expansion at a time.
//!
//! Where the spur counts steps, one state has many labels. A label is *dominated*, and is not
//! expanded, if its state was already expanded after fewer steps at a low enough cost.

use super::spur::Spur;
use crate::cost::rounding::Sum;
use crate::engine::best_first::{BestFirst, best_first};
use crate::search::{Retrace, Watch};
use crate::storage::{HashMap, Id};
use crate::strategies::AStar;
use crate::{Halt, Limits, SearchProblem, SolutionOf, StateIndex};

/// A state's entry in `expanded`, with its share of the map's spare room.
const ENTRY_BYTES: usize = 160;

pub(super) struct SpurSearch<'s, P: SearchProblem, I> {
    spur: &'s Spur<'s, P>,
    pub astar: BestFirst<&'s Spur<'s, P>, I, AStar>,
    /// With the cost of a cheapest solution, labels that may lead to a tie with it are kept.
    pub keeps_ties_with: Option<Sum<P::Cost>>,
    /// For each state, its labels that were expanded.
    expanded: HashMap<P::State, Vec<Id>>,
}

pub(super) fn spur_search<'s, P: SearchProblem>(
    spur: &'s Spur<'s, P>,
    limits: &Limits,
) -> SpurSearch<'s, P, impl StateIndex<(P::State, u32)> + use<'s, P>> {
    let astar = best_first(spur, limits, AStar);
    SpurSearch { spur, astar, keeps_ties_with: None, expanded: HashMap::default() }
}

impl<'s, P: SearchProblem, I: StateIndex<(P::State, u32)>> SpurSearch<'s, P, I> {
    /// The label that is next to be expanded, goal or not.
    pub fn peek(&mut self, watch: &mut Watch<'_, (P::State, u32)>) -> Result<Option<Id>, Halt> {
        while let Some(id) = self.astar.peek(watch)? {
            if !self.is_dominated(id) {
                return Ok(Some(id));
            }
            self.astar.skip(id);
        }
        Ok(None)
    }

    fn is_dominated(&self, id: Id) -> bool {
        let ((state, steps), g) = (self.astar.state(id), self.astar.cost(id));
        let dominates = |&other: &Id| {
            let other_g = self.astar.cost(other);
            self.astar.state(other).1 < *steps
                && self.keeps_ties_with.map_or(other_g <= g, |total| !total.allows(other_g, g))
        };
        // A path with more steps than there are states has a loop, which may cost nothing.
        self.spur.counts_steps
            && (*steps as usize > self.expanded.len()
                || self.expanded.get(state).is_some_and(|labels| labels.iter().any(dominates)))
    }

    pub fn is_goal(&self, id: Id) -> bool {
        self.spur.is_goal(self.astar.state(id))
    }

    /// Expands the label that `peek` gave.
    pub fn step(&mut self, id: Id, watch: &mut Watch<'_, (P::State, u32)>) -> Result<(), Halt> {
        if self.spur.counts_steps {
            let label = self.astar.state(id);
            watch
                .meter
                .memory
                .claim(ENTRY_BYTES + 3 * size_of_val(label) + self.spur.heap_bytes(label))?;
            self.expanded.entry(label.0.clone()).or_default().push(id);
        }
        self.astar.step(id, watch)
    }

    pub fn solution(
        &self,
        goal: Id,
        watch: &mut Watch<'_, (P::State, u32)>,
    ) -> Result<SolutionOf<Spur<'s, P>>, Halt> {
        let mut retrace = Retrace::backwards(self.spur, self.astar.ancestry(goal))?;
        Ok(self.spur.vouch_for(retrace.resume(self.spur, &mut watch.meter)?)?)
    }
}
