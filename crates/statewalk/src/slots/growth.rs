//! How slots grow, and when they change from hashed to dense.
//!
//! An array for the whole index takes time to clear, which a search of a few states on a large map
//! never wins back. So slots begin hashed, and become dense once the search has done enough work
//! that the array is a small part of it. An array that is tiny, or that an earlier search left
//! behind, costs nothing and is used from the start.

use super::{Id, Slots};
use crate::limits::{MemoryBudget, Meter, with_block};
use crate::scratch::bytes_of;
use crate::{Limits, Stop};

const FIRST_SLOTS: usize = 1 << 8;
/// Hashed slots are kept sparse below this size, since a collision costs more than an empty slot.
const SPARSE_SLOTS: usize = 1 << 20;
/// Under a memory limit, there is at most one sparse slot for this many bytes of it.
const LIMIT_BYTES_PER_SPARSE_SLOT: usize = 256;
/// A rebuild checks the clock after clearing this many slots, or after entering this many states.
const CLEARING_CHUNK: usize = 1 << 13;
const ENTERING_CHUNK: usize = 128;

/// Above this size, an array is likelier to be mostly empty than to pay.
const MAX_DENSE_BYTES: usize = 256 << 20;
/// An array up to this size is as quick to set up as a hash table.
const TINY_DENSE_BYTES: usize = 16 << 10;
/// Clearing this many bytes takes about a quarter of the time that hashing spends on a state.
const DENSE_BYTES_PER_STATE: usize = 128;

/// Writes the keys of the states from an id on. The flag says whether they are the dense ones.
pub(crate) type FillKeys<'f> = &'f dyn Fn(usize, bool, &mut [u32]);

/// The array that an index calls for.
#[derive(Clone, Copy)]
pub(crate) struct DenseForm {
    words: usize,
    is_bit_set: bool,
    /// The number of states that justifies it.
    due_at: usize,
}

impl DenseForm {
    /// `None` if an index of this `size` is too large to use.
    pub fn new(size: usize, is_bit_set: bool, limits: &Limits) -> Option<Self> {
        let words = if is_bit_set { size / 32 + 1 } else { size };
        let bytes = words.saturating_mul(size_of::<u32>());
        let due_at = if bytes <= TINY_DENSE_BYTES { 0 } else { bytes / DENSE_BYTES_PER_STATE };
        let fits = bytes <= MAX_DENSE_BYTES.min(limits.memory.unwrap_or(usize::MAX) / 2);
        fits.then_some(Self { words, is_bit_set, due_at })
    }

    fn bytes(self) -> usize {
        self.words * size_of::<u32>()
    }
}

/// The number of hashed slots for `states`, and how many states they hold. The load factor is 1/4
/// below `sparse_slots`, and 5/8 from there on.
fn hashed_size(states: usize, least: usize, sparse_slots: usize) -> (usize, usize) {
    let mut size = least.max(FIRST_SLOTS);
    loop {
        let (room, growth) = if size < sparse_slots { (size / 4, 4) } else { (size / 8 * 5, 2) };
        if room >= states {
            return (size, room);
        }
        size *= growth;
    }
}

impl Slots {
    /// Hashed slots that find `len` states, and have `room` for that many in all.
    pub fn of(len: usize, room: usize, keys: FillKeys<'_>) -> Self {
        let (size, room) = hashed_size(room, 0, 0);
        let mut slots = Self { words: vec![0; size], size, room, ..Self::default() };
        while slots.entered < len {
            slots.enter_chunk(len, keys);
        }
        slots
    }

    /// Whether `len` states are too few to justify an array, or there can be none. Unlike
    /// `is_dense`, that depends on neither the memory that is left nor earlier searches.
    #[inline]
    pub fn is_due_to_be_hashed(&self, len: usize) -> bool {
        self.dense_form.is_none_or(|form| len < form.due_at)
    }

    /// Whether the slots are hashed, and may be dense later or in another run.
    #[inline]
    pub fn may_become_dense(&self) -> bool {
        !self.is_dense && self.dense_form.is_some()
    }

    /// Whether they find every state by its hash, and are worth keeping beyond the search.
    pub fn can_be_kept(&self) -> bool {
        !self.is_dense
            && self.room > 0
            && self.words.capacity() <= self.charged
            && self.size > FIRST_SLOTS
    }

    /// Makes room for `needed` states. A rebuild enters the `len` that are stored. After a stop,
    /// the slots are usable again once a later call has succeeded.
    pub fn grow(
        &mut self,
        (len, needed): (usize, usize),
        keys: FillKeys<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let dense_form = self.dense_form;
        let room = match dense_form {
            // An earlier call was stopped while it entered the states.
            Some(form) if self.is_dense && needed > form.due_at && self.charged == form.bytes() => {
                usize::MAX
            }
            Some(form) if self.is_dense || self.become_dense(form, needed, &mut meter.memory) => {
                // A reused array is counted as a new table would be: as hashed slots until it is due.
                if needed <= form.due_at {
                    self.count_hashed(needed, &mut meter.memory)?.1.min(form.due_at)
                } else {
                    // Unlike `recharge`, this counts both tables toward the peak.
                    meter.memory.charge(form.bytes());
                    meter.memory.release(std::mem::replace(&mut self.charged, form.bytes()));
                    usize::MAX
                }
            }
            Some(form) if needed <= form.due_at => self.resize(needed, meter)?.min(form.due_at),
            _ => self.resize(needed, meter)?,
        };
        while self.room == 0 && self.entered < len {
            self.enter_chunk(len, keys);
            if meter.clock.can_stop() {
                meter.clock.check()?;
            }
        }
        self.room = room;
        Ok(())
    }

