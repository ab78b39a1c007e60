//! Prunes the states that others dominate. `storage/fronts.rs` says when ties may prune.
//!
//! Each method does its work within `if_present`, so a problem without dominance compiles none.

use crate::engine::best_first::{Arrival, Node, Policy, TreeOf, Verdict};
use crate::limits::Meter;
use crate::problem::{BatchOf, if_present};
use crate::storage::{Contender, Fronts, Id, Place, TieRule};
use crate::{Cost, Error, Halt, Limits, SearchProblem, Stop};

pub(crate) struct DominancePruning<C> {
    fronts: Fronts<C>,
    /// Where the latest path that was kept joins its front.
    place: Option<Place>,
}

impl<C: Cost> DominancePruning<C> {
    /// `None` without dominance, and under a depth limit, since the better state may need more steps.
    pub fn if_applicable(problem: &impl SearchProblem, limits: &Limits) -> Option<Box<Self>> {
        let dominance = problem.dominance().filter(|_| limits.depth.is_none());
        if_present(dominance, |_| Self::new(TieRule::default()))
    }

    fn new(ties: TieRule) -> Box<Self> {
        Box::new(Self { fronts: Fronts::new(ties), place: None })
    }

    /// Whether a state that is needed may have been pruned, so that the search must begin again.
    /// Until then, `judge` returns `Verdict::Hold`.
    pub fn is_unsound(&self) -> bool {
        self.fronts.ties.need_restart()
    }

    /// The policy for a search that begins again. It keeps what is known about ties.
    pub fn restarted(&self) -> Box<Self> {
        Self::new(self.fronts.ties.restarted())
    }
}

impl<P: SearchProblem> Policy<P> for DominancePruning<P::Cost> {
    fn reviews_paths(&self, problem: &P) -> bool {
        // Without dominance this is a constant, and the loop loses its tests of it.
        problem.dominance().is_some()
    }

    fn judge(&mut self, _: &P, _: &mut TreeOf<P>, _: Id, _: &mut Meter) -> Result<Verdict, Halt> {
        Ok(if self.is_unsound() { Verdict::Hold } else { Verdict::Expand })
    }

    fn prepare(&mut self, problem: &P, batch: &BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
        let prepared = if_present(problem.dominance(), |dominance| {
            self.fronts.reserve(batch.offered(), meter)?;
            if self.fronts.is_large() {
                batch
                    .successors
                    .iter()
                    .for_each(|next| self.fronts.prefetch(&dominance, &next.state));
            }
            Ok(())
        });
        prepared.unwrap_or(Ok(()))
    }

    fn review(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        arrival: &mut Arrival<'_, P::State, P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let Arrival { state, known, parent, g, .. } = *arrival;
        if_present(problem.dominance(), |dominance| {
            let depth = self.fronts.depth(parent).map_or(0, |depth| depth + 1);
            if depth > 0 {
                self.fronts.ties.note_step(tree.g(parent), g);
                if let Some(id) = known {
                    self.fronts.note_second_path(id, tree.g(id), g, depth);
                    // Among free steps, a state with a stale g could prune its own only way to a goal.
                    arrival.is_kept |=
                        !tree.reopens && self.fronts.ties.has_free_steps() && g < tree.g(id);
                }
            }
            if arrival.is_kept {
                let close = |node: &mut Node<P::Cost>| {
                    tree.closed += usize::from(!node.is_closed());
                    node.close();
                    true
                };
                let members = (&tree.nodes.states[..], &mut tree.nodes.data[..]);
                let contender = Contender { state, known, g, depth };
                self.place = self.fronts.contest(
                    &dominance,
                    contender,
                    members,
                    |node| node.g,
                    close,
                    meter,
                );
                arrival.is_kept = self.place.is_some();
            }
        });
        Ok(())
    }

    fn queue(
        &mut self,
        problem: &P,
        _: &TreeOf<P>,
        id: Id,
        _: (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        if_present(problem.dominance(), |_| {
            self.place.take().map(|place| self.fronts.join(place, id))
        });
        Ok(())
    }
}
