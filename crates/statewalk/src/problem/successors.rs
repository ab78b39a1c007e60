//! How successors travel from a problem to a strategy.

use super::batch::Shortfall;
use super::{Batch, SearchProblem};
use crate::error::Cause;
use crate::{Cost, Error, cost};

/// Receives the successors of a state: for each an action `A`, a state `S` and a cost `C`.
///
/// Implement it only to adapt one problem's successors for another. Methods added later will have
/// defaults.
pub trait Successors<A, S, C: Cost> {
    /// `action` leads to `next` for `cost`, which must be zero or more unless it is a reward.
    fn push(&mut self, action: A, next: S, cost: C);

    /// `action` leads to `next` for a cost of one.
    #[inline(always)]
    fn step(&mut self, action: A, next: S) {
        self.push(action, next, C::ONE);
    }

    /// A [`push`](Self::push) if `possible`; otherwise `next` is ignored and may be any value.
    /// Where `possible` is hard to predict and `next` is cheap to work out, this spares the search
    /// a branch.
    #[inline(always)]
    fn push_if(&mut self, possible: bool, action: A, next: S, cost: C) {
        if possible {
            self.push(action, next, cost);
        }
    }

    /// [`push_if`](Self::push_if) for a cost of one.
    #[inline(always)]
    fn step_if(&mut self, possible: bool, action: A, next: S) {
        self.push_if(possible, action, next, C::ONE);
    }

    /// A [`push`](Self::push) for each `(action, next, cost)`, or for each `(next, cost)` if the
    /// action is `()`.
    #[inline(always)]
    fn extend(&mut self, steps: impl IntoIterator<Item: IntoStep<A, S, C>>) {
        for (action, next, cost) in steps.into_iter().map(IntoStep::into_step) {
            self.push(action, next, cost);
        }
    }

    /// The successors cannot be given. The search ends with [`Error::Successors`].
    fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>);

    /// Takes all that `fill` gives. A [`Batch`] hands out itself, which saves a copy.
    #[doc(hidden)]
    #[inline]
    fn fill_as_batch(&mut self, fill: impl FnOnce(&mut Batch<A, S, C>)) {
        Batch::pass_on(fill, self);
    }
}

/// What [`Successors::extend`] takes: `(action, next, cost)`, or `(next, cost)` with no action.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a step of this problem",
    note = "give `(action, next, cost)`, or `(next, cost)` if the action is `()`"
)]
pub trait IntoStep<A, S, C> {
    /// The action, the state and the cost.
    fn into_step(self) -> (A, S, C);
}

impl<A, S, C> IntoStep<A, S, C> for (A, S, C) {
    #[inline]
    fn into_step(self) -> Self {
        self
    }
}

impl<S, C> IntoStep<(), S, C> for (S, C) {
    #[inline]
    fn into_step(self) -> ((), S, C) {
        ((), self.0, self.1)
    }
}

/// Passes valid steps to a closure and keeps the first fault. `successors` cannot return an
/// error, so the caller gets it from `finish`.
pub(crate) struct Validating<F> {
    pub visit: F,
    fault: Option<Box<Error>>,
}

impl<F> Validating<F> {
    #[inline]
    pub fn new(visit: F) -> Self {
        Self { visit, fault: None }
    }

    #[inline]
    pub fn accepts(&mut self, cost: impl Cost) -> bool {
        let valid = cost::is_valid(cost);
        if !valid {
            self.fault.get_or_insert_with(|| Box::new(Error::invalid_cost(cost)));
        }
        valid
    }

    #[inline]
    pub fn failed(&mut self, cause: Cause) {
        self.refuse(Error::Successors(cause));
    }

    #[inline]
    pub fn refuse(&mut self, error: Error) {
        self.fault.get_or_insert_with(|| Box::new(error));
    }

    #[inline]
    pub fn finish(self) -> Result<(), Error> {
        self.fault.map_or(Ok(()), |fault| Err(*fault))
    }
}

impl<A, S, C: Cost, F: FnMut(A, S, C)> Successors<A, S, C> for Validating<F> {
    #[inline]
    fn push(&mut self, action: A, next: S, cost: C) {
        if self.accepts(cost) {
            (self.visit)(action, next, cost);
        }
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.failed(error.into());
    }
}

/// Calls `visit` with the action, state and cost of each successor of `state`.
///
/// # Errors
/// If the problem fails or gives a negative or NaN cost.
///
/// ```
/// let line = statewalk::unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 9);
/// let mut found = Vec::new();
/// statewalk::for_each_successor(&line, &4, |(), next, cost| found.push((next, cost)))?;
/// assert_eq!(found, [(5, 1)]);
/// # Ok::<(), statewalk::Error>(())
/// ```
#[inline]
pub fn for_each_successor<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    visit: impl FnMut(P::Action, P::State, P::Cost),
) -> Result<(), Error> {
    let mut out = Validating::new(visit);
    problem.successors(state, &mut out);
    out.finish()
}

/// The action, state and cost of each successor of `state`, for work that is seldom done. Unlike
/// [`for_each_successor`], it does not compile the problem's `successors` once more.
#[expect(clippy::type_complexity, reason = "it is the usual triple")]
pub(crate) fn list_successors<P: SearchProblem>(
    problem: &P,
    state: &P::State,
) -> Result<impl Iterator<Item = (P::Action, P::State, P::Cost)> + use<P>, Error> {
    let mut batch = Batch::new();
    fill_batch(problem, state, &mut batch);
    if let Some(invalid) = batch.successors.iter().find(|step| !cost::is_valid(step.cost)) {
        return Err(Error::invalid_cost(invalid.cost));
    }
    match batch.fault {
        Some(Shortfall::Failed(cause)) => Err(Error::Successors(cause)),
        Some(Shortfall::Full) => Err(Error::Successors(crate::Stop::OutOfMemory.into())),
        None => {
            let steps = batch.successors.into_iter();
            Ok(steps.filter_map(|step| Some((step.action?, step.state, step.cost))))
        }
    }
}

/// Calls a problem's `successors`, so that the search loops share one copy of it.
#[inline(never)]
pub(crate) fn fill_batch<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    batch: &mut Batch<P::Action, P::State, P::Cost>,
) {
    problem.successors(state, batch);
}