    /// Returns whether it has replaced the slots by an empty array.
    fn become_dense(&mut self, form: DenseForm, needed: usize, memory: &mut MemoryBudget) -> bool {
        let is_due = needed > form.due_at;
        // Under a tight limit, where a search stops must not depend on the searches before it.
        let is_ample = memory.spare().is_none_or(|spare| form.bytes() <= spare / 16);
        let may_reuse = !form.is_bit_set && is_ample && (is_due || self.charged == 0);
        let kept = self.spare_array.take_if(|_| may_reuse);
        let (words, base) = match kept {
            Some((words, base)) if words.len() == form.words && base < 1 << 30 => (words, base),
            _ if !is_due => return false,
            _ => {
                let Ok(words) = memory.zeroed(form.words) else { return false };
                memory.release(form.bytes());
                (words, 1)
            }
        };
        let (size, dense_form, charged) = (form.words, Some(form), self.charged);
        *self = Self { words, size, base, is_dense: true, dense_form, charged, ..Self::default() };
        true
    }

    /// Counts the hashed slots for `needed` states. Returns their number, and how many states fit.
    fn count_hashed(
        &mut self,
        needed: usize,
        memory: &mut MemoryBudget,
    ) -> Result<(usize, usize), Stop> {
        let limit = memory.limit.unwrap_or(usize::MAX);
        let sparse_slots = SPARSE_SLOTS.min(limit / LIMIT_BYTES_PER_SPARSE_SLOT);
        let (size, room) = hashed_size(needed, self.charged / size_of::<u32>(), sparse_slots);
        let bytes = size.saturating_mul(size_of::<u32>());
        memory.afford(bytes - self.charged)?;
        memory.recharge(&mut self.charged, bytes);
        Ok((size, room))
    }

    /// Begins a rebuild if `needed` states do not fit the hashed slots. Returns how many do fit.
    fn resize(&mut self, needed: usize, meter: &mut Meter) -> Result<usize, Stop> {
        let memory = &mut meter.memory;
        let (size, room) = self.count_hashed(needed, memory)?;
        let bytes = self.charged;
        if size > self.size {
            self.size = size;
            self.words.clear();
            self.room = 0;
            self.entered = 0;
        }
        if self.words.capacity() < self.size && !memory.avoids_pauses {
            // The keys come from the states, so the old slots can be freed before the new are made.
            self.words = Vec::new();
            memory.release(bytes);
            self.words = memory.zeroed(self.size).inspect_err(|_| memory.charge(bytes))?;
        }
        while self.words.len() < self.size {
            if self.words.capacity() < self.size {
                with_block(&mut self.words, |block| meter.memory.allocate(block, self.size))?;
            }
            self.words.resize(self.size.min(self.words.len() + CLEARING_CHUNK), 0);
            if self.words.len() < self.size && meter.clock.can_stop() {
                meter.clock.check()?;
            }
        }
        Ok(room)
    }

    /// Enters the next few of the `len` states.
    fn enter_chunk(&mut self, len: usize, fill: FillKeys<'_>) {
        let mut keys = [0; ENTERING_CHUNK];
        let keys = &mut keys[..ENTERING_CHUNK.min(len - self.entered)];
        fill(self.entered, self.is_dense, keys);
        let entries = keys.iter().copied().zip(self.entered as Id..);
        self.entered += keys.len();
        match self.dense_form.filter(|_| self.is_dense) {
            Some(form) if form.is_bit_set => entries.for_each(|(number, _)| self.set_bit(number)),
            Some(_) => entries.for_each(|(number, id)| self.set_dense_id(number, id)),
            None => {
                keys.iter().for_each(|&hash| self.prefetch_hashed(hash));
                for (hash, id) in entries {
                    if let super::Probe::Vacant(vacant) = self.probe_hashed(hash, |_| false) {
                        self.insert_hashed(vacant, hash, id);
                    }
                }
            }
        }
    }

    /// Empties the slots of ids, of which there were `len`. The next `grow` enters the states anew.
    pub fn forget(&mut self, len: usize) {
        if self.is_dense && self.base < 1 << 30 {
            self.base += len as u32;
        } else {
            self.words.fill(0);
            self.base = 1;
        }
        self.room = 0;
        self.entered = 0;
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        bytes_of(&self.words) + self.spare_array.as_ref().map_or(0, |(words, _)| bytes_of(words))
    }

    /// Empties the slots for the next search. That is often like this one, so it begins with as many
    /// hashed slots as this one needed, which saves all the rebuilds on the way.
    pub fn clear(&mut self, most_states: usize) {
        if let Some(form) = self.dense_form.take().filter(|_| self.is_dense) {
            let (words, next_base) =
                (std::mem::take(&mut self.words), self.base + most_states as u32);
            self.spare_array = (!form.is_bit_set).then_some((words, next_base));
        }
        let needed = self.charged / size_of::<u32>();
        self.words.truncate(if self.words.len() < needed { 0 } else { needed });
        self.words.fill(0);
        self.size = self.words.len();
        self.room = 0;
        self.is_dense = false;
        self.entered = 0;
        self.charged = 0;
    }
}
