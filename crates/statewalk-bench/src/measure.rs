//! Times two sides in turn.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::allocator::with_peak_bytes;

#[derive(Clone, Copy, clap::Args)]
pub struct Schedule {
    /// Timed runs of each side; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    pub runs: u8,
    /// Time only our side, for use under a profiler
    #[arg(long)]
    profile: bool,
}

impl Schedule {
    /// For cases that take many seconds.
    pub fn once(self) -> Self {
        Self { runs: 1, ..self }
    }
}

/// One side's median time and peak heap.
#[derive(Default)]
pub struct Side {
    time: Duration,
    bytes: usize,
}

pub struct Measurement {
    /// What the peer turned out to be, if the case's name does not say.
    pub peer_name: Option<String>,
    ours: Side,
    peer: Side,
}

impl Measurement {
    /// Runs each side once to measure memory and compare the answers, then times `runs` runs of
    /// each, alternating.
    pub fn take<T: PartialEq + Debug + Send>(
        Schedule { runs, profile }: Schedule,
        ours: impl Fn() -> T + Sync,
        peer: impl Fn() -> T + Sync,
    ) -> Self {
        if profile {
            let times = (0..runs).map(|_| time(&ours)).collect();
            let ours = Side { time: median(times), bytes: 0 };
            return Self { peer_name: None, ours, peer: Side::default() };
        }
        let (our_answer, our_bytes) = with_peak_bytes(&ours);
        let (peer_answer, peer_bytes) = with_peak_bytes(&peer);
        assert_eq!(our_answer, peer_answer, "the answers differ");
        let (our_times, peer_times) = (0..runs).map(|_| (time(&ours), time(&peer))).unzip();
        Self {
            peer_name: None,
            ours: Side { time: median(our_times), bytes: our_bytes },
            peer: Side { time: median(peer_times), bytes: peer_bytes },
        }
    }

    pub fn row(&self, name: &str) -> [String; 7] {
        let Self { peer_name, ours, peer } = self;
        let mebibytes = |side: &Side| format!("{:.2}", side.bytes as f64 / f64::from(1 << 20));
        [
            peer_name.as_ref().map_or(name.to_owned(), |peer| format!("{name}, against {peer}")),
            format!("{:.1?}", ours.time),
            format!("{:.1?}", peer.time),
            format!("{:.2}", peer.time.div_duration_f64(ours.time)),
            mebibytes(ours),
            mebibytes(peer),
            format!("{:.2}", ours.bytes as f64 / peer.bytes as f64),
        ]
    }
}

fn time<T>(work: impl Fn() -> T) -> Duration {
    let started = Instant::now();
    black_box(work());
    started.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
