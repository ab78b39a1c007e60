//! The work on one instance.

use std::io::{self, Write};

use statewalk::{Limits, Stats, Stop};

use super::progress::Progress;

/// What the work on one instance needs to know.
pub(crate) struct Job<'j> {
    pub instance: &'j str,
    pub limits: &'j Limits,
    pub threads: usize,
    pub progress: Option<&'j Progress>,
    /// Whether the program ends after this, so that freeing memory would only keep the user
    /// waiting.
    pub may_leak: bool,
    /// The memory limit as the user gave it.
    pub(super) stated_memory: Option<usize>,
}

impl Job<'_> {
    /// Says something on standard error while the work goes on.
    pub fn tell(&self, message: &str) {
        // News that cannot be written is no reason to stop.
        let say = || drop(writeln!(io::stderr(), "{message}"));
        self.progress.map_or_else(say, |progress| progress.suspend(say));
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

/// How some work ended.
pub(crate) struct Ending {
    /// Why it stopped early, if it did.
    pub stopped: Option<String>,
    pub stats: Stats,
}
