//! Distributed breadth-first search, in rounds.
//!
//! Each state belongs to one process, chosen by its hash, and only that process detects its
//! duplicates. In a round, each process expands part of its share of the current layer, and sends
//! the successors to their owners together with its own status. Every process receives every
//! status, so all agree on when a layer is complete and when to stop, without a coordinator.

use std::io::ErrorKind;
use std::ops::Range;
use std::time::{Duration, Instant};

use statewalk::{
    Encoding, Error, Exploration, Halt, Monitor, SearchProblem, Stop, for_each_successor,
    space_identity, start_states,
};

use crate::connect::connect;
use crate::exchange::{Exchange, Message};
use crate::shard::{Shard, owner};
use crate::{Cluster, io_error, status};

/// The version of the status format and of [`owner`].
const PROTOCOL: u64 = 1;
/// A round is due after this much time or this many bytes of successors, even in the middle of an
/// expansion. That bounds the memory in messages, and the time for which the others hear nothing.
const ROUND_TIME: Duration = Duration::from_millis(50);
const ROUND_BYTES: usize = 1 << 20;
/// The clock is read after each state, and after this many of its successors.
const SUCCESSORS_PER_CHECK: usize = 16;
/// Memory is claimed for this many arriving states at a time, as if all were new.
const STATES_PER_CLAIM: usize = 64;

struct Process<'r, 'o, P: SearchProblem, E> {
    problem: &'r P,
    monitor: &'r mut Monitor<'o, P>,
    encoding: E,
    number: usize,
    identity: u64,
    exchange: Exchange,
    shard: Shard,
    /// The ids of the current layer's states whose expansion is not finished.
    waiting: Range<usize>,
    /// The size of this process's part of a layer that was just completed, to report in the next
    /// round.
    new_layer: Option<usize>,
    depth: usize,
    /// For each process, the states to send to it.
    outgoing: Vec<Vec<u8>>,
    outgoing_bytes: usize,
    encoded: Vec<u8>,
    last_round: Instant,
    /// Why this process must stop; after the last round, why the whole exploration stopped.
    halt: Option<Halt>,
    has_ended: bool,
    exploration: Exploration,
}

impl<P: SearchProblem, E: Encoding<P::State>> Process<'_, '_, P, E> {
    /// Queues `state` to be sent to its owner.
    fn post(&mut self, state: &P::State) {
        self.encoded.fill(0);
        self.encoding.encode(state, &mut self.encoded);
        let owner = owner(&self.encoded, self.outgoing.len());
        self.outgoing[owner].extend_from_slice(&self.encoded);
        self.outgoing_bytes += self.encoded.len();
        self.monitor.add_generated(1);
    }

    fn is_round_due(&self) -> bool {
        self.outgoing_bytes > ROUND_BYTES || self.last_round.elapsed() > ROUND_TIME
    }

    /// Expands waiting states until a round is due.
    fn expand_some(&mut self) -> Result<(), Halt> {
        while !self.waiting.is_empty() && !self.has_ended {
            let (state, mut count) = (self.encoding.decode(self.shard.get(self.waiting.start)), 0);
            self.monitor.expand(&state)?;
            // `successors` cannot be interrupted, so those that come after the exploration has
            // ended are dropped.
            for_each_successor(self.problem, &state, |_, next, _| {
                if !self.has_ended {
                    self.post(&next);
                    count += 1;
                    let is_full = self.outgoing_bytes > ROUND_BYTES;
                    if is_full || count % SUCCESSORS_PER_CHECK == 0 && self.is_round_due() {
                        self.communicate();
                    }
                }
            })?;
            self.waiting.start += 1;
            if self.is_round_due() {
                break;
            }
        }
        Ok(())
    }

    /// Runs one round. If this process must then halt, runs another to tell the others.
    fn communicate(&mut self) {
        while !self.has_ended {
            match self.exchange_messages() {
                Some(messages) => self.halt = self.store_received(&messages).err().map(Halt::from),
                None => self.has_ended = true,
            }
            if self.halt.is_none() {
                break;
            }
        }
        self.last_round = Instant::now();
    }

    /// Moves the outgoing states into one message for each process, with this process's status.
    fn pack(&mut self) -> Vec<Message> {
        let (halt, stats) = (self.halt.as_ref(), self.monitor.stats());
        let status =
            status::compose(self.identity, halt, self.waiting.len(), self.new_layer.take(), &stats);
        let message =
            |(to, states)| Message { to, from: self.number, status: status.clone(), states };
        self.outgoing_bytes = 0;
        self.outgoing.iter_mut().map(std::mem::take).enumerate().map(message).collect()
    }

