//! The children of each state in the tree of cheapest paths. A step that has vanished cannot be asked for,
//! so only these lists say which states relied on it.

use crate::storage::Id;

const NONE: Id = Id::MAX;

/// A doubly linked list for each parent.
#[derive(Clone, Default)]
pub(super) struct Subtrees(Vec<Relatives>);

#[derive(Clone, Copy)]
struct Relatives {
    first_child: Id,
    previous: Id,
    next: Id,
}

impl Subtrees {
    pub const BYTES_PER_STATE: usize = size_of::<Relatives>();

    pub fn resize(&mut self, states: usize) {
        self.0.resize(states, Relatives { first_child: NONE, previous: NONE, next: NONE });
    }

    #[inline]
    pub fn attach(&mut self, child: Id, parent: Id) {
        let next = std::mem::replace(&mut self.0[parent as usize].first_child, child);
        self.0[child as usize].previous = NONE;
        self.0[child as usize].next = next;
        if let Some(sibling) = self.0.get_mut(next as usize) {
            sibling.previous = child;
        }
    }

    #[inline]
    pub fn detach(&mut self, child: Id, parent: Id) {
        let Relatives { previous, next, .. } = self.0[child as usize];
        match self.0.get_mut(previous as usize) {
            Some(sibling) => sibling.next = next,
            None => self.0[parent as usize].first_child = next,
        }
        if let Some(sibling) = self.0.get_mut(next as usize) {
            sibling.previous = previous;
        }
    }

    #[inline]
    pub fn children(&self, parent: Id) -> impl Iterator<Item = Id> {
        let some = |id| Some(id).filter(|&id| id != NONE);
        std::iter::successors(some(self.0[parent as usize].first_child), move |&child| {
            some(self.0[child as usize].next)
        })
    }
}
