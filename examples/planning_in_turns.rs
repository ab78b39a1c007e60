//! A guard plans a route a little in each frame. The player shuts a door on the way, and at last
//! locks the guard out, who then gets as close as the walls allow.

use std::collections::HashSet;
use std::time::Duration;

use statewalk::strategies::AStar;
use statewalk::{DetachedSearch, Error, Outcome, SearchProblem, from_unit_successors};

type Point = (i32, i32);

const SIDE: i32 = 200;
const PLAYER: Point = (150, 100);

struct Game {
    walls: HashSet<Point>,
    plan: DetachedSearch<(), Point, u32>,
}

fn new_plan() -> DetachedSearch<(), Point, u32> {
    DetachedSearch::new(AStar).time_limit(Duration::from_millis(1)).node_limit(2000).keep_closest()
}

fn chase(walls: &HashSet<Point>) -> impl SearchProblem<Action = (), State = Point, Cost = u32> {
    let is_free = |&(x, y): &Point| x.min(y) >= 0 && x.max(y) < SIDE && !walls.contains(&(x, y));
    from_unit_successors((50, 100), move |&(x, y)| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter().filter(is_free)
    })
    .with_goal(|&at| at == PLAYER)
    .with_heuristic(|&(x, y)| x.abs_diff(PLAYER.0) + y.abs_diff(PLAYER.1))
}

impl Game {
    /// Returns what the guard decides, once the plan is done.
    fn frame(&mut self) -> Result<Option<String>, Error> {
        let chase = chase(&self.walls);
        let report = self.plan.resume(&chase)?;
        Ok(match &report.outcome {
            Outcome::Stopped(stop) if stop.is_resumable() => None,
            Outcome::Solved(route) => Some(format!("a route of {} steps", route.len())),
            _ => report.closest_approach(&chase)?.map(|near| format!("wait at {:?}", near.end())),
        })
    }

    /// A plan is for the map on which it began.
    fn shut(&mut self, door: Point) {
        self.walls.insert(door);
        self.plan = new_plan();
    }
}

fn main() -> Result<(), Error> {
    let doors = [(100, 60), (100, 190)];
    let walls = (0..SIDE).map(|y| (100, y)).filter(|at| !doors.contains(at)).collect();
    let (mut game, mut doors) = (Game { walls, plan: new_plan() }, doors.into_iter());
    for frame in 1.. {
        if let Some(decision) = game.frame()? {
            println!("frame {frame}: {decision}");
            let Some(door) = doors.next() else { break };
            println!("the door at {door:?} shuts");
            game.shut(door);
        }
    }
    Ok(())
}
