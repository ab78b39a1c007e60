//! Depth-first search across the processes. Each searches its own [`Part`] of the tree, and between slices of that
//! work they exchange their counts and solutions.
//!
//! A solution travels as the position of each step among the successors, so states need no encoding.

use std::io::ErrorKind;
use std::time::Duration;

use statewalk::{
    Cost, Error, Guarantee, Halt, Monitor, Part, PartKind, SearchProblem, Solution, SolutionOf,
    Stats, Stop, for_each_successor, space_identity, start_states,
};

use crate::link::{Link, ROUND_TIME, Round, garbled};
use crate::{Cluster, io_error, status};

/// The slices double from this up to `ROUND_TIME`, so that a quick search ends soon.
const FIRST_SLICE: Duration = Duration::from_millis(1);

/// The fields of a status: whether the sender has more to do, its count, and whether it has left paths unsearched.
const IS_BUSY: usize = status::OWN;
const COUNT: usize = status::OWN + 1;
const IS_CUT: usize = status::OWN + 2;

/// What the processes found.
pub struct Subtrees<P: SearchProblem> {
    pub count: u64,
    /// The best solution. It is the answer only if there is no halt.
    pub solution: Option<SolutionOf<P>>,
    pub halt: Option<Halt>,
    pub total: Stats,
}

/// A number that tells this problem, with its goals, from another.
pub fn identity<P: SearchProblem>(problem: &P) -> Result<u64, Error> {
    Ok(Part::fingerprint(problem)? ^ space_identity(problem).unwrap_or(0))
}

pub fn search<P: SearchProblem>(
    cluster: &Cluster,
    problem: &P,
    kind: PartKind,
    monitor: &mut Monitor<'_, P>,
) -> Result<Subtrees<P>, Error> {
    if P::Cost::LEAST.is_some() {
        return Err(Error::Needs("costs, not rewards, to run on several machines".to_owned()));
    }
    let mut found = Subtrees { count: 0, solution: None, halt: None, total: Stats::default() };
    let task = format!("{kind:?} within {:?}", monitor.limits().depth);
    match Link::open(cluster, &task, identity(problem)?, monitor) {
        Ok(mut link) => {
            found.halt = take_part(problem, kind, &mut link, &mut found, monitor).err();
            found.total = link.total;
        }
        Err(halt) => found.halt = Some(halt),
    }
    Ok(found)
}

fn take_part<P: SearchProblem>(
    problem: &P,
    kind: PartKind,
    link: &mut Link,
    found: &mut Subtrees<P>,
    monitor: &mut Monitor<'_, P>,
) -> Result<(), Halt> {
    let depth = agree_on_depth(problem, link, monitor)?;
    let mut part =
        Part::new(problem, kind, [link.number as u32, link.processes as u32, depth], monitor)?;
    let (mut slice, mut is_busy) = (FIRST_SLICE, true);
    // A depth limit or an overflow ends only this part, since another may have a solution.
    let (mut cutoff, mut is_uncertain) = (None, false);
    loop {
        let (mut halt, mut route) = (None, Vec::new());
        if is_busy {
            match part.work(slice, monitor) {
                Ok(is_done) => is_busy = !is_done,
                Err(
                    ended @ (Halt::Stopped(Stop::DepthLimit(_))
                    | Halt::Failed(Error::CostOverflow { .. })),
                ) => {
                    is_busy = false;
                    cutoff = Some(ended);
                }
                Err(ended) => halt = Some(ended),
            }
        }
        if let Some(solution) = part.solution.take() {
            is_uncertain = solution.guarantee() != Guarantee::Cheapest;
            route = route_of(problem, &solution)
                .map_err(|error| halt = Some(error))
                .unwrap_or_default();
        }
        let best = found.solution.as_ref().map(Solution::cost);
        let cannot_beat = best.zip(part.bound).is_some_and(|(best, bound)| bound >= best);
        is_busy &= !cannot_beat;
        let is_cut = is_uncertain || cutoff.is_some() && !cannot_beat;
        let fields = [is_busy.into(), part.count, is_cut.into()].map(Some);
        let Round { messages, halt } = link.round(halt, fields, &mut |_| route.clone(), monitor);
        if messages.is_empty() {
            return halt.map_or(Ok(()), Err);
        }
        found.count = status::sum(&messages, COUNT).unwrap_or(found.count);
        let mut has_news = false;
        for message in messages.iter().filter(|message| !message.payload.is_empty()) {
            let solution = follow(problem, &message.payload)?;
            if found.solution.as_ref().is_none_or(|best| solution.cost() < best.cost()) {
                found.solution = Some(solution);
                has_news = true;
            }
        }
        let is_first_enough = kind == PartKind::Backtracking && found.solution.is_some();
        // After news, one more round tells whether any cutoff matters.
        if !is_first_enough
            && halt.is_none()
            && (has_news || status::sum(&messages, IS_BUSY) != Some(0))
        {
            slice = if has_news { FIRST_SLICE } else { ROUND_TIME.min(2 * slice) };
            continue;
        }
        link.close(monitor);
        let is_cut = status::sum(&messages, IS_CUT) != Some(0);
        return match (halt, found.solution.take()) {
            (Some(halt), solution) if !is_first_enough => {
                found.solution = solution;
                Err(halt)
            }
            (_, Some(solution)) => {
                let guarantee = if is_cut { Guarantee::Nothing } else { Guarantee::Cheapest };
                found.solution = Some(if is_first_enough {
                    solution
                } else {
                    solution.with_guarantee_if_admissible(problem, guarantee)
                });
                Ok(())
            }
            (_, None) if is_cut => {
                Err(cutoff.unwrap_or_else(|| cut_elsewhere(monitor.limits().depth)))
            }
            (_, None) => Ok(()),
        };
    }
}

