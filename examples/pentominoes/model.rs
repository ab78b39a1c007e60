//! The twelve pentominoes in a rectangle, as an exact cover.

use std::collections::BTreeSet;

/// Each piece's name and its rows.
pub const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#..."),
    ('N', "###./..##"),
    ('P', "###/##."),
    ('T', "###/.#./.#."),
    ('U', "#.#/###"),
    ('V', "#../#../###"),
    ('W', "#../##./.##"),
    ('X', ".#./###/.#."),
    ('Y', "####/.#.."),
    ('Z', "##./.#./.##"),
];

/// The cells of a piece in each of the ways that it can be turned and flipped.
fn orientations(rows: &str) -> BTreeSet<BTreeSet<(usize, usize)>> {
    let cells_in = |(row, line): (usize, &str)| {
        Vec::from_iter(line.match_indices('#').map(|(column, _)| (row, column)))
    };
    let mut cells = BTreeSet::from_iter(rows.split('/').enumerate().flat_map(cells_in));
    let mut all = BTreeSet::new();
    for _ in 0..4 {
        let last_row = cells.last().map_or(0, |cell| cell.0);
        cells = cells.iter().map(|&(row, column)| (column, last_row - row)).collect();
        all.insert(cells.iter().map(|&(row, column)| (column, row)).collect());
        all.insert(cells.clone());
    }
    all
}

/// Every placement of every piece. Its items are the piece's number, and 12 plus the number of each of
/// its cells.
pub fn placements(height: usize, width: usize) -> Vec<Vec<usize>> {
    let mut options = Vec::new();
    for (piece, (_, rows)) in PIECES.into_iter().enumerate() {
        for cells in orientations(rows) {
            for (top, left) in (0..height * width).map(|cell| (cell / width, cell % width)) {
                if cells.iter().all(|cell| top + cell.0 < height && left + cell.1 < width) {
                    let items = cells
                        .iter()
                        .map(|cell| PIECES.len() + (top + cell.0) * width + left + cell.1);
                    options.push([piece].into_iter().chain(items).collect());
                }
            }
        }
    }
    options
}
