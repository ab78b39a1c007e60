//! Problems that ask for the greatest total.

use std::ops::Range;

use statewalk::{Reward, SearchProblem, maximise};

use super::methods::{Rules, rules};
use super::{CaseResult, Inputs, State, measure, members, numbers};

fn problem<S: State, I: IntoIterator<Item = (S, u32)>>(
    rules: &Rules<S, impl Fn(&S) -> I + Sync, impl Fn(&S) -> bool + Sync>,
) -> impl SearchProblem<State = S, Cost = Reward<u32>> + Sync {
    maximise(rules.start.clone(), |state, out| out.extend((rules.steps)(state)), &rules.is_goal)
}

fn memoised<S: State, I: IntoIterator<Item = (S, u32)>>(
    inputs: &Inputs,
    rules: Rules<S, impl Fn(&S) -> I + Sync, impl Fn(&S) -> bool + Sync>,
) -> CaseResult {
    measure(inputs, problem(&rules), |reward| reward.0, || rules.memoised(u32::max))
}

/// A state is the first job, by its start, that may still be taken.
pub fn intervals(inputs: &Inputs) -> CaseResult {
    const JOBS: usize = 10_000;
    let mut starts = numbers(1, JOBS, 0..1_000_000);
    starts.sort_unstable();
    let ends = starts.iter().zip(numbers(2, JOBS, 1..1000)).map(|(start, length)| start + length);
    let after = Vec::from_iter(ends.map(|end| starts.partition_point(|&start| start < end)));
    let values = numbers(3, JOBS, 1..100);
    let steps = |&job: &usize| {
        (job < JOBS).then(|| [(job + 1, 0), (after[job], values[job])]).into_iter().flatten()
    };
    memoised(inputs, rules(0, steps, |&job| job == JOBS))
}

pub fn rod(inputs: &Inputs) -> CaseResult {
    let extras = &numbers(4, 101, 0..20);
    let steps = |&left: &u32| {
        (1..=left.min(100)).map(move |piece| (left - piece, 9 * piece + extras[piece as usize]))
    };
    memoised(inputs, rules(5000, steps, |_| true))
}

/// A state is the set of the tasks that are left.
pub fn assignment(inputs: &Inputs) -> CaseResult {
    let gains = &numbers(5, 19 * 18, 0..1000);
    let steps = |&left: &u64| {
        let worker = left.count_ones() as usize;
        members(left).map(move |task| (left ^ 1 << task, gains[worker * 18 + task]))
    };
    memoised(inputs, rules((1 << 18) - 1, steps, |&left| left == 0))
}

/// An open valve gains its flow in each minute that is left. The second agent begins when the first
/// has ended.
pub fn valves(inputs: &Inputs) -> CaseResult {
    const HOME: u8 = 15;
    let (xs, ys, flows) = (&numbers(6, 16, 0..7), &numbers(7, 16, 0..7), &numbers(8, 15, 3..25));
    let steps = |&(at, minutes, shut, is_first): &(u8, u8, u16, bool)| {
        let open = move |valve: usize| {
            let walk = xs[valve].abs_diff(xs[at as usize]) + ys[valve].abs_diff(ys[at as usize]);
            let left = minutes.checked_sub(walk as u8 + 2)?;
            Some(((valve as u8, left, shut ^ 1 << valve, is_first), flows[valve] * u32::from(left)))
        };
        members(shut.into())
            .filter_map(open)
            .chain(is_first.then_some(((HOME, 26, shut, false), 0)))
    };
    memoised(inputs, rules((HOME, 26, 0x7fff, true), steps, |_| true))
}

pub fn common_subsequence(inputs: &Inputs) -> CaseResult {
    let (one, other) = (numbers(9, 1000, 0..4), numbers(10, 1000, 0..4));
    let steps = |&(i, j): &(usize, usize)| {
        let steps = match (one.get(i), other.get(j)) {
            (Some(a), Some(b)) if a == b => [Some(((i + 1, j + 1), 1)), None],
            (Some(_), Some(_)) => [Some(((i + 1, j), 0)), Some(((i, j + 1), 0))],
            _ => [None, None],
        };
        steps.into_iter().flatten()
    };
    memoised(inputs, rules((0, 0), steps, |_| true))
}

fn packing(inputs: &Inputs, items: usize, weights: Range<u32>, capacity: u32) -> CaseResult {
    let (weights, values) = (numbers(11, items, weights), numbers(12, items, 1..1000));
    let steps = |&(item, room): &(usize, u32)| {
        let left = weights.get(item).and_then(|&weight| room.checked_sub(weight));
        let take = left.map(|left| ((item + 1, left), values[item]));
        take.into_iter().chain((item < items).then_some(((item + 1, room), 0)))
    };
    memoised(inputs, rules((0, capacity), steps, |&(item, _)| item == items))
}

pub fn knapsack(inputs: &Inputs) -> CaseResult {
    packing(inputs, 100, 1..500, 10_000)
}

/// Paths meet only once hundreds of thousands of states are known.
pub fn sparse_knapsack(inputs: &Inputs) -> CaseResult {
    packing(inputs, 30, 1..100_000, 800_000)
}

pub fn increasing_subsequence(inputs: &Inputs) -> CaseResult {
    let row = &[vec![0], numbers(13, 3000, 1..1_000_000)].concat();
    let steps = |&last: &usize| {
        (last + 1..row.len()).filter(move |&next| row[next] > row[last]).map(|next| (next, 1))
    };
    memoised(inputs, rules(0, steps, |_| true))
}

