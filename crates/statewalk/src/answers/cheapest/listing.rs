//! Lists cheapest solutions before all of them are known.
//!
//! There may be no end to the states that tie, and the user may want only a few solutions. So the
//! search runs in rounds of growing length. After each, the paths of the graph so far are listed,
//! except those that lie wholly in the graph of the round before.

use super::search::{Extent, TieSearch, tie_search};
use super::ties::{Ties, TiesOf};
use super::walk::Walk;
use crate::answers::spur::Label;
use crate::hash::HashSet;
use crate::limits::{Meter, Tracker};
use crate::solution::Draft;
use crate::{Halt, Limits, RunResult, SearchProblem, StateIndex, Stop};

/// The first round ends at the first solution. Each later one multiplies the expansions by this.
const GROWTH: u64 = 4;
const LEAST_EXPANSIONS: u64 = 1024;
/// In place of a step's position, marks a start that is itself a goal.
const NO_STEP: u32 = u32::MAX;

pub(in crate::answers) struct Listing<'p, P: SearchProblem, I> {
    problem: &'p P,
    search: TieSearch<'p, P, I>,
    ties: TiesOf<P>,
    extent: Extent,
    /// The number of expansions at which the next round ends.
    until: u64,
    walk: Walk<P::Cost>,
    /// The steps of the round before, each as its state and its position among the successors.
    old_steps: HashSet<(P::State, u32)>,
    draft: Draft<P::Action, P::State, P::Cost>,
}

pub(in crate::answers) fn listing<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
) -> Listing<'p, P, impl StateIndex<Label<P::State>> + use<'p, P>> {
    let (search, ties) = (tie_search(problem, limits), Ties::empty());
    let (walk, old_steps) = (Walk::new(&ties), HashSet::default());
    Listing {
        problem,
        search,
        ties,
        extent: Extent::SoFar,
        until: 0,
        walk,
        old_steps,
        draft: Draft::new(),
    }
}

impl<P: SearchProblem, I: StateIndex<Label<P::State>>> Listing<'_, P, I> {
    pub fn next_solution(&mut self, tracker: &mut Tracker<'_, P::State>) -> RunResult<P> {
        loop {
            if self.walk.next_solution(&self.ties, &mut tracker.meter)? {
                return Ok(Some(self.walk.solution(&self.ties, &mut self.draft)));
            }
            match self.extent {
                Extent::Whole => return Ok(None),
                Extent::Stopped(stop) => return Err(stop.into()),
                Extent::SoFar => self.next_round(tracker)?,
            }
        }
    }

    fn next_round(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<(), Halt> {
        let old = std::mem::replace(&mut self.ties, Ties::empty());
        let goals = old.starts.iter().filter(|&&start| old.graph[start].is_goal);
        let steps = old.graph.raw_edges().iter().map(|step| (step.source(), step.weight.position));
        let mut bytes = 0;
        for (from, position) in steps.chain(goals.map(|&start| (start, NO_STEP))) {
            let state = &old.graph[from].state;
            if self.old_steps.insert((state.clone(), position)) {
                bytes += 3 * size_of::<(P::State, u32)>() + self.problem.heap_bytes(state);
            }
            tracker.meter.pulse()?;
        }
        drop(old);
        self.search.release_graph(&mut tracker.meter);
        tracker.meter.memory.claim(bytes)?;
        (self.ties, self.extent) = self.search.advance(self.until, tracker)?;
        self.until = tracker.meter.expanded.saturating_mul(GROWTH).max(LEAST_EXPANSIONS);
        self.walk = Walk::new(&self.ties);
        Ok(self.mark_old(&mut tracker.meter)?)
    }

    /// Marks what the rounds before have listed, so that the walk leaves it out.
    fn mark_old(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Ties { graph, components, starts, .. } = &mut self.ties;
        let is_new =
            |state: &P::State, position| !self.old_steps.contains(&(state.clone(), position));
        for component in components.iter() {
            let mut leads_to_new = false;
            component.iter().for_each(|&vertex| graph[vertex].leads_to_new = false);
            for &vertex in component {
                let mut steps = graph.neighbors(vertex).detach();
                while let Some((step, next)) = steps.next(graph) {
                    graph[step].is_new = is_new(&graph[vertex].state, graph[step].position);
                    leads_to_new |= graph[step].is_new || graph[next].leads_to_new;
                    meter.pulse()?;
                }
            }
            component.iter().for_each(|&vertex| graph[vertex].leads_to_new = leads_to_new);
        }
        for &start in starts.iter() {
            let start = &mut graph[start];
            start.leads_to_new |= start.is_goal && is_new(&start.state, NO_STEP);
        }
        Ok(())
    }
}
