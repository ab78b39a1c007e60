//! A strategy of your own, beside two of ours: fringe search (Björnsson and others, 2005).
//!
//! Like IDA*, it searches depth first up to a threshold on f. But it keeps the states beyond the
//! threshold, so a pass goes on from the fringe of the last one, and nothing is ever sorted. Only that
//! order is written here. The kernel expands states, detects duplicates and keeps the limits.

use statewalk::kernel::{Frontier, OpenState, SearchTree, StateId};
use statewalk::strategies::{AStar, IdaStar};
use statewalk::{Comparison, Cost, Error, Guarantee, Limits, Run, SearchProblem, Strategy};
use statewalk_robot::{Board, Robot};

struct Fringe<C> {
    threshold: C,
    /// The states within the threshold, and the others with their f.
    now: Vec<StateId>,
    later: Vec<(StateId, C)>,
}

impl<S, C: Cost> Frontier<S, C> for Fringe<C> {
    fn push(&mut self, open: OpenState<'_, S, C>) {
        if open.f <= self.threshold {
            self.now.push(open.id);
        } else {
            self.later.push((open.id, open.f));
        }
    }

    fn pop(&mut self) -> Option<StateId> {
        if self.now.is_empty() {
            let estimates = self.later.iter().map(|&(_, f)| f);
            self.threshold = estimates.reduce(|least, f| if f < least { f } else { least })?;
            let due = self.later.extract_if(.., |(_, f)| *f <= self.threshold);
            self.now.extend(due.map(|(id, _)| id));
        }
        self.now.pop()
    }
}

struct FringeSearch;

impl<P: SearchProblem> Strategy<P> for FringeSearch {
    fn name(&self) -> String {
        "fringe".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        // What the closure owns survives a stop, so the search can be resumed.
        let mut tree = SearchTree::new(problem, limits);
        let mut fringe = Fringe { threshold: Cost::ZERO, now: Vec::new(), later: Vec::new() };
        Ok(Run::new(move |monitor| {
            let Some(goal) = tree.next_goal(&mut fringe, monitor)? else { return Ok(None) };
            Ok(Some(tree.solution(goal, Guarantee::Cheapest)?))
        }))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rows = [[0; 12]; 12];
    rows[6][3..].fill(1);
    let robot = Robot::new(Board::from_rows(&rows)?)?;
    print!("{}", Comparison::new(&robot).with(FringeSearch).with(AStar).with(IdaStar).run());
    Ok(())
}
