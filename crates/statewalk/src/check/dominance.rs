//! The check of a problem's dominance.
//!
//! A claim is shown false by a state that prunes another, although its own best way to a goal is
//! worse. That needs the exact best of the first, so it must not lead out of the explored graph.

use super::rules::way_to_goal;
use super::{Checker, Fault, MAP_ENTRY_BYTES};
use crate::explicit_graph::Adjacency;
use crate::hash::{HashMap, hash_of};
use crate::limits::Meter;
use crate::storage::Id;
use crate::{Dominance, Halt, SearchProblem, Stop, cost};

/// The fewest states of the same key with which a state is compared, if there are that many.
const LEAST_RIVALS: usize = 256;
/// In a small graph it is compared with more, up to this total of pairs.
const PAIRS: usize = 1 << 24;

impl<P: SearchProblem> Checker<'_, P> {
    /// For each state, whether it leads to one that was not expanded.
    pub(super) fn open_ended(
        &self,
        reverse: &Adjacency<P::Cost>,
        meter: &mut Meter,
    ) -> Result<Vec<bool>, Stop> {
        let states = self.graph.states().len();
        let (mut is_open, mut pending) = (meter.memory.zeroed::<bool>(states)?, Vec::new());
        meter.memory.reserve(&mut pending, states)?;
        is_open[self.graph.expanded..].fill(true);
        pending.extend(self.graph.expanded as Id..states as Id);
        while let Some(id) = pending.pop() {
            for &(from, _) in reverse.edges_at(id) {
                if !std::mem::replace(&mut is_open[from as usize], true) {
                    pending.push(from);
                }
            }
            meter.pulse()?;
        }
        Ok(is_open)
    }

    /// `paid` is the best total from a start to each state.
    pub(super) fn check_dominance(
        &mut self,
        dominance: &impl Dominance<P::State>,
        paid: &[Option<P::Cost>],
        is_open: &[bool],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let states = self.graph.states();
        let rivals = Rivals::new(dominance, states, meter)?;
        let most_rivals = LEAST_RIVALS.max(PAIRS / states.len().max(1));
        for (pruned, rest) in self.costs.iter().enumerate() {
            let Some(rest) = *rest else { continue };
            for pruner in rivals.of(pruned).take(most_rivals).filter(|&pruner| !is_open[pruner]) {
                meter.pulse()?;
                let (one, other, own_rest) = (&states[pruner], &states[pruned], self.costs[pruner]);
                if own_rest
                    .is_none_or(|own| self.magnitude.is_below(rest, own, states.len().isqrt()))
                    && paid[pruner].zip(paid[pruned]).is_some_and(|(one, other)| one <= other)
                    && !self.problem.is_dead_end(one)
                    && dominance.key(one) == dominance.key(other)
                    && dominance.dominates(one, other)
                {
                    let depth = self.graph.path_back(pruner as Id).count();
                    let there = match own_rest {
                        Some(own) => format!("the best {} is {own:?}", cost::noun::<P::Cost>()),
                        None => "no goal can be reached".to_owned(),
                    };
                    let message = format!(
                        "{} from here, but a state at depth {depth} is said to dominate this one, \
                         and from there {there}",
                        way_to_goal(rest)
                    );
                    self.note(Fault::Dominance, pruned as Id, message);
                    return Ok(());
                }
            }
            meter.pulse()?;
        }
        Ok(())
    }
}

/// Links the states of each key's hash in a ring. It holds each state's next one there.
struct Rivals(Vec<Id>);

impl Rivals {
    fn new<S>(
        dominance: &impl Dominance<S>,
        states: &[S],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut next, mut firsts) = (Vec::new(), HashMap::default());
        meter.memory.reserve(&mut next, states.len())?;
        for (id, state) in (0..).zip(states) {
            meter.memory.claim(MAP_ENTRY_BYTES)?;
            let first: Id = *firsts.entry(hash_of(&dominance.key(state))).or_insert(id);
            next.push(id);
            next.swap(first as usize, id as usize);
            meter.pulse()?;
        }
        Ok(Self(next))
    }

    fn of(&self, id: usize) -> impl Iterator<Item = usize> {
        let ring = std::iter::successors(Some(id), |&at| Some(self.0[at] as usize));
        ring.skip(1).take_while(move |&at| at != id)
    }
}
