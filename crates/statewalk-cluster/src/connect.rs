//! Opens the connections that timely then uses. Timely's own set-up has no timeout, and prints to
//! standard output.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use statewalk::{Error, Halt, Stop};

use crate::{Cluster, io_error};

const RETRY_INTERVAL: Duration = Duration::from_millis(20);
const HANDSHAKE_TIME: Duration = Duration::from_secs(1);

/// The handshake: a fixed word, the number of processes, and the connecting process's number.
fn handshake(processes: usize, process: usize) -> Vec<u8> {
    format!("statewalk {processes:8} {process:8}").into_bytes()
}

/// Connects to process `number`, and retries until it answers or the receiver of `attempts` is
/// dropped. Looking up a name and connecting cannot be interrupted, so this runs on its own thread.
fn call(
    number: usize,
    host: &str,
    handshake: &[u8],
    attempts: &Sender<Option<(usize, TcpStream)>>,
) {
    while attempts.send(None).is_ok() {
        let mut addresses = host.to_socket_addrs().into_iter().flatten();
        let stream =
            addresses.find_map(|address| TcpStream::connect_timeout(&address, HANDSHAKE_TIME).ok());
        if let Some(mut stream) = stream
            && stream.write_all(handshake).is_ok()
        {
            // If nobody waits any more, this closes the connection.
            return drop(attempts.send(Some((number, stream))));
        }
        std::thread::sleep(RETRY_INTERVAL);
    }
}

/// An accepted connection whose handshake has not arrived yet.
struct Caller {
    stream: TcpStream,
    since: Instant,
    heard: Vec<u8>,
}

impl Caller {
    fn accept(listener: &TcpListener) -> io::Result<Self> {
        let stream = listener.accept()?.0;
        stream.set_nonblocking(true)?;
        Ok(Self { stream, since: Instant::now(), heard: Vec::new() })
    }

    /// Reads as much of the handshake as has arrived. Returns true if the rest may still come.
    fn listen(&mut self) -> bool {
        let missing = handshake(0, 0).len() - self.heard.len();
        let read = (&self.stream).take(missing as u64).read_to_end(&mut self.heard);
        read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
            && self.since.elapsed() < HANDSHAKE_TIME
    }
}

/// Returns a connection to every other process, by number. Each process connects to those with
/// lower numbers and accepts the rest. Nothing here blocks, so `may_wait` can end the wait at any
/// time.
pub fn connect(
    cluster: &Cluster,
    may_wait: &mut dyn FnMut() -> Result<(), Stop>,
) -> Result<Vec<Option<TcpStream>>, Halt> {
    let (Cluster { hosts, process, patience }, started) = (cluster, Instant::now());
    let failure = |error: io::Error| {
        io_error(error.kind(), format!("cannot listen on {}: {error}", hosts[*process]))
    };
    let listener = TcpListener::bind(&hosts[*process]).map_err(failure)?;
    listener.set_nonblocking(true).map_err(failure)?;
    let (sender, attempts) = channel();
    for (number, host) in hosts[..*process].iter().cloned().enumerate() {
        let (handshake, sender) = (handshake(hosts.len(), *process), sender.clone());
        let calling = move || call(number, &host, &handshake, &sender);
        std::thread::Builder::new().spawn(calling).map_err(Error::Io)?;
    }
    let (mut streams, mut callers) = (Vec::from_iter(hosts.iter().map(|_| None)), Vec::new());
    loop {
        for (number, stream) in attempts.try_iter().flatten() {
            streams[number] = Some(stream);
        }
        callers.extend(Caller::accept(&listener));
        for Caller { stream, heard, .. } in callers.extract_if(.., |caller| !caller.listen()) {
            let mut later = process + 1..hosts.len();
            if let Some(number) = later.find(|&number| heard == handshake(hosts.len(), number)) {
                streams[number] = Some(stream);
            }
        }
        let Some(missing) =
            (0..hosts.len()).find(|other| other != process && streams[*other].is_none())
        else {
            for stream in streams.iter().flatten() {
                stream.set_nonblocking(false).and(stream.set_nodelay(true)).map_err(failure)?;
            }
            return Ok(streams);
        };
        if started.elapsed() > *patience {
            let host = &hosts[missing];
            return Err(io_error(ErrorKind::TimedOut, format!(
                "process {missing} at {host} did not join within {patience:?}, or has other hosts"
            ))
            .into());
        }
        may_wait()?;
        std::thread::sleep(RETRY_INTERVAL);
    }
}
