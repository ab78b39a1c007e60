//! The one best-first loop.

use super::{Omissions, gather};
use crate::problem::{checked_estimate, live_starts};
use crate::search::{Meter, Watch};
use crate::storage::{Candidates, Id, OpenList, Probe, Store};
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Run, SearchProblem, Solution, SolutionOf, StateIndex,
    Stop,
};

/// What distinguishes one best-first strategy from another.
pub(crate) trait Order: Copy + 'static {
    /// Whether the heuristic is asked at all.
    const INFORMED: bool = true;
    /// Whether a state is searched again when a cheaper way to it appears.
    const REOPENS: bool = true;

    /// A state's priority and tie-breaker, lowest first. `total` is `cost + estimate`.
    fn rank<C: Cost>(self, cost: C, estimate: C, total: C) -> (C, C);

    /// What holds for the first goal taken from the queue.
    fn guarantee(self) -> Guarantee;
}

/// Searches in this order for the first goal.
pub(crate) fn first_goal<'p, P: SearchProblem, O: Order>(
    problem: &'p P,
    limits: &Limits,
    order: O,
) -> Run<'p, P> {
    let mut search = best_first(problem, limits, order);
    Box::new(move |monitor| {
        let watch = &mut monitor.watch;
        let Some(goal) = search.next_goal(watch)? else { return search.omissions.conclude() };
        let solution = search.solution(goal)?;
        let beatable = search.omissions.might_beat(solution.cost());
        Ok(Some(match order.guarantee() {
            Guarantee::Nothing => solution,
            _ if beatable => solution,
            guarantee if O::INFORMED => solution.guaranteeing_by_heuristic(problem, guarantee),
            guarantee => solution.guaranteeing(guarantee),
        }))
    })
}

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

/// How many additions' worth of rounding a way to a closed state must beat to reopen it.
const REOPEN_MARGIN: usize = 8;

/// Room is reserved for several expansions at once.
const SPARE_ROOM: usize = 60;

/// One state's successors, each with the cost of its step, and their keys in the store.
struct Batch<S, C> {
    successors: Candidates<S, C>,
    keys: Vec<u32>,
}

pub(crate) struct BestFirst<'p, P: SearchProblem, I, O> {
    problem: &'p P,
    order: O,
    store: Store<'p, P, I>,
    nodes: Vec<Node<P::Cost>>,
    /// Each state's number of steps, kept only under a depth limit.
    depths: Option<Vec<u32>>,
    open: OpenList<P::Cost>,
    /// How many more ways every table and queue can take.
    room: usize,
    started: bool,
    /// A state that left the queue just before a stop.
    interrupted: Option<Id>,
    pub omissions: Omissions<P::Cost>,
}

pub(crate) fn best_first<'p, P: SearchProblem, O: Order>(
    problem: &'p P,
    limits: &Limits,
    order: O,
) -> BestFirst<'p, P, impl StateIndex<P::State> + use<'p, P, O>, O> {
    BestFirst {
        problem,
        order,
        store: Store::new(problem, problem.index(), limits),
        nodes: Vec::new(),
        depths: limits.depth.map(|_| Vec::new()),
        open: OpenList::new(),
        room: 0,
        started: false,
        interrupted: None,
        omissions: Omissions::new(limits),
    }
}

