//! Successors on their way into a table.

use super::{Intake, is_light};
use crate::search::Meter;
use crate::{SearchProblem, Stop};

const LEAST_SLOTS: usize = 48;

/// A batch of states, each with a note. Light states overwrite those of earlier batches, so that
/// adding one needs no branch on whether it counts.
pub(crate) struct Candidates<S, N> {
    items: Vec<(S, N)>,
    len: usize,
    overflow: Vec<(S, N)>,
}

impl<S: Clone, N: Copy> Candidates<S, N> {
    pub fn new() -> Self {
        Self { items: Vec::new(), len: 0, overflow: Vec::new() }
    }

    /// Replaces the batch by what `fill` adds. If that passes the memory limit, the batch is empty.
    #[inline(always)]
    pub fn refill<P: SearchProblem<State = S>, T>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        fill: impl FnOnce(&mut Filler<'_, '_, P, N>) -> T,
    ) -> Result<T, Stop> {
        let (slots, overflow) = if is_light::<S>() {
            (&mut self.items[..], &mut self.overflow)
        } else {
            (&mut [][..], &mut self.items)
        };
        overflow.clear();
        let mut intake = Intake::new(meter);
        let mut filler = Filler { problem, slots, len: 0, overflow, intake: &mut intake };
        let (result, len) = (fill(&mut filler), filler.len);
        self.len = 0;
        intake.finish::<(S, N)>(len)?;
        if !self.overflow.is_empty() {
            self.widen(len, meter)?;
        }
        self.len = len;
        Ok(result)
    }

    /// Takes in the overflow, and adds spare slots so that there will seldom be another.
    #[cold]
    fn widen(&mut self, len: usize, meter: &mut Meter) -> Result<(), Stop> {
        let slots = (len + len.min(1024)).max(LEAST_SLOTS);
        let missing = slots - self.items.len();
        meter.memory.reserve(&mut self.items, missing)?;
        meter.memory.release(self.overflow.capacity() * size_of::<(S, N)>());
        self.items.extend(std::mem::take(&mut self.overflow));
        self.items.resize(slots, self.items[0].clone());
        Ok(())
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[(S, N)] {
        &self.items[..self.len]
    }

    /// Hands over the batch: light states as copies, others by moving them.
    #[inline(always)]
    pub fn try_drain<E>(&mut self, mut take: impl FnMut(S, N) -> Result<(), E>) -> Result<(), E> {
        let len = std::mem::take(&mut self.len);
        if is_light::<S>() {
            self.items[..len].iter().try_for_each(|(state, note)| take(state.clone(), *note))
        } else {
            self.items.drain(..len).try_for_each(|(state, note)| take(state, note))
        }
    }
}

/// Adds to a batch. It lives in registers, since its slow path borrows none of it.
pub(crate) struct Filler<'c, 'm, P: SearchProblem, N> {
    problem: &'c P,
    slots: &'c mut [(P::State, N)],
    len: usize,
    overflow: &'c mut Vec<(P::State, N)>,
    intake: &'c mut Intake<'m>,
}

impl<P: SearchProblem, N> Filler<'_, '_, P, N> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push_if(&mut self, counts: bool, state: P::State, note: N) {
        // If the test of `counts` stood here, the compiler would move it up into the fast path.
        #[cold]
        #[inline(never)]
        fn push_slowly<T>(intake: &mut Intake<'_>, items: &mut Vec<T>, counts: bool, item: T) {
            if counts {
                intake.push(items, item, |_| 0);
            }
        }
        let (item, is_light) = ((state, note), is_light::<P::State>());
        match self.slots.get_mut(self.len) {
            Some(slot) if is_light => *slot = item,
            _ if is_light => push_slowly(self.intake, self.overflow, counts, item),
            _ if counts => {
                self.intake.push(self.overflow, item, |item| self.problem.heap_bytes(&item.0))
            }
            _ => {}
        }
        self.len += usize::from(counts);
    }
}
