//! The last step of the path to each state, so that a solution needs no second call of `successors`.

use std::mem::needs_drop;

use super::Id;
use crate::limits::{Column, Meter};
use crate::scratch::Role;
use crate::{Cost, Stop};

/// Actions up to this size are kept for every state, unless they own memory.
const SMALL_ACTION_BYTES: usize = 16;
/// Other actions are kept for this many states, and for more while successors are slow. In a larger
/// search, finding the few actions of a solution again takes a small share of the time.
const FIRST_LARGE_ACTIONS: usize = 1 << 14;
/// What an action that owns memory is taken to own.
const OWNED_BYTES: usize = 64;

pub(crate) struct LastSteps<A, C> {
    actions: Column<Option<A>>,
    /// Empty unless it `keeps_costs`. Until then every step costs 1.
    costs: Column<C>,
    pub keeps_costs: bool,
    /// Steps are kept for the ids below this.
    limit: usize,
    /// What the memory budget counts for what the actions own.
    owned: usize,
}

impl<A: Clone, C: Cost> LastSteps<A, C> {
    const ARE_SMALL: bool = !needs_drop::<A>() && size_of::<A>() <= SMALL_ACTION_BYTES;

    #[inline]
    pub fn new() -> Self {
        let limit = if Self::ARE_SMALL { usize::MAX } else { FIRST_LARGE_ACTIONS };
        Self { limit, ..Self::none() }
    }

    /// For a search that builds no solution.
    #[inline]
    pub fn none() -> Self {
        Self {
            actions: Column::new(),
            costs: Column::new(),
            keeps_costs: false,
            limit: 0,
            owned: 0,
        }
    }

    /// Makes room for the steps to `states` states in all. Returns how many there may be before the
    /// next call.
    pub fn reserve(
        &mut self,
        states: usize,
        has_other_costs: bool,
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        if const { !Self::ARE_SMALL } {
            let is_whole = self.actions.len() < self.limit && states >= self.limit;
            // Under a memory limit, where a search stops must not depend on the clock.
            if is_whole && meter.memory.limit.is_none() && meter.are_expansions_slow() {
                self.limit = 2 * states;
            }
        }
        let (kept, memory) = (states.min(self.limit), &mut meter.memory);
        let mut room = self.actions.reserve(kept, Role::Actions, memory)?;
        if const { needs_drop::<A>() } {
            memory.recharge(&mut self.owned, room * OWNED_BYTES);
        }
        if has_other_costs {
            room = room.min(self.costs.reserve(kept, Role::Costs, memory)?);
            self.costs.resize(self.actions.len(), C::ONE);
            self.keeps_costs = true;
        }
        Ok(if states >= self.limit { usize::MAX } else { room.min(self.limit - 1) })
    }

    /// Records the step to the state that was just stored as `id`.
    #[inline(always)]
    pub fn push(&mut self, id: Id, action: Option<A>, cost: C) {
        if (id as usize) < self.limit {
            self.actions.push(action);
            if self.keeps_costs {
                self.costs.push(cost);
            }
        }
    }

    #[inline(always)]
    pub fn replace(&mut self, id: Id, action: Option<A>, cost: C) {
        if let Some(known) = self.actions.get_mut(id as usize) {
            *known = action;
        }
        if let Some(known) = self.costs.get_mut(id as usize) {
            *known = cost;
        }
    }

    /// `None` for a start, and if the step was not kept.
    #[inline]
    pub fn get(&self, id: Id) -> Option<(A, C)> {
        let action = self.actions.get(id as usize)?.clone()?;
        Some((action, self.costs.get(id as usize).copied().unwrap_or(C::ONE)))
    }

    pub fn recycle(&mut self) {
        self.actions.recycle(Role::Actions);
        self.costs.recycle(Role::Costs);
    }
}
