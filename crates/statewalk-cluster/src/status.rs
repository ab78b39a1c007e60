//! The status that each process sends to all others in every round, as a list of numbers.

use std::io::ErrorKind;
use std::time::Duration;

use statewalk::{Halt, Stats, Stop};

use crate::exchange::Message;
use crate::io_error;

/// The index of each field in the list.
const IDENTITY: usize = 0;
const HALT: usize = 1;
const HALT_VALUE: usize = 2;
const WORK: usize = 3;
/// The fields that each kind of search has for itself.
pub const OWN: usize = WORK + 4;
pub type OwnFields = [Option<u64>; 3];
const LENGTH: usize = OWN + 3;

/// Stands for a number that the sender does not have in this round.
const ABSENT: u64 = u64::MAX;

pub fn compose(identity: u64, halt: Option<&Halt>, stats: &Stats, own: OwnFields) -> Vec<u64> {
    let work = [stats.expanded, stats.generated, stats.stored, stats.peak_bytes];
    [&[identity][..], &halt_code(halt), &work, &own.map(|field| field.unwrap_or(ABSENT))].concat()
}

/// Replaces the counts in `stats` by their sums over all processes.
pub fn add_up(messages: &[Message], stats: &mut Stats) {
    [stats.expanded, stats.generated, stats.stored, stats.peak_bytes] =
        [0, 1, 2, 3].map(|part| sum(messages, WORK + part).unwrap_or(0));
    stats.threads = messages.len();
}

pub fn field(message: &Message, place: usize) -> Option<u64> {
    Some(message.status[place]).filter(|&value| value != ABSENT)
}

/// Whether the sender has the same instance and protocol. The other fields may be read only if so.
pub fn has_identity(message: &Message, identity: u64) -> bool {
    message.status.len() == LENGTH && message.status[IDENTITY] == identity
}

/// The sum of field `place` over all processes, or `None` if any of them left it absent.
pub fn sum(messages: &[Message], place: usize) -> Option<u64> {
    messages.iter().map(|message| field(message, place)).sum()
}

fn halt_code(halt: Option<&Halt>) -> [u64; 2] {
    match halt {
        None => [0, 0],
        Some(Halt::Stopped(Stop::TimeLimit(limit))) => [1, limit.as_nanos() as u64],
        Some(Halt::Stopped(Stop::NodeLimit(limit))) => [2, *limit],
        Some(Halt::Stopped(Stop::DepthLimit(limit))) => [3, *limit as u64],
        Some(Halt::Stopped(Stop::MemoryLimit(limit))) => [4, *limit as u64],
        Some(Halt::Stopped(Stop::Cancelled)) => [5, 0],
        Some(Halt::Stopped(Stop::Incomplete)) => [8, 0],
        Some(Halt::Stopped(_)) => [6, 0],
        Some(_) => [7, 0],
    }
}

pub fn halt_in(message: &Message) -> Option<Halt> {
    let value = message.status[HALT_VALUE];
    let size = usize::try_from(value).unwrap_or(usize::MAX);
    Some(Halt::Stopped(match message.status[HALT] {
        0 => return None,
        1 => Stop::TimeLimit(Duration::from_nanos(value)),
        2 => Stop::NodeLimit(value),
        3 => Stop::DepthLimit(size),
        4 => Stop::MemoryLimit(size),
        5 => Stop::Cancelled,
        6 => Stop::OutOfMemory,
        8 => Stop::Incomplete,
        _ => {
            return Some(
                io_error(ErrorKind::Other, format!("process {} failed", message.from)).into(),
            );
        }
    }))
}
