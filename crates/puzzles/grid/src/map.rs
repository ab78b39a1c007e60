//! A map, built from rows of terrain symbols.

use std::fmt;
use std::sync::Arc;

use crate::jumps::JumpPointCache;
use crate::terrain::{Tables, Terrain};
use crate::{Cell, Point};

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

/// A map. Cloning it is cheap, since clones share their tables.
#[derive(Clone)]
pub struct Map(pub(crate) Arc<Shared>);

/// What the clones of a map share.
pub(crate) struct Shared {
    pub tables: Tables,
    /// Built with the map, because a search could not check its limits while building it.
    pub jump_cache: JumpPointCache,
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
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
        let jump_cache = JumpPointCache::new(&terrain, stride);
        Ok(Self(Arc::new(Shared { tables: Tables::new(terrain, stride), jump_cache })))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.tables.stride - 2
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.tables.size() / self.0.tables.stride - 2
    }

    pub(crate) fn cell(&self, point: Point) -> Result<Cell, GridError> {
        let (width, height) = (self.width(), self.height());
        if point.0 < width && point.1 < height {
            return Ok(Cell::new(point.0 as u32 + 1, point.1 as u32 + 1, self.0.tables.stride));
        }
        Err(GridError::Outside { point, width, height })
    }
}
