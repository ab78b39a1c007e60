//! Why a definition or a scramble is refused.

/// What is wrong with a definition, a list of moves or a scramble.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TwistyError {
    /// A fault in the definition.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Definition {
        /// Its line, counted from one.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The first is no move. The second lists the definition's moves.
    #[error("no move is named {0:?}; there are {1}, and their powers")]
    UnknownMove(String, String),
    /// A scramble's brackets are wrong, or a rotation is listed among the moves of a solution.
    #[error("{0}")]
    Notation(String),
    /// This move of a scramble, with this number, leads to a state that `Illegal` forbids.
    #[error("move {1} of the scramble, {0}, leads to an illegal state")]
    IllegalMove(String, usize),
    /// The puzzle has the first number of slots, and the position type only the second.
    #[error("the puzzle has {0} slots, but a position of this type holds {1}")]
    TooManySlots(usize, usize),
}

pub(crate) fn fault(line: usize, cause: impl ToString) -> TwistyError {
    TwistyError::Definition { line, cause: cause.to_string() }
}
