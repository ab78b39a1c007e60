//! Breadth-first search on random robot mazes.

use statewalk::strategies::Bfs;
use statewalk_plugin::Text;
use statewalk_robot::{Board, Robot};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::{ThreeMethods, our_solution, peer_bfs};

const WALL_PERCENT: u8 = 12;

/// The first `count` solvable boards of a seeded series.
pub fn solvable_robots(side: usize, count: usize) -> Vec<Robot> {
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

/// Ours reads the file as the command does. The peer takes its digits on trust.
pub fn from_file(inputs: &Inputs) -> CaseResult {
    let (robots, file) = (solvable_robots(2000, 1), tempfile::NamedTempFile::new()?);
    let board = robots[0].board();
    let digit = |cell| if board.is_free(cell) { '0' } else { '1' };
    let line = |row| (0..board.columns()).map(move |column| digit((row, column))).chain(['\n']);
    std::fs::write(&file, String::from_iter((0..board.rows()).flat_map(line)))?;
    let ours = || {
        let robots = Robot::from_text(&Text::read(&file).ok()?, [(0, 0), (0, 1)], None).ok()?;
        our_solution(&robots[0], Bfs).map(|solution| solution.len())
    };
    let peer = || {
        let text = std::fs::read_to_string(&file).ok()?;
        let rows = text.lines().map(|line| Vec::from_iter(line.bytes().map(|digit| digit - b'0')));
        peer_bfs::<_, 8>(&Board::from_rows(&Vec::from_iter(rows)).and_then(Robot::new).ok()?)
    };
    Ok(Measurement::take(inputs.schedule, ours, peer))
}

pub fn large_hashed(inputs: &Inputs) -> CaseResult {
    measure(inputs, &solvable_robots(2000, 1), hashed)
}

pub fn small_hashed(inputs: &Inputs) -> CaseResult {
    measure(inputs, &solvable_robots(100, 200), hashed)
}
