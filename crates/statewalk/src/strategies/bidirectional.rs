//! Dijkstra's algorithm from both ends.

use std::hash::Hash;

use arrayvec::ArrayVec;

use crate::engine::Cutoffs;
use crate::engine::best_first::policies::Depths;
use crate::engine::best_first::{BestFirst, Event, Order, Policy, Tree, TreeOf, Verdict};
use crate::limits::Meter;
use crate::problem::{BatchOf, Reversed, if_present, indexed};
use crate::search::{backward_help, forward_help, looking_ahead};
use crate::solution::Retrace;
use crate::storage::Id;
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, Run, RunResult, SearchProblem, StateIndex, Stop,
    Strategy, cost,
};

/// A side's turn lasts until it has grown by this share of its states.
const TURN_SHARE: usize = 16;
/// The number of states that are looked for on the other side together, so that their cache misses
/// overlap.
const LOOKUPS_AT_ONCE: usize = 32;

/// Bidirectional search: finds a cheapest solution by searching from the starts and from the goals
/// until they meet. It needs [`SearchProblem::backward`], and does not ask the heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bidirectional;

impl<P: SearchProblem> Strategy<P> for Bidirectional {
    fn name(&self) -> String {
        "bidirectional".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        if_present(problem.backward(), |_| from_both_ends(problem, limits))
            .ok_or_else(Error::needs_backward)
    }
}

fn from_both_ends<'p, P: SearchProblem>(problem: &'p P, limits: &Limits) -> Run<'p, P> {
    let Some(reversed) = Reversed::new(problem, true) else {
        return Run::new(|_| Ok(None));
    };
    let ahead = indexed(problem);
    let mut forward = BestFirst::new(ahead.index.as_ref(), Order::G, limits);
    let mut backward = BestFirst::exploring(ahead.index.as_ref(), Order::G, limits);
    let mut depths = [(); 2].map(|()| Depths::if_needed(limits, None));
    let mut meeting =
        Meeting { best: None, unchecked: ArrayVec::new(), cutoffs: Cutoffs::new(limits) };
    // The least g that is still open on each side, once the side has all its starts.
    let mut radii = [None; 2];
    // The side whose turn it is, and the number of states at which that ends.
    let mut turn = (0, 0);
    Run::new(move |monitor| {
        let index = ahead.index.as_ref();
        let exhausted = loop {
            let (side, until) = turn;
            let (depths, other_radius) = (&mut depths[side], radii[1 - side]);
            let (meeting, tracker, threads) =
                (&mut meeting, &mut monitor.tracker, monitor.parallel.as_deref());
            let event = if side == 0 {
                let other = &backward.tree;
                let mut turn = Turn { other, index, other_radius, until, meeting, depths };
                looking_ahead(forward_help(threads, problem), tracker, |helped, tracker| {
                    forward.run_with(&ahead, &mut turn, helped, tracker)
                })
            } else {
                let other = &forward.tree;
                let mut turn = Turn { other, index, other_radius, until, meeting, depths };
                looking_ahead(backward_help(threads, problem), tracker, |helped, tracker| {
                    backward.run_with(&ahead.with_problem(&reversed), &mut turn, helped, tracker)
                })
            };
            let sizes = [forward.tree.nodes.len(), backward.tree.nodes.len()];
            tracker.meter.note_stored(sizes[0] + sizes[1]);
            if let (Err(_), [Some(one), Some(other)]) = (&event, radii) {
                monitor.hints.bound = one.checked_add(other);
                if let Some((cost, _)) = meeting.best {
                    cost::lower(&mut monitor.hints.bound, cost);
                }
            }
            let event = event?;
            match side {
                0 => meeting.look_up(&forward.tree, &backward.tree, index),
                _ => meeting.look_up(&backward.tree, &forward.tree, index),
            }
            let Event::Held(next) = event else { break Some(side) };
            let radius = if side == 0 { forward.tree.g(next) } else { backward.tree.g(next) };
            radii[side] = Some(radius);
            if other_radius.is_some_and(|other| meeting.is_settled(radius, other)) {
                break None;
            }
            let smaller = usize::from(sizes[1] < sizes[0]);
            let until = sizes[smaller] + sizes[smaller] / TURN_SHARE + 1;
            turn = if radii[1].is_none() { (1, 0) } else { (smaller, until) };
        };
        let cutoffs = [&forward.tree.cutoffs, &backward.tree.cutoffs];
        let Some((cost, middle)) = &meeting.best else {
            meeting.cutoffs.conclude::<()>()?;
            return exhausted.map_or(Ok(None), |side| cutoffs[side].conclude());
        };
        let is_beatable = cutoffs.iter().any(|cutoffs| cutoffs.might_beat(*cost));
        let ends =
            forward.tree.nodes.find(index, middle).zip(backward.tree.nodes.find(index, middle));
        let found = join(problem, &forward, &backward.tree, ends.ok_or(Error::Ended)?, monitor)?;
        let guarantee = if is_beatable { Guarantee::Nothing } else { Guarantee::Cheapest };
        Ok(found.map(|solution| solution.with_guarantee(guarantee)))
    })
}

