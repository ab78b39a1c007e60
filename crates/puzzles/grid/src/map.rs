//! A map, built from rows of terrain symbols.

use std::fmt;
use std::sync::Arc;

use crate::jumps::JumpPointCache;
use crate::movement::Movement;
use crate::terrain::{Tables, Terrain};
use crate::{Cell, Neighbours, Point};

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
    /// A cell that is no wall was given a cost of zero.
    #[error("cell {point:?} costs 0, but a cost must be 1 or more; write a wall as @ in the rows")]
    ZeroCost {
        /// Where.
        point: Point,
    },
}

/// A map. Cloning it is cheap, since clones share their tables.
#[derive(Clone)]
pub struct Map {
    pub(crate) shared: Arc<Shared>,
    pub(crate) movement: Movement,
}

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
            .field("neighbours", &self.movement.neighbours)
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
        let shared = Arc::new(Shared { tables: Tables::new(terrain, stride), jump_cache });
        Ok(Self { shared, movement: Movement::new(Neighbours::Eight, None, 1) })
    }

    /// This map with steps to these `neighbours`. [`with_costs`](Self::with_costs) has an example.
    #[must_use]
    pub fn with_neighbours(self, neighbours: Neighbours) -> Self {
        let Movement { costs, least_cost, .. } = self.movement;
        Self { movement: Movement::new(neighbours, costs, least_cost), ..self }
    }

    /// This map with terrain costs: a step costs its length times the `cost` of the cell that it
    /// enters. The closure is asked once about each cell that is no wall.
    ///
    /// ```
    /// use statewalk::{Search, strategies::AStar};
    /// use statewalk_grid::{Grid, Map, Neighbours};
    ///
    /// // The swamp is worth a detour.
    /// let rows = [".S.", "..."];
    /// let map = Map::from_rows(&rows)?
    ///     .with_neighbours(Neighbours::Four)
    ///     .with_costs(|(x, y)| if rows[y].as_bytes()[x] == b'S' { 5 } else { 1 })?;
    /// let report = Search::new(&Grid::new(&map, (0, 0), (2, 0))?).run(AStar)?;
    /// assert_eq!(report.solution().map(|route| route.cost().to_f64()), Some(4.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is zero.
    pub fn with_costs(self, mut cost: impl FnMut(Point) -> u8) -> Result<Self, GridError> {
        let tables = &self.shared.tables;
        let (mut costs, mut least, mut most) = (vec![0; tables.size()], u8::MAX, 1);
        for point in (0..self.height()).flat_map(|y| (0..self.width()).map(move |x| (x, y))) {
            let cell = self.cell(point)?;
            if tables.terrain(cell) != Terrain::Wall {
                let cost = Some(cost(point)).filter(|&cost| cost > 0);
                let cost = cost.ok_or(GridError::ZeroCost { point })?;
                costs[cell.number()] = cost;
                least = least.min(cost);
                most = most.max(cost);
            }
        }
        let costs = (most > 1).then(|| costs.into());
        Ok(Self {
            movement: Movement::new(self.movement.neighbours, costs, least.min(most)),
            ..self
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.shared.tables.stride - 2
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.shared.tables.size() / self.shared.tables.stride - 2
    }

    pub(crate) fn cell(&self, point: Point) -> Result<Cell, GridError> {
        let (width, height) = (self.width(), self.height());
        if point.0 < width && point.1 < height {
            return Ok(Cell::new(
                point.0 as u32 + 1,
                point.1 as u32 + 1,
                self.shared.tables.stride,
            ));
        }
        Err(GridError::Outside { point, width, height })
    }
}
