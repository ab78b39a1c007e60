//! The tiles against published answers and against plain search.

use statewalk::strategies::{Bfs, IdaStar};
use statewalk::{
    Outcome, Proof, Search, SearchProblem, StateIndex, Walker, conformance, for_each_successor,
    unit_problem,
};
use statewalk_tiles::{
    Frame, Goal, Heuristic, LargePatterns, LinearConflict, Manhattan, Patterns, Tiles, TilesError,
    Word,
};

/// Korf's instance 12, with its optimum and node count (Korf, 1985).
const KORF_12: [u8; 16] = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15];

#[test]
fn korfs_node_count() {
    let frame = Frame::<u64>::new(4, 4, Goal::BlankFirst).unwrap();
    let tiles = Tiles::new(&Manhattan::new(&frame), &KORF_12).unwrap();
    // An observer takes the search off its fast lane at every state.
    for search in [
        Search::new(&tiles),
        Search::new(&tiles).on_expand(|_| ()),
        Search::new(&tiles).depth_limit(80),
    ] {
        let report = search.run(IdaStar).unwrap();
        assert_eq!((report.solution().unwrap().cost(), report.stats.generated), (45, 546_344));
    }
    let stronger = Tiles::new(&Patterns::new(&frame).unwrap(), &KORF_12).unwrap();
    let report = Search::new(&stronger).node_limit(50_000).run(IdaStar).unwrap();
    assert_eq!(report.solution().unwrap().cost(), 45);
}

fn shuffled(cells: usize, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut tiles: Vec<u8> = (0..cells as u8).collect();
    random.shuffle(&mut tiles);
    tiles
}

