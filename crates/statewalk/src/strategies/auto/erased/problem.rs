//! A problem with its types erased.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};

use smallbox::{SmallBox, smallbox};

use crate::hash::hash_of;
use crate::problem::{
    ALLOCATION_OVERHEAD, BatchOf, Shortfall, Successor, checked_estimate, fill_batch,
};
use crate::{Batch, Cost, Error, SearchProblem, Successors, cost};

/// A state that fits this needs no allocation. That includes a `Vec` and a `String`.
type Inline = [usize; 3];

/// A state of any type.
pub(super) struct AnyState<'p>(SmallBox<dyn StateMethods + 'p, Inline>);

trait StateMethods {
    fn cloned<'p>(&self) -> AnyState<'p>
    where
        Self: 'p;

    fn hash(&self) -> u64;

    /// # Safety
    /// `other` has the type of `self`.
    unsafe fn equals(&self, other: &AnyState<'_>) -> bool;
}

impl<S: Clone + Eq + Hash> StateMethods for S {
    fn cloned<'p>(&self) -> AnyState<'p>
    where
        Self: 'p,
    {
        AnyState::new(self.clone())
    }

    fn hash(&self) -> u64 {
        hash_of(self)
    }

    unsafe fn equals(&self, other: &AnyState<'_>) -> bool {
        // SAFETY: the caller promises it.
        self == unsafe { other.get::<S>() }
    }
}

impl<'p> AnyState<'p> {
    #[inline]
    fn new<S: Clone + Eq + Hash + 'p>(state: S) -> Self {
        Self(smallbox!(state))
    }

    /// # Safety
    /// It was made from an `S`.
    #[inline]
    pub unsafe fn get<S>(&self) -> &S {
        // SAFETY: the pointer is then one to an `S`, which lives as long as `self`.
        unsafe { &*std::ptr::from_ref(&*self.0).cast() }
    }
}

impl Clone for AnyState<'_> {
    fn clone(&self) -> Self {
        (*self.0).cloned()
    }
}

impl PartialEq for AnyState<'_> {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: all states of a run come from one problem.
        unsafe { (*self.0).equals(other) }
    }
}

impl Eq for AnyState<'_> {}

impl Hash for AnyState<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(StateMethods::hash(&*self.0) as u32);
    }
}

/// A cost type that holds every value of the narrower ones exactly.
pub(super) trait WideCost: Cost {
    /// `cost` must be valid.
    fn widen(cost: impl Cost) -> Self;

    /// A value that is no higher, unless it does not fit.
    fn narrow<C: Cost>(self) -> Option<C>;
}

impl WideCost for u64 {
    fn widen(cost: impl Cost) -> Self {
        cost.to_key().unwrap_or(Self::MAX)
    }

    fn narrow<C: Cost>(self) -> Option<C> {
        cost::units(self)
    }
}

impl WideCost for f64 {
    fn widen(cost: impl Cost) -> Self {
        cost.value_and_ulp().map_or(Self::INFINITY, |(value, _)| value)
    }

    fn narrow<C: Cost>(self) -> Option<C> {
        let nearest = C::ONE.scaled(self)?;
        let (value, _) = nearest.value_and_ulp()?;
        if value <= self { Some(nearest) } else { nearest.scaled(1.0 - Self::from(f32::EPSILON)) }
    }
}

