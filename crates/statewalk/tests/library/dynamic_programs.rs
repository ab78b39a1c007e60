//! Acyclic problems: each state once, and little memory where paths do not meet.

use statewalk::strategies::{AStar, Auto, BranchAndBound, Cabs, DynamicProgramming};
use statewalk::{
    Error, Guarantee, Reward, Search, SearchProblem, Strategy, from_unit_successors, maximise,
};

use crate::turns::finish;

fn gain(number: u32) -> u32 {
    number.wrapping_mul(2_654_435_761) >> 24
}

/// From 0 to `end` by leaps of up to `reach`, so paths of many lengths meet.
fn leaps(
    end: u32,
    reach: u32,
) -> impl SearchProblem<State = u32, Action = u32, Cost = Reward<u32>> {
    let steps = move |&at: &u32, out: &mut statewalk::RewardBatch<_, _, _>| {
        out.extend(
            (at + 1..=end.min(at + reach)).map(|to| (to - at, to, gain(at * 31 + to) * (to - at))),
        );
    };
    maximise(0, steps, |_| true)
}

fn greatest_of_leaps(end: u32, reach: u32) -> u32 {
    let mut totals = vec![0; end as usize + 1];
    for to in 1..=end {
        let via = |at: u32| totals[at as usize] + gain(at * 31 + to) * (to - at);
        totals[to as usize] = (to.saturating_sub(reach)..to).map(via).max().unwrap();
    }
    totals[end as usize]
}

#[test]
fn each_state_is_expanded_once() {
    for (end, reach) in [(200_000, 3), (1500, 1500)] {
        let (problem, expected) = (leaps(end, reach), greatest_of_leaps(end, reach));
        for strategy in [&Auto as &dyn Strategy<_>, &DynamicProgramming] {
            let report = Search::new(&problem).run(strategy).unwrap();
            let best = report.solution().unwrap();
            best.verify_actions(&problem).unwrap();
            assert_eq!((best.reward(), best.guarantee()), (expected, Guarantee::Greatest));
            assert_eq!(report.stats.expanded, u64::from(end) + 1);
            assert!(
                report.stats.peak_bytes < 1_000_000 + 200 * u64::from(end),
                "{:?}",
                report.stats
            );
        }
        let table = Search::new(&problem).distances().unwrap();
        assert_eq!((table.cost(&end), table.len()), (Some(Reward(expected)), end as usize + 1));
    }
}

#[test]
fn a_tree_stays_in_little_memory() {
    let steps = |&node: &u32, out: &mut statewalk::RewardBatch<_, _, _>| {
        out.extend((2 * node..2 * node + 2).filter(|&to| to < 1 << 20).map(|to| (to, gain(to))));
    };
    let tree = maximise(1, steps, |_| true);
    let (report, plain) =
        (Search::new(&tree).solve().unwrap(), Search::new(&tree).run(BranchAndBound.with_table(0)));
    assert_eq!(report.solution().unwrap().reward(), plain.unwrap().solution().unwrap().reward());
    assert!(
        report.stats.peak_bytes < 1 << 20 && report.stats.expanded < 1_200_000,
        "{:?}",
        report.stats
    );
}

/// A triangle of 80,000 states, whose own are copied to the heap.
fn triangle() -> impl SearchProblem<State = Vec<u32>, Action = String, Cost = Reward<u32>> {
    let steps = |at: &Vec<u32>, out: &mut statewalk::RewardBatch<_, _, _>| {
        for side in (0..2).filter(|_| at[0] < 400) {
            out.push(
                side.to_string(),
                vec![at[0] + 1, at[1] + side],
                gain(at[0] * 999 + at[1] + side),
            );
        }
    };
    maximise(vec![0, 0], steps, |at| at[0] == 400)
}

#[test]
fn states_are_forgotten_when_memory_is_short() {
    let whole = Search::new(&triangle()).run(DynamicProgramming).unwrap();
    let bytes = whole.stats.peak_bytes as usize / 4;
    let indexed = triangle().with_index(401 * 401, |at| (at[0] * 401 + at[1]) as usize);
    let plain = Search::new(&triangle()).memory_limit(bytes).solve();
    for report in [plain, Search::new(&indexed).memory_limit(bytes).solve()] {
        let report = report.unwrap();
        report.solution().unwrap().verify_actions(&indexed).unwrap();
        assert_eq!(report.solution().unwrap().reward(), whole.solution().unwrap().reward());
        assert_eq!(report.choice.unwrap().strategy, "dynamic-programming");
        assert!(
            report.stats.peak_bytes as usize <= bytes
                && report.stats.expanded < 4 * whole.stats.expanded
        );
    }
}

#[test]
fn a_stopped_search_has_a_solution_and_goes_on() {
    let problem = leaps(3000, 5);
    let mut paused = Search::new(&problem).node_limit(700).begin(DynamicProgramming).unwrap();
    let first = paused.resume().unwrap().best_so_far.unwrap();
    first.verify_actions(&problem).unwrap();
    assert_eq!((first.len(), first.guarantee()), (700, Guarantee::Nothing));
    let last = finish(paused);
    assert_eq!(
        (last.solution().unwrap().reward(), last.stats.expanded),
        (greatest_of_leaps(3000, 5), 3001)
    );
}

#[test]
fn a_late_cycle_hands_over() {
    let ring = |back: i32| {
        let steps = move |&at: &u32, out: &mut statewalk::RewardBatch<_, _, _>| {
            out.push((), at, 0);
            if at < 5000 { out.push((), at + 1, 1) } else { out.push((), 4000, back) }
        };
        Search::new(&maximise(0, steps, |_| true)).solve()
    };
    let report = ring(-1000).unwrap();
    assert_eq!(
        (report.solution().unwrap().reward(), report.choice.unwrap().strategy),
        (5000, "astar")
    );
    assert!(matches!(ring(-999), Err(Error::RewardCycle)));
}

#[test]
fn a_space_without_end_hands_over_once_a_goal_is_known() {
    let line = from_unit_successors(0_u64, |&n| [n + 1, n + 2]).with_goal(|&n| n == 9);
    let report = Search::new(&line).node_limit(100_000).run(DynamicProgramming).unwrap();
    assert_eq!(report.solution().unwrap().to_string(), "5 steps, cost 5 (cheapest)");
}

#[test]
fn no_strategy_copies_its_path_at_every_improvement() {
    const END: u32 = 60_000;
    let steps = |&at: &u32, out: &mut statewalk::RewardBatch<_, _, _>| {
        if at < END {
            out.extend([(at + 2 * END, 2_u32), (at + 1, 1)]);
        }
    };
    let line = maximise(0, steps, |_| true);
    for strategy in [&BranchAndBound as &dyn Strategy<_>, &AStar, &Cabs::default(), &Auto] {
        let (mut copied, mut last) = (0, 0);
        let search = Search::new(&line)
            .on_improvement(|best| (copied, last) = (copied + best.len(), best.reward()));
        assert_eq!(search.run(strategy).unwrap().solution().unwrap().reward(), END + 1);
        assert!(copied < 2_000_000 && last == END + 1, "{}: {copied}", strategy.name());
    }
}
