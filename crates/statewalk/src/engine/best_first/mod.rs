//! The one best-first loop.

mod order;
mod ways;

pub(crate) use order::{Order, first_goal};

use super::{Omissions, gather};
use crate::cost::rounding::{excess, is_float, rounding_error};
use crate::problem::{checked_estimate, live_starts};
use crate::search::{Meter, Retrace, Watch};
use crate::storage::{Candidates, Id, OpenList, Probe, Store};
use crate::{Cost, Error, Halt, Limits, RunResult, SearchProblem, StateIndex, Stop};

const CLOSED: u32 = 1 << 31;
const NO_PARENT: Id = !CLOSED;

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
struct Node<C> {
    cost: C,
    /// The parent's id, and `CLOSED` once the state is expanded at this cost.
    link: u32,
}

const _: () = assert!(size_of::<Node<u32>>() == 8);

/// Room is reserved for several expansions at once.
const SPARE_ROOM: usize = 60;

/// One state's successors, each with the cost of its step, and their keys in the store.
struct Batch<S, C> {
    successors: Candidates<S, C>,
    keys: Vec<u32>,
}

pub(crate) struct BestFirst<P: SearchProblem, I, O> {
    /// A reference, or a view that is as small.
    problem: P,
    order: O,
    store: Store<P, I>,
    nodes: Vec<Node<P::Cost>>,
    /// For float costs, the exact cost of each state's path less the rounded one in its node.
    errors: Vec<f64>,
    /// Each state's number of steps, kept only under a depth limit or a width.
    depths: Option<Vec<u32>>,
    /// Under a width, how many states were expanded at each depth.
    widths: Vec<usize>,
    /// Ways that cannot end below this cost are dropped.
    pub ceiling: Option<P::Cost>,
    open: OpenList<P::Cost>,
    batch: Option<Batch<P::State, P::Cost>>,
    /// How many more ways every table and queue can take.
    room: usize,
    started: bool,
    /// A state that left the queue just before a stop.
    interrupted: Option<Id>,
    /// The solution to the latest goal, while it is being rebuilt.
    retrace: Option<Retrace<P>>,
    pub omissions: Omissions<P::Cost>,
}

pub(crate) fn best_first<'p, P: SearchProblem, O: Order>(
    problem: &'p P,
    limits: &Limits,
    order: O,
) -> BestFirst<&'p P, impl StateIndex<P::State> + use<'p, P, O>, O> {
    BestFirst::new(problem, problem.index(), limits, order)
}

impl<P: SearchProblem + Copy, I: StateIndex<P::State>, O: Order> BestFirst<P, I, O> {
    pub fn new(problem: P, index: Option<I>, limits: &Limits, order: O) -> Self {
        Self {
            problem,
            order,
            store: Store::new(problem, index, limits),
            nodes: Vec::new(),
            errors: Vec::new(),
            depths: limits.depth.or(order.width()).map(|_| Vec::new()),
            widths: Vec::new(),
            ceiling: None,
            batch: None,
            open: OpenList::new(),
            room: 0,
            started: false,
            interrupted: None,
            retrace: None,
            omissions: Omissions::new(limits),
        }
    }

    /// Whether `errors` is kept. On float costs, paths of equal cost round differently, and
    /// reopening a state for that alone would multiply the work. Only a heuristic closes states early.
    fn tracks_rounding() -> bool {
        O::INFORMED && O::REOPENS && is_float::<P::Cost>()
    }

    /// The solution to the next goal that is below the ceiling.
    pub fn next_solution(&mut self, watch: &mut Watch<'_, P::State>) -> RunResult<P> {
        loop {
            if let Some(retrace) = &mut self.retrace {
                let solution = retrace.resume(&self.problem, &mut watch.meter)?;
                self.retrace = None;
                return Ok(Some(solution));
            }
            let Some(goal) = self.next_goal(watch)? else { return Ok(None) };
            if self.ceiling.is_none_or(|ceiling| self.cost(goal) < ceiling) {
                self.retrace = Some(Retrace::backwards(&self.problem, self.ancestry(goal))?);
            }
            watch.meter.pulse()?;
        }
    }

    /// Expands states until a goal leaves the queue, or `None` once the queue is empty.
    pub fn next_goal(&mut self, watch: &mut Watch<'_, P::State>) -> Result<Option<Id>, Halt> {
        while let Some(id) = self.expand_until(watch, |problem, state| problem.is_goal(state))? {
            self.nodes[id as usize].link |= CLOSED;
            // An ancestor that was reopened since may have lengthened the way here.
            if self.depths.is_none() || self.ancestry(id).count() - 1 <= self.omissions.depth_limit
            {
                return Ok(Some(id));
            }
            self.omissions.note_too_deep(Cost::ZERO);
        }
        Ok(None)
    }

