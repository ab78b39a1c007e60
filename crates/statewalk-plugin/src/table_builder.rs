//! Building tables while the input is read.

use statewalk::{Halt, Limits, Pattern, PatternDatabase, SearchProblem};

use crate::job::Progress;
use crate::memory;

/// Builds pattern databases as the command line asks.
/// [`Input::table_builder`](crate::Input::table_builder) gives it.
#[derive(Debug)]
pub struct TableBuilder {
    pub(crate) threads: usize,
    pub(crate) memory_limit: Option<usize>,
}

impl Default for TableBuilder {
    fn default() -> Self {
        Self { threads: 1, memory_limit: None }
    }
}

impl TableBuilder {
    /// What is left of the `--memory-limit`, or else the free memory, if that is known.
    pub fn spare_bytes(&self) -> Option<usize> {
        let left = self.memory_limit.map(|limit| limit.saturating_sub(memory::held_bytes()));
        left.or_else(memory::free_bytes)
    }

    /// Builds `pattern` on the `--threads`, within the `--memory-limit` or else the free memory. On
    /// a terminal it shows its progress under this `name`.
    ///
    /// # Errors
    /// As for [`Pattern::build`].
    pub fn build<A>(&self, name: &str, pattern: Pattern<A>) -> Result<PatternDatabase<A>, Halt>
    where
        A: SearchProblem<Cost: From<u8>> + Sync,
    {
        let mut limits = Limits::new();
        limits.memory = self.spare_bytes();
        let (pattern, progress) =
            (pattern.limits(limits).threads(self.threads), Progress::on_terminal());
        let Some(progress) = progress else { return pattern.build() };
        let built = pattern.build_with_progress(|stats| progress.show("building", name, stats, ""));
        progress.clear();
        built
    }
}
