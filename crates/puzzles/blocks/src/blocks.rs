//! The search problem.

use statewalk::{Encoding, SearchProblem, Successors};

use crate::game::Game;
use crate::lanes::Lanes;
use crate::layout::Layout;
use crate::piece::STRIDE;
use crate::tray::{Tray, field_of};
use crate::{BlocksError, Metric, Position, Slide};

/// One board of Rush Hour or Klotski.
#[derive(Clone, Debug)]
pub struct Blocks {
    pub(crate) layout: Layout,
    metric: Metric,
    packing: Packing,
    /// The goal test: the field of a `Position` that locates the target, and the value that it must have.
    goal: (usize, usize),
}

/// How a game packs its positions into one word and generates their moves.
#[derive(Clone, Debug)]
enum Packing {
    Lanes(Lanes),
    Tray(Tray),
}

impl Blocks {
    /// Rush Hour if `board` has 6 rows of 6 cells, Klotski if it has 5 rows of 4. Rows may be split
    /// by `/`, by spaces or line breaks, or by nothing.
    ///
    /// The piece to bring out is the 2x2 one in Klotski. In Rush Hour it is the one that lies along
    /// the third row, or if there is none, `A`.
    ///
    /// # Errors
    /// If it has another size, or a piece that its game does not allow.
    pub fn new(board: &str, metric: Metric) -> Result<Self, BlocksError> {
        Ok(Self::of(Layout::parse(board, None)?, metric))
    }

    /// Like [`new`](Self::new), where the piece to bring out has the letter `target`.
    ///
    /// # Errors
    /// Also if that piece is missing or has the wrong shape.
    pub fn with_target(board: &str, metric: Metric, target: char) -> Result<Self, BlocksError> {
        Ok(Self::of(Layout::parse(board, Some(target))?, metric))
    }

    /// The letter of the piece to bring out.
    pub fn target(&self) -> char {
        self.layout.pieces[self.layout.target].letter
    }

    fn of(layout: Layout, metric: Metric) -> Self {
        let Layout { pieces, walls, target, exit, .. } = &layout;
        let (packing, goal) = match layout.game {
            Game::RushHour => (
                Packing::Lanes(Lanes::new(pieces, *walls, metric)),
                (*target, usize::from(*exit) % STRIDE),
            ),
            Game::Klotski => {
                (Packing::Tray(Tray::new(pieces, *walls, metric)), (field_of(*exit), 1))
            }
        };
        Self { layout, metric, packing, goal }
    }

    /// The board at the start and after each of a solution's `slides`, with every piece keeping its
    /// letter. Klotski's rows are joined by `/`.
    pub fn boards(&self, slides: &[Slide]) -> impl Iterator<Item = String> {
        let later = slides.iter().scan(self.layout.corners.clone(), |corners, slide| {
            *corners.iter_mut().find(|corner| **corner == slide.from)? = slide.to;
            Some(self.board(corners))
        });
        std::iter::once(self.board(&self.layout.corners)).chain(later)
    }

    pub(crate) fn board(&self, corners: &[u8]) -> String {
        let Layout { game, walls, pieces, empty, .. } = &self.layout;
        let symbol = |cell: usize| {
            let covering = pieces
                .iter()
                .zip(corners)
                .find(|&(piece, &corner)| piece.shape << corner >> cell & 1 == 1);
            covering.map_or(if walls >> cell & 1 == 1 { 'x' } else { *empty }, |(piece, _)| {
                piece.letter
            })
        };
        let [rows, columns] = game.size();
        let rows: Vec<String> = (0..rows)
            .map(|row| (0..columns).map(|column| symbol(row * STRIDE + column)).collect())
            .collect();
        rows.join(if *game == Game::Klotski { "/" } else { "" })
    }

    /// Each piece's top-left cell. Interchangeable pieces are listed in row-major order.
    #[cfg(feature = "plugin")]
    pub(crate) fn corners(&self, position: Position) -> Vec<u8> {
        match &self.packing {
            Packing::Lanes(lanes) => lanes.corners(position),
            Packing::Tray(tray) => tray.corners(position),
        }
    }

    fn pack(&self, corners: &[u8]) -> Position {
        match &self.packing {
            Packing::Lanes(lanes) => lanes.pack(corners),
            Packing::Tray(tray) => tray.pack(corners),
        }
    }
}

impl SearchProblem for Blocks {
    type State = Position;
    type Action = Slide;
    type Cost = u32;

    fn start(&self) -> Position {
        self.pack(&self.layout.corners)
    }

    fn encoding(&self) -> Option<impl Encoding<Position>> {
        Some(self)
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.field(self.goal.0) == self.goal.1
    }

    #[inline(always)]
    fn successors(&self, &position: &Position, out: &mut impl Successors<Slide, Position, u32>) {
        match &self.packing {
            Packing::Lanes(lanes) => lanes.each_slide(
                position,
                #[inline(always)]
                |slide, next| out.step(slide, next),
            ),
            Packing::Tray(tray) => tray.each_slide(
                position,
                #[inline(always)]
                |slide, next| out.step(slide, next),
            ),
        }
    }
}

impl Encoding<Position> for Blocks {
    fn width(&self) -> usize {
        8
    }

    fn encode(&self, position: &Position, bytes: &mut [u8]) {
        bytes.copy_from_slice(&position.0.to_be_bytes());
    }

    fn decode(&self, bytes: &[u8]) -> Position {
        Position(bytes.try_into().map_or(0, u64::from_be_bytes))
    }

    fn rules(&self) -> Vec<u8> {
        let mut rules =
            format!("blocks {} {}", self.board(&self.layout.corners), self.metric as u8);
        // In Klotski the target is a kind of its own, so it changes what a position means.
        rules.extend(
            Some(self.target()).filter(|&it| it != 'A' && self.layout.game == Game::Klotski),
        );
        rules.into_bytes()
    }
}
