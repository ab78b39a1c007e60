//! The buffer into which a problem gives its successors.
//!
//! The search loops share this receiver, so that there are few copies of a problem's `successors`.
//! A closure writes straight into the loop's own batch, and nothing is copied in between.

use std::borrow::Cow;
use std::hash::Hash;
use std::mem::needs_drop;

use super::{IntoStep, SearchProblem, Successors};
use crate::error::Cause;
use crate::hash::hash_of;
use crate::scratch::{Reusable, Reused, bytes_of};
use crate::{Cost, Error};

/// A batch makes room for at least this many successors at a time.
const LEAST_CAPACITY: usize = 16;

/// The `parent` of a start.
pub(crate) const NO_PARENT: u32 = u32::MAX >> 1;

/// Collects the successors that a closure gives. It has the methods of [`Successors`], with no
/// need to import that trait.
#[derive(Debug)]
pub struct Batch<A, S, C> {
    pub(crate) successors: Vec<Successor<A, S, C>>,
    /// How many more were given, and left out because they could improve nothing.
    pub(crate) skipped: usize,
    /// The id of the state that is being expanded.
    pub(crate) parent: u32,
    /// Successors beyond this number would pass the memory limit, and are dropped.
    pub(crate) max_len: usize,
    /// Whether a step was given that does not cost 1.
    pub(crate) has_other_costs: bool,
    pub(crate) fault: Option<Shortfall>,
}

/// A step, or a start, that is on its way into a table.
#[derive(Clone, Debug)]
pub(crate) struct Successor<A, S, C> {
    pub state: S,
    /// `None` for a start.
    pub action: Option<A>,
    pub cost: C,
    pub parent: u32,
    /// Its hash or its number in the index, once a table has worked that out.
    pub key: u32,
}

impl<A, S: Hash, C> Successor<A, S, C> {
    /// Its key, which is its hash unless a table has set it.
    #[inline(always)]
    pub fn key(&self, is_set: bool) -> u32 {
        if is_set { self.key } else { hash_of(&self.state) as u32 }
    }
}

pub(crate) type SuccessorOf<P> = Successor<
    <P as SearchProblem>::Action,
    <P as SearchProblem>::State,
    <P as SearchProblem>::Cost,
>;

pub(crate) type BatchOf<P> =
    Batch<<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// Why a batch lacks some successors.
#[derive(Debug)]
pub(crate) enum Shortfall {
    Failed(Cause),
    Full,
}

/// Whether values are *light*: so cheap to copy, hash and compare that doing it again beats
/// branching or remembering the result.
pub(crate) const fn is_light<T>() -> bool {
    !needs_drop::<T>() && size_of::<T>() <= 32
}

impl<A, S, C> Batch<A, S, C> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            successors: Vec::new(),
            skipped: 0,
            parent: NO_PARENT,
            max_len: usize::MAX,
            has_other_costs: false,
            fault: None,
        }
    }

    /// How many successors were given. Memory is reserved by this number. Only a dense table skips
    /// any, and that may be left from an earlier search, which must not change the statistics.
    #[inline(always)]
    pub(crate) fn offered(&self) -> usize {
        self.successors.len() + self.skipped
    }

    /// Whether a move is possible is often hard to predict. So a light successor is always written,
    /// and the length then grows by one or by zero, which needs no branch.
    #[inline(always)]
    pub(super) fn add(&mut self, possible: bool, action: Option<A>, state: S, cost: C) {
        if const { !is_light::<S>() || !is_light::<A>() } && !possible {
            return;
        }
        let len = self.successors.len();
        // What states own is not in the vector, so its capacity does not bound their memory.
        if len == self.successors.capacity() || const { needs_drop::<S>() } && len >= self.max_len {
            return self.add_slowly(possible, action, state, cost);
        }
        self.successors.push(Successor { state, action, cost, parent: self.parent, key: 0 });
        self.successors.truncate(len + usize::from(possible));
    }

    #[cold]
    #[inline(never)]
    fn add_slowly(&mut self, possible: bool, action: Option<A>, state: S, cost: C) {
        if !possible {
            return;
        }
        let len = self.successors.len();
        let room = len.max(LEAST_CAPACITY).min(self.max_len.saturating_sub(len));
        if room == 0 || self.successors.try_reserve_exact(room).is_err() {
            self.fault.get_or_insert(Shortfall::Full);
            return;
        }
        self.successors.push(Successor { state, action, cost, parent: self.parent, key: 0 });
    }

    pub(crate) fn add_start(&mut self, state: S, zero: C) {
        self.successors.push(Successor {
            state,
            action: None,
            cost: zero,
            parent: NO_PARENT,
            key: 0,
        });
    }

    /// Empties the batch into `take`, in order, until that returns false or fails. Light successors
    /// are only lent, since most are dropped after a look.
    #[inline(always)]
    pub(crate) fn take_each(
        &mut self,
        mut take: impl FnMut(Cow<'_, Successor<A, S, C>>) -> Result<bool, Error>,
    ) -> Result<(), Error>
    where
        Successor<A, S, C>: Clone,
    {
        if const { is_light::<S>() && is_light::<A>() } {
            self.skipped = 0;
            for successor in &self.successors {
                if !take(Cow::Borrowed(successor))? {
                    break;
                }
            }
            self.successors.clear();
        } else {
            for successor in self.successors.drain(..) {
                if !take(Cow::Owned(successor))? {
                    break;
                }
            }
        }
        Ok(())
    }

    pub(super) fn note_failure(&mut self, cause: Cause) {
        if !matches!(self.fault, Some(Shortfall::Failed(_))) {
            self.fault = Some(Shortfall::Failed(cause));
        }
    }
}

