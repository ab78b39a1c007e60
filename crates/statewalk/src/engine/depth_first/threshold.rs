//! The threshold on f of one pass, and what it cut off.

use super::measure::Measure;
use crate::engine::Cutoffs;
use crate::{Cost, Limits, cost};

/// A node of the search tree, without its state.
#[derive(Clone, Copy)]
pub(crate) struct Node<V> {
    pub g: V,
    pub f: V,
    pub depth: u32,
    /// Its position among its siblings.
    pub position: u32,
}

impl<V: Cost> Node<V> {
    pub(super) const ROOT: Self = Self { g: V::ZERO, f: V::ZERO, depth: 0, position: 0 };
}

pub(crate) struct Threshold<V> {
    /// Nodes whose f is over this are not searched. `None` is no threshold.
    pub current: Option<V>,
    /// The least f that was over it, which is the next threshold of iterative deepening.
    pub next: Option<V>,
    pub cutoffs: Cutoffs<V>,
    /// Whether each state's first step is free, so that a g of steps counts only the other choices.
    pub counts_discrepancies: bool,
}

impl<V: Cost> Threshold<V> {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            current: None,
            next: None,
            cutoffs: Cutoffs::new(limits),
            counts_discrepancies: false,
        }
    }

    /// A successor's g and f, unless they overflow. Its step has this `cost`, and this `position`
    /// among its siblings.
    #[inline(always)]
    pub(super) fn extend<C: Cost, M: Measure<C, Value = V>>(
        &mut self,
        parent_g: V,
        (cost, position): (C, u32),
        estimate: C,
    ) -> Option<(V, V)> {
        let is_free = !M::INFORMED && self.counts_discrepancies && position == 0;
        let g = self.cutoffs.add_step(parent_g, if is_free { V::ZERO } else { M::step(cost) })?;
        Some((g, self.cutoffs.add_estimate(g, M::h(estimate))?))
    }

    #[inline]
    pub(super) fn covers<C: Cost, M: Measure<C>>(&self, f: V) -> bool {
        let covers = |limit| if M::STRICT { cost::may_beat(f, limit) } else { f <= limit };
        self.current.is_none_or(covers)
    }

    /// Whether a goal of this `g` counts, given that its f is covered. Only with rewards can g be
    /// over the threshold while f is not.
    #[inline]
    pub(super) fn admits_goal(&self, g: V) -> bool {
        !cost::maximises::<V>() || self.current.is_none_or(|incumbent| g < incumbent)
    }

    /// Like `covers`, and an f that is over the threshold counts toward the next.
    #[inline]
    pub(super) fn covers_or_note<C: Cost, M: Measure<C>>(&mut self, f: V) -> bool {
        let covers = self.covers::<C, M>(f);
        if !covers {
            cost::lower(&mut self.next, f);
        }
        covers
    }
}
