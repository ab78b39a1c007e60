//! How one search unfolded, without its problem's types.

use std::time::Duration;

use serde_json::Value;
use statewalk::{Comparison, Moment, Recording, SearchProblem};

use crate::draw::{Coverage, Place};

/// How much of a search is recorded.
pub(crate) struct TraceBudget {
    pub expansions: u64,
    pub time: Option<Duration>,
    /// Empty, with the size of the board.
    pub coverage: Coverage,
}

pub(crate) struct Trace {
    /// How many expansions were seen.
    pub expanded: u64,
    pub coverage: Coverage,
    pub by_depth: Vec<u32>,
    pub timeline: Vec<Moment<f64>>,
}

impl Trace {
    /// Runs row `number` of `comparison` again.
    pub fn record<P: SearchProblem>(
        (comparison, number): (&Comparison<'_, P>, usize),
        TraceBudget { expansions, time, mut coverage }: TraceBudget,
        cells: impl Fn(&P::State, &mut dyn FnMut(Place)),
        show_cost: impl Fn(P::Cost) -> Value,
    ) -> Self {
        let mut seen = 0_u32;
        let Recording { expanded, by_depth, timeline } =
            comparison.record(number, (expansions, time), &mut |state| {
                seen = seen.saturating_add(1);
                cells(state, &mut |place| coverage.mark(place, seen));
            });
        let number = |cost: Option<P::Cost>| cost.and_then(|cost| show_cost(cost).as_f64());
        let timeline = timeline.into_iter().map(|Moment { elapsed, best, bound }| Moment {
            elapsed,
            best: number(best),
            bound: number(bound),
        });
        Self { expanded, coverage, by_depth, timeline: timeline.collect() }
    }
}
