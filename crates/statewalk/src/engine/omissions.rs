//! What a search left unsearched, which decides what it may claim.

use crate::{Cost, Error, Halt, Limits, Stop, cost};

/// Paths dropped at the depth limit or for overflowing. Neither ends a search, since a solution may
/// lie elsewhere; either forbids calling the problem unsolvable.
pub(crate) struct Omissions<C> {
    pub depth_limit: usize,
    /// The least that a solution through a path dropped at the depth limit could cost.
    too_deep: Option<C>,
    overflow: Option<(C, C)>,
    /// Whether the strategy chose to drop a path.
    pub discarded: bool,
}

impl<C: Cost> Omissions<C> {
    pub fn new(limits: &Limits) -> Self {
        Self {
            depth_limit: limits.depth.unwrap_or(usize::MAX),
            too_deep: None,
            overflow: None,
            discarded: false,
        }
    }

    #[cold]
    pub fn note_too_deep(&mut self, least_cost: C) {
        cost::lower(&mut self.too_deep, least_cost);
    }

    /// The cost of a path after one more step, unless that overflows.
    #[inline(always)]
    pub fn add_step(&mut self, cost: C, step: C) -> Option<C> {
        let sum = cost.checked_add(step);
        if sum.is_none() {
            self.overflow.get_or_insert((cost, step));
        }
        sum
    }

    /// The cost of a path plus its estimate, unless that overflows. An infinite estimate marks a
    /// dead end and is no fault.
    #[inline(always)]
    pub fn add_estimate(&mut self, cost: C, estimate: C) -> Option<C> {
        estimate.checked_add(C::ZERO)?;
        self.add_step(cost, estimate)
    }

    /// Whether a path dropped at the depth limit might have led to a solution below `cost`.
    pub fn might_beat(&self, cost: C) -> bool {
        self.has_cut(|least| least < cost)
    }

    /// Whether a path was dropped at the depth limit whose least cost `matters`.
    pub fn has_cut(&self, matters: impl FnOnce(C) -> bool) -> bool {
        self.too_deep.is_some_and(matters)
    }

    /// Takes over the omissions of a search that began after a cost of `paid`.
    pub fn absorb(&mut self, other: &Self, paid: C) {
        self.overflow = self.overflow.or(other.overflow);
        if let Some(least) = other.too_deep {
            self.note_too_deep(paid.checked_add(least).unwrap_or(paid));
        }
    }

    /// The outcome of a search that has run out of paths.
    pub fn conclude<T>(&self) -> Result<Option<T>, Halt> {
        match (self.overflow, self.too_deep) {
            (Some((left, right)), _) => Err(Error::overflow(left, right).into()),
            _ if self.discarded => Err(Stop::Incomplete.into()),
            (None, Some(_)) => Err(Stop::DepthLimit(self.depth_limit).into()),
            (None, None) => Ok(None),
        }
    }
}
