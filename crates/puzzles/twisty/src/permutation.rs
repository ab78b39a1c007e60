//! What a move does to the slots of all sets, which are numbered through.

/// For each slot, the slot whose piece it gets, and what is then added to that piece's orientation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Permutation(pub Vec<(u8, u8)>);

impl Permutation {
    pub fn identity(slots: usize) -> Self {
        Self((0..slots).map(|slot| (slot as u8, 0)).collect())
    }

    pub fn is_identity(&self) -> bool {
        (0..self.0.len()).all(|slot| !self.touches(slot))
    }

    pub fn touches(&self, slot: usize) -> bool {
        self.0[slot] != (slot as u8, 0)
    }

    /// This, followed by `next`. `orientations` gives each slot's number of orientations.
    pub fn then(&self, next: &Self, orientations: &[u8]) -> Self {
        let compose = |(&(via, second), modulus): (&(u8, u8), &u8)| {
            let (source, first) = self.0[usize::from(via)];
            (source, (first + second) % modulus)
        };
        Self(next.0.iter().zip(orientations).map(compose).collect())
    }

    /// The first power, the second, and so on, up to the last before the identity.
    pub fn powers<'p>(&'p self, orientations: &'p [u8]) -> impl Iterator<Item = Self> + 'p {
        std::iter::successors(Some(self.clone()), |power| Some(power.then(self, orientations)))
            .take_while(|power| !power.is_identity())
    }
}
