//! From a board's letters to its pieces.

use crate::BlocksError;
use crate::game::Game;
use crate::piece::{Piece, STRIDE, rectangle};
use crate::target::{choose, is_at_exit};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub game: Game,
    pub walls: u64,
    /// In Klotski the target comes first, and in Rush Hour `A`. Stored positions rely on this order.
    pub pieces: Vec<Piece>,
    /// Each piece's top-left cell.
    pub corners: Vec<u8>,
    /// The piece to bring out, and another that the board may have meant.
    pub target: usize,
    #[cfg_attr(not(feature = "plugin"), expect(dead_code, reason = "only the plugin warns"))]
    pub rival: Option<char>,
    /// The goal cell for the top-left corner of the target.
    pub exit: u8,
    /// The symbol that the input uses for an empty cell.
    pub empty: char,
}

impl Layout {
    pub fn parse(board: &str, wanted: Option<char>) -> Result<Self, BlocksError> {
        let rows: Vec<_> = board
            .split(|c: char| c == '/' || c.is_whitespace())
            .filter(|row| !row.is_empty())
            .collect();
        let symbols: Vec<char> = rows.iter().flat_map(|row| row.chars()).collect();
        if let Some(&symbol) = symbols.iter().find(|&&symbol| !is_cell(symbol)) {
            return Err(BlocksError::Symbol(symbol));
        }
        let fits = |game: &Game| {
            let [height, width] = game.size();
            symbols.len() == height * width
                && (rows.len() == 1 || rows.iter().all(|row| row.len() == width))
        };
        let game = [Game::RushHour, Game::Klotski]
            .into_iter()
            .find(fits)
            .ok_or(BlocksError::Size(symbols.len()))?;
        let columns = game.size()[1];
        let cells_of = |wanted: char| -> u64 {
            let places = (0..symbols.len()).filter(|&at| symbols[at] == wanted);
            places.map(|at| 1 << (at / columns * STRIDE + at % columns)).sum()
        };
        let has = |symbol: char| symbols.contains(&symbol);
        let empty =
            ['.', '-', '_', 'o', '0'].into_iter().find(|&symbol| has(symbol)).unwrap_or('.');
        let mut letters = symbols.clone();
        letters.sort_unstable();
        letters.dedup();
        // Where the pieces have small letters, `x` and `o` may be pieces like any other.
        let is_lowercase = !letters.iter().any(char::is_ascii_uppercase);
        let is_piece = |letter: char| match letter {
            '.' | '-' | '_' => false,
            _ if letter == empty || !has(letter) => false,
            _ if Some(letter) == wanted => true,
            'o' => is_lowercase && piece(game, letter, cells_of(letter)).is_ok(),
            'x' => {
                is_lowercase
                    && piece(game, letter, cells_of(letter)).is_ok_and(|x| is_at_exit(game, &x))
            }
            _ => true,
        };
        let walls = if is_piece('x') { 0 } else { cells_of('x') };
        let pieces = letters.iter().filter(|&&letter| is_piece(letter));
        let pieces = pieces.map(|&letter| piece(game, letter, cells_of(letter)));
        let mut pieces = pieces.collect::<Result<Vec<_>, _>>()?;
        let (letter, rival) = choose(game, &pieces, wanted)?;
        let first = if game == Game::Klotski { letter } else { 'A' };
        pieces.sort_by_key(|(piece, corner)| (piece.letter != first, piece.shape, *corner));
        let (pieces, corners): (Vec<Piece>, Vec<u8>) = pieces.into_iter().unzip();
        let target = pieces.iter().position(|piece| piece.letter == letter).unwrap_or(0);
        let exit = pieces[target].track.ilog2() as u8 - u8::from(game == Game::Klotski);
        Ok(Self { game, walls, pieces, corners, target, rival, exit, empty })
    }
}

pub(crate) fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || ".-_".contains(symbol)
}

fn piece(game: Game, letter: char, cells: u64) -> Result<(Piece, u8), BlocksError> {
    let corner = cells.trailing_zeros() as usize;
    let shape = cells >> corner;
    let (height, width) = (shape.ilog2() as usize / STRIDE + 1, shape.trailing_ones() as usize);
    if shape != rectangle(height, width) {
        return Err(BlocksError::Scattered(letter));
    }
    let [rows, columns] = game.size();
    let anywhere = rectangle(rows + 1 - height, columns + 1 - width);
    let track = match (game, height, width) {
        (Game::Klotski, ..) => anywhere,
        (_, 1, 2 | 3) => anywhere & rectangle(1, columns) << (corner / STRIDE * STRIDE),
        (_, 2 | 3, 1) => anywhere & rectangle(rows, 1) << (corner % STRIDE),
        _ => return Err(BlocksError::NoVehicle(letter)),
    };
    let spans = [(width, 1), (height, STRIDE)].map(|(length, stride)| {
        [1, 2, 3, 4].map(|cell: usize| (cell.min(length - 1) * stride) as u8)
    });
    Ok((Piece { letter, shape, track, spans }, corner as u8))
}