/// The methods of a problem that IDA* calls. Each `state` must come from the same problem.
trait ProblemMethods<'p, W> {
    fn start(&self) -> AnyState<'p>;

    fn further_starts(&self, take: &mut dyn FnMut(AnyState<'p>));

    fn is_goal(&self, state: &AnyState<'p>) -> bool;

    fn is_dead_end(&self, state: &AnyState<'p>) -> bool;

    fn canonical(&self, state: &AnyState<'p>) -> Option<AnyState<'p>>;

    fn heap_bytes(&self, state: &AnyState<'p>) -> usize;

    /// An error is left in `pending`.
    fn heuristic(&self, state: &AnyState<'p>, pending: &PendingError) -> W;

    /// Gives `take` no more than `most` successors, and returns why any are missing.
    fn successors(
        &self,
        state: &AnyState<'p>,
        most: usize,
        take: &mut dyn FnMut(AnyState<'p>, W),
        pending: &PendingError,
    ) -> Option<Shortfall>;
}

/// An invalid cost or estimate, which the wide type may be unable to hold.
#[derive(Default)]
pub(super) struct PendingError(Cell<Option<Box<Error>>>);

impl PendingError {
    #[cold]
    fn note(&self, error: Error) {
        self.0.set(self.0.take().or(Some(error.into())));
    }

    pub fn take(&self) -> Result<(), Error> {
        self.0.take().map_or(Ok(()), |error| Err(*error))
    }
}

struct Typed<'p, P: SearchProblem> {
    problem: &'p P,
    batch: RefCell<BatchOf<P>>,
}

impl<P: SearchProblem> Typed<'_, P> {
    #[inline]
    fn typed<'s>(state: &'s AnyState<'_>) -> &'s P::State {
        // SAFETY: all states of a run come from one problem.
        unsafe { state.get() }
    }
}

impl<'p, P: SearchProblem, W: WideCost> ProblemMethods<'p, W> for Typed<'p, P> {
    fn start(&self) -> AnyState<'p> {
        AnyState::new(self.problem.start())
    }

    fn further_starts(&self, take: &mut dyn FnMut(AnyState<'p>)) {
        for start in self.problem.further_starts() {
            take(AnyState::new(start));
        }
    }

    fn is_goal(&self, state: &AnyState<'p>) -> bool {
        self.problem.is_goal(Self::typed(state))
    }

    fn is_dead_end(&self, state: &AnyState<'p>) -> bool {
        self.problem.is_dead_end(Self::typed(state))
    }

    fn canonical(&self, state: &AnyState<'p>) -> Option<AnyState<'p>> {
        Some(AnyState::new(self.problem.canonical(Self::typed(state))?))
    }

    fn heap_bytes(&self, state: &AnyState<'p>) -> usize {
        let is_boxed = size_of::<P::State>() > size_of::<Inline>()
            || align_of::<P::State>() > align_of::<Inline>();
        let boxed = if is_boxed { size_of::<P::State>() + ALLOCATION_OVERHEAD } else { 0 };
        self.problem.heap_bytes(Self::typed(state)).saturating_add(boxed)
    }

    fn heuristic(&self, state: &AnyState<'p>, pending: &PendingError) -> W {
        match checked_estimate(self.problem.heuristic(Self::typed(state))) {
            Ok(estimate) => W::widen(estimate),
            Err(error) => {
                pending.note(error);
                W::ZERO
            }
        }
    }

    fn successors(
        &self,
        state: &AnyState<'p>,
        most: usize,
        take: &mut dyn FnMut(AnyState<'p>, W),
        pending: &PendingError,
    ) -> Option<Shortfall> {
        let batch = &mut *self.batch.borrow_mut();
        batch.max_len = most;
        fill_batch(self.problem, Self::typed(state), batch);
        let taken = batch.take_each(|next| {
            let Successor { state, cost, .. } = next.into_owned();
            take(AnyState::new(state), W::widen(cost));
            if cost::is_valid(cost) { Ok(true) } else { Err(Error::invalid_cost(cost)) }
        });
        if let Err(error) = taken {
            pending.note(error);
        }
        batch.fault.take()
    }
}

/// A problem whose type depends only on the kind of its costs.
pub(super) struct Erased<'p, W> {
    methods: Box<dyn ProblemMethods<'p, W> + 'p>,
    /// It ends the search at the next expansion, and then takes the place of its result.
    pub pending: PendingError,
}

impl<'p, W: WideCost> Erased<'p, W> {
    /// Its states must be given to no other problem, and be compared with no other's.
    pub fn new(problem: &'p impl SearchProblem) -> Self {
        let methods = Box::new(Typed { problem, batch: RefCell::new(Batch::new()) });
        Self { methods, pending: PendingError::default() }
    }
}

impl<'p, W: WideCost> SearchProblem for Erased<'p, W> {
    type State = AnyState<'p>;
    type Action = ();
    type Cost = W;

    fn start(&self) -> AnyState<'p> {
        self.methods.start()
    }

    fn further_starts(&self) -> Vec<AnyState<'p>> {
        let mut starts = Vec::new();
        self.methods.further_starts(&mut |start| starts.push(start));
        starts
    }

    fn is_goal(&self, state: &AnyState<'p>) -> bool {
        self.methods.is_goal(state)
    }

    fn is_dead_end(&self, state: &AnyState<'p>) -> bool {
        self.methods.is_dead_end(state)
    }

    fn canonical(&self, state: &AnyState<'p>) -> Option<AnyState<'p>> {
        self.methods.canonical(state)
    }

    fn heap_bytes(&self, state: &AnyState<'p>) -> usize {
        self.methods.heap_bytes(state)
    }

    fn heuristic(&self, state: &AnyState<'p>) -> W {
        self.methods.heuristic(state, &self.pending)
    }

    fn successors(&self, state: &AnyState<'p>, out: &mut impl Successors<(), AnyState<'p>, W>) {
        match self.pending.take() {
            Ok(()) => out.fill_as_batch(|out| {
                let (most, take) = (out.max_len, &mut |next, cost| out.push((), next, cost));
                let shortfall = self.methods.successors(state, most, take, &self.pending);
                out.fault = shortfall.or(out.fault.take());
            }),
            Err(error) => {
                out.fail(error.to_string());
                self.pending.note(error);
            }
        }
    }
}
