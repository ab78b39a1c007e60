//! Jump point search (Harabor and Grastien, 2011 and 2014): A* with a successor function that skips
//! the cells at which no shortest path needs to turn.
//!
//! This module is the strategy and the problem that it gives to A*. `jumps` finds the successors.

use ref_cast::RefCast;
use statewalk::strategies::AStar;
use statewalk::{Error, Limits, Run, SearchProblem, Solution, StateIndex, Strategy, Successors};

use crate::cell::Place;
use crate::jumps::{Landmarks, Turn};
use crate::terrain::Terrain;
use crate::{Cell, Direction, Grid, Length};

/// Jump point search: A* over jump points. It finds a cheapest solution of a [`Grid`] many times
/// faster than plain A*, and the solution still lists every step.
///
/// The [`Map`](crate::Map) caches what each search has scanned, in at most 15 MiB, which speeds up
/// later searches.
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
            let solution = Solution::from_steps(grid.start(), steps(grid, jumps.actions()))?;
            Ok(Some(solution.with_guarantee(jumps.guarantee())))
        }))
    }
}

/// Expands the jumps that end at `ends` into single steps. Each jump is a diagonal run followed by
/// a straight one; either may be empty.
fn steps(grid: &Grid, ends: &[Place]) -> impl Iterator<Item = (Direction, Cell, Length)> {
    let (mut directions, mut here) = (Vec::new(), grid.start());
    let mut from = here.place();
    for &end in ends {
        let (across, down) = from.offset_to(end);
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
        here = grid.map.0.tables.beside(here, direction);
        (direction, here, direction.length())
    })
}

/// The problem that A* solves: a grid whose actions are jumps, each identified by its last cell.
#[derive(RefCast)]
#[repr(transparent)]
struct Jumps(Grid);

impl Jumps {
    #[inline(always)]
    fn landmarks(&self) -> &Landmarks {
        &self.0.map.0.landmarks
    }

    /// The successors of `from`, without the cache. Jumps cover only land, so the successors of a
    /// water cell are its neighbours.
    fn scan(&self, from: Turn) -> Vec<Turn> {
        let (tables, cell) = (&self.0.map.0.tables, self.0.map.0.tables.cell(from.place));
        if tables.terrain(cell) == Terrain::Land {
            return self.landmarks().scan(tables, from, self.0.goal.place()).1;
        }
        let ways = Direction::ALL.into_iter().filter(|&direction| tables.exits(cell)(direction));
        ways.map(|direction| Turn::open(from.place.toward(direction, 1))).collect()
    }
}

impl SearchProblem for Jumps {
    type State = Turn;
    type Action = Place;
    type Cost = Length;

    fn start(&self) -> Turn {
        Turn::open(self.0.start().place())
    }

    #[inline]
    fn is_goal(&self, turn: &Turn) -> bool {
        turn.place == self.0.goal.place()
    }

    #[inline(always)]
    fn successors(&self, &from: &Turn, out: &mut impl Successors<Place, Turn, Length>) {
        let cost = |turn: Turn| from.place.distance(turn.place);
        if let Some(kept) = self.landmarks().kept(&self.0.map.0.tables, from, self.0.goal.place()) {
            for (turn, leads_on) in kept {
                out.push_if(leads_on, turn.place, turn, cost(turn));
            }
        } else {
            for turn in self.scan(from) {
                out.push(turn.place, turn, cost(turn));
            }
        }
    }

    #[inline]
    fn heuristic(&self, turn: &Turn) -> Length {
        turn.place.distance(self.0.goal.place())
    }

    /// A search that starts on land never enters water, so its only nodes that are not jump points
    /// are the start and the goal. They get the last two indices.
    fn index(&self) -> Option<impl StateIndex<Turn>> {
        let is_on_land = self.0.map.0.tables.terrain(self.0.start()) == Terrain::Land;
        let jump_points = self.landmarks().few().filter(|_| is_on_land)?;
        Some(Numbering { jump_points, goal: self.0.goal.place() })
    }
}

struct Numbering {
    jump_points: usize,
    goal: Place,
}

impl StateIndex<Turn> for Numbering {
    #[inline(always)]
    fn size(&self) -> usize {
        self.jump_points + 2
    }

    #[inline(always)]
    fn index_of(&self, turn: &Turn) -> usize {
        match turn.number {
            Turn::OPEN => self.jump_points + usize::from(turn.place == self.goal),
            number => number as usize,
        }
    }
}