#[allow(unsafe_code)]
// SAFETY: only the successors hold states, actions and costs.
unsafe impl<A, S, C> Reusable for Batch<A, S, C> {
    #[inline]
    fn bytes(&self) -> usize {
        bytes_of(&self.successors)
    }

    #[inline]
    fn clear(&mut self) {
        self.successors.clear();
        self.skipped = 0;
        self.max_len = usize::MAX;
        self.has_other_costs = false;
        self.fault = None;
    }
}

impl<A, S, C: Cost> Batch<A, S, C> {
    /// Runs `fill` on a spare batch and passes the successors to `out`, which is not a batch.
    #[inline]
    pub(super) fn pass_on(
        fill: impl FnOnce(&mut Self),
        out: &mut (impl Successors<A, S, C> + ?Sized),
    ) {
        let mut batch = Reused::new(usize::MAX, || Self::new().into());
        fill(&mut batch);
        batch.drain_into(out);
    }

    /// Moves the successors and the fault to `out`.
    #[inline(always)]
    pub(crate) fn drain_into(&mut self, out: &mut (impl Successors<A, S, C> + ?Sized)) {
        for Successor { state, action, cost, .. } in self.successors.drain(..) {
            if let Some(action) = action {
                out.push(action, state, cost);
            }
        }
        match self.fault.take() {
            Some(Shortfall::Failed(cause)) => out.fail(cause),
            Some(Shortfall::Full) => out.fail(crate::Stop::OutOfMemory),
            None => {}
        }
    }

    /// `action` leads to `next` for `cost`, which must be zero or more unless it is a reward.
    #[inline(always)]
    pub fn push(&mut self, action: A, next: S, cost: C) {
        self.push_if(true, action, next, cost);
    }

    /// `action` leads to `next` for a cost of one.
    #[inline(always)]
    pub fn step(&mut self, action: A, next: S) {
        self.add(true, Some(action), next, C::ONE);
    }

    /// A [`push`](Self::push) if `possible`.
    #[inline(always)]
    pub fn push_if(&mut self, possible: bool, action: A, next: S, cost: C) {
        self.has_other_costs |= possible & (cost != C::ONE);
        self.add(possible, Some(action), next, cost);
    }

    /// A [`step`](Self::step) if `possible`.
    #[inline(always)]
    pub fn step_if(&mut self, possible: bool, action: A, next: S) {
        self.add(possible, Some(action), next, C::ONE);
    }

    /// A [`push`](Self::push) for each `(action, next, cost)`, or for each `(next, cost)` if the
    /// action is `()`.
    #[inline]
    pub fn extend(&mut self, steps: impl IntoIterator<Item: IntoStep<A, S, C>>) {
        Successors::extend(self, steps);
    }

    /// The successors cannot be given. The search ends with
    /// [`Error::Successors`](crate::Error::Successors).
    pub fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        self.note_failure(error.into());
    }
}

impl<A, S, C: Cost> Successors<A, S, C> for Batch<A, S, C> {
    #[inline(always)]
    fn push(&mut self, action: A, next: S, cost: C) {
        Batch::push_if(self, true, action, next, cost);
    }

    #[inline(always)]
    fn push_if(&mut self, possible: bool, action: A, next: S, cost: C) {
        Batch::push_if(self, possible, action, next, cost);
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.note_failure(error.into());
    }

    #[inline(always)]
    fn fill_as_batch(&mut self, fill: impl FnOnce(&mut Self)) {
        fill(self);
    }
}
