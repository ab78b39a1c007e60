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
use crate::exchange::{Exchange, Parcel};
use crate::share::{Share, owner};
use crate::{Cluster, io_error, news};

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
    share: Share,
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
            let (state, mut count) = (self.encoding.decode(self.share.get(self.waiting.start)), 0);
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
            match self.exchange_parcels() {
                Some(parcels) => self.halt = self.take_in(&parcels).err().map(Halt::from),
                None => self.has_ended = true,
            }
            if self.halt.is_none() {
                break;
            }
        }
        self.last_round = Instant::now();
    }

    /// Moves the outgoing states into one message for each process, with this process's status.
    fn pack(&mut self) -> Vec<Parcel> {
        let (halt, stats) = (self.halt.as_ref(), self.monitor.stats());
        let news =
            news::compose(self.identity, halt, self.waiting.len(), self.new_layer.take(), &stats);
        let parcel = |(to, states)| Parcel { to, from: self.number, news: news.clone(), states };
        self.outgoing_bytes = 0;
        self.outgoing.iter_mut().map(std::mem::take).enumerate().map(parcel).collect()
    }

    /// Returns a message from every process, or `None` if the exploration has ended.
    fn exchange_parcels(&mut self) -> Option<Vec<Parcel>> {
        let parcels = self.pack();
        match self.exchange.round(parcels, || self.monitor.check_clock()) {
            Ok(mut parcels) => {
                parcels.sort_by_key(|parcel| parcel.from);
                if self.read_news(&parcels) {
                    return Some(parcels);
                }
                self.exchange.close(|| self.monitor.check_clock());
            }
            Err(Halt::Stopped(stop)) => {
                self.halt.get_or_insert(stop.into());
                // A process that was only slow learns from these messages why this one has stopped.
                let parcels = self.pack();
                self.exchange.send(parcels);
            }
            Err(failure) => self.halt = Some(failure),
        }
        None
    }

    /// Records the statistics and layer sizes that the processes report. Returns true if the
    /// exploration continues.
    fn read_news(&mut self, parcels: &[Parcel]) -> bool {
        if let Some(odd) = parcels.iter().find(|parcel| !news::is_about(parcel, self.identity)) {
            let cause =
                format!("process {} was given another instance, or is another release", odd.from);
            self.halt = Some(io_error(ErrorKind::InvalidData, cause).into());
            return false;
        }
        let total = &mut self.exploration.stats;
        [total.expanded, total.generated, total.stored, total.peak_bytes] =
            [0, 1, 2, 3].map(|part| news::sum(parcels, news::WORK + part).unwrap_or(0));
        let (own, layer) = (self.halt.take(), news::sum(parcels, news::LAYER));
        if layer == Some(0) {
            return false;
        }
        self.exploration.per_depth.extend(layer);
        let first = parcels.iter().find_map(news::halt_in);
        self.halt = own.filter(|own| matches!(own, Halt::Failed(_))).or(first);
        self.halt.is_none()
    }

    /// Stores the new states among those received. Starts the next layer if every process has
    /// finished the current one.
    fn take_in(&mut self, parcels: &[Parcel]) -> Result<(), Stop> {
        let (width, bytes_per_state) = (self.encoded.len(), self.share.bytes_per_state());
        for states in
            parcels.iter().flat_map(|parcel| parcel.states.chunks(STATES_PER_CLAIM * width))
        {
            let most = self.share.len() + states.len() / width;
            self.monitor.claim_bytes(states.len() / width * bytes_per_state)?;
            self.share.insert_all(states)?;
            self.monitor.release_bytes((most - self.share.len()) * bytes_per_state);
            self.monitor.note_stored(self.share.len());
        }
        if news::sum(parcels, news::WAITING) == Some(0) {
            self.waiting = self.waiting.end..self.share.len();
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
    let exchange = match connect(cluster, || monitor.check_clock()) {
        Ok(streams) => Exchange::open(cluster, streams),
        Err(halt) => return conclude(Exploration::default(), Some(halt), monitor.stats().elapsed),
    };
    let mut process = Process {
        problem,
        monitor,
        number: cluster.process,
        identity,
        exchange,
        share: Share::new(encoding.width()),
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
