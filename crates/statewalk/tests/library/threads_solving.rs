//! Threads serve `solve` and every strategy that it may pick.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use statewalk::strategies::{AStar, BranchAndBound, Builtin, IdaStar};
use statewalk::{
    Guarantee, Search, SearchProblem, Stats, Stop, Successors, from_successors, in_place, problem,
};

use crate::maximising::{gaining_cycles, greatest, random_rewards};
use crate::oracle::{assert_strategies_true, random_graphs};
use crate::threads::on_threads;

fn nap() {
    std::thread::sleep(Duration::from_micros(200));
}

/// A map of unequal costs, whose successors wait.
struct Hills;

impl SearchProblem for Hills {
    type State = (u32, u32);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn is_goal(&self, &at: &(u32, u32)) -> bool {
        at == (14, 14)
    }

    fn successors(&self, &(x, y): &(u32, u32), out: &mut impl Successors<(), (u32, u32), u32>) {
        nap();
        for (x, y) in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            out.push_if(x < 15 && y < 15, (), (x, y), 3);
            out.push_if(x < 15 && y < 15 && (x * 7 + y * y) % 3 == 0, (), (x, y), 1);
        }
    }
}

fn counts(stats: Stats) -> [u64; 3] {
    [stats.expanded, stats.generated, stats.stored]
}

#[test]
fn a_lookahead_changes_no_result_and_no_count() {
    let guided = Hills.with_heuristic(|&(x, y)| 28 - x - y);
    for name in ["auto", "astar", "dijkstra", "bfs", "greedy", "beam:4", "cabs:4", "anytime-astar"]
    {
        let strategy: Builtin = name.parse().unwrap();
        let [one, four] =
            [1, 4].map(|threads| Search::new(&guided).threads(threads).run(strategy).unwrap());
        assert_eq!(
            (&four.outcome, counts(four.stats)),
            (&one.outcome, counts(one.stats)),
            "{name}"
        );
        assert!(
            one.stats.threads == 1 && (2..=4).contains(&four.stats.threads),
            "{name}: {:?}",
            four.stats
        );
    }
    let both_ways = Hills.with_reversible_moves([(14, 14)]);
    for distances in [Search::distances, Search::distances_to_goals] {
        let [one, four] =
            [1, 4].map(|threads| distances(Search::new(&both_ways).threads(threads)).unwrap());
        assert!(one.iter().eq(four.iter()) && four.stats.threads > 1);
    }
    let stopped = Search::new(&Hills).threads(4).node_limit(99).solve().unwrap();
    assert!(stopped.outcome.status() == "stopped" && (70..=99).contains(&stopped.stats.expanded));
}

#[test]
fn a_fault_in_a_state_that_never_comes_up_is_harmless() {
    let guesses = AtomicUsize::new(0);
    let line = problem(
        0_u32,
        |&at, out| {
            nap();
            match at {
                ..100 => out.extend([(at + 1, 1), (1000 + at, 500)]),
                _ if guesses.fetch_add(1, Relaxed) == 0 => panic!("never expanded"),
                _ => out.fail("never expanded"),
            }
        },
        |&at| at == 100,
    );
    assert_eq!(Search::new(&line).threads(3).run(AStar).unwrap().solution().unwrap().cost(), 100);
    assert!(guesses.into_inner() > 1);
}

#[test]
fn every_strategy_on_random_graphs() {
    for (seed, graph) in random_graphs(60, 0, 2) {
        assert_strategies_true(seed, &graph, |graph| on_threads(graph, 3));
    }
}

#[test]
fn branch_and_bound_shares_its_incumbent() {
    for seed in 0..1200 {
        let graph = random_rewards(seed);
        if gaining_cycles(&graph).is_empty() {
            let report = on_threads(&graph, 3).run(BranchAndBound).unwrap();
            let found = report.solution().inspect(|best| best.verify(&graph).unwrap());
            assert_eq!(
                found.map(|best| (best.reward(), best.guarantee())),
                greatest(&graph).map(|most| (most, Guarantee::Greatest)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn varied_costs_take_wider_steps_on_threads_too() {
    let cost = |at: u32| 1.0 + f64::from(at.wrapping_mul(0x9e37_79b9) >> 8) / f64::from(1 << 24);
    let tree = from_successors(1_u32, |&at| [2 * at, 2 * at + 1].map(|next| (next, cost(next))))
        .with_goal(|&at| at >> 16 == 1 && at % 64 == 9);
    let [one, three] = [1, 3]
        .map(|threads| Search::new(&tree).threads(threads).run(IdaStar.with_table(0)).unwrap());
    assert_eq!(one.solution(), three.solution());
    assert!(
        three.stats.threads > 1 && three.stats.expanded < 10 * one.stats.expanded,
        "{:?}",
        three.stats
    );
}

#[test]
fn solve_goes_on_with_its_threads_after_each_pause() {
    let bits = in_place(
        Vec::new(),
        |bits, next| {
            for bit in [0, 1].into_iter().take(if bits.len() < 17 { 2 } else { 0 }) {
                bits.push(bit);
                next.step(bit, bits);
                bits.pop();
            }
        },
        |bits| *bits == [1; 17],
    );
    let report = Search::new(&bits).threads(3).solve().unwrap();
    assert!(report.solution().is_some_and(|found| found.len() == 17) && report.stats.threads > 1);
    let stopped = Search::new(&bits).threads(3).node_limit(70_000).solve().unwrap();
    assert_eq!(
        (stopped.outcome, stopped.stats.expanded),
        (statewalk::Outcome::Stopped(Stop::NodeLimit(70_000)), 70_000)
    );
}
