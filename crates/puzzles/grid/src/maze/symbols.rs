//! What the symbols of a maze mean.

use statewalk_plugin::free_or_wall;

pub(super) const WALL: u8 = b'@';
pub(super) const FREE: u8 = b'.';
/// The marks of the start and of the goal. The second of each counts only where the first is missing.
pub(super) const MARKS: [[u8; 2]; 2] = [[b'S', b'A'], [b'G', b'B']];

pub(super) const EXPECTED: &str =
    "# or 1 (wall), . or 0 (free), S or A (start), or E, G or B (goal); --walls names other walls";

/// The walls that `--walls` names, if it is given. Every other symbol is then free.
pub(super) struct Symbols<'w> {
    walls: Option<&'w str>,
    /// The walls as numbers, where they are written as a list of them, or with a sign or a point.
    numbers: Vec<f64>,
}

pub(super) fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|_| cell.contains(|mark: char| mark.is_ascii_digit()))
}

/// Whether `symbol` draws an empty cell. A tab does not, since it has no fixed width.
pub(super) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() && symbol != '\t'
}

impl<'w> Symbols<'w> {
    pub fn new(walls: Option<&'w str>) -> Self {
        let listed = walls.filter(|walls| !walls.bytes().all(|byte| byte.is_ascii_digit()));
        let numbers = listed.and_then(|walls| {
            walls.split([',', ' ']).filter(|item| !item.is_empty()).map(number).collect()
        });
        Self { walls, numbers: numbers.unwrap_or_default() }
    }

    pub fn are_named(&self) -> bool {
        self.walls.is_some()
    }

    /// `WALL`, `FREE` or one of the `MARKS`.
    pub fn cell(&self, cell: &str) -> Option<u8> {
        match (cell, self.walls) {
            (_, Some(walls)) if self.is_listed(cell, walls) => Some(WALL),
            ("S" | "s", _) => Some(b'S'),
            ("E" | "G" | "e" | "g", _) => Some(b'G'),
            ("A" | "B", _) => cell.bytes().next(),
            (_, Some(_)) => {
                (cell.chars().nth(1).is_none() || number(cell).is_some()).then_some(FREE)
            }
            ("█", None) => Some(WALL),
            (_, None) => free_or_wall(cell).map(|is_wall| [FREE, WALL][usize::from(is_wall)]),
        }
    }

    fn is_listed(&self, cell: &str, walls: &str) -> bool {
        match number(cell) {
            Some(value) if !self.numbers.is_empty() => self.numbers.contains(&value),
            Some(value) if cell.len() > 1 => walls.contains(&value.to_string()),
            _ => self.numbers.is_empty() && walls.contains(cell),
        }
    }

    /// The cell that one character of a picture is.
    pub fn drawn(&self, symbol: char) -> Option<u8> {
        match self.cell(symbol.encode_utf8(&mut [0; 4])) {
            None if is_space(symbol) => Some(FREE),
            cell => cell,
        }
    }

    pub fn is_wall(&self, symbol: char) -> bool {
        self.drawn(symbol) == Some(WALL)
    }
}
