//! Klotski's move generator.
//!
//! A position records which kind of piece has its corner on each cell, and not which piece. States
//! that differ only by swapping pieces of one shape are therefore equal, and duplicate detection
//! merges them without a canonical form being computed.

use crate::piece::{Piece, STRIDE};
use crate::position::BITS;
use crate::{Metric, Position, Slide};

const COLUMNS: usize = 4;
/// The lowest bit of every field.
const FIELD_STARTS: u64 = 0x1249_2492_4924_9249;

#[derive(Clone, Debug)]
pub(crate) struct Tray {
    /// The target, then one piece of each shape. Twenty cells have room for at most seven kinds, so a kind
    /// fits a field.
    kinds: Vec<Piece>,
    /// For each piece, its index in `kinds` plus one. Zero in a field means that no corner is
    /// there.
    kind_of: Vec<usize>,
    walls: u64,
    metric: Metric,
}

/// The field of a `Position` that belongs to the bitboard's cell `corner`.
pub(crate) fn field_of(corner: u8) -> usize {
    usize::from(corner) / STRIDE * COLUMNS + usize::from(corner) % STRIDE
}

/// The corner and the kind of each piece.
fn pieces(position: Position) -> impl Iterator<Item = (u8, usize)> + Clone {
    let Position(bits) = position;
    let first = Some((bits | bits >> 1 | bits >> 2) & FIELD_STARTS);
    let rests = std::iter::successors(first, |rest| Some(rest & rest.checked_sub(1)?));
    rests.take_while(|&rest| rest != 0).map(move |rest| {
        let field = rest.trailing_zeros() as usize / BITS;
        ((field / COLUMNS * STRIDE + field % COLUMNS) as u8, position.field(field))
    })
}

impl Tray {
    /// The target is the first of `pieces`, and the others are in order of shape.
    pub fn new(pieces: &[Piece], walls: u64, metric: Metric) -> Self {
        let (mut kinds, mut kind_of) = (Vec::<Piece>::new(), Vec::new());
        for piece in pieces {
            if kinds.len() < 2 || kinds[kinds.len() - 1].shape != piece.shape {
                kinds.push(piece.clone());
            }
            kind_of.push(kinds.len());
        }
        debug_assert!(kinds.len() < 1 << BITS, "each kind must fit a field of the position");
        Self { kinds, kind_of, walls, metric }
    }

    pub fn pack(&self, corners: &[u8]) -> Position {
        let pieces = corners.iter().zip(&self.kind_of);
        pieces.fold(Position(0), |packed, (&corner, &kind)| packed.toggled(field_of(corner), kind))
    }

    #[cfg(feature = "plugin")]
    pub fn corners(&self, position: Position) -> Vec<u8> {
        let mut pieces: Vec<_> = pieces(position).collect();
        pieces.sort_by_key(|&(_, kind)| kind);
        pieces.into_iter().map(|(corner, _)| corner).collect()
    }

    #[inline(always)]
    pub fn each_slide(&self, position: Position, mut visit: impl FnMut(Slide, Position)) {
        let cover = |(corner, kind): (u8, usize)| self.kinds[kind - 1].shape << corner;
        let occupied =
            pieces(position).map(cover).fold(self.walls, |occupied, cells| occupied | cells);
        for (from, kind) in pieces(position) {
            let others = occupied ^ cover((from, kind));
            let mut destinations =
                self.metric.destinations(&self.kinds[kind - 1], 1 << from, others);
            let lifted = position.toggled(field_of(from), kind);
            while destinations != 0 {
                let to = destinations.trailing_zeros() as u8;
                visit(Slide { from, to }, lifted.toggled(field_of(to), kind));
                destinations &= destinations - 1;
            }
        }
    }
}
