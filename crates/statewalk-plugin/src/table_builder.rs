//! Building tables while the input is read.

use statewalk::strategies::AStar;
use statewalk::{
    Halt, Landmarks, Limits, Pattern, PatternDatabase, Search, SearchProblem, StateIndex,
};

use crate::job::Progress;
use crate::{Puzzle, memory};

/// Landmarks pay once A* would expand each state this many times, over all queries.
const LANDMARKS_PAY_AT: usize = 100;
const SAMPLED_QUERIES: usize = 8;
const USUAL_LANDMARKS: usize = 16;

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

    /// A table of `count` landmarks for `queries` that share one space. Without a count, there is a table
    /// only if it pays and fits.
    #[doc(hidden)]
    pub fn landmarks<P: Puzzle>(
        &self,
        queries: &[P],
        count: Option<usize>,
    ) -> Result<Option<LandmarksOf<P>>, Halt> {
        let is_wanted = count.map_or_else(|| would_landmarks_pay(queries), |count| count > 0);
        let Some(first) = queries.first().filter(|_| is_wanted) else { return Ok(None) };
        let whole = first.with_further_starts(queries.iter().map(P::start));
        let (mut limits, progress) = (Limits::new(), Progress::on_terminal());
        limits.memory = self.spare_bytes();
        let built = Search::new(&whole)
            .limits(limits)
            .threads(self.threads)
            .on_progress(|stats| {
                progress.iter().for_each(|line| line.show("building", "landmarks", stats, ""))
            })
            .landmarks(count.unwrap_or(USUAL_LANDMARKS));
        progress.iter().for_each(Progress::clear);
        match built {
            Err(_) if count.is_none() => Ok(None),
            built => built.map(Some),
        }
    }
}

type LandmarksOf<P> = Landmarks<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// It goes by the expansions of a few queries and not by the clock, so every run decides alike.
fn would_landmarks_pay<P: Puzzle>(queries: &[P]) -> bool {
    if queries.len() < LANDMARKS_PAY_AT {
        return false;
    }
    let Some(states) = queries[0].index().map(|index| index.size()) else { return false };
    let stride = queries.len() / SAMPLED_QUERIES;
    let sample = queries.iter().skip(stride / 2).step_by(stride).take(SAMPLED_QUERIES);
    let expanded =
        |query: &P| Search::new(query).run(AStar).map_or(0, |report| report.stats.expanded);
    sample.map(expanded).sum::<u64>() * stride as u64 >= LANDMARKS_PAY_AT as u64 * states as u64
}
