//! Breadth-first search in rounds. In each, a process expands some of its layer and sends the
//! successors to their owners, with news of itself. All see the same news, so all decide alike.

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
use crate::{Cluster, io_error};

/// Of the news and of [`owner`].
const PROTOCOL: u64 = 1;
const ROUND_TIME: Duration = Duration::from_millis(50);
const ROUND_BYTES: usize = 1 << 20;

/// The places in a parcel's news.
const IDENTITY: usize = 0;
const HALT: usize = 1;
const HALT_VALUE: usize = 2;
const WAITING: usize = 3;
const LAYER: usize = 4;
const WORK: usize = 5;
const NEWS: usize = WORK + 4;

fn halt_code(halt: Option<&Halt>) -> [u64; 2] {
    match halt {
        None => [0, 0],
        Some(Halt::Stopped(Stop::TimeLimit(limit))) => [1, limit.as_nanos() as u64],
        Some(Halt::Stopped(Stop::NodeLimit(limit))) => [2, *limit],
        Some(Halt::Stopped(Stop::DepthLimit(limit))) => [3, *limit as u64],
        Some(Halt::Stopped(Stop::MemoryLimit(limit))) => [4, *limit as u64],
        Some(Halt::Stopped(Stop::Cancelled)) => [5, 0],
        Some(Halt::Stopped(_)) => [6, 0],
        Some(_) => [7, 0],
    }
}

fn halt_in(parcel: &Parcel) -> Option<Halt> {
    let value = parcel.news[HALT_VALUE];
    Some(Halt::Stopped(match parcel.news[HALT] {
        0 => return None,
        1 => Stop::TimeLimit(Duration::from_nanos(value)),
        2 => Stop::NodeLimit(value),
        3 => Stop::DepthLimit(value as usize),
        4 => Stop::MemoryLimit(value as usize),
        5 => Stop::Cancelled,
        6 => Stop::OutOfMemory,
        _ => {
            return Some(
                io_error(ErrorKind::Other, format!("process {} failed", parcel.from)).into(),
            );
        }
    }))
}

struct Process<'p, P, E> {
    problem: &'p P,
    encoding: E,
    share: Share,
    /// The states of the layer that are yet to be expanded.
    waiting: Range<usize>,
    /// For each process, the states on their way to it.
    outgoing: Vec<Vec<u8>>,
}

impl<P: SearchProblem, E: Encoding<P::State>> Process<'_, P, E> {
    fn post(&mut self, state: &P::State, bytes: &mut [u8]) {
        bytes.fill(0);
        self.encoding.encode(state, bytes);
        let owner = owner(bytes, self.outgoing.len());
        self.outgoing[owner].extend_from_slice(bytes);
    }

    fn expand_some(&mut self, monitor: &mut Monitor<'_, P>) -> Result<(), Halt> {
        let (started, mut bytes, mut posted) = (Instant::now(), vec![0; self.encoding.width()], 0);
        monitor.check_clock()?;
        while let Some(id) = self.waiting.next() {
            let state = self.encoding.decode(self.share.get(id));
            monitor.expand(&state)?;
            for_each_successor(self.problem, &state, |_, next, _| {
                self.post(&next, &mut bytes);
                monitor.add_generated(1);
                posted += bytes.len();
            })?;
            if posted > ROUND_BYTES || id % 16 == 0 && started.elapsed() > ROUND_TIME {
                break;
            }
        }
        Ok(())
    }

    fn take_in(&mut self, parcels: &[Parcel], monitor: &mut Monitor<'_, P>) -> Result<(), Stop> {
        let before = self.share.len();
        parcels.iter().try_for_each(|parcel| self.share.insert_all(&parcel.states))?;
        monitor.note_stored(self.share.len());
        monitor.claim_bytes((self.share.len() - before) * self.share.bytes_per_state())
    }
}

