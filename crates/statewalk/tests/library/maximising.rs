//! Rewards on random graphs, against enumeration.

use statewalk::strategies::{AStar, BranchAndBound, Builtin, Cabs};
use statewalk::{
    Comparison, Cost, DetachedSearch, Error, Fault, Guarantee, Outcome, Reward, Search,
    SearchProblem, Stop, Strategy, conformance, maximise, start_states,
};

use crate::graph::{Graph, Storage};

pub type Rewards = Graph<Reward<i32>>;

pub fn maximisers() -> impl Iterator<Item = Builtin> {
    let names = ["astar", "cabs", "cabs:3", "dynamic-programming", "auto"];
    let names =
        [&names[..], &["branch-and-bound", "branch-and-bound:0", "branch-and-bound:2"]].concat();
    names.into_iter().map(|name| name.parse().unwrap())
}

/// Every loop-free path from `start`, as its nodes and the reward up to each.
fn walks(graph: &Rewards, start: usize) -> Vec<Vec<(usize, i32)>> {
    let (mut walks, mut done) = (vec![vec![(start, 0)]], 0);
    while let Some(walk) = walks.get(done).cloned() {
        let (end, reward) = walk[walk.len() - 1];
        let onward = graph.leaving(end).filter(|step| walk.iter().all(|seen| seen.0 != step.1));
        walks.extend(onward.map(|(_, to, gain)| [&walk[..], &[(to, reward + gain.0)]].concat()));
        done += 1;
    }
    walks
}

fn greatest_from(graph: &Rewards, start: usize) -> Option<i32> {
    let ends = walks(graph, start).into_iter().map(|walk| walk[walk.len() - 1]);
    ends.filter(|end| graph.is_goal(&end.0)).map(|end| end.1).max()
}

pub fn greatest(graph: &Rewards) -> Option<i32> {
    graph.starts.iter().filter_map(|&start| greatest_from(graph, start)).max()
}

/// The nodes that close a reachable cycle that gains.
pub fn gaining_cycles(graph: &Rewards) -> Vec<usize> {
    let closes = |walk: &[(usize, i32)]| {
        let (end, reward) = walk[walk.len() - 1];
        let gains = |to, gain: i32| walk.iter().any(|seen| seen.0 == to && reward + gain > seen.1);
        graph.leaving(end).any(|(_, to, gain)| gains(to, gain.0)).then_some(end)
    };
    graph
        .starts
        .iter()
        .flat_map(|&start| walks(graph, start))
        .filter_map(|walk| closes(&walk))
        .collect()
}

/// Half are acyclic. Rewards may be zero or negative, and any node may be a goal. Without a cycle
/// that gains, it may have a bound, exact or loose, and the boldest true dominance.
pub fn random_rewards(seed: u64) -> Rewards {
    let mut random = fastrand::Rng::with_seed(seed);
    let (nodes, is_acyclic) = (random.usize(1..9), random.bool());
    let (least, most) = [(1, 6), (0, 2), (-6, 4), (-1, 1)][random.usize(..4)];
    let ends =
        (0..random.usize(..nodes * 3)).map(|_| (random.usize(..nodes), random.usize(..nodes)));
    let ends = Vec::from_iter(ends).into_iter().filter(|ends| !is_acyclic || ends.0 != ends.1);
    let edges = ends.map(|(from, to)| {
        let (from, to) = if is_acyclic && from > to { (to, from) } else { (from, to) };
        (from, to, Reward(random.i32(least..most)))
    });
    let mut graph = Graph::new(&Vec::from_iter(edges), nodes - 1);
    graph.starts.extend((random.u8(..4) == 0).then(|| random.usize(..nodes)));
    let share = random.u8(..4);
    graph.goals.extend((0..nodes).filter(|_| random.u8(..3) < share));
    graph.storage = [Storage::Hashed, Storage::Dense, Storage::Walker][random.usize(..3)];
    (graph.extras.revisits, graph.extras.snapshots) = (!is_acyclic, random.bool());
    graph.extras.defers_estimates = random.bool();
    graph.estimates.fill(Reward(i32::MAX));
    if gaining_cycles(&graph).is_empty() {
        let rests = Vec::from_iter((0..nodes).map(|node| greatest_from(&graph, node)));
        let looseness = random.u8(..4);
        for (estimate, rest) in graph.estimates.iter_mut().zip(&rests) {
            let (rest, slack) = (rest.unwrap_or(-3), random.i32(0..5));
            let sometimes = if slack == 0 { i32::MAX } else { rest };
            estimate.0 = [i32::MAX, rest, rest + slack, sometimes][usize::from(looseness)];
        }
        let rank =
            |rest: &Option<i32>| (random.u8(..2), rest.map_or(i64::MAX, |rest| (-rest).into()));
        graph.extras.ranks =
            Some(rests.iter().map(rank).collect()).filter(|_| seed.is_multiple_of(2));
    }
    graph
}

