//! Applying a move to a position, and all the crate's `unsafe`.
//!
//! Each slot takes the byte of its source, adds its twist, and subtracts its set's modulus if it has
//! reached that. With AVX2, 32 slots do so in a handful of instructions.
#![allow(unsafe_code)]

use crate::Position;
use crate::definition::Definition;
use crate::permutation::Permutation;
use crate::position::CODES;

#[derive(Clone, Debug)]
pub(crate) struct Shuffle<const N: usize> {
    sources: [u8; N],
    twists: [u8; N],
    moduli: [u8; N],
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl<const N: usize> Shuffle<N> {
    pub fn new(definition: &Definition, permutation: &Permutation) -> Self {
        let (mut sources, mut twists, mut moduli) =
            (std::array::from_fn(|slot| slot as u8), [0; N], [0; N]);
        for set in &definition.sets {
            let kinds = definition.kinds(set).len() as u8;
            for slot in set.slots.clone() {
                let (source, twist) = permutation.0[slot];
                sources[slot] = source;
                twists[slot] = twist * kinds;
                moduli[slot] = definition.orientations[slot] * kinds;
            }
        }
        Self {
            sources,
            twists,
            moduli,
            #[cfg(target_arch = "x86_64")]
            has_avx2: std::arch::is_x86_feature_detected!("avx2"),
        }
    }

    #[inline(always)]
    pub fn apply(&self, position: &Position<N>) -> Position<N> {
        #[cfg(target_arch = "x86_64")]
        if N == 32 && self.has_avx2 {
            // SAFETY: the processor has AVX2.
            return unsafe { self.apply_by_vectors(position) };
        }
        self.apply_portably(position)
    }

    fn apply_portably(&self, Position(bytes): &Position<N>) -> Position<N> {
        let mut moved = self.sources.map(|source| bytes[usize::from(source) % N]);
        for ((byte, twist), modulus) in moved.iter_mut().zip(self.twists).zip(self.moduli) {
            let sum = byte.wrapping_add(twist);
            // Below the modulus, the difference wraps round and is the larger.
            let turned = sum.min(sum.wrapping_sub(modulus));
            *byte = if usize::from(*byte) < CODES { turned } else { *byte };
        }
        Position(moved)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn apply_by_vectors(&self, position: &Position<N>) -> Position<N> {
        use std::arch::x86_64::*;

        let load = |bytes: &[u8; N]| bytemuck::pod_read_unaligned::<__m256i>(bytes);
        // A shuffle stays within each half, so both halves are tried, and bit 4 of a source chooses.
        // The caller has just written them apart, and one wide load would have to wait for that.
        let sources = load(&self.sources);
        let half = |bytes: &[u8]| {
            _mm256_shuffle_epi8(
                _mm256_broadcastsi128_si256(bytemuck::pod_read_unaligned(bytes)),
                sources,
            )
        };
        let (low, high) = (half(&position.0[..N / 2]), half(&position.0[N / 2..]));
        let moved = _mm256_blendv_epi8(low, high, _mm256_slli_epi16::<3>(sources));
        let sum = _mm256_add_epi8(moved, load(&self.twists));
        let turned = _mm256_min_epu8(sum, _mm256_sub_epi8(sum, load(&self.moduli)));
        let mut result = [0; N];
        result.copy_from_slice(bytemuck::bytes_of(&_mm256_blendv_epi8(turned, moved, moved)));
        Position(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_path_agrees_with_the_portable_one() {
        let mut definition = Definition::cube(3).unwrap();
        definition.solved[3].orientation = None;
        definition.solved[18].orientation = None;
        let powers = definition.moves.iter().flat_map(|base| &base.powers);
        let shuffles = Vec::from_iter(powers.map(|power| Shuffle::<32>::new(&definition, power)));
        let (mut position, mut random) =
            (definition.solved_position(), fastrand::Rng::with_seed(1));
        for shuffle in (0..10_000).map(|_| &shuffles[random.usize(..shuffles.len())]) {
            assert_eq!(shuffle.apply(&position), shuffle.apply_portably(&position));
            position = shuffle.apply(&position);
        }
    }
}
