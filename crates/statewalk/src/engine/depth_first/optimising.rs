//! What branch and bound needs of the depth-first loop: dominance, and a bound on what is left.

use super::transposition_table::{DEFAULT_TABLE_STATES, TranspositionTable};
use super::{Cursor, DepthFirst, DuplicateDetection, Measure};
use crate::storage::TieRule;
use crate::{Limits, SearchProblem, cost};

impl<P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> DepthFirst<'_, P, M, K> {
    /// Sets up a search that has not begun for a single pass. It uses the problem's dominance, but
    /// not under a depth limit, since the better state may need more steps.
    pub fn prepare_to_optimise(&mut self, limits: &Limits) {
        if self.problem.dominance().is_some() && limits.depth.is_none() {
            self.use_dominance(limits);
        }
        if let Some(table) = &mut self.table {
            table.give_up_when_futile();
        }
    }

    fn use_dominance(&mut self, limits: &Limits) {
        let (mut ties, walker) = (TieRule::default(), self.cursor.walker_can_revisit());
        if K::HAS_WALKER {
            // A walker may leave out the step back, which is a longer path to its parent.
            ties.assume_longer_paths();
        }
        if self.table.is_none() {
            let kind = DuplicateDetection::Table(DEFAULT_TABLE_STATES);
            self.table = TranspositionTable::new(self.problem, kind, walker, limits);
        }
        if let Some(table) = &mut self.table {
            table.use_dominance(ties);
        }
    }

    /// Begins a new pass if dominance may have pruned a state that is needed.
    #[inline(always)]
    pub(super) fn restart_if_unsound(&mut self) {
        if let Some(fronts) = self.table.as_mut().and_then(TranspositionTable::fronts)
            && fronts.ties.need_restart()
        {
            fronts.restart();
            self.restart();
        }
    }

    /// How many steps `bound` looks at.
    pub fn untried(&self) -> usize {
        self.stack.len()
    }

    /// The least f of all that is still to be searched or was cut off, and the threshold. It is
    /// `None` before the last start is reached.
    pub fn bound(&mut self) -> Option<M::Value> {
        let fronts = self.table.as_mut().and_then(TranspositionTable::fronts);
        if self.unread_starts.is_some()
            || self.next_start < self.starts.len()
            || fronts.is_some_and(|fronts| fronts.ties.need_restart())
        {
            return None;
        }
        let mut bound = self.threshold.current;
        let nodes = self.stack.iter().map(|(_, node)| node).chain([&self.current]);
        nodes.for_each(|node| cost::lower(&mut bound, node.f));
        self.threshold.cutoffs.extend_bound(&mut bound);
        bound
    }
}
