//! The loop itself.

use std::mem::needs_drop;

use super::cursor::Cursor;
use super::memory::{Arrival, Memory};
use super::{Measure, Paths};
use crate::engine::Omissions;
use crate::problem::checked_estimate;
use crate::search::{Meter, Watch};
use crate::{
    Cost, Error, Halt, Limits, SearchProblem, SolutionOf, StateIndex, Stop, cost, start_states,
};

/// Room kept on the stack for the steps of one state. More than that are counted afterwards.
const HEADROOM: usize = 32;

/// A place in the search tree.
#[derive(Clone, Copy)]
struct Place<V> {
    /// The measure of the path to here.
    measure: V,
    /// The same plus the estimate of the rest.
    total: V,
    depth: u32,
    /// Its position among its siblings.
    ordinal: u32,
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
    bound: Option<M::Value>,
    least_excess: Option<M::Value>,
    heap_bytes: usize,
    omissions: Omissions<M::Value>,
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
            bound: None,
            least_excess: None,
            heap_bytes: 0,
            omissions: Omissions::new(limits),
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
            if let Some(total) = self.omissions.add_estimate(measure, estimate) {
                self.cursor.restart(start)?;
                return Ok(Some(Place { measure, total, depth: 0, ordinal: 0 }));
            }
        }
        Ok(None)
    }

    /// Whether the place just reached is to be searched.
    #[inline(always)]
    fn admits(&mut self, place: Place<M::Value>, meter: &mut Meter) -> Result<bool, Error> {
        let within_bound = self.bound.is_none_or(|bound| place.total <= bound);
        if let Some(memory) = &mut self.memory {
            let arrival =
                Arrival { depth: place.depth as usize, measure: place.measure, within_bound };
            if !self.cursor.with_state(|state| memory.admits(state, arrival, meter))? {
                return Ok(false);
            }
            meter.note_stored(memory.len());
        }
        if !within_bound {
            cost::lower(&mut self.least_excess, place.total);
        }
        Ok(within_bound)
    }

    #[inline(always)]
    fn reserve(&mut self, depth: usize, meter: &mut Meter) -> Result<(), Stop> {
        if depth + 1 >= self.levels.len() {
            self.add_level(meter)?;
        }
        if needs_drop::<K::Step>() {
            meter.afford(0)?;
        }
        self.cursor.reserve(meter)?;
        meter.reserve(&mut self.pending, HEADROOM)
    }

    #[cold]
    fn add_level(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.levels.len() >= u32::MAX as usize {
            return Err(Stop::OutOfMemory);
        }
        meter.reserve(&mut self.levels, 2)?;
        self.levels.resize(self.levels.len().max(1) + 1, Level::default());
        meter.note_stored(self.levels.len() - 1);
        Ok(())
    }

    /// Puts the steps from the current position on the stack.
    #[inline(always)]
    fn expand(
        &mut self,
        from: Place<M::Value>,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<(), Halt> {
        let depth = from.depth as usize;
        watch.allowance(|trace| self.cursor.with_state(trace))?;
        let meter = &mut watch.meter;
        self.reserve(depth, meter)?;
        let (base, capacity) = (self.pending.len(), self.pending.capacity());
        // With a memory, a step past the bound may be no loss, which shows only once it is taken.
        let bound = self.bound.filter(|_| self.memory.is_none());
        let (mut offered, mut invalid) = (0, None);
        self.cursor.steps(M::INFORMED, |step, cost, estimate| {
            let ordinal = offered;
            offered += 1;
            if !cost::is_valid(estimate) {
                invalid = Some(estimate);
            } else if let Some(measure) =
                self.omissions.add_step(from.measure, M::step(cost, ordinal))
                && let Some(total) = self.omissions.add_estimate(measure, M::estimate(estimate))
            {
                if bound.is_none_or(|bound| total <= bound) {
                    self.pending
                        .push((step, Place { measure, total, depth: from.depth + 1, ordinal }));
                } else {
                    cost::lower(&mut self.least_excess, total);
                }
            }
        })?;
        if let Some(estimate) = invalid {
            return Err(Error::invalid_estimate(estimate).into());
        }
        self.pending[base..].reverse();
        meter.expanded += 1;
        meter.generated += u64::from(offered);
        if self.pending.capacity() != capacity {
            meter.charge(
                (self.pending.capacity() - capacity) * size_of::<(K::Step, Place<M::Value>)>(),
            );
        }
        let mut level = Level { ordinal: from.ordinal, offered, heap_bytes: 0 };
        if needs_drop::<K::Step>() {
            let owned =
                self.pending[base..].iter().map(|(step, _)| K::heap_bytes(self.problem, step));
            let above = depth.checked_sub(1).map_or(0, |above| self.levels[above].heap_bytes);
            level.heap_bytes = above + owned.sum::<usize>();
            meter.settle(&mut self.heap_bytes, level.heap_bytes);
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
    fn next_goal(&mut self, watch: &mut Watch<'_, P::State>) -> Result<bool, Halt> {
        let mut unexpanded = self.unexpanded.take();
        loop {
            if let Some(place) = unexpanded.take()
                && let Err(halt) = self.expand(place, watch)
            {
                self.unexpanded = Some(place);
                return Err(halt);
            }
            let Some(place) = self.advance(&mut watch.meter)? else { return Ok(false) };
            if !self.admits(place, &mut watch.meter)? {
                continue;
            }
            if self.cursor.is_goal() {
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
            if place.depth as usize >= self.omissions.depth_limit {
                self.omissions.note_too_deep(place.total);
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
        self.bound = Some(bound);
    }

    fn deepen(&mut self) -> bool {
        let Some(bound) = self.least_excess.take() else { return false };
        (self.bound, self.next_start, self.first_pass) = (Some(bound), 0, false);
        if let Some(memory) = &mut self.memory {
            memory.next_pass();
        }
        true
    }

    fn omissions(&self) -> &Omissions<M::Value> {
        &self.omissions
    }
}
