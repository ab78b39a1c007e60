//! Splicing against the theorems, and pruning and sweeping against plain enumeration.

use statewalk::{Outcome, Search};
use statewalk_knight::{Board, Guidance, Knight, Splicing, Square, Sweep};

/// Cull and De Curtins (1978) and Schwenk (1991), with the exceptions on three rows found by
/// search.
fn has_tour(rows: usize, columns: usize, (row, column): Square, closed: bool) -> bool {
    if rows > columns {
        return has_tour(columns, rows, (column, row), closed);
    }
    match (rows, columns) {
        (1, 1) => !closed,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        _ if closed => {
            (rows * columns).is_multiple_of(2) && rows != 4 && (rows > 3 || columns >= 10)
        }
        (3, 4) => column % 3 == 0,
        (4, _) => row % 3 == 0,
        (3, 7) if (row, column) == (1, 3) => false,
        (3, 8) if row == 1 && column % 3 == 2 => false,
        _ => (rows * columns).is_multiple_of(2) || (row + column) % 2 == 0,
    }
}

fn assert_decides(rows: usize, columns: usize, start: Square, closed: bool) {
    let knight = Knight::new(Board::new(rows, columns).unwrap(), start).unwrap();
    let knight = if closed { knight.closed() } else { knight };
    let context = format!("{rows}x{columns} from {start:?}, closed: {closed}");
    let outcome = Search::new(&knight).node_limit(2_000_000).run(Splicing).expect(&context).outcome;
    assert_eq!(
        outcome.status(),
        if has_tour(rows, columns, start, closed) { "solved" } else { "unsolvable" },
        "{context}"
    );
    if let Outcome::Solved(tour) = outcome {
        let mut squares: Vec<_> = knight.squares(tour.actions()).collect();
        let last = squares[squares.len() - 1];
        assert!(!closed || last.0.abs_diff(start.0) * last.1.abs_diff(start.1) == 2, "{context}");
        squares.sort();
        assert!(squares.into_iter().eq(knight.board().squares()), "{context}");
    }
}

/// These sizes meet every core from every start, and every block. Larger boards only repeat them.
fn assert_decides_every_start_of_every_small_board(closed: bool) {
    let sizes = (1..=32_usize).flat_map(|rows| (1..=32).map(move |columns| (rows, columns)));
    for (rows, columns) in
        sizes.filter(|&(rows, columns)| rows <= columns && columns <= 23 || rows.min(columns) <= 4)
    {
        for start in Board::new(rows, columns).unwrap().squares() {
            assert_decides(rows, columns, start, closed);
        }
    }
}

#[test]
fn open_tours_of_small_boards() {
    assert_decides_every_start_of_every_small_board(false);
}

#[test]
fn closed_tours_of_small_boards() {
    assert_decides_every_start_of_every_small_board(true);
}

#[test]
fn large_and_thin_boards() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..300 {
        let (short, long) = if round % 3 == 0 {
            (random.usize(6..90), random.usize(6..90))
        } else {
            (random.usize(3..6), random.usize(20..3000))
        };
        let (rows, columns) = if random.bool() { (short, long) } else { (long, short) };
        assert_decides(
            rows,
            columns,
            (random.usize(..rows), random.usize(..columns)),
            random.bool(),
        );
    }
    assert_decides(1000, 1000, (517, 2), false);
}

#[test]
fn pruning_and_sweeping_lose_no_tour() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut seen = [0; 3];
    for _ in 0..150 {
        let (rows, columns) = (random.usize(3..6), random.usize(3..6));
        let holes: Vec<_> = (0..random.usize(..4) + rows * columns / 20 * 3)
            .map(|_| (random.usize(..rows), random.usize(..columns)))
            .collect();
        let board = Board::new(rows, columns).unwrap().with_holes(holes).unwrap();
        let end = random.choice(board.squares().collect::<Vec<_>>()).unwrap();
        let mut totals = [0; 3];
        for start in board.squares() {
            let open = Knight::new(board.clone(), start).unwrap().with_guidance(Guidance::Plain);
            // Without the theorems, the pruning and the finish.
            let bare = statewalk::unit_problem(
                statewalk::SearchProblem::start(&open),
                |position, out| statewalk::SearchProblem::successors(&open, position, out),
                |position| statewalk::SearchProblem::is_goal(&open, position),
            );
            let lasts: Vec<_> = Search::new(&bare)
                .solutions()
                .map(|tour| open.squares(tour.unwrap().actions()).last().unwrap())
                .collect();
            let closes = |last: &&Square| last.0.abs_diff(start.0) * last.1.abs_diff(start.1) == 2;
            let expected = [
                lasts.len(),
                lasts.iter().filter(closes).count(),
                lasts.iter().filter(|&&last| last == end).count(),
            ];
            let knights =
                [open.clone(), open.clone().closed(), open.clone().ending_at(end).unwrap()];
            for (kind, knight) in
                knights.into_iter().map(|knight| knight.with_guidance(Guidance::Full)).enumerate()
            {
                assert_eq!(
                    Search::new(&knight).count().unwrap().count,
                    expected[kind] as u64,
                    "{knight:?}"
                );
                assert_eq!(
                    Search::new(&knight).run(Splicing).unwrap().solution().is_some(),
                    expected[kind] > 0
                );
                totals[kind] += expected[kind] as u64;
                seen[kind] += expected[kind];
            }
        }
        assert_eq!(count(Sweep::open(&board)), totals[0], "{board:?}");
        assert_eq!(
            count(Sweep::closed(&board)) * 2 * board.square_count() as u64,
            totals[1],
            "{board:?}"
        );
    }
    assert!(seen.iter().all(|&tours| tours > 0), "{seen:?}");
}

fn count(sweep: Sweep) -> u64 {
    Sweep::count(Search::new(&sweep)).unwrap().count.to_u64().unwrap()
}

/// OEIS A169696, A079137 and A175855.
#[test]
fn published_counts() {
    let board = |rows, columns| Board::new(rows, columns).unwrap();
    assert_eq!(count(Sweep::open(&board(3, 16))), 2 * 8_636_880);
    assert_eq!(count(Sweep::open(&board(7, 4))), 2 * 6378);
    assert_eq!(count(Sweep::closed(&board(5, 8))), 44_202);
    assert_eq!(count(Sweep::open(&board(1, 1))), 1);
}
