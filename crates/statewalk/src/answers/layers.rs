//! Counts paths by merging those that are in the same state after the same number of steps. Each
//! layer is a node table whose data is the number of paths, and only two are held at once.

use super::Count;
use crate::engine::{DistinctStarts, SuccessorBuffer};
use crate::limits::{Meter, Tracker, WIDE};
use crate::problem::{Successor, unindexed};
use crate::storage::{Id, NodeTable};
use crate::{Halt, SearchProblem, Stop};

/// States are expanded in groups, so that the cache misses of their successors overlap.
const GROUP: u64 = 16;

struct Layer<P: SearchProblem> {
    nodes: NodeTable<P::State, Count>,
    /// What is charged for this layer.
    bytes: usize,
}

impl<P: SearchProblem> Layer<P> {
    fn new() -> Self {
        Self { nodes: NodeTable::hashed(), bytes: 0 }
    }

    /// Empties the buffer, and gives each successor the paths of its parent among `parents`.
    fn add(
        &mut self,
        problem: &P,
        buffer: &mut SuccessorBuffer<P::Action, P::State, P::Cost>,
        parents: &[Count],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (space, held, one) = (unindexed(problem), meter.memory.held(), Count::from(1));
        self.nodes.reserve(space.index.as_ref(), buffer.len(), meter)?;
        self.nodes.set_keys(space.index.as_ref(), &mut buffer.batch.successors)?;
        buffer.batch.take_each(|next| {
            let Successor { state, parent, key, .. } = next.into_owned();
            let (id, _) = self.nodes.intern(&space, key, state, meter)?;
            let paths = &mut self.nodes.data[id as usize];
            let before = paths.heap_bytes();
            *paths += parents.get(parent as usize).unwrap_or(&one);
            meter.memory.charge(paths.heap_bytes() - before);
            Ok(true)
        })?;
        self.bytes += meter.memory.held() - held;
        Ok(())
    }
}

pub(super) fn count<P: SearchProblem>(
    problem: &P,
    tracker: &mut Tracker<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let (mut layer, mut buffer) = (Layer::new(), SuccessorBuffer::new());
    for start in DistinctStarts::new().collect(problem, &mut tracker.meter)? {
        buffer.batch.add_start(start, crate::Cost::ZERO);
        tracker.meter.generated += 1;
        layer.add(problem, &mut buffer, &[], &mut tracker.meter)?;
        tracker.meter.pulse()?;
    }
    for depth in 0.. {
        let (mut next, states) = (Layer::new(), &layer.nodes.states[..]);
        let (mut done, mut is_cut) = (0, false);
        while let Some(first) = states.get(done) {
            if problem.is_goal(first) {
                *count += &layer.nodes.data[done];
            } else if tracker.meter.limits.depth == Some(depth) {
                is_cut = true;
            } else {
                let allowance = tracker.allowance(|trace| trace(first))?.min(GROUP) as usize;
                let (before, meter) = (done, &mut tracker.meter);
                for state in states[done..].iter().take(allowance) {
                    if done > before && (buffer.len() >= WIDE || problem.is_goal(state)) {
                        break;
                    }
                    buffer.expand(problem, state, done as Id, meter)?;
                    done += 1;
                }
                next.add(problem, &mut buffer, &layer.nodes.data, meter)?;
                meter.note_stored(states.len() + next.nodes.len());
                continue;
            }
            done += 1;
            tracker.meter.pulse()?;
        }
        if is_cut {
            return Err(Stop::DepthLimit(depth).into());
        }
        if next.nodes.len() == 0 {
            break;
        }
        tracker.meter.memory.release(std::mem::replace(&mut layer, next).bytes);
    }
    Ok(())
}
