//! Every call under every limit, on awkward problems. The assertions are on the work that a problem
//! was asked for and on the bytes allocated, never on wall time.
//!
//! It is a binary of its own because it counts the allocations of the whole process.

mod allocator;
mod awkward;
mod calls;
mod collections;
#[path = "../library/outside.rs"]
mod outside;
mod repeating;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use statewalk::{Limits, Stop};

use awkward::{Awkward, Kind, Load, QUICK_CALLS};

/// The test of memory runs alone.
static ALLOCATING: RwLock<()> = RwLock::new(());

/// The most expansions between two readings of the clock.
const STRIDE: u64 = 32;

#[derive(Clone, Copy, Debug)]
enum Limit {
    Time,
    Cancel,
    Nodes,
    Depth,
    Memory,
}

/// What is wrong with one cell of the table, if anything.
fn breach<L: Load>(
    limit: Limit,
    name: &str,
    threads: usize,
    mut problem: Awkward<L>,
) -> Option<String> {
    let kind = problem.kind;
    let (expansions, depth, bytes) = match kind {
        Kind::Wide => (2, 1, 28 << 20),
        Kind::Growing => (40, 3, 16 << 20),
        Kind::Slow => (10, 2, 16 << 10),
        Kind::TurnsSlow => (QUICK_CALLS + 10, 6, 100 << 10),
    };
    if matches!(limit, Limit::Nodes | Limit::Depth) {
        // These limits let every successor be stored, and fewer show the same.
        problem.width = problem.width.min(20_000);
    }
    let time = Duration::from_millis(if kind == Kind::TurnsSlow { 25 } else { 8 });
    let limits = Limits::new();
    let (limits, expected) = match limit {
        Limit::Time => (limits.time_limit(*problem.time_limit.insert(time)), Stop::TimeLimit(time)),
        Limit::Cancel => {
            problem.cancelling_call = Some(expansions - 2);
            (limits.cancel_with(problem.token.clone()), Stop::Cancelled)
        }
        Limit::Nodes => (limits.node_limit(expansions), Stop::NodeLimit(expansions)),
        Limit::Depth => (limits.depth_limit(depth), Stop::DepthLimit(depth)),
        // Some calls need little memory, and go on until the node limit.
        Limit::Memory => {
            let nodes = if kind == Kind::Wide { 3 } else { 10 * expansions.min(300) };
            (limits.memory_limit(bytes).node_limit(nodes), Stop::MemoryLimit(bytes))
        }
    };
    let mut stop = None;
    let peak = allocator::peak_bytes(|| stop = calls::run(name, threads, &problem, limits));
    // The checker asks again about each state, and the cache's fingerprint has a fixed size.
    let (per_expansion, fixed) = match name {
        "check" => (16, 0),
        "cached-pattern" => (1, 200),
        _ => (1, 0),
    };
    let (measured, allowed) = match limit {
        Limit::Time | Limit::Cancel => {
            let stride = if matches!(kind, Kind::Slow | Kind::Wide) { 2 } else { STRIDE + 1 };
            (problem.late_calls.load(SeqCst), stride * threads as u64)
        }
        Limit::Nodes => (problem.calls.load(SeqCst), expansions * per_expansion + fixed),
        Limit::Depth => (problem.deepest.load(SeqCst), depth as u64 - u64::from(name != "check")),
        // Beyond the limit: the one state that is being made, and buffers of a fixed size.
        Limit::Memory => (peak as u64, (bytes + bytes / 20 + (300 << 10)) as u64),
    };
    let is_right_stop = stop == Some(expected)
        || matches!((limit, stop), (Limit::Memory, Some(Stop::NodeLimit(_))));
    (measured > allowed || !is_right_stop).then(|| {
        let equipment = if problem.is_equipped { " with a walker and an index" } else { "" };
        format!("{name} on {threads}, {kind:?}{equipment}: {stop:?}; {measured} of {allowed}")
    })
}

fn assert_kept(limit: Limit) {
    let mut breaches = Vec::new();
    for (name, threads) in calls::all() {
        let name = name.as_str();
        // These never stop at a depth limit, as their docs say.
        let ignores_depth =
            name.ends_with("pattern") || ["estimate", "components", "landmarks"].contains(&name);
        if matches!(limit, Limit::Depth) && ignores_depth {
            continue;
        }
        let uses_equipment =
            ["idastar", "backtracking", "count", "explore", "check"].contains(&name);
        for kind in [Kind::Slow, Kind::TurnsSlow, Kind::Wide] {
            // The fingerprint looks at 200 states, however wide; only time limits it.
            if (name, kind) == ("cached-pattern", Kind::Wide)
                && matches!(limit, Limit::Nodes | Limit::Memory)
            {
                continue;
            }
            for is_equipped in [false, true].into_iter().take(1 + usize::from(uses_equipment)) {
                let mut problem = Awkward::<()>::new(kind);
                (problem.is_equipped, problem.has_backward) =
                    (is_equipped, name != "forward-pattern");
                breaches.extend(breach(limit, name, threads, problem));
            }
        }
        let mut growing = Awkward::<Vec<u8>>::new(Kind::Growing);
        growing.has_backward = name != "forward-pattern";
        breaches.extend(breach(limit, name, threads, growing));
    }
    assert!(breaches.is_empty(), "{limit:?}:\n{}", breaches.join("\n"));
}

macro_rules! tests {
    ($($name:ident: $limit:ident, $lock:ident;)*) => {$(
        #[test]
        fn $name() {
            let _guard = ALLOCATING.$lock().unwrap_or_else(PoisonError::into_inner);
            assert_kept(Limit::$limit);
        }
    )*};
}

tests! {
    time: Time, read;
    cancelling: Cancel, read;
    nodes: Nodes, read;
    depth: Depth, read;
    memory: Memory, write;
}
