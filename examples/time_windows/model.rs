//! The travelling salesman with time windows: the least travel that reaches each place in time.

use statewalk::{SearchProblem, problem};

/// The places still to be reached, as bits. Place 0, where the tour begins, comes last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Trip {
    due: u128,
    at: usize,
    time: u64,
}

/// `travel[from][to]` is a time, and each window is the earliest and the latest arrival.
pub fn tour<'i>(
    travel: &'i [Vec<u64>],
    windows: &'i [(u64, u64)],
) -> impl SearchProblem<State = Trip, Action = usize, Cost = u64> + 'i {
    let count = windows.len();
    let quickest = quickest_times(travel);
    let ways_in = |to| (0..count).filter(move |&from| from != to).map(move |from| travel[from][to]);
    let least_in = Vec::from_iter((0..count).map(|to| ways_in(to).min().unwrap_or(0)));
    problem(
        Trip { due: u128::MAX >> (128 - count), at: 0, time: 0 },
        move |&Trip { due, at, time }, out| {
            let most_urgent = places(due).min_by_key(|&place| windows[place].1).unwrap_or(0);
            for to in places(if due == 1 { due } else { due & !1 }) {
                let (arrival, (earliest, latest)) = (time + travel[at][to], windows[to]);
                let next = Trip { due: due ^ 1 << to, at: to, time: arrival.max(earliest) };
                let is_in_reach =
                    |other: usize| next.time + quickest[to][other] <= windows[other].1;
                // Most moves already fail on the most urgent place.
                if arrival <= latest
                    && is_in_reach(most_urgent)
                    && places(next.due).all(is_in_reach)
                {
                    out.push(to, next, travel[at][to]);
                }
            }
        },
        |trip| trip.due == 0,
    )
    .with_heuristic(move |trip| places(trip.due).map(|place| least_in[place]).sum())
    .with_dominance(|trip| (trip.due, trip.at), |a, b| a.time <= b.time)
}

fn places(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// A detour may be quicker than the direct road. This is the method of Floyd and Warshall.
fn quickest_times(travel: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let mut times = travel.to_vec();
    for via in 0..times.len() {
        times[via][via] = 0;
        let onward = times[via].clone();
        for row in &mut times {
            let first = row[via];
            row.iter_mut().zip(&onward).for_each(|(time, rest)| *time = (*time).min(first + rest));
        }
    }
    times
}
