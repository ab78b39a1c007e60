//! The search for an abstraction's distances.

use super::slot;
use crate::engine::Atlas;
use crate::engine::best_first::BestFirst;
use crate::problem::Reversed;
use crate::search::{Meter, Watch};
use crate::storage::number_of;
use crate::strategies::Dijkstra;
use crate::{Cost, Halt, Limits, SearchProblem, StateIndex};

/// Abstractions are often numbered sparsely, and then hashing takes less memory.
const MAX_SEARCH_INDEX: usize = 1 << 22;
/// So few hashes collide that the table loses little.
const SLOTS_PER_HASHED_STATE: usize = 4;

pub(super) fn table<A>(abstraction: &A, merged_bits: u32, limits: &Limits) -> Result<Vec<u8>, Halt>
where
    A: SearchProblem<Cost: From<u8>>,
{
    let mut watch = Watch::new(limits.clone());
    if let Some(reversed) = Reversed::new(abstraction, false) {
        let index = abstraction.index().filter(|index| index.size() <= MAX_SEARCH_INDEX);
        let mut search = BestFirst::new(reversed, index, limits, Dijkstra);
        search.next_goal(&mut watch)?;
        return tabulate(abstraction, merged_bits, search.costs(), &mut watch.meter);
    }
    let mut atlas = Atlas::new(abstraction);
    atlas.chart(&mut watch)?;
    let costs = atlas.states().iter().zip(atlas.costs_to_goal()?);
    let costs = costs.filter_map(|(state, cost)| Some((state, cost?)));
    tabulate(abstraction, merged_bits, costs, &mut watch.meter)
}

/// States that reach no goal, or none within the cost type, keep the greatest distance.
fn tabulate<'s, A: SearchProblem<State: 's, Cost: From<u8>>>(
    abstraction: &A,
    merged_bits: u32,
    costs: impl Iterator<Item = (&'s A::State, A::Cost)>,
    meter: &mut Meter,
) -> Result<Vec<u8>, Halt> {
    let index = abstraction.index();
    let slots = match &index {
        Some(index) => index.size().div_ceil(1 << merged_bits),
        None => (meter.stats().stored as usize * SLOTS_PER_HASHED_STATE)
            .max(1 << 16)
            .next_power_of_two(),
    };
    let mut table = meter.zeroed(slots)?;
    table.fill(u8::MAX);
    for (state, cost) in costs {
        index.as_ref().map(|index| number_of(index, state)).transpose()?;
        let entry = &mut table[slot(abstraction, merged_bits, slots, state)];
        *entry = rounded_down(cost).min(*entry);
    }
    Ok(table)
}

/// The greatest byte that is not above `cost`, found bit by bit, since costs only compare.
fn rounded_down<C: Cost + From<u8>>(cost: C) -> u8 {
    (0..8).rev().fold(0, |whole, bit| whole | u8::from(C::from(whole | 1 << bit) <= cost) << bit)
}
