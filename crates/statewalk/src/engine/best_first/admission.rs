//! How a caller keeps control while a fast path expands many states in one call.

use crate::Stop;
use crate::limits::Meter;
use crate::storage::Id;

/// Decides which states a fast path may expand, and is told of each.
pub(crate) trait Admission<C> {
    /// False leaves the state selected, as a goal is.
    fn admits(&self, g: C) -> bool;

    fn reserve(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop>;

    fn add(&mut self, id: Id);
}

impl<C> Admission<C> for () {
    fn admits(&self, _: C) -> bool {
        true
    }

    fn reserve(&mut self, _: usize, _: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }

    fn add(&mut self, _: Id) {}
}