#[test]
fn the_greatest_reward_or_the_cycle_is_found() {
    let (mut solved, mut refused) = (0, 0);
    for seed in 0..20_000 {
        let graph = random_rewards(seed);
        let (cycles, expected) = (gaining_cycles(&graph), greatest(&graph));
        let is_unbounded = cycles.iter().any(|&node| greatest_from(&graph, node).is_some());
        for strategy in maximisers() {
            let context = format!("seed {seed}, {strategy}");
            let report = match Search::new(&graph).run(strategy) {
                Ok(report) => report,
                Err(error) => {
                    assert!(
                        matches!(error, Error::RewardCycle) && !cycles.is_empty(),
                        "{context}: {error}"
                    );
                    refused += 1;
                    continue;
                }
            };
            assert!(!is_unbounded && report.outcome.status() != "stopped", "{context}");
            assert_eq!(report.solution().map(|best| best.reward()), expected, "{context}");
            if let Some(best) = report.solution() {
                assert_eq!(best.guarantee(), Guarantee::Greatest, "{context}");
                best.verify_actions(&graph).unwrap();
                solved += 1;
            }
        }
        match Search::new(&graph).check() {
            Ok(checkup) => assert!(checkup.passed() && cycles.is_empty(), "seed {seed}: {checkup}"),
            Err(error) => assert!(matches!(error, Error::RewardCycle) && !cycles.is_empty()),
        }
    }
    assert!(solved > 20_000 && refused > 5000, "{solved} {refused}");
}

#[test]
fn distances_are_the_greatest_totals() {
    for seed in 0..3000 {
        let graph = random_rewards(seed);
        let result = Search::new(&graph).distances();
        if !gaining_cycles(&graph).is_empty() {
            assert!(matches!(result, Err(Error::RewardCycle)), "seed {seed}");
            continue;
        }
        let (table, to_goals) = (result.unwrap(), Search::new(&graph).distances_to_goals());
        let walks = Vec::from_iter(graph.starts.iter().flat_map(|&start| walks(&graph, start)));
        for node in 0..graph.estimates.len() {
            let ends = walks.iter().map(|walk| walk[walk.len() - 1]).filter(|end| end.0 == node);
            let expected = ends.map(|end| Reward(end.1)).max_by_key(|total| total.0);
            assert_eq!(table.cost(&node), expected, "seed {seed}");
            let path = table.solution(&graph, &node).unwrap();
            assert_eq!(path.map(|path| path.cost()), expected, "seed {seed}");
            if let Ok(to_goals) = &to_goals {
                assert_eq!(to_goals.cost(&node), greatest_from(&graph, node).map(Reward));
            }
        }
        assert!(table.iter().is_sorted_by_key(|(_, total)| -total.0), "seed {seed}");
    }
}

