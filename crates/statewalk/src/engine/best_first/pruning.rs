//! The reasons not to expand a selected state: an incumbent, the depth limit and a beam's width.

use std::hash::Hash;

use super::order::Order;
use super::tree::SearchTree;
use crate::engine::Cutoffs;
use crate::storage::Id;
use crate::{Cost, Error, SearchProblem, cost};

pub(crate) struct Pruning<C> {
    /// The cost of the best solution so far. States whose f is no lower are pruned.
    incumbent: Option<C>,
    /// The states from this id on were held against that incumbent when they were stored.
    first_checked: Id,
    pub(super) width: Option<usize>,
    /// Under a width, how many states were expanded at each depth.
    expanded: Vec<usize>,
    /// In a search by layers, the least f that the width discarded, and the latest such depth.
    discarded: (Option<C>, Option<usize>),
}

/// What becomes of a selected state.
#[derive(PartialEq)]
pub(super) enum Verdict {
    Expand,
    /// It cannot beat the incumbent.
    Beaten,
    /// It is too deep, or its depth is full.
    Cut,
}

impl<C: Cost> Pruning<C> {
    pub(super) fn new(width: Option<usize>, incumbent: Option<C>) -> Self {
        Self { incumbent, first_checked: 0, width, expanded: Vec::new(), discarded: (None, None) }
    }

    #[inline]
    pub fn incumbent(&self) -> Option<C> {
        self.incumbent
    }

    pub(super) fn set_incumbent(&mut self, cost: C, stored: usize) {
        (self.incumbent, self.first_checked) = (Some(cost), stored as Id);
    }

    pub fn least_discarded(&self) -> Option<C> {
        self.discarded.0
    }

    /// Whether any state may be pruned.
    #[inline]
    pub(super) fn is_active(&self, cutoffs: &Cutoffs<C>) -> bool {
        self.incumbent.is_some() || self.width.is_some() || cutoffs.depth_limit != usize::MAX
    }

    /// If closing `id` unexpanded may lose a solution, `cutoffs` is told.
    #[inline]
    pub(super) fn judge<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        tree: &SearchTree<P::State, C, impl Order>,
        (id, is_layered): (Id, bool),
        cutoffs: &mut Cutoffs<C>,
    ) -> Result<Verdict, Error> {
        if let Some(incumbent) = self.incumbent.filter(|_| id < self.first_checked)
            && !cost::may_beat(tree.f(problem, id)?, incumbent)
        {
            return Ok(Verdict::Beaten);
        }
        let Some(depth) = tree.depth(id) else { return Ok(Verdict::Expand) };
        if depth >= cutoffs.depth_limit {
            cutoffs.note_too_deep(tree.f(problem, id)?);
            return Ok(Verdict::Cut);
        }
        if self.width.zip(self.expanded.get(depth)).is_none_or(|(width, &used)| used < width) {
            return Ok(Verdict::Expand);
        }
        cutoffs.has_discarded = true;
        // A layer comes in order of f, so its first discard has the least.
        if is_layered && self.discarded.1.replace(depth) != Some(depth) {
            cost::lower(&mut self.discarded.0, tree.f(problem, id)?);
        }
        Ok(Verdict::Cut)
    }

    #[inline]
    pub(super) fn note_expansion(
        &mut self,
        tree: &SearchTree<impl Clone + Eq + Hash, C, impl Order>,
        id: Id,
    ) {
        if let Some(depth) = self.width.and_then(|_| tree.depth(id)) {
            self.expanded.resize(self.expanded.len().max(depth + 1), 0);
            self.expanded[depth] += 1;
        }
    }

    /// Whether the path to `goal` beats the incumbent and keeps the depth limit.
    pub(super) fn admits_goal(
        &self,
        tree: &SearchTree<impl Clone + Eq + Hash, C, impl Order>,
        goal: Id,
        cutoffs: &mut Cutoffs<C>,
    ) -> bool {
        if self.incumbent.is_some_and(|incumbent| tree.g(goal) >= incumbent) {
            return false;
        }
        // An ancestor that was reopened since may have made the path longer than its depth says.
        let most_steps = cutoffs.depth_limit;
        if most_steps != usize::MAX && tree.ancestors(goal).nth(most_steps + 1).is_some() {
            cutoffs.note_too_deep(cost::least());
            return false;
        }
        true
    }
}
