//! The loop itself.

use std::mem::needs_drop;

use super::cursor::Cursor;
use super::memory::{Arrival, Memory};
use super::sprint::{SPRINT_DEPTH, Sprint, Stride};
use super::{Measure, Paths, Shuffler, Tally};
use crate::engine::Omissions;
use crate::problem::{Validating, checked_estimate};
use crate::search::{Meter, Watch};
use crate::storage::{Intake, WIDE};
use crate::{
    Cost, Error, Halt, Limits, SearchProblem, SolutionOf, StateIndex, Stop, cost, start_states,
};

/// A place in the search tree.
#[derive(Clone, Copy)]
pub(super) struct Place<V> {
    /// The measure of the path to here.
    pub measure: V,
    /// The same plus the estimate of the rest.
    pub total: V,
    pub depth: u32,
    /// Its position among its siblings.
    pub ordinal: u32,
}

/// A state on the current path.
#[derive(Clone, Copy, Default)]
struct Level {
    ordinal: u32,
    /// How many steps it offered.
    offered: u32,
    /// The memory owned by those steps and by the steps of all shallower levels.
    heap_bytes: usize,
}

pub(super) struct Descent<'p, P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>, I> {
    problem: &'p P,
    cursor: K,
    memory: Option<Memory<'p, P, I, M::Value>>,
    starts: Vec<P::State>,
    next_start: usize,
    first_pass: bool,
    /// The steps yet to be tried, the next on top.
    pending: Vec<(K::Step, Place<M::Value>)>,
    /// By depth; those past the current depth are stale.
    levels: Vec<Level>,
    /// The goal last found.
    goal: Place<M::Value>,
    /// The current position, if a stop came between reaching it and expanding it.
    unexpanded: Option<Place<M::Value>>,
    tally: Tally<M::Value>,
    heap_bytes: usize,
    trail: Vec<Stride<K::Step>>,
    shuffler: Option<Shuffler>,
    /// Whether some state had too many steps for a sprint, which does not count their memory.
    is_wide: bool,
}

