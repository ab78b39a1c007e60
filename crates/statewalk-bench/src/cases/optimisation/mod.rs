//! The optimisation examples' own models, against `rpid` and against recursion by hand.

mod peer;

#[path = "../../../../../examples/common/rows.rs"]
mod rows;

#[path = "../../../../../examples/knapsack"]
mod knapsack {
    use super::rows;
    pub mod model;
    pub mod read;
}

#[path = "../../../../../examples/time_windows"]
mod time_windows {
    use super::rows;
    pub mod model;
    pub mod read;
}

#[path = "../../../../../examples/longest_path/model.rs"]
pub mod longest_path;

use std::error::Error;

use statewalk::strategies::{AStar, BranchAndBound, Cabs};
use statewalk::{Reward, SearchProblem, Strategy};
use statewalk_plugin::Text;

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::our_solution;
use peer::Solver;

const TOURS: [&str; 6] = ["n20w20", "n40w60", "n40w100", "n60w80", "n80w80", "n100w60"];

fn against_rpid<P: SearchProblem<Action: Copy + Default> + Sync>(
    inputs: &Inputs,
    problems: &[P],
    (strategy, solver): (impl Strategy<P> + Copy + Sync, Solver),
    number: impl Fn(P::Cost) -> i64 + Copy + Sync,
) -> CaseResult {
    let ours = |problem| our_solution(problem, strategy).map(|best| number(best.cost()));
    Ok(Measurement::take(
        inputs.schedule,
        || Vec::from_iter(problems.iter().map(ours)),
        || problems.iter().map(|problem| peer::optimum(problem, solver, number)).collect(),
    ))
}

fn text(inputs: &Inputs, name: &str) -> Result<Text, String> {
    Ok(Text::new(name, inputs.read(&format!("optimisation/{name}"))?))
}

pub fn tour_instances(inputs: &Inputs) -> Result<Vec<time_windows::read::Places>, Box<dyn Error>> {
    let read = |name| Ok(time_windows::read::read(&text(inputs, &format!("{name}.001.txt"))?)?);
    TOURS.into_iter().map(read).collect()
}

pub fn tour(
    instance: &time_windows::read::Places,
) -> impl SearchProblem<Action: Copy + Default, Cost = u64> + Sync {
    time_windows::model::tour(&instance.travel, &instance.windows)
}

fn tours(inputs: &Inputs, solver: Solver) -> CaseResult {
    let instances = tour_instances(inputs)?;
    let tours = Vec::from_iter(instances.iter().map(tour));
    match solver {
        Solver::AStar => against_rpid(inputs, &tours, (AStar, solver), u64::cast_signed),
        Solver::Cabs => against_rpid(inputs, &tours, (Cabs::default(), solver), u64::cast_signed),
    }
}

pub fn tours_by_astar(inputs: &Inputs) -> CaseResult {
    tours(inputs, Solver::AStar)
}

pub fn tours_by_cabs(inputs: &Inputs) -> CaseResult {
    tours(inputs, Solver::Cabs)
}

pub fn six_knapsacks(
    inputs: &Inputs,
) -> Result<
    Vec<impl SearchProblem<Action: Copy + Default, Cost = Reward<u64>> + Sync>,
    Box<dyn Error>,
> {
    let mut problems = Vec::new();
    for (kind, count) in [1, 2, 3].into_iter().flat_map(|kind| [(kind, 200), (kind, 1000)]) {
        let text = text(inputs, &format!("knapPI_{kind}_{count}_1000_1"))?;
        let (items, capacity) = knapsack::read::read(&text)?;
        problems.push(knapsack::model::knapsack(items, capacity));
    }
    Ok(problems)
}

fn knapsacks(inputs: &Inputs, solver: Solver) -> CaseResult {
    against_rpid(inputs, &six_knapsacks(inputs)?, (AStar, solver), |Reward(value)| {
        value.cast_signed()
    })
}

pub fn knapsacks_against_astar(inputs: &Inputs) -> CaseResult {
    knapsacks(inputs, Solver::AStar)
}

pub fn knapsacks_against_cabs(inputs: &Inputs) -> CaseResult {
    knapsacks(inputs, Solver::Cabs)
}

pub fn longest_by_hand(trails: &[longest_path::Trails], at: u8, passed: u64, length: u32) -> u32 {
    if usize::from(at) == trails.len() - 1 {
        return length;
    }
    let mut longest = 0;
    for &(next, step) in &trails[usize::from(at)] {
        if passed >> next & 1 == 0 {
            longest = longest.max(longest_by_hand(trails, next, passed | 1 << next, length + step));
        }
    }
    longest
}

fn longest(inputs: &Inputs, table: Option<usize>) -> CaseResult {
    let trails = longest_path::square(6);
    let ours = || {
        let walk = longest_path::walk(&trails);
        match table {
            Some(states) => our_solution(&walk, BranchAndBound.with_table(states)),
            None => our_solution(&walk, BranchAndBound),
        }
        .map(|walk| walk.reward())
    };
    Ok(Measurement::take(inputs.schedule, ours, || Some(longest_by_hand(&trails, 0, 1, 0))))
}

pub fn longest_without_table(inputs: &Inputs) -> CaseResult {
    longest(inputs, Some(0))
}

pub fn longest_by_default(inputs: &Inputs) -> CaseResult {
    longest(inputs, None)
}