    /// The state that is next to be expanded, goal or not.
    pub fn peek(&mut self, watch: &mut Watch<'_, P::State>) -> Result<Option<Id>, Halt> {
        self.start(&mut watch.meter)?;
        while self.interrupted.is_none_or(|id| self.nodes[id as usize].link & CLOSED != 0) {
            self.interrupted = self.open.pop();
            if self.interrupted.is_none() {
                break;
            }
            watch.meter.pulse()?;
        }
        Ok(self.interrupted)
    }

    /// Closes the state that `peek` gave without expanding it.
    pub fn skip(&mut self, id: Id) {
        self.nodes[id as usize].link |= CLOSED;
    }

    /// Expands the state that `peek` gave.
    pub fn step(&mut self, id: Id, watch: &mut Watch<'_, P::State>) -> Result<(), Halt> {
        let mut batch = self.take_batch();
        let result = self.expand(id, &mut batch, watch);
        self.batch = Some(batch);
        result.map(drop)
    }

    fn take_batch(&mut self) -> Batch<P::State, P::Cost> {
        self.batch
            .take()
            .unwrap_or_else(|| Batch { successors: Candidates::new(), keys: Vec::new() })
    }

    /// Expands states until one for which `halts` holds leaves the queue.
    #[inline(always)]
    fn expand_until(
        &mut self,
        watch: &mut Watch<'_, P::State>,
        mut halts: impl FnMut(&P, &P::State) -> bool,
    ) -> Result<Option<Id>, Halt> {
        self.start(&mut watch.meter)?;
        let mut batch = self.take_batch();
        let result = loop {
            let Some(id) = self.interrupted.take().or_else(|| self.open.pop()) else {
                break Ok(None);
            };
            // A state is queued again whenever it improves; the entries left behind find it closed.
            if self.nodes[id as usize].link & CLOSED == 0 {
                if halts(&self.problem, self.state(id)) {
                    break Ok(Some(id));
                }
                match self.expand(id, &mut batch, watch) {
                    Ok(true) => continue,
                    Ok(false) => {}
                    Err(halt) => {
                        self.interrupted = Some(id);
                        break Err(halt);
                    }
                }
            }
            if let Err(stop) = watch.meter.pulse() {
                break Err(stop.into());
            }
        };
        self.batch = Some(batch);
        result
    }

    fn start(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        if self.started {
            return Ok(());
        }
        let starts: Vec<_> = live_starts(&self.problem).collect();
        self.reserve(starts.len(), meter)?;
        for start in starts {
            meter.generated += 1;
            self.relax(self.store.key(&start), start, (P::Cost::ZERO, 0.0), NO_PARENT, meter)?;
        }
        meter.note_stored(self.store.len());
        (self.started, self.room) = (true, 0);
        Ok(())
    }

