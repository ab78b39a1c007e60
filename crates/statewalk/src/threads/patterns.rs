//! Building a pattern database on several threads.

use super::pool::Pool;
use crate::{Pattern, SearchProblem};

/// The least estimated size of a layer that is shared among threads.
const LEAST_SHARED: u64 = 1 << 12;

impl<A: SearchProblem<Cost: From<u8>> + Sync> Pattern<A> {
    /// Builds on this many threads, if the abstraction [allows it](Self); zero means one for each
    /// core. The table is the same. It needs the `threads` feature.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self.in_place = |pattern, tracker| {
            let pool = Pool::new(pattern.threads);
            pattern.build_in_place(tracker, |layer, reversed, size, tracker| {
                let pool =
                    pool.as_ref().filter(|pool| size >= LEAST_SHARED && pool.start().is_some())?;
                let new = pool.run(tracker, |worker| {
                    layer.sweep(reversed, true, |generated| {
                        worker.tracker.meter.generated += generated;
                        worker.expand(&())
                    })
                });
                Some(new.map(|new| new.into_iter().sum()))
            })
        };
        self
    }
}
