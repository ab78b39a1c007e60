//! A* written outside the library on its public kernel, against the built-in one.

use statewalk::kernel::{Frontier, OpenState, PriorityQueue, SearchTree, StateId};
use statewalk::strategies::AStar;
use statewalk::{Cost, Error, Guarantee, Limits, Run, SearchProblem, Strategy};

use super::fifteen::{korf, packed};
use super::maps::Map;
use super::one_path::{QUERIES, our_cost, short_query};
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

struct LowestF<C>(PriorityQueue<C>);

impl<S, C: Cost> Frontier<S, C> for LowestF<C> {
    fn push(&mut self, open: OpenState<'_, S, C>) {
        self.0.push(&open, open.f, open.h);
    }

    fn pop(&mut self) -> Option<StateId> {
        self.0.pop()
    }

    fn pop_tie(&mut self) -> Option<StateId> {
        self.0.pop_tie()
    }
}

struct OwnAStar;

impl<P: SearchProblem> Strategy<P> for OwnAStar {
    fn name(&self) -> String {
        "own-astar".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let (mut tree, mut frontier) =
            (SearchTree::new(problem, limits), LowestF(PriorityQueue::new()));
        Ok(Run::new(move |monitor| {
            let goal = tree.next_goal(&mut frontier, monitor)?;
            Ok(goal.map(|goal| tree.solution(goal, Guarantee::Cheapest)).transpose()?)
        }))
    }
}

pub fn queries(inputs: &Inputs) -> CaseResult {
    let map = Map::scattered(512);
    let queries = map.short_queries(QUERIES);
    let problems = || queries.iter().map(|&query| short_query(&map, query));
    Ok(Measurement::take(
        inputs.schedule,
        || problems().map(|problem| our_cost(problem, OwnAStar)).sum::<Option<u32>>(),
        || problems().map(|problem| our_cost(problem, AStar)).sum(),
    ))
}

pub fn fifteen(inputs: &Inputs) -> CaseResult {
    let tiles = korf(inputs, 2)?;
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(packed(tiles), OwnAStar),
        || our_cost(packed(tiles), AStar),
    ))
}
