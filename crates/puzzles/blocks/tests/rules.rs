//! Both games, under both metrics.

use statewalk::strategies::Bfs;
use statewalk::{Search, conformance};
use statewalk_blocks::{Blocks, BlocksError, Metric};

/// The classic opening, whose 81 moves are Martin Gardner's of 1964.
const KLOTSKI: &str = "BAAC/BAAC/DFFE/DGHE/I..J";
const TRAFFIC: &str = "oooBoo oooBoo AAoBoo oooooo oxoCCo oooooo";

#[test]
fn klotski() {
    for (metric, expected) in [(Metric::Moves, 81), (Metric::Steps, 116)] {
        let blocks = Blocks::new(KLOTSKI, metric).unwrap();
        let report = Search::new(&blocks).run(Bfs).unwrap();
        let boards: Vec<_> = blocks.boards(report.solution().unwrap().actions()).collect();
        assert_eq!((boards.len(), boards[0].as_str()), (expected + 1, KLOTSKI));
        assert_eq!(boards[expected].find("AA"), Some(16));
        for pair in boards.windows(2) {
            let changed =
                pair[0].chars().zip(pair[1].chars()).filter(|(before, after)| before != after);
            let letters: std::collections::HashSet<_> =
                changed.flat_map(<[char; 2]>::from).collect();
            assert_eq!(letters.len(), 2, "one piece and the gap: {pair:?}");
        }
    }
}

#[test]
fn conforms() {
    let cheapest = |board, metric| conformance(&Blocks::new(board, metric).unwrap()).unwrap();
    assert_eq!(cheapest(TRAFFIC, Metric::Moves), Some(3));
    assert_eq!(cheapest(TRAFFIC, Metric::Steps), Some(8));
    assert_eq!(cheapest("oooooo oooooo AAoxoo oooooo oooooo oooooo", Metric::Moves), None);
    assert_eq!(cheapest("BAA./BAA./B.C./B.../B...", Metric::Moves), Some(2));
}

#[test]
fn bad_boards() {
    let error = |board: &str| Blocks::new(board, Metric::Moves).unwrap_err();
    assert_eq!(error("BAAC/BAAC"), BlocksError::Size(8));
    assert_eq!(error("BAA/CBAAC/DFFE/DGHE/I..J"), BlocksError::Size(20));
    assert_eq!(error(&KLOTSKI.replace('J', "I")), BlocksError::Scattered('I'));
    assert_eq!(error(&KLOTSKI.replace('J', "?")), BlocksError::Symbol('?'));
    assert_eq!(error(&TRAFFIC.replace("CC", "CD")), BlocksError::NoVehicle('C'));
    assert!(matches!(error(&TRAFFIC.replace('A', "o")), BlocksError::Target(_)));
}

#[test]
fn the_piece_to_bring_out_may_have_any_letter() {
    let answer = |blocks: Blocks| {
        let report = Search::new(&blocks).run(Bfs).unwrap();
        (blocks.target(), report.solution().map(|moves| moves.len()))
    };
    let swapped = "oooAoo oooAoo XXoAoo oooooo oxoCCo oooooo";
    for (board, target, moves) in [
        (swapped, 'X', 3),
        ("...b.. ...b.. RR.b.. ...... ...AA. ......", 'R', 3),
        ("...o.. ...o.. xx.o.. ...... ...aa. ......", 'x', 3),
        ("000200 000200 110200 000000 000330 000000", '1', 3),
        ("AA---- ------ ------ ------ ------ ------", 'A', 1),
        ("ABBC/ABBC/DFFE/DGHE/I..J", 'B', 81),
    ] {
        assert_eq!(answer(Blocks::new(board, Metric::Moves).unwrap()), (target, Some(moves)));
    }
    assert_eq!(answer(Blocks::with_target(swapped, Metric::Moves, 'C').unwrap()), ('C', Some(1)));
    assert!(Blocks::with_target(swapped, Metric::Moves, 'A').is_err());
}
