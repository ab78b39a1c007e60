//! The search problem.

use statewalk::{Backward, Encoding, SearchProblem, StateIndex, Successors, WithLandmarks};

use crate::movement::Movement;
use crate::terrain::{Tables, Terrain};
use crate::{Cell, Direction, GridError, Length, Map, Neighbours, Point};

/// One query on a map.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) map: Map,
    start: Cell,
    pub(crate) goal: Cell,
    /// The same query with landmarks. As a field and not a wrapper, it spares the command line a second
    /// copy of every strategy.
    pub(crate) guide: Option<Box<WithLandmarks<Self>>>,
}

impl Grid {
    /// From `start` to `goal`. A query that begins or ends on a wall is unsolvable.
    ///
    /// # Errors
    /// If a point is off the map.
    pub fn new(map: &Map, start: Point, goal: Point) -> Result<Self, GridError> {
        Ok(Self { map: map.clone(), start: map.cell(start)?, goal: map.cell(goal)?, guide: None })
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    fn numbering(&self) -> Numbering {
        Numbering { stride: self.map.shared.tables.stride, size: self.map.shared.tables.size() }
    }
}

impl SearchProblem for Grid {
    type State = Cell;
    type Action = Direction;
    type Cost = Length;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.goal && self.map.shared.tables.terrain(cell) != Terrain::Wall
    }

    #[inline(always)]
    fn successors(&self, &cell: &Cell, out: &mut impl Successors<Direction, Cell, Length>) {
        let (tables, is_open) = (&self.map.shared.tables, self.map.shared.tables.exits(cell));
        if !self.map.movement.is_octile() {
            for direction in self.map.movement.directions().filter(|&direction| is_open(direction))
            {
                let next = tables.neighbour(cell, direction);
                out.push(direction, next, self.map.movement.step_cost(direction, next));
            }
            return;
        }
        // Among successors with equal f, A* expands the last one pushed. The diagonals come last
        // because they get closer to the goal. The loop is unrolled so that the processor predicts
        // each direction's branch separately.
        macro_rules! offer {
            ($($turns:literal)*) => {$(
                let direction = Direction($turns);
                out.push_if(is_open(direction), direction, tables.neighbour(cell, direction), direction.length());
            )*};
        }
        offer!(0 2 4 6 1 3 5 7);
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> Length {
        match &self.guide {
            Some(guide) => guided_estimate(guide, cell),
            None => self.map.movement.estimate(cell.coords(), self.goal.coords()),
        }
    }

    fn known_unsolvable(&self) -> Option<String> {
        let reason = match [self.start, self.goal].map(|cell| self.map.shared.tables.terrain(cell))
        {
            [Terrain::Wall, _] => "the start is on a wall",
            [_, Terrain::Wall] => "the goal is on a wall",
            [Terrain::Land, Terrain::Water] => {
                "the goal is on water, which cannot be entered from land"
            }
            _ => return self.guide.as_ref()?.known_unsolvable(),
        };
        Some(reason.to_owned())
    }

    fn index(&self) -> Option<impl StateIndex<Cell>> {
        Some(self.numbering())
    }

    fn encoding(&self) -> Option<impl Encoding<Cell>> {
        Some(self)
    }

    fn backward(&self) -> Option<impl Backward<Cell, Length>> {
        Some(self)
    }
}

#[inline(never)]
fn guided_estimate(guide: &WithLandmarks<Grid>, cell: &Cell) -> Length {
    guide.heuristic(cell)
}

/// Indexes cells by their row-major number, border included.
struct Numbering {
    stride: usize,
    size: usize,
}

impl Numbering {
    fn cell(&self, number: usize) -> Cell {
        Cell::new((number % self.stride) as u32, (number / self.stride) as u32, self.stride)
    }
}

impl StateIndex<Cell> for Numbering {
    #[inline(always)]
    fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn index_of(&self, cell: &Cell) -> usize {
        cell.number()
    }

    fn state_at(&self, index: usize) -> Option<Cell> {
        Some(self.cell(index))
    }
}

impl Backward<Cell, Length> for Grid {
    fn goals(&self) -> Vec<Cell> {
        Vec::from_iter(Some(self.goal).filter(|goal| self.is_goal(goal)))
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, out: &mut impl Successors<(), Cell, Length>) {
        let tables: &Tables = &self.map.shared.tables;
        for direction in self.map.movement.directions() {
            let previous = tables.neighbour(cell, direction.turned(4));
            let cost = self.map.movement.step_cost(direction, cell);
            out.push_if(tables.exits(previous)(direction), (), previous, cost);
        }
    }
}

impl Encoding<Cell> for Grid {
    fn width(&self) -> usize {
        4
    }

    fn encode(&self, state: &Cell, bytes: &mut [u8]) {
        bytes.copy_from_slice(&(state.number() as u32).to_be_bytes());
    }

    fn decode(&self, bytes: &[u8]) -> Cell {
        self.numbering().cell(bytes.try_into().map_or(0, u32::from_be_bytes) as usize)
    }

    fn rules(&self) -> Vec<u8> {
        let Movement { neighbours, costs, .. } = &self.map.movement;
        let name = if *neighbours == Neighbours::Four { "four-neighbour grid" } else { "grid" };
        let name = if costs.is_some() { format!("weighted {name}") } else { name.to_owned() };
        format!("{name} {}", self.map.width())
            .bytes()
            .chain(self.map.shared.tables.terrain.iter().map(|&terrain| terrain as u8))
            .chain(costs.iter().flat_map(|costs| costs.iter().copied()))
            .collect()
    }
}
