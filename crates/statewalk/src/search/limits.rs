//! The budget of a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// What a search may spend. The default is no limit at all.
///
/// ```
/// use std::time::Duration;
///
/// let mut limits = statewalk::Limits::default();
/// limits.time = Some(Duration::from_secs(2));
/// limits.memory = Some(500 << 20);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The longest that the search may run.
    pub time: Option<Duration>,
    /// The most states that it may expand.
    pub nodes: Option<u64>,
    /// The most steps that a plan may have.
    pub depth: Option<usize>,
    /// The most bytes that its states, tables and queues may take.
    pub memory: Option<usize>,
    /// Stops it from another thread.
    pub cancel: Option<CancelToken>,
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
