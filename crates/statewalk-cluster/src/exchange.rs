//! All-to-all exchange as a timely dataflow: in each round, every process sends one message to
//! every process.
//!
//! Timely waits forever for a silent peer and panics on a lost one. So it runs on its own thread,
//! which the caller can abandon.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::net::TcpStream;
use std::rc::Rc;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use statewalk::{Halt, Stop};
use timely::WorkerConfig;
use timely::communication::Hooks;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::{AllocatorBuilder, ProcessBuilder};
use timely::dataflow::operators::{Exchange as _, Input, Inspect, Probe};
use timely::dataflow::{InputHandle, ProbeHandle};
use timely::execute::execute_from;

use crate::{Cluster, io_error};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long a process keeps waiting for the others after its time is up or it is cancelled. That is
/// enough to finish the round and report the stop in the next, so that all stop for the same
/// reason.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    pub to: usize,
    pub from: usize,
    /// The sender's status. This module does not interpret it.
    pub status: Vec<u64>,
    #[serde(with = "serde_bytes")]
    pub payload: Vec<u8>,
}

type Answer = Result<Vec<Message>, String>;

pub struct Exchange {
    outbox: Sender<Vec<Message>>,
    inbox: Receiver<Answer>,
    patience: Duration,
    /// When a wait first found that the search must stop.
    overdue_since: Option<Instant>,
}

impl Exchange {
    pub fn open(cluster: &Cluster, streams: Vec<Option<TcpStream>>) -> Self {
        let ((outbox, outgoing), (incoming, inbox), process) =
            (channel(), channel(), cluster.process);
        std::thread::spawn(move || {
            let (ends, hooks) = (Mutex::new(Some((outgoing, incoming.clone()))), Hooks::default());
            let local =
                ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
            let network = initialize_networking_from_sockets(local, streams, process, 1, hooks);
            let workers =
                network.map_err(|error| error.to_string()).and_then(|(builders, guard)| {
                    let builders = builders.into_iter().map(AllocatorBuilder::Tcp).collect();
                    execute_from(
                        builders,
                        Box::new(guard),
                        WorkerConfig::default(),
                        move |worker| {
                            ends.lock()
                                .ok()
                                .and_then(|mut ends| ends.take())
                                .into_iter()
                                .for_each(|ends| relay(worker, ends));
                        },
                    )
                });
            let failure = workers.map_or_else(Some, |workers| {
                workers.join().iter().any(Result::is_err).then(|| LOST.to_owned())
            });
            if let Some(failure) = failure {
                drop(incoming.send(Err(failure)));
            }
        });
        Self { outbox, inbox, patience: cluster.patience, overdue_since: None }
    }

    /// Sends `messages`, and waits for a message from every process. Returns a stop once `may_wait`
    /// has been failing for longer than `GRACE`.
    pub fn round(
        &mut self,
        messages: Vec<Message>,
        may_wait: &mut dyn FnMut() -> Result<(), Stop>,
    ) -> Result<Vec<Message>, Halt> {
        let expected = messages.len();
        self.send(messages);
        match self.receive(may_wait)? {
            Ok(messages) if messages.len() == expected => Ok(by_sender(messages)),
            other => {
                let failure = other.err().unwrap_or_else(|| LOST.to_owned());
                Err(io_error(ErrorKind::ConnectionAborted, failure).into())
            }
        }
    }

    /// Sends the `messages` of the next round, without waiting.
    pub fn send(&self, messages: Vec<Message>) {
        // If the thread has gone, the inbox says why.
        let _ = self.outbox.send(messages);
    }

    /// Waits until the last messages have been sent. Exiting sooner would look like a crash to the
    /// other processes.
    pub fn close(&mut self, may_wait: &mut dyn FnMut() -> Result<(), Stop>) {
        // Dropping the sender ends the thread's loop.
        self.outbox = channel().0;
        let _ = self.receive(may_wait);
    }

    fn receive(&mut self, may_wait: &mut dyn FnMut() -> Result<(), Stop>) -> Result<Answer, Stop> {
        let started = Instant::now();
        loop {
            let failure = match self.inbox.recv_timeout(POLL_INTERVAL) {
                Ok(Ok(messages)) => return Ok(Ok(messages)),
                Ok(Err(failure)) => failure,
                Err(RecvTimeoutError::Disconnected) => LOST.to_owned(),
                Err(RecvTimeoutError::Timeout) if started.elapsed() >= self.patience => {
                    format!("a process has been silent for {:?}", self.patience)
                }
                Err(RecvTimeoutError::Timeout) => {
                    if let Err(stop) = may_wait()
                        && self.overdue_since.get_or_insert_with(Instant::now).elapsed() >= GRACE
                    {
                        return Err(stop);
                    }
                    continue;
                }
            };
            // If this process must stop anyway, report that instead of the failure: a peer with the
            // same time limit may simply have stopped first.
            return may_wait().map(|()| Err(failure));
        }
    }
}

const LOST: &str = "the connection to another process was lost";

fn relay(
    worker: &mut timely::worker::Worker,
    (outgoing, incoming): (Receiver<Vec<Message>>, Sender<Answer>),
) {
    let (mut input, probe, arrived) =
        (InputHandle::new(), ProbeHandle::new(), Rc::new(RefCell::new(Vec::new())));
    let sink = arrived.clone();
    worker.dataflow::<u64, _, _>(|scope| {
        scope
            .input_from(&mut input)
            .container::<Vec<(u64, Message)>>()
            .exchange(|(_, message)| message.to as u64)
            .inspect(move |message| sink.borrow_mut().push(message.clone()))
            .probe_with(&probe);
    });
    for (round, messages) in (0..).zip(outgoing) {
        messages.into_iter().for_each(|message| input.send((round, message)));
        input.advance_to(round + 1);
        while probe.less_than(input.time()) {
            worker.step_or_park(Some(POLL_INTERVAL));
        }
        // A quicker process may be a round ahead.
        let messages = arrived
            .borrow_mut()
            .extract_if(.., |message| message.0 == round)
            .map(|message| message.1)
            .collect();
        let _ = incoming.send(Ok(messages));
    }
}

fn by_sender(mut messages: Vec<Message>) -> Vec<Message> {
    messages.sort_by_key(|message| message.from);
    messages
}
