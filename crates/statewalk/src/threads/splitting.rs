//! Chooses the depth at which a tree is split into subtrees.

use std::time::Duration;

use crate::hash::hash_of;
use crate::limits::{Meter, Tracker};
use crate::problem::all_starts;
use crate::{SearchProblem, Stop, cost, for_each_successor};

const MAX_SPLIT_DEPTH: u32 = 64;
const MAX_PROBE_BYTES: usize = 4 << 20;
/// The probe for the depth of the split takes at most this part of each limit.
const PROBE_SHARE: u32 = 8;

/// The first depth that has `enough` subtrees, or the deepest that the probe could afford to see.
pub(super) fn split_depth<P: SearchProblem>(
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
    let most_time = limits.time.map_or(Duration::MAX, |limit| {
        tracker.meter.clock.elapsed().saturating_add(limit / PROBE_SHARE)
    });
    // Each state with its parent's hash, since a step straight back opens no subtree.
    let mut level: Vec<_> = all_starts(problem).map(|start| (start, None)).collect();
    let ends_path = |state: &P::State| {
        problem.is_dead_end(state) || problem.is_goal(state) && !cost::maximises::<P::Cost>()
    };
    for depth in 1..deepest {
        let (mut below, mut bytes) = (Vec::new(), 0);
        for (state, parent) in level.iter().filter(|(state, _)| !ends_path(state)) {
            if tracker.meter.expanded == until || tracker.meter.clock.last_reading > most_time {
                return Ok(depth);
            }
            tracker.expand(state)?;
            let here = Some(hash_of(state));
            // A fault is the workers' to report, if they get this far.
            let _ = for_each_successor(problem, state, |_, next, _| {
                tracker.meter.generated += 1;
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
