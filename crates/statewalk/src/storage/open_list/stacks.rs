//! The stacks of ids in a queue, one for each key. They are linked lists within one vector, so a new
//! stack allocates nothing.

use std::hint::select_unpredictable;

use crate::storage::Id;

/// The top of an empty stack.
pub(super) const END: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    id: Id,
    tie_breaker: f32,
    next: u32,
}

pub(super) struct Stacks {
    /// There must be more of them than are `used`, before each push.
    pub entries: Vec<Entry>,
    /// The entries from this one on have never been on a stack.
    pub used: usize,
    /// The top of the stack of entries that were popped.
    free: u32,
}

impl Stacks {
    pub fn new() -> Self {
        Self { entries: Vec::new(), used: 0, free: END }
    }

    pub fn clear(&mut self) {
        self.used = 0;
        self.free = END;
    }

    /// The new entry goes on top, or just below if the top has a lower tie-breaker. So the lowest of a
    /// new stack comes first, and so does the best child of the latest pop.
    ///
    /// Neither that nor whether a popped entry is free can be predicted, so this has no branch.
    #[inline(always)]
    pub fn push(&mut self, top: &mut u32, tie_breaker: f32, id: Id) {
        let is_new = self.free == END;
        let place = select_unpredictable(is_new, self.used as u32, self.free);
        let entry = &mut self.entries[place as usize];
        self.used += usize::from(is_new);
        self.free = entry.next | u32::from(is_new).wrapping_neg();
        *entry = Entry { id, tie_breaker, next: END };
        let first = &mut self.entries[select_unpredictable(*top == END, place, *top) as usize];
        let link = select_unpredictable(first.tie_breaker < tie_breaker, &mut first.next, top);
        let next = std::mem::replace(link, place);
        self.entries[place as usize].next = next;
    }

    #[inline(always)]
    pub fn pop(&mut self, top: &mut u32) -> Option<Id> {
        let entry = self.entries.get_mut(*top as usize)?;
        let next = std::mem::replace(&mut entry.next, self.free);
        self.free = std::mem::replace(top, next);
        Some(entry.id)
    }

    /// The tie-breakers of a stack, from the top down.
    #[inline]
    pub fn tie_breakers(&self, top: u32) -> impl Iterator<Item = f32> {
        let entry = |place: u32| self.entries.get(place as usize);
        std::iter::successors(entry(top), move |above| entry(above.next))
            .map(|entry| entry.tie_breaker)
    }
}