#[test]
fn parity_and_every_heuristic_agree_with_plain_search() {
    let mut random = fastrand::Rng::with_seed(5);
    for (rows, columns) in [(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (4, 2)] {
        for goal in [Goal::BlankFirst, Goal::BlankLast] {
            let frame = Frame::<u64>::new(rows, columns, goal).unwrap();
            let patterns = Patterns::new(&frame).unwrap();
            let large = [200, 1 << 20].map(|bytes| LargePatterns::new(&frame, bytes, 2).unwrap());
            for board in (0..4).map(|_| shuffled(rows * columns, &mut random)) {
                let tiles = Tiles::new(&Manhattan::new(&frame), &board).unwrap();
                let plain = unit_problem(
                    tiles.start(),
                    |board, out| tiles.successors(board, out),
                    |board| tiles.is_goal(board),
                );
                let expected = Search::new(&plain)
                    .run(Bfs)
                    .unwrap()
                    .solution()
                    .map(|solution| solution.cost());
                assert_eq!(conformance(&tiles).unwrap(), expected, "{board:?}");
                assert_eq!(optimum(&LinearConflict::new(&frame), &board), expected);
                assert_eq!(optimum(&patterns, &board), expected);
                assert_eq!(large.each_ref().map(|large| optimum(large, &board)), [expected; 2]);
            }
        }
    }
}

fn optimum<W: Word>(heuristic: &impl Heuristic<W>, board: &[u8]) -> Option<u32> {
    match Search::new(&Tiles::new(heuristic, board).unwrap()).run(IdaStar).unwrap().outcome {
        Outcome::Solved(solution) => Some(solution.cost()),
        Outcome::Unsolvable(Proof::Known(_)) => None,
        other => panic!("{other}"),
    }
}

/// A random walk from the goal, on which the estimate is never above the steps taken.
fn assert_incremental<W: Word>(heuristic: &impl Heuristic<W>, goal: &[u8]) {
    let tiles = Tiles::new(heuristic, goal).unwrap();
    let (mut walker, mut random) =
        (tiles.walker(tiles.start()).unwrap(), fastrand::Rng::with_seed(2));
    for steps in 1..2000 {
        let mut slides = Vec::new();
        for_each_successor(&tiles, &walker.state(), |slide, next, _| slides.push((slide, next)))
            .unwrap();
        let (slide, next) = random.choice(slides).unwrap();
        assert_eq!(walker.estimate_after(&slide), Some(tiles.heuristic(&next)));
        assert!(tiles.heuristic(&next) <= steps);
        walker.apply(&slide);
        assert_eq!(walker.state(), next);
    }
}

#[test]
fn walkers_keep_their_estimates_on_wide_boards() {
    let frame = Frame::<u128>::new(5, 5, Goal::BlankLast).unwrap();
    let goal: Vec<u8> = (1..25).chain([0]).collect();
    assert_incremental(&Manhattan::new(&frame), &goal);
    assert_incremental(&LinearConflict::new(&frame), &goal);
    assert_incremental(&Patterns::new(&frame).unwrap(), &goal);
    assert_incremental(&LargePatterns::new(&frame, 2 << 20, 2).unwrap(), &goal);
    assert!(LargePatterns::new(&frame, 1 << 20, 1).is_err());
}

#[test]
fn one_large_group_knows_every_distance() {
    let frame = Frame::<u64>::new(3, 3, Goal::BlankLast).unwrap();
    let exact = LargePatterns::new(&frame, 1 << 20, 2).unwrap();
    let tiles = Tiles::new(&exact, &[1, 2, 3, 4, 5, 6, 7, 8, 0]).unwrap();
    let distances = Search::new(&tiles).distances().unwrap();
    assert!(distances.iter().all(|(board, moves)| tiles.heuristic(board) == moves));
    assert_eq!(distances.len(), 181_440);
}

#[test]
fn the_index_has_no_gaps_in_either_parity() {
    for (rows, columns, board) in
        [(2, 3, [0, 1, 2, 3, 4, 5]), (2, 3, [0, 2, 1, 3, 4, 5]), (3, 2, [1, 2, 0, 3, 4, 5])]
    {
        let frame = Frame::<u64>::new(rows, columns, Goal::BlankFirst).unwrap();
        let tiles = Tiles::new(&Manhattan::new(&frame), &board).unwrap();
        let index = tiles.index().unwrap();
        let all = unit_problem(tiles.start(), |board, out| tiles.successors(board, out), |_| false);
        let search = Search::new(&all)
            .on_expand(|board| assert_eq!(index.state_at(index.index_of(board)), Some(*board)));
        assert_eq!((search.run(Bfs).unwrap().stats.expanded, index.size()), (360, 360));
    }
}

#[test]
fn the_deepest_two_by_five_from_both_ends() {
    let frame = Frame::<u64>::new(2, 5, Goal::BlankLast).unwrap();
    let tiles = Tiles::new(&Manhattan::new(&frame), &[0, 5, 3, 2, 1, 9, 4, 8, 7, 6]).unwrap();
    let [plain, both] = [
        Search::new(&tiles).run(Bfs),
        Search::new(&tiles).run(statewalk::strategies::Bidirectional),
    ]
    .map(Result::unwrap);
    assert_eq!([&plain, &both].map(|report| report.solution().unwrap().cost()), [55, 55]);
    assert!(both.stats.expanded * 2 < plain.stats.expanded);
}

#[test]
fn bad_boards() {
    let manhattan = Manhattan::new(&Frame::<u64>::new(2, 2, Goal::BlankFirst).unwrap());
    assert_eq!(Tiles::new(&manhattan, &[0, 1, 1, 3]).unwrap_err(), TilesError::Missing(2, 3));
    assert!(matches!(Tiles::new(&manhattan, &[0, 1, 2]), Err(TilesError::Count { found: 3, .. })));
    assert!(matches!(
        Frame::<u64>::new(5, 5, Goal::BlankFirst),
        Err(TilesError::Size { most: 16, .. })
    ));
}

#[test]
fn any_board_may_be_the_goal() {
    let mut random = fastrand::Rng::with_seed(6);
    for (rows, columns) in [(1, 4), (2, 3), (3, 3), (3, 3), (3, 3), (3, 3), (3, 3)] {
        let goal = shuffled(rows * columns, &mut random);
        let frame = Frame::<u64>::with_goal(rows, columns, &goal).unwrap();
        let (patterns, large) = (Patterns::new(&frame), LargePatterns::new(&frame, 1 << 14, 1));
        let (patterns, large) = (patterns.unwrap(), large.unwrap());
        let solved = Tiles::new(&Manhattan::new(&frame), &goal).unwrap();
        let distances = Search::new(&solved).distances().unwrap();
        for board in (0..6).map(|_| shuffled(rows * columns, &mut random)) {
            let start = Tiles::new(&Manhattan::new(&frame), &board).unwrap().start();
            let found = [
                optimum(&LinearConflict::new(&frame), &board),
                optimum(&patterns, &board),
                optimum(&large, &board),
            ];
            assert_eq!(found, [distances.cost(&start); 3], "{board:?} to {goal:?}");
        }
    }
}