    /// Returns a message from every process, or `None` if the exploration has ended.
    fn exchange_messages(&mut self) -> Option<Vec<Message>> {
        let messages = self.pack();
        match self.exchange.round(messages, &mut || self.monitor.check_clock()) {
            Ok(messages) => {
                if self.read_statuses(&messages) {
                    return Some(messages);
                }
                self.exchange.close(&mut || self.monitor.check_clock());
            }
            Err(Halt::Stopped(stop)) => {
                self.halt.get_or_insert(stop.into());
                // A process that was only slow learns from these messages why this one has stopped.
                let messages = self.pack();
                self.exchange.send(messages);
            }
            Err(failure) => self.halt = Some(failure),
        }
        None
    }

    /// Records the statistics and layer sizes that the processes report. Returns true if the
    /// exploration continues.
    fn read_statuses(&mut self, messages: &[Message]) -> bool {
        if let Some(odd) =
            messages.iter().find(|message| !status::has_identity(message, self.identity))
        {
            let cause =
                format!("process {} was given another instance, or is another release", odd.from);
            self.halt = Some(io_error(ErrorKind::InvalidData, cause).into());
            return false;
        }
        let total = &mut self.exploration.stats;
        [total.expanded, total.generated, total.stored, total.peak_bytes] =
            [0, 1, 2, 3].map(|part| status::sum(messages, status::WORK + part).unwrap_or(0));
        let (own, layer) = (self.halt.take(), status::sum(messages, status::LAYER));
        if layer == Some(0) {
            return false;
        }
        self.exploration.per_depth.extend(layer);
        let first = messages.iter().find_map(status::halt_in);
        self.halt = own.filter(|own| matches!(own, Halt::Failed(_))).or(first);
        self.halt.is_none()
    }

    /// Stores the new states among those received. Starts the next layer if every process has
    /// finished the current one.
    fn store_received(&mut self, messages: &[Message]) -> Result<(), Stop> {
        let (width, bytes_per_state) = (self.encoded.len(), self.shard.bytes_per_state());
        for states in
            messages.iter().flat_map(|message| message.states.chunks(STATES_PER_CLAIM * width))
        {
            let most = self.shard.len() + states.len() / width;
            self.monitor.claim_bytes(states.len() / width * bytes_per_state)?;
            self.shard.insert_all(states)?;
            self.monitor.release_bytes((most - self.shard.len()) * bytes_per_state);
            self.monitor.note_stored(self.shard.len());
        }
        if status::sum(messages, status::WAITING) == Some(0) {
            self.waiting = self.waiting.end..self.shard.len();
            self.new_layer = Some(self.waiting.len());
            if self.monitor.limits().depth == Some(self.depth) {
                return Err(Stop::DepthLimit(self.depth));
            }
            self.depth += 1;
        }
        self.monitor.check_clock()
    }
}

pub fn explore<P: SearchProblem>(
    cluster: &Cluster,
    problem: &P,
    monitor: &mut Monitor<'_, P>,
) -> Result<Exploration, Error> {
    let identity = space_identity(problem)?.wrapping_add(PROTOCOL);
    let encoding =
        problem.encoding().ok_or_else(|| Error::Needs("an encoding on every call".to_owned()))?;
    let exchange = match connect(cluster, &mut || monitor.check_clock()) {
        Ok(streams) => Exchange::open(cluster, streams),
        Err(halt) => return conclude(Exploration::default(), Some(halt), monitor.stats().elapsed),
    };
    let mut process = Process {
        problem,
        monitor,
        number: cluster.process,
        identity,
        exchange,
        shard: Shard::new(encoding.width()),
        waiting: 0..0,
        new_layer: None,
        depth: 0,
        outgoing: vec![Vec::new(); cluster.hosts.len()],
        outgoing_bytes: 0,
        encoded: vec![0; encoding.width()],
        encoding,
        last_round: Instant::now(),
        halt: None,
        has_ended: false,
        exploration: Exploration::default(),
    };
    if cluster.process == 0 {
        start_states(problem).iter().for_each(|start| process.post(start));
    }
    while !process.has_ended {
        process.communicate();
        if let Err(halt) = process.expand_some() {
            process.halt = Some(halt);
        }
    }
    conclude(process.exploration, process.halt, process.monitor.stats().elapsed)
}

fn conclude(
    mut exploration: Exploration,
    ending: Option<Halt>,
    elapsed: Duration,
) -> Result<Exploration, Error> {
    exploration.stats.elapsed = elapsed;
    match ending {
        Some(Halt::Failed(error)) => return Err(error),
        Some(Halt::Stopped(stop)) => exploration.stop = Some(stop),
        Some(other) => return Err(io_error(ErrorKind::Other, other.to_string())),
        None => {}
    }
    Ok(exploration)
}
