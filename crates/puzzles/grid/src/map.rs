//! The terrain, and the steps that it allows.

use std::fmt;
use std::sync::Arc;

use crate::Length;
use crate::scan::Lines;

/// An x (the column) and a y (the row), from zero.
pub type Point = (usize, usize);

/// The longest side of a map, so that a coordinate with its border fits 16 bits.
const MAX_SIDE: usize = 16_384;

/// Why a map or a point is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The map is empty, or a side is above 16,384.
    #[error("a map's sides must be between 1 and {MAX_SIDE}")]
    Size,
    /// A row is not as long as the first.
    #[error("row {y} has {found} cells, but row 0 has {expected}")]
    Ragged {
        /// The row.
        y: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A cell holds no known terrain.
    #[error("cell {point:?} is {symbol:?}, but must be one of . G S @ O T W")]
    Terrain {
        /// Where.
        point: Point,
        /// What it holds.
        symbol: char,
    },
    /// A point is not on the map.
    #[error("{point:?} is outside the map, which is {width} wide and {height} high")]
    Outside {
        /// Where.
        point: Point,
        /// The map's width.
        width: usize,
        /// The map's height.
        height: usize,
    },
}

/// A place on a map; [`point`](Self::point) gives its coordinates.
// They count from the map's border of walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(pub(crate) u32);

impl Cell {
    #[inline(always)]
    pub(crate) fn new(x: u32, y: u32) -> Self {
        Self(y << 16 | x)
    }

    pub(crate) fn at((x, y): Point) -> Self {
        Self::new(x as u32 + 1, y as u32 + 1)
    }

    #[inline(always)]
    pub(crate) fn x(self) -> u32 {
        self.0 & 0xffff
    }

    #[inline(always)]
    pub(crate) fn y(self) -> u32 {
        self.0 >> 16
    }

    #[inline(always)]
    pub(crate) fn toward(self, direction: Direction) -> Self {
        let (across, down) = direction.offset();
        Self(self.0.wrapping_add_signed(down * 0x1_0000 + across))
    }

    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> Length {
        Length::octile(self.x().abs_diff(other.x()), self.y().abs_diff(other.y()))
    }

    /// Its x and y.
    pub fn point(self) -> Point {
        (self.x() as usize - 1, self.y() as usize - 1)
    }
}

/// One of the eight steps. It prints as `up` or `down-left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(pub(crate) u8);

impl Direction {
    /// Clockwise from the right; the odd ones are diagonal.
    pub(crate) const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// What it adds to x and y.
    #[inline(always)]
    pub const fn offset(self) -> (i32, i32) {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][self.0 as usize % 8]
    }

    /// Turned clockwise by so many eighths.
    #[inline(always)]
    pub(crate) fn turned(self, eighths: u8) -> Self {
        Self((self.0 + eighths) % 8)
    }

    #[inline(always)]
    pub(crate) fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub(crate) fn length(self) -> Length {
        if self.is_diagonal() { Length::DIAGONAL } else { statewalk::Cost::ONE }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            ["right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"];
        f.pad(names[usize::from(self.0)])
    }
}

/// From a cell, every terrain that is not above its own can be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Terrain {
    Land,
    Water,
    Wall,
}

/// A map. Clones share it.
#[derive(Clone, Debug)]
pub struct Map(pub(crate) Arc<Tables>);

#[derive(Debug)]
pub(crate) struct Tables {
    /// The width with the border.
    pub stride: usize,
    pub terrain: Vec<Terrain>,
    /// For each cell, one bit for each direction in which it can be left.
    exits: Vec<u8>,
    /// The land as bits, for each straight direction.
    pub lines: [Lines; 4],
}

impl Map {
    /// The map with these rows: `.`, `G` and `S` are land, `W` is water, and `@`, `O` and `T` are
    /// walls.
    ///
    /// # Errors
    /// If the rows are ragged, too few or too many, or hold another symbol.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, GridError> {
        let (height, width) =
            (rows.len(), rows.first().map_or(0, |row| row.as_ref().chars().count()));
        if !(1..=MAX_SIDE).contains(&width) || height > MAX_SIDE {
            return Err(GridError::Size);
        }
        let stride = width + 2;
        let mut terrain = vec![Terrain::Wall; stride + 1];
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            for (x, symbol) in row.chars().enumerate() {
                terrain.push(match symbol {
                    '.' | 'G' | 'S' => Terrain::Land,
                    'W' => Terrain::Water,
                    '@' | 'O' | 'T' => Terrain::Wall,
                    _ => return Err(GridError::Terrain { point: (x, y), symbol }),
                });
            }
            match row.len() {
                found if found == width => terrain.extend([Terrain::Wall; 2]),
                found => return Err(GridError::Ragged { y, found, expected: width }),
            }
        }
        terrain.resize(stride * (height + 2), Terrain::Wall);
        let exits = (0..terrain.len()).map(|number| exits(&terrain, stride, number)).collect();
        let is_land = |x: usize, y: usize| terrain[y * stride + x] == Terrain::Land;
        let lines =
            [0, 2, 4, 6].map(|turns| Lines::new(Direction(turns), [stride, height + 2], is_land));
        Ok(Self(Arc::new(Tables { stride, terrain, exits, lines })))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.stride - 2
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.size() / self.0.stride - 2
    }

    pub(crate) fn cell(&self, point: Point) -> Result<Cell, GridError> {
        let (width, height) = (self.width(), self.height());
        if point.0 < width && point.1 < height {
            return Ok(Cell::at(point));
        }
        Err(GridError::Outside { point, width, height })
    }
}

fn exits(terrain: &[Terrain], stride: usize, number: usize) -> u8 {
    if terrain[number] == Terrain::Wall {
        return 0;
    }
    let is_open = |across: i32, down: i32| {
        terrain[number.wrapping_add_signed(down as isize * stride as isize + across as isize)]
            <= terrain[number]
    };
    let bit = |direction: Direction| {
        let (across, down) = direction.offset();
        u8::from(is_open(across, down) & is_open(across, 0) & is_open(0, down)) << direction.0
    };
    Direction::ALL.into_iter().map(bit).sum()
}

impl Tables {
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.exits.len()
    }

    #[inline(always)]
    pub fn number(&self, cell: Cell) -> usize {
        cell.y() as usize * self.stride + cell.x() as usize
    }

    #[inline(always)]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain[self.number(cell)]
    }

    /// Tells for each direction whether `cell` can be left that way.
    #[inline(always)]
    pub fn exits(&self, cell: Cell) -> impl Fn(Direction) -> bool + use<> {
        let exits = self.exits[self.number(cell)];
        move |direction| exits >> direction.0 & 1 == 1
    }
}
