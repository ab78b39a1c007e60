//! The search problem.

use smallvec::{SmallVec, smallvec};
use statewalk::{SearchProblem, Successors, Walker};

use crate::walker::TourWalker;
use crate::{Board, Jump, KnightError, Square, theorems};

/// The order in which depth-first strategies try the jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveOrder {
    /// The same order on every square. Hopeless beyond about 8x8.
    Plain,
    /// Warnsdorff's rule: first to the square with the fewest onward jumps, and among those to the
    /// one farthest from the centre.
    #[default]
    Warnsdorff,
}

/// The search for a tour from one square.
#[derive(Clone, Debug)]
pub struct Knight {
    board: Board,
    start: Square,
    order: MoveOrder,
}

/// A tour in the making: the knight's square and those still to visit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) slot: u32,
    pub(crate) remaining: u32,
    /// One bit for each slot of the board.
    unvisited: SmallVec<[u64; 2]>,
}

impl Position {
    #[inline(always)]
    pub(crate) fn is_unvisited(&self, slot: usize) -> bool {
        self.unvisited[slot / 64] >> (slot % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, slot: usize) {
        self.unvisited[slot / 64] ^= 1 << (slot % 64);
    }

    #[inline(always)]
    pub(crate) fn visit(&mut self, slot: usize) {
        self.toggle(slot);
        self.slot = slot as u32;
        self.remaining -= 1;
    }
}

impl Knight {
    /// A tour of `board` from `start`, in Warnsdorff's order.
    ///
    /// # Errors
    /// If `start` is not on the board.
    pub fn new(board: Board, start: Square) -> Result<Self, KnightError> {
        board.check(start)?;
        Ok(Self { board, start, order: MoveOrder::default() })
    }

    /// The same search in another order.
    #[must_use]
    pub fn with_order(self, order: MoveOrder) -> Self {
        Self { order, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The squares that a plan's `jumps` visit, from the start on.
    pub fn squares(&self, jumps: &[Jump]) -> impl Iterator<Item = Square> {
        let rest = jumps.iter().scan(self.start, |square, jump| {
            *square = jump.from(*square);
            Some(*square)
        });
        std::iter::once(self.start).chain(rest)
    }

    /// The jumps from `position` in order. `exits` counts a slot's unvisited neighbours.
    #[inline(always)]
    pub(crate) fn each_jump(
        &self,
        position: &Position,
        exits: impl Fn(usize) -> u8,
        mut visit: impl FnMut(Jump),
    ) {
        let target = |jump| self.board.after(position.slot as usize, jump);
        let possible = Jump::ALL.into_iter().filter(|&jump| position.is_unvisited(target(jump)));
        if self.order == MoveOrder::Plain {
            return possible.for_each(visit);
        }
        let square = self.board.square(position.slot as usize);
        let rank = |jump: Jump| {
            let (row, column) = jump.from(square);
            let down = (2 * row + 1).abs_diff(self.board.rows()) as u64;
            let right = (2 * column + 1).abs_diff(self.board.columns()) as u64;
            (exits(target(jump)), std::cmp::Reverse(down * down + right * right))
        };
        let mut ranked: SmallVec<[_; 8]> = possible.map(|jump| (rank(jump), jump)).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.iter().for_each(|&(_, jump)| visit(jump));
    }

    pub(crate) fn count_exits(&self, position: &Position, slot: usize) -> u8 {
        let open = |&jump: &Jump| position.is_unvisited(self.board.after(slot, jump));
        Jump::ALL.into_iter().filter(open).count() as u8
    }
}

impl SearchProblem for Knight {
    type State = Position;
    type Action = Jump;
    type Cost = u32;

    fn start(&self) -> Position {
        let unvisited = smallvec![0; self.board.slot_count().div_ceil(64)];
        let mut position =
            Position { slot: 0, remaining: self.board.square_count() as u32, unvisited };
        self.board.squares().for_each(|square| position.toggle(self.board.slot(square)));
        position.visit(self.board.slot(self.start));
        position
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.remaining == 0
    }

    fn successors(&self, position: &Position, out: &mut impl Successors<Jump, Position, u32>) {
        self.each_jump(
            position,
            |slot| self.count_exits(position, slot),
            |jump| {
                let mut next = position.clone();
                next.visit(self.board.after(position.slot as usize, jump));
                out.step(jump, next);
            },
        );
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> u32 {
        position.remaining
    }

    fn known_unsolvable(&self) -> Option<String> {
        theorems::obstacle(&self.board, self.start)
    }

    fn walker(&self, start: Position) -> Option<impl Walker<Jump, Position, u32>> {
        Some(TourWalker::new(self, start))
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        if position.unvisited.spilled() { 8 * position.unvisited.capacity() + 16 } else { 0 }
    }
}
