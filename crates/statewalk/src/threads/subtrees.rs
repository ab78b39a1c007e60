//! A pass of depth-first search on several threads.
//!
//! Every worker runs the ordinary loop over the top of the tree. The loop pauses at the split
//! depth, and the worker searches the subtree there only if no other has claimed it. There are
//! hundreds of subtrees for each worker, so none idles long. Below that depth they share only the
//! threshold, which falls with each better solution.

use std::sync::Mutex;

use super::pool::{Pool, Worker, locked};
use super::splitting::split_depth;
use crate::engine::depth_first::{Cursor, DepthFirst, Event, Measure, StateCursor, walker_cursor};
use crate::limits::{Meter, Tracker, WORTH_SHARING};
use crate::search::{AtGoal, SharedPass};
use crate::{Cost, Halt, Monitor, SearchProblem, SolutionOf, Stop, cost};

/// For each thread there are as many subtrees as it has expanded states in a moment, within this range. Every
/// worker expands the top of the tree, so slow successors call for few.
const SUBTREES_PER_THREAD: (u128, u128) = (32, 512);
/// A claim's entry in its set, with its share of the spare room and the allocator's overhead.
const CLAIM_BYTES: usize = 96;

/// Goes on with `pass` until all its subtrees are searched, or a goal has ended it.
pub(super) fn perform<P, M>(
    pool: &Pool,
    problem: &P,
    pass: &mut SharedPass<P, M::Value>,
    monitor: &mut Monitor<'_, P>,
) -> Result<(), Halt>
where
    P: SearchProblem<State: Send, Action: Send, Cost: Send> + Sync,
    M: Measure<P::Cost, Value: Send>,
{
    let meter = &monitor.tracker.meter;
    let in_a_moment = u128::from(meter.expanded) * WORTH_SHARING.as_nanos()
        / meter.clock.elapsed().as_nanos().max(1);
    let subtrees =
        in_a_moment.clamp(SUBTREES_PER_THREAD.0, SUBTREES_PER_THREAD.1) as usize * pool.threads();
    let depth =
        pass.depth.map_or_else(|| split_depth(problem, subtrees, &mut monitor.tracker), Ok)?;
    pass.depth = Some(depth);
    let (duplicates, at_goal, pass) = (pass.duplicates, pass.at_goal, Mutex::new(pass));
    let work = |worker: &mut Worker<'_, P::State>| {
        let limits = worker.tracker.meter.limits.clone();
        let walked = Cursor::if_present(walker_cursor(problem), |cursor| {
            search_subtrees::<P, M>(
                DepthFirst::new(problem, cursor, duplicates, &limits),
                &pass,
                worker,
            )
        });
        walked.unwrap_or_else(|| {
            let search = DepthFirst::new(problem, StateCursor::new(problem), duplicates, &limits);
            search_subtrees::<P, M>(search, &pass, worker)
        })
    };
    let mut tracker = std::mem::replace(&mut monitor.tracker, Tracker::new(Meter::idle()));
    let mut offer = || {
        let is_better =
            |best: &&(_, SolutionOf<P>)| M::STRICT && monitor.is_improvement(best.1.cost());
        let best = locked(&pass).best.as_ref().filter(is_better).map(|best| best.1.clone());
        best.into_iter().for_each(|best| monitor.report_improvement(best));
    };
    let ended = loop {
        match pool.run_each(&mut tracker, &work, &mut offer) {
            // One worker ran out of expansions just before another gave some back. A count has already added
            // the goals of the subtree that was under way, so it cannot go on.
            Err(Halt::Stopped(Stop::NodeLimit(_)))
                if tracker.meter.nodes_left() > 0 && at_goal != AtGoal::Count => {}
            ended => break ended,
        }
    };
    offer();
    monitor.tracker = tracker;
    if is_decided(&locked(&pass)) { Ok(()) } else { ended }
}

/// Whether a goal has ended the pass.
fn is_decided<P: SearchProblem, V: Cost>(pass: &SharedPass<P, V>) -> bool {
    pass.best.as_ref().is_some_and(|&(g, _)| match pass.at_goal {
        AtGoal::Improve(bound) => bound.is_some_and(|bound| g <= bound),
        _ => true,
    })
}

/// One worker's part of the pass.
#[inline(never)]
fn search_subtrees<P: SearchProblem, M: Measure<P::Cost>>(
    mut search: DepthFirst<'_, P, M, impl Cursor<P>>,
    pass: &Mutex<&mut SharedPass<P, M::Value>>,
    worker: &mut Worker<'_, P::State>,
) -> Result<(), Halt> {
    if M::STRICT {
        search.prepare_to_optimise(&worker.tracker.meter.limits);
    }
    search.pause.at_depth = locked(pass).depth;
    let (at_goal, mut goals, mut under_way) = (locked(pass).at_goal, 0, None);
    let (spare_goals, depth) =
        (if at_goal == AtGoal::Count { u64::MAX } else { 0 }, search.pause.at_depth.unwrap_or(0));
    let mut work = || loop {
        let event = worker.persist(|tracker| {
            if at_goal != AtGoal::Count {
                search.threshold.current = locked(pass).threshold;
            }
            search.resume_counting(spare_goals, &mut goals, tracker)
        })?;
        // Every worker meets a goal above the split depth, and only one may count it.
        let needs_claim = search.current.depth == depth
            || search.current.depth < depth && at_goal == AtGoal::Count;
        if event == Event::Exhausted {
            under_way = None;
            return Ok(());
        } else if needs_claim {
            let positions = Vec::from_iter(search.positions());
            let is_free = locked(pass).claims.insert(positions.clone());
            under_way = is_free.then_some(positions);
            if !is_free {
                search.skip();
                continue;
            }
            worker.tracker.meter.memory.claim(CLAIM_BYTES + 4 * depth as usize)?;
        }
        if event == Event::Goal && at_goal == AtGoal::Count {
            goals += 1;
        } else if event == Event::Goal {
            let g = search.current.g;
            let is_better =
                |pass: &SharedPass<P, M::Value>| pass.best.as_ref().is_none_or(|best| g < best.0);
            let solution = is_better(&locked(pass)).then(|| search.solution()).transpose()?;
            let mut pass = locked(pass);
            if let Some(solution) = solution.filter(|_| is_better(&pass)) {
                pass.best = Some((g, solution));
                cost::lower(&mut pass.threshold, g);
            }
            if is_decided(&pass) {
                worker.abort_all();
                return Ok(());
            }
        }
    };
    let (ended, mut pass): (Result<(), Halt>, _) = (work(), locked(pass));
    // A count must not search a subtree twice.
    under_way
        .filter(|_| at_goal != AtGoal::Count)
        .inspect(|positions| _ = pass.claims.remove(positions));
    search.threshold.next.inspect(|&next| cost::lower(&mut pass.next, next));
    pass.cutoffs.absorb(&search.threshold.cutoffs, Cost::ZERO);
    pass.goals += goals;
    ended
}
