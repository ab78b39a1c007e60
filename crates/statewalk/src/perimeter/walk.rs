//! Walking back from the goals, without storing states.

use crate::engine::depth_first::{
    CostUpToThreshold, DepthFirst, DuplicateDetection, Event, StateCursor,
};
use crate::limits::Tracker;
use crate::problem::perimeter::Level;
use crate::problem::{Reversed, for_each_action};
use crate::{Backward, Cost, Error, Halt, Limits, SearchProblem, Walker};

/// The number of states that are entered together. Only in a tight loop do many cache misses overlap.
const BATCH: usize = 1024;
/// How many states ahead of the one being written an entry is prefetched.
const LEAD: usize = 48;

/// Enters states into a level.
pub(super) struct Writer<'l> {
    level: &'l Level,
    pending: Vec<(usize, u8)>,
    pub walked: u64,
    pub filled: u64,
}

impl<'l> Writer<'l> {
    pub fn new(level: &'l Level, filled: u64) -> Self {
        Self { level, pending: Vec::with_capacity(BATCH), walked: 0, filled }
    }

    #[inline(always)]
    fn enter(&mut self, state: &impl std::hash::Hash, cost: u8) {
        self.pending.push((self.level.place(state), cost));
        if self.pending.len() == BATCH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.walked += self.pending.len() as u64;
        for (at, &(place, cost)) in self.pending.iter().enumerate() {
            if let Some(ahead) = self.pending.get(at + LEAD) {
                self.level.prefetch(ahead.0);
            }
            self.filled += u64::from(self.level.enter(place, cost));
        }
        self.pending.clear();
    }
}

/// Enters every state that reaches a goal for `depth` or less. `costs` are the whole ones.
pub(super) fn walk<P: SearchProblem>(
    problem: &P,
    (depth, costs): (u8, &[P::Cost]),
    writer: &mut Writer<'_>,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<(), Halt> {
    let walked = match by_walker(problem, depth, writer, tracker) {
        Ok(false) => by_predecessors(problem, (depth, costs), writer, tracker),
        done => done.map(drop),
    };
    writer.flush();
    walked
}

/// The fast path. Returns false unless the problem is reversible, has a walker that can be copied,
/// and all its steps cost one.
fn by_walker<P: SearchProblem>(
    problem: &P,
    depth: u8,
    writer: &mut Writer<'_>,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<bool, Halt> {
    let Some(backward) = problem.backward().filter(Backward::is_reversible) else {
        return Ok(false);
    };
    for goal in backward.goals() {
        writer.enter(&goal, 0);
        let Some(walker) = problem.walker(goal) else { return Ok(false) };
        let suits = match depth {
            0 => has_no_small_step(&walker, None),
            _ => descend(&walker, None, (1, depth), writer, tracker)?,
        };
        if !suits {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Beyond the last states entered, every other must cost at least one more. For a walker whose steps
/// plainly all cost one, this compiles to next to nothing.
#[inline(always)]
fn has_no_small_step<A, S, C: Cost>(walker: &impl Walker<A, S, C>, last: Option<&A>) -> bool {
    let mut has_none = true;
    for_each_action(walker, (last, true), |_, step| has_none &= step >= C::ONE).is_ok() && has_none
}

/// Enters the children of `walker` at `cost`, and their descendants up to `depth`.
fn descend<A, S: std::hash::Hash, C: Cost>(
    walker: &impl Walker<A, S, C>,
    last: Option<&A>,
    (cost, depth): (u8, u8),
    writer: &mut Writer<'_>,
    tracker: &mut Tracker<'_, S>,
) -> Result<bool, Halt> {
    tracker.allowance(|trace| trace(&walker.state()))?;
    tracker.meter.expanded += 1;
    let (mut suits, mut halt) = (true, None);
    for_each_action(
        walker,
        (last, true),
        #[inline(always)]
        |action, step| match walker.snapshot().filter(|_| suits && step == C::ONE) {
            Some(mut child) => {
                child.apply(&action);
                writer.enter(&child.state(), cost);
                tracker.meter.generated += 1;
                if cost < depth {
                    match descend(&child, Some(&action), (cost + 1, depth), writer, tracker) {
                        Ok(below) => suits = below,
                        Err(cause) => (suits, halt) = (false, Some(cause)),
                    }
                } else {
                    suits = has_no_small_step(&child, Some(&action));
                }
            }
            None => suits = false,
        },
    )?;
    halt.map_or(Ok(suits), Err)
}

/// One pass of the depth-first loop, whose transposition table cuts most repeats.
fn by_predecessors<P: SearchProblem>(
    problem: &P,
    (depth, costs): (u8, &[P::Cost]),
    writer: &mut Writer<'_>,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<(), Halt> {
    let Some(reversed) = Reversed::new(problem, false) else { return Ok(()) };
    let (cursor, duplicates) = (StateCursor::new(&reversed), DuplicateDetection::TableUnlessWalker);
    let mut search = DepthFirst::<_, CostUpToThreshold, _>::new(
        &reversed,
        cursor,
        duplicates,
        &Limits::default(),
    );
    let (last, held) = (costs[usize::from(depth)], tracker.meter.memory.held());
    search.threshold.current = Some(last);
    search.pause.after_expanded = Some(0);
    let ended = loop {
        match search.resume(tracker) {
            Ok(Event::Paused) => {
                let cost = costs[1..].partition_point(|&whole| whole <= search.current.g);
                search.with_state(|state| writer.enter(state, cost as u8));
            }
            other => break other,
        }
    };
    tracker.meter.release_to(held);
    ended?;
    if search.threshold.next.is_some_and(|next| next < costs[usize::from(depth) + 1]) {
        return Err(Error::Needs("whole costs, for a perimeter table".to_owned()).into());
    }
    Ok(())
}
