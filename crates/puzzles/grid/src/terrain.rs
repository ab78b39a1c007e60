//! The terrain, and the steps that it allows.

use crate::cell::{Coords, Shift};
use crate::{Cell, Direction};

/// The order matters: a step may enter only terrain that is `<=` the terrain that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Terrain {
    Land,
    Water,
    Wall,
}

/// The terrain and the legal steps, by cell number. The outermost cells are a border of walls.
pub(crate) struct Tables {
    /// The width with the border.
    pub stride: usize,
    pub terrain: Vec<Terrain>,
    /// For each cell, one bit for each direction in which it can be left.
    exits: Vec<u8>,
    shifts: [Shift; 8],
}

impl Tables {
    pub fn new(terrain: Vec<Terrain>, stride: usize) -> Self {
        let exits = (0..terrain.len()).map(|number| exits(&terrain, stride, number)).collect();
        let shifts = Direction::ALL.map(|direction| Shift::new(direction, stride));
        Self { stride, terrain, exits, shifts }
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.exits.len()
    }

    #[inline(always)]
    pub fn cell(&self, coords: Coords) -> Cell {
        Cell::new(coords.x.into(), coords.y.into(), self.stride)
    }

    #[inline(always)]
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Cell {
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
