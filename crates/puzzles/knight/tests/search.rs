//! Known answers, by search.

use std::collections::HashSet;

use statewalk::strategies::Backtracking;
use statewalk::{Outcome, Proof, Search, SearchProblem};
use statewalk_knight::{Board, Guidance, Knight, KnightError, Square};

fn knight(side: usize, start: Square) -> Knight {
    Knight::new(Board::new(side, side).unwrap(), start).unwrap()
}

fn has_tour(knight: &Knight) -> bool {
    match Search::new(knight).run(Backtracking).unwrap().outcome {
        Outcome::Solved(tour) => {
            tour.verify(knight).unwrap();
            let visited: HashSet<_> = knight.squares(tour.actions()).collect();
            assert_eq!(visited, knight.board().squares().collect());
            true
        }
        Outcome::Unsolvable(_) => false,
        other => panic!("{other}"),
    }
}

#[test]
fn small_boards_with_every_guidance() {
    for order in [Guidance::Plain, Guidance::Warnsdorff, Guidance::Pruned, Guidance::Full] {
        let tours = |side, start| has_tour(&knight(side, start).with_guidance(order));
        assert!(tours(1, (0, 0)));
        assert!(Board::new(3, 3).unwrap().squares().all(|start| !tours(3, start)));
        assert!(tours(5, (0, 0)) && tours(5, (2, 2)));
        assert!(!tours(5, (0, 1)) && !tours(5, (3, 4)) && !tours(5, (4, 3)));
    }
}

#[test]
fn six_by_six_from_everywhere() {
    assert!(Board::new(6, 6).unwrap().squares().all(|start| has_tour(&knight(6, start))));
}

#[test]
fn the_wrong_colour_is_refused_without_search() {
    let report = Search::new(&knight(7, (0, 1))).run(Backtracking).unwrap();
    let Outcome::Unsolvable(Proof::Known(reason)) = report.outcome else { panic!() };
    assert!(reason.contains("colour") && reason.contains("25") && reason.contains("24"));
    assert_eq!(report.stats.expanded, 0);
}

#[test]
fn five_by_five_has_1728_tours() {
    let count = |start| Search::new(&knight(5, start)).solutions().map(Result::unwrap).count();
    assert_eq!(Board::new(5, 5).unwrap().squares().map(count).sum::<usize>(), 1728);
}

#[test]
fn sizes_and_starts_are_checked() {
    assert_eq!("5x6".parse(), Board::new(5, 6));
    assert_eq!("0".parse::<Board>(), Err(KnightError::Empty));
    assert_eq!("99999999999999999999999".parse::<Board>(), Err(KnightError::TooLarge));
    assert!(matches!("5x".parse::<Board>(), Err(KnightError::NotASize(_))));
    let outside = Knight::new(Board::new(5, 6).unwrap(), (5, 0)).unwrap_err();
    assert_eq!(outside.to_string(), "square (5, 0) is outside the 5x6 board");
}

#[test]
fn conforms() {
    assert_eq!(statewalk::conformance(&knight(5, (2, 2))).unwrap(), Some(24));
    assert_eq!(statewalk::conformance(&knight(4, (0, 0))).unwrap(), None);
}

#[test]
fn a_copy_of_a_position_is_no_larger() {
    let knight = knight(100, (0, 0));
    let start = knight.start();
    assert_eq!([&start, &start.clone()].map(|position| knight.heap_bytes(position)), [1344; 2]);
}

#[test]
fn the_walkers_board_counts_toward_the_memory_limit() {
    let knight = Knight::new(Board::new(300, 300).unwrap(), (0, 0)).unwrap();
    let search = statewalk::Search::new(&knight).memory_limit(300 * 300).node_limit(1);
    let report = search.run(statewalk::strategies::Backtracking).unwrap();
    assert_eq!(
        report.outcome,
        statewalk::Outcome::Stopped(statewalk::Stop::MemoryLimit(300 * 300))
    );
}