impl<'p, P, M, K, I> Descent<'p, P, M, K, I>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P>,
    I: StateIndex<P::State>,
{
    pub fn new(
        problem: &'p P,
        cursor: K,
        memory: Option<Memory<'p, P, I, M::Value>>,
        limits: &Limits,
    ) -> Self {
        let mut starts = start_states(problem);
        starts.retain(|start| !problem.is_dead_end(start));
        Self {
            problem,
            cursor,
            memory,
            starts,
            next_start: 0,
            first_pass: true,
            pending: Vec::new(),
            levels: Vec::new(),
            goal: Place { measure: Cost::ZERO, total: Cost::ZERO, depth: 0, ordinal: 0 },
            unexpanded: None,
            tally: Tally { bound: None, least_excess: None, omissions: Omissions::new(limits) },
            heap_bytes: 0,
            trail: Vec::new(),
            shuffler: None,
            is_wide: false,
        }
    }

    /// Moves to the next place in depth-first order.
    #[inline(always)]
    fn advance(&mut self, meter: &mut Meter) -> Result<Option<Place<M::Value>>, Halt> {
        if let Some(memory) = &mut self.memory {
            memory.reserve(meter)?;
        }
        let Some((step, place)) = self.pending.pop() else { return Ok(self.next_root(meter)?) };
        self.cursor.take(place.depth as usize - 1, step);
        Ok(Some(place))
    }

    #[cold]
    fn next_root(&mut self, meter: &mut Meter) -> Result<Option<Place<M::Value>>, Error> {
        while let Some(start) = self.starts.get(self.next_start) {
            self.next_start += 1;
            meter.generated += u64::from(self.first_pass);
            meter.note_stored(1);
            let estimate = if M::INFORMED { self.problem.heuristic(start) } else { Cost::ZERO };
            let (measure, estimate) = (Cost::ZERO, M::estimate(checked_estimate(estimate)?));
            if let Some(total) = self.tally.omissions.add_estimate(measure, estimate) {
                self.cursor.restart(start)?;
                return Ok(Some(Place { measure, total, depth: 0, ordinal: 0 }));
            }
        }
        Ok(None)
    }

    /// Whether the place just reached is to be searched.
    #[inline(always)]
    fn admits(&mut self, place: Place<M::Value>, meter: &mut Meter) -> Result<bool, Error> {
        let within_bound = self.tally.covers(place.total, M::STRICT);
        if let Some(memory) = &mut self.memory {
            let arrival = Arrival {
                depth: place.depth as usize,
                measure: place.measure,
                within_bound,
                afresh: M::FICKLE,
            };
            if !self.cursor.with_state(|state| memory.admits(state, arrival, meter))? {
                return Ok(false);
            }
            meter.note_stored(memory.len());
        }
        if !within_bound {
            cost::lower(&mut self.tally.least_excess, place.total);
        }
        Ok(within_bound)
    }

    /// Makes room to go so many `steps` deeper than `depth`.
    #[inline(always)]
    fn reserve(&mut self, depth: usize, steps: usize, meter: &mut Meter) -> Result<(), Stop> {
        if let Some(missing) =
            (depth + steps + 1).checked_sub(self.levels.len()).filter(|&missing| missing > 0)
        {
            if depth + steps >= u32::MAX as usize {
                return Err(Stop::OutOfMemory);
            }
            meter.memory.reserve(&mut self.levels, missing)?;
            self.levels.resize(depth + steps + 1, Level::default());
        }
        meter.note_stored(depth + 1);
        self.cursor.reserve(steps, meter)
    }

    /// Expands the current position, and in a sprint many below it. Returns false if the sprint
    /// was abandoned, which leaves the position unexpanded.
    #[inline(always)]
    fn descend(
        &mut self,
        from: Place<M::Value>,
        may_sprint: bool,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<bool, Halt> {
        let allowance = watch.allowance(|trace| self.cursor.with_state(trace))?;
        let sprints = may_sprint
            && self.cursor.can_sprint()
            && self.memory.is_none()
            && self.shuffler.is_none()
            && watch.meter.limits.depth.is_none()
            && watch.expansion.is_none()
            // The start goes first, and shows whether the problem is wide from the outset.
            && from.depth > 0
            && !self.is_wide;
        if self.shuffler.as_ref().is_some_and(|shuffler| watch.meter.expanded >= shuffler.until) {
            return Err(Stop::Incomplete.into());
        }
        self.reserve(
            from.depth as usize,
            if sprints { SPRINT_DEPTH } else { 1 },
            &mut watch.meter,
        )?;
        let base = self.pending.len();
        if !sprints {
            self.expand(from, &mut watch.meter).inspect_err(|_| self.pending.truncate(base))?;
        } else if !self.sprint(from, allowance, watch)? {
            self.is_wide = true;
            return Ok(false);
        }
        if let Some(shuffler) = &mut self.shuffler {
            shuffler.stir(&mut self.pending[base..], |one, other| {
                std::mem::swap(&mut one.0, &mut other.0);
            });
        }
        self.pending[base..].reverse();
        Ok(true)
    }

    fn sprint(
        &mut self,
        from: Place<M::Value>,
        allowance: u64,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<bool, Halt> {
        let (depth, base, capacity) =
            (from.depth as usize, self.pending.len(), self.pending.capacity());
        watch.meter.memory.afford(0)?;
        let mut granted = allowance;
        let mut renew = || {
            watch.meter.expanded += granted;
            // The loop meets the same stop at its next check.
            granted = watch.allowance(|_| ()).unwrap_or(0);
            granted
        };
        let mut sprint = Sprint {
            depth_cap: (depth + SPRINT_DEPTH) as u32,
            tally: &mut self.tally,
            allowance,
            renew: &mut renew,
            generated: 0,
            deepest: 0,
            untried: &mut self.pending,
            untried_cap: base + WIDE,
            trail: &mut self.trail,
            checks: Validating::new(()),
        };
        let offered = self.cursor.sprint::<M>(&mut sprint, from).unwrap_or(0);
        let Sprint { allowance, generated, deepest, checks, .. } = sprint;
        let meter = &mut watch.meter;
        meter.expanded += granted - allowance;
        meter.generated += generated;
        meter.note_stored(deepest as usize + 1);
        meter
            .memory
            .charge((self.pending.capacity() - capacity) * size_of::<(K::Step, Place<M::Value>)>());
        checks.finish()?;
        if self.pending.len() >= base + WIDE {
            self.pending.truncate(base);
            self.trail.clear();
            return Ok(false);
        }
        self.levels[depth] = Level { ordinal: from.ordinal, offered, heap_bytes: 0 };
        for (depth, (step, ordinal, offered)) in (depth..).zip(self.trail.drain(..).rev()) {
            self.cursor.take(depth, step);
            self.levels[depth + 1] = Level { ordinal, offered, heap_bytes: 0 };
        }
        Ok(true)
    }

    /// Puts the steps from the current position on the stack.
    #[inline(always)]
    fn expand(&mut self, from: Place<M::Value>, meter: &mut Meter) -> Result<(), Halt> {
        let (depth, base) = (from.depth as usize, self.pending.len());
        let above = || depth.checked_sub(1).map_or(0, |above| self.levels[above].heap_bytes);
        let above = if needs_drop::<K::Step>() { above() } else { 0 };
        let (mut offered, mut invalid, mut intake) = (0, None, Intake::new(meter));
        self.cursor.steps(M::INFORMED, |step, cost, estimate| {
            let ordinal = offered;
            offered += 1;
            if !cost::is_valid(estimate) {
                return invalid = Some(estimate);
            }
            let (added, estimate) = (M::step(cost, ordinal), M::estimate(estimate));
            // With a memory, a step past the bound may be no loss, which shows only once it is
            // taken.
            if let Some((measure, total)) = match self.memory {
                Some(_) => self.tally.extend(from.measure, added, estimate),
                None => self.tally.admit(from.measure, added, estimate, M::STRICT),
            } {
                let place = Place { measure, total, depth: from.depth + 1, ordinal };
                intake.push(&mut self.pending, (step, place), |(step, _)| {
                    K::heap_bytes(self.problem, step)
                });
            }
        })?;
        if let Some(estimate) = invalid {
            return Err(Error::invalid_estimate(estimate).into());
        }
        self.is_wide |= offered as usize >= WIDE;
        intake.finish::<K::Step>(offered as usize)?;
        meter.expanded += 1;
        meter.generated += u64::from(offered);
        let mut level = Level { ordinal: from.ordinal, offered, heap_bytes: 0 };
        if needs_drop::<K::Step>() {
            let owned =
                self.pending[base..].iter().map(|(step, _)| K::heap_bytes(self.problem, step));
            level.heap_bytes = above + owned.sum::<usize>();
            meter.memory.recharge(&mut self.heap_bytes, level.heap_bytes);
        }
        self.levels[depth] = level;
        Ok(())
    }
}

impl<P, M, K, I> Paths<P, M::Value> for Descent<'_, P, M, K, I>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    K: Cursor<P>,
    I: StateIndex<P::State>,
{
    fn next_shared_goal(
        &mut self,
        watch: &mut Watch<'_, P::State>,
        split: u32,
        claim: &dyn Fn(Vec<u32>, &mut Meter) -> Result<bool, Stop>,
    ) -> Result<bool, Halt> {
        let (mut unexpanded, mut has_moved) = (self.unexpanded.take(), false);
        loop {
            match unexpanded.take() {
                Some(place) => match self.descend(place, place.depth >= split, watch) {
                    Ok(true) => {}
                    Ok(false) => {
                        unexpanded = Some(place);
                        continue;
                    }
                    Err(halt) => {
                        self.unexpanded = Some(place);
                        return Err(halt);
                    }
                },
                None if std::mem::replace(&mut has_moved, true) => watch.meter.pulse()?,
                None => {}
            }
            let Some(place) = self.advance(&mut watch.meter)? else { return Ok(false) };
            if !self.admits(place, &mut watch.meter)? {
                continue;
            }
            let is_goal = self.cursor.is_goal();
            if split > 0 && (place.depth == split || is_goal && place.depth < split) {
                let above =
                    self.levels.iter().take(place.depth as usize).map(|level| level.ordinal);
                if !claim(
                    [self.next_start as u32]
                        .into_iter()
                        .chain(above)
                        .chain([place.ordinal])
                        .collect(),
                    &mut watch.meter,
                )? {
                    continue;
                }
            }
            if is_goal {
                self.goal = place;
                if let Some(level) = self.levels.get_mut(place.depth as usize) {
                    level.ordinal = place.ordinal;
                }
                watch.meter.note_stored(place.depth as usize + 1);
                return Ok(true);
            }
            if self.cursor.is_dead_end() {
                continue;
            }
            if place.depth as usize >= self.tally.omissions.depth_limit {
                self.tally.omissions.note_too_deep(place.total);
                continue;
            }
            unexpanded = Some(place);
        }
    }

    fn solution(&self) -> Result<SolutionOf<P>, Error> {
        self.cursor.solution()
    }

    fn measure(&self) -> M::Value {
        self.goal.measure
    }

    fn untried(&self) -> u64 {
        let levels = self.levels.windows(2).take(self.goal.depth as usize);
        levels.map(|pair| u64::from(pair[0].offered - pair[1].ordinal - 1)).sum()
    }

    fn set_bound(&mut self, bound: M::Value) {
        self.tally.bound = Some(bound);
    }

    fn take_excess(&mut self) -> Option<M::Value> {
        self.tally.least_excess.take()
    }

    fn restart(&mut self, shuffler: Option<Shuffler>) {
        self.first_pass &= self.next_start == 0;
        (self.next_start, self.unexpanded, self.shuffler) = (0, None, shuffler);
        self.pending.clear();
        if let Some(memory) = &mut self.memory {
            memory.next_pass();
        }
    }

    fn omissions(&self) -> &Omissions<M::Value> {
        &self.tally.omissions
    }
}
