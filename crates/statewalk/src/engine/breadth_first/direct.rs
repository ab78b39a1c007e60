//! The fast path of breadth-first search through thin layers: storing each successor as the
//! problem gives it.
//!
//! A group cannot reach beyond its layer. Where layers hold only a few states, as in a small search
//! or a corridor, setting up each group takes longer than its work. This loop goes on from layer to
//! layer for as long as the room that it has reserved lasts. It stores the same states in the same
//! order.
//!
//! If room runs out within an expansion, the general loop repeats that expansion. Storing a
//! successor twice does no harm.

use std::hash::Hash;

use super::BreadthFirst;
use crate::engine::{EdgeRecorder, generate};
use crate::limits::Meter;
use crate::problem::Space;
use crate::storage::{Id, is_light};
use crate::{Cost, Halt, SearchProblem};

/// A layer is thin if it has about so many successors at most.
const THIN_SUCCESSORS: u64 = 64;
/// The states and the layers for which one call makes room.
const ROOM: usize = 120;

impl<A, S: Clone + Eq + Hash, C: Cost, R: EdgeRecorder<A, C>> BreadthFirst<A, S, C, R> {
    #[inline(always)]
    pub(super) fn suits_direct(&self, layer: usize, meter: &Meter) -> bool {
        !R::RECORDS
            && is_light::<S>()
            && is_thin(layer, meter)
            && self.closest.is_none()
            && !self.nodes.is_slow()
            // Room is reserved ahead, which a tight limit cannot spare.
            && meter.memory.limit.is_none()
            // A start with very many successors would be asked twice within one node's allowance.
            && (meter.expanded > 0 || meter.limits.nodes.is_none())
    }

    /// Expands at most `allowance` states. Returns the first new goal.
    #[inline(never)]
    pub(super) fn expand_directly(
        &mut self,
        space: &impl Space<S, Problem: SearchProblem<Action = A>, Cost = C>,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Halt> {
        let capacity = self.nodes.len() + ROOM;
        self.reserve(space, ROOM, meter)?;
        meter.memory.reserve(&mut self.layer_ends, ROOM)?;
        let Self { nodes, parents, layer_ends, next, depth_limit, costs, .. } = self;
        let (mut set_parent, mut goal) = (parents.recorder(), None);
        let mut layer_end = layer_ends.last().copied().unwrap_or(0);
        for _ in 0..allowance.min(ROOM as u64) {
            if *next == layer_end {
                let layer = nodes.len() - layer_end;
                if layer == 0
                    || !is_thin(layer, meter)
                    || layer_ends.len() >= *depth_limit
                    || costs.are_unsuited()
                {
                    break;
                }
                layer_end = nodes.len();
                layer_ends.push(layer_end);
            }
            let state = nodes.states()[*next].clone();
            let (mut generated, mut is_whole) = (0, true);
            generate(
                space.problem(),
                &state,
                #[inline(always)]
                |is_live, _, successor, cost| {
                    costs.note(is_live, cost);
                    generated += u64::from(is_live);
                    if !is_live || goal.is_some() {
                        return;
                    }
                    match (nodes.len() < capacity)
                        .then(|| nodes.insert_one(space, successor, meter))
                    {
                        Some(Ok(None)) => {}
                        Some(Ok(Some(id))) => {
                            set_parent(id, *next as Id);
                            let id = id as usize;
                            goal = space.problem().is_goal(&nodes.states()[id]).then_some(id);
                        }
                        // The general loop meets the same error, and reports it.
                        None | Some(Err(_)) => is_whole = false,
                    }
                },
            )?;
            if !is_whole && goal.is_none() {
                break;
            }
            (*next, meter.expanded) = (*next + 1, meter.expanded + 1);
            meter.generated += generated;
            if goal.is_some() || nodes.len() + 8 > capacity {
                break;
            }
        }
        meter.note_stored(nodes.len());
        Ok(goal)
    }
}

/// Judged by the number of successors that states have had so far.
#[inline(always)]
fn is_thin(layer: usize, meter: &Meter) -> bool {
    (layer as u64).saturating_mul(meter.generated) <= THIN_SUCCESSORS * (meter.expanded + 1)
}
