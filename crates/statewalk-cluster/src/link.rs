//! Rounds in which every process hears from all: that they have the same task, what they have done, and whether
//! one must halt.

use std::io::ErrorKind;
use std::time::Duration;

use statewalk::{Halt, Monitor, SearchProblem, Stats};

use crate::connect::connect;
use crate::exchange::{Exchange, Message};
use crate::status::{self, OwnFields};
use crate::{Cluster, io_error};

/// The version of all that the processes send, and of how they divide the work.
const PROTOCOL: u64 = 2;
/// The longest that a process works between two rounds, so that the others hear from it.
pub const ROUND_TIME: Duration = Duration::from_millis(50);

pub struct Link {
    pub number: usize,
    pub processes: usize,
    /// The work of all processes, as of the latest round.
    pub total: Stats,
    identity: u64,
    exchange: Exchange,
}

/// What came of a round.
pub struct Round {
    /// One from each process, or none if the link is broken.
    pub messages: Vec<Message>,
    /// Why all must halt, if they must.
    pub halt: Option<Halt>,
}

impl Link {
    /// `task` and `problem_identity` must be the same in all processes.
    pub fn open<P: SearchProblem>(
        cluster: &Cluster,
        task: &str,
        problem_identity: u64,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<Self, Halt> {
        let streams = connect(cluster, &mut || monitor.check_clock())?;
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Ok(Self {
            number: cluster.process,
            processes: cluster.hosts.len(),
            total: Stats::default(),
            identity: task.bytes().fold(problem_identity.wrapping_add(PROTOCOL), mix),
            exchange: Exchange::open(cluster, streams),
        })
    }

    /// Sends each process its payload, with this one's `fields` and its reason to `halt`.
    pub fn round<P: SearchProblem>(
        &mut self,
        halt: Option<Halt>,
        fields: OwnFields,
        payloads: &mut dyn FnMut(usize) -> Vec<u8>,
        monitor: &mut Monitor<'_, P>,
    ) -> Round {
        let (stats, from, processes, identity) =
            (monitor.stats(), self.number, self.processes, self.identity);
        let mut pack = |halt: Option<&Halt>, fields| {
            let status = status::compose(identity, halt, &stats, fields);
            Vec::from_iter((0..processes).map(|to| Message {
                to,
                from,
                status: status.clone(),
                payload: payloads(to),
            }))
        };
        let broken = |halt| Round { messages: Vec::new(), halt: Some(halt) };
        let messages =
            match self.exchange.round(pack(halt.as_ref(), fields), &mut || monitor.check_clock()) {
                Ok(messages) => messages,
                Err(Halt::Stopped(stop)) => {
                    let halt = halt.unwrap_or(stop.into());
                    // A process that was only slow learns from these messages why this one has stopped.
                    self.exchange.send(pack(Some(&halt), [None; 3]));
                    return broken(halt);
                }
                Err(failure) => return broken(failure),
            };
        if let Some(odd) = messages.iter().find(|message| !status::has_identity(message, identity))
        {
            let cause = format!(
                "process {} was given another instance or task, or is another release",
                odd.from
            );
            self.close(monitor);
            return broken(io_error(ErrorKind::InvalidData, cause).into());
        }
        status::add_up(&messages, &mut self.total);
        let halts = || messages.iter().filter_map(status::halt_in);
        let is_failure = |halt: &Halt| matches!(halt, Halt::Failed(_));
        let halt =
            halt.filter(is_failure).or_else(|| halts().find(is_failure)).or_else(|| halts().next());
        Round { messages, halt }
    }

    /// Call this after the last round, unless the link is broken.
    pub fn close<P: SearchProblem>(&mut self, monitor: &mut Monitor<'_, P>) {
        self.exchange.close(&mut || monitor.check_clock());
    }
}

/// The error for a message that no process of this release sends.
pub fn garbled() -> Halt {
    io_error(
        ErrorKind::InvalidData,
        "another process sent a path that this one's problem does not have".to_owned(),
    )
    .into()
}
