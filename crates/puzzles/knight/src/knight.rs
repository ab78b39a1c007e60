//! The puzzle's settings, and the order in which its jumps are tried.

use smallvec::SmallVec;
#[cfg(feature = "plugin")]
use statewalk_plugin::clap;

use crate::{Board, Jump, KnightError, Position, Square};

/// The move ordering and the pruning that the general strategies get.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "plugin", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Guidance {
    /// The same order of jumps on every square
    Plain,
    /// First to the square with the fewest onward jumps
    Warnsdorff,
    /// Plain order, giving up where squares are left with too few jumps; best for counting
    Pruned,
    /// Warnsdorff's order, giving up also where squares are cut off
    #[default]
    Full,
}

impl Guidance {
    #[inline(always)]
    pub(crate) fn prunes(self) -> bool {
        matches!(self, Self::Pruned | Self::Full)
    }
}

/// Where a tour must finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Anywhere,
    At(Square),
    /// One jump from the start.
    Closed,
}

/// The search for a tour from one square.
#[derive(Clone, Debug)]
pub struct Knight {
    board: Board,
    pub(crate) start: Square,
    pub(crate) finish: Finish,
    pub(crate) guidance: Guidance,
    /// Squares on which an open tour must not end, because splicing needs both of their jumps.
    pub(crate) forbidden_ends: Vec<Square>,
    #[cfg(feature = "plugin")]
    pub(crate) counting: crate::counting::Counting,
}

impl Knight {
    /// An open tour of `board` from `start`.
    ///
    /// # Errors
    /// If `start` is not on the board.
    pub fn new(board: Board, start: Square) -> Result<Self, KnightError> {
        board.check(start)?;
        Ok(Self {
            board,
            start,
            finish: Finish::Anywhere,
            guidance: Guidance::default(),
            forbidden_ends: Vec::new(),
            #[cfg(feature = "plugin")]
            counting: Default::default(),
        })
    }

    /// A tour whose last square is one jump from its first. That jump is not part of the solution.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { finish: Finish::Closed, ..self }
    }

    /// A tour whose last square is `end`.
    ///
    /// # Errors
    /// If `end` is not on the board.
    pub fn ending_at(self, end: Square) -> Result<Self, KnightError> {
        self.board.check(end).map(|()| Self { finish: Finish::At(end), ..self })
    }

    /// The same problem with another move ordering and pruning.
    #[must_use]
    pub fn with_guidance(self, guidance: Guidance) -> Self {
        Self { guidance, ..self }
    }

    /// The board.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The squares that a solution's `jumps` visit, from the start on.
    pub fn squares(&self, jumps: &[Jump]) -> impl Iterator<Item = Square> {
        let rest = jumps.iter().scan(self.start, |square, jump| {
            *square = jump.from(*square);
            Some(*square)
        });
        std::iter::once(self.start).chain(rest)
    }

    /// The square that the path must reach last: the given end, or the start of a closed tour.
    #[inline(always)]
    pub(crate) fn fixed_end(&self) -> Option<Square> {
        match self.finish {
            Finish::Anywhere => None,
            Finish::At(end) => Some(end),
            Finish::Closed => Some(self.start),
        }
    }

    /// The goal test: every square is visited, and the tour may end where the knight is.
    #[inline]
    pub(crate) fn is_complete(&self, position: &Position) -> bool {
        position.remaining == 0 && self.may_finish_on(self.board.square(position.slot as usize))
    }

    fn may_finish_on(&self, square: Square) -> bool {
        match self.finish {
            Finish::Anywhere => !self.forbidden_ends.contains(&square),
            Finish::At(end) => square == end,
            Finish::Closed => Jump::between(square, self.start).is_some(),
        }
    }

    /// Calls `visit` for each legal jump from `position`, in the order that the guidance sets.
    /// `degree` gives a slot's degree: its number of unvisited neighbours.
    #[inline(always)]
    pub(crate) fn each_jump(
        &self,
        position: &Position,
        degree: impl Fn(usize) -> u8,
        mut visit: impl FnMut(Jump),
    ) {
        let target = |jump| self.board.after(position.slot as usize, jump);
        // A fixed end may be entered only by the last jump. Slot 0 is in the margin, so it excludes
        // nothing.
        let reserved = self
            .fixed_end()
            .filter(|_| position.remaining > 1)
            .map_or(0, |end| self.board.slot(end));
        let is_open = |jump| position.is_unvisited(target(jump)) & (target(jump) != reserved);
        let mut open =
            Jump::ALL.into_iter().rev().fold(0_u8, |open, jump| open * 2 + u8::from(is_open(jump)));
        let possible = std::iter::from_fn(|| {
            let jump = Jump::ALL.get(open.trailing_zeros() as usize)?;
            open &= open - 1;
            Some(*jump)
        });
        if matches!(self.guidance, Guidance::Plain | Guidance::Pruned) {
            return possible.for_each(visit);
        }
        // Warnsdorff's rule: lowest degree first. Ties go to the square farthest from the fixed
        // end, or from the board's centre if there is none. Coordinates are doubled so that the
        // centre is a whole number.
        let square = self.board.square(position.slot as usize);
        let middle = (self.board.rows() - 1, self.board.columns() - 1);
        let home = self.fixed_end().map_or(middle, |(row, column)| (2 * row, 2 * column));
        let rank = |jump: Jump| {
            let (row, column) = jump.from(square);
            let (down, right) =
                ((2 * row).abs_diff(home.0) as u64, (2 * column).abs_diff(home.1) as u64);
            (degree(target(jump)), std::cmp::Reverse(down * down + right * right))
        };
        // An insertion sort, since a general one would be compiled anew for each `visit`.
        let mut ranked = SmallVec::<[_; 8]>::new();
        for (rank, jump) in possible.map(|jump| (rank(jump), jump)) {
            let mut place = ranked.len();
            ranked.push((rank, jump));
            while place > 0 && ranked[place - 1].0 > rank {
                ranked.swap(place - 1, place);
                place -= 1;
            }
        }
        ranked.iter().for_each(|&(_, jump)| visit(jump));
    }
}
