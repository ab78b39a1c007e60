//! The walker for depth-first search: one board that is changed in place, with dead-end pruning.
//!
//! It keeps each square's degree, the number of its unvisited neighbours. A jump changes only eight
//! degrees, so `apply` and `undo` take constant time, where cloning a state and recounting would
//! read the whole board. Warnsdorff's ordering reads the degrees directly.
//!
//! The degrees also reveal dead ends early. A tour must enter and leave every square but its last,
//! so an unvisited square of degree at most one can only be the next square or the last. The walker
//! counts such squares as it goes, and prunes when there are too many.
//!
//! Invariant: a slot's entry in `degrees` is below `EXEMPT` exactly if the tour must still visit it
//! and it is not the fixed end, and `low_degree` is the number of entries that are at most one.

use statewalk::{Actions, Walker};

use crate::knight::Finish;
use crate::position::EACH_BYTE;
use crate::{Guidance, Jump, Knight, Position, Square};

/// Added to the degree of each slot that the tour need not both enter and leave: visited squares,
/// holes, the margin and a fixed end. They then never count as low-degree, which saves a branch.
/// Holes and the margin start at twice this, since their degrees are not counted but do go down.
const EXEMPT: u8 = 64;
/// The connectivity test is a flood fill of all unvisited squares. So it runs only on every fourth
/// jump, and only when at most this many squares are left.
const MAX_FLOODED_SQUARES: u32 = 1000;

pub(crate) struct TourWalker<'k> {
    knight: &'k Knight,
    position: Position,
    /// For each slot, its degree. The start of a closed tour counts as unvisited, because the tour
    /// must return to it.
    degrees: Vec<u8>,
    /// The number of unvisited squares of degree at most one.
    low_degree: u32,
}

impl<'k> TourWalker<'k> {
    pub fn new(knight: &'k Knight, position: Position) -> Self {
        let board = knight.board();
        let mut degrees = vec![2 * EXEMPT; board.slot_count()];
        // The limits are not checked during this loop, so it is kept short by counting eight slots
        // at a time, one in each byte of a word.
        for row in board.row_slots() {
            for (first, eight) in row.clone().step_by(8).zip(degrees[row].chunks_mut(8)) {
                let beside =
                    Jump::ALL.map(|jump| position.eight_unvisited(board.after(first, jump)));
                let exempt = (EACH_BYTE - position.eight_unvisited(first)) * u64::from(EXEMPT);
                let counts = (beside.iter().sum::<u64>() + exempt).to_le_bytes();
                eight.iter_mut().zip(counts).for_each(|(degrees, count)| *degrees = count);
            }
        }
        board.hole_slots().for_each(|slot| degrees[slot] = 2 * EXEMPT);
        match knight.finish {
            Finish::Anywhere => {}
            Finish::At(end) => degrees[board.slot(end)] += EXEMPT,
            Finish::Closed => Jump::ALL
                .into_iter()
                .for_each(|jump| degrees[board.after(board.slot(knight.start), jump)] += 1),
        }
        let low_degree = degrees.iter().filter(|&&degrees| degrees <= 1).count() as u32;
        Self { knight, position, degrees, low_degree }
    }

    #[inline(always)]
    fn neighbours(&self) -> [usize; 8] {
        std::array::from_fn(|number| {
            self.knight.board().after(self.position.slot as usize, Jump::ALL[number])
        })
    }
}

impl Walker<Jump, Position, u32> for TourWalker<'_> {
    fn can_revisit(&self) -> bool {
        false
    }

    #[inline(always)]
    fn actions(&self, _: Option<&Jump>, out: &mut impl Actions<Jump, u32>) {
        self.knight.each_jump(
            &self.position,
            |slot| self.degrees[slot] % EXEMPT,
            |jump| out.step(jump),
        );
    }

    #[inline(always)]
    fn apply(&mut self, &jump: &Jump) {
        let slot = self.knight.board().after(self.position.slot as usize, jump);
        self.position.visit(slot);
        let (neighbours, degrees) = (self.neighbours(), &mut self.degrees[..]);
        let mut low_degree = self.low_degree - u32::from(degrees[slot] <= 1);
        degrees[slot] += EXEMPT;
        for neighbour in neighbours {
            degrees[neighbour] -= 1;
            low_degree += u32::from(degrees[neighbour] == 1);
        }
        self.low_degree = low_degree;
    }

    #[inline(always)]
    fn undo(&mut self, jump: &Jump) {
        let (slot, mut low_degree) = (self.position.slot as usize, self.low_degree);
        let (neighbours, degrees) = (self.neighbours(), &mut self.degrees[..]);
        for neighbour in neighbours {
            low_degree -= u32::from(degrees[neighbour] == 1);
            degrees[neighbour] += 1;
        }
        degrees[slot] -= EXEMPT;
        self.low_degree = low_degree + u32::from(degrees[slot] <= 1);
        self.position.toggle(slot);
        self.position.slot = self.knight.board().after(slot, jump.reversed()) as u32;
        self.position.remaining += 1;
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.knight.is_complete(&self.position)
    }

    fn owned_bytes(&self) -> usize {
        self.degrees.capacity() + self.position.heap_bytes()
    }

    fn state(&self) -> Position {
        self.position.clone()
    }

    #[inline]
    fn estimate_after(&self, _: &Jump) -> Option<u32> {
        Some(self.position.remaining - 1)
    }

    #[inline(always)]
    fn is_dead_end(&self) -> bool {
        let (knight, remaining) = (self.knight, self.position.remaining);
        if !knight.guidance.prunes() || remaining <= 1 {
            return false;
        }
        let least_degree = self
            .neighbours()
            .into_iter()
            .fold(EXEMPT, |least_degree, slot| least_degree.min(self.degrees[slot]));
        let is_end_isolated = knight
            .fixed_end()
            .is_some_and(|end| self.degrees[knight.board().slot(end)].is_multiple_of(EXEMPT));
        let floods = knight.guidance == Guidance::Full
            && remaining % 4 == 0
            && remaining <= MAX_FLOODED_SQUARES;
        let must_be_last = |&square: &Square| {
            let slot = knight.board().slot(square);
            self.degrees[slot] <= 1 && !self.neighbours().contains(&slot)
        };
        // A dead end, in this order:
        // - a neighbour can only be entered now, and could not be left;
        // - a square on which the tour must not end can only be last;
        // - there are more low-degree squares than can be next or last;
        // - the fixed end has no unvisited neighbour;
        // - some unvisited square is unreachable.
        least_degree == 0
            || knight.forbidden_ends.iter().any(must_be_last)
            || self.low_degree
                > u32::from(least_degree == 1) + u32::from(knight.finish == Finish::Anywhere)
            || is_end_isolated
            || floods && self.position.unreachable_count(knight.board()) > 0
    }
}
