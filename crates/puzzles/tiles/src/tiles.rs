//! The search problem.

use statewalk::{Backward, Encoding, SearchProblem, StateIndex, Successors, Walker};

use crate::index::Rank;
use crate::walker::TilesWalker;
use crate::{Frame, Heuristic, Manhattan, Slide, TilesError, Word};

/// One board to solve. States are packed into `W`; [`Frame::unpack`] reads them.
#[derive(Clone, Debug)]
pub struct Tiles<W = u64, H = Manhattan<W>> {
    pub(crate) heuristic: H,
    start: W,
}

impl<W: Word, H: Heuristic<W>> Tiles<W, H> {
    /// The board with these `tiles`, row by row. It takes its size and goal from `heuristic`, and
    /// shares that heuristic's tables.
    ///
    /// # Errors
    /// Unless `tiles` has each number below the frame's size once.
    pub fn new(heuristic: &H, tiles: &[u8]) -> Result<Self, TilesError> {
        Ok(Self { heuristic: heuristic.clone(), start: heuristic.frame().pack(tiles)? })
    }

    /// The board's size and goal.
    #[inline(always)]
    pub fn frame(&self) -> &Frame<W> {
        self.heuristic.frame()
    }

    /// Calls `visit` for all four slides, with whether the slide is legal and the resulting board.
    #[inline(always)]
    fn each_slide(&self, board: W, mut visit: impl FnMut(bool, Slide, W)) {
        let blank = board.blank();
        for slide in Slide::ALL {
            let from = self.frame().beside(blank, slide);
            visit(from != blank, slide, board.moved(board.tile(from), from, blank));
        }
    }
}

impl<W: Word, H: Heuristic<W>> SearchProblem for Tiles<W, H> {
    type State = W;
    type Action = Slide;
    type Cost = u32;

    fn start(&self) -> W {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, &board: &W) -> bool {
        board == self.frame().goal
    }

    #[inline(always)]
    fn successors(&self, &board: &W, out: &mut impl Successors<Slide, W, u32>) {
        self.each_slide(board, |possible, slide, next| out.step_if(possible, slide, next));
    }

    #[inline(always)]
    fn heuristic(&self, &board: &W) -> u32 {
        H::value(self.heuristic.measure(board))
    }

    fn known_unsolvable(&self) -> Option<String> {
        let frame = self.frame();
        if frame.rows.min(frame.columns) == 1 && frame.order(self.start) != frame.order(frame.goal)
        {
            return Some("tiles in a single line cannot pass each other".to_owned());
        }
        let parity = frame.parity(self.start);
        (parity != frame.parity(frame.goal)).then(|| {
            let other =
                frame.with_other_goal().filter(|(_, other)| other.parity(other.goal) == parity);
            let remedy = match other {
                Some((goal, _)) => format!("it fits the other usual goal, {}", goal.name()),
                None => "swapping two tiles would mend it".to_owned(),
            };
            format!("the board has the wrong parity, which no move changes; {remedy}")
        })
    }

    fn index(&self) -> Option<impl StateIndex<W>> {
        Rank::new(self.frame(), self.start)
    }

    fn walker(&self, start: W) -> Option<impl Walker<Slide, W, u32>> {
        Some(TilesWalker::new(&self.heuristic, start))
    }

    fn encoding(&self) -> Option<impl Encoding<W>> {
        Some(self)
    }

    fn backward(&self) -> Option<impl Backward<W, u32>> {
        Some(self)
    }
}

impl<W: Word, H: Heuristic<W>> Backward<W, u32> for Tiles<W, H> {
    fn goals(&self) -> Vec<W> {
        vec![self.frame().goal]
    }

    /// Every slide is reversible, so the predecessors are the successors.
    #[inline(always)]
    fn predecessors(&self, &board: &W, out: &mut impl Successors<(), W, u32>) {
        self.each_slide(board, |possible, _, previous| out.step_if(possible, (), previous));
    }
}

impl<W: Word, H: Heuristic<W>> Encoding<W> for Tiles<W, H> {
    fn width(&self) -> usize {
        (self.frame().cells() * W::BITS).div_ceil(8)
    }

    #[inline]
    fn encode(&self, board: &W, bytes: &mut [u8]) {
        bytes.copy_from_slice(&board.widened().to_le_bytes()[..bytes.len()]);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> W {
        W::narrowed(bytes.iter().rev().fold(0, |board, &byte| board << 8 | u128::from(byte)))
    }

    fn rules(&self) -> Vec<u8> {
        format!("tiles {}x{} in {} bits", self.frame().rows, self.frame().columns, W::BITS)
            .into_bytes()
    }
}
