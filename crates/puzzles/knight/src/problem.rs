//! The search problem.

use statewalk::{Encoding, SearchProblem, Successors, Walker};

use crate::walker::TourWalker;
use crate::{Jump, Knight, Position, theorems};

/// Without a walker, the dead-end test reads the whole board for each state. That pays only up to
/// this many squares.
const MAX_PRUNED_SQUARES: usize = 400;

impl SearchProblem for Knight {
    type State = Position;
    type Action = Jump;
    type Cost = u32;

    fn start(&self) -> Position {
        Position::new(self.board(), self.start)
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        self.is_complete(position)
    }

    fn successors(&self, position: &Position, out: &mut impl Successors<Jump, Position, u32>) {
        self.each_jump(
            position,
            |slot| position.degree(self.board(), slot),
            |jump| {
                let mut next = position.clone();
                next.visit(self.board().after(position.slot as usize, jump));
                out.step(jump, next);
            },
        );
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> u32 {
        position.remaining
    }

    fn is_dead_end(&self, position: &Position) -> bool {
        self.guidance.prunes()
            && self.board().square_count() <= MAX_PRUNED_SQUARES
            && TourWalker::new(self, position.clone()).is_dead_end()
    }

    fn known_unsolvable(&self) -> Option<String> {
        theorems::unsolvable_reason(self)
    }

    fn walker(&self, start: Position) -> Option<impl Walker<Jump, Position, u32>> {
        Some(TourWalker::new(self, start))
    }

    fn encoding(&self) -> Option<impl Encoding<Position>> {
        Some(self)
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}
