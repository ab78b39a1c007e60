//! Solves, counts and explores across machines, on [timely dataflow](timely).
//!
//! Breadth-first search partitions the states among the processes, and depth-first search its subtrees. Every process makes the same call, with
//! its own number:
//!
//! ```no_run
//! # fn explore(problem: &impl statewalk::SearchProblem, process: usize) -> Result<(), statewalk::Error> {
//! let cluster = statewalk_cluster::Cluster::new(["10.0.0.1:2101", "10.0.0.2:2101"], process)?;
//! let exploration = cluster.explore(statewalk::Search::new(problem))?;
//! println!("{} states", exploration.states());
//! # Ok(())
//! # }
//! ```
//!
//! The traffic is neither authenticated nor encrypted, so it belongs on a trusted network.

mod connect;
mod exchange;
mod layers;
mod link;
mod shard;
mod status;
mod strategy;
mod subtrees;
mod trace;

use std::io::ErrorKind;
use std::time::Duration;

use layers::Aim;
use statewalk::strategies::{Auto, Builtin};
use statewalk::{
    Counted, Error, Exploration, Halt, PartKind, ReportOf, Search, SearchProblem, Stats, Stop,
};

/// One process's view of the processes that search together.
#[derive(Clone, Debug)]
pub struct Cluster {
    hosts: Vec<String>,
    process: usize,
    patience: Duration,
}

impl Cluster {
    /// Process number `process` of those at `hosts`, each written as `host:port`.
    ///
    /// # Errors
    /// If a host is malformed or repeated, or there is no such process.
    pub fn new(
        hosts: impl IntoIterator<Item = impl Into<String>>,
        process: usize,
    ) -> Result<Self, Error> {
        let hosts: Vec<String> = hosts.into_iter().map(Into::into).collect();
        for (number, host) in hosts.iter().enumerate() {
            if !host.rsplit_once(':').is_some_and(|(name, port)| {
                !name.is_empty() && port.parse().is_ok_and(|port: u16| port > 0)
            }) {
                return Err(io_error(
                    ErrorKind::InvalidInput,
                    format!("{host:?} is not of the form host:port"),
                ));
            }
            if hosts[..number].contains(host) {
                return Err(io_error(ErrorKind::InvalidInput, format!("{host:?} is listed twice")));
            }
        }
        if process >= hosts.len() {
            return Err(io_error(
                ErrorKind::InvalidInput,
                format!(
                    "there is no process {process} among {} hosts, which count from 0",
                    hosts.len()
                ),
            ));
        }
        Ok(Self { hosts, process, patience: Duration::from_secs(20) })
    }

    /// How long to wait for a process that has not started or has gone silent; by default 20 s.
    #[must_use]
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Runs [`Search::explore`] across the processes, which all get the same layers. The limits
    /// apply to each process, and the first process to reach one stops them all. The statistics are
    /// summed over the processes. It needs [`SearchProblem::encoding`].
    ///
    /// A process that is out of time or cancelled waits at most half a second for the others, and
    /// then stops alone.
    ///
    /// # Errors
    /// If the problem fails in this process; [`Error::Io`] if another process is missing, dies,
    /// fails or was given a different problem. A thread that is waiting for a silent process is
    /// then left running.
    pub fn explore<P: SearchProblem>(&self, search: Search<'_, P>) -> Result<Exploration, Error> {
        search.monitored(|problem, monitor| {
            let (found, mut exploration) =
                (layers::search(self, problem, Aim::Explore, monitor)?, Exploration::default());
            exploration.per_depth = found.per_depth;
            exploration.stats = with_sums(monitor.stats(), &found.total);
            exploration.stop = stop_of(found.halt)?;
            Ok(exploration)
        })
    }

    /// Finds a cheapest solution across the processes, which all get the same. It runs `bfs` if there is an encoding
    /// and no heuristic, as long as every step costs 1. Otherwise it runs `idastar`. Limits, statistics and errors are as for
    /// [`explore`](Self::explore).
    ///
    /// # Errors
    /// Also [`Error::Needs`] for rewards.
    pub fn solve<P: SearchProblem>(&self, search: Search<'_, P>) -> Result<ReportOf<P>, Error> {
        self.run(search, Auto)
    }

    /// Like [`solve`](Self::solve), by `Bfs`, `IdaStar` or `Backtracking`. `Bfs` needs an encoding, and can hold as
    /// many states as all processes together.
    ///
    /// # Errors
    /// Also [`Error::Needs`] for any other strategy.
    pub fn run<P: SearchProblem>(
        &self,
        search: Search<'_, P>,
        strategy: impl Into<Builtin>,
    ) -> Result<ReportOf<P>, Error> {
        strategy::run(self, search, &strategy.into().to_string())
    }

    /// Runs [`Search::count`] across the processes. Limits, statistics and errors are as for [`explore`](Self::explore).
    ///
    /// # Errors
    /// Also [`Error::Needs`] for rewards.
    pub fn count<P: SearchProblem>(&self, search: Search<'_, P>) -> Result<Counted, Error> {
        search.monitored(|problem, monitor| {
            let mut counted = Counted::default();
            if problem.known_unsolvable().is_none() {
                let found = subtrees::search(self, problem, PartKind::Count, monitor)?;
                counted.count = found.count.into();
                counted.stats = with_sums(monitor.stats(), &found.total);
                counted.stop = stop_of(found.halt)?;
            }
            Ok(counted)
        })
    }
}

/// One process's statistics with the counts of all.
fn with_sums(mut own: Stats, total: &Stats) -> Stats {
    let &Stats { expanded, generated, stored, peak_bytes, threads, .. } = total;
    [own.expanded, own.generated, own.stored, own.peak_bytes] =
        [expanded, generated, stored, peak_bytes];
    own.threads = threads.max(1);
    own
}

fn stop_of(halt: Option<Halt>) -> Result<Option<Stop>, Error> {
    match halt {
        None => Ok(None),
        Some(Halt::Stopped(stop)) => Ok(Some(stop)),
        Some(Halt::Failed(error)) => Err(error),
        Some(other) => Err(io_error(ErrorKind::Other, other.to_string())),
    }
}

fn io_error(kind: ErrorKind, message: String) -> Error {
    Error::Io(std::io::Error::new(kind, message))
}
