//! A map, built from rows of terrain symbols.

use std::fmt;
use std::sync::Arc;

use crate::cell::{Place, Shift};
use crate::jumps::Landmarks;
use crate::{Cell, Direction, Point};

/// The longest side of a map, so that a coordinate with its border fits 16 bits.
pub(crate) const MAX_SIDE: usize = 16_384;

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

/// The order matters: a step may enter only terrain that is `<=` the terrain that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Terrain {
    Land,
    Water,
    Wall,
}

/// A map. Cloning it is cheap, since clones share their tables.
#[derive(Clone)]
pub struct Map(pub(crate) Arc<Tables>);

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}

/// The terrain and the legal steps, by cell number. The outermost cells are a border of walls.
pub(crate) struct Tables {
    /// The width with the border.
    pub stride: usize,
    pub terrain: Vec<Terrain>,
    /// For each cell, one bit for each direction in which it can be left.
    exits: Vec<u8>,
    shifts: [Shift; 8],
    /// Built with the map, because a search could not check its limits while building it.
    pub landmarks: Landmarks,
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
        let shifts = Direction::ALL.map(|direction| Shift::new(direction, stride));
        let landmarks = Landmarks::new(&terrain, stride);
        Ok(Self(Arc::new(Tables { stride, terrain, exits, shifts, landmarks })))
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
            return Ok(Cell::new(point.0 as u32 + 1, point.1 as u32 + 1, self.0.stride));
        }
        Err(GridError::Outside { point, width, height })
    }
}

/// One bit for each legal step from cell `number`. A diagonal step also needs both cells that it
/// passes between.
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
    pub fn cell(&self, place: Place) -> Cell {
        Cell::new(place.x.into(), place.y.into(), self.stride)
    }

    #[inline(always)]
    pub fn beside(&self, cell: Cell, direction: Direction) -> Cell {
        cell.shifted(self.shifts[usize::from(direction.0 % 8)])
    }

    #[inline(always)]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain[cell.number()]
    }

    /// Returns a test of whether the step from `cell` in a given direction is legal.
    #[inline(always)]
    pub fn exits(&self, cell: Cell) -> impl Fn(Direction) -> bool + use<> {
        let exits = self.exits[cell.number()];
        move |direction| exits >> direction.0 & 1 == 1
    }
}
