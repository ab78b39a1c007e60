//! Breadth-first search on random robot mazes.

use statewalk::strategies::Bfs;
use statewalk_robot::{Board, Robot};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::{ThreeMethods, our_solution, peer_bfs};

const WALL_PERCENT: u8 = 12;

/// The first `count` solvable boards of a seeded series.
fn solvable_robots(side: usize, count: usize) -> Vec<Robot> {
    let mut random = fastrand::Rng::with_seed(1);
    let boards = std::iter::repeat_with(|| {
        let mut row = || (0..side).map(|_| u8::from(random.u8(..100) < WALL_PERCENT)).collect();
        let rows: Vec<Vec<u8>> = (0..side).map(|_| row()).collect();
        Board::from_rows(&rows).and_then(Robot::new)
    });
    boards.flatten().filter(|robot| our_solution(robot, Bfs).is_some()).take(count).collect()
}

fn measure(
    inputs: &Inputs,
    robots: &[Robot],
    ours: impl Fn(&Robot) -> Option<usize> + Sync,
) -> CaseResult {
    Ok(Measurement::take(
        inputs.schedule,
        || robots.iter().map(&ours).sum::<Option<usize>>(),
        || robots.iter().map(peer_bfs::<_, 8>).sum(),
    ))
}

fn hashed(robot: &Robot) -> Option<usize> {
    our_solution(&ThreeMethods(robot), Bfs).map(|solution| solution.len())
}

pub fn large_dense(inputs: &Inputs) -> CaseResult {
    measure(inputs, &solvable_robots(2000, 1), |robot| {
        our_solution(robot, Bfs).map(|solution| solution.len())
    })
}

pub fn large_hashed(inputs: &Inputs) -> CaseResult {
    measure(inputs, &solvable_robots(2000, 1), hashed)
}

pub fn small_hashed(inputs: &Inputs) -> CaseResult {
    measure(inputs, &solvable_robots(100, 200), hashed)
}
