//! Successors between the problem and a node table.
//!
//! Whether a move is possible is often hard to predict. So a light successor is always written into
//! the next slot, and the length then grows by one or by zero, which needs no branch. For that the
//! slots must already hold values, and those of earlier batches serve. What does not fit the slots
//! takes a slow path, after which there are more slots.

use std::hash::Hash;

use super::is_light;
use crate::hash::hash_of;
use crate::limits::{Intake, Meter};
use crate::{SearchProblem, Stop};

const LEAST_SLOTS: usize = 48;

/// States `S`, each with a note `N` such as its step's cost or its parent.
pub(crate) struct SuccessorBuffer<S, N> {
    /// The first `len` are the batch, and the rest are spare slots.
    items: Vec<(S, N)>,
    len: usize,
    overflow: Vec<(S, N)>,
    /// The batch's hashes, if a table has asked for them.
    hashes: Vec<u32>,
}

/// Whether items overwrite old ones. Others are pushed, and moved out again.
const fn uses_slots<S, N>() -> bool {
    is_light::<S>() && !std::mem::needs_drop::<N>()
}

impl<S: Clone + Hash, N: Clone> SuccessorBuffer<S, N> {
    pub fn new() -> Self {
        Self { items: Vec::new(), len: 0, overflow: Vec::new(), hashes: Vec::new() }
    }

    /// Replaces the batch by what `fill` adds. If that passes the memory limit, the batch is empty.
    #[inline(always)]
    pub fn refill<P: SearchProblem<State = S>, T>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        fill: impl FnOnce(&mut Filler<'_, '_, P, N>) -> T,
    ) -> Result<T, Stop> {
        let (slots, overflow) = if uses_slots::<S, N>() {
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

    /// A `refill` with these items.
    pub fn replace(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        meter: &mut Meter,
        items: impl Iterator<Item = (S, N)>,
    ) -> Result<(), Stop> {
        self.refill(problem, meter, |out| items.for_each(|item| out.push_if(true, item.0, item.1)))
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

    #[inline]
    pub fn as_slice(&self) -> &[(S, N)] {
        &self.items[..self.len]
    }

    #[inline]
    pub(super) fn hash_all(&mut self, on_hash: impl Fn(u32)) {
        self.hashes.clear();
        self.hashes.extend(self.items[..self.len].iter().map(|(state, _)| {
            let hash = hash_of(state) as u32;
            on_hash(hash);
            hash
        }));
    }

    /// The batch in parts that fit a bit mask, each with its hashes if a table has asked for them.
    #[inline]
    pub fn chunks(&self) -> impl Iterator<Item = (&[(S, N)], &[u32])> {
        let mut hashes = self.hashes.chunks(64);
        self.as_slice().chunks(64).map(move |chunk| (chunk, hashes.next().unwrap_or(&[])))
    }

    /// Empties the batch into `take(hash, state, note)`. The hash is that which a table's `prepare`
    /// has left, and means nothing if the table needs none.
    #[inline(always)]
    pub fn try_drain<E>(
        &mut self,
        mut take: impl FnMut(u32, S, N) -> Result<(), E>,
    ) -> Result<(), E> {
        let (len, mut hashes) = (std::mem::take(&mut self.len), self.hashes.iter().copied());
        if uses_slots::<S, N>() {
            for (state, note) in &self.items[..len] {
                take(hashes.next().unwrap_or(0), state.clone(), note.clone())?;
            }
        } else {
            for (state, note) in self.items.drain(..len) {
                take(hashes.next().unwrap_or(0), state, note)?;
            }
        }
        Ok(())
    }
}

/// Adds to a batch. Its slow path borrows none of its fields, so they can stay in registers.
pub(crate) struct Filler<'c, 'm, P: SearchProblem, N> {
    problem: &'c P,
    slots: &'c mut [(P::State, N)],
    len: usize,
    overflow: &'c mut Vec<(P::State, N)>,
    intake: &'c mut Intake<'m>,
}

impl<P: SearchProblem, N> Filler<'_, '_, P, N> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push_if(&mut self, is_live: bool, state: P::State, note: N) {
        // If the test of `is_live` stood here, the compiler would move it up into the fast path.
        #[cold]
        #[inline(never)]
        fn push_slowly<T>(intake: &mut Intake<'_>, items: &mut Vec<T>, is_live: bool, item: T) {
            if is_live {
                intake.push(items, item, |_| 0);
            }
        }
        let (item, has_slots) = ((state, note), uses_slots::<P::State, N>());
        match self.slots.get_mut(self.len) {
            Some(slot) if has_slots => *slot = item,
            _ if has_slots => push_slowly(self.intake, self.overflow, is_live, item),
            _ if is_live => {
                self.intake.push(self.overflow, item, |item| self.problem.heap_bytes(&item.0))
            }
            _ => {}
        }
        self.len += usize::from(is_live);
    }
}
