//! Seeded maps, and their moves as a user would write them.

/// A column and a row.
pub type Point = (usize, usize);

/// A square of cells. Each has the cost of entering it, or zero for a wall.
#[derive(Clone)]
pub struct Map {
    pub side: usize,
    cells: Vec<u8>,
}

impl Map {
    fn random(side: usize, cell: impl Fn(&mut fastrand::Rng) -> u8) -> Self {
        let mut random = fastrand::Rng::with_seed(side as u64);
        Self { side, cells: (0..side * side).map(|_| cell(&mut random)).collect() }
    }

    /// No walls, and costs from 1 to 9.
    pub fn weighted(side: usize) -> Self {
        Self::random(side, |random| random.u8(1..=9))
    }

    /// Three cells in ten are walls, and the others cost from 1 to 9.
    pub fn rough(side: usize) -> Self {
        Self::random(side, |random| if random.u8(..10) < 3 { 0 } else { random.u8(1..=9) })
    }

    /// Builds a wall, or replaces one by a cell that costs 1.
    pub fn toggle(&mut self, point: Point) {
        let number = self.number(point);
        self.cells[number] = u8::from(self.cells[number] == 0);
    }

    /// One cell in ten is a wall.
    pub fn scattered(side: usize) -> Self {
        let mut map = Self::random(side, |random| u8::from(random.u8(..10) > 0));
        map.cells[0] = 1;
        map.cells[side * side - 1] = 1;
        map
    }

    /// Corridors carved depth first, with one wall in ten then opened, so that there are loops.
    /// Its rooms are the cells whose coordinates are both even.
    pub fn maze(side: usize) -> Self {
        let (mut map, mut random) = (Self::random(side, |_| 0), fastrand::Rng::with_seed(1));
        let mut path = vec![(0, 0)];
        while let Some(&(x, y)) = path.last() {
            map.cells[y * side + x] = 1;
            let around = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
            let is_new = |&(x, y): &Point| x < side && y < side && map.cost((x, y)) == 0;
            match random.choice(Vec::from_iter(around.into_iter().filter(is_new))) {
                Some(next) => {
                    map.cells[(y + next.1) / 2 * side + (x + next.0) / 2] = 1;
                    path.push(next);
                }
                None => drop(path.pop()),
            }
        }
        for (number, cell) in map.cells.iter_mut().enumerate() {
            *cell |= u8::from((number / side + number % side) % 2 == 1 && random.u8(..10) == 0);
        }
        map
    }

    /// The room of a maze that is farthest from the origin.
    pub fn far_corner(&self) -> Point {
        ((self.side - 1) & !1, (self.side - 1) & !1)
    }

    #[inline]
    pub fn number(&self, (x, y): Point) -> usize {
        y * self.side + x
    }

    #[inline]
    pub fn cost(&self, point: Point) -> u32 {
        self.cells[self.number(point)].into()
    }

    #[inline]
    pub fn is_free(&self, (x, y): Point) -> bool {
        x < self.side && y < self.side && self.cost((x, y)) > 0
    }

    #[inline]
    pub fn neighbours(&self, (x, y): Point) -> impl Iterator<Item = Point> + use<'_> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().filter(|&next| self.is_free(next))
    }

    #[inline]
    pub fn steps(&self, point: Point) -> impl Iterator<Item = (Point, u32)> + use<'_> {
        self.neighbours(point).map(|next| (next, self.cost(next)))
    }

    /// The eight neighbours, at the cost of a straight step or of a diagonal one.
    #[inline]
    pub fn octile_steps<C: Copy>(
        &self,
        (x, y): Point,
        costs: [C; 2],
    ) -> impl Iterator<Item = (Point, C)> + use<'_, C> {
        const OFFSETS: [(isize, isize); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        OFFSETS.iter().filter_map(move |&(across, down)| {
            let next = (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
            self.is_free(next).then_some((next, costs[usize::from(across * down != 0)]))
        })
    }

    /// A step ahead costs 1, and a quarter turn 1000.
    #[inline]
    pub fn steps_and_turns(
        &self,
        ((x, y), facing): (Point, u8),
    ) -> impl Iterator<Item = ((Point, u8), u32)> + use<> {
        let ahead = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]
            [usize::from(facing)];
        let step = self.is_free(ahead).then_some(((ahead, facing), 1));
        step.into_iter().chain([1, 3].map(|by| (((x, y), (facing + by) % 4), 1000)))
    }

    /// `count` pairs of free cells, each about twenty steps apart and joined by a path.
    pub fn short_queries(&self, count: usize) -> Vec<(Point, Point)> {
        let mut random = fastrand::Rng::with_seed(2);
        let query = || {
            let (x, y, across) =
                (random.usize(..self.side), random.usize(..self.side), random.usize(..=20));
            let (start, goal) = ((x, y), (x + across, y + 20 - across));
            let is_near =
                |&(other_x, other_y): &Point| other_x.abs_diff(x).max(other_y.abs_diff(y)) < 25;
            let near = |&point: &Point| self.neighbours(point).filter(is_near);
            let are_free = self.is_free(start) && self.is_free(goal);
            let is_joined = are_free
                && pathfinding::prelude::astar(
                    &start,
                    |point| near(point).map(|next| (next, 1)),
                    |&point| manhattan(point, goal),
                    |&point| point == goal,
                )
                .is_some();
            is_joined.then_some((start, goal))
        };
        std::iter::repeat_with(query).flatten().take(count).collect()
    }
}

#[inline]
pub fn manhattan(one: Point, other: Point) -> u32 {
    (one.0.abs_diff(other.0) + one.1.abs_diff(other.1)) as u32
}