/// The solution through the state that has these `ids` on the two sides. Predecessors come without
/// actions, so those of the second half are found again.
fn join<P: SearchProblem>(
    problem: &P,
    forward: &BestFirst<P::Action, P::State, P::Cost>,
    backward: &Tree<(), P::State, P::Cost>,
    ids: (Id, Id),
    monitor: &Monitor<'_, P>,
) -> RunResult<P> {
    let rest = backward.ancestors(ids.1).skip(1).map(|id| backward.state(id).clone());
    let mut retrace: Retrace<_, _, _> = forward.retrace(problem, ids.0)?;
    rest.for_each(|state| retrace.add_state(state));
    let solution = retrace.into_solution(problem)?;
    let depth_limit = backward.cutoffs.depth_limit;
    if solution.len() > depth_limit {
        return Err(Stop::DepthLimit(depth_limit).into());
    }
    Ok(Some(monitor.confirmed(problem, solution)?))
}

struct Meeting<S, C> {
    /// The cost of the cheapest solution seen, and a state on it that both sides know.
    best: Option<(C, S)>,
    /// The states that were selected in this turn, and not yet looked for on the other side.
    unchecked: ArrayVec<Id, LOOKUPS_AT_ONCE>,
    cutoffs: Cutoffs<C>,
}

impl<S: Clone + Eq + Hash, C: Cost> Meeting<S, C> {
    /// Looks for the unchecked states of the side `this` on the `other` side.
    #[inline(never)]
    fn look_up<A: Clone, B: Clone>(
        &mut self,
        this: &Tree<A, S, C>,
        other: &Tree<B, S, C>,
        index: Option<&impl StateIndex<S>>,
    ) {
        if other.nodes.is_large() {
            for &id in &self.unchecked {
                other.nodes.prefetch(index, this.state(id));
            }
        }
        for id in self.unchecked.take() {
            if let Some(met) = other.nodes.find(index, this.state(id))
                && let Some(cost) = self.cutoffs.add_step(this.g(id), other.g(met))
                && self.best.as_ref().is_none_or(|best| cost < best.0)
            {
                self.best = Some((cost, this.state(id).clone()));
            }
        }
    }

    /// Whether no solution can beat the best, given the least g that is open on each side.
    #[inline]
    fn is_settled(&self, one: C, other: C) -> bool {
        self.best
            .as_ref()
            .is_some_and(|best| one.checked_add(other).is_none_or(|sum| sum >= best.0))
    }
}

/// The policy of one side's turn. It looks for each selected state on the other side.
struct Turn<'t, A, S, C, I> {
    other: &'t Tree<A, S, C>,
    index: Option<&'t I>,
    other_radius: Option<C>,
    /// The number of states on this side at which the turn ends.
    until: usize,
    meeting: &'t mut Meeting<S, C>,
    depths: &'t mut Option<Box<Depths>>,
}

impl<A: Clone, P: SearchProblem, I: StateIndex<P::State>> Policy<P>
    for Turn<'_, A, P::State, P::Cost, I>
{
    fn admits_goal(&mut self, _: &mut TreeOf<P>, _: Id) -> bool {
        false
    }

    #[inline]
    fn judge(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        let (g, meeting) = (tree.g(id), &mut *self.meeting);
        let is_settled = self.other_radius.is_some_and(|other| meeting.is_settled(g, other));
        if is_settled || tree.nodes.len() >= self.until {
            return Ok(Verdict::Hold);
        }
        meeting.unchecked.push(id);
        if meeting.unchecked.is_full() {
            meeting.look_up(tree, self.other, self.index);
        }
        self.depths.judge(problem, tree, id, meter)
    }

    #[inline]
    fn tier(&self, tree: &TreeOf<P>, id: Id) -> Option<u32> {
        Policy::<P>::tier(self.depths, tree, id)
    }

    fn prepare(&mut self, problem: &P, batch: &BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
        self.depths.prepare(problem, batch, meter)
    }

    #[inline]
    fn queue(
        &mut self,
        problem: &P,
        tree: &TreeOf<P>,
        id: Id,
        rank: (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        self.depths.queue(problem, tree, id, rank)
    }
}
