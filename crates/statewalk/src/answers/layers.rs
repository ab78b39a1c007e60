//! Counts paths by merging those that are in the same state after the same number of steps. Each
//! layer is a node table whose data is the number of paths, and only two are held at once.

use super::Count;
use crate::engine::generate;
use crate::limits::{Meter, Tracker, WIDE};
use crate::problem::unindexed;
use crate::storage::DistinctStarts;
use crate::storage::{Id, NodeTable, SuccessorBuffer};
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

    /// Gives each successor the paths of its parent, whose id in `parents` is its note.
    fn add(
        &mut self,
        problem: &P,
        successors: &mut SuccessorBuffer<P::State, Id>,
        parents: &[Count],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (count, held, mut grown) = (successors.as_slice().len(), meter.memory.held(), 0);
        self.nodes.reserve(&unindexed(problem), count, meter)?;
        self.nodes.insert_all(problem, successors, meter, |_, _, paths, parent| {
            let before = paths.heap_bytes();
            *paths += &parents[parent as usize];
            grown += paths.heap_bytes() - before;
        });
        meter.memory.charge(grown);
        meter.generated += count as u64;
        self.bytes += meter.memory.held() - held;
        Ok(())
    }
}

pub(super) fn count<P: SearchProblem>(
    problem: &P,
    tracker: &mut Tracker<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let (mut layer, mut batch) = (Layer::new(), SuccessorBuffer::new());
    let starts = DistinctStarts::new().collect(problem, &mut tracker.meter)?;
    let starts = starts.into_iter().map(|start| (start, 0));
    batch.replace(problem, &mut tracker.meter, starts)?;
    layer.add(problem, &mut batch, &[1.into()], &mut tracker.meter)?;
    for depth in 0.. {
        let (mut next, states) = (Layer::new(), layer.nodes.states());
        let (mut done, mut is_cut) = (0, false);
        while let Some(first) = states.get(done) {
            if problem.is_goal(first) {
                *count += &layer.nodes.data[done];
            } else if tracker.meter.limits.depth == Some(depth) {
                is_cut = true;
            } else {
                let allowance = tracker.allowance(|trace| trace(first))?.min(GROUP) as usize;
                let (before, meter) = (done, &mut tracker.meter);
                batch.refill(problem, meter, |batch| {
                    for state in states[done..].iter().take(allowance) {
                        if done > before && (batch.len() >= WIDE || problem.is_goal(state)) {
                            break;
                        }
                        generate(problem, state, |is_live, _, next, _| {
                            batch.push_if(is_live, next, done as u32)
                        })?;
                        done += 1;
                    }
                    Ok::<_, Halt>(())
                })??;
                meter.expanded += (done - before) as u64;
                next.add(problem, &mut batch, &layer.nodes.data, meter)?;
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
