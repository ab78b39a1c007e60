//! The searches for one solution, as a strategy, so that they get an ordinary report.

use std::cell::Cell;
use std::rc::Rc;

use statewalk::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, PartKind, ReportOf, Run, RunResult, Search,
    SearchProblem, Stats, Stop, Strategy,
};

use crate::layers::{self, Aim};
use crate::{Cluster, subtrees, with_sums};

#[derive(Clone)]
struct Together {
    cluster: Cluster,
    /// Breadth-first search comes first, and depth-first search only if that gives up.
    aim: Option<Aim>,
    kind: PartKind,
    total: Rc<Cell<Stats>>,
}

pub fn run<P: SearchProblem>(
    cluster: &Cluster,
    search: Search<'_, P>,
    name: &str,
) -> Result<ReportOf<P>, Error> {
    let problem = search.problem();
    let is_blind =
        || problem.perimeter().is_none() && problem.heuristic(&problem.start()) == Cost::ZERO;
    let (aim, kind) = match name {
        "auto" if problem.encoding().is_some() && is_blind() => {
            (Some(Aim::Cheapest), PartKind::IdaStar)
        }
        "auto" | "idastar" => (None, PartKind::IdaStar),
        "bfs" => (Some(Aim::FewestSteps), PartKind::IdaStar),
        "backtracking" => (None, PartKind::Backtracking),
        _ => {
            return Err(Error::Needs(
                "to be auto, bfs, idastar or backtracking, to run on several machines".to_owned(),
            ));
        }
    };
    let total = Rc::<Cell<Stats>>::default();
    let mut report =
        search.run(Together { cluster: cluster.clone(), aim, kind, total: total.clone() })?;
    report.stats = with_sums(report.stats, &total.get());
    Ok(report)
}

impl Together {
    fn search<P: SearchProblem>(&self, problem: &P, monitor: &mut Monitor<'_, P>) -> RunResult<P> {
        if let Some(aim) = self.aim {
            let found = layers::search(&self.cluster, problem, aim, monitor)?;
            let guarantee =
                if aim == Aim::Cheapest { Guarantee::Cheapest } else { Guarantee::FewestSteps };
            self.total.set(found.total);
            match found.halt {
                Some(Halt::Stopped(Stop::Incomplete)) => monitor.release_bytes(found.bytes),
                Some(halt) => return Err(halt),
                None => {
                    return Ok(found.solution.map(|solution| solution.with_guarantee(guarantee)));
                }
            }
        }
        let found = subtrees::search(&self.cluster, problem, self.kind, monitor)?;
        self.total.set(found.total);
        let Some(halt) = found.halt else { return Ok(found.solution) };
        found.solution.into_iter().for_each(|best| monitor.report_improvement(best));
        Err(halt)
    }
}

impl<P: SearchProblem> Strategy<P> for Together {
    fn name(&self) -> String {
        "cluster".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, _: &Limits) -> Result<Run<'p, P>, Error> {
        let together = self.clone();
        Ok(Run::new(move |monitor| together.search(problem, monitor)))
    }
}
