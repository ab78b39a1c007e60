//! How a search tells its caller of the edges that it follows.

use crate::Stop;
use crate::limits::Meter;
use crate::storage::Id;

/// Is told of every edge that the search follows, also of those into states that it already has.
pub(crate) trait EdgeRecorder<A, C> {
    /// False lets the table skip known states without finding their ids.
    const RECORDS: bool;
    /// What is kept of an edge while its end waits in the buffer. A start gets the default.
    type Label: Clone + Default;

    fn label(action: A, cost: C) -> Self::Label;

    fn reserve(&mut self, edges: usize, meter: &mut Meter) -> Result<(), Stop>;

    fn record(&mut self, from: Id, to: Id, is_new: bool, label: Self::Label);
}

impl<A, C> EdgeRecorder<A, C> for () {
    const RECORDS: bool = false;
    type Label = ();

    fn label(_: A, _: C) {}

    fn reserve(&mut self, _: usize, _: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }

    fn record(&mut self, _: Id, _: Id, _: bool, (): ()) {}
}
