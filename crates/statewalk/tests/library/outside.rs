//! A* as a user would write it on the kernel.

use statewalk::kernel::{Frontier, OpenState, PriorityQueue, SearchTree, StateId};
use statewalk::{Cost, Error, Guarantee, Limits, Run, SearchProblem, Strategy};

/// It drops the states whose number is this one or more.
pub struct OutsideAStar(pub usize);

struct LowestF<C>(PriorityQueue<C>, usize);

impl<S, C: Cost> Frontier<S, C> for LowestF<C> {
    fn push(&mut self, open: OpenState<'_, S, C>) {
        if open.id.index() < self.1 {
            self.0.push(&open, open.f, open.h);
        }
    }

    fn pop(&mut self) -> Option<StateId> {
        self.0.pop()
    }

    fn pop_tie(&mut self) -> Option<StateId> {
        self.0.pop_tie()
    }
}

impl<P: SearchProblem> Strategy<P> for OutsideAStar {
    fn name(&self) -> String {
        "outside".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let mut tree = SearchTree::new(problem, limits);
        let mut frontier = LowestF(PriorityQueue::new(), self.0);
        Ok(Run::new(move |monitor| {
            let Some(goal) = tree.next_goal(&mut frontier, monitor)? else { return Ok(None) };
            Ok(Some(tree.solution(goal, Guarantee::Cheapest)?))
        }))
    }
}
