//! The stacks of ids in a queue, one for each key. They are linked lists within one vector, so a new
//! stack allocates nothing.

use std::hint::select_unpredictable;

use crate::storage::Id;

/// The top of an empty stack.
pub(super) const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    id: Id,
    tie_breaker: f32,
    next: u32,
}

pub(super) struct Stacks {
    /// Each is on a stack or on the free list.
    pub entries: Vec<Entry>,
    /// How many are on a stack.
    pub len: usize,
    /// The first free entry. A popped entry goes to the front of the list. Behind those come the
    /// entries that were never used, in order, and the last links to the one that would follow it.
    free: u32,
}

impl Stacks {
    pub fn new() -> Self {
        Self { entries: Vec::new(), len: 0, free: 0 }
    }

    /// Adds free entries until there are `count`.
    pub fn extend_to(&mut self, count: usize) {
        let free = |place: usize| Entry { id: 0, tie_breaker: 0.0, next: place as u32 + 1 };
        self.entries.extend((self.entries.len()..count).map(free));
    }

    /// Frees all entries. There were never more than `most` on the stacks.
    pub fn clear(&mut self, most: usize) {
        for (next, entry) in (1..).zip(self.entries.iter_mut().take(most)) {
            entry.next = next;
        }
        self.len = 0;
        self.free = 0;
    }

    /// The new entry goes on top, or just below if the top has a lower tie-breaker. So the top is
    /// no worse than any entry pushed since the latest pop. The comparison cannot be predicted, so
    /// it has no branch. An entry must be free.
    #[inline(always)]
    pub fn push(&mut self, top: &mut u32, tie_breaker: f32, id: Id) {
        let (place, entry) = (self.free, Entry { id, tie_breaker, next: END });
        self.free = std::mem::replace(&mut self.entries[place as usize], entry).next;
        self.len += 1;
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
        self.len -= 1;
        Some(entry.id)
    }

    /// Moves the top entry of the stack `from`, which must have one, onto the stack `to`.
    #[inline(always)]
    pub fn transfer(&mut self, from: &mut u32, to: &mut u32) {
        let place = *from;
        *from = std::mem::replace(&mut self.entries[place as usize].next, *to);
        *to = place;
    }

    /// The tie-breakers of a stack, from the top down.
    #[inline]
    pub fn tie_breakers(&self, top: u32) -> impl Iterator<Item = f32> {
        let entry = |place: u32| self.entries.get(place as usize);
        std::iter::successors(entry(top), move |above| entry(above.next))
            .map(|entry| entry.tie_breaker)
    }
}
