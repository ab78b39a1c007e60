//! One board, changed in place, which sees dead ends by the jumps that squares have left.

use statewalk::{Actions, SearchProblem, Walker};

use crate::knight::Finish;
use crate::position::EACH_BYTE;
use crate::{Guidance, Jump, Knight, Position, Square};

/// Added to the exits of each slot that the tour need not pass through: the visited ones, those
/// off the board, and a fixed end. It keeps them from counting as tight.
const EXEMPT: u8 = 64;
/// Looking for cut-off squares reads all that are left, so it is done on every fourth jump, and
/// only among this many.
const MAX_FLOODED_SQUARES: u32 = 1000;

pub(crate) struct TourWalker<'k> {
    knight: &'k Knight,
    position: Position,
    /// For each slot, its unvisited neighbours. The start of a closed tour counts as one.
    exits: Vec<u8>,
    /// How many squares have at most one exit, and so can only be next or last.
    tight: u32,
}

impl<'k> TourWalker<'k> {
    pub fn new(knight: &'k Knight, position: Position) -> Self {
        let board = knight.board();
        let mut exits = vec![2 * EXEMPT; board.slot_count()];
        // No limit can interrupt this, so it counts for eight slots at a time.
        for row in board.row_slots() {
            for (first, eight) in row.clone().step_by(8).zip(exits[row].chunks_mut(8)) {
                let beside =
                    Jump::ALL.map(|jump| position.eight_unvisited(board.after(first, jump)));
                let exempt = (EACH_BYTE - position.eight_unvisited(first)) * u64::from(EXEMPT);
                let counts = (beside.iter().sum::<u64>() + exempt).to_le_bytes();
                eight.iter_mut().zip(counts).for_each(|(exits, count)| *exits = count);
            }
        }
        board.hole_slots().for_each(|slot| exits[slot] = 2 * EXEMPT);
        match knight.finish {
            Finish::Anywhere => {}
            Finish::At(end) => exits[board.slot(end)] += EXEMPT,
            Finish::Closed => Jump::ALL
                .into_iter()
                .for_each(|jump| exits[board.after(board.slot(knight.start), jump)] += 1),
        }
        let tight = exits.iter().filter(|&&exits| exits <= 1).count() as u32;
        Self { knight, position, exits, tight }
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
            |slot| self.exits[slot] % EXEMPT,
            |jump| out.step(jump),
        );
    }

    #[inline(always)]
    fn apply(&mut self, &jump: &Jump) {
        let slot = self.knight.board().after(self.position.slot as usize, jump);
        self.position.visit(slot);
        let (neighbours, exits) = (self.neighbours(), &mut self.exits[..]);
        let mut tight = self.tight - u32::from(exits[slot] <= 1);
        exits[slot] += EXEMPT;
        for neighbour in neighbours {
            exits[neighbour] -= 1;
            tight += u32::from(exits[neighbour] == 1);
        }
        self.tight = tight;
    }

    #[inline(always)]
    fn undo(&mut self, jump: &Jump) {
        let (slot, mut tight) = (self.position.slot as usize, self.tight);
        let (neighbours, exits) = (self.neighbours(), &mut self.exits[..]);
        for neighbour in neighbours {
            tight -= u32::from(exits[neighbour] == 1);
            exits[neighbour] += 1;
        }
        exits[slot] -= EXEMPT;
        self.tight = tight + u32::from(exits[slot] <= 1);
        self.position.toggle(slot);
        self.position.slot = self.knight.board().after(slot, jump.reversed()) as u32;
        self.position.remaining += 1;
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.knight.is_goal(&self.position)
    }

    fn owned_bytes(&self) -> usize {
        self.exits.capacity() + self.position.heap_bytes()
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
        let fewest =
            self.neighbours().into_iter().fold(EXEMPT, |fewest, slot| fewest.min(self.exits[slot]));
        let is_cornered = knight
            .anchor()
            .is_some_and(|end| self.exits[knight.board().slot(end)].is_multiple_of(EXEMPT));
        let floods = knight.guidance == Guidance::Full
            && remaining % 4 == 0
            && remaining <= MAX_FLOODED_SQUARES;
        let must_be_last = |&square: &Square| {
            let slot = knight.board().slot(square);
            self.exits[slot] <= 1 && !self.neighbours().contains(&slot)
        };
        fewest == 0
            || knight.spared.iter().any(must_be_last)
            || self.tight > u32::from(fewest == 1) + u32::from(knight.finish == Finish::Anywhere)
            || is_cornered
            || floods && self.position.cut_off(knight.board()) > 0
    }
}
