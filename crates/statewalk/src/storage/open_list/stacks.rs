//! The stacks of ids in a queue, one for each key. They are linked lists within one vector, so a new
//! stack allocates nothing.

use std::hint::select_unpredictable;

use crate::storage::Id;

/// The top of an empty stack.
pub(super) const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Item {
    id: Id,
    /// The bits of a float that is not negative, which are ordered as the float is.
    tie_breaker: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    item: Item,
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
        let free =
            |place: usize| Entry { item: Item { id: 0, tie_breaker: 0 }, next: place as u32 + 1 };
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

    /// The new id goes on top, or just below if the top has a lower tie-breaker. So the top is
    /// no worse than any id pushed since the latest pop. An entry must be free.
    ///
    /// The comparison cannot be predicted, so it has no branch. It decides only which entry gets which
    /// id: if it decided the links, later loads would have to wait for it.
    #[inline(always)]
    pub fn push(&mut self, top: &mut u32, tie_breaker: f32, id: Id) {
        let place = self.free;
        let next = std::mem::replace(top, place);
        let new = Item { id, tie_breaker: tie_breaker.to_bits() };
        let entries = &mut self.entries[..];
        self.free = std::mem::replace(&mut entries[place as usize], Entry { item: new, next }).next;
        self.len += 1;
        let below = &mut entries[select_unpredictable(next == END, place, next) as usize].item;
        let old = *below;
        let stays_on_top = old.tie_breaker < new.tie_breaker;
        *below = select_unpredictable(stays_on_top, new, old);
        entries[place as usize].item = select_unpredictable(stays_on_top, old, new);
    }

    #[inline(always)]
    pub fn pop(&mut self, top: &mut u32) -> Option<Id> {
        let entry = self.entries.get_mut(*top as usize)?;
        let next = std::mem::replace(&mut entry.next, self.free);
        self.free = std::mem::replace(top, next);
        self.len -= 1;
        Some(entry.item.id)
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
            .map(|entry| f32::from_bits(entry.item.tie_breaker))
    }
}