#[test]
fn a_depth_limit_voids_the_guarantee_where_it_matters() {
    for seed in 0..5000 {
        let (graph, depth) = (random_rewards(seed), seed as usize % 4);
        let has_cycles = !gaining_cycles(&graph).is_empty();
        for strategy in maximisers() {
            let result = Search::new(&graph).depth_limit(depth).run(strategy);
            match result.map(|report| report.outcome) {
                Ok(Outcome::Solved(best)) => {
                    best.verify_actions(&graph).unwrap();
                    let is_greatest = Some(best.reward()) == greatest(&graph);
                    assert!(best.len() <= depth, "seed {seed}, {strategy}");
                    assert!(
                        best.guarantee() == Guarantee::Nothing || is_greatest,
                        "seed {seed}, {strategy}"
                    );
                }
                Ok(Outcome::Unsolvable(_)) => assert_eq!(greatest(&graph), None),
                Ok(stopped) => assert_eq!(stopped, Outcome::Stopped(Stop::DepthLimit(depth))),
                Err(error) => assert!(has_cycles, "seed {seed}, {strategy}: {error}"),
            }
        }
    }
}

#[test]
fn the_checker_finds_a_bound_that_is_too_low() {
    for seed in 0..2000 {
        let mut graph = random_rewards(seed);
        let Some(rest) = greatest_from(&graph, 0).filter(|_| gaining_cycles(&graph).is_empty())
        else {
            continue;
        };
        graph.estimates[0] = Reward(rest - 1);
        let finding = Search::new(&graph).check().unwrap().findings.remove(0);
        let message = format!("the bound gives {} here, but {rest} can still be gained", rest - 1);
        assert_eq!((finding.kind, finding.message), (Fault::Inadmissible, message), "seed {seed}");
    }
}

#[test]
fn listing_and_counting_go_on_past_goals() {
    for seed in 0..2000 {
        let graph = random_rewards(seed);
        let walks = start_states(&graph).into_iter().flat_map(|start| walks(&graph, start));
        let ends = walks.map(|walk| walk[walk.len() - 1]).filter(|end| graph.is_goal(&end.0));
        let mut expected = Vec::from_iter(ends.map(|end| end.1));
        let listed = Search::new(&graph).solutions().map(|solution| solution.unwrap().reward());
        let mut listed = Vec::from_iter(listed);
        listed.sort();
        expected.sort();
        assert_eq!(listed, expected, "seed {seed}");
        assert_eq!(Search::new(&graph).count().unwrap().count, expected.len() as u64);
    }
}

#[test]
fn all_else_refuses_rewards() {
    let graph = Graph::new(&[(0, 1, Reward(1)), (1, 2, Reward(1)), (0, 2, Reward(1))], 2)
        .estimating(&[Reward(2), Reward(1), Reward(0)]);
    assert_eq!(conformance(&graph).unwrap(), Some(Reward(2)));
    let table = Comparison::new(&graph).with_builtins().run();
    let applied = table.trials.iter().filter(|trial| !matches!(trial.result, Err(Error::Needs(_))));
    let names = Vec::from_iter(applied.map(|trial| &trial.strategy));
    assert_eq!(names, ["astar", "branch-and-bound", "cabs", "dynamic-programming", "auto"]);
    assert!(table.to_string().lines().next().unwrap().contains("reward"));
    for strategy in Builtin::all() {
        let expected = ["astar", "cabs"].contains(&&*strategy.to_string()).then_some(2);
        let report = DetachedSearch::new(strategy).resume(&graph).ok();
        assert_eq!(report.map(|report| report.solution().unwrap().reward()), expected);
    }
    let search = || Search::new(&graph);
    let refusals = [
        search().distances_within(Reward(1)).is_err(),
        search().nearest_first().all(|item| item.is_err()),
        search().cheapest_graph().is_err(),
        search().cheapest_solutions().all(|item| item.is_err()),
        search().best_solutions().all(|item| item.is_err()),
        search().count_cheapest().is_err(),
        search().count_paths().is_err(),
        search().count_by_layers().is_err(),
        search().keep_closest().run(AStar).is_err(),
    ];
    assert_eq!(refusals, [true; 9]);
}

