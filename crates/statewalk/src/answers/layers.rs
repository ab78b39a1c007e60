//! Counts paths by merging those that are in the same state after the same number of steps.

use super::Count;
use crate::engine::gather;
use crate::problem::Absent;
use crate::search::{Meter, Watch};
use crate::storage::{Candidates, Probe, Store};
use crate::{Halt, Limits, SearchProblem, Stop, start_states};

/// States are expanded in groups, so that the slots of their successors load side by side.
const GROUP: usize = 16;

struct Layer<'p, P: SearchProblem> {
    states: Store<&'p P, Absent>,
    /// How many paths lead to each state.
    paths: Vec<Count>,
}

impl<'p, P: SearchProblem> Layer<'p, P> {
    fn new(problem: &'p P) -> Self {
        Self { states: Store::new(problem, None, &Limits::default()), paths: Vec::new() }
    }

    /// Adds the paths to each state of `batch`, whose note is its place in `paths`.
    fn add(
        &mut self,
        batch: &mut Candidates<P::State, u32>,
        paths: &[Count],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let count = batch.as_slice().len();
        self.states.reserve(count, meter)?;
        meter.reserve(&mut self.paths, count)?;
        meter.generated += count as u64;
        let keys: Vec<_> =
            batch.as_slice().iter().map(|(state, _)| self.states.key(state)).collect();
        let mut keys = keys.into_iter();
        batch.try_drain(|state, from| {
            let (key, more) = (keys.next().unwrap_or(0), &paths[from as usize]);
            match self.states.probe(key, &state)? {
                Probe::Found(id) => self.paths[id as usize] += more,
                Probe::Vacant(place) => {
                    self.states.insert(place, key, state, meter);
                    meter.charge(more.heap_bytes());
                    self.paths.push(more.clone());
                }
            }
            Ok(())
        })
    }
}

pub(super) fn count<P: SearchProblem>(
    problem: &P,
    watch: &mut Watch<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let (mut layer, mut batch) = (Layer::new(problem), Candidates::new());
    batch.refill(|batch| {
        start_states(problem).into_iter().for_each(|start| batch.push_if(true, start, 0))
    });
    layer.add(&mut batch, &[1.into()], &mut watch.meter)?;
    for depth in 0.. {
        let (mut next, held, states) =
            (Layer::new(problem), watch.meter.bytes(), layer.states.states());
        let mut is_cut = false;
        for (group, paths) in states.chunks(GROUP).zip(layer.paths.chunks(GROUP)) {
            batch.refill(|batch| {
                for (from, state) in (0..).zip(group) {
                    if problem.is_goal(state) {
                        *count += &paths[from as usize];
                    } else if watch.meter.limits.depth == Some(depth) {
                        is_cut = true;
                    } else {
                        watch.allowance(|trace| trace(state))?;
                        watch.meter.expanded += 1;
                        gather(problem, state, |counts, next, _| {
                            batch.push_if(counts, next, from)
                        })?;
                    }
                }
                Ok::<_, Halt>(())
            })?;
            next.add(&mut batch, paths, &mut watch.meter)?;
            watch.meter.note_stored(states.len() + next.paths.len());
        }
        if is_cut {
            return Err(Stop::DepthLimit(depth).into());
        }
        if next.paths.is_empty() {
            break;
        }
        layer = next;
        watch.meter.release(held);
    }
    Ok(())
}
