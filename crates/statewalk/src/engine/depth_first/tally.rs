//! The bound of a pass, and what it cut off.

use crate::engine::Omissions;
use crate::{Cost, cost};

pub(super) struct Tally<V> {
    pub bound: Option<V>,
    /// The least measure that passed the bound.
    pub least_excess: Option<V>,
    pub omissions: Omissions<V>,
}

impl<V: Cost> Tally<V> {
    /// A path's measure after `step`, and the same plus `estimate`, unless they overflow.
    #[inline(always)]
    pub fn extend(&mut self, measure: V, step: V, estimate: V) -> Option<(V, V)> {
        let measure = self.omissions.add_step(measure, step)?;
        Some((measure, self.omissions.add_estimate(measure, estimate)?))
    }

    /// Like `extend`, for paths within the bound.
    #[inline(always)]
    pub fn admit(&mut self, measure: V, step: V, estimate: V, strict: bool) -> Option<(V, V)> {
        let (measure, total) = self.extend(measure, step, estimate)?;
        if self.covers(total, strict) {
            return Some((measure, total));
        }
        cost::lower(&mut self.least_excess, total);
        None
    }

    #[inline(always)]
    pub fn covers(&self, total: V, strict: bool) -> bool {
        self.bound.is_none_or(|bound| if strict { total < bound } else { total <= bound })
    }
}
