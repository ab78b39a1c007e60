//! A puzzle as its text defines it.

use std::ops::Range;

use crate::TwistyError;
use crate::permutation::Permutation;

/// The most slots of all sets together.
pub(crate) const MAX_SLOTS: usize = 128;
/// The most moves, with all their powers.
pub(crate) const MAX_MOVES: usize = 1000;

/// A puzzle in the `.tws` format of twsearch: its sets of pieces, its solved state and its moves.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub(crate) sets: Vec<Set>,
    /// For each slot, the number of its set's orientations.
    pub(crate) orientations: Vec<u8>,
    pub(crate) solved: Vec<Piece>,
    pub(crate) moves: Vec<Move>,
    /// A slot, and the numbers of the pieces that may not be in it.
    pub(crate) illegal: Vec<(usize, Vec<u8>)>,
    /// The moves that a solution may use, each with its powers, if not all may be.
    pub(crate) allowed: Option<Vec<Permutation>>,
    /// The side of a built-in cube.
    pub(crate) cube: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub name: String,
    pub slots: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// Pieces of one number are identical.
    pub number: u8,
    /// `None` if it does not matter.
    pub orientation: Option<u8>,
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub name: String,
    /// From the first up to the last before the identity.
    pub powers: Vec<Permutation>,
}

impl Definition {
    /// Reads a definition.
    ///
    /// ```
    /// // Top Spin with six tokens and a turntable of four.
    /// let text = "Set TOKENS 6 1
    ///     Solved
    ///     End
    ///     Move shift
    ///     TOKENS
    ///     2 3 4 5 6 1
    ///     End
    ///     Move spin
    ///     TOKENS
    ///     4 3 2 1 5 6
    ///     End";
    /// assert_eq!(statewalk_twisty::Definition::new(text)?.slots(), 6);
    /// # Ok::<(), statewalk_twisty::TwistyError>(())
    /// ```
    ///
    /// # Errors
    /// [`TwistyError::Definition`], with the line at fault.
    pub fn new(text: &str) -> Result<Self, TwistyError> {
        crate::parser::parse((1..).zip(text.trim_start_matches('\u{feff}').lines()))
    }

    /// The cube with a `side` of 2 or 3.
    pub fn cube(side: usize) -> Option<Self> {
        let texts = [include_str!("cubes/2x2x2.tws"), include_str!("cubes/3x3x3.tws")];
        Some(Self { cube: Some(side), ..Self::new(texts.get(side.checked_sub(2)?)?).ok()? })
    }

    /// Lets solutions use only the moves with these `names`, and their powers. Scrambles may still
    /// use all.
    ///
    /// # Errors
    /// If a name is no move's, or is a rotation's.
    pub fn with_moves<'n>(
        self,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<Self, TwistyError> {
        let allow = |name: &str| match self.power_named(name)? {
            (base, _) if base.is_rotation() => Err(TwistyError::Notation(format!(
                "{name} is a rotation, which only a scramble may use"
            ))),
            _ => self.move_named(name),
        };
        let allowed = names.into_iter().map(allow).collect::<Result<_, _>>()?;
        Ok(Self { allowed: Some(allowed), ..self })
    }

    /// The number of slots in all sets.
    pub fn slots(&self) -> usize {
        self.orientations.len()
    }

    pub(crate) fn set_of(&self, slot: usize) -> &Set {
        &self.sets[self.sets.partition_point(|set| set.slots.end <= slot)]
    }
}
