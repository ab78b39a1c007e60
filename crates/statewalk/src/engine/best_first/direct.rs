//! The fast path of best-first search while its table is quick to probe: relaxing each successor as
//! the problem gives it.
//!
//! The general loop collects successors in a buffer, so that it can reserve memory for them and
//! prefetch their slots, and before each expansion it asks whether a limit or a reason to prune
//! applies. Most of the time none of that is needed. This loop runs for as long as the room already
//! reserved and the allowance already granted last, and then hands one state back. It expands the
//! same states in the same order.
//!
//! If room runs out within an expansion, or a relaxation fails, the general loop repeats that
//! expansion and deals with it. Relaxing a successor twice does no harm.

use std::hash::Hash;
use std::mem::needs_drop;

use super::{Admission, BestFirst, Order, Relaxer};
use crate::engine::{EdgeRecorder, generate};
use crate::limits::Meter;
use crate::problem::Space;
use crate::storage::Id;
use crate::{Cost, Error, Halt, SearchProblem};

/// A search that has met a state with more successors keeps to the general loop.
pub(super) const MAX_SUCCESSORS: usize = 256;
/// The most entries that one call takes from the open list.
const MAX_POPS: u64 = 256;

impl<S: Clone + Eq + Hash, C: Cost, O: Order> BestFirst<S, C, O> {
    #[inline(always)]
    pub(super) fn suits_direct(&self, meter: &Meter) -> bool {
        // The state is cloned, since the table grows while the problem reads it.
        !needs_drop::<S>()
            && meter.expanded < meter.next_check
            && self.widest <= MAX_SUCCESSORS
            && !self.tree.nodes.is_slow()
            && self.is_routine()
    }

    /// Ends at the latest when the table has `max_states`.
    #[inline(never)]
    pub(super) fn expand_directly<R: EdgeRecorder<(), C>>(
        &mut self,
        space: &impl Space<S, Cost = C>,
        max_states: usize,
        meter: &mut Meter,
        admission: &mut impl Admission<C>,
        edges: &mut R,
    ) -> Result<(), Halt> {
        let pops = (meter.next_check - meter.expanded).min(MAX_POPS) as usize;
        admission.reserve(pops, meter)?;
        edges.reserve(self.room, meter)?;
        let Self { order, open, tree, cutoffs, selected, widest, .. } = self;
        let mut relaxer = Relaxer { order: *order, open, tree, cutoffs, meter, incumbent: None };
        let mut room = std::mem::take(&mut self.room);
        for _ in 0..pops {
            if room < *widest || relaxer.tree.nodes.len() >= max_states {
                break;
            }
            let Some(id) = relaxer.open.pop() else { break };
            if relaxer.tree.is_closed(id) {
                continue;
            }
            if space.problem().is_goal(relaxer.tree.state(id))
                || !admission.admits(relaxer.tree.g(id))
                || !relaxer.expand(space, id, &mut room, edges)?
            {
                *selected = Some(id);
                break;
            }
            admission.add(id);
        }
        self.room = room;
        meter.note_stored(self.tree.nodes.len());
        Ok(())
    }
}

impl<S: Clone + Eq + Hash, C: Cost, O: Order> Relaxer<'_, S, C, O> {
    /// Returns false, with `id` still open, if a successor could not be relaxed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand<R: EdgeRecorder<(), C>>(
        &mut self,
        space: &impl Space<S, Cost = C>,
        id: Id,
        room: &mut usize,
        edges: &mut R,
    ) -> Result<bool, Error> {
        let (state, parent) = (self.tree.state(id).clone(), self.tree.path_through(Some(id)));
        let (mut generated, mut is_whole) = (0, true);
        generate(
            space.problem(),
            &state,
            #[inline(always)]
            |is_live, _, next, cost| {
                generated += u64::from(is_live);
                if !is_live
                    || !R::RECORDS && self.tree.is_quickly_rejected(space, &next, parent.g, cost)
                {
                    return;
                }
                let Some(room_left) = room.checked_sub(1) else { return is_whole = false };
                *room = room_left;
                let hash = self.tree.nodes.hash(space, &next);
                is_whole &= self.relax(space, parent, (hash, next), cost, edges).is_ok();
            },
        )?;
        if is_whole {
            self.tree.close(id);
            self.meter.expanded += 1;
            self.meter.generated += generated;
        }
        Ok(is_whole)
    }
}
