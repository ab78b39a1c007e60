//! One board, changed in place.

use statewalk::{Moves, SearchProblem, Walker};

use crate::{Jump, Knight, Position};

pub(crate) struct TourWalker<'k> {
    knight: &'k Knight,
    position: Position,
    /// For each square's slot, its unvisited neighbours. The margin holds junk.
    exits: Vec<u8>,
}

impl<'k> TourWalker<'k> {
    pub fn new(knight: &'k Knight, position: Position) -> Self {
        let board = knight.board();
        let mut exits = vec![0; board.slot_count()];
        for slot in board.squares().map(|square| board.slot(square)) {
            exits[slot] = knight.count_exits(&position, slot);
        }
        Self { knight, position, exits }
    }

    #[inline(always)]
    fn add_to_neighbours(&mut self, change: i8) {
        for jump in Jump::ALL {
            let exits =
                &mut self.exits[self.knight.board().after(self.position.slot as usize, jump)];
            *exits = exits.wrapping_add_signed(change);
        }
    }
}

impl Walker<Jump, Position, u32> for TourWalker<'_> {
    fn can_revisit(&self) -> bool {
        false
    }

    #[inline]
    fn moves(&self, _: Option<&Jump>, out: &mut impl Moves<Jump, u32>) {
        self.knight.each_jump(&self.position, |slot| self.exits[slot], |jump| out.step(jump));
    }

    #[inline]
    fn apply(&mut self, &jump: &Jump) {
        self.position.visit(self.knight.board().after(self.position.slot as usize, jump));
        self.add_to_neighbours(-1);
    }

    #[inline]
    fn undo(&mut self, jump: &Jump) {
        self.add_to_neighbours(1);
        let slot = self.position.slot as usize;
        self.position.toggle(slot);
        self.position.slot = self.knight.board().after(slot, jump.reversed()) as u32;
        self.position.remaining += 1;
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.knight.is_goal(&self.position)
    }

    fn state(&self) -> Position {
        self.position.clone()
    }

    #[inline]
    fn estimate_after(&self, _: &Jump) -> Option<u32> {
        Some(self.position.remaining - 1)
    }
}
