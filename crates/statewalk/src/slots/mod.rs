//! The slots that lead from a state's *key* to its id. They hold no states, so they are not generic.
//!
//! **Hashed.** The key is a hash, and the slots are an open-addressing table with linear probing.
//! The hash's low bits choose the *home* slot. Those bits then need not be stored, and since there
//! are more slots than states, the id plus one fits in their place. The hash's other bits stay as a
//! tag, which rejects nearly all other states without loading them. Zero is empty.
//!
//! **Dense.** The key is the state's number in the problem's index, and selects a slot or a bit. A
//! lookup is one load, with no hashing, no probing and no comparison of states.
//!
//! Both forms give the same ids, so the form never changes the result of a search. This file has
//! the lookups, and `growth.rs` decides the form and the size.

mod frozen;
mod growth;

pub(crate) use frozen::FrozenTable;
pub(crate) use growth::DenseForm;

use crate::hints::prefetch;

/// A state's position in its node table. Ids count from zero in order of insertion.
pub(crate) type Id = u32;

/// The result of looking up a state.
#[derive(Clone, Copy)]
pub(crate) enum Probe {
    Found(Id),
    /// The state is new, and would go into this slot.
    Vacant(usize),
}

impl Probe {
    #[inline]
    pub fn found(self) -> Option<Id> {
        if let Self::Found(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Slots {
    words: Vec<u32>,
    /// The full length of `words`, which is shorter only while a rebuild zeroes it in chunks.
    size: usize,
    /// How many states may be entered before `grow` is due; zero during a rebuild.
    pub room: usize,
    pub is_dense: bool,
    /// A dense slot holds its id plus this. Lower values are left from earlier searches, so an
    /// array is reused without being cleared.
    base: u32,
    /// How many states a rebuild has entered.
    entered: usize,
    pub dense_form: Option<DenseForm>,
    /// The array of ids of an earlier search, and a value above all that it holds.
    spare_array: Option<(Vec<u32>, u32)>,
    /// What the memory budget counts for the words. Hashed slots may have more words than that.
    charged: usize,
}

impl Slots {
    #[inline]
    fn mask(&self) -> usize {
        self.words.len().wrapping_sub(1)
    }

    #[inline]
    pub fn prefetch_hashed(&self, hash: u32) {
        prefetch(&self.words, hash as usize & self.mask());
    }

    /// `is_state` says whether an id, which may be out of range, is that of the state.
    #[inline(always)]
    pub fn probe_hashed(&self, hash: u32, is_state: impl Fn(Id) -> bool) -> Probe {
        let mask = self.mask();
        let tag = hash & !(mask as u32);
        let mut place = hash as usize & mask;
        loop {
            let slot = self.words[place];
            if slot == 0 {
                return Probe::Vacant(place);
            }
            // If the tags differ, this is above every id, so the bounds check tests the tag too.
            let id = (slot ^ tag).wrapping_sub(1);
            if is_state(id) {
                return Probe::Found(id);
            }
            place = (place + 1) & mask;
        }
    }

    /// Enters a state whose probe ended at the slot `vacant`. It takes its home slot from any older
    /// state there, because the newest are the likeliest to be met again.
    #[inline(always)]
    pub fn insert_hashed(&mut self, vacant: usize, hash: u32, id: Id) {
        let mask = self.mask();
        self.words[vacant] = self.words[hash as usize & mask];
        self.words[hash as usize & mask] = hash & !(mask as u32) | (id + 1);
    }

    /// The id in the home slot of `hash` if the tags agree, or else a value above every id.
    #[inline(always)]
    pub fn id_at_home(&self, hash: u32) -> Id {
        let mask = self.mask();
        (self.words[hash as usize & mask] ^ (hash & !(mask as u32))).wrapping_sub(1)
    }

    /// The id of the state with this `number`, or else a value above every id.
    #[inline(always)]
    pub fn dense_id(&self, number: u32) -> Id {
        self.words[number as usize].wrapping_sub(self.base)
    }

    /// Like `dense_id`, for a `number` that may be beyond the index.
    #[inline(always)]
    pub fn checked_dense_id(&self, number: usize) -> Option<Id> {
        self.words.get(number).map(|slot| slot.wrapping_sub(self.base))
    }

    #[inline(always)]
    pub fn set_dense_id(&mut self, number: u32, id: Id) {
        self.words[number as usize] = id + self.base;
    }

    /// The words of a bit set, with 32 numbers in each.
    #[inline(always)]
    pub fn bit_set(&mut self) -> &mut [u32] {
        &mut self.words
    }

    #[inline(always)]
    pub fn has_bit(&self, number: u32) -> bool {
        let (word, bit) = word_and_bit(number);
        self.words[word] & bit != 0
    }

    #[inline(always)]
    pub fn set_bit(&mut self, number: u32) {
        let (word, bit) = word_and_bit(number);
        self.words[word] |= bit;
    }
}

/// Where a bit set has this `number`: the position of its word, and its mask there.
#[inline(always)]
pub(crate) fn word_and_bit(number: u32) -> (usize, u32) {
    (number as usize / 32, 1 << (number % 32))
}
