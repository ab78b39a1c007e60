//! What a search may spend, and how that is enforced.
//!
//! Each search has one [`Meter`]. It counts expansions against the node limit, and holds the two
//! parts that know nothing of each other: a `Clock` for the time limit and cancelling, and a
//! [`MemoryBudget`]. The depth limit is the loops' own business. A [`Tracker`] is a meter with the
//! user's observers.
//!
//! A loop keeps the limits by three calls:
//!
//! | Call | When | Cost |
//! |---|---|---|
//! | [`Tracker::allowance`] | before an expansion | one comparison, until a stride is over |
//! | [`Meter::pulse`] | after each step of work that expands nothing | the same |
//! | [`MemoryBudget::reserve`] | before a vector grows | one comparison, while it has room |

mod block;
mod clock;
mod column;
mod intake;
mod memory;
mod meter;
pub(crate) mod outside_lookups;
mod stats;
mod stop;
mod tracker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub(crate) use block::with_block;
pub(crate) use clock::Clock;
pub(crate) use column::Column;
pub(crate) use intake::{Intake, WIDE};
pub(crate) use memory::{DEFAULT_BYTES, MemoryBudget};
#[cfg(feature = "threads")]
pub(crate) use meter::Share;
pub(crate) use meter::{Meter, WORTH_SHARING};
pub use stats::Stats;
pub(crate) use stop::{Bytes, stop_of};
pub use stop::{Halt, Stop};
pub(crate) use tracker::{Loan, Observer, Tracker};

const SHORT_TURN: Duration = Duration::from_millis(50);

/// What a search may spend. The default is no limit at all.
///
/// ```
/// use std::time::Duration;
///
/// let limits = statewalk::Limits::new().time_limit(Duration::from_secs(2)).memory_limit(500 << 20);
/// assert_eq!((limits.memory, limits.nodes), (Some(500 << 20), None));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use = "limits do nothing until a search is given them"]
pub struct Limits {
    /// The longest that the search may run.
    pub time: Option<Duration>,
    /// The most states that it may expand.
    pub nodes: Option<u64>,
    /// The most steps that a solution may have.
    pub depth: Option<usize>,
    /// The most bytes that its states, tables and queues may take.
    pub memory: Option<usize>,
    /// Stops it from another thread.
    pub cancel: Option<CancelToken>,
}

/// The setters of every builder that holds [`Limits`], given the fields that lead to them.
macro_rules! limit_setters {
    ($($field:ident).*) => {
        /// Stops a search after this long.
        pub fn time_limit(mut self, limit: std::time::Duration) -> Self {
            self$(.$field)*.time = Some(limit);
            self
        }

        /// Stops a search after it has expanded this many states.
        pub fn node_limit(mut self, limit: u64) -> Self {
            self$(.$field)*.nodes = Some(limit);
            self
        }

        /// Follows no path beyond this many steps.
        ///
        /// Strategies ordered by cost keep only the cheapest path to each state, so they may stop
        /// although a more expensive solution is short enough. `bfs`, `iddfs`, `dfs` and
        /// `backtracking` find a solution whenever one is within the limit.
        pub fn depth_limit(mut self, limit: usize) -> Self {
            self$(.$field)*.depth = Some(limit);
            self
        }

        /// Stops a search before its states, tables and queues take more than this many bytes.
        ///
        /// What a state owns is estimated from what it hashes. If it holds more than that, as one
        /// with a `HashMap` or a hand-written `Hash` may, say how much through
        /// [`with_heap_bytes`](crate::SearchProblem::with_heap_bytes).
        pub fn memory_limit(mut self, bytes: usize) -> Self {
            self$(.$field)*.memory = Some(bytes);
            self
        }

        /// Stops a search when `token` is cancelled.
        pub fn cancel_with(mut self, token: $crate::CancelToken) -> Self {
            self$(.$field)*.cancel = Some(token);
            self
        }
    };
}
pub(crate) use limit_setters;

impl Limits {
    /// No limit at all.
    pub fn new() -> Self {
        Self::default()
    }

    limit_setters!();

    /// Whether the time limit is so short that the pauses of allocating matter more than its speed.
    #[inline]
    pub(crate) fn has_short_turns(&self) -> bool {
        self.time.is_some_and(|limit| limit < SHORT_TURN)
    }

    /// The most memory of an earlier search to begin with. It may have to be copied when it grows.
    #[inline]
    pub(crate) fn most_reused_bytes(&self) -> usize {
        if self.has_short_turns() { memory::QUICK_BYTES } else { usize::MAX }
    }

    /// Takes each limit that the argument has, and keeps the others.
    pub(crate) fn adopt(&mut self, Self { time, nodes, depth, memory, cancel }: Self) {
        *self = Self {
            time: time.or(self.time),
            nodes: nodes.or(self.nodes),
            depth: depth.or(self.depth),
            memory: memory.or(self.memory),
            cancel: cancel.or(self.cancel.take()),
        };
    }
}

/// Stops searches from another thread. Clones share one flag.
///
/// ```
/// use statewalk::{CancelToken, Outcome, Search, Stop, strategies::Bfs, unit_problem};
///
/// let endless = unit_problem(0_u64, |&n, out| out.step((), n + 1), |_| false);
/// let token = CancelToken::new();
/// let remote = token.clone();
/// std::thread::spawn(move || remote.cancel());
/// let report = Search::new(&endless).cancel_with(token).run(Bfs)?;
/// assert!(matches!(report.outcome, Outcome::Stopped(Stop::Cancelled)));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this token, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
