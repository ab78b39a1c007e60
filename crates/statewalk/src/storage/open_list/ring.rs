//! The stacks for the keys just above the lowest, as in Dial's algorithm. A key is the position of
//! its stack, so a push needs no search and no branch.

use super::stacks::END;

const SIZE: usize = 2048;
const WORDS: usize = SIZE / 64;

pub(super) struct Ring {
    /// The ring is for the `SIZE` keys from this one on.
    pub base: u64,
    tops: [u32; SIZE],
    /// A bit for each stack that may have entries, and a bit for each word that has any bit set.
    words: [u64; WORDS],
    summary: u32,
}

impl Ring {
    pub fn new() -> Self {
        Self { base: 0, tops: [END; SIZE], words: [0; WORDS], summary: 0 }
    }

    #[inline(always)]
    pub fn covers(&self, key: u64) -> bool {
        key >= self.base && key - self.base < SIZE as u64
    }

    /// The stack of a key that the ring covers.
    #[inline(always)]
    pub fn top(&mut self, key: u64) -> &mut u32 {
        &mut self.tops[key as usize % SIZE]
    }

    /// Like `top`, for a stack that is about to get an entry.
    #[inline(always)]
    pub fn top_for_push(&mut self, key: u64) -> &mut u32 {
        let place = key as usize % SIZE;
        self.words[place / 64] |= 1 << (place % 64);
        self.summary |= 1 << (place / 64);
        &mut self.tops[place]
    }

    /// The lowest key that has entries, if the stack at `base` is empty.
    #[inline]
    pub fn next_key(&mut self) -> Option<u64> {
        let place = self.base as usize % SIZE;
        let word = place / 64;
        self.words[word] &= !(1 << (place % 64));
        let later = self.words[word] >> (place % 64);
        if later != 0 {
            return Some(self.base + u64::from(later.trailing_zeros()));
        }
        self.summary &= !(u32::from(self.words[word] == 0) << word);
        let words_passed = self.summary.rotate_right(word as u32 + 1).trailing_zeros() as usize;
        let word = (word + 1 + words_passed) % WORDS;
        let next = word * 64 + self.words[word].trailing_zeros() as usize;
        (self.summary != 0).then(|| self.base + (next.wrapping_sub(place) % SIZE) as u64)
    }

    pub fn clear(&mut self) {
        for word in crate::storage::set_bits(std::mem::take(&mut self.summary).into()) {
            self.words[word] = 0;
            self.tops[word * 64..][..64].fill(END);
        }
        self.base = 0;
    }
}
