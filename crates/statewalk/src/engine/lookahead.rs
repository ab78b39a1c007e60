//! Other threads work out the successors of the states that a search is likely to expand next.
//!
//! The search itself stays on one thread, takes its states in the usual order, and stores all successors. It
//! only finds some of them ready. So its result, its guarantee and its counts are those of one thread, and a
//! wrong guess wastes nothing but another thread's time and a part of the node limit. A failure counts only once its state comes up.

use std::collections::BinaryHeap;
use std::hash::Hash;
use std::time::Duration;

use super::SuccessorBuffer;
use crate::hash::HashMap;
use crate::limits::{Meter, WORTH_SHARING};
use crate::problem::{Batch, Shortfall, Successor, fill_batch};
use crate::scratch::bytes_of;
use crate::storage::{HeapEntry, Id};
use crate::{Cost, Halt, SearchProblem, Stop};

/// Quicker expansions than this are not worth handing over.
const LEAST_EXPANSION: Duration = Duration::from_micros(2);
/// A job should take this long, so that waking a thread is a small part of it.
const JOB_TIME: Duration = Duration::from_micros(100);
const MAX_JOB_SIZE: u128 = 16;
/// Guesses may take this share of what is left of the node limit.
const NODE_SHARE: u64 = 4;
const JOBS_PER_THREAD: usize = 2;
/// Finding the candidates among the stored states takes up to this long for each.
const SCAN_TIME: Duration = Duration::from_nanos(200);
const MAX_REVIEW_INTERVAL: u64 = 1 << 12;
/// The successors that wait take at most this many bytes, and this share of the spare memory.
const MAX_BYTES: usize = 4 << 20;
const MEMORY_SHARE: usize = 8;

/// Some states, and once it is done their successors. Those are `None` where the problem panicked.
pub(crate) struct Job<A, S, C> {
    pub expansions: Vec<Expansion<A, S, C>>,
    /// The most successors that one state may have.
    #[cfg_attr(not(feature = "threads"), expect(dead_code, reason = "only the threads read it"))]
    pub max_len: usize,
}

type Expansion<A, S, C> = (Id, S, Option<Batch<A, S, C>>);

/// The other threads.
pub(crate) trait Helpers<A, S, C> {
    /// How many threads there may be, the calling one included.
    fn threads(&self) -> usize;

    fn have_worked(&self) -> usize;

    fn submit(&mut self, job: Job<A, S, C>);

    /// A job that is done. If there is none and a state is `awaited`, the calling thread does one or waits.
    fn collect(&mut self, awaited: Option<Id>) -> Option<Job<A, S, C>>;
}

/// It lasts for one call of a search loop.
pub(crate) struct Lookahead<'h, A, S, C> {
    helpers: &'h mut dyn Helpers<A, S, C>,
    /// The number of states in a job. It is zero until expansions have proved slow.
    job_size: usize,
    /// The time and the number of expansions at the first review, and the number at which the next is due.
    first_review: Option<(Duration, u64)>,
    next_review: u64,
    /// The states that were handed over, with their successors and the bytes of those once they are back.
    requested: HashMap<Id, Option<Ready<A, S, C>>>,
    /// How many states were handed over and have not come up. They count toward the node limit.
    unused: u64,
    jobs: usize,
    bytes: usize,
    /// What `bytes` could be at the latest request.
    room: usize,
    /// For breadth-first search, the first state that was not handed over.
    pub cursor: usize,
    /// For best-first search, the open states in their order, or `None` before they are gathered.
    pub candidates: Option<BinaryHeap<Candidate<C>>>,
    /// The successors of the latest expansions, which may have become candidates.
    pub recent: Vec<S>,
    /// What the memory budget counts for the candidates.
    pub charged: usize,
}

type Ready<A, S, C> = (Batch<A, S, C>, usize);
/// With its tier, as `Policy::tier` gives it.
pub(crate) type Candidate<C> = (std::cmp::Reverse<u32>, HeapEntry<C>);

impl<'h, A, S: Clone, C: Cost> Lookahead<'h, A, S, C> {
    pub fn new(helpers: &'h mut dyn Helpers<A, S, C>) -> Self {
        Self {
            helpers,
            job_size: 0,
            first_review: None,
            next_review: 0,
            requested: HashMap::default(),
            unused: 0,
            jobs: 0,
            bytes: 0,
            room: MAX_BYTES,
            cursor: 0,
            candidates: None,
            recent: Vec::new(),
            charged: 0,
        }
    }

    pub fn finish(self, meter: &mut Meter) {
        meter.memory.release(self.charged);
        meter.wrong_guesses += self.unused;
        meter.next_check = meter.expanded;
        meter.note_threads(self.helpers.have_worked());
    }

    /// Whether the next expansion is to go through `expand`.
    #[inline(always)]
    pub fn is_on(&mut self, meter: &Meter) -> bool {
        meter.expanded >= self.next_review && (self.job_size > 0 || self.review(meter))
    }

