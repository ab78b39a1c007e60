//! A* on a [`Spur`], an expansion at a time.
//!
//! Where the spur counts steps, one state has many labels. A label is *dominated*, and is not
//! expanded, if its state was already expanded after fewer steps at a low enough cost.
//!
//! A loop that costs nothing would make labels up to the depth limit, however large that is. But a
//! label with more steps than there are expanded states has so far been reached only by paths with
//! loops. It *waits* until another state is expanded, which may bring a path without one.

use super::spur::{ByState, Label, Spur};
use crate::cost::rounding::Sum;
use crate::engine::EdgeRecorder;
use crate::engine::best_first::BestFirst;
use crate::hash::HashMap;
use crate::limits::Tracker;
use crate::problem::unindexed;
use crate::solution::Retrace;
use crate::storage::Id;
use crate::strategies::AStar;
use crate::{Halt, Limits, SearchProblem, SolutionOf, StateIndex};

/// A state's entry in `expanded`, with its share of the map's spare room.
const ENTRY_BYTES: usize = 160;

pub(super) struct SpurSearch<'s, P: SearchProblem, I> {
    pub spur: Spur<'s, P>,
    index: Option<I>,
    pub astar: BestFirst<Label<P::State>, Sum<P::Cost>, AStar>,
    /// With the cost of a cheapest solution, labels that may lead to a tie with it are kept.
    pub keeps_ties_with: Option<Sum<P::Cost>>,
    /// For each state, its labels that were expanded.
    expanded: HashMap<P::State, Vec<Id>>,
    waiting: Vec<Id>,
}

pub(super) fn spur_search<'s, P: SearchProblem>(
    spur: Spur<'s, P>,
    limits: &Limits,
) -> SpurSearch<'s, P, impl StateIndex<Label<P::State>> + use<'s, P>> {
    let index = spur.problem.index().filter(|_| !spur.counts_steps).map(ByState);
    let astar = BestFirst::new(&(&spur, index.as_ref()), AStar, limits);
    let (expanded, waiting) = (HashMap::default(), Vec::new());
    SpurSearch { spur, index, astar, keeps_ties_with: None, expanded, waiting }
}

impl<'s, P: SearchProblem, I: StateIndex<Label<P::State>>> SpurSearch<'s, P, I> {
    /// Begins again, and counts steps from now on.
    pub fn restart_by_steps(&mut self, limits: &Limits) {
        (self.spur.counts_steps, self.index) = (true, None);
        (self.expanded, self.waiting) = (HashMap::default(), Vec::new());
        self.astar = BestFirst::new(&unindexed(&self.spur), AStar, limits);
    }

    pub fn find(&self, label: &Label<P::State>) -> Option<Id> {
        self.astar.tree.nodes.find(&(&self.spur, self.index.as_ref()), label)
    }

    /// The label that is next to be expanded, goal or not.
    pub fn select(
        &mut self,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<Option<Id>, Halt> {
        while let Some(id) =
            self.astar.select(&(&self.spur, self.index.as_ref()), &mut tracker.meter)?
        {
            if self.astar.tree.state(id).1 as usize > self.expanded.len() {
                tracker.meter.memory.reserve(&mut self.waiting, 1)?;
                self.waiting.push(id);
            } else if !self.is_dominated(id) {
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
        self.spur.counts_steps
            && self.expanded.get(state).is_some_and(|labels| labels.iter().any(dominates))
    }

    pub fn f(&self, id: Id) -> Result<Sum<P::Cost>, crate::Error> {
        self.astar.tree.f(&self.spur, id)
    }

    pub fn is_goal(&self, id: Id) -> bool {
        self.spur.is_goal(self.astar.tree.state(id))
    }

    /// Expands labels up to the next goal, or fewer, without a look at each.
    pub fn expand_quickly(
        &mut self,
        tracker: &mut Tracker<'_, Label<P::State>>,
        edges: &mut impl EdgeRecorder<(), Sum<P::Cost>>,
    ) -> Result<(), Halt> {
        if self.spur.counts_steps {
            return Ok(());
        }
        self.astar.expand_quickly(&(&self.spur, self.index.as_ref()), tracker, &mut (), edges)
    }

    /// Expands the label that `select` gave.
    #[inline(never)]
    pub fn expand(
        &mut self,
        id: Id,
        tracker: &mut Tracker<'_, Label<P::State>>,
        edges: &mut impl EdgeRecorder<(), Sum<P::Cost>>,
    ) -> Result<(), Halt> {
        if self.spur.counts_steps {
            let label = self.astar.tree.state(id);
            tracker
                .meter
                .memory
                .claim(ENTRY_BYTES + 3 * size_of_val(label) + self.spur.heap_bytes(label))?;
            let labels = self.expanded.entry(label.0.clone()).or_default();
            labels.push(id);
            if labels.len() == 1 {
                for waiting in std::mem::take(&mut self.waiting) {
                    self.astar.reopen(&unindexed(&self.spur), waiting, &mut tracker.meter)?;
                }
            }
        }
        self.astar.expand(&(&self.spur, self.index.as_ref()), id, tracker, edges)
    }

    pub fn solution(&self, goal: Id) -> Result<SolutionOf<Spur<'s, P>>, Halt> {
        let retrace = Retrace::from_ancestors(&self.spur, self.astar.tree.ancestors(goal))?;
        Ok(self.spur.vouch_for(retrace.into_solution(&self.spur)?)?)
    }
}
