//! Rush Hour's moves by table. A vehicle's moves depend only on the six cells of its lane.

use crate::piece::{Piece, STRIDE};
use crate::position::{BITS, PER_WORD};
use crate::{Position, Slide};

const SIDE: usize = 6;
/// Multiplying by this moves the first column's six cells into the top six bits.
const GATHER_COLUMN: u64 = 1 << 58 | 1 << 51 | 1 << 44 | 1 << 37 | 1 << 30 | 1 << 23;

#[derive(Clone, Debug)]
struct Lane {
    shape: u64,
    /// The lane's first cell, its cells once shifted there, and what gathers those.
    first: u32,
    cells: u64,
    gather: u64,
    /// Its corner's row or column, whichever varies, is this far up in the corner's number.
    along: u32,
    /// By place and the taken cells of the lane, the places that it can go to.
    reaches: [[u8; 1 << SIDE]; STRIDE],
}

/// The lanes of the pieces in each word of a position.
#[derive(Clone, Debug)]
pub(crate) struct Lanes([Vec<Lane>; 2]);

impl Lanes {
    /// `reach` gives the cells to which a piece can go from one cell, given the others' cells.
    pub fn new(pieces: &[Piece], reach: impl Fn(&Piece, u64, u64) -> u64) -> Self {
        let lane = |piece: &Piece| {
            let first = piece.track.trailing_zeros();
            let (stride, gather) =
                if piece.shape < 1 << STRIDE { (1, 1 << 58) } else { (STRIDE, GATHER_COLUMN) };
            let cell = |place: usize| 1_u64 << first << (place * stride);
            let spread = |places: usize| {
                (0..SIDE).filter(|place| places >> place & 1 == 1).map(cell).sum::<u64>()
            };
            let mut reaches = [[0; 1 << SIDE]; STRIDE];
            for place in (0..SIDE).filter(|&place| cell(place) & piece.track != 0) {
                reaches[place] = std::array::from_fn(|taken| {
                    let cells =
                        reach(piece, cell(place), spread(taken) & !(piece.shape * cell(place)));
                    (0..SIDE).map(|to| u8::from(cells & cell(to) != 0) << to).sum()
                });
            }
            Lane {
                shape: piece.shape,
                first,
                cells: spread(!0) >> first,
                gather,
                along: stride.ilog2(),
                reaches,
            }
        };
        let mut words = pieces.chunks(PER_WORD).map(|pieces| pieces.iter().map(lane).collect());
        Self([(); 2].map(|()| words.next().unwrap_or_default()))
    }

    #[inline(always)]
    pub fn each_slide(
        &self,
        position: Position,
        walls: u64,
        mut visit: impl FnMut(Slide, Position),
    ) {
        let corner =
            |half: usize, at: usize| (position.word(half) >> (at * BITS)) as u32 % (1 << BITS);
        let mut taken = walls;
        for (half, lanes) in self.0.iter().enumerate() {
            for (at, lane) in lanes.iter().enumerate() {
                taken |= lane.shape << corner(half, at);
            }
        }
        for (half, lanes) in self.0.iter().enumerate() {
            // One loop over all their moves, since the end of each piece's own could not be
            // predicted.
            let mut moves = 0;
            for (at, lane) in lanes.iter().enumerate() {
                let key = (taken >> lane.first & lane.cells).wrapping_mul(lane.gather) >> 58;
                let place = (corner(half, at) >> lane.along) as usize % STRIDE;
                moves |= u64::from(lane.reaches[place][key as usize]) << (at * SIDE);
            }
            while moves != 0 {
                let (at, place) =
                    (moves.trailing_zeros() as usize / SIDE, moves.trailing_zeros() % SIDE as u32);
                let (lane, from) = (&lanes[at], corner(half, at) as u8);
                let to = (lane.first + (place << lane.along)) as u8;
                visit(Slide { from, to }, position.toggled(half * PER_WORD + at, from ^ to));
                moves &= moves - 1;
            }
        }
    }
}
