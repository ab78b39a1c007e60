//! Refuses a turn that would only repeat an earlier one.
//!
//! A stop at a time or node limit is resumable, so a caller may keep resuming until the search
//! ends. A baseline restarts at each turn, so under the same limit that loop would never end.

use std::time::Duration;

use statewalk::{Error, Halt, Limits, Stop};

use crate::Baseline;

/// The largest limits that have stopped the search.
#[derive(Default)]
pub struct Turns {
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Turns {
    pub fn record(&mut self, halt: &Halt) {
        match *halt {
            Halt::Stopped(Stop::TimeLimit(limit)) => self.time = Some(limit),
            Halt::Stopped(Stop::NodeLimit(limit)) => self.nodes = Some(limit),
            _ => {}
        }
    }

    /// Fails if one of `limits` is known to be too small.
    pub fn admit(&self, baseline: Baseline, limits: &Limits) -> Result<(), Error> {
        let needed = match (self.nodes.zip(limits.nodes), self.time.zip(limits.time)) {
            (Some((spent, limit)), _) if limit <= spent => format!("a node limit above {spent}"),
            (_, Some((spent, limit))) if limit <= spent => format!("a time limit above {spent:?}"),
            _ => return Ok(()),
        };
        Err(Error::Needs(format!(
            "{needed}, since {baseline} cannot pause and starts afresh at each turn"
        )))
    }
}
