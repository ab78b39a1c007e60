//! What a search left unsearched, which decides what it may claim.

use crate::{Cost, Error, Halt, Limits, Stop, cost};

/// Paths that were cut off at the depth limit, by an overflow, or by the strategy's choice. None of
/// these ends a search, since a solution may lie elsewhere. Each forbids calling the problem
/// unsolvable.
pub(crate) struct Cutoffs<C> {
    pub depth_limit: usize,
    /// The least f of the paths cut off at the depth limit.
    too_deep: Option<C>,
    /// The terms of the first sum that overflowed.
    overflow: Option<(C, C)>,
    /// Whether the strategy chose to drop a path.
    pub has_discarded: bool,
}

impl<C: Cost> Cutoffs<C> {
    pub fn new(limits: &Limits) -> Self {
        Self {
            depth_limit: limits.depth.unwrap_or(usize::MAX),
            too_deep: None,
            overflow: None,
            has_discarded: false,
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        *self =
            Self { depth_limit: usize::MAX, too_deep: None, overflow: None, has_discarded: false };
    }

    #[cold]
    pub fn note_too_deep(&mut self, f: C) {
        cost::lower(&mut self.too_deep, f);
    }

    /// g after one more step, unless that overflows.
    #[inline]
    pub fn add_step(&mut self, cost: C, step: C) -> Option<C> {
        let sum = cost.add_step(step);
        if sum.is_none() {
            self.overflow.get_or_insert((cost, step));
        }
        sum
    }

    /// f, unless that overflows. An infinite h marks a dead end, which is no cutoff.
    #[inline]
    pub fn add_estimate(&mut self, cost: C, estimate: C) -> Option<C> {
        let sum = cost::add_estimate(cost, estimate);
        if sum.is_none() && !cost::is_hopeless(estimate) {
            self.overflow.get_or_insert((cost, estimate));
        }
        sum
    }

    pub fn note_overflow(&mut self, terms: (C, C)) {
        self.overflow.get_or_insert(terms);
    }

    /// Call this when every state to which a sum overflowed has been reached by another path.
    pub fn forget_overflow(&mut self) {
        self.overflow = None;
    }

    /// Whether a path that was cut off might have led to a solution below `cost`.
    pub fn might_beat(&self, cost: C) -> bool {
        self.has_cut(|least| cost::may_beat(least, cost))
    }

    /// Whether the least f of the paths cut off at the depth limit `matters`. A compound cost that
    /// overflowed always does, since it may have been the lowest.
    pub fn has_cut(&self, matters: impl FnOnce(C) -> bool) -> bool {
        C::IS_COMPOUND && self.overflow.is_some() || self.too_deep.is_some_and(matters)
    }

    /// Lowers a `bound` on the solutions that are still open so that it covers those cut off too.
    pub fn extend_bound(&self, bound: &mut Option<C>) {
        if let Some(least) = self.too_deep {
            cost::lower(bound, least);
        }
        if self.overflow.is_some() && (C::IS_COMPOUND || cost::maximises::<C>()) {
            *bound = Some(cost::least());
        }
    }

    /// Fails if a sum of rewards overflowed, since that path may be the best of all.
    #[inline]
    pub fn check_rewards(&self) -> Result<(), Error> {
        match self.overflow {
            Some((left, right)) if cost::maximises::<C>() => Err(Error::overflow(left, right)),
            _ => Ok(()),
        }
    }

    /// Adds the cutoffs of a search that began at the end of a path of cost `paid`.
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
            _ if self.has_discarded => Err(Stop::Incomplete.into()),
            (None, Some(_)) => Err(Stop::DepthLimit(self.depth_limit).into()),
            (None, None) => Ok(None),
        }
    }
}
