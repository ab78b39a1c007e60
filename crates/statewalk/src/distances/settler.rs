//! The policy of Dijkstra's algorithm without a goal. A state is *settled* when it is selected: its g
//! is then final.

use crate::engine::best_first::policies::Depths;
use crate::engine::best_first::{Policy, TreeOf, Verdict};
use crate::limits::Meter;
use crate::problem::BatchOf;
use crate::storage::Id;
use crate::{Cost, Error, Halt, Limits, SearchProblem, Stop};

/// It holds the search at the first state that it must not settle.
pub(super) struct Settler<C> {
    /// The settled states, cheapest first.
    pub ids: Vec<Id>,
    /// No state that costs more is settled.
    pub radius: Option<C>,
    /// How many states `ids` may have.
    pub most: usize,
    /// What is charged for each settled state, beside its place in the table.
    pub extra_bytes: usize,
    depths: Option<Box<Depths>>,
}

impl<C: Cost> Settler<C> {
    #[inline]
    pub fn new(radius: Option<C>, limits: &Limits) -> Self {
        let depths = limits.depth.and_then(|_| Depths::if_needed(limits, None));
        Self { ids: Vec::new(), radius, most: usize::MAX, extra_bytes: 0, depths }
    }

    #[inline]
    pub fn is_beyond(&self, g: C) -> bool {
        self.radius.is_some_and(|radius| g > radius)
    }
}

impl<P: SearchProblem> Policy<P> for Settler<P::Cost> {
    #[inline(always)]
    fn judge(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        // A path that was cut off might be the cheapest to any state that costs more.
        let g = tree.g(id);
        if self.is_beyond(g) || self.ids.len() >= self.most || tree.cutoffs.might_beat(g) {
            return Ok(Verdict::Hold);
        }
        meter.memory.reserve(&mut self.ids, 1)?;
        if self.extra_bytes > 0 {
            meter.memory.claim(self.extra_bytes)?;
        }
        self.ids.push(id);
        self.depths.judge(problem, tree, id, meter)
    }

    fn tier(&self, tree: &TreeOf<P>, id: Id) -> Option<u32> {
        Policy::<P>::tier(&self.depths, tree, id).filter(|_| !self.is_beyond(tree.g(id)))
    }

    #[inline(always)]
    fn prepare(&mut self, problem: &P, batch: &BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
        self.depths.prepare(problem, batch, meter)
    }

    #[inline(always)]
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
