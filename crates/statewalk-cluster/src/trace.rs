//! Follows the parents of a goal back across the processes, one round a step.

use statewalk::{
    Halt, Monitor, SearchProblem, Solution, SolutionOf, for_each_successor, start_states,
};

use crate::link::{Link, Round, garbled};
use crate::shard::Shard;
use crate::status;

/// The id of a start's parent.
pub const NO_PARENT: u32 = u32::MAX;

/// Where a state is stored.
#[derive(Clone, Copy)]
pub struct Place {
    pub process: u32,
    pub id: u32,
}

/// The encoded states from a start to the goal at `place`. Every process gets them.
pub fn path_to<P: SearchProblem>(
    mut place: Place,
    shard: &Shard,
    link: &mut Link,
    monitor: &mut Monitor<'_, P>,
) -> Result<Vec<Vec<u8>>, Halt> {
    let mut path = Vec::new();
    while place.id != NO_PARENT {
        let parents = shard.parents.as_ref().filter(|_| place.process as usize == link.number);
        let parent = parents.and_then(|parents| parents.get(place.id as usize));
        let fields = [
            parent.map(|parent| parent.process.into()),
            parent.map(|parent| parent.id.into()),
            None,
        ];
        let mut state = |_| parent.map_or(Vec::new(), |_| shard.get(place.id as usize).to_vec());
        let Round { mut messages, halt } = link.round(None, fields, &mut state, monitor);
        halt.map_or(Ok(()), Err)?;
        let message = messages.get_mut(place.process as usize).ok_or_else(garbled)?;
        let field = |number| {
            status::field(message, status::OWN + number)
                .map(|field| field as u32)
                .ok_or_else(garbled)
        };
        place = Place { process: field(0)?, id: field(1)? };
        path.push(std::mem::take(&mut message.payload));
    }
    path.reverse();
    Ok(path)
}

/// The solution through real states whose canonical forms are `path`, by the cheapest step to each.
pub fn solution_along<P: SearchProblem>(
    problem: &P,
    path: &[P::State],
) -> Result<SolutionOf<P>, Halt> {
    let fits = |real: &P::State, stored: &P::State| {
        problem.canonical(real).as_ref().unwrap_or(real) == stored
    };
    let start = start_states(problem)
        .into_iter()
        .find(|start| fits(start, &path[0]))
        .ok_or_else(garbled)?;
    let mut steps = Vec::<(P::Action, P::State, P::Cost)>::new();
    for stored in &path[1..] {
        let mut cheapest = None::<(P::Action, P::State, P::Cost)>;
        for_each_successor(
            problem,
            steps.last().map_or(&start, |step| &step.1),
            |action, next, cost| {
                if cheapest.as_ref().is_none_or(|best| cost < best.2) && fits(&next, stored) {
                    cheapest = Some((action, next, cost));
                }
            },
        )?;
        steps.push(cheapest.ok_or_else(garbled)?);
    }
    let solution = Solution::from_steps(start, steps)?;
    if problem.is_goal(solution.goal()) { Ok(solution) } else { Err(garbled()) }
}
