//! Shares out the subtrees of a depth-first search among the workers.

use std::sync::Mutex;
use std::time::Duration;

use super::pool::locked;
use crate::hash::{HashSet, hash_of};
use crate::limits::{MemoryBudget, Meter, Tracker};
use crate::problem::all_starts;
use crate::{SearchProblem, Stop, for_each_successor};

const SUBTREES_PER_THREAD: usize = 512;
const MAX_SPLIT_DEPTH: u32 = 64;
const MAX_PROBE_BYTES: usize = 4 << 20;
/// The probe for the depth of the split takes at most this part of each limit.
const PROBE_SHARE: u32 = 8;
/// A claim's entry in its set, with its share of the spare room and the allocator's overhead.
const CLAIM_BYTES: usize = 96;

/// The subtrees that are taken, each named by the positions of the steps that lead to it.
pub(super) struct Claims {
    /// The split depth, at which subtrees begin.
    pub depth: u32,
    pub workers: usize,
    shards: Vec<Mutex<HashSet<Vec<u32>>>>,
}

impl Claims {
    pub fn new<P: SearchProblem>(
        problem: &P,
        workers: usize,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<Self, Stop> {
        let depth = split_depth(problem, SUBTREES_PER_THREAD * workers, tracker)?;
        Ok(Self { depth, workers, shards: (0..4 * workers).map(|_| Mutex::default()).collect() })
    }

    /// Returns true if the subtree was free. The worker then pays for the record from its `memory`,
    /// and adds that to `paid`.
    pub fn claim(
        &self,
        positions: Vec<u32>,
        memory: &mut MemoryBudget,
        paid: &mut usize,
    ) -> Result<bool, Stop> {
        let bytes = CLAIM_BYTES + size_of_val(&positions[..]);
        let shard = &self.shards[(hash_of(&positions) >> 32) as usize % self.shards.len()];
        let was_free = locked(shard).insert(positions);
        if was_free {
            memory.claim(bytes)?;
            *paid += bytes;
        }
        Ok(was_free)
    }

    pub fn clear(&self) {
        self.shards.iter().for_each(|shard| locked(shard).clear());
    }
}

/// The first depth that has `enough` subtrees, or the deepest that the probe could afford to see.
fn split_depth<P: SearchProblem>(
    problem: &P,
    enough: usize,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<u32, Stop> {
    let Meter { limits, memory, .. } = &tracker.meter;
    let deepest = limits
        .depth
        .map_or(MAX_SPLIT_DEPTH, |limit| limit.clamp(1, MAX_SPLIT_DEPTH as usize) as u32);
    let most_bytes =
        MAX_PROBE_BYTES.min(memory.spare().unwrap_or(usize::MAX) / PROBE_SHARE as usize);
    let until = tracker.meter.expanded + tracker.meter.nodes_left() / u64::from(PROBE_SHARE);
    let most_time = limits.time.map_or(Duration::MAX, |limit| limit / PROBE_SHARE);
    // Each state with its parent's hash, since a step straight back opens no subtree.
    let mut level: Vec<_> = all_starts(problem).map(|start| (start, None)).collect();
    for depth in 1..deepest {
        let (mut below, mut bytes) = (Vec::new(), 0);
        for (state, parent) in
            level.iter().filter(|(state, _)| !problem.is_goal(state) && !problem.is_dead_end(state))
        {
            if tracker.meter.expanded == until || tracker.meter.clock.last_reading > most_time {
                return Ok(depth);
            }
            tracker.expand(state)?;
            let here = Some(hash_of(state));
            // A fault is the workers' to report, if they get this far.
            let _ = for_each_successor(problem, state, |_, next, _| {
                if below.len() < enough && bytes < most_bytes && *parent != Some(hash_of(&next)) {
                    bytes += 2 * size_of::<(P::State, Option<u64>)>() + problem.heap_bytes(&next);
                    below.push((next, here));
                }
            });
            if below.len() == enough || bytes >= most_bytes {
                return Ok(depth);
            }
        }
        if below.is_empty() {
            return Ok(depth);
        }
        level = below;
    }
    Ok(deepest)
}
