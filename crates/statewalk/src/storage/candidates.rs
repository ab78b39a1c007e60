//! Successors on their way into a table.

use super::is_light;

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

    /// Replaces the batch by what `fill` adds.
    #[inline(always)]
    pub fn refill<T>(&mut self, fill: impl FnOnce(&mut Filler<'_, S, N>) -> T) -> T {
        let (slots, overflow) = if is_light::<S>() {
            (&mut self.items[..], &mut self.overflow)
        } else {
            self.items.clear();
            (&mut [][..], &mut self.items)
        };
        let mut filler = Filler { slots, len: 0, overflow };
        let result = fill(&mut filler);
        self.len = filler.len;
        if !self.overflow.is_empty() {
            self.widen();
        }
        result
    }

    /// Takes in the overflow, and adds spare slots so that there will seldom be another.
    #[cold]
    fn widen(&mut self) {
        let slots = (2 * self.len).max(LEAST_SLOTS);
        self.items.reserve_exact(slots - self.items.len());
        self.items.append(&mut self.overflow);
        self.items.resize(slots, self.items[0].clone());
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
pub(crate) struct Filler<'c, S, N> {
    slots: &'c mut [(S, N)],
    len: usize,
    overflow: &'c mut Vec<(S, N)>,
}

impl<S, N> Filler<'_, S, N> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push_if(&mut self, counts: bool, state: S, note: N) {
        // If the test of `counts` stood here, the compiler would move it up into the fast path.
        #[cold]
        #[inline(never)]
        fn push_slowly<T>(items: &mut Vec<T>, counts: bool, item: T) {
            items.extend(counts.then_some(item));
        }
        match self.slots.get_mut(self.len) {
            Some(slot) if is_light::<S>() => *slot = (state, note),
            _ if is_light::<S>() => push_slowly(self.overflow, counts, (state, note)),
            _ if counts => self.overflow.push((state, note)),
            _ => {}
        }
        self.len += usize::from(counts);
    }
}