#[test]
fn a_total_that_overflows_is_an_error() {
    let edges = [(0, 3, 1), (0, 1, i32::MAX), (1, 2, 1), (2, 3, 0)]
        .map(|(a, b, gain)| (a, b, Reward(gain)));
    let graph = Graph::new(&edges, 3).estimating(&[Reward(i32::MAX); 4]);
    for strategy in maximisers() {
        let result = Search::new(&graph).run(strategy);
        assert!(matches!(result, Err(Error::CostOverflow { .. })), "{strategy}: {result:?}");
    }
}

#[test]
fn a_long_path_that_may_stop_anywhere_is_retraced_once() {
    let calls = std::cell::Cell::new(0);
    let successors = |&at: &u32, out: &mut statewalk::RewardBatch<(), u32, f64>| {
        calls.set(calls.get() + 1);
        out.push_if(at < 10_000, (), at + 1, 0.5);
    };
    let line = maximise(0, successors, |_| true).with_bound(|_| f64::INFINITY);
    let best = Search::new(&line).run(AStar).unwrap().into_solution().unwrap();
    assert_eq!(best.to_string(), "10000 steps, reward 5000.0 (greatest)");
    assert!(calls.get() <= 20_001);
}

#[test]
fn a_reward_in_a_tuple_comes_before_its_costs() {
    assert_eq!(<(Reward<u8>, u8)>::LEAST, Some((Reward(255), 0)));
    let edges = [(0, 3, 5, 1), (0, 1, 3, 1), (1, 3, 3, 9), (1, 2, 0, 1), (2, 3, 3, 1)];
    let graph =
        Graph::new(&edges.map(|(from, to, gain, time)| (from, to, (Reward(gain), time))), 3);
    let graph = graph.estimating(&[<(Reward<u8>, u8)>::LEAST.unwrap(); 4]);
    for strategy in [&Cabs::default() as &dyn Strategy<_>, &BranchAndBound] {
        let best = Search::new(&graph).run(strategy).unwrap().into_solution().unwrap();
        assert_eq!((best.cost(), best.guarantee()), ((Reward(6), 3), Guarantee::Greatest));
    }
}

#[test]
fn branch_and_bound_gives_up_a_table_that_finds_nothing_and_stays_right() {
    // A binary tree of 2¹⁸ states, whose best leaf comes last.
    let steps = |&node: &u32, out: &mut statewalk::RewardBatch<(), u32, u32>| {
        (0..2).for_each(|side| out.push_if(node < 1 << 17, (), 2 * node + side, side));
    };
    let tree = maximise(1, steps, |_| true);
    let report = Search::new(&tree).memory_limit(1 << 20).run(BranchAndBound).unwrap();
    assert_eq!(report.solution().map(|best| best.reward()), Some(17));
    assert_eq!(report.stats.expanded, (1 << 18) - 1);
}

#[test]
fn a_step_and_its_undoing_gain_nothing_by_rounding() {
    for gain in [0.2, 1000.7, -31_415.9] {
        let steps = |&at: &u8, out: &mut statewalk::RewardBatch<(), u8, f64>| {
            let (to, reward) = [(1, 0.1), (2, gain), (1, -gain)][usize::from(at)];
            out.push((), to, reward);
        };
        let swing = maximise(0, steps, |&at| at == 2);
        for strategy in [&AStar as &dyn Strategy<_>, &BranchAndBound, &BranchAndBound.with_table(0)]
        {
            let report = Search::new(&swing).run(strategy).unwrap();
            assert_eq!(report.solution().map(|best| best.reward()), Some(0.1 + gain));
        }
    }
}
