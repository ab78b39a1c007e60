//! All that follows from a definition, which its scrambles share.

use std::sync::Arc;

use statewalk::Perimeter;

use crate::definition::Definition;
use crate::position::piece_of;
use crate::shuffle::Shuffle;
use crate::{Position, TwistyError};

/// A move or one of its powers. [`Rules::name`] names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn(pub(crate) u16);

/// A puzzle of up to `N` slots, which is 32 or 128. Clones share their tables.
#[derive(Clone, Debug)]
pub struct Rules<const N: usize = 32>(pub(crate) Arc<Tables<N>>);

#[derive(Debug)]
pub(crate) struct Tables<const N: usize> {
    pub definition: Definition,
    pub solved: Position<N>,
    pub turns: Vec<TurnRules<N>>,
    /// For each family of moves, the turns that may follow it in a shortest solution. The last list
    /// has all turns.
    pub followers: Vec<Vec<Turn>>,
    /// A slot, and for each byte whether it may not be there.
    illegal: Vec<(usize, [bool; 256])>,
    pub perimeter: Perimeter<Position<N>, u32>,
}

#[derive(Debug)]
pub(crate) struct TurnRules<const N: usize> {
    name: String,
    pub shuffle: Shuffle<N>,
    pub family: usize,
    pub inverse: Turn,
}

impl<const N: usize> Tables<N> {
    #[inline(always)]
    pub fn turn(&self, Turn(number): Turn) -> &TurnRules<N> {
        &self.turns[usize::from(number)]
    }

    #[inline(always)]
    pub fn all_turns(&self) -> &[Turn] {
        &self.followers[self.followers.len() - 1]
    }

    #[inline(always)]
    pub fn is_legal(&self, position: impl FnOnce() -> Position<N>) -> bool {
        self.illegal.is_empty() || {
            let Position(bytes) = position();
            !self.illegal.iter().any(|(slot, is_barred)| is_barred[usize::from(bytes[*slot])])
        }
    }
}

impl<const N: usize> Rules<N> {
    /// The rules of `definition`, with an empty `perimeter` table as the heuristic.
    ///
    /// # Errors
    /// If it has more than `N` slots.
    pub fn new(
        definition: Definition,
        perimeter: Perimeter<Position<N>, u32>,
    ) -> Result<Self, TwistyError> {
        if definition.slots() > N {
            return Err(TwistyError::TooManySlots(definition.slots(), N));
        }
        let families = definition.families();
        let members = families
            .iter()
            .enumerate()
            .flat_map(|(family, all)| all.iter().map(move |turn| (family, turn)));
        let members = Vec::from_iter(members);
        let turns = Vec::from_iter(members.iter().map(|&(family, (name, permutation))| {
            let undoes = |other: &(_, &(_, _))| {
                permutation.then(&other.1.1, &definition.orientations).is_identity()
            };
            // A move's powers include its inverse.
            let inverse = Turn(members.iter().position(undoes).unwrap_or(0) as u16);
            TurnRules {
                name: name.clone(),
                shuffle: Shuffle::new(&definition, permutation),
                family,
                inverse,
            }
        }));
        let following = |last: usize| {
            let is_needless = |next: usize| match families.get(last) {
                Some(earlier) if next == last => definition.is_closed(earlier),
                Some(earlier) => next < last && definition.may_swap(earlier, &families[next]),
                None => false,
            };
            let needless = Vec::from_iter((0..families.len()).map(is_needless));
            Vec::from_iter(
                (0..)
                    .zip(&turns)
                    .filter(|(_, turn)| !needless[turn.family])
                    .map(|(number, _)| Turn(number)),
            )
        };
        let followers = (0..=families.len()).map(following).collect();
        let rule = |(slot, numbers): &(usize, Vec<u8>)| {
            let kinds = definition.kinds(definition.set_of(*slot));
            (
                *slot,
                std::array::from_fn(|byte| numbers.contains(&piece_of(byte as u8, &kinds).number)),
            )
        };
        let (illegal, solved) =
            (definition.illegal.iter().map(rule).collect(), definition.solved_position());
        Ok(Self(Arc::new(Tables { definition, solved, turns, followers, illegal, perimeter })))
    }

    /// The name of `turn`, which must come from these rules.
    pub fn name(&self, turn: Turn) -> &str {
        &self.0.turn(turn).name
    }

    /// For each set, its name and what its slots hold: a piece's number, and its orientation if that
    /// matters.
    pub fn pieces(
        &self,
        position: &Position<N>,
    ) -> impl Iterator<Item = (&str, Vec<(u8, Option<u8>)>)> {
        self.0.definition.sets.iter().map(|set| {
            let kinds = self.0.definition.kinds(set);
            let pieces = position.0[set.slots.clone()].iter().map(|&byte| piece_of(byte, &kinds));
            (set.name.as_str(), pieces.map(|piece| (piece.number, piece.orientation)).collect())
        })
    }
}
