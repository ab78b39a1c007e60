//! Counts the cheapest solutions. A* finds the steps that they may take, and `tied_paths` counts the
//! paths over those.

use super::Count;
use super::spur::{Label, Spur};
use super::spur_search::{SpurSearch, spur_search};
use super::tied_paths::{TiedSteps, Vertex};
use crate::cost::rounding::Sum;
use crate::search::{Meter, Watch};
use crate::storage::{HashMap, HashSet, Id};
use crate::{Halt, SearchProblem, StateIndex, Stop, for_each_successor, start_states};

/// A label's entries in the maps that merge it with the others of its state.
const LABEL_BYTES: usize = 48;

pub(super) fn count<P: SearchProblem>(
    problem: &P,
    watch: &mut Watch<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let (starts, numbers) = (start_states(problem), &HashMap::default());
    let mut whole = Spur { problem, starts, numbers, passed: 0, barred: &[], counts_steps: false };
    let counted = watch.lend(
        |(state, _): &Label<_>| state,
        |watch| {
            // Counting steps takes more labels, so it is done only where the depth limit matters.
            let held = watch.meter.memory.held();
            if !count_in(&whole, None, watch, count)? {
                watch.meter.release_to(held);
                whole.counts_steps = true;
                let mut search = spur_search(&whole, &watch.meter.limits);
                let Some(cheapest) = first_goal(&mut search, watch)? else {
                    return search.astar.omissions.conclude::<()>().map(drop);
                };
                drop(search);
                watch.meter.release_to(held);
                count_in(&whole, Some(cheapest), watch, count)?;
            }
            Ok(())
        },
    );
    counted.map_err(Sum::<P::Cost>::restate)
}

/// The cost of a cheapest solution.
fn first_goal<P: SearchProblem>(
    search: &mut SpurSearch<'_, P, impl StateIndex<Label<P::State>>>,
    watch: &mut Watch<'_, Label<P::State>>,
) -> Result<Option<Sum<P::Cost>>, Halt> {
    while let Some(id) = search.peek(watch)? {
        if search.is_goal(id) {
            return Ok(Some(search.solution(id, watch)?.cost()));
        }
        search.step(id, watch)?;
    }
    Ok(None)
}

/// Returns false, with nothing counted, if `spur` would have to count steps to keep the depth limit.
fn count_in<P: SearchProblem>(
    spur: &Spur<'_, P>,
    known_cheapest: Option<Sum<P::Cost>>,
    watch: &mut Watch<'_, Label<P::State>>,
    count: &mut Count,
) -> Result<bool, Halt> {
    let mut search = spur_search(spur, &watch.meter.limits);
    search.keeps_ties_with = known_cheapest;
    let cheapest = match known_cheapest {
        None => first_goal(&mut search, watch)?,
        known => known,
    };
    let Some(cheapest) = cheapest else {
        let omissions = &search.astar.omissions;
        return if omissions.has_cut(|_| true) {
            Ok(false)
        } else {
            omissions.conclude::<()>().map(|_| true)
        };
    };
    while let Some(next) = search.peek(watch)?
        && cheapest.ties_with(search.astar.total(next)?)
    {
        if search.is_goal(next) { search.astar.skip(next) } else { search.step(next, watch)? }
    }
    let is_cut = search.astar.omissions.has_cut(|least| cheapest.ties_with(least));
    if is_cut && !spur.counts_steps {
        return Ok(false);
    }
    let depth_limit = watch.meter.limits.depth;
    let steps = tied_steps(spur, &search, cheapest, &mut watch.meter)?;
    let is_whole = steps.count_paths(depth_limit, &mut watch.meter, count)?;
    match depth_limit {
        Some(limit) if is_cut || !is_whole => Err(Stop::DepthLimit(limit).into()),
        _ => Ok(true),
    }
}

/// The closed states, and each step between them that reaches its end at about the least cost.
fn tied_steps<P: SearchProblem>(
    spur: &Spur<'_, P>,
    SpurSearch { astar, .. }: &SpurSearch<'_, P, impl StateIndex<Label<P::State>>>,
    cheapest: Sum<P::Cost>,
    meter: &mut Meter,
) -> Result<TiedSteps<P::Cost>, Halt> {
    let mut steps = TiedSteps::new(cheapest);
    let (mut vertices, mut by_state) = (Vec::new(), HashMap::default());
    meter.memory.reserve(&mut vertices, astar.len())?;
    for (label, g) in astar.costs() {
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
    for start in spur.starts.iter().filter_map(|start| astar.find(&(start.clone(), 0))) {
        steps.mark_start(vertices[start as usize]);
    }
    let mut added = HashSet::default();
    for from in (0..astar.len() as Id).filter(|&id| astar.is_closed(id)) {
        let mut room = Ok(());
        for_each_successor(spur, astar.state(from), |(position, _), next, step| {
            let tail = vertices[from as usize];
            if let Some(to) = astar.find(&next).filter(|&to| astar.is_closed(to))
                && let Some(g) = crate::Cost::checked_add(astar.cost(from), step)
                && cheapest.allows(astar.cost(to), g)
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
