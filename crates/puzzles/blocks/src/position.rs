//! Where the pieces are.

/// The bits of one field of a position.
pub(crate) const BITS: usize = 3;

/// Where the pieces are. Positions that differ only by swapping interchangeable pieces are equal.
// In Rush Hour, field n is the place of piece n along its lane. In Klotski, it is the kind of the
// piece whose corner is on cell n, or zero, so pieces of one kind are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) u64);

impl Position {
    #[inline(always)]
    pub(crate) fn field(self, number: usize) -> usize {
        (self.0 >> (number * BITS)) as usize % (1 << BITS)
    }

    /// This position with field `number` XORed with `bits`.
    #[inline(always)]
    pub(crate) fn toggled(self, number: usize, bits: usize) -> Self {
        Self(self.0 ^ (bits as u64) << (number * BITS))
    }
}
