//! Opens the connections that timely then uses. Its own way of doing so waits without end, and
//! prints to standard output.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use statewalk::{Halt, Stop};

use crate::{Cluster, io_error};

const RETRY_INTERVAL: Duration = Duration::from_millis(20);
const GREETING_TIME: Duration = Duration::from_secs(1);

/// A word of our own, the number of processes and the caller's number.
fn greeting(processes: usize, process: usize) -> Vec<u8> {
    format!("statewalk {processes:8} {process:8}").into_bytes()
}

fn call(host: &str, greeting: &[u8]) -> Option<TcpStream> {
    let mut stream = host
        .to_socket_addrs()
        .ok()?
        .find_map(|address| TcpStream::connect_timeout(&address, GREETING_TIME).ok())?;
    stream.write_all(greeting).ok().map(|()| stream)
}

/// The next caller and its greeting.
fn answer(listener: &TcpListener) -> io::Result<(TcpStream, Vec<u8>)> {
    let (mut stream, mut heard) = (listener.accept()?.0, greeting(0, 0));
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(GREETING_TIME))?;
    stream.read_exact(&mut heard)?;
    stream.set_read_timeout(None)?;
    Ok((stream, heard))
}

/// A connection to every other process. Each process calls those before it.
pub fn connect(
    cluster: &Cluster,
    mut may_wait: impl FnMut() -> Result<(), Stop>,
) -> Result<Vec<Option<TcpStream>>, Halt> {
    let (Cluster { hosts, process, patience }, started) = (cluster, Instant::now());
    let failure = |error: io::Error| {
        io_error(error.kind(), format!("cannot listen on {}: {error}", hosts[*process]))
    };
    let listener = TcpListener::bind(&hosts[*process]).map_err(failure)?;
    listener.set_nonblocking(true).map_err(failure)?;
    let mut streams: Vec<_> = hosts.iter().map(|_| None).collect();
    loop {
        for (stream, host) in
            streams.iter_mut().zip(&hosts[..*process]).filter(|(stream, _)| stream.is_none())
        {
            *stream = call(host, &greeting(hosts.len(), *process));
        }
        if let Ok((stream, heard)) = answer(&listener)
            && let Some(caller) =
                (process + 1..hosts.len()).find(|&caller| heard == greeting(hosts.len(), caller))
        {
            streams[caller] = Some(stream);
        }
        let Some(missing) =
            (0..hosts.len()).find(|other| other != process && streams[*other].is_none())
        else {
            streams
                .iter()
                .flatten()
                .try_for_each(|stream| stream.set_nodelay(true))
                .map_err(failure)?;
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
