//! Expands a part of a breadth-first layer on all threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::pool::Pool;
use crate::engine::SuccessorBuffer;
use crate::limits::Tracker;
use crate::search::Expansions;
use crate::storage::Id;
use crate::{Halt, SearchProblem};

/// A worker takes at most this many states at a time, and fewer if it would otherwise get fewer
/// than `CHUNKS_PER_THREAD` chunks.
const MAX_CHUNK: usize = 64;
const CHUNKS_PER_THREAD: usize = 8;
/// A worker takes no further chunk once its successors fill this many bytes, or this share of its
/// memory. That leaves room to store them.
const MAX_BYTES: usize = 4 << 20;
const MEMORY_SHARE: usize = 16;

/// As [`ParallelBackend::expand`](crate::search::ParallelBackend::expand).
pub(super) fn expand<P>(
    pool: &Pool,
    (problem, prunes): (&P, bool),
    (states, first): (&[P::State], Id),
    tracker: &mut Tracker<'_, P::State>,
) -> Result<Vec<Expansions<P>>, Halt>
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    let size = (states.len() / pool.threads() / CHUNKS_PER_THREAD).clamp(1, MAX_CHUNK);
    let next_chunk = AtomicUsize::new(0);
    let by_worker = pool.run(tracker, |worker| {
        let limit = worker.tracker.meter.memory.limit.unwrap_or(usize::MAX);
        let (mut buffer, mut parts) = (SuccessorBuffer::new(), Vec::new());
        while parts.is_empty()
            || worker.tracker.meter.memory.held() < MAX_BYTES.min(limit / MEMORY_SHARE)
        {
            let number = next_chunk.fetch_add(1, Relaxed);
            let Some(chunk) = states.chunks(size).nth(number) else { break };
            let mut bytes = 0;
            for (state, id) in chunk.iter().zip(first + (number * size) as Id..) {
                worker.expand(state)?;
                let (meter, before) = (&mut worker.tracker.meter, buffer.len());
                buffer.batch.parent = id;
                buffer.fill(problem, state, meter)?;
                let count =
                    if prunes { buffer.reduce(problem, before) } else { buffer.len() - before };
                meter.generated += count as u64;
                let new = &buffer.batch.successors[before..];
                let owned: usize = new.iter().map(|next| problem.heap_bytes(&next.state)).sum();
                meter.memory.claim(size_of_val(new) + owned)?;
                bytes += size_of_val(new) + owned;
            }
            let part = Expansions {
                states: chunk.len(),
                successors: buffer.batch.successors.drain(..).collect(),
                has_other_costs: buffer.batch.has_other_costs,
                has_merged: buffer.has_merged,
                bytes,
            };
            parts.push((number, part));
        }
        Ok(parts)
    })?;
    let mut in_order = Vec::new();
    in_order.resize_with(by_worker.iter().map(Vec::len).sum(), || None);
    for (number, part) in by_worker.into_iter().flatten() {
        in_order[number] = Some(part);
    }
    Ok(in_order.into_iter().flatten().collect())
}
