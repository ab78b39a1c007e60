//! A cluster keeps its limits with silent peers and awkward problems. All of it runs on loopback.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use statewalk::{
    CancelToken, Encoding, Exploration, Limits, Search, SearchProblem, Stop, Successors,
};
use statewalk_cluster::Cluster;

/// A root, 0, whose successors are `leaves` numbers without any.
struct Star<F> {
    leaves: u32,
    on_expand: F,
}

impl<F: Fn(u32)> SearchProblem for Star<F> {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn successors(&self, &state: &u32, out: &mut impl Successors<(), u32, u32>) {
        (self.on_expand)(state);
        (1..=if state == 0 { self.leaves } else { 0 }).for_each(|leaf| out.step((), leaf));
    }

    fn encoding(&self) -> Option<impl Encoding<u32>> {
        Some(BigEndian)
    }
}

struct BigEndian;

impl Encoding<u32> for BigEndian {
    fn width(&self) -> usize {
        4
    }

    fn encode(&self, state: &u32, bytes: &mut [u8]) {
        bytes.copy_from_slice(&state.to_be_bytes());
    }

    fn rules(&self) -> Vec<u8> {
        b"star".to_vec()
    }

    fn decode(&self, bytes: &[u8]) -> u32 {
        u32::from_be_bytes(bytes.try_into().unwrap())
    }
}

fn hosts<const N: usize>() -> [String; N] {
    let ports = [(); N].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    ports.map(|port| port.local_addr().unwrap().to_string())
}

/// Explores with one thread for each of `limits`.
fn explore<const N: usize>(
    star: &Star<impl Fn(u32) + Sync>,
    limits: [Limits; N],
) -> Vec<Exploration> {
    let hosts = &hosts::<N>();
    std::thread::scope(|scope| {
        let processes = Vec::from_iter(limits.into_iter().enumerate().map(|(number, limits)| {
            let cluster = Cluster::new(hosts, number).unwrap();
            scope.spawn(move || cluster.explore(Search::new(star).limits(limits)).unwrap())
        }));
        processes.into_iter().map(|process| process.join().unwrap()).collect()
    })
}

/// Waiting for the peer would end in an error once the patience runs out, and not in a stop.
#[test]
fn a_silent_peer_holds_up_no_stop() {
    let moment = Duration::from_millis(300);
    for is_cancelled in [false, true] {
        let (peer, token) = (TcpListener::bind("127.0.0.1:0").unwrap(), CancelToken::new());
        let [own] = hosts();
        let cluster = Cluster::new([peer.local_addr().unwrap().to_string(), own], 1).unwrap();
        let limits = match is_cancelled {
            true => Limits::new().cancel_with(token.clone()),
            false => Limits::new().time_limit(moment),
        };
        std::thread::spawn(move || {
            let mut stream = peer.accept().unwrap().0;
            // Anything past the greeting's 27 bytes belongs to the first round.
            stream.read_exact(&mut [0; 28]).unwrap();
            token.cancel();
            std::io::copy(&mut stream, &mut std::io::sink())
        });
        let star = Star { leaves: 3, on_expand: drop };
        let stop = cluster.explore(Search::new(&star).limits(limits)).unwrap().stop;
        assert_eq!(
            stop,
            Some(if is_cancelled { Stop::Cancelled } else { Stop::TimeLimit(moment) })
        );
    }
}

#[test]
fn a_caller_that_stalls_in_its_greeting_holds_up_no_stop() {
    let (hosts, token) = (hosts::<2>(), CancelToken::new());
    let (star, mut caller, mut polls) = (Star { leaves: 3, on_expand: drop }, None, 0);
    let search = Search::new(&star).cancel_with(token.clone()).on_progress(|_| {
        polls += 1;
        match polls {
            1 => caller = TcpStream::connect(&hosts[0]).ok(),
            2 => {
                // A process that had waited for the greeting would have hung up by now.
                let caller = caller.as_mut().unwrap();
                caller.write_all(b"state").and(caller.set_nonblocking(true)).unwrap();
                assert!(caller.read(&mut [0]).is_err());
                token.cancel();
            }
            _ => {}
        }
    });
    let exploration = Cluster::new(&hosts, 0).unwrap().explore(search).unwrap();
    assert_eq!(exploration.stop, Some(Stop::Cancelled));
}

#[test]
fn a_million_successors_are_counted_or_stop_at_the_memory_limit() {
    let star = Star { leaves: 1_000_000, on_expand: drop };
    for exploration in explore(&star, [Limits::new(), Limits::new()]) {
        assert_eq!((exploration.per_depth, exploration.stop), (vec![1, 1_000_000], None));
    }
    for exploration in explore(&star, [(); 2].map(|()| Limits::new().memory_limit(1 << 20))) {
        assert_eq!(exploration.stop, Some(Stop::MemoryLimit(1 << 20)));
        assert_eq!(exploration.per_depth, [1]);
        let stats = exploration.stats;
        assert!(stats.generated < 600_000 && stats.stored <= 2 * (1 << 20) / 16, "{stats:?}");
    }
}

#[test]
fn successors_that_turn_slow_stop_within_a_round() {
    let (token, expanded) = (CancelToken::new(), AtomicU32::new(0));
    let on_expand = |_| {
        if expanded.fetch_add(1, Relaxed) >= 5000 {
            token.cancel();
            std::thread::sleep(Duration::from_millis(60));
        }
    };
    let ran =
        explore(&Star { leaves: 10_000, on_expand }, [Limits::new().cancel_with(token.clone())]);
    assert_eq!((ran[0].stop, expanded.load(Relaxed)), (Some(Stop::Cancelled), 5001));
}
