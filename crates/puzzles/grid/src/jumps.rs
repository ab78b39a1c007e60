//! Jump point search: the same routes, with a successor function that skips the cells at which no
//! shortest route needs to turn (Harabor and Grastien, 2011 and 2014).

use ref_cast::RefCast;
use statewalk::strategies::AStar;
use statewalk::{Error, Limits, Run, SearchProblem, Solution, Strategy, Successors};

use crate::map::{Tables, Terrain};
use crate::{Cell, Direction, Grid, Length};

/// A* over jump points. It finds a cheapest solution of a [`Grid`], with every step, many times
/// faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Jps;

impl Strategy<Grid> for Jps {
    fn name(&self) -> String {
        "jps".to_owned()
    }

    fn begin<'p>(&self, grid: &'p Grid, limits: &Limits) -> Result<Run<'p, Grid>, Error> {
        if limits.depth.is_some() {
            return Err(Error::Needs("no depth limit, since a jump is many steps".to_owned()));
        }
        let mut run = AStar.begin(Jumps::ref_cast(grid), limits)?;
        Ok(Run::new(move |monitor| {
            let Some(jumps) = monitor.delegate(|monitor| run.resume(monitor))? else {
                return Ok(None);
            };
            let solution =
                Solution::from_steps(grid.start(), steps(grid.start(), jumps.actions()))?;
            Ok(Some(solution.with_guarantee(jumps.guarantee())))
        }))
    }
}

/// The single steps through `ends`: to each, first diagonally and then straight.
fn steps(mut here: Cell, ends: &[Cell]) -> impl Iterator<Item = (Direction, Cell, Length)> {
    let (mut directions, mut from) = (Vec::new(), here);
    for &end in ends {
        let (across, down) = (end.x() as i32 - from.x() as i32, end.y() as i32 - from.y() as i32);
        let diagonal = across.abs().min(down.abs());
        for (across, down) in [
            (across.signum() * diagonal, down.signum() * diagonal),
            (across - across.signum() * diagonal, down - down.signum() * diagonal),
        ] {
            let turns = [[5, 6, 7], [4, 0, 0], [3, 2, 1]][(down.signum() + 1) as usize]
                [(across.signum() + 1) as usize];
            directions
                .resize(directions.len() + across.abs().max(down.abs()) as usize, Direction(turns));
        }
        from = end;
    }
    directions.into_iter().map(move |direction| {
        here = here.toward(direction);
        (direction, here, direction.length())
    })
}

/// A grid whose actions are jumps, each named by its end.
#[derive(RefCast)]
#[repr(transparent)]
struct Jumps(Grid);

/// A cell with the straight direction in which a jump arrived, or none if every way is open.
type Arrival = (Cell, Option<Direction>);

impl SearchProblem for Jumps {
    type State = Arrival;
    type Action = Cell;
    type Cost = Length;

    fn start(&self) -> Arrival {
        (self.0.start(), None)
    }

    #[inline]
    fn is_goal(&self, (cell, _): &Arrival) -> bool {
        self.0.is_goal(cell)
    }

    #[inline]
    fn successors(
        &self,
        &(cell, arrival): &Arrival,
        out: &mut impl Successors<Cell, Arrival, Length>,
    ) {
        let mut scout = Scout { tables: &self.0.map.0, origin: cell, goal: self.0.goal, out };
        let is_open = scout.tables.exits(cell);
        let Some(ahead) = arrival else {
            let on_land = scout.tables.terrain(cell) == Terrain::Land;
            for direction in Direction::ALL.into_iter().filter(|&direction| is_open(direction)) {
                if on_land {
                    scout.jump(direction)
                } else {
                    scout.report(cell.toward(direction), None)
                }
            }
            return;
        };
        scout.jump(ahead);
        let was_open = scout.tables.exits(cell.toward(ahead.turned(4)));
        for [side, between] in [[2, 1], [6, 7]].map(|turns| turns.map(|turn| ahead.turned(turn))) {
            if is_open(side) && !was_open(side) {
                scout.jump(side);
                scout.jump(between);
            }
        }
    }

    #[inline]
    fn heuristic(&self, (cell, _): &Arrival) -> Length {
        self.0.heuristic(cell)
    }
}

/// Looks for the jump points that `origin` sees.
struct Scout<'s, O> {
    tables: &'s Tables,
    origin: Cell,
    goal: Cell,
    out: &'s mut O,
}

impl<O: Successors<Cell, Arrival, Length>> Scout<'_, O> {
    #[inline(always)]
    fn report(&mut self, end: Cell, arrival: Option<Direction>) {
        self.out.push(end, (end, arrival), self.origin.distance(end));
    }

    fn jump(&mut self, direction: Direction) {
        match direction.0 {
            0 => self.straight(self.origin, Direction(0)),
            1 => self.diagonal(Direction(1)),
            2 => self.straight(self.origin, Direction(2)),
            3 => self.diagonal(Direction(3)),
            4 => self.straight(self.origin, Direction(4)),
            5 => self.diagonal(Direction(5)),
            6 => self.straight(self.origin, Direction(6)),
            _ => self.diagonal(Direction(7)),
        }
    }

    /// The cells of a diagonal never become states: what they see counts as seen from the origin.
    #[inline(always)]
    fn diagonal(&mut self, direction: Direction) {
        let mut here = self.origin;
        while self.tables.exits(here)(direction) {
            here = here.toward(direction);
            if here == self.goal {
                return self.report(here, None);
            }
            self.straight(here, direction.turned(7));
            self.straight(here, direction.turned(1));
        }
    }

    #[inline(always)]
    fn straight(&mut self, from: Cell, direction: Direction) {
        let (steps, on_land) = self.tables.lines[usize::from(direction.0 / 2)].run(direction, from);
        let (across, down) = direction.offset();
        let to_goal =
            [self.goal.x() as i32 - from.x() as i32, self.goal.y() as i32 - from.y() as i32];
        let (ahead, aside) =
            (to_goal[0] * across + to_goal[1] * down, to_goal[0] * down + to_goal[1] * across);
        if aside == 0 && 0 < ahead && ahead < steps as i32 + i32::from(on_land) {
            self.report(self.goal, None);
        } else if on_land {
            let shifted = |from: u32, by: i32| from.wrapping_add_signed(by * steps as i32);
            self.report(
                Cell::new(shifted(from.x(), across), shifted(from.y(), down)),
                Some(direction),
            );
        }
    }
}
