//! The search for an abstraction's distances.

use super::slots::{ENTRY_BYTES, enter_hashed};
use crate::engine::best_first::{BestFirst, UniformCost};
use crate::explicit_graph::{Adjacency, ExplicitGraph};
use crate::limits::{Meter, Tracker};
use crate::problem::{Reversed, number_of};
use crate::{Cost, Error, Halt, SearchProblem, StateIndex};

/// Abstractions are often numbered sparsely, and then hashing takes less memory.
const MAX_SEARCH_INDEX: usize = 1 << 22;
const ENTRIES_PER_HASHED_STATE: usize = 2;

pub(super) fn table<A>(
    abstraction: &A,
    merged_bits: u32,
    tracker: &mut Tracker<'_, A::State>,
) -> Result<Vec<u8>, Halt>
where
    A: SearchProblem<Cost: From<u8>>,
{
    if let Some(reversed) = Reversed::new(abstraction, false) {
        let index = abstraction.index().filter(|index| index.size() <= MAX_SEARCH_INDEX);
        let space = (&reversed, index);
        let mut search = BestFirst::new(&space, UniformCost, &tracker.meter.limits);
        search.next_goal(&space, tracker)?;
        let costs = search.tree.iter().map(|(state, g)| (state, Some(g)));
        return tabulate(abstraction, merged_bits, costs, &mut tracker.meter);
    }
    if merged_bits > 0 {
        let needed =
            "the abstraction's goals and predecessors (SearchProblem::backward) to merge entries";
        return Err(Error::Needs(needed.to_owned()).into());
    }
    let (graph, ended) = ExplicitGraph::build(abstraction, tracker);
    ended?;
    let reverse = Adjacency::reverse(abstraction, &graph, &mut tracker.meter)?;
    let costs = graph.states().iter().zip(reverse.costs(&mut tracker.meter)?);
    tabulate(abstraction, merged_bits, costs, &mut tracker.meter)
}

/// The distance of a state that the search did not meet. A search from the goals meets every state
/// that can reach one, so the rest get the greatest distance. A search from the starts says nothing
/// about the rest, so they get zero.
pub(super) fn unmet_distance(abstraction: &impl SearchProblem) -> u8 {
    Reversed::new(abstraction, false).map_or(0, |_| u8::MAX)
}

/// States that reach no goal, or none within the cost type, get the greatest distance.
fn tabulate<'s, A: SearchProblem<State: 's, Cost: From<u8>>>(
    abstraction: &A,
    merged_bits: u32,
    costs: impl Iterator<Item = (&'s A::State, Option<A::Cost>)>,
    meter: &mut Meter,
) -> Result<Vec<u8>, Halt> {
    let distances = costs.map(|(state, cost)| (state, cost.map_or(u8::MAX, rounded_down)));
    let Some(index) = abstraction.index() else {
        let entries =
            (meter.stats().stored as usize * ENTRIES_PER_HASHED_STATE).next_power_of_two();
        let mut table = meter.memory.zeroed(entries * ENTRY_BYTES)?;
        for (state, distance) in distances {
            enter_hashed(&mut table, state, distance);
            meter.pulse()?;
        }
        return Ok(table);
    };
    let mut table = meter.memory.zeroed(index.size().div_ceil(1 << merged_bits))?;
    let unmet = unmet_distance(abstraction);
    for chunk in table.chunks_mut(1 << 16) {
        chunk.fill(unmet);
        meter.pulse()?;
    }
    for (state, distance) in distances {
        let entry = &mut table[number_of(&index, state)? >> merged_bits];
        *entry = if merged_bits > 0 { distance.min(*entry) } else { distance };
        meter.pulse()?;
    }
    Ok(table)
}

/// The greatest byte that is not above `cost`, found bit by bit because a cost cannot be converted
/// to a number.
fn rounded_down<C: Cost + From<u8>>(cost: C) -> u8 {
    (0..8).rev().fold(0, |whole, bit| whole | u8::from(C::from(whole | 1 << bit) <= cost) << bit)
}
