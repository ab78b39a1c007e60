//! The reasons not to expand a selected state: an incumbent, the depth limit and a beam's width.

use std::hash::Hash;

use super::order::Order;
use super::tree::SearchTree;
use crate::engine::Cutoffs;
use crate::storage::Id;
use crate::{Cost, Error, SearchProblem};

pub(crate) struct Pruning<C> {
    /// The cost of the best solution so far. States whose f is no lower are pruned.
    pub incumbent: Option<C>,
    width: Option<usize>,
    /// Under a width, how many states were expanded at each depth.
    expanded: Vec<usize>,
}

impl<C: Cost> Pruning<C> {
    pub(super) fn new(width: Option<usize>) -> Self {
        Self { incumbent: None, width, expanded: Vec::new() }
    }

    /// Whether any state may be pruned.
    #[inline]
    pub(super) fn is_active(&self, cutoffs: &Cutoffs<C>) -> bool {
        self.incumbent.is_some() || self.width.is_some() || cutoffs.depth_limit != usize::MAX
    }

    /// Whether `id` is to be closed unexpanded. If that may lose a solution, `cutoffs` is told.
    #[inline]
    pub(super) fn prunes<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        tree: &SearchTree<P::State, C, impl Order>,
        id: Id,
        cutoffs: &mut Cutoffs<C>,
    ) -> Result<bool, Error> {
        if let Some(incumbent) = self.incumbent
            && tree.f(problem, id)? >= incumbent
        {
            return Ok(true);
        }
        let Some(depth) = tree.depth(id) else { return Ok(false) };
        if depth >= cutoffs.depth_limit {
            cutoffs.note_too_deep(tree.f(problem, id)?);
            return Ok(true);
        }
        let is_full =
            self.width.zip(self.expanded.get(depth)).is_some_and(|(width, &used)| used >= width);
        cutoffs.has_discarded |= is_full;
        Ok(is_full)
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
        // An ancestor that was reopened since may have made the path longer than its depth says.
        if tree.depth(goal).is_some() && tree.ancestors(goal).count() - 1 > cutoffs.depth_limit {
            cutoffs.note_too_deep(C::ZERO);
            return false;
        }
        self.incumbent.is_none_or(|incumbent| tree.g(goal) < incumbent)
    }
}
