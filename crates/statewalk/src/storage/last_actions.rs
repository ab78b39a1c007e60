//! The last action on the path to each state, so that a solution needs no second call of
//! `successors`.

use std::mem::needs_drop;

use super::Id;
use crate::Stop;
use crate::limits::{Column, Meter};
use crate::scratch::bytes_of;

/// Actions up to this size are kept for every state, unless they own memory.
const SMALL_ACTION_BYTES: usize = 16;
/// Other actions are kept for this many states, and for more while successors are slow. In a larger
/// search, finding the few actions of a solution again takes a small share of the time.
const FIRST_LARGE_ACTIONS: usize = 1 << 14;

pub(crate) struct LastActions<A> {
    /// The starts have the first ids, and no actions.
    starts: usize,
    actions: Column<A>,
    /// Actions are kept for the ids below this.
    limit: usize,
    /// What the memory budget counts for what the actions own.
    owned: usize,
}

impl<A: Clone> LastActions<A> {
    /// What an action is taken to own.
    pub const OWNED_BYTES: usize = if needs_drop::<A>() { 64 } else { 0 };
    const ARE_SMALL: bool = !needs_drop::<A>() && size_of::<A>() <= SMALL_ACTION_BYTES;
    /// Actions such as `()` are all alike, so one stands for all.
    const ARE_ALIKE: bool = Self::ARE_SMALL && size_of::<A>() == 0;

    pub fn new() -> Self {
        Self { starts: 0, actions: Column::new(), limit: 0, owned: 0 }
    }

    /// Until this is called, no actions are kept.
    #[inline]
    pub fn keep(&mut self) {
        self.limit = if Self::ARE_SMALL { usize::MAX } else { FIRST_LARGE_ACTIONS };
    }

    /// Like `keep`, however large the actions are.
    pub fn keep_all(&mut self) {
        self.limit = usize::MAX;
    }

    /// Makes room for the actions to `states` states in all. Returns how many states there may be
    /// before the next call.
    #[inline]
    pub fn reserve(&mut self, states: usize, meter: &mut Meter) -> Result<usize, Stop> {
        if const { Self::ARE_ALIKE } {
            return Ok(usize::MAX);
        }
        if const { !Self::ARE_SMALL } {
            let is_whole = self.starts + self.actions.len() < self.limit && states >= self.limit;
            // Under a memory limit, where a search stops must not depend on the clock.
            if is_whole && meter.memory.limit.is_none() && meter.are_expansions_slow() {
                self.limit = 2 * states;
            }
        }
        let room = self.actions.reserve(states.min(self.limit), &mut meter.memory)?;
        if const { needs_drop::<A>() } {
            meter.memory.recharge(&mut self.owned, room.min(self.limit) * Self::OWNED_BYTES);
        }
        Ok(if states >= self.limit { usize::MAX } else { room.min(self.limit - 1) })
    }

    /// Records the action to the state that was just stored as `id`, or `None` for a start.
    #[inline(always)]
    pub fn push(&mut self, id: Id, action: Option<A>) {
        match action {
            _ if Self::ARE_ALIKE && !self.actions.is_empty() => {}
            None => self.starts += 1,
            Some(action) if (id as usize) < self.limit => self.actions.push(action),
            Some(_) => {}
        }
    }

    #[inline(always)]
    pub fn replace(&mut self, id: Id, action: Option<A>) {
        let place = (id as usize).wrapping_sub(self.starts);
        if let Some((known, action)) = self.actions.get_mut(place).zip(action) {
            *known = action;
        }
    }

    /// `None` if the action to this state, which is no start, was not kept.
    #[inline]
    pub fn get(&self, id: Id) -> Option<A> {
        let place = if Self::ARE_ALIKE { 0 } else { (id as usize).wrapping_sub(self.starts) };
        self.actions.get(place).cloned()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        bytes_of(&self.actions)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.actions.reset();
        self.starts = 0;
        self.limit = 0;
        self.owned = 0;
    }
}
