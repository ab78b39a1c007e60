//! `Search::find_any`.

use statewalk::{Outcome, Proof, Search, SearchProblem, from_unit_successors};

use crate::maximising::{greatest, random_rewards};
use crate::oracle::random_graphs;

#[test]
fn it_finds_a_solution_if_there_is_one() {
    for (seed, graph) in random_graphs(1000, 8, 8) {
        let outcome = Search::new(&graph).find_any().unwrap().outcome;
        graph.assert_true(&outcome, "dfs".parse().unwrap());
        if let Some(steps) = graph.fewest_steps() {
            let report = Search::new(&graph).depth_limit(steps).find_any().unwrap();
            assert_eq!(report.solution().map(|found| found.len()), Some(steps), "seed {seed}");
        }
        let rewards = random_rewards(seed);
        let found = Search::new(&rewards).find_any().unwrap().into_solution();
        assert_eq!(found.is_some(), greatest(&rewards).is_some(), "seed {seed}");
    }
}

#[test]
fn a_large_tree_takes_little_memory() {
    const ROW: u32 = (1 << 22) - 1;
    let queens = from_unit_successors((0_u32, 0_u32, 0_u32), |&(columns, left, right)| {
        let free = (0..22)
            .map(|column| 1 << column)
            .filter(move |bit| bit & (columns | left | right) == 0);
        free.map(move |bit| (columns | bit, (left | bit) << 1, (right | bit) >> 1))
    })
    .with_goal(|board| board.0 == ROW);
    let report = Search::new(&queens).memory_limit(1 << 20).find_any().unwrap();
    assert_eq!((report.solution().unwrap().len(), report.choice.unwrap().strategy), (22, "dfs"));
}

#[test]
fn a_near_goal_is_found_in_a_space_without_end() {
    let plane = from_unit_successors((0_i32, 0_i32), |&(x, y)| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    })
    .with_goal(|&at| at == (-60, -40));
    // It leads the wrong way for ever.
    let misled = (&plane).with_heuristic(|&(x, y)| u32::from(x < 0 && (x, y) != (-60, -40)));
    for report in [Search::new(&plane).find_any(), Search::new(&misled).find_any()] {
        let report = report.unwrap();
        assert!(
            report.solution().is_some() && report.stats.expanded < 60_000,
            "{:?}",
            report.stats
        );
    }
}

#[test]
fn paths_that_meet_are_not_searched_twice() {
    let sums = from_unit_successors((0_u32, 0_u32), |&(item, sum)| {
        [0, 2 * item].into_iter().filter(move |_| item < 70).map(move |more| (item + 1, sum + more))
    })
    .with_goal(|&(_, sum)| sum == 1001);
    let report = Search::new(&sums).find_any().unwrap();
    assert_eq!(report.outcome, Outcome::Unsolvable(Proof::Exhausted));
    assert!(report.stats.expanded < 2 * Search::new(&sums).explore().unwrap().states());
}