fn cut_elsewhere(depth_limit: Option<usize>) -> Halt {
    let overflow =
        || io_error(ErrorKind::Other, "a cost overflowed in another process".to_owned()).into();
    depth_limit.map_or_else(overflow, |limit| Stop::DepthLimit(limit).into())
}

/// The limits of each process may let it look to another depth, so all take the least.
fn agree_on_depth<P: SearchProblem>(
    problem: &P,
    link: &mut Link,
    monitor: &mut Monitor<'_, P>,
) -> Result<u32, Halt> {
    let own = Part::depth(problem, link.processes, monitor);
    let fields = [own.ok().map(u64::from), None, None];
    let Round { messages, halt } =
        link.round(own.err().map(Halt::from), fields, &mut |_| Vec::new(), monitor);
    if halt.is_some() && !messages.is_empty() {
        link.close(monitor);
    }
    halt.map_or(Ok(()), Err)?;
    let least = messages.iter().map(|message| status::field(message, status::OWN)).min().flatten();
    least.map(|depth| depth as u32).ok_or_else(garbled)
}

/// The position of the start, and of each step among its siblings, in four bytes each.
fn route_of<P: SearchProblem>(problem: &P, solution: &SolutionOf<P>) -> Result<Vec<u8>, Halt> {
    let (mut here, mut route) = (solution.start().clone(), Vec::new());
    let start =
        start_states(problem).iter().position(|start| *start == here).ok_or_else(garbled)?;
    route.extend((start as u32).to_le_bytes());
    for (there, &paid) in solution.states(problem).skip(1).zip(solution.step_costs()) {
        let (mut position, mut taken) = (0_u32, None);
        for_each_successor(problem, &here, |_, next, cost| {
            taken = taken.or((cost == paid && next == there).then_some(position));
            position += 1;
        })?;
        route.extend(taken.ok_or_else(garbled)?.to_le_bytes());
        here = there;
    }
    Ok(route)
}

fn follow<P: SearchProblem>(problem: &P, route: &[u8]) -> Result<SolutionOf<P>, Halt> {
    let mut positions = route.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes) as usize);
    let start = positions
        .next()
        .and_then(|position| start_states(problem).into_iter().nth(position))
        .ok_or_else(garbled)?;
    let mut steps = Vec::<(P::Action, P::State, P::Cost)>::new();
    for position in positions {
        let mut siblings = Vec::new();
        let here = steps.last().map_or(&start, |step| &step.1);
        for_each_successor(problem, here, |action, next, cost| {
            siblings.push((action, next, cost))
        })?;
        steps.push(siblings.into_iter().nth(position).ok_or_else(garbled)?);
    }
    let solution = Solution::from_steps(start, steps)?;
    if problem.is_goal(solution.goal()) { Ok(solution) } else { Err(garbled()) }
}
