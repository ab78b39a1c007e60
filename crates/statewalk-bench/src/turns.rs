//! How long the turns of a search with a limit of 1 ms really take, while its tables grow.

use std::time::{Duration, Instant};

use statewalk::strategies::Builtin;
use statewalk::{Search, SearchProblem, problem};

use crate::measure::median;

pub const NAME: &str = "turns of 1 ms";
pub const HEADER: [&str; 5] = ["Turns of 1 ms", "Turns", "Median", "Worst", "MiB"];
const STRATEGIES: [&str; 3] = ["bfs", "astar", "dfs"];
const TURN: Duration = Duration::from_millis(1);
const SIDE: u32 = 2000;

/// The time of each turn, and the peak bytes.
fn time_turns(strategy: Builtin) -> (Vec<Duration>, u64) {
    // Open ground with no goal, so that the search stores every cell.
    let field = problem(
        (0_u32, 0_u32),
        |&(x, y), out| {
            for next in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
                out.push_if(next.0 < SIDE && next.1 < SIDE, (), next, 1 + (next.0 ^ next.1) % 9);
            }
        },
        |_| false,
    )
    .with_heuristic(|&(x, _)| SIDE - x);
    let mut search = Search::new(&field).time_limit(TURN).begin(strategy).expect("it applies");
    let mut times = Vec::new();
    loop {
        let started = Instant::now();
        let report = search.resume().expect("the benchmark's problems are sound");
        times.push(started.elapsed());
        if report.outcome.status() != "stopped" {
            assert_eq!(report.stats.stored, u64::from(SIDE * SIDE));
            return (times, report.stats.peak_bytes);
        }
    }
}

/// For each strategy, the run whose worst turn is the median of all runs' worst.
pub fn rows(runs: u8) -> impl Iterator<Item = [String; 5]> {
    STRATEGIES.into_iter().map(move |name| {
        let strategy = name.parse().expect("it is built in");
        let mut all: Vec<_> = (0..runs).map(|_| time_turns(strategy)).collect();
        let worst = |times: &[Duration]| times.iter().copied().max().unwrap_or_default();
        all.sort_by_key(|(times, _)| worst(times));
        let (times, bytes) = all.swap_remove(all.len() / 2);
        [
            format!("{name}, all of {SIDE}x{SIDE} cells"),
            times.len().to_string(),
            format!("{:.2?}", median(times.clone())),
            format!("{:.2?}", worst(&times)),
            (bytes >> 20).to_string(),
        ]
    })
}
