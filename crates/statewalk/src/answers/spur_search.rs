//! A* on a [`Spur`].
//!
//! Where the spur counts steps, one state has many labels. A label is *dominated*, and is not
//! expanded, if its state was already expanded after fewer steps at a low enough cost.
//!
//! A loop that costs nothing would make labels up to the depth limit, however large that is. But a
//! label with more steps than there are expanded states has so far been reached only by paths with
//! loops. It *waits* until another state is expanded, which may bring a path without one.

use super::arrivals::Arrivals;
use super::spur::{ByState, Label, Spur};
use crate::cost::rounding::Sum;
use crate::engine::best_first::policies::Depths;
use crate::engine::best_first::{Arrival, BestFirst, Event, Order, Policy, TreeOf, Verdict};
use crate::hash::HashMap;
use crate::limits::{Meter, Tracker};
use crate::problem::{BatchOf, NO_PARENT, Space};
use crate::scratch::Reused;
use crate::storage::Id;
use crate::{Cost, Error, Halt, Limits, SearchProblem, SolutionOf, StateIndex, Stop};

/// A state's entry in `expanded`, with its share of the map's spare room.
const ENTRY_BYTES: usize = 160;

type LabelSearch<A, S, C> = BestFirst<(u32, A), Label<S>, Sum<C>>;

pub(super) struct SpurSearch<'s, P: SearchProblem, I> {
    pub spur: Spur<'s, P>,
    index: Option<I>,
    pub astar: Reused<LabelSearch<P::Action, P::State, P::Cost>>,
    depths: Option<Box<Depths>>,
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
    let astar = BestFirst::new(index.as_ref(), Order::F, limits);
    let depths = Depths::if_needed(limits, None);
    let (expanded, waiting) = (HashMap::default(), Vec::new());
    SpurSearch { spur, index, astar, depths, keeps_ties_with: None, expanded, waiting }
}

impl<'s, P: SearchProblem, I: StateIndex<Label<P::State>>> SpurSearch<'s, P, I> {
    /// Begins again, and counts steps from now on.
    pub fn restart_by_steps(&mut self, limits: &Limits) {
        self.spur.counts_steps = true;
        self.index = None;
        self.expanded.clear();
        self.waiting.clear();
        self.astar.restart(self.index.as_ref(), Order::F, limits);
        self.depths = Depths::if_needed(limits, None);
    }

    pub fn find(&self, label: &Label<P::State>) -> Option<Id> {
        self.astar.tree.nodes.find(self.index.as_ref(), label)
    }

    /// Expands labels until the meter has counted `until` expansions, or a goal is selected. Returns
    /// the label that is then next, or `None` if there is none. It tells `arrivals` of every step.
    pub fn expand_until(
        &mut self,
        until: u64,
        mut arrivals: Option<&mut Arrivals<P::Cost>>,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<Option<Id>, Halt> {
        // Labels that count steps are looked at one by one.
        let mut approved = None;
        loop {
            let mut policy = SpurPolicy {
                until: if self.spur.counts_steps { 0 } else { until },
                approved,
                arrivals: arrivals.as_deref_mut(),
                depths: &mut self.depths,
                latest_step: Cost::ZERO,
            };
            let space = Space { problem: &self.spur, index: self.index.as_ref() };
            let (Event::Goal(id) | Event::Held(id)) =
                self.astar.run(&space, &mut policy, tracker)?
            else {
                return Ok(None);
            };
            approved = None;
            if !self.spur.counts_steps {
                return Ok(Some(id));
            } else if self.astar.tree.state(id).1 as usize > self.expanded.len() {
                tracker.meter.memory.reserve(&mut self.waiting, 1)?;
                self.waiting.push(id);
                self.astar.tree.close(id);
            } else if self.is_dominated(id) {
                self.astar.tree.close(id);
            } else if self.is_goal(id) || tracker.meter.expanded >= until {
                return Ok(Some(id));
            } else {
                self.note_expansion(id, &mut tracker.meter)?;
                approved = Some(id);
            }
        }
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

    pub fn f(&self, id: Id) -> Result<Sum<P::Cost>, Error> {
        self.astar.tree.f(&self.spur, id)
    }

    pub fn is_goal(&self, id: Id) -> bool {
        self.spur.is_goal(self.astar.tree.state(id))
    }

    fn note_expansion(&mut self, id: Id, meter: &mut Meter) -> Result<(), Halt> {
        let label = self.astar.tree.state(id);
        meter.memory.claim(ENTRY_BYTES + 3 * size_of_val(label) + self.spur.heap_bytes(label))?;
        let labels = self.expanded.entry(label.0.clone()).or_default();
        labels.push(id);
        if labels.len() == 1 {
            for waiting in std::mem::take(&mut self.waiting) {
                self.astar.reopen(&self.spur, waiting, meter)?;
            }
        }
        Ok(())
    }

    pub fn solution(&self, goal: Id) -> Result<SolutionOf<Spur<'s, P>>, Halt> {
        Ok(self.spur.vouch_for(self.astar.solution(&self.spur, goal)?)?)
    }
}

struct SpurPolicy<'y, C> {
    /// From this number of expansions on, it holds the search at any label but the `approved` one.
    until: u64,
    approved: Option<Id>,
    arrivals: Option<&'y mut Arrivals<C>>,
    depths: &'y mut Option<Box<Depths>>,
    /// The cost of the last step of the latest path that was kept.
    latest_step: C,
}

impl<C: Cost, P: SearchProblem<Cost = Sum<C>>> Policy<P> for SpurPolicy<'_, C> {
    fn reviews_paths(&self, _: &P) -> bool {
        self.arrivals.is_some()
    }

    #[inline]
    fn judge(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        if self.approved.take() != Some(id) && meter.expanded >= self.until {
            return Ok(Verdict::Hold);
        }
        self.depths.judge(problem, tree, id, meter)
    }

    #[inline]
    fn prepare(&mut self, problem: &P, batch: &BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
        if let Some(arrivals) = &mut self.arrivals {
            arrivals.reserve(batch.offered(), meter)?;
        }
        self.depths.prepare(problem, batch, meter)
    }

    #[inline(always)]
    fn review(
        &mut self,
        _: &P,
        _: &mut TreeOf<P>,
        arrival: &mut Arrival<'_, P::State, P::Cost>,
        _: &mut Meter,
    ) -> Result<(), Error> {
        self.latest_step = arrival.step.rounded();
        if let (Some(arrivals), Some(known), false) =
            (&mut self.arrivals, arrival.known, arrival.is_kept)
        {
            arrivals.record(arrival.parent, known, self.latest_step);
        }
        Ok(())
    }

    #[inline(always)]
    fn queue(
        &mut self,
        problem: &P,
        tree: &TreeOf<P>,
        id: Id,
        rank: (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        if let Some(arrivals) = &mut self.arrivals {
            arrivals.record(tree.parent(id).unwrap_or(NO_PARENT), id, self.latest_step);
        }
        self.depths.queue(problem, tree, id, rank)
    }
}
