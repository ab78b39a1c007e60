//! The robot against a second, naive statement of its rules.

use statewalk::strategies::{AStar, Bfs};
use statewalk::{Outcome, Search};
use statewalk_robot::{Board, Robot, RobotError};

type Cell = (i32, i32);

fn naive_fewest_moves(rows: &[Vec<u8>]) -> Option<usize> {
    let free = |(r, c): Cell| rows.get(r as usize).and_then(|row| row.get(c as usize)) == Some(&0);
    let successors = |&(a, b): &(Cell, Cell)| {
        let mut next = Vec::new();
        for (dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            next.push(((a.0 + dr, a.1 + dc), (b.0 + dr, b.1 + dc)));
            for (pivot, end) in [(a, b), (b, a)] {
                let square = (end.0 - pivot.0) * dr + (end.1 - pivot.1) * dc == 0;
                if square && free((end.0 + dr, end.1 + dc)) {
                    next.push((pivot, (pivot.0 + dr, pivot.1 + dc)));
                }
            }
        }
        next.retain(|&(a, b)| free(a) && free(b));
        next
    };
    let goal = (rows.len() as i32 - 1, rows[0].len() as i32 - 1);
    let path =
        pathfinding::prelude::bfs(&((0, 0), (0, 1)), successors, |&(a, b)| a == goal || b == goal);
    path.map(|path| path.len() - 1)
}

#[test]
fn random_boards_agree_with_the_naive_rules() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut solved = 0;
    for _ in 0..2000 {
        let (height, width) = (random.usize(1..9), random.usize(2..9));
        let mut rows = vec![vec![0; width]; height];
        rows.iter_mut().flatten().skip(2).for_each(|cell| *cell = u8::from(random.u8(..100) < 20));
        let robot = Robot::new(Board::from_rows(&rows).unwrap()).unwrap();
        let expected = naive_fewest_moves(&rows);
        for report in [Search::new(&robot).run(Bfs), Search::new(&robot).run(AStar)] {
            match report.unwrap().outcome {
                Outcome::Solved(solution) => assert_eq!(Some(solution.len()), expected, "{rows:?}"),
                Outcome::Unsolvable(_) => assert_eq!(None, expected, "{rows:?}"),
                other => panic!("{other}"),
            }
        }
        solved += usize::from(expected.is_some());
    }
    assert!((500..1500).contains(&solved), "both outcomes are tested");
}

#[test]
fn conforms() {
    let rows =
        [[0, 0, 0, 0, 1], [1, 1, 0, 0, 0], [0, 0, 0, 0, 1], [0, 0, 1, 1, 1], [0, 0, 0, 0, 0]];
    let robot = Robot::new(Board::from_rows(&rows).unwrap()).unwrap();
    assert_eq!(statewalk::conformance(&robot).unwrap(), Some(11));
}

#[test]
fn moves_are_named() {
    let robot = Robot::new(Board::from_rows(&[[0, 0], [0, 0], [1, 0]]).unwrap()).unwrap();
    let report = Search::new(&robot).run(Bfs).unwrap();
    let solution = report.solution().unwrap();
    let names: Vec<_> = solution.actions().iter().map(ToString::to_string).collect();
    assert_eq!(names, ["turn left end down", "down"]);
    let cells: Vec<_> = solution.states(&robot).map(|pose| robot.cells(pose)).collect();
    assert_eq!(cells, [[(0, 0), (0, 1)], [(0, 1), (1, 1)], [(1, 1), (2, 1)]]);
}

#[test]
fn bad_boards_say_where() {
    let error = |rows: &[&[u8]]| Board::from_rows(rows).and_then(Robot::new).unwrap_err();
    assert_eq!(error(&[]), RobotError::Empty);
    assert_eq!(error(&[&[0, 0], &[0]]).to_string(), "row 1 has 1 cells, but row 0 has 2");
    assert_eq!(error(&[&[0, 0], &[0, 2]]), RobotError::ForeignValue { cell: (1, 1), value: 2 });
    assert_eq!(error(&[&[0, 1], &[0, 0]]), RobotError::StartOnWall((0, 1)));
    assert_eq!(error(&[&[0], &[0]]).to_string(), "cell (0, 1) is outside the 2x1 board");
    let open = Board::from_rows(&[[0, 0], [0, 0]]).unwrap();
    let diagonal = Robot::between(open, [(0, 0), (1, 1)], (1, 0));
    assert_eq!(diagonal.unwrap_err(), RobotError::NotAdjacent((0, 0), (1, 1)));
}
