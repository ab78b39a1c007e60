//! Rush Hour's move generator, which looks moves up in tables.
//!
//! A vehicle never leaves its lane, which is one row or column. Its moves therefore depend only on
//! its place along the lane and on which of the lane's six cells are occupied, and a small table
//! for each vehicle holds every case. The occupied cells come from a bitboard: a mask and one
//! multiplication gather the lane's six bits, even those of a column, into the table's key.
//!
//! Each lookup gives five bits, one for each place that the vehicle can move to. The bits of up to
//! twelve vehicles are packed into one word, and a single loop visits the set bits. A loop for each
//! vehicle would end after an unpredictable number of moves, and so risk a mispredicted branch for
//! every vehicle.

use crate::piece::{Piece, STRIDE};
use crate::position::BITS;
use crate::{Metric, Position, Slide};

const SIDE: usize = 6;
/// The most places that a vehicle can have along its lane, since it is at least two cells long.
const PLACES: usize = SIDE - 1;
/// The number of vehicles whose moves fit one word.
const PER_WORD: usize = 64 / PLACES;
/// Multiplying by this moves the first column's six cells into the top six bits.
const GATHER_COLUMN: u64 = 1 << 58 | 1 << 51 | 1 << 44 | 1 << 37 | 1 << 30 | 1 << 23;

#[derive(Clone, Debug)]
struct Lane {
    /// For each place, the bitboard of the vehicle's cells.
    covers: [u64; 1 << BITS],
    /// The bitboard of the lane, and the multiplier that gathers its cells into the top six bits.
    cells: u64,
    gather: u64,
    /// For each place, the vehicle's first cell.
    corners: [u8; 1 << BITS],
    /// `destinations[occupied][place]` has a bit for each place to which the vehicle can move.
    destinations: [[u8; 1 << BITS]; 1 << SIDE],
}

#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    lanes: Vec<Lane>,
    walls: u64,
}

impl Lane {
    fn new(piece: &Piece, metric: Metric) -> Self {
        let first = piece.track.trailing_zeros() as usize;
        let (stride, gather) =
            if piece.shape < 1 << STRIDE { (1, 1 << 58) } else { (STRIDE, GATHER_COLUMN) };
        let cell = |place: usize| 1_u64 << first << (place * stride);
        let spread = |places: usize| {
            (0..SIDE).filter(|place| places >> place & 1 == 1).map(cell).sum::<u64>()
        };
        let (mut covers, mut destinations) = ([0; 1 << BITS], [[0; 1 << BITS]; 1 << SIDE]);
        for place in (0..SIDE).filter(|&place| cell(place) & piece.track != 0) {
            covers[place] = piece.shape * cell(place);
            for (occupied, destinations) in destinations.iter_mut().enumerate() {
                let cells =
                    metric.destinations(piece, cell(place), spread(occupied) & !covers[place]);
                destinations[place] =
                    (0..SIDE).map(|to| u8::from(cells & cell(to) != 0) << to).sum();
            }
        }
        let (cells, gather) = (spread(!0), gather >> first);
        let corners = std::array::from_fn(|place| (first + place * stride) as u8);
        Self { covers, cells, gather, corners, destinations }
    }
}

impl Lanes {
    pub fn new(pieces: &[Piece], walls: u64, metric: Metric) -> Self {
        debug_assert!(pieces.len() * BITS <= 64, "each vehicle needs a field of the position");
        Self { lanes: pieces.iter().map(|piece| Lane::new(piece, metric)).collect(), walls }
    }

    pub fn pack(&self, corners: &[u8]) -> Position {
        let place =
            |(lane, cell): (&Lane, &u8)| lane.corners.partition_point(|corner| corner < cell);
        let places = self.lanes.iter().zip(corners).map(place);
        places.enumerate().fold(Position(0), |packed, (at, place)| packed.toggled(at, place))
    }

    #[cfg(feature = "plugin")]
    pub fn corners(&self, position: Position) -> Vec<u8> {
        (0..).zip(&self.lanes).map(|(at, lane)| lane.corners[position.field(at)]).collect()
    }

    #[inline(always)]
    pub fn each_slide(&self, position: Position, mut visit: impl FnMut(Slide, Position)) {
        let (mut occupied, mut rest) = (self.walls, position);
        for lane in &self.lanes {
            occupied |= lane.covers[rest.field(0)];
            rest.0 >>= BITS;
        }
        for (first, lanes) in (0..).step_by(PER_WORD).zip(self.lanes.chunks(PER_WORD)) {
            // Pack the moves of these vehicles into one word, `PLACES` bits each.
            let (mut moves, mut rest) = (0_u64, Position(position.0 >> (first * BITS)));
            for lane in lanes {
                let key = (occupied & lane.cells).wrapping_mul(lane.gather) >> 58;
                moves |= u64::from(lane.destinations[key as usize][rest.field(0)]);
                moves = moves.rotate_right(PLACES as u32);
                rest.0 >>= BITS;
            }
            moves = moves.rotate_left((PLACES * lanes.len()) as u32);
            while moves != 0 {
                let bit = moves.trailing_zeros() as usize;
                let (at, to) = MOVES[bit];
                let (at, to) = (first + usize::from(at), usize::from(to));
                let from = position.field(at);
                let corners = &self.lanes[at].corners;
                visit(
                    Slide { from: corners[from], to: corners[to] },
                    position.toggled(at, from ^ to),
                );
                moves &= moves - 1;
            }
        }
    }
}

/// For each bit of a word of moves, the vehicle and the place that it moves to.
const MOVES: [(u8, u8); 64] = {
    let (mut moves, mut bit) = ([(0, 0); 64], 0);
    while bit < 64 {
        moves[bit] = ((bit / PLACES) as u8, (bit % PLACES) as u8);
        bit += 1;
    }
    moves
};
