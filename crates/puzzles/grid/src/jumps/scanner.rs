//! The jump scanner, which generates the successors of one node by the rules of jump point search.

use super::lines::Lines;
use crate::Direction;
use crate::cell::Coords;
use crate::terrain::{Tables, Terrain};

/// A search node: a jump point with its direction of arrival, or else the start, the goal, or a
/// cell on or just off the water.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub coords: Coords,
    /// The jump point's number, which also identifies the direction of arrival; or `OPEN`.
    pub number: u32,
}

impl Node {
    /// The number of a node that is no jump point. No direction is pruned when it is expanded.
    pub const OPEN: u32 = u32::MAX;

    pub fn open(coords: Coords) -> Self {
        Self { coords, number: Self::OPEN }
    }
}

/// A rectangle of cells, as its least and its greatest corner. Both are inside it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BoundingBox([Coords; 2]);

impl BoundingBox {
    pub const ALL: Self = Self([Coords { x: 0, y: 0 }, Coords { x: u16::MAX, y: u16::MAX }]);

    pub fn of(coords: Coords) -> Self {
        Self([coords; 2])
    }

    #[inline(always)]
    pub fn extend(&mut self, Self([least, most]): Self) {
        let [low, high] = self.0;
        self.0 = [
            Coords { x: low.x.min(least.x), y: low.y.min(least.y) },
            Coords { x: high.x.max(most.x), y: high.y.max(most.y) },
        ];
    }

    #[inline(always)]
    pub fn contains(self, Coords { x, y }: Coords) -> bool {
        let [low, high] = self.0;
        debug_assert!(low.x <= high.x && low.y <= high.y);
        (x.wrapping_sub(low.x) <= high.x - low.x) & (y.wrapping_sub(low.y) <= high.y - low.y)
    }
}

pub(super) struct JumpScanner<'s, F> {
    pub tables: &'s Tables,
    pub lines: &'s [Lines; 4],
    /// A jump that reaches the goal ends there. A goal on the border is never reached.
    pub goal: Coords,
    /// The bounding box of the land that the straight jumps have crossed so far.
    pub scanned: BoundingBox,
    /// Called with each successor.
    pub report: F,
}

impl<F: FnMut(Node)> JumpScanner<'_, F> {
    /// Reports the successors of `origin`, which must be on land. After a straight `arrival`, it
    /// jumps only straight ahead and toward forced neighbours. Without one, it jumps in all eight
    /// directions.
    pub fn scan(&mut self, origin: Coords, arrival: Option<Direction>) {
        debug_assert_eq!(self.tables.terrain(self.tables.cell(origin)), Terrain::Land);
        let Some(ahead) = arrival else {
            for direction in Direction::ALL {
                self.jump(origin, direction);
            }
            return;
        };
        let cell = self.tables.cell(origin);
        let is_open = self.tables.exits(cell);
        let was_open = self.tables.exits(self.tables.neighbour(cell, ahead.turned(4)));
        self.jump(origin, ahead);
        for [side, between] in [[2, 1], [6, 7]].map(|turns| turns.map(|turn| ahead.turned(turn))) {
            if is_open(side) && !was_open(side) {
                self.jump(origin, side);
                self.jump(origin, between);
            }
        }
    }

    /// Passes each direction on as a constant, so that each gets its own specialised scan.
    fn jump(&mut self, from: Coords, direction: Direction) {
        match direction.0 {
            0 => self.straight(from, Direction(0)),
            1 => self.diagonal(from, Direction(1)),
            2 => self.straight(from, Direction(2)),
            3 => self.diagonal(from, Direction(3)),
            4 => self.straight(from, Direction(4)),
            5 => self.diagonal(from, Direction(5)),
            6 => self.straight(from, Direction(6)),
            _ => self.diagonal(from, Direction(7)),
        }
    }

    /// Steps along a diagonal, and makes two straight jumps from each cell. The jump points found
    /// become successors of the node being expanded, so the diagonal's own cells never enter the
    /// open list.
    #[inline(always)]
    fn diagonal(&mut self, from: Coords, direction: Direction) {
        let mut cell = self.tables.cell(from);
        while self.tables.exits(cell)(direction) {
            cell = self.tables.neighbour(cell, direction);
            if cell.coords() == self.goal {
                return (self.report)(Node::open(self.goal));
            }
            self.straight(cell.coords(), direction.turned(7));
            self.straight(cell.coords(), direction.turned(1));
        }
    }

    /// Makes one straight jump. Reports the goal if the jump crosses it, or else the jump point at
    /// its end, if there is one.
    #[inline(always)]
    fn straight(&mut self, from: Coords, direction: Direction) {
        let (steps, number) = self.lines[usize::from(direction.0 / 2)].run(direction, from);
        let land = steps - u32::from(number.is_none());
        let end = from.toward(direction, land);
        self.scanned.extend(BoundingBox::of(end));
        let ((across, down), to_goal) = (direction.offset(), from.offset_to(self.goal));
        let (ahead, aside) =
            (to_goal.0 * across + to_goal.1 * down, to_goal.0 * down + to_goal.1 * across);
        if aside == 0 && 0 < ahead && ahead <= land as i32 {
            (self.report)(Node::open(self.goal));
        } else if let Some(number) = number {
            (self.report)(Node { coords: end, number });
        }
    }
}
