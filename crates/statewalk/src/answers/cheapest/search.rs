//! A* that goes on after its first goal, until every label whose f ties with that is closed.

use super::build::build;
use super::ties::{Ties, TiesOf};
use crate::answers::arrivals::Arrivals;
use crate::answers::spur::{Label, Spur, with_cost_type};
use crate::answers::spur_search::{SpurSearch, spur_search};
use crate::cost::rounding::{Sum, is_below_estimate};
use crate::limits::{Meter, Tracker};
use crate::problem::all_starts;
use crate::storage::Id;
use crate::{Cost, Error, Guarantee, Halt, Limits, SearchProblem, StateIndex, Stop};

/// Whether a graph has all the cheapest solutions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Whole,
    /// The search paused, and can find more.
    SoFar,
    Stopped(Stop),
}

impl Extent {
    pub fn stop(self) -> Option<Stop> {
        if let Self::Stopped(stop) = self { Some(stop) } else { None }
    }
}

pub(super) struct TieSearch<'p, P: SearchProblem, I> {
    search: SpurSearch<'p, P, I>,
    arrivals: Arrivals<P::Cost>,
    /// The goals that tie, in the order of their selection.
    goals: Vec<Id>,
    cheapest: Option<Sum<P::Cost>>,
    held_before_search: usize,
    held_before_graph: Option<usize>,
}

pub(super) fn tie_search<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
) -> TieSearch<'p, P, impl StateIndex<Label<P::State>> + use<'p, P>> {
    let starts = Vec::from_iter(all_starts(problem));
    let spur = Spur { problem, starts, numbers: None, passed: 0, barred: &[], counts_steps: false };
    let (search, arrivals) = (spur_search(spur, limits), Arrivals::new());
    TieSearch {
        search,
        arrivals,
        goals: Vec::new(),
        cheapest: None,
        held_before_search: 0,
        held_before_graph: None,
    }
}

