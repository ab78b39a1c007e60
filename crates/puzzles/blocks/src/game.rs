//! The two games.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Game {
    RushHour,
    Klotski,
}

impl Game {
    pub fn size(self) -> [usize; 2] {
        match self {
            Self::RushHour => [6, 6],
            Self::Klotski => [5, 4],
        }
    }
}
