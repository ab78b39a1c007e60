//! What a closure gives its successors to.

use arrayvec::ArrayVec;

use super::{IntoStep, Successors};
use crate::Cost;
use crate::error::Cause;

const INLINE_STEPS: usize = 16;
const LARGE_STEP_BYTES: usize = 256;

/// Collects the successors that a closure gives. It has the methods of [`Successors`], with no
/// need to import that trait.
#[derive(Debug)]
pub struct Batch<A, S, C> {
    first: ArrayVec<(A, S, C), INLINE_STEPS>,
    rest: Option<Box<Rest<(A, S, C)>>>,
}

/// What few expansions have. It is kept apart so that a `push` is a handful of instructions, and the
/// closure is small enough to be inlined.
#[derive(Debug)]
struct Rest<T> {
    steps: Vec<T>,
    failure: Option<Cause>,
}

impl<T> Rest<T> {
    fn new() -> Box<Self> {
        Box::new(Self { steps: Vec::new(), failure: None })
    }

    /// It takes `rest` by value, so that the rest of the batch can stay in registers.
    #[cold]
    #[inline(never)]
    fn with(rest: Option<Box<Self>>, step: T) -> Box<Self> {
        let mut rest = rest.unwrap_or_else(Self::new);
        rest.steps.push(step);
        rest
    }
}

impl<A, S, C: Cost> Batch<A, S, C> {
    /// Hands `out` all that `fill` gives.
    #[inline(always)]
    pub(super) fn pass_on(fill: impl FnOnce(&mut Self), out: &mut impl Successors<A, S, C>) {
        if const { size_of::<(A, S, C)>() > LARGE_STEP_BYTES } {
            Self::pass_on_large(fill, out);
        } else {
            Self::fill_and_drain(fill, out);
        }
    }

    /// A debug build keeps a copy of the batch in each frame that it is inlined into.
    #[inline(never)]
    fn pass_on_large(fill: impl FnOnce(&mut Self), out: &mut impl Successors<A, S, C>) {
        Self::fill_and_drain(fill, out);
    }

    #[inline(always)]
    fn fill_and_drain(fill: impl FnOnce(&mut Self), out: &mut impl Successors<A, S, C>) {
        let mut batch = Self { first: ArrayVec::new(), rest: None };
        fill(&mut batch);
        for (action, next, cost) in batch.first.drain(..) {
            out.push(action, next, cost);
        }
        if let Some(rest) = batch.rest {
            for (action, next, cost) in rest.steps {
                out.push(action, next, cost);
            }
            if let Some(cause) = rest.failure {
                out.fail(cause);
            }
        }
    }

    /// `action` leads to `next` for `cost`, which must be zero or more unless it is a reward.
    #[inline(always)]
    pub fn push(&mut self, action: A, next: S, cost: C) {
        if let Err(full) = self.first.try_push((action, next, cost)) {
            self.rest = Some(Rest::with(self.rest.take(), full.element()));
        }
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
        self.rest.get_or_insert_with(Rest::new).failure.get_or_insert_with(|| error.into());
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
