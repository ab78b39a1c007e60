//! Every public item of `statewalk`, `statewalk-baselines` and `statewalk-cluster`.

use std::time::Duration;

use statewalk::strategies::*;
use statewalk::*;
use statewalk_baselines::Baseline;
use statewalk_cluster::Cluster;

use crate::stairs::{Stairs, Toll};

const STAIRS: &Stairs = &Stairs(0);

pub struct Delegating;

impl Strategy<Stairs> for Delegating {
    fn name(&self) -> String {
        "delegating".into()
    }

    fn begin<'p>(&self, stairs: &'p Stairs, limits: &Limits) -> Result<Run<'p, Stairs>, Error> {
        let mut inner = AStar.begin(stairs, limits)?;
        Ok(Run::new(move |monitor: &mut Monitor<'_, Stairs>| -> RunResult<Stairs> {
            monitor.expand(&start_states(stairs)[0])?;
            for_each_successor(stairs, &0, |_, _, _| monitor.add_generated(1))?;
            monitor.note_stored(monitor.stats().generated as usize);
            monitor.claim_bytes(8)?;
            monitor.release_bytes(8);
            monitor.check_clock()?;
            monitor
                .limits()
                .depth
                .map_or(Ok(()), |depth| Err(Halt::Stopped(Stop::DepthLimit(depth))))?;
            monitor.report_improvement(
                Solution::from_states(stairs, [0, 1, 2, 4])?
                    .with_guarantee(Guarantee::WithinFactor(2.0)),
            );
            Ok(monitor
                .delegate(|monitor| inner.resume(monitor))?
                .map(|solution| solution.with_guarantee_if_admissible(stairs, Guarantee::Cheapest)))
        }))
    }
}

#[test]
fn strategies_and_reports() {
    let folder = tempfile::tempdir().unwrap();
    let strategies: [&dyn Strategy<Stairs>; 20] = [
        &Dfs,
        &Backtracking,
        &Restarts::with_seed(1),
        &Discrepancy,
        &Iddfs,
        &Bfs,
        &Bidirectional,
        &Dijkstra,
        &AStar,
        &WeightedAStar::with_weight(1.5),
        &AnytimeAStar::with_weight(3.0),
        &Greedy,
        &Beam::with_width(4),
        &IdaStar,
        &BranchAndBound,
        &(IdaStar.with_table(9) as WithTable<IdaStar>),
        &DiskBfs::new(folder.path()),
        &Baseline::AStar,
        &"beam:3".parse::<Builtin>().unwrap(),
        &Delegating,
    ];
    for strategy in strategies {
        let search = Search::new(STAIRS)
            .time_limit(Duration::MAX)
            .node_limit(99)
            .memory_limit(1 << 20)
            .threads(1);
        let search = search
            .cancel_with(CancelToken::new())
            .on_progress(|_: &Stats| ())
            .on_expand(|_| ())
            .on_improvement(|_| ());
        let report: ReportOf<Stairs> = search.run(strategy).unwrap();
        let Report { outcome: Outcome::Solved(solution), best_so_far: None, stats, .. } = &report
        else {
            panic!()
        };
        let Stats { expanded: 1.., generated: 1.., stored: 1.., peak_bytes: _, elapsed: _, .. } =
            stats
        else {
            panic!()
        };
        solution.verify(STAIRS).unwrap();
        assert_eq!(
            (solution.cost(), solution.start(), solution.is_empty(), solution.overestimated_at()),
            (Toll(solution.len() as u32), &0, false, None)
        );
        assert_eq!(
            (solution.actions().len(), solution.states(STAIRS).count() - 1),
            (solution.step_costs().len(), solution.len())
        );
        assert!(matches!(
            solution.guarantee(),
            Guarantee::Cheapest
                | Guarantee::FewestSteps
                | Guarantee::WithinFactor(_)
                | Guarantee::Nothing
        ));
        assert!(report.solution().is_some() && report.outcome.status() == "solved");
    }
    assert!(
        Builtin::all().all(|strategy| !strategy.summary().is_empty())
            && Baseline::all().count() >= 4
    );
    let by_steps: SolutionOf<Stairs> =
        Solution::from_steps(0, [(2, 2, Toll(1)), (2, 4, Toll(1))]).unwrap();
    assert!(
        by_steps
            .states(STAIRS)
            .eq(Solution::from_actions(STAIRS, 0, [(2, Toll(1)); 2]).unwrap().states(STAIRS))
    );
}

