//! A strategy on the kernel.

use statewalk::kernel::{Frontier, OpenState, PriorityQueue, SearchTree, StateId};
use statewalk::{Guarantee, Limits, Search, SearchProblem, from_unit_successors};

#[derive(Debug, Default)]
struct LowestF {
    queue: PriorityQueue<u32>,
    states: Vec<i32>,
}

impl Frontier<i32, u32> for LowestF {
    fn push(&mut self, open: OpenState<'_, i32, u32>) {
        assert_eq!((open.g + open.h, open.id.index()), (open.f, self.states.len()));
        self.states.push(*open.state);
        self.queue.push(&open, open.f, open.h);
    }

    fn pop(&mut self) -> Option<StateId> {
        self.queue.pop()
    }

    fn pop_tie(&mut self) -> Option<StateId> {
        self.queue.pop_tie()
    }
}

#[test]
fn a_frontier_steers_a_search_tree() {
    let line = from_unit_successors(0, |&n| (n < 5).then_some(n + 1))
        .with_goal(|&n| n >= 4)
        .with_heuristic(|&n| u32::from(n < 4));
    Search::new(&line).monitored(|line, monitor| {
        let mut tree = SearchTree::new(line, &Limits::new());
        let mut frontier = LowestF { queue: PriorityQueue::new(), ..LowestF::default() };
        let first = tree.next_goal(&mut frontier, monitor).unwrap().unwrap();
        let solution = tree.solution(first, Guarantee::Cheapest).unwrap();
        assert_eq!((solution.cost(), solution.guarantee()), (4, Guarantee::Cheapest));
        let second = tree.next_goal(&mut frontier, monitor).unwrap().unwrap();
        assert_eq!((tree.state(second), tree.g(second), tree.parent(second)), (&5, 5, Some(first)));
        assert_eq!(tree.next_goal(&mut frontier, monitor).unwrap(), None);
    });
}
