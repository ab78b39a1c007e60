//! What a thread keeps from one search must not show in the next.

use std::time::Duration;

use statewalk::strategies::{AStar, Bfs, Dfs, Dijkstra};
use statewalk::{Search, Strategy};

use crate::graph::Graph;
use crate::oracle::{Size, random_graph};
use crate::outside::OutsideAStar;

#[test]
fn earlier_searches_change_neither_results_nor_statistics() {
    for seed in 0..16 {
        let mut graph = random_graph(seed, Size::Large);
        // An index so large that a new table begins hashed, while a reused one does not.
        graph.estimates.resize(40_000, 0);
        let memory = [usize::MAX, 8 << 20, 60_000][seed as usize % 3];
        let run = |number: usize| {
            let all: [&dyn Strategy<Graph>; 5] =
                [&AStar, &Dijkstra, &Bfs, &Dfs, &OutsideAStar(usize::MAX)];
            let mut report = Search::new(&graph).memory_limit(memory).run(all[number]).unwrap();
            report.stats.elapsed = Duration::ZERO;
            (report.outcome, report.stats)
        };
        for number in 0..5 {
            let on_new_thread = std::thread::scope(|scope| scope.spawn(|| run(number)).join());
            Search::new(&graph).distances().unwrap();
            Search::new(&graph).run(Dfs).unwrap();
            assert_eq!(run(number), on_new_thread.unwrap(), "seed {seed}, strategy {number}");
        }
    }
}