#[test]
fn limits_and_errors() {
    let token = CancelToken::new();
    let mut limits = Limits::new()
        .time_limit(Duration::MAX)
        .node_limit(1)
        .depth_limit(1)
        .memory_limit(1)
        .cancel_with(token.clone());
    (limits.time, limits.nodes, limits.depth, limits.memory, limits.cancel) =
        (None, Some(0), None, None, Some(token.clone()));
    let mut paused: Paused<'_, Stairs> =
        Search::new(STAIRS).limits(limits).depth_limit(9).begin(Bfs).unwrap();
    assert!(matches!(paused.resume().unwrap().outcome, Outcome::Stopped(Stop::NodeLimit(0))));
    token.cancel();
    paused.set_limits(Limits::default());
    assert!(
        token.is_cancelled()
            && paused.resume().is_ok()
            && matches!(paused.resume(), Err(Error::Ended))
    );
    let stops = [
        Stop::TimeLimit(Duration::ZERO),
        Stop::MemoryLimit(0),
        Stop::OutOfMemory,
        Stop::Cancelled,
        Stop::Incomplete,
    ];
    assert!(
        stops.iter().all(|stop| !stop.to_string().is_empty())
            && stops[0].is_resumable()
            && conformance(&Box::new(std::rc::Rc::new(std::sync::Arc::new(Stairs(0))))).is_ok()
            && Proof::Exhausted != Proof::Known("parity".into())
    );
    let errors: [fn(String) -> Error; 7] = [
        Error::InvalidCost,
        Error::InvalidEstimate,
        Error::Needs,
        Error::InvalidStrategy,
        Error::InvalidSolution,
        |why| Error::Io(std::io::Error::other(why)),
        Error::Nonconforming,
    ];
    assert!(errors.iter().all(|error| Halt::from(error("why".into())).to_string().contains("why")));
    assert!(matches!(Error::overflow(255_u8, 1), Error::CostOverflow { cost_type: "u8", .. }));
}

