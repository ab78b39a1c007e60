//! Explores a state space across machines, on [timely dataflow](timely).
//!
//! The states are partitioned among the processes by hash. Every process makes the same call, with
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
mod rounds;
mod shard;
mod status;

use std::io::ErrorKind;
use std::time::Duration;

use statewalk::{Error, Exploration, Search, SearchProblem};

/// One process's view of the processes that explore together.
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
        search.monitored(|problem, monitor| rounds::explore(self, problem, monitor))
    }
}

fn io_error(kind: ErrorKind, message: String) -> Error {
    Error::Io(std::io::Error::new(kind, message))
}
