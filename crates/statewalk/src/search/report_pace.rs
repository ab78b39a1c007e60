//! How often a search may build the best solution so far.

/// A solution of up to this many steps is quick to build.
const FREE_STEPS: usize = 1024;
/// An expansion takes about as long as copying this many steps.
const STEPS_PER_EXPANSION: usize = 4;

/// Where a path may stop anywhere, nearly every step improves on the last, and building each of those
/// solutions would take quadratic time. So after a long one, the search must first do as much work
/// of its own.
#[derive(Default)]
pub(crate) struct ReportPace {
    due_at: u64,
}

impl ReportPace {
    #[inline]
    pub fn is_due(&self, expanded: u64) -> bool {
        expanded >= self.due_at
    }

    /// Notes that a solution of this many `steps` was built.
    #[inline]
    pub fn note(&mut self, expanded: u64, steps: usize) {
        self.due_at = expanded + (steps.saturating_sub(FREE_STEPS) / STEPS_PER_EXPANSION) as u64;
    }
}