pub fn explore<P: SearchProblem>(
    cluster: &Cluster,
    problem: &P,
    monitor: &mut Monitor<'_, P>,
) -> Result<Exploration, Error> {
    let (identity, processes) =
        (space_identity(problem)?.wrapping_add(PROTOCOL), cluster.hosts.len());
    let encoding =
        problem.encoding().ok_or_else(|| Error::Needs("an encoding on every call".to_owned()))?;
    let mut bytes = vec![0; encoding.width()];
    let mut process = Process {
        problem,
        share: Share::new(bytes.len()),
        encoding,
        waiting: 0..0,
        outgoing: vec![Vec::new(); processes],
    };
    for start in start_states(problem).iter().filter(|_| cluster.process == 0) {
        process.post(start, &mut bytes);
        monitor.add_generated(1);
    }
    let mut exploration = Exploration::default();
    let mut exchange = match connect(cluster, || monitor.check_clock()) {
        Ok(streams) => Exchange::open(cluster, streams),
        Err(halt) => return conclude(exploration, Some(halt)),
    };
    // A layer's size is told in the round after it is complete.
    let (mut halt, mut new_layer, mut depth): (Option<Halt>, Option<usize>, _) = (None, None, 0);
    let ending = loop {
        let (stats, [code, value]) = (monitor.stats(), halt_code(halt.as_ref()));
        let standing = [
            identity,
            code,
            value,
            process.waiting.len() as u64,
            new_layer.map_or(u64::MAX, |size| size as u64),
        ];
        let news =
            [&standing[..], &[stats.expanded, stats.generated, stats.stored, stats.peak_bytes]]
                .concat();
        let parcel = |(to, states): (usize, &mut Vec<u8>)| Parcel {
            to,
            from: cluster.process,
            news: news.clone(),
            states: std::mem::take(states),
        };
        let parcels = process.outgoing.iter_mut().enumerate().map(parcel).collect();
        let mut parcels = exchange.round(parcels)?;
        parcels.sort_by_key(|parcel| parcel.from);
        if let Some(odd) = parcels
            .iter()
            .find(|parcel| parcel.news.len() != NEWS || parcel.news[IDENTITY] != identity)
        {
            break Some(
                io_error(
                    ErrorKind::InvalidData,
                    format!(
                        "process {} was given another instance, or is another release",
                        odd.from
                    ),
                )
                .into(),
            );
        }
        let sum = |place: usize| {
            parcels.iter().try_fold(0_u64, |sum, parcel| {
                Some(sum + Some(parcel.news[place]).filter(|&value| value != u64::MAX)?)
            })
        };
        let total = &mut exploration.stats;
        [total.expanded, total.generated, total.stored, total.peak_bytes] =
            [0, 1, 2, 3].map(|part| sum(WORK + part).unwrap_or(0));
        match sum(LAYER) {
            Some(0) => break None,
            size => exploration.per_depth.extend(size),
        }
        if let Some(first) = parcels.iter().find_map(halt_in) {
            break Some(halt.filter(|own| matches!(own, Halt::Failed(_))).unwrap_or(first));
        }
        (halt, new_layer) = (process.take_in(&parcels, monitor).err().map(Halt::from), None);
        if halt.is_none() && sum(WAITING) == Some(0) {
            process.waiting = process.waiting.end..process.share.len();
            new_layer = Some(process.waiting.len());
            halt = monitor
                .limits()
                .depth
                .filter(|&limit| limit == depth)
                .map(|limit| Stop::DepthLimit(limit).into());
            depth += 1;
        }
        halt = halt.or_else(|| process.expand_some(monitor).err());
    };
    exchange.close();
    exploration.stats.elapsed = monitor.stats().elapsed;
    conclude(exploration, ending)
}

fn conclude(mut exploration: Exploration, ending: Option<Halt>) -> Result<Exploration, Error> {
    match ending {
        Some(Halt::Failed(error)) => return Err(error),
        Some(Halt::Stopped(stop)) => exploration.stop = Some(stop),
        Some(other) => return Err(io_error(ErrorKind::Other, other.to_string())),
        None => {}
    }
    Ok(exploration)
}
