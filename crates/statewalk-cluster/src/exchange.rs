//! Rounds in which every process sends one parcel to each, as a timely dataflow.
//!
//! Timely waits for a missing peer without end and panics on a lost one, so it runs on a thread of
//! its own, which the caller can give up on.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use statewalk::{Error, Halt, Stop};
use timely::dataflow::operators::{Exchange as _, Input, Inspect, Probe};
use timely::dataflow::{InputHandle, ProbeHandle};
use timely::{CommunicationConfig, Config, WorkerConfig};

use crate::Cluster;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Serialize, Deserialize)]
pub struct Parcel {
    pub to: usize,
    pub from: usize,
    /// The sender's standing, in numbers whose meaning is the caller's.
    pub news: Vec<u64>,
    #[serde(with = "serde_bytes")]
    pub states: Vec<u8>,
}

type Answer = Result<Vec<Parcel>, String>;

pub struct Exchange {
    outbox: Sender<Vec<Parcel>>,
    inbox: Receiver<Answer>,
    patience: Duration,
    has_met: bool,
}

impl Exchange {
    pub fn open(cluster: &Cluster) -> Self {
        let ((outbox, outgoing), (incoming, inbox)) = (channel(), channel());
        let communication = CommunicationConfig::Cluster {
            threads: 1,
            process: cluster.process,
            addresses: cluster.hosts.clone(),
            report: false,
            zerocopy: false,
        };
        let (config, host) = (
            Config { communication, worker: WorkerConfig::default() },
            cluster.hosts[cluster.process].clone(),
        );
        std::thread::spawn(move || {
            let ends = Mutex::new(Some((outgoing, incoming.clone())));
            let workers = timely::execute(config, move |worker| {
                ends.lock()
                    .ok()
                    .and_then(|mut ends| ends.take())
                    .into_iter()
                    .for_each(|ends| relay(worker, ends));
            });
            let failure = match workers {
                Ok(workers) => workers.join().iter().any(Result::is_err).then(|| LOST.to_owned()),
                Err(cause) => Some(format!("cannot join the cluster as {host}: {cause}")),
            };
            failure.into_iter().for_each(|failure| drop(incoming.send(Err(failure))));
        });
        Self { outbox, inbox, patience: cluster.patience, has_met: false }
    }

    /// Sends `parcels`, and waits for one from every process while `may_wait` allows.
    pub fn round(
        &mut self,
        parcels: Vec<Parcel>,
        mut may_wait: impl FnMut() -> Result<(), Stop>,
    ) -> Result<Vec<Parcel>, Halt> {
        let (expected, sent) = (parcels.len(), Instant::now());
        // If the thread has gone, the inbox says why.
        let _ = self.outbox.send(parcels);
        let failure = loop {
            match self.inbox.recv_timeout(POLL_INTERVAL) {
                Ok(Ok(parcels)) if parcels.len() == expected => {
                    self.has_met = true;
                    return Ok(parcels);
                }
                Ok(Err(failure)) => break failure,
                Ok(Ok(_)) | Err(RecvTimeoutError::Disconnected) => break LOST.to_owned(),
                Err(RecvTimeoutError::Timeout) if sent.elapsed() > self.patience => {
                    let what = if self.has_met {
                        "a process has gone silent"
                    } else {
                        "a process is missing, or has other hosts"
                    };
                    break format!("{what}: no answer in {:?}", self.patience);
                }
                // Once all have met, a stop is passed on in the next round instead.
                Err(RecvTimeoutError::Timeout) if !self.has_met => may_wait()?,
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        Err(Error::Storage(failure).into())
    }

    /// Waits until the last parcels have left, or the others would take this process for dead.
    pub fn close(self) {
        drop(self.outbox);
        let _ = self.inbox.recv_timeout(self.patience);
    }
}

const LOST: &str = "the connection to another process was lost";

fn relay(
    worker: &mut timely::worker::Worker,
    (outgoing, incoming): (Receiver<Vec<Parcel>>, Sender<Answer>),
) {
    let (mut input, probe, arrived) =
        (InputHandle::new(), ProbeHandle::new(), Rc::new(RefCell::new(Vec::new())));
    let sink = arrived.clone();
    worker.dataflow::<u64, _, _>(|scope| {
        scope
            .input_from(&mut input)
            .container::<Vec<(u64, Parcel)>>()
            .exchange(|(_, parcel)| parcel.to as u64)
            .inspect(move |parcel| sink.borrow_mut().push(parcel.clone()))
            .probe_with(&probe);
    });
    for (round, parcels) in (0..).zip(outgoing) {
        parcels.into_iter().for_each(|parcel| input.send((round, parcel)));
        input.advance_to(round + 1);
        while probe.less_than(input.time()) {
            worker.step_or_park(Some(POLL_INTERVAL));
        }
        // A quicker process may be a round ahead.
        let parcels = arrived
            .borrow_mut()
            .extract_if(.., |parcel| parcel.0 == round)
            .map(|parcel| parcel.1)
            .collect();
        let _ = incoming.send(Ok(parcels));
    }
}