    #[cold]
    fn review(&mut self, meter: &Meter) -> bool {
        let now = if meter.expanded == 0 { Duration::ZERO } else { meter.clock.elapsed() };
        let (began, expanded) = *self.first_review.get_or_insert((now, meter.expanded));
        let (taken, expansions) = (now - began, meter.expanded - expanded);
        let each = taken.as_nanos() / u128::from(expansions.max(1));
        let is_long = taken >= WORTH_SHARING.max(SCAN_TIME * meter.stored_now as u32);
        if is_long && each >= LEAST_EXPANSION.as_nanos() {
            self.job_size = (JOB_TIME.as_nanos() / each).clamp(1, MAX_JOB_SIZE) as usize;
        } else {
            let growth =
                if each < LEAST_EXPANSION.as_nanos() { 15 * expansions } else { expansions / 2 };
            self.next_review = meter.expanded + growth.clamp(1, MAX_REVIEW_INTERVAL);
        }
        self.job_size > 0
    }

    fn budget(meter: &Meter) -> usize {
        MAX_BYTES.min(meter.memory.spare().unwrap_or(usize::MAX) / MEMORY_SHARE)
    }

    /// How many states the next job is to have, if there is room for one.
    pub fn wanted(&self, meter: &Meter) -> Option<usize> {
        let has_room = self.jobs < JOBS_PER_THREAD * self.helpers.threads()
            && self.bytes < Self::budget(meter)
            && self.unused + self.job_size as u64 <= meter.nodes_left_in_limit() / NODE_SHARE;
        has_room.then_some(self.job_size)
    }

    /// Fails if expanding `id` would take a call beyond the node limit.
    pub fn admit(&self, id: Id, meter: &Meter) -> Result<(), Stop> {
        match meter.limits.nodes {
            Some(limit)
                if !self.has_requested(id) && self.unused >= meter.nodes_left_in_limit() =>
            {
                Err(Stop::NodeLimit(limit))
            }
            _ => Ok(()),
        }
    }

    pub fn has_requested(&self, id: Id) -> bool {
        self.requested.contains_key(&id)
    }

    /// Hands over the `states` that have these `ids`, as one job.
    #[inline(never)]
    pub fn request(
        &mut self,
        heap_bytes: &dyn Fn(&S) -> usize,
        states: &[S],
        ids: &[Id],
        meter: &Meter,
    ) {
        let under_way = JOBS_PER_THREAD * self.helpers.threads() * ids.len();
        let owned = heap_bytes(&states[ids[0] as usize]);
        let max_len = Self::budget(meter) / under_way / (size_of::<Successor<A, S, C>>() + owned);
        let expansions = ids.iter().map(|&id| (id, states[id as usize].clone(), None)).collect();
        self.requested.extend(ids.iter().map(|&id| (id, None)));
        self.room = Self::budget(meter);
        self.unused += ids.len() as u64;
        self.jobs += 1;
        self.helpers.submit(Job { expansions, max_len });
    }

    /// Notes `successors` that may have become candidates.
    #[inline(never)]
    pub fn remember(&mut self, successors: &[Successor<A, S, C>]) {
        self.recent.extend(successors.iter().map(|next| next.state.clone()));
    }

    /// [`SuccessorBuffer::expand`], with the successors that another thread has ready, if any has.
    #[inline(never)]
    pub fn expand<P>(
        &mut self,
        problem: &P,
        (state, id): (&S, Id),
        buffer: &mut SuccessorBuffer<A, S, C>,
        meter: &mut Meter,
    ) -> Result<(), Halt>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
        A: Clone,
        S: Eq + Hash,
    {
        let generate = |batch: &mut _| {
            if !self.take_ready(&|state| problem.heap_bytes(state), batch) {
                fill_batch(problem, state, batch);
            }
        };
        buffer.expand_by(generate, problem, (state, id), meter)
    }

    /// Adds the successors of the batch's `parent`. Returns false if no other thread has them.
    #[inline(never)]
    fn take_ready(&mut self, heap_bytes: &dyn Fn(&S) -> usize, batch: &mut Batch<A, S, C>) -> bool {
        let id = batch.parent;
        while let Some(job) =
            self.helpers.collect(matches!(self.requested.get(&id), Some(None)).then_some(id))
        {
            self.jobs -= 1;
            for (id, _, successors) in job.expansions {
                // This thread repeats what went wrong, if the state ever comes up.
                let Some(successors) =
                    successors.filter(|batch| !matches!(batch.fault, Some(Shortfall::Full)))
                else {
                    self.requested.remove(&id);
                    continue;
                };
                let owned = successors.successors.iter().map(|next| heap_bytes(&next.state));
                let bytes = size_of::<Ready<A, S, C>>()
                    + bytes_of(&successors.successors)
                    + owned.sum::<usize>();
                self.bytes += bytes;
                self.requested.insert(id, Some((successors, bytes)));
            }
        }
        let Some((ready, bytes)) = self.requested.remove(&id).flatten() else {
            if self.bytes >= self.room {
                // Wrong guesses have filled the room.
                self.requested.retain(|_, successors| successors.is_none());
                self.bytes = 0;
            }
            return false;
        };
        self.bytes -= bytes;
        self.unused -= 1;
        batch
            .successors
            .extend(ready.successors.into_iter().map(|next| Successor { parent: id, ..next }));
        batch.has_other_costs |= ready.has_other_costs;
        batch.fault = ready.fault;
        true
    }
}
