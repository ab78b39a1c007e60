//! What can be wrong with a board.

/// Why a board is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlocksError {
    /// It has this many cells, or rows, that fit neither game.
    #[error(
        "the board is neither 6 rows of 6 (Rush Hour) nor 5 rows of 4 (Klotski); it has {0} cells"
    )]
    Size(usize),
    /// It holds this foreign character.
    #[error("{0:?} is not a letter, a digit, a dot or a dash")]
    Symbol(char),
    /// The piece with this letter is no rectangle.
    #[error("the cells of piece {0} do not form one rectangle")]
    Scattered(char),
    /// The piece with this letter has a shape that Rush Hour lacks.
    #[error("piece {0} must be 2 or 3 cells in a line")]
    NoVehicle(char),
    /// It has no one piece to bring out, of the kind that this describes.
    #[error("the piece to bring out must be one that {0}")]
    Target(&'static str),
}
