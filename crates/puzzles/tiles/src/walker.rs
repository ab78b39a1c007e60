//! The walker for depth-first search: one board that is changed in place, with incremental h.
//!
//! IDA* does little for each node besides making a move and computing h. So the walker keeps the
//! blank's cell instead of searching for it, and updates h from the one tile that moves instead of
//! summing over the board. It never offers the move that undoes the last one. `estimate_after` lets
//! the search test a child's f against the threshold before it makes the move, and the walker is
//! small enough that `snapshot` can copy it, which saves undoing a move.
//!
//! Invariant: `blank` and `measure` always describe `board`.

use statewalk::{Actions, Walker};

use crate::frame::SLOTS;
use crate::{Heuristic, Slide, Word};

pub(crate) struct TilesWalker<'h, W: Word, H: Heuristic<W>> {
    heuristic: &'h H,
    board: W,
    blank: u8,
    measure: H::Measure,
}

impl<'h, W: Word, H: Heuristic<W>> TilesWalker<'h, W, H> {
    pub fn new(heuristic: &'h H, board: W) -> Self {
        Self { heuristic, board, blank: board.blank() as u8, measure: heuristic.measure(board) }
    }

    /// The walker after `slide`, which must be legal.
    #[inline(always)]
    fn after(&self, slide: Slide) -> Self {
        let (heuristic, to) = (self.heuristic, usize::from(self.blank));
        let from = match slide {
            Slide::Up => to.wrapping_sub(heuristic.frame().columns),
            Slide::Left => to.wrapping_sub(1),
            Slide::Right => to + 1,
            Slide::Down => to + heuristic.frame().columns,
        } % SLOTS;
        let tile = self.board.tile(from);
        let measure = heuristic.after(self.measure, self.board, tile, [from, to]);
        Self { heuristic, board: self.board.moved(tile, from, to), blank: from as u8, measure }
    }
}

impl<W: Word, H: Heuristic<W>> Walker<Slide, W, u32> for TilesWalker<'_, W, H> {
    fn can_revisit(&self) -> bool {
        true
    }

    #[inline(always)]
    fn actions(&self, last: Option<&Slide>, out: &mut impl Actions<Slide, u32>) {
        let (back, can_slide) =
            (last.map_or(4, |last| 3 - *last as usize), self.heuristic.frame().can_slide);
        let is_possible = |slide| {
            can_slide[slide as usize] >> self.blank & u32::from(back != slide as usize) != 0
        };
        // Unrolled, so that the processor predicts each slide's branches separately.
        if is_possible(Slide::Up) {
            out.step(Slide::Up);
        }
        if is_possible(Slide::Left) {
            out.step(Slide::Left);
        }
        if is_possible(Slide::Right) {
            out.step(Slide::Right);
        }
        if is_possible(Slide::Down) {
            out.step(Slide::Down);
        }
    }

    #[inline(always)]
    fn apply(&mut self, &slide: &Slide) {
        *self = self.after(slide);
    }

    #[inline(always)]
    fn undo(&mut self, slide: &Slide) {
        *self = self.after(slide.reversed());
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.board == self.heuristic.frame().goal
    }

    #[inline(always)]
    fn state(&self) -> W {
        self.board
    }

    #[inline(always)]
    fn estimate_after(&self, &slide: &Slide) -> Option<u32> {
        Some(H::value(self.after(slide).measure))
    }

    #[inline(always)]
    fn snapshot(&self) -> Option<Self> {
        Some(Self { ..*self })
    }
}
