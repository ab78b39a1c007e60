//! Closures, and the questions beyond one path.

use std::time::Duration;

use statewalk::strategies::{AStar, Bfs, Bidirectional, Dijkstra};
use statewalk::{
    Approach, CancelToken, CheapestGraph, Cost, Detachable, DetachedSearch, Distances, Error,
    IntoStep, IterProblem, Limits, NearestFirst, Search, SearchProblem, Solution, WithBackward,
    WithDeadEnds, WithFurtherStarts, WithIndex, WithReversibleMoves, WithSymmetry, from_successors,
    from_unit_successors, space, unit_space,
};
use statewalk_grid::{Grid, GridError, Map, Neighbours};

fn stairs() -> impl SearchProblem<Action = u8, State = u8, Cost = u32> {
    space(0, |&at, out| out.extend([1, 2].map(|by| (by, at + by, u32::from(by)))))
        .with_goal(|&at| at == 4)
}

#[test]
fn distances() -> Result<(), Error> {
    let line = unit_space(0, |&at, out| out.step_if(at < 3, "on", at + 1));
    let all: Distances<u8, u32> = Search::new(&line).distances()?.clone();
    assert_eq!(
        (all.cost(&2), all.parent(&2), all.len(), all.is_empty()),
        (Some(2), Some(&1), 4, false)
    );
    assert_eq!((all.iter().next_back(), all.stop, all.stats.expanded), (Some((&3, 3)), None, 4));
    assert_eq!(all.solution(&line, &1)?.unwrap().actions(), ["on"]);
    assert_eq!(Search::new(&line).distances_within(1)?.len(), 2);
    let mut nearest: NearestFirst<'_, _> = Search::new(&line).nearest_first();
    assert_eq!((nearest.next().unwrap().unwrap(), nearest.stats().expanded), ((0, 0), 0));
    drop(nearest);
    let both_ways: WithBackward<_, _> =
        line.with_backward([3], |&at, out| out.extend(at.checked_sub(1).map(|before| (before, 1))));
    assert_eq!(Search::new(&both_ways).distances_to_goals()?.cost(&1), Some(2));
    Ok(())
}

fn _graph<P: SearchProblem>(problem: &P) -> Result<statewalk::CheapestGraphOf<P>, Error> {
    Search::new(problem).cheapest_graph()
}

#[test]
fn all_paths() -> Result<(), Error> {
    let graph: CheapestGraph<u8, u8, u32> = Search::new(&stairs()).cheapest_graph()?.clone();
    assert_eq!((graph.cost(), graph.stop, graph.states().copied().max()), (Some(4), None, Some(4)));
    assert!(graph.edges().any(|edge| edge == (&0, &2, &2, 2)) && graph.stats.expanded > 0);
    assert_eq!(graph.count().count, 5);
    assert!(graph.solutions().all(|solution| solution.unwrap().goal() == &4));
    let finite: WithDeadEnds<_, _> = stairs().with_dead_ends(|&at| at > 4);
    assert_eq!(Search::new(&finite).count_paths()?.count, 5);
    Ok(())
}

#[test]
fn capabilities() -> Result<(), Error> {
    let ring: IterProblem<_, _> = from_unit_successors(0, |&at| [(at + 1) % 8, (at + 7) % 8]);
    let ring: WithReversibleMoves<_> = ring.with_reversible_moves([4]);
    let ring: WithIndex<_, _> = ring.with_index(8, |&at| at);
    let ring: WithFurtherStarts<_> = ring.with_further_starts([1]);
    assert_eq!(Search::new(&ring).run(Bidirectional)?.solution().unwrap().len(), 3);
    let ring: WithSymmetry<_, _> = ring.with_symmetry(|&at| at.min(8 - at));
    assert_eq!(Search::new(&ring).run(Bfs)?.solution().unwrap().len(), 3);

    let pairs = from_successors(0, |&at| [(at + 1, (0_u8, 1.5)), (at + 2, (1, 0.0))]);
    let report = Search::new(&pairs.with_goal(|&at| at == 2)).run(Dijkstra)?;
    assert_eq!(report.solution().unwrap().cost(), (0, 3.0));
    assert_eq!([u32::IS_COMPOUND, <(u8, u8, u8, u8)>::IS_COMPOUND], [false, true]);
    assert_eq!(IntoStep::<(), u8, u8>::into_step((1, 2)), ((), 1, 2));
    assert_eq!(Solution::from_actions_and_goal(0, [("on", 1)], 1)?.goal(), &1);
    Ok(())
}

#[test]
fn games() -> Result<(), Error> {
    fn plan(strategy: impl Detachable) -> DetachedSearch<u8, u8, u32> {
        DetachedSearch::new(strategy)
            .limits(Limits::new())
            .time_limit(Duration::from_secs(60))
            .memory_limit(1 << 20)
            .depth_limit(9)
            .cancel_with(CancelToken::new())
            .node_limit(1)
            .keep_closest()
    }
    let guided = stairs().with_heuristic(|&at| at.abs_diff(4).into());
    let mut search = plan(AStar);
    let near: Approach<u8, u8, u32> = search.resume(&guided)?.closest_approach(&guided)?.unwrap();
    assert_eq!((near.actions(), near.states(), near.end()), (&[2][..], &[0, 2][..], &2));
    assert_eq!((near.cost(), near.estimate()), (2, 2));
    search.set_limits(Limits::new());
    assert!(search.resume(&guided)?.solution().is_some());
    assert_eq!(Search::new(&guided).keep_closest().run(Bfs)?.closest_approach(&guided)?, None);
    assert!(Error::ProblemChanged(String::from("a wall")).to_string().contains("a wall"));
    Ok(())
}

#[test]
fn terrain() -> Result<(), Box<dyn std::error::Error>> {
    let map = Map::from_rows(&["..", ".."])?.with_neighbours(Neighbours::Four).with_costs(|_| 3)?;
    let report = Search::new(&Grid::new(&map, (0, 0), (1, 1))?).run(AStar)?;
    assert_eq!(report.solution().unwrap().cost().to_f64(), 6.0);
    let refusal = map.with_neighbours(Neighbours::Eight).with_costs(|_| 0);
    assert!(matches!(refusal, Err(GridError::ZeroCost { point: (0, 0) })));
    Ok(())
}
