//! Many stacks as linked lists in one vector, so that a new stack allocates nothing.

use crate::Stop;
use crate::limits::Meter;

/// The top of an empty stack.
pub(super) const EMPTY: u32 = u32::MAX;

struct Link<T> {
    item: T,
    next: u32,
}

/// The caller holds each stack as its `top`: the position of its first link.
pub(super) struct Stacks<T> {
    links: Vec<Link<T>>,
    /// The stack of links that were popped.
    free: u32,
}

impl<T: Copy> Stacks<T> {
    pub fn new() -> Self {
        Self { links: Vec::new(), free: EMPTY }
    }

    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.links.len() + additional >= EMPTY as usize {
            return Err(Stop::OutOfMemory);
        }
        meter.memory.reserve(&mut self.links, additional)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, top: &mut u32, item: T) {
        let link = Link { item, next: *top };
        if let Some(reused) = self.links.get_mut(self.free as usize) {
            *top = self.free;
            self.free = std::mem::replace(reused, link).next;
        } else {
            *top = self.links.len() as u32;
            self.links.push(link);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self, top: &mut u32) -> Option<T> {
        let link = self.links.get_mut(*top as usize)?;
        let next = std::mem::replace(&mut link.next, self.free);
        self.free = std::mem::replace(top, next);
        Some(link.item)
    }
}