impl<P: SearchProblem, I: StateIndex<Label<P::State>>> TieSearch<'_, P, I> {
    /// Searches on, and returns the graph of the cheapest solutions so far. It pauses once it has a
    /// solution and `until` states are expanded.
    #[inline(never)]
    pub fn advance(
        &mut self,
        until: u64,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(TiesOf<P>, Extent), Error> {
        match tracker.with_labels(|tracker| self.find_graph(until, tracker)) {
            Ok(found) => Ok(found),
            Err(halt) => match with_cost_type::<P::Cost>(halt) {
                Halt::Stopped(stop) => Ok((Ties::empty(), Extent::Stopped(stop))),
                Halt::Failed(error) => Err(error),
            },
        }
    }

    /// Call this when the graph that `advance` gave is dropped.
    pub fn release_graph(&mut self, meter: &mut Meter) {
        if let Some(held) = self.held_before_graph.take() {
            meter.memory.release_to(held);
        }
    }

    fn find_graph(
        &mut self,
        until: u64,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<(TiesOf<P>, Extent), Halt> {
        let extent = self.close_ties(until, tracker)?;
        if !self.is_cut() {
            let ties = self.graph(&mut tracker.meter)?;
            let fits = match tracker.meter.limits.depth {
                Some(limit) => ties.most_steps(&mut tracker.meter)? <= limit,
                None => true,
            };
            if fits {
                return Ok((ties, extent));
            }
        }
        // The depth limit matters, so steps must be counted. One search finds the cost of the
        // cheapest solution within the limit, and a second, which knows that, keeps its ties.
        let Some(limit) = tracker.meter.limits.depth else {
            return self
                .search
                .astar
                .tree
                .cutoffs
                .conclude::<()>()
                .map(|_| (Ties::empty(), extent));
        };
        self.restart(None, tracker);
        self.close_ties(0, tracker)?;
        let Some(cheapest) = self.cheapest else {
            return self
                .search
                .astar
                .tree
                .cutoffs
                .conclude::<()>()
                .map(|_| (Ties::empty(), extent));
        };
        self.restart(Some(cheapest), tracker);
        let extent = match self.close_ties(u64::MAX, tracker)? {
            Extent::Whole if self.is_cut() => Extent::Stopped(Stop::DepthLimit(limit)),
            extent => extent,
        };
        let cutoffs = &self.search.astar.tree.cutoffs;
        if cutoffs.has_cut(|_| false) {
            cutoffs.conclude::<()>()?;
        }
        let is_beaten = cutoffs.has_cut(|least| !least.ties_with(cheapest));
        let guarantee = if is_beaten { Guarantee::Nothing } else { Guarantee::Cheapest };
        Ok((
            Ties { guarantee, depth_limit: Some(limit), ..self.graph(&mut tracker.meter)? },
            extent,
        ))
    }

    /// Whether a path was cut off that might tie, or any at all if there is no solution.
    fn is_cut(&self) -> bool {
        let cutoffs = &self.search.astar.tree.cutoffs;
        match self.cheapest {
            Some(cheapest) => cutoffs.has_cut(|least| cheapest.ties_with(least)),
            None => cutoffs.conclude::<()>().is_err(),
        }
    }

    fn restart(
        &mut self,
        cheapest: Option<Sum<P::Cost>>,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) {
        self.search.restart_by_steps(&tracker.meter.limits);
        self.search.keeps_ties_with = cheapest;
        self.cheapest = cheapest;
        self.arrivals = Arrivals::new();
        self.goals = Vec::new();
        self.held_before_graph = None;
        tracker.meter.release_to(self.held_before_search);
    }

    fn close_ties(
        &mut self,
        pause_at: u64,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<Extent, Halt> {
        if self.search.astar.tree.nodes.len() == 0 {
            self.held_before_search = tracker.meter.memory.held();
        }
        let mut goes_on = false;
        loop {
            // Once a solution is known, each label is held against its cost.
            let expanded = tracker.meter.expanded;
            let until =
                if self.cheapest.is_some() { expanded + u64::from(goes_on) } else { u64::MAX };
            let id = match self.search.expand_until(until, Some(&mut self.arrivals), tracker) {
                Ok(Some(id)) => id,
                Ok(None) => return Ok(Extent::Whole),
                // This limit leaves the time and memory to give what was found.
                Err(Halt::Stopped(stop @ Stop::NodeLimit(_))) if self.cheapest.is_some() => {
                    return Ok(Extent::Stopped(stop));
                }
                Err(halt) => return Err(halt),
            };
            if let Some(cheapest) = self.cheapest {
                if !cheapest.ties_with(self.search.f(id)?) {
                    return Ok(Extent::Whole);
                }
                if tracker.meter.expanded >= pause_at {
                    return Ok(Extent::SoFar);
                }
            }
            goes_on = !self.search.is_goal(id);
            if !goes_on {
                self.close_goal(id, tracker)?;
            }
        }
    }

    fn close_goal(
        &mut self,
        goal: Id,
        tracker: &mut Tracker<'_, Label<P::State>>,
    ) -> Result<(), Halt> {
        let g = self.search.astar.tree.g(goal);
        match self.cheapest {
            None => self.cheapest = Some(self.search.solution(goal)?.cost()),
            Some(cheapest) if is_below_estimate(g, cheapest, 0) => {
                return Err(Error::Overestimate.into());
            }
            Some(_) => {}
        }
        tracker.meter.memory.reserve(&mut self.goals, 1)?;
        self.goals.push(goal);
        self.search.astar.tree.close(goal);
        Ok(tracker.meter.pulse()?)
    }

    fn graph(&mut self, meter: &mut Meter) -> Result<TiesOf<P>, Halt> {
        let Some(cheapest) = self.cheapest else { return Ok(Ties::empty()) };
        self.held_before_graph = Some(meter.memory.held());
        let tree = &self.search.astar.tree;
        let ties = |from, rest| {
            tree.g(from).checked_add(rest).is_some_and(|total| cheapest.ties_with(total))
        };
        let labels = self.arrivals.walk_back(&self.goals, ties, meter)?;
        build(&self.search, cheapest, &labels, meter)
    }
}
