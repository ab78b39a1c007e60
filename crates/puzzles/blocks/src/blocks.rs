//! The search problem.

use std::fmt;

#[cfg(feature = "plugin")]
use statewalk_plugin::clap;

use statewalk::{Encoding, SearchProblem, Successors};

use crate::lanes::Lanes;
use crate::layout::{Game, Layout};
use crate::piece::{Piece, STRIDE, beside, flood};
use crate::{BlocksError, Position};

/// What counts as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "plugin", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Metric {
    /// One piece going any distance, in Klotski round corners too
    #[default]
    Moves,
    /// One piece going one cell
    Steps,
}

impl Metric {
    /// The cells to which `piece` can go from `here` for a cost of one.
    #[inline]
    fn reach(self, piece: &Piece, here: u64, others: u64) -> u64 {
        match self {
            Self::Moves => flood(here, piece.room(others)) ^ here,
            Self::Steps => beside(here) & piece.room(others),
        }
    }
}

/// One piece goes from one place to another. It prints as `2,0 right 3`, by its top-left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl Slide {
    /// The row and column of the piece's top-left cell, before and after.
    pub fn cells(self) -> [(usize, usize); 2] {
        [self.from, self.to].map(|cell| (usize::from(cell) / STRIDE, usize::from(cell) % STRIDE))
    }

    /// Such as `down 1 right 1`.
    pub(crate) fn way(self) -> String {
        let [from, to] = self.cells();
        let legs = [(from.0, to.0, ["up", "down"]), (from.1, to.1, ["left", "right"])];
        let leg = |(from, to, names): (usize, usize, [&str; 2])| {
            (from != to).then(|| format!("{} {}", names[usize::from(to > from)], from.abs_diff(to)))
        };
        legs.into_iter().filter_map(leg).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(row, column), _] = self.cells();
        write!(f, "{row},{column} {}", self.way())
    }
}

/// One board of Rush Hour or Klotski.
#[derive(Clone, Debug)]
pub struct Blocks {
    pub(crate) layout: Layout,
    metric: Metric,
    /// For Rush Hour, the same moves by table.
    lanes: Option<Lanes>,
}

impl Blocks {
    /// Rush Hour if `board` has 6 rows of 6 cells, Klotski if it has 5 rows of 4. Rows may be split
    /// by `/`, by spaces or line breaks, or by nothing.
    ///
    /// # Errors
    /// If it has another size, or a piece that its game does not allow.
    pub fn new(board: &str, metric: Metric) -> Result<Self, BlocksError> {
        let layout = Layout::parse(board)?;
        let reach = |piece: &Piece, here, others| metric.reach(piece, here, others);
        let lanes = (layout.game == Game::RushHour).then(|| Lanes::new(&layout.pieces, reach));
        Ok(Self { layout, metric, lanes })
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

    fn each_slide(&self, position: Position, mut visit: impl FnMut(Slide, Position)) {
        let (Layout { walls, pieces, .. }, cells) = (&self.layout, position.cells());
        let taken = pieces
            .iter()
            .zip(&cells)
            .fold(*walls, |taken, (piece, cell)| taken | piece.shape << cell);
        for (number, (piece, from)) in pieces.iter().zip(cells).enumerate() {
            let mut reach = self.metric.reach(piece, 1 << from, taken ^ piece.shape << from);
            while reach != 0 {
                let to = reach.trailing_zeros() as u8;
                visit(Slide { from, to }, self.sorted(position.toggled(number, from ^ to), number));
                reach &= reach - 1;
            }
        }
    }

    /// `position` with the kin of `piece` in order again.
    fn sorted(&self, position: Position, piece: usize) -> Position {
        let kin = self.layout.pieces[piece].kin.clone();
        let mut cells = position.cells();
        cells[kin.clone()].sort_unstable();
        kin.fold(position, |sorted, piece| {
            sorted.toggled(piece, position.cell(piece) ^ cells[piece])
        })
    }
}

impl SearchProblem for Blocks {
    type State = Position;
    type Action = Slide;
    type Cost = u32;

    fn start(&self) -> Position {
        Position::new(&self.layout.corners)
    }

    fn encoding(&self) -> Option<impl Encoding<Position>> {
        Some(self)
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.cell(0) == self.layout.exit
    }

    #[inline(always)]
    fn successors(&self, &position: &Position, out: &mut impl Successors<Slide, Position, u32>) {
        match &self.lanes {
            Some(lanes) => lanes.each_slide(
                position,
                self.layout.walls,
                #[inline(always)]
                |slide, next| out.step(slide, next),
            ),
            None => self.each_slide(position, |slide, next| out.step(slide, next)),
        }
    }
}

impl Encoding<Position> for Blocks {
    fn width(&self) -> usize {
        self.layout.pieces.len()
    }

    fn encode(&self, position: &Position, bytes: &mut [u8]) {
        bytes.copy_from_slice(&position.cells()[..bytes.len()]);
    }

    fn decode(&self, bytes: &[u8]) -> Position {
        Position::new(bytes)
    }

    fn rules(&self) -> Vec<u8> {
        format!("blocks {} {}", self.board(&self.layout.corners), self.metric as u8).into_bytes()
    }
}
