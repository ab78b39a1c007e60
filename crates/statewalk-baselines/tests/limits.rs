//! The baselines answer like our own strategies, and keep the limits.

use std::time::Duration;

use statewalk::{Error, Limits, Outcome, Search, SearchProblem, Stop, problem, unit_problem};
use statewalk_baselines::Baseline;

#[test]
fn solutions_outcomes_and_errors() {
    for baseline in Baseline::all() {
        let walk = |toll: f64, goal| {
            let steps = problem(
                0,
                move |&at: &u8, out| {
                    out.push("walk", (at + 1).min(9), 1.0);
                    out.push("ride", (at + 4).min(9), toll);
                },
                move |&at| at == goal,
            );
            Search::new(&steps).run(baseline).map(|report| report.outcome)
        };
        assert!(matches!(walk(2.5, 9), Ok(Outcome::Solved(solution)) if solution.cost() == 6.0));
        assert!(matches!(walk(2.5, 10), Ok(Outcome::Unsolvable(_))));
        assert!(matches!(walk(f64::NAN, 9), Err(Error::InvalidCost(_))));
        let expensive = problem(0, |&n, out| out.push((), n + 1, 200_u8), |&n| n == 2);
        assert!(matches!(Search::new(&expensive).run(baseline), Err(Error::CostOverflow { .. })));
    }
}

#[test]
fn limits() {
    let line = unit_problem(0_u32, |&n, out| out.step((), n + 1), |_| false)
        .with_heuristic(|&n| 1_000_000_000 - n);
    let moment = Duration::from_millis(5);
    for baseline in Baseline::all() {
        for (search, expected) in [
            (Search::new(&line).node_limit(500), Stop::NodeLimit(500)),
            (Search::new(&line).depth_limit(50), Stop::DepthLimit(50)),
            (Search::new(&line).time_limit(moment), Stop::TimeLimit(moment)),
            (Search::new(&line).memory_limit(1 << 20), Stop::MemoryLimit(1 << 20)),
        ] {
            let outcome = search.run(baseline).unwrap().outcome;
            assert!(matches!(outcome, Outcome::Stopped(stop) if stop == expected), "{baseline}");
        }
    }
}

#[test]
fn a_deep_path_overflows_no_stack() {
    let line = unit_problem(0_u32, |&n, out| out.step((), n + 1), |&n| n == 100_000)
        .with_heuristic(|&n| 100_000 - n);
    let report = Search::new(&line).run(Baseline::IdaStar).unwrap();
    assert_eq!(report.solution().unwrap().len(), 100_000);
}

#[test]
fn a_turn_needs_larger_limits_than_those_that_stopped_it() {
    let line = unit_problem(0_u32, |&n, out| out.step((), n + 1), |&n| n == 250)
        .with_heuristic(|&n| 250 - n);
    for baseline in Baseline::all() {
        for (limits, needed) in [
            (Limits::new().node_limit(100), "a node limit above 100"),
            (Limits::new().time_limit(Duration::ZERO), "a time limit above 0ns"),
        ] {
            let mut search = Search::new(&line).limits(limits).begin(baseline).unwrap();
            assert_eq!(search.resume().unwrap().outcome.status(), "stopped");
            let error = search.resume().unwrap_err().to_string();
            assert!(error.contains(needed) && error.contains("cannot pause"), "{error}");
        }
        let mut search = Search::new(&line).begin(baseline).unwrap();
        let statuses = [100, 200, 300].map(|nodes| {
            search.set_limits(Limits::new().node_limit(nodes));
            search.resume().unwrap().outcome.status()
        });
        assert_eq!(statuses, ["stopped", "stopped", "solved"]);
    }
}
