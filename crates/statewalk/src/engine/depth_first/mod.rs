//! One pass of depth-first search under a threshold. `strategies/deepening.rs` raises the threshold
//! between passes, which makes it IDA* or iterative deepening. Branch and bound lowers it.
//!
//! The loop in [`DepthFirst::resume`] keeps the untried steps on a stack of its own, so depth costs
//! no call stack and a stop loses nothing. Three parts vary:
//!
//! - the [`Measure`] says what g and h count: cost or steps;
//! - the [`Cursor`] is the current path: a list of states, or the problem's walker;
//! - [`DuplicateDetection`] says what goes into the transposition table, if there is one.
//!
//! Three fast paths search whole subtrees by recursion, where `may_recurse` allows it: `recursion.rs`
//! for a walker that can be copied and has no table, `in_place_recursion.rs` for a closure that changes
//! its state, and `state_recursion.rs` for branch and bound on light states. All find the same goals
//! as the loop.
//!
//! **Invariant.** Depths never fall from the bottom of the stack to its top, and each step on it
//! leaves a state that is on the current path.

mod control;
mod cursor;
mod hand_over;
mod in_place_recursion;
mod kept_path;
mod measure;
mod optimising;
mod recursion;
mod shuffler;
mod state_cursor;
mod state_recursion;
mod threshold;
mod transposition_table;
mod walker_cursor;

use std::mem::needs_drop;

pub(crate) use cursor::Cursor;
use kept_path::KeptPath;
pub(crate) use measure::{CostBelowThreshold, CostUpToThreshold, Measure, Steps};
pub(crate) use shuffler::Shuffler;
pub(crate) use state_cursor::StateCursor;
use threshold::{Node, Threshold};
pub(crate) use transposition_table::DuplicateDetection;
use transposition_table::TranspositionTable;
pub(crate) use walker_cursor::walker_cursor;

use super::DistinctStarts;
use crate::limits::{Intake, Meter, Tracker, WIDE};
use crate::problem::{checked_estimate, is_light};
use crate::{Cost, Error, Halt, SearchProblem, Stop, cost};

/// Why the loop returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    /// The cursor is at a goal within the threshold.
    Goal,
    /// The cursor is at a state that the [`Pause`] names. The next call expands it.
    Paused,
    /// The pass is over.
    Exhausted,
}

/// When the loop returns before it expands a state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pause {
    /// At each state of this depth. Threads share out the subtrees there.
    pub at_depth: Option<u32>,
    /// Once this many states are expanded. A search with restarts begins again then.
    pub after_expanded: Option<u64>,
}

/// An expanded state on the current path.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Its position among its siblings, and the number of its own successors.
    position: u32,
    successors: u32,
    /// The memory owned by the successors of this level and of all above it.
    heap_bytes: usize,
}

pub(crate) struct DepthFirst<'p, P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> {
    pub problem: &'p P,
    pub duplicates: DuplicateDetection,
    pub threshold: Threshold<M::Value>,
    pub pause: Pause,
    /// Varies the order of successors, whose steps must then all have the same measure.
    pub shuffler: Option<Shuffler>,
    cursor: K,
    table: Option<TranspositionTable<'p, P, M::Value>>,
    /// `None` once they are all in `starts`.
    unread_starts: Option<Box<DistinctStarts<P::State, P::Cost>>>,
    starts: Vec<P::State>,
    next_start: usize,
    is_first_pass: bool,
    /// The untried steps, each with the node that it leads to. The next is on top.
    stack: Vec<(K::Step, Node<M::Value>)>,
    /// By depth. Those deeper than the current node are stale.
    levels: Vec<Level>,
    /// The node at which the cursor stands, and what is still to be done with it.
    pub current: Node<M::Value>,
    due: Due,
    /// What is charged for the memory that the states on the path and the stack own.
    heap_bytes: usize,
    /// Whether some state did not suit the recursive fast path, as by having too many successors.
    needs_loop: bool,
    kept: KeptPath<P::State, K::Step>,
    /// How many more goals a recursion may count and pass, without returning them.
    spare_goals: u64,
    /// The depth from which the path is next looked through for a cycle that should not be there.
    next_cycle_check: u32,
}

#[derive(Clone, Copy)]
enum Due {
    Expansion,
    /// The node is a goal, and with rewards a path may go on from there.
    PassingGoal,
    /// The node is not expanded. A long run of such nodes takes time too, so each counts toward the
    /// next check of the clock.
    Pulse,
    Nothing,
}

