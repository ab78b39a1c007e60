//! Jump point search (Harabor and Grastien, 2011 and 2014): A* with a successor function that skips
//! the cells at which no shortest path needs to turn.
//!
//! This module is the strategy and the problem that it gives to A*. `jumps` finds the successors.

use ref_cast::RefCast;
use statewalk::strategies::AStar;
use statewalk::{Error, Limits, Run, SearchProblem, Solution, StateIndex, Strategy, Successors};

use crate::cell::Coords;
use crate::jumps::{JumpPointCache, Node};
use crate::terrain::Terrain;
use crate::{Cell, Direction, Grid, Length};

/// Jump point search: A* over jump points. It finds a cheapest solution of a [`Grid`] many times
/// faster than plain A*, except among many scattered walls. The solution still lists every step.
///
/// The [`Map`](crate::Map) caches what each search has scanned, in at most 15 MiB, which speeds up
/// later searches.
///
/// With four neighbours, terrain costs or a depth limit, it fails with [`Error::Needs`].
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
        if !grid.map.movement.is_octile() {
            let needed = "a map with eight neighbours and no terrain costs; `astar` suits any map";
            return Err(Error::Needs(needed.to_owned()));
        }
        let mut run = AStar.begin(JumpProblem::ref_cast(grid), limits)?;
        Ok(Run::new(move |monitor| {
            let cell = |node: &Node| grid.map.shared.tables.cell(node.coords);
            let Some(jumps) = monitor.delegate_mapped(cell, |monitor| run.resume(monitor))? else {
                return Ok(None);
            };
            let solution = Solution::from_steps(grid.start(), steps(grid, jumps.actions()))?;
            Ok(Some(solution.with_guarantee(jumps.guarantee())))
        }))
    }
}

/// Expands the jumps that end at `ends` into single steps. Each jump is a diagonal run followed by
/// a straight one; either may be empty.
fn steps(grid: &Grid, ends: &[Coords]) -> impl Iterator<Item = (Direction, Cell, Length)> {
    let (mut directions, mut here) = (Vec::new(), grid.start());
    let mut from = here.coords();
    for &end in ends {
        let (across, down) = from.offset_to(end);
        let diagonal = across.abs().min(down.abs());
        for (across, down) in [
            (across.signum() * diagonal, down.signum() * diagonal),
            (across - across.signum() * diagonal, down - down.signum() * diagonal),
        ] {
            let eighths = [[5, 6, 7], [4, 0, 0], [3, 2, 1]][(down.signum() + 1) as usize]
                [(across.signum() + 1) as usize];
            directions.resize(
                directions.len() + across.abs().max(down.abs()) as usize,
                Direction(eighths),
            );
        }
        from = end;
    }
    directions.into_iter().map(move |direction| {
        here = grid.map.shared.tables.neighbour(here, direction);
        (direction, here, direction.length())
    })
}

/// The problem that A* solves: a grid whose actions are jumps, each identified by its last cell.
#[derive(RefCast)]
#[repr(transparent)]
struct JumpProblem(Grid);

impl JumpProblem {
    #[inline(always)]
    fn jump_cache(&self) -> &JumpPointCache {
        &self.0.map.shared.jump_cache
    }

    /// The successors of `from`, without the cache. Jumps cover only land, so the successors of a
    /// water cell are its neighbours.
    fn scan(&self, from: Node) -> Vec<Node> {
        let (tables, cell) =
            (&self.0.map.shared.tables, self.0.map.shared.tables.cell(from.coords));
        if tables.terrain(cell) == Terrain::Land {
            return self.jump_cache().scan(tables, from, self.0.goal.coords()).1;
        }
        let directions =
            Direction::ALL.into_iter().filter(|&direction| tables.exits(cell)(direction));
        directions.map(|direction| Node::open(from.coords.toward(direction, 1))).collect()
    }
}

impl SearchProblem for JumpProblem {
    type State = Node;
    type Action = Coords;
    type Cost = Length;

    fn start(&self) -> Node {
        Node::open(self.0.start().coords())
    }

    #[inline]
    fn is_goal(&self, node: &Node) -> bool {
        node.coords == self.0.goal.coords()
    }

    #[inline(always)]
    fn successors(&self, &from: &Node, out: &mut impl Successors<Coords, Node, Length>) {
        let cost = |node: Node| from.coords.distance(node.coords);
        if let Some(cached) = self.jump_cache().cached_successors(
            &self.0.map.shared.tables,
            from,
            self.0.goal.coords(),
        ) {
            for (node, may_reach_goal) in cached {
                out.push_if(may_reach_goal, node.coords, node, cost(node));
            }
        } else {
            for node in self.scan(from) {
                out.push(node.coords, node, cost(node));
            }
        }
    }

    #[inline]
    fn heuristic(&self, node: &Node) -> Length {
        node.coords.distance(self.0.goal.coords())
    }

    /// A search that starts on land never enters water, so its only nodes that are not jump points
    /// are the start and the goal. They get the last two indices.
    fn index(&self) -> Option<impl StateIndex<Node>> {
        let is_on_land = self.0.map.shared.tables.terrain(self.0.start()) == Terrain::Land;
        let jump_points = self.jump_cache().indexed_count().filter(|_| is_on_land)?;
        Some(Numbering { jump_points, goal: self.0.goal.coords() })
    }
}

struct Numbering {
    jump_points: usize,
    goal: Coords,
}

impl StateIndex<Node> for Numbering {
    #[inline(always)]
    fn size(&self) -> usize {
        self.jump_points + 2
    }

    #[inline(always)]
    fn index_of(&self, node: &Node) -> usize {
        match node.number {
            Node::OPEN => self.jump_points + usize::from(node.coords == self.goal),
            number => number as usize,
        }
    }
}
