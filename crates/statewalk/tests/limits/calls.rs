//! Every call that searches, by name.

use statewalk::strategies::{AStar, BranchAndBound, Builtin};
use statewalk::{
    DetachedSearch, Halt, Limits, Outcome, Pattern, Search, SearchProblem, Stop, Strategy,
};

use crate::awkward::{Awkward, Load, Rewarding};
use crate::outside::OutsideAStar;

/// Each call with the number of its threads.
pub fn all() -> impl Iterator<Item = (String, usize)> {
    let mut names =
        vec!["solutions", "best", "cheapest", "count", "count-cheapest", "count-by-layers"];
    names.extend(["count-paths", "cheapest-graph", "distances", "within", "to-goals", "nearest"]);
    names.extend(["closest", "detached", "kernel", "maximise", "maximise-by-bounding"]);
    names.extend(["count-up-to", "estimate", "find-any", "solve-rewards", "reward-distances"]);
    names.extend([
        "landmarks",
        "reachable",
        "components",
        "deadlock",
        "cycle",
        "difficulty",
        "classes",
    ]);
    names.extend(["explore", "explore-graph", "check", "pattern", "forward-pattern"]);
    if cfg!(feature = "disk") {
        names.extend(["disk-bfs", "explore-on-disk", "cached-pattern"]);
    }
    let alone = Builtin::all()
        .map(|strategy| strategy.to_string())
        .chain(names.into_iter().map(String::from));
    let shared = [
        "idastar",
        "backtracking",
        "bfs",
        "count",
        "explore",
        "astar",
        "auto",
        "branch-and-bound",
        "distances",
    ]
    .into_iter();
    let shared = shared.filter(|_| cfg!(feature = "threads")).map(|name| (name.to_owned(), 2));
    alone.map(|name| (name, 1)).chain(shared)
}

fn stop_in<T>(result: Result<T, Halt>) -> Option<Stop> {
    match result {
        Err(Halt::Stopped(stop)) => Some(stop),
        Err(halt) => panic!("{halt}"),
        Ok(_) => None,
    }
}

fn stop<A, S, C>(outcome: Outcome<A, S, C>) -> Option<Stop> {
    if let Outcome::Stopped(stop) = outcome { Some(stop) } else { None }
}

/// Why the call stopped.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub fn run<L: Load>(
    name: &str,
    threads: usize,
    problem: &Awkward<L>,
    limits: Limits,
) -> Option<Stop> {
    let search = Search::new(problem).limits(limits.clone());
    #[cfg(feature = "threads")]
    let search = search.threads(threads);
    #[cfg(feature = "disk")]
    let folder = tempfile::tempdir().unwrap();
    match name {
        "solutions" => stop_in(search.solutions().next()?),
        "best" => stop_in(search.best_solutions().next()?),
        "cheapest" => stop_in(search.cheapest_solutions().next()?),
        "count" => search.count().unwrap().stop,
        "count-cheapest" => search.count_cheapest().unwrap().stop,
        "count-by-layers" => search.count_by_layers().unwrap().stop,
        "count-paths" => search.count_paths().unwrap().stop,
        "cheapest-graph" => search.cheapest_graph().unwrap().stop,
        "distances" => search.distances().unwrap().stop,
        "within" => search.distances_within(1_000_000).unwrap().stop,
        "to-goals" => search.distances_to_goals().unwrap().stop,
        "nearest" => stop_in(search.nearest_first().last()?),
        "closest" => stop(search.keep_closest().run(AStar).unwrap().outcome),
        "kernel" => stop(search.run(OutsideAStar(usize::MAX)).unwrap().outcome),
        "detached" => {
            stop(DetachedSearch::new(AStar).limits(limits).resume(problem).unwrap().outcome)
        }
        "maximise" | "maximise-by-bounding" => {
            let rewards = Rewarding(problem).with_dominance(|state| state.0, |_, _| false);
            let strategy: &dyn Strategy<_> =
                if name == "maximise" { &AStar } else { &BranchAndBound };
            stop(Search::new(&rewards).limits(limits).run(strategy).unwrap().outcome)
        }
        "count-up-to" => search.count_up_to(2).unwrap().stop,
        "estimate" => search.estimate(u64::MAX).unwrap().stop,
        "reachable" => stop_in(search.reachable().last()?),
        "components" => search.components([problem.start()]).unwrap().stop,
        "deadlock" => stop_in(search.find_deadlock()),
        "landmarks" => stop_in(search.landmarks(4)),
        "cycle" => stop_in(search.find_cycle()),
        "difficulty" => search.difficulty().unwrap().distances.stop,
        "classes" => search.explore_classes().unwrap().stop,
        "find-any" => stop(search.find_any().unwrap().outcome),
        "solve-rewards" => {
            stop(Search::new(&Rewarding(problem)).limits(limits).solve().unwrap().outcome)
        }
        "reward-distances" => {
            Search::new(&Rewarding(problem)).limits(limits).distances().unwrap().stop
        }
        "explore" => search.explore().unwrap().stop,
        "explore-graph" => search.explore_graph().unwrap().0.stop,
        "check" => search.check().unwrap().stop,
        "pattern" | "forward-pattern" => stop_in(Pattern::new(problem).limits(limits).build()),
        #[cfg(feature = "disk")]
        "cached-pattern" => {
            stop_in(Pattern::new(problem).limits(limits).cached_in(folder.path(), "tree").build())
        }
        #[cfg(feature = "disk")]
        "disk-bfs" => {
            stop(search.run(statewalk::strategies::DiskBfs::new(folder.path())).unwrap().outcome)
        }
        #[cfg(feature = "disk")]
        "explore-on-disk" => search.explore_on_disk(&folder).unwrap().stop,
        strategy => stop(search.run(strategy.parse::<Builtin>().unwrap()).unwrap().outcome),
    }
}
