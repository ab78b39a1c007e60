//! Why work ends early.

use std::fmt;
use std::time::Duration;

use crate::Error;

/// Why a search ended undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// It reached this time limit.
    TimeLimit(Duration),
    /// It reached this limit on expanded states.
    NodeLimit(u64),
    /// It found no solution, but left paths unfollowed at this depth limit.
    DepthLimit(usize),
    /// It would have passed this limit in bytes.
    MemoryLimit(usize),
    /// The system refused it memory, or it stored 2³¹ states.
    OutOfMemory,
    /// Its [`CancelToken`](crate::CancelToken) was cancelled.
    Cancelled,
    /// It found no solution, but its strategy discards states.
    Incomplete,
}

impl Stop {
    /// Whether a [`Paused`](crate::Paused) search gets further in another turn under the same
    /// limits.
    pub fn is_resumable(self) -> bool {
        matches!(self, Self::TimeLimit(_) | Self::NodeLimit(1..))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TimeLimit(limit) => write!(f, "time limit of {limit:?} reached"),
            Self::NodeLimit(limit) => write!(f, "node limit of {limit} reached"),
            Self::DepthLimit(limit) => write!(f, "depth limit of {limit} reached"),
            Self::MemoryLimit(limit) => write!(f, "memory limit of {} reached", Bytes(limit)),
            Self::OutOfMemory => f.write_str("out of memory"),
            Self::Cancelled => f.write_str("cancelled"),
            Self::Incomplete => f.write_str("no solution among the states that the strategy kept"),
        }
    }
}

impl std::error::Error for Stop {}

/// Why work ended early: a [`Stop`] or an [`Error`].
///
/// `?` makes one from either, so a `main` that also lists
/// solutions or builds a [`Pattern`](crate::Pattern) can return `Result<(), Halt>`.
#[derive(Debug)]
#[non_exhaustive]
pub enum Halt {
    /// A limit was reached.
    Stopped(Stop),
    /// Something is wrong with the problem or the strategy.
    Failed(Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(stop) => write!(f, "stopped: {stop}"),
            Self::Failed(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Halt {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Stopped(_) => None,
            Self::Failed(error) => error.source(),
        }
    }
}

/// The stop that ended some work early, if one did.
pub(crate) fn stop_of<T>(result: Result<T, Halt>) -> Result<Option<Stop>, Error> {
    match result {
        Ok(_) => Ok(None),
        Err(Halt::Stopped(stop)) => Ok(Some(stop)),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// Shows a size in binary units.
pub(crate) struct Bytes(pub usize);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let unit = ["B", "KiB", "MiB", "GiB", "TiB"][power as usize];
        let amount = self.0 as f64 / 1024_f64.powi(power as i32);
        write!(f, "{} {unit}", (amount * 10.0).round() / 10.0)
    }
}
