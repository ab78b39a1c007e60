//! One board, changed in place, with its estimate kept up to date.

use statewalk::{Moves, Walker};

use crate::{Heuristic, Slide, Word};

pub(crate) struct Slider<'h, W: Word, H: Heuristic<W>> {
    heuristic: &'h H,
    board: W,
    blank: u8,
    measure: H::Measure,
}

impl<'h, W: Word, H: Heuristic<W>> Slider<'h, W, H> {
    pub fn new(heuristic: &'h H, board: W) -> Self {
        Self { heuristic, board, blank: board.blank() as u8, measure: heuristic.measure(board) }
    }

    #[inline(always)]
    fn after(&self, slide: Slide) -> Self {
        let (heuristic, to) = (self.heuristic, usize::from(self.blank));
        let from = heuristic.frame().beside(to, slide);
        let tile = self.board.tile(from);
        let measure = heuristic.after(self.measure, self.board, tile, [from, to]);
        Self { heuristic, board: self.board.moved(tile, from, to), blank: from as u8, measure }
    }
}

impl<W: Word, H: Heuristic<W>> Walker<Slide, W, u32> for Slider<'_, W, H> {
    fn can_revisit(&self) -> bool {
        true
    }

    #[inline(always)]
    fn moves(&self, last: Option<&Slide>, out: &mut impl Moves<Slide, u32>) {
        let (back, blank) = (last.map(|last| last.reversed()), usize::from(self.blank));
        for slide in Slide::ALL {
            let possible =
                (self.heuristic.frame().beside(blank, slide) != blank) & (back != Some(slide));
            out.step_if(possible, slide);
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
