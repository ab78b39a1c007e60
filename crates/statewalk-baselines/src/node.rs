//! A state as `pathfinding` stores it. Its tables are private, so their size is found by counting
//! the nodes that are alive.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

thread_local! {
    static ALIVE: Cell<usize> = const { Cell::new(0) };
}

/// How many nodes exist on this thread.
#[inline]
pub fn alive() -> usize {
    ALIVE.get()
}

/// A node's depth, or `()` if there is no depth limit to check.
pub trait Depth: Copy + Default {
    fn deeper(self) -> Self;
    fn steps(self) -> usize;
}

impl Depth for () {
    fn deeper(self) {}

    fn steps(self) -> usize {
        0
    }
}

impl Depth for u32 {
    fn deeper(self) -> Self {
        self + 1
    }

    fn steps(self) -> usize {
        self as usize
    }
}

pub struct Node<S, D> {
    pub state: S,
    pub depth: D,
}

impl<S, D> Node<S, D> {
    #[inline]
    pub fn new(state: S, depth: D) -> Self {
        ALIVE.set(ALIVE.get() + 1);
        Self { state, depth }
    }
}

impl<S, D> Drop for Node<S, D> {
    #[inline]
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get() - 1);
    }
}

impl<S: Clone, D: Copy> Clone for Node<S, D> {
    fn clone(&self) -> Self {
        Self::new(self.state.clone(), self.depth)
    }
}

impl<S: Eq, D> PartialEq for Node<S, D> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<S: Eq, D> Eq for Node<S, D> {}

impl<S: Hash, D> Hash for Node<S, D> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}
