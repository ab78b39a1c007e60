//! What can go wrong where a step may gain: a cycle that gains, and a total that overflows.

use crate::cost::rounding::is_real_gain;
use crate::engine::best_first::{Arrival, Policy, TreeOf, Verdict};
use crate::limits::Meter;
use crate::storage::Id;
use crate::{Error, Halt, SearchProblem};

#[derive(Default)]
pub(crate) struct RewardChecks {
    /// The number of expansions at which to look for a cycle next.
    next_cycle_check: u64,
}

impl<P: SearchProblem> Policy<P> for RewardChecks {
    fn reviews_paths(&self, _: &P) -> bool {
        true
    }

    /// Going round a cycle that gains joins its parents up, so the ancestors of the selected state
    /// are walked whenever the work has doubled.
    fn judge(
        &mut self,
        _: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        if meter.expanded >= self.next_cycle_check {
            self.next_cycle_check = 2 * meter.expanded + 1;
            tree.check_ancestors(id)?;
        }
        tree.cutoffs.check_rewards()?;
        Ok(Verdict::Expand)
    }

    fn review(
        &mut self,
        _: &P,
        tree: &mut TreeOf<P>,
        arrival: &mut Arrival<'_, P::State, P::Cost>,
        _: &mut Meter,
    ) -> Result<(), Error> {
        let Some(known) = arrival.known.filter(|_| arrival.is_kept) else { return Ok(()) };
        arrival.is_kept = is_real_gain(arrival.g, tree.g(known), tree.g_of_parent(arrival.parent));
        if arrival.is_kept && known == arrival.parent { Err(Error::RewardCycle) } else { Ok(()) }
    }
}
