//! Counts the cheapest solutions. A* finds the steps that they may take, and `tied_paths` counts
//! the paths over those.

use super::Count;
use super::spur::{Label, Spur, with_cost_type};
use super::spur_search::{SpurSearch, spur_search};
use super::tied_paths::{TiedSteps, Vertex};
use crate::cost::rounding::Sum;
use crate::hash::{HashMap, HashSet};
use crate::limits::{Meter, Tracker};
use crate::storage::Id;
use crate::{Cost, Halt, SearchProblem, StateIndex, Stop, for_each_successor, start_states};

/// A label's entries in the maps that merge it with the others of its state.
const LABEL_BYTES: usize = 48;

pub(super) fn count<P: SearchProblem>(
    problem: &P,
    tracker: &mut Tracker<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    tracker
        .with_labels(|tracker| count_on_labels(problem, tracker, count))
        .map_err(with_cost_type::<P::Cost>)
}

fn count_on_labels<P: SearchProblem>(
    problem: &P,
    tracker: &mut Tracker<'_, Label<P::State>>,
    count: &mut Count,
) -> Result<(), Halt> {
    let (starts, numbers) = (&start_states(problem), &HashMap::default());
    let spur =
        |counts_steps| Spur { problem, starts, numbers, passed: 0, barred: &[], counts_steps };
    let (by_state, by_steps) = (spur(false), spur(true));
    let (limits, held) = (tracker.meter.limits.clone(), tracker.meter.memory.held());
    let mut search = spur_search(&by_state, &limits);
    let mut cheapest = first_goal(&mut search, tracker)?;
    if close_ties(&mut search, cheapest, tracker)? {
        // The depth limit matters, so steps must be counted. One search finds the cost of the
        // cheapest solution within the limit, and a second, which knows that, keeps its ties.
        search = spur_search(&by_steps, &limits);
        tracker.meter.release_to(held);
        cheapest = first_goal(&mut search, tracker)?;
        if cheapest.is_some() {
            search = spur_search(&by_steps, &limits);
            tracker.meter.release_to(held);
            search.keeps_ties_with = cheapest;
        }
    }
    let is_cut = close_ties(&mut search, cheapest, tracker)?;
    let Some(cheapest) = cheapest else { return search.astar.cutoffs.conclude::<()>().map(drop) };
    let steps = tied_steps(&search, cheapest, &mut tracker.meter)?;
    let is_whole = steps.count_paths(limits.depth, &mut tracker.meter, count)?;
    limits
        .depth
        .filter(|_| is_cut || !is_whole)
        .map_or(Ok(()), |limit| Err(Stop::DepthLimit(limit).into()))
}

/// The cost of a cheapest solution.
fn first_goal<P: SearchProblem>(
    search: &mut SpurSearch<'_, P, impl StateIndex<Label<P::State>>>,
    tracker: &mut Tracker<'_, Label<P::State>>,
) -> Result<Option<Sum<P::Cost>>, Halt> {
    while let Some(id) = search.select(tracker)? {
        if search.is_goal(id) {
            return Ok(Some(search.solution(id, tracker)?.cost()));
        }
        search.expand(id, tracker)?;
    }
    Ok(None)
}

/// Closes every label whose f ties with `cheapest`. Returns whether the depth limit cut off any
/// such label, or any at all if there is no solution.
fn close_ties<P: SearchProblem>(
    search: &mut SpurSearch<'_, P, impl StateIndex<Label<P::State>>>,
    cheapest: Option<Sum<P::Cost>>,
    tracker: &mut Tracker<'_, Label<P::State>>,
) -> Result<bool, Halt> {
    let ties = |f| cheapest.is_none_or(|cheapest| cheapest.ties_with(f));
    while let Some(next) = search.select(tracker)?
        && ties(search.f(next)?)
    {
        match search.is_goal(next) {
            true => search.astar.tree.close(next),
            false => search.expand(next, tracker)?,
        }
    }
    Ok(search.astar.cutoffs.has_cut(ties))
}

/// The closed states, and each step between them that reaches its end at about the least cost.
fn tied_steps<P: SearchProblem>(
    SpurSearch { space, astar, .. }: &SpurSearch<'_, P, impl StateIndex<Label<P::State>>>,
    cheapest: Sum<P::Cost>,
    meter: &mut Meter,
) -> Result<TiedSteps<P::Cost>, Halt> {
    let (spur, tree, mut steps) = (space.0, &astar.tree, TiedSteps::new(cheapest));
    let (mut vertices, mut by_state) = (Vec::new(), HashMap::default());
    meter.memory.reserve(&mut vertices, tree.nodes.len())?;
    for (label, g) in tree.iter() {
        let vertex = Vertex { g, is_start: false, is_goal: spur.is_goal(label) };
        vertices.push(match by_state.get(&label.0) {
            Some(&known) => steps.lower(known, g),
            None => steps.add_vertex(vertex, meter)?,
        });
        if spur.counts_steps {
            meter.memory.claim(LABEL_BYTES)?;
            by_state.insert(&label.0, vertices[vertices.len() - 1]);
        }
        meter.pulse()?;
    }
    for start in spur.starts.iter().filter_map(|start| tree.nodes.find(space, &(start.clone(), 0)))
    {
        steps.mark_start(vertices[start as usize]);
    }
    let mut added = HashSet::default();
    for from in (0..tree.nodes.len() as Id).filter(|&id| tree.is_closed(id)) {
        let mut room = Ok(());
        for_each_successor(spur, tree.state(from), |(position, _), next, step| {
            let tail = vertices[from as usize];
            if let Some(to) = tree.nodes.find(space, &next).filter(|&to| tree.is_closed(to))
                && let Some(g) = tree.g(from).checked_add(step)
                && cheapest.allows(tree.g(to), g)
                && room.is_ok()
                && (!spur.counts_steps || added.insert((tail, position)))
            {
                room = steps.add_step(tail, vertices[to as usize], step, meter);
            }
        })?;
        room?;
        meter.pulse()?;
    }
    Ok(steps)
}
