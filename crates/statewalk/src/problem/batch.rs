//! What a closure gives its successors to.

use smallvec::SmallVec;

use super::{IntoStep, Successors};
use crate::Cost;
use crate::error::Cause;

/// Collects the successors that a closure gives. It has the methods of [`Successors`], with no
/// need to import that trait.
#[derive(Debug)]
pub struct Batch<A, S, C> {
    steps: SmallVec<[(A, S, C); 8]>,
    failure: Option<Cause>,
}

impl<A, S, C: Cost> Batch<A, S, C> {
    /// Hands `out` all that `fill` gives.
    #[inline(always)]
    pub(super) fn pass_on(fill: impl FnOnce(&mut Self), out: &mut impl Successors<A, S, C>) {
        let mut batch = Self { steps: SmallVec::new(), failure: None };
        fill(&mut batch);
        for (action, next, cost) in batch.steps.drain(..) {
            out.push(action, next, cost);
        }
        if let Some(cause) = batch.failure {
            out.fail(cause);
        }
    }

    /// `action` leads to `next` for `cost`, which must be zero or more.
    #[inline]
    pub fn push(&mut self, action: A, next: S, cost: C) {
        self.steps.push((action, next, cost));
    }

    /// `action` leads to `next` for a cost of one.
    #[inline]
    pub fn step(&mut self, action: A, next: S) {
        self.push(action, next, C::ONE);
    }

    /// A [`push`](Self::push) if `possible`.
    #[inline]
    pub fn push_if(&mut self, possible: bool, action: A, next: S, cost: C) {
        Successors::push_if(self, possible, action, next, cost);
    }

    /// A [`step`](Self::step) if `possible`.
    #[inline]
    pub fn step_if(&mut self, possible: bool, action: A, next: S) {
        Successors::step_if(self, possible, action, next);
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
        self.failure.get_or_insert_with(|| error.into());
    }
}

impl<A, S, C: Cost> Successors<A, S, C> for Batch<A, S, C> {
    #[inline]
    fn push(&mut self, action: A, next: S, cost: C) {
        Batch::push(self, action, next, cost);
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        Batch::fail(self, error);
    }
}
