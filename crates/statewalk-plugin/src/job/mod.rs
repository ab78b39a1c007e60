//! The work on one instance.

mod forecast;
mod progress;

use std::io::{self, Write};

use statewalk::{Limits, Stats, Stop};

pub(crate) use forecast::{Forecast, PROBES, Probe};
pub(crate) use progress::Progress;

/// The settings for the work on one instance.
pub(crate) struct Job<'j> {
    pub instance: &'j str,
    pub limits: &'j Limits,
    pub threads: usize,
    pub progress: Option<&'j Progress>,
    /// Whether the program exits after this job, so that freeing memory would only keep the user
    /// waiting.
    pub may_leak: bool,
    /// The memory limit to name in messages. The one in `limits` is lower by what the process
    /// already holds.
    pub stated_memory: Option<usize>,
    #[cfg(feature = "cluster")]
    pub cluster: Option<&'j statewalk_cluster::Cluster>,
}

impl Job<'_> {
    /// Prints a line to standard error without garbling the progress line.
    pub fn tell(&self, message: &str) {
        // A failure to print is no reason to stop the search.
        let say = || drop(writeln!(io::stderr(), "{message}"));
        self.progress.map_or_else(say, |progress| progress.suspend(say));
    }

    /// The puzzle's own choice, unless a cluster cannot run that.
    pub fn default_strategy(&self, runner: &dyn crate::runner::Runner) -> String {
        let own = runner.default_strategy(self.limits);
        #[cfg(feature = "cluster")]
        if self.cluster.is_some() && !["bfs", "idastar", "backtracking"].contains(&&*own) {
            return "auto".to_owned();
        }
        own
    }

    pub fn ending(&self, stop: Option<Stop>, stats: Stats) -> Ending {
        Ending { stopped: stop.map(|stop| self.reason(stop)), stats }
    }

    pub fn reason(&self, stop: Stop) -> String {
        match (stop, self.stated_memory) {
            (Stop::MemoryLimit(_), Some(stated)) => Stop::MemoryLimit(stated),
            _ => stop,
        }
        .to_string()
    }
}

/// How a count, an exploration or a check ended.
pub(crate) struct Ending {
    /// Why it stopped early, if it did.
    pub stopped: Option<String>,
    pub stats: Stats,
}