pub fn triangle(inputs: &Inputs) -> CaseResult {
    const ROWS: u32 = 1200;
    let cells = &numbers(14, (ROWS * ROWS) as usize, 0..100);
    let steps = |&(row, column): &(u32, u32)| {
        let step = move |to| ((row + 1, to), cells[((row + 1) * ROWS + to) as usize]);
        (column..column + 2).filter(move |_| row + 1 < ROWS).map(step)
    };
    memoised(inputs, rules((0, 0), steps, |&(row, _)| row + 1 == ROWS))
}

/// A state is the day, the purchases that are left, and whether the share is held. Each day gains
/// 10, plus the share's change if it is held.
pub fn trades(inputs: &Inputs) -> CaseResult {
    const DAYS: usize = 10_000;
    let gains = numbers(15, DAYS, 0..21);
    let steps = |&(day, purchases, holds): &(usize, u8, bool)| {
        let left = purchases.checked_sub((!holds).into());
        let hold = left.zip(gains.get(day)).map(|(left, &gain)| ((day + 1, left, true), gain));
        hold.into_iter().chain((day < DAYS).then_some(((day + 1, purchases, false), 10)))
    };
    memoised(inputs, rules((0, 20, false), steps, |state| state.0 == DAYS))
}

/// A state is the set of the vertices that may still be taken.
pub fn independent_set(inputs: &Inputs) -> CaseResult {
    let (mut neighbours, weights) = ([0_u64; 60], numbers(16, 60, 1..100));
    for (one, other) in numbers(17, 240, 0..60).into_iter().zip(numbers(18, 240, 0..60)) {
        neighbours[one as usize] |= 1 << other;
        neighbours[other as usize] |= 1 << one;
    }
    let steps = |&free: &u64| {
        let choices = |vertex: usize| {
            let rest = free ^ 1 << vertex;
            [(rest & !neighbours[vertex], weights[vertex]), (rest, 0)]
        };
        members(free).next().map(choices).into_iter().flatten()
    };
    memoised(inputs, rules((1 << 60) - 1, steps, |&free| free == 0))
}

/// The chain with the most spots. A state is its open end and the dominoes that are left.
pub fn dominoes(inputs: &Inputs) -> CaseResult {
    let (ones, others) = (&numbers(19, 36, 0..19), &numbers(20, 36, 0..19));
    let mut fitting = [0_u64; 19];
    for domino in 0..36 {
        fitting[ones[domino] as usize] |= 1 << domino;
        fitting[others[domino] as usize] |= 1 << domino;
    }
    let steps = |&(end, left): &(u32, u64)| {
        members(left & fitting[end as usize]).map(move |domino| {
            let spots = ones[domino] + others[domino];
            ((spots - end, left ^ 1 << domino), spots)
        })
    };
    memoised(inputs, rules((ones[0], (1 << 36) - 1), steps, |_| true))
}

/// A state has the guests so far in their order, four bits each, so paths never meet.
pub fn seating(inputs: &Inputs) -> CaseResult {
    let joys = &numbers(21, 256, 0..100);
    let steps = |&(row, left): &(u64, u64)| {
        members(left).map(move |guest| {
            ((row << 4 | guest as u64, left ^ 1 << guest), joys[row as usize % 16 * 16 + guest])
        })
    };
    let rules = rules((0, (1 << 11) - 2), steps, |&(_, left)| left == 0);
    measure(inputs, problem(&rules), |reward| reward.0, || rules.recursion(|_| u32::MAX))
}

/// Robots gather three ores, from which more robots are built. One of the fourth kind cracks a geode
/// in each minute that is left. A step waits for the next robot.
pub fn geodes(inputs: &Inputs) -> CaseResult {
    type Factory = (u16, [u16; 3], [u16; 3]);
    const PRICES: [[u16; 3]; 4] = [[2, 0, 0], [3, 0, 0], [3, 8, 0], [3, 0, 12]];
    const MOST_ROBOTS: [u16; 3] = [3, 8, 12];
    let build = |(minutes, mut robots, mut ores): Factory, kind: usize| {
        let mut wait = 0;
        for ore in (0..3).filter(|&ore| ores[ore] < PRICES[kind][ore]) {
            let lack = PRICES[kind][ore] - ores[ore];
            wait = wait.max((lack - 1).checked_div(robots[ore])? + 1);
        }
        let left = minutes.checked_sub(wait + 1)?;
        (0..3).for_each(|ore| ores[ore] = ores[ore] + robots[ore] * (wait + 1) - PRICES[kind][ore]);
        if kind == 3 {
            return Some(((left, robots, ores), left.into()));
        }
        robots[kind] += 1;
        (robots[kind] <= MOST_ROBOTS[kind]).then_some(((left, robots, ores), 0))
    };
    let steps = |&factory: &Factory| (0..4).rev().filter_map(move |kind| build(factory, kind));
    let bound = |&(minutes, ..): &Factory| u32::from(minutes * minutes.saturating_sub(1) / 2);
    let rules = rules((32, [1, 0, 0], [0; 3]), steps, |_| true);
    measure(inputs, problem(&rules).with_bound(bound), |reward| reward.0, || rules.recursion(bound))
}