impl<'p, P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> DepthFirst<'p, P, M, K> {
    /// Goes on with the pass until the next event.
    #[inline(never)]
    pub fn resume(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<Event, Halt> {
        loop {
            match self.due {
                Due::Expansion => self.expand(tracker)?,
                Due::Pulse => {
                    self.due = Due::Nothing;
                    tracker.meter.pulse()?;
                }
                Due::PassingGoal => {
                    self.schedule_expansion();
                    continue;
                }
                Due::Nothing => {}
            }
            let Some(node) = self.advance(&mut tracker.meter)? else { return Ok(Event::Exhausted) };
            self.current = node;
            self.due = Due::Pulse;
            if !self.enter(node, &mut tracker.meter)? {
                continue;
            }
            if self.cursor.is_goal() && self.threshold.admits_goal(node.g) {
                tracker.meter.note_stored(node.depth as usize + 1);
                if cost::maximises::<P::Cost>() {
                    self.due = Due::PassingGoal;
                }
                return Ok(Event::Goal);
            }
            if !self.schedule_expansion() {
                continue;
            }
            let Pause { at_depth, after_expanded } = self.pause;
            if at_depth == Some(node.depth)
                || after_expanded.is_some_and(|most| tracker.meter.expanded >= most)
            {
                return Ok(Event::Paused);
            }
        }
    }

    /// Sets `due` to `Expansion` and returns true, unless the current node is a dead end or too deep.
    #[inline(always)]
    fn schedule_expansion(&mut self) -> bool {
        self.due = Due::Pulse;
        if self.cursor.is_dead_end() {
            return false;
        }
        if self.current.depth as usize >= self.threshold.cutoffs.depth_limit {
            self.threshold.cutoffs.note_too_deep(self.current.f);
            return false;
        }
        self.due = Due::Expansion;
        true
    }

    /// Takes the next untried step, backtracking as far as that needs, or else goes to the next
    /// start.
    #[inline(always)]
    fn advance(&mut self, meter: &mut Meter) -> Result<Option<Node<M::Value>>, Halt> {
        self.restart_if_unsound();
        if let Some(table) = &mut self.table {
            table.reserve(meter)?;
        }
        let Some((step, node)) = self.stack.pop() else { return self.next_root(meter) };
        debug_assert!(self.stack.last().is_none_or(|(_, below)| below.depth <= node.depth));
        self.kept.shared = self.kept.shared.min(node.depth - 1);
        self.cursor.take(node.depth as usize - 1, step);
        Ok(Some(node))
    }

    /// Records `node` in the table. Returns false if it is a duplicate, or its f is over the
    /// threshold.
    #[inline(always)]
    fn enter(&mut self, node: Node<M::Value>, meter: &mut Meter) -> Result<bool, Error> {
        let is_within = self.threshold.covers::<P::Cost, M>(node.f);
        if let Some(table) = &mut self.table {
            // A walker may step into a dead end, which must not prune other states.
            if table.fronts().is_some() && self.cursor.is_dead_end()
                || !self.cursor.with_state(|state| table.visit(state, node, is_within, meter))?
            {
                return Ok(false);
            }
            meter.note_stored(table.len());
        }
        if !is_within {
            cost::lower(&mut self.threshold.next, node.f);
        }
        Ok(is_within)
    }

    /// Puts the steps from the current node on the stack. After a stop, nothing has changed.
    #[inline(always)]
    fn expand(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<(), Halt> {
        tracker.allowance_at_depth(|trace| {
            self.cursor.with_state(trace);
            Some(self.current.depth as usize)
        })?;
        if const { P::IS_IN_PLACE } && self.current.depth >= self.next_cycle_check {
            self.check_for_cycle()?;
        }
        let base = self.stack.len();
        let mut has_recursed = false;
        // As a constant, so that only the searches that can recurse compile it.
        if const { K::HAS_WALKER || M::STRICT || P::IS_IN_PLACE } && self.may_recurse(tracker) {
            has_recursed = self.recurse(tracker)?;
            if !has_recursed {
                // The abandoned recursion has used up the allowance.
                tracker.allowance(|_| ())?;
            }
        }
        if !has_recursed {
            self.reserve(1, &mut tracker.meter)?;
            self.push_successors(&mut tracker.meter).inspect_err(|_| self.stack.truncate(base))?;
        }
        if let Some(shuffler) = &mut self.shuffler {
            shuffler.shuffle(&mut self.stack[base..]);
        }
        self.stack[base..].reverse();
        self.due = Due::Nothing;
        Ok(())
    }

    #[inline(always)]
    fn push_successors(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let Self { problem, cursor, threshold, table, stack, needs_loop, current: parent, .. } =
            self;
        let (depth, base) = (parent.depth as usize, stack.len());
        cursor.prepare_steps(meter)?;
        let (mut successors, mut invalid, mut intake) = (0, None, Intake::new(meter));
        cursor.steps(M::INFORMED, M::SKIPS_REPEATS && table.is_none(), |step, cost, h| {
            let position = successors;
            successors += 1;
            // The recursion's test for cycles is wrong once a step loses reward.
            *needs_loop |= cost::maximises::<P::Cost>() && cost > Cost::ZERO && table.is_some();
            if !cost::is_valid(h) {
                invalid = Some(h);
                return;
            }
            // Keeping closed states off the stack makes `Dfs` a sixth faster in a maze.
            if const { !M::INFORMED && is_light::<P::State>() }
                && let Some(state) = K::end_of(&step)
                && table.as_ref().is_some_and(|table| table.has_closed(state))
            {
                return;
            }
            // A duplicate must not set the next threshold. So with a table, a successor whose f
            // would lower `threshold.next` goes on the stack too, and `enter` first checks the
            // table.
            if let Some((g, f)) = threshold.extend::<_, M>(parent.g, (cost, position), h)
                && (table.is_some() && !M::STRICT && threshold.next.is_none_or(|next| f < next)
                    || threshold.covers_or_note::<P::Cost, M>(f))
            {
                if let Some(fronts) = table.as_mut().and_then(TranspositionTable::fronts) {
                    fronts.ties.note_step(parent.g, g);
                }
                let node = Node { g, f, depth: parent.depth + 1, position };
                intake.push(stack, (step, node), |(step, _)| K::heap_bytes(problem, step));
            }
        })?;
        if let Some(h) = invalid {
            return Err(Error::invalid_estimate(h).into());
        }
        self.needs_loop |= successors as usize >= WIDE;
        intake.finish::<K::Step>(successors as usize)?;
        meter.expanded += 1;
        meter.generated += u64::from(successors);
        let mut level = Level { position: parent.position, successors, heap_bytes: 0 };
        if needs_drop::<K::Step>() {
            let owned = stack[base..].iter().map(|(step, _)| K::heap_bytes(problem, step));
            let above = depth.checked_sub(1).map_or(0, |above| self.levels[above].heap_bytes);
            level.heap_bytes = above + owned.sum::<usize>();
            meter.memory.recharge(&mut self.heap_bytes, level.heap_bytes);
        }
        self.levels[depth] = level;
        Ok(())
    }

    /// Makes room for the path to grow by `steps`.
    #[inline(always)]
    fn reserve(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (depth, known) = (self.current.depth as usize, self.levels.len());
        if depth + steps >= known {
            u32::try_from(depth + steps + 1).map_err(|_| Stop::OutOfMemory)?;
            meter.memory.reserve(&mut self.levels, depth + steps + 1 - known)?;
            self.levels.resize(depth + steps + 1, Level::default());
        }
        meter.note_stored(depth + 1);
        self.cursor.reserve(steps, meter)
    }

    #[cold]
    fn next_root(&mut self, meter: &mut Meter) -> Result<Option<Node<M::Value>>, Halt> {
        if let Some(unread) = &mut self.unread_starts {
            self.starts = unread.collect(self.problem, meter)?;
            self.unread_starts = None;
        }
        if self.is_first_pass && self.next_start == 0 {
            // The list of starts, the cursor and a walker's `state` each hold a copy of a start.
            let owned = self.starts.first().map_or(0, |start| self.problem.heap_bytes(start));
            meter.memory.claim(3 * owned + self.cursor.walker_bytes())?;
        }
        while let Some(start) = self.starts.get(self.next_start) {
            self.next_start += 1;
            if self.problem.is_dead_end(start) {
                meter.pulse()?;
                continue;
            }
            meter.generated += u64::from(self.is_first_pass);
            meter.note_stored(1);
            let h = if M::INFORMED { self.problem.heuristic(start) } else { Cost::ZERO };
            if let Some(f) =
                self.threshold.cutoffs.add_estimate(Cost::ZERO, M::h(checked_estimate(h)?))
            {
                self.kept.shared = 0;
                self.cursor.restart(start)?;
                return Ok(Some(Node { f, position: self.next_start as u32, ..Node::ROOT }));
            }
        }
        Ok(None)
    }
}
