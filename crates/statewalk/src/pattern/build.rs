//! The search for an abstraction's distances.

use super::Pattern;
use super::in_place::{self, InPlace};
use super::merging::{self, MergedLayer};
use super::slots::{ENTRY_BYTES, Width};
use super::whole::rounded_down;
use crate::engine::best_first::{BestFirst, Order};
use crate::explicit_graph::{Adjacency, ExplicitGraph};
use crate::limits::{Meter, Tracker};
use crate::problem::{Reversed, Space, number_of};
use crate::{Error, Halt, SearchProblem, StateIndex, Stop};

/// Abstractions are often numbered sparsely, and then hashing takes less memory.
const MAX_SEARCH_INDEX: usize = 1 << 22;
const ENTRIES_PER_HASHED_STATE: usize = 2;

/// Builds the table in place, on the threads that the pattern asks for.
pub(crate) type InPlaceBuilder<A> =
    fn(&Pattern<A>, &mut Tracker<'_, ()>) -> Result<Option<Vec<u8>>, Halt>;

/// The states at one distance, which several threads may expand together.
pub(crate) enum Layer<'l> {
    InPlace(&'l InPlace),
    Merged(MergedLayer<'l>),
}

impl Layer<'_> {
    /// `account` is called before each expansion, with the number of states generated since its
    /// last call.
    pub fn sweep<P: SearchProblem<Cost: From<u8>>>(
        &self,
        problem: &P,
        is_shared: bool,
        account: impl FnMut(u64) -> Result<(), Stop>,
    ) -> Result<u64, Halt> {
        match self {
            Self::InPlace(table) => table.sweep(problem, is_shared, account).map(|()| 0),
            Self::Merged(layer) => layer.sweep(problem, account),
        }
    }
}

impl<A: SearchProblem<Cost: From<u8>>> Pattern<A> {
    /// `None` if the abstraction does not allow it. `shared` may expand a layer on threads.
    pub(crate) fn build_in_place(
        &self,
        tracker: &mut Tracker<'_, ()>,
        shared: impl Fn(
            &Layer<'_>,
            &Reversed<'_, A>,
            u64,
            &mut Tracker<'_, ()>,
        ) -> Option<Result<u64, Halt>>,
    ) -> Result<Option<Vec<u8>>, Halt> {
        let Some(reversed) = Reversed::new(&self.abstraction, false) else { return Ok(None) };
        let sweep = |layer: Layer<'_>, size: u64, tracker: &mut Tracker<'_, ()>| {
            shared(&layer, &reversed, size, tracker).unwrap_or_else(|| {
                layer.sweep(&reversed, false, |generated| {
                    tracker.meter.generated += generated;
                    tracker.expand(&())
                })
            })
        };
        match self.merged_bits {
            0 => in_place::table(
                &reversed,
                self.width,
                &|table, size, tracker| sweep(Layer::InPlace(table), size, tracker),
                tracker,
            ),
            bits => merging::table(
                &reversed,
                (self.width, bits),
                &|layer, size, tracker| sweep(Layer::Merged(layer), size, tracker),
                tracker,
            ),
        }
    }
}

pub(super) fn table<A>(
    pattern: &Pattern<A>,
    tracker: &mut Tracker<'_, A::State>,
) -> Result<Vec<u8>, Halt>
where
    A: SearchProblem<Cost: From<u8>>,
{
    let mut stateless = Tracker::new(Meter::idle());
    tracker.swap(&mut stateless);
    let in_place = (pattern.in_place)(pattern, &mut stateless);
    tracker.swap(&mut stateless);
    if let Some(table) = in_place? {
        return Ok(table);
    }
    let (abstraction, merged_bits) = (&pattern.abstraction, pattern.merged_bits);
    if let Some(reversed) = Reversed::new(abstraction, false) {
        let index = abstraction.index().filter(|index| index.size() <= MAX_SEARCH_INDEX);
        let space = Space { problem: &reversed, index };
        let mut search =
            BestFirst::exploring(space.index.as_ref(), Order::G, &tracker.meter.limits);
        search.run(&space, &mut (), tracker)?;
        let costs = search.tree.iter().map(|(state, g)| (state, Some(g)));
        return tabulate(pattern, costs, &mut tracker.meter);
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
    tabulate(pattern, costs, &mut tracker.meter)
}

/// The distance of a state that the search did not meet. A search from the goals meets every state
/// that can reach one, so the rest get the greatest distance. A search from the starts says nothing
/// about the rest, so they get zero.
pub(super) fn unmet_distance(abstraction: &impl SearchProblem, width: Width) -> u16 {
    Reversed::new(abstraction, false).map_or(0, |_| width.cap())
}

/// States that reach no goal, or none within the cost type, get the greatest distance.
fn tabulate<'s, A: SearchProblem<State: 's, Cost: From<u8>>>(
    &Pattern { ref abstraction, merged_bits, width, .. }: &Pattern<A>,
    costs: impl Iterator<Item = (&'s A::State, Option<A::Cost>)>,
    meter: &mut Meter,
) -> Result<Vec<u8>, Halt> {
    let cap = width.cap();
    let distances =
        costs.map(|(state, cost)| (state, cost.map_or(cap, |cost| rounded_down(cost, cap))));
    let Some(index) = abstraction.index() else {
        let entries =
            (meter.stats().stored as usize * ENTRIES_PER_HASHED_STATE).next_power_of_two();
        let mut table = meter.memory.zeroed(entries * ENTRY_BYTES)?;
        for (state, distance) in distances {
            width.enter_hashed(&mut table, state, distance);
            meter.pulse()?;
        }
        return Ok(table);
    };
    let entries = index.size().div_ceil(1 << merged_bits);
    let mut table = meter.memory.zeroed(entries.saturating_mul(width as usize))?;
    let unmet = unmet_distance(abstraction, width);
    for chunk in table.chunks_mut(1 << 16) {
        chunk.fill(unmet as u8);
        meter.pulse()?;
    }
    for (state, distance) in distances {
        let number = number_of(&index, state)? >> merged_bits;
        let known = width.get(&table, number).filter(|_| merged_bits > 0);
        width.set(&mut table, number, distance.min(known.unwrap_or(cap)));
        meter.pulse()?;
    }
    Ok(table)
}
