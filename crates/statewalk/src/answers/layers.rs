//! Counts paths by merging those that are in the same state after the same number of steps.

use super::Count;
use crate::engine::gather;
use crate::problem::Absent;
use crate::search::{Meter, Watch};
use crate::storage::{Candidates, Probe, Store, WIDE};
use crate::{Halt, Limits, SearchProblem, Stop, start_states};

/// States are expanded in groups, so that the slots of their successors load side by side.
const GROUP: u64 = 16;

struct Layer<'p, P: SearchProblem> {
    states: Store<&'p P, Absent>,
    /// How many paths lead to each state.
    paths: Vec<Count>,
    /// What is charged for this layer.
    bytes: usize,
}

impl<'p, P: SearchProblem> Layer<'p, P> {
    fn new(problem: &'p P) -> Self {
        Self { states: Store::new(problem, None, &Limits::default()), paths: Vec::new(), bytes: 0 }
    }

    /// Adds the paths to each state of `batch`, whose note is its place in `paths`.
    fn add(
        &mut self,
        batch: &mut Candidates<P::State, u32>,
        paths: &[Count],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (count, held) = (batch.as_slice().len(), meter.memory.held());
        self.states.reserve(count, meter)?;
        meter.memory.reserve(&mut self.paths, count)?;
        meter.generated += count as u64;
        let keys: Vec<_> =
            batch.as_slice().iter().map(|(state, _)| self.states.key(state)).collect();
        let mut keys = keys.into_iter();
        batch.try_drain(|state, from| {
            let (key, more) = (keys.next().unwrap_or(0), &paths[from as usize]);
            match self.states.probe(key, &state)? {
                Probe::Found(id) => {
                    let known = &mut self.paths[id as usize];
                    let before = known.heap_bytes();
                    *known += more;
                    meter.memory.charge(known.heap_bytes() - before);
                }
                Probe::Vacant(place) => {
                    self.states.insert(place, key, state, meter);
                    meter.memory.charge(more.heap_bytes());
                    self.paths.push(more.clone());
                }
            }
            Ok::<_, Halt>(())
        })?;
        self.bytes += meter.memory.held() - held;
        Ok(())
    }
}

pub(super) fn count<P: SearchProblem>(
    problem: &P,
    watch: &mut Watch<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let (mut layer, mut batch) = (Layer::new(problem), Candidates::new());
    batch.refill(problem, &mut watch.meter, |batch| {
        start_states(problem).into_iter().for_each(|start| batch.push_if(true, start, 0))
    })?;
    layer.add(&mut batch, &[1.into()], &mut watch.meter)?;
    for depth in 0.. {
        let (mut next, states) = (Layer::new(problem), layer.states.states());
        let (mut done, mut is_cut) = (0, false);
        while let Some(first) = states.get(done) {
            if problem.is_goal(first) {
                *count += &layer.paths[done];
            } else if watch.meter.limits.depth == Some(depth) {
                is_cut = true;
            } else {
                let allowance = watch.allowance(|trace| trace(first))?.min(GROUP) as usize;
                let (before, meter) = (done, &mut watch.meter);
                batch.refill(problem, meter, |batch| {
                    for state in states[done..].iter().take(allowance) {
                        if done > before && (batch.len() >= WIDE || problem.is_goal(state)) {
                            break;
                        }
                        gather(problem, state, |counts, next, _| {
                            batch.push_if(counts, next, done as u32)
                        })?;
                        done += 1;
                    }
                    Ok::<_, Halt>(())
                })??;
                meter.expanded += (done - before) as u64;
                next.add(&mut batch, &layer.paths, meter)?;
                meter.note_stored(states.len() + next.paths.len());
                continue;
            }
            done += 1;
            watch.meter.pulse()?;
        }
        if is_cut {
            return Err(Stop::DepthLimit(depth).into());
        }
        if next.paths.is_empty() {
            break;
        }
        watch.meter.memory.release(std::mem::replace(&mut layer, next).bytes);
    }
    Ok(())
}