impl<P: SearchProblem, I: StateIndex<P::State>, O: Order> BestFirst<'_, P, I, O> {
    /// Expands states until a goal leaves the queue, or `None` once the queue is empty.
    pub fn next_goal(&mut self, watch: &mut Watch<'_, P::State>) -> Result<Option<Id>, Halt> {
        if !self.started {
            self.store_starts(&mut watch.meter)?;
        }
        let mut batch = Batch { successors: Candidates::new(), keys: Vec::new() };
        while let Some(id) = self.interrupted.take().or_else(|| self.open.pop()) {
            // A state is queued again whenever it improves; the entries left behind find it closed.
            if self.nodes[id as usize].link & CLOSED != 0 {
                continue;
            }
            if self.problem.is_goal(&self.store.states()[id as usize]) {
                self.nodes[id as usize].link |= CLOSED;
                // An ancestor that was reopened since may have lengthened the way here.
                if self.depths.is_some()
                    && self.ancestry(id).count() - 1 > self.omissions.depth_limit
                {
                    self.omissions.note_too_deep(Cost::ZERO);
                    continue;
                }
                return Ok(Some(id));
            }
            if let Err(halt) = self.expand(id, &mut batch, watch) {
                self.interrupted = Some(id);
                return Err(halt);
            }
        }
        Ok(None)
    }

    fn store_starts(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let starts: Vec<_> = live_starts(self.problem).collect();
        self.reserve(starts.len(), meter)?;
        for start in starts {
            meter.generated += 1;
            self.relax(self.store.key(&start), start, P::Cost::ZERO, NO_PARENT, meter)?;
        }
        meter.note_stored(self.store.len());
        (self.started, self.room) = (true, 0);
        Ok(())
    }

    #[inline(never)]
    fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.store.reserve(additional, meter)?;
        meter.reserve(&mut self.nodes, additional)?;
        if let Some(depths) = &mut self.depths {
            meter.reserve(depths, additional)?;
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
    ) -> Result<(), Halt> {
        let (problem, store) = (self.problem, &self.store);
        let (state, cost) = (&store.states()[id as usize], self.nodes[id as usize].cost);
        if let Some(depths) = &self.depths
            && depths[id as usize] as usize >= self.omissions.depth_limit
        {
            let total = cost.checked_add(self.estimate(state)?);
            self.omissions.note_too_deep(total.unwrap_or(cost));
            self.nodes[id as usize].link |= CLOSED;
            return Ok(());
        }
        watch.allowance(|trace| trace(state))?;
        let (nodes, meter) = (&self.nodes[..], &mut watch.meter);
        let mut generated = 0;
        successors.refill(
            #[inline(always)]
            |batch| match store.dense_lookup() {
                // A lookup is so cheap here that the states known to be as near are dropped at once.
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
        )?;
        let count = successors.as_slice().len();
        if count > self.room || meter.afford(0).is_err() {
            self.reserve(count + SPARE_ROOM, meter)?;
        }
        self.room -= count;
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
        Ok(())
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
        if let Some(cost) = cost.checked_add(step) {
            self.relax(key, next, cost, from, meter)?;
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
        cost: P::Cost,
        parent: Id,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let probe = self.store.probe(key, &state)?;
        if let Probe::Found(id) = probe {
            let known = self.nodes[id as usize];
            let improves = cost < known.cost
                && (known.link & CLOSED == 0
                    || O::REOPENS && cost.is_clearly_below(known.cost, REOPEN_MARGIN));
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
        if let Some(depths) = &mut self.depths {
            depths.resize(self.nodes.len(), 0);
            depths[id as usize] = depths.get(parent as usize).map_or(0, |depth| depth + 1);
        }
        let (priority, tie) = self.order.rank(cost, estimate, total);
        self.open.push(priority, tie, id, meter);
        Ok(())
    }

    /// The states from `id` back to a start.
    fn ancestry(&self, id: Id) -> impl Iterator<Item = &P::State> {
        let parent =
            |&id: &Id| Some(self.nodes[id as usize].link & !CLOSED).filter(|&id| id != NO_PARENT);
        std::iter::successors(Some(id), parent).map(|id| &self.store.states()[id as usize])
    }

    /// Every state stored, with the cost of the cheapest known way to it.
    pub fn costs(&self) -> impl Iterator<Item = (&P::State, P::Cost)> {
        self.store.states().iter().zip(self.nodes.iter().map(|node| node.cost))
    }

    pub fn solution(&self, goal: Id) -> Result<SolutionOf<P>, Error> {
        let backwards: Vec<_> = self.ancestry(goal).collect();
        Solution::from_representatives(self.problem, backwards.into_iter().rev())
    }
}