    #[inline(never)]
    fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        // Growing by doubling would make the allocator return and refetch pages on every query.
        if let Some(size) = self.store.dense_size().filter(|_| self.nodes.len() > 1 << 11) {
            let likely = size.min(1 << 16).saturating_sub(self.nodes.len());
            if meter.memory.afford(4 * likely * size_of::<(P::State, Node<P::Cost>)>()).is_ok() {
                self.store.reserve(likely, meter)?;
                meter.memory.reserve(&mut self.nodes, likely)?;
            }
        }
        self.store.reserve(additional, meter)?;
        meter.memory.reserve(&mut self.nodes, additional)?;
        if Self::tracks_rounding() {
            meter.memory.reserve(&mut self.errors, additional)?;
        }
        if let Some(depths) = &mut self.depths {
            meter.memory.reserve(depths, additional)?;
        }
        self.open.reserve(additional, meter)?;
        self.room = additional;
        Ok(())
    }

    #[inline(always)]
    fn expand(
        &mut self,
        id: Id,
        Batch { successors, keys }: &mut Batch<P::State, P::Cost>,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<bool, Halt> {
        if (self.depths.is_some() || self.ceiling.is_some()) && self.drops(id)? {
            self.nodes[id as usize].link |= CLOSED;
            return Ok(false);
        }
        let (problem, store) = (&self.problem, &self.store);
        let (state, cost) = (&store.states()[id as usize], self.nodes[id as usize].cost);
        watch.allowance(|trace| trace(state))?;
        let (nodes, meter) = (&self.nodes[..], &mut watch.meter);
        let mut generated = 0;
        successors.refill(
            problem,
            meter,
            #[inline(always)]
            |batch| match store.dense_lookup() {
                // A lookup is so cheap here that the states known to be as near are dropped at
                // once.
                Some(id_of) => gather(
                    problem,
                    state,
                    #[inline(always)]
                    |counts, next, step| {
                        if counts {
                            generated += 1;
                            let improves = |known: &Node<P::Cost>| {
                                cost.checked_add(step).is_some_and(|cost| cost < known.cost)
                            };
                            if nodes.get(id_of(&next) as usize).is_none_or(improves) {
                                batch.push_if(true, next, step);
                            }
                        }
                    },
                ),
                None => gather(
                    problem,
                    state,
                    #[inline(always)]
                    |counts, next, step| {
                        generated += u64::from(counts);
                        batch.push_if(counts, next, step);
                    },
                ),
            },
        )??;
        let count = successors.as_slice().len();
        if count > self.room || meter.memory.afford(0).is_err() {
            self.reserve(count + SPARE_ROOM, meter)?;
        }
        self.room -= count;
        if let Some(depths) = self.depths.as_ref().filter(|_| self.order.width().is_some()) {
            self.widths[depths[id as usize] as usize] += 1;
        }
        self.nodes[id as usize].link |= CLOSED;
        meter.expanded += 1;
        meter.generated += generated;
        if self.store.dense_lookup().is_none() {
            keys.clear();
            keys.extend(successors.as_slice().iter().map(|(next, _)| self.store.key(next)));
        }
        let mut keys = keys.iter().copied();
        successors.try_drain(
            #[inline(always)]
            |next, step| self.follow(id, cost, keys.next().unwrap_or(0), next, step, meter),
        )?;
        meter.note_stored(self.store.len());
        Ok(true)
    }

    /// Whether the ceiling, the depth limit or the width keeps `id` from being expanded.
    #[inline(never)]
    fn drops(&mut self, id: Id) -> Result<bool, Error> {
        if let Some(ceiling) = self.ceiling
            && self.total(id)? >= ceiling
        {
            return Ok(true);
        }
        let Some(depth) = self.depths.as_ref().map(|depths| depths[id as usize] as usize) else {
            return Ok(false);
        };
        if depth >= self.omissions.depth_limit {
            self.omissions.note_too_deep(self.total(id)?);
            return Ok(true);
        }
        let Some(width) = self.order.width() else { return Ok(false) };
        self.widths.resize(self.widths.len().max(depth + 1), 0);
        self.omissions.discarded |= self.widths[depth] >= width;
        Ok(self.widths[depth] >= width)
    }

    #[inline(always)]
    fn follow(
        &mut self,
        from: Id,
        cost: P::Cost,
        key: u32,
        next: P::State,
        step: P::Cost,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        if let Some(sum) = cost.checked_add(step) {
            let error = match Self::tracks_rounding() {
                true => self.errors[from as usize] + rounding_error(cost, step, sum),
                false => 0.0,
            };
            self.relax(key, next, (sum, error), from, meter)?;
        } else if let Probe::Vacant(_) = self.store.probe(key, &next)? {
            self.omissions.add_step(cost, step);
        }
        Ok(())
    }

    #[inline(always)]
    fn estimate(&self, state: &P::State) -> Result<P::Cost, Error> {
        if O::INFORMED {
            checked_estimate(self.problem.heuristic(state))
        } else {
            Ok(P::Cost::ZERO)
        }
    }

    /// Records and queues a way to `state`, unless one as cheap is known.
    #[inline(always)]
    fn relax(
        &mut self,
        key: u32,
        state: P::State,
        (cost, error): (P::Cost, f64),
        parent: Id,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let probe = self.store.probe(key, &state)?;
        if let Probe::Found(id) = probe {
            let known = self.nodes[id as usize];
            let is_only_rounding = || {
                Self::tracks_rounding()
                    && excess((cost, error), (known.cost, self.errors[id as usize])) >= 0.0
            };
            let improves = cost < known.cost
                && (known.link & CLOSED == 0 || O::REOPENS && !is_only_rounding());
            if !improves {
                return Ok(());
            }
        }
        let estimate = self.estimate(&state)?;
        let Some(total) = self.omissions.add_estimate(cost, estimate) else { return Ok(()) };
        let node = Node { cost, link: parent };
        let id = match probe {
            Probe::Found(id) => {
                self.nodes[id as usize] = node;
                id
            }
            Probe::Vacant(place) => {
                self.nodes.push(node);
                self.store.insert(place, key, state, meter)
            }
        };
        if Self::tracks_rounding() {
            self.errors.resize(self.nodes.len(), 0.0);
            self.errors[id as usize] = error;
        }
        if let Some(depths) = &mut self.depths {
            depths.resize(self.nodes.len(), 0);
            depths[id as usize] = depths.get(parent as usize).map_or(0, |depth| depth + 1);
        }
        let (priority, tie) = self.order.rank(cost, estimate, total);
        self.open.push(priority, tie, id, meter);
        Ok(())
    }
}
