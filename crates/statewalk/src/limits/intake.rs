//! Buffers the successors of one call within the memory limit.

use super::Stop;
use super::meter::Meter;

/// From this many successors on, an expansion is *wide*.
pub(crate) const WIDE: usize = 4096;

/// A problem cannot be interrupted while it gives successors. Once they pass the memory limit, the
/// rest are dropped and [`finish`](Self::finish) fails, so the caller leaves the state unexpanded.
pub(crate) struct Intake<'m> {
    meter: &'m mut Meter,
    /// What the buffered states own. It is charged only when they are stored.
    owned: usize,
    stop: Option<Stop>,
}

impl<'m> Intake<'m> {
    #[inline]
    pub fn new(meter: &'m mut Meter) -> Self {
        Self { meter, owned: 0, stop: None }
    }

    /// Adds `item` to `items` if there is memory for it and for the bytes that it `owns`.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T, owns: impl FnOnce(&T) -> usize) {
        let memory = &mut self.meter.memory;
        let mut room = memory.reserve(items, 1);
        if std::mem::needs_drop::<T>() && memory.limit.is_some() {
            self.owned = self.owned.saturating_add(owns(&item));
            room = room.and(memory.afford(self.owned));
        }
        match room {
            Ok(()) => items.push(item),
            Err(stop) => self.stop = Some(stop),
        }
    }

    /// Fails if an item was dropped. The call gave `count` items of type `T`.
    #[inline]
    pub fn finish<T>(self, count: usize) -> Result<(), Stop> {
        match self.stop {
            Some(stop) => Err(stop),
            None if count >= WIDE => self.meter.note_wide_expansion(count * size_of::<T>()),
            None => Ok(()),
        }
    }
}
