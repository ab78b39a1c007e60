//! The one hash function, and the only file that names `fxhash`.
//!
//! The low bits of a plain Fx hash depend only on the key's low bits, so bitboards would collide
//! and tables take quadratic time. So 64-bit words are mixed before they go in, and so is the
//! result.
//!
//! Cached tables depend on these values, so they must not change.

use std::hash::{BuildHasherDefault, Hash, Hasher};

use fxhash::FxHasher64;

pub(crate) type HashMap<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<MixingHasher>>;
pub(crate) type HashSet<T> = std::collections::HashSet<T, BuildHasherDefault<MixingHasher>>;

#[inline]
pub(crate) fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = MixingHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Folds the high half of a full product onto the low half, so every bit sees every bit.
#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

#[derive(Clone, Default)]
pub(crate) struct MixingHasher(FxHasher64);

impl Hasher for MixingHasher {
    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0.finish())
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        // The last word overlaps those before it, which saves a loop over the odd bytes.
        if let Some(last) = bytes.last_chunk() {
            for word in bytes[..bytes.len() - 1].as_chunks().0 {
                self.write_u64(u64::from_le_bytes(*word));
            }
            self.write_u64(u64::from_le_bytes(*last) ^ bytes.len() as u64);
        } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let (first, last) = (u32::from_le_bytes(*first), u32::from_le_bytes(*last));
            self.write_u64((u64::from(first) << 32 | u64::from(last)) ^ bytes.len() as u64);
        } else {
            self.write_u32(bytes.iter().fold(1, |word, &byte| word << 8 | u32::from(byte)));
        }
    }

    #[inline]
    fn write_u8(&mut self, word: u8) {
        self.0.write_u8(word);
    }

    #[inline]
    fn write_u16(&mut self, word: u16) {
        self.0.write_u16(word);
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0.write_u32(word);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0.write_u64(mix(word));
    }

    #[inline]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word as u64);
        self.write_u64((word >> 64) as u64);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 65,536 random keys fill about 41,400 of as many slots.
    fn assert_spreads<K: Hash>(name: &str, key: impl Fn(u64) -> K) {
        let slots: HashSet<u16> = (0..1 << 16).map(|i| hash_of(&key(i)) as u16).collect();
        assert!(slots.len() > 36_000, "{name} fills only {} slots", slots.len());
    }

    #[test]
    fn patterned_keys_spread_over_the_low_bits() {
        for shift in 0..=48 {
            assert_spreads(&format!("i << {shift}"), |i| i << shift);
        }
        assert_spreads("pairs of high words", |i| (i >> 8 << 56, i << 56));
        assert_spreads("small tuples", |i| (i as u8, (i >> 8) as u8));
        assert_spreads("high halves", |i| ((i >> 8 << 24) as u32, (i << 24) as u32));
        assert_spreads("u128", |i| u128::from(i) << 100);
        assert_spreads("strings", |i| i.to_string());
        assert_spreads("vectors", |i| vec![0, i >> 8 << 56, i << 56]);
    }
}