#[test]
fn answers_and_scaling() {
    let (search, folder) = (|| Search::new(STAIRS), tempfile::tempdir().unwrap());
    let lists: [Solutions<'_, Stairs>; 3] =
        [search().solutions(), search().best_solutions(), search().cheapest_solutions()];
    assert_eq!(
        lists.map(|mut solutions| (solutions.by_ref().count(), solutions.stats().expanded > 0)),
        [(5, true), (5, true), (1, true)]
    );
    let counts = [
        search().threads(2).count(),
        search().for_problem(STAIRS).count_by_layers(),
        search().count_cheapest(),
    ];
    assert_eq!(
        counts.map(|counted: Result<Counted, _>| counted.unwrap().count),
        [5, 5, 1].map(Count::from)
    );
    let (explored, graph): (Exploration, SpaceGraph<Stairs>) = search().explore_graph().unwrap();
    assert_eq!((explored.states(), explored.stop, graph.edge_count()), (5, None, 7));
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let cluster = Cluster::new([port.to_string()], 0).unwrap().patience(Duration::from_secs(60));
    for explored in
        [search().explore(), search().explore_on_disk(&folder), cluster.explore(search())]
    {
        assert_eq!(explored.unwrap().per_depth, [1, 2, 2]);
    }
    assert_eq!(
        (
            search().thread_count(),
            search().problem().0,
            search().monitored(|stairs, _| stairs.start())
        ),
        (1, 0, 0)
    );
    assert_eq!(space_identity(STAIRS).unwrap(), 0x3ebc8b065d83d80e);
}

#[test]
fn closures_patterns_comparing_and_checking() {
    let line = |batch: fn(&u8, &mut Batch<(), u8, u32>)| -> FnProblem<_, _, _, _, _> {
        unit_problem(0, batch, |&n| n == 3)
    };
    let folder = tempfile::tempdir().unwrap();
    let pattern = Pattern::new(line(|&n, out| out.step((), (n + 1) % 4)))
        .merge_low_bits(0)
        .limits(Limits::default());
    let table: PatternDatabase<_> =
        pattern.cached("line").cached_in(folder.path(), "line").build().unwrap();
    assert!(table.distance(&1) == 2 && table.bytes() > 0);
    assert!(matches!(
        Search::new(&line(|_, out| out.fail("no"))).run(Bfs),
        Err(Error::Successors(_))
    ));
    let misled: WithHeuristic<_, _> =
        problem(0, |&n: &u8, out| out.push((), n + 1, 0.5), |&n| n == 3).with_heuristic(|_| 9.0);
    let checkup: Checkup<(), u8> = Search::new(&misled).node_limit(9).check().unwrap();
    let Finding { kind: Fault::Inadmissible, message, actions, states, .. } = &checkup.findings[0]
    else {
        panic!()
    };
    assert!(
        !checkup.passed()
            && !message.is_empty()
            && actions.len() + 1 == states.len()
            && checkup.stop.is_some()
    );

    let comparison = Comparison::new(STAIRS)
        .with(Bfs)
        .with_builtins()
        .limits(Limits::default())
        .depth_limit(9)
        .cancel_with(CancelToken::new())
        .time_limit(Duration::MAX);
    let table: ComparisonTable<u8, u8, Toll> = comparison.threads(1).on_progress(|_, _| ()).run();
    let Trial { strategy, result: Ok(_), runs: 1.., .. } = &table.trials[0] else { panic!() };
    assert_eq!((strategy.as_str(), table.disagreements()), ("bfs", Vec::<Disagreement>::new()));
    let _ = |Disagreement { claimant, witness, .. }| -> [usize; 2] { [claimant, witness] };
    assert_eq!(conformance(STAIRS).unwrap(), Some(Toll(2)));
}

#[test]
fn conveniences() {
    let trip = problem(
        0,
        |&stop, out| {
            out.step_if(stop < 2, "walk", stop + 1);
            out.push_if(stop == 0, "ride", 2, Duration::from_millis(1500));
        },
        |&stop| stop == 2,
    );
    let [fast, exact] =
        [Search::new(&trip).run(WeightedAStar::with_weight(1.1)), Search::new(&trip).run(Dijkstra)]
            .map(|report| report.unwrap().into_solution());
    assert!(fast != exact && exact.is_some_and(|solution| solution.actions() == ["ride"]));
    assert!(
        format!(
            "{:.1}",
            Comparison::new(&trip).with(AStar).node_limit(9).memory_limit(1 << 20).run()
        )
        .contains("1.5s")
    );
    assert_eq!(
        Search::new(&trip).check().unwrap().to_string(),
        "no fault in the whole space of 3 states"
    );
    assert_eq!(
        (Count::from(7).to_u128(), petgraph::Graph::<(), ()>::new().node_count()),
        (Some(7), 0)
    );
    assert!(Error::Overestimate.to_string().contains("heuristic"));
}

#[test]
fn rounding_and_actions() {
    assert_eq!(
        (1.0_f64.value_and_ulp(), Toll(1).value_and_ulp()),
        (Some((1.0, f64::EPSILON)), None)
    );
    let solution = Search::new(STAIRS).run(Bfs).unwrap().into_solution().unwrap();
    solution.verify_actions(STAIRS).unwrap();
    assert_eq!((STAIRS.owned_bytes(), STAIRS.heap_bytes(&0)), (0, 0));
    assert!(Error::InvalidProblem("why".into()).to_string().contains("why"));
}
