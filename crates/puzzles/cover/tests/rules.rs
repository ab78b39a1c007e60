//! Exact cover against trying every set of options, and Sudoku.

use fastrand::Rng;
use statewalk::{Search, SearchProblem, conformance};
use statewalk_cover::{CoverError, ExactCover, Sudoku};

/// The size of each cover.
fn covers(primary: usize, options: &[Vec<usize>]) -> Vec<u32> {
    let masks =
        Vec::from_iter(options.iter().map(|items| items.iter().map(|item| 1 << item).sum::<u32>()));
    let all = (1 << primary) - 1;
    let is_cover = |chosen: &u32| {
        let mut chosen =
            (0..masks.len()).filter(|option| chosen >> option & 1 == 1).map(|option| masks[option]);
        let covered = chosen.try_fold(0, |covered, mask| {
            (covered & mask == 0 && mask & all != 0).then_some(covered | mask)
        });
        covered.is_some_and(|covered| covered & all == all)
    };
    (0..1 << masks.len()).filter(is_cover).map(u32::count_ones).collect()
}

#[test]
fn small_and_large_problems_have_every_cover_once() {
    let mut solvable = 0;
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let (primary, secondary) = (random.usize(..7), random.usize(..3));
        let count = random.usize(..13);
        let option = |_| Vec::from_iter((0..primary + secondary).filter(|_| random.u8(..3) == 0));
        let options = Vec::from_iter((0..count).map(option));
        let expected = covers(primary, &options);
        // Empty options change nothing, but make the problem too large for bit sets.
        for padding in [0, 9000] {
            let padded = options.iter().cloned().chain(vec![Vec::new(); padding]);
            let cover = ExactCover::new(primary, secondary, padded).unwrap();
            assert_eq!(
                Search::new(&cover).count().unwrap().count,
                expected.len() as u64,
                "seed {seed}"
            );
            if seed < 40 {
                assert_eq!(
                    conformance(&cover).unwrap(),
                    expected.iter().copied().min(),
                    "seed {seed}"
                );
            }
        }
        solvable += usize::from(expected.len() > 1);
    }
    assert!(solvable > 50, "{solvable}");
}

#[test]
fn queens_and_dominoes_have_their_known_counts() {
    let square = |at: usize| [at / 9, 9 + at % 9, 18 + at / 9 + at % 9, 43 + at / 9 - at % 9];
    let queens = ExactCover::new(18, 34, (0..81).map(square)).unwrap();
    assert_eq!(Search::new(&queens).count().unwrap().count, 352);
    for padding in [0, 9000] {
        let across = (0..36).filter(|cell| cell % 6 < 5).map(|cell| vec![cell, cell + 1]);
        let options =
            across.chain((6..36).map(|cell| vec![cell - 6, cell])).chain(vec![Vec::new(); padding]);
        assert_eq!(
            Search::new(&ExactCover::new(36, 0, options).unwrap()).count().unwrap().count,
            6728
        );
    }
}

#[test]
fn a_long_chain_takes_linear_memory() {
    let chain = ExactCover::new(100_000, 0, (1..100_000).map(|item| [item - 1, item])).unwrap();
    let counted = Search::new(&chain).count().unwrap();
    assert!(counted.count == 1 && counted.stats.peak_bytes < 20 << 20, "{counted:?}");
}

#[test]
fn faulty_problems_are_refused() {
    let refusal =
        |option: [usize; 2]| ExactCover::new(2, 1, [[0, 1], option]).unwrap_err().to_string();
    assert_eq!(refusal([2, 2]), "option 1 has item 2 twice");
    assert_eq!(refusal([3, 0]), "option 1 has item 3, but the items end before that");
    assert_eq!(Sudoku::new(&[0; 80]).unwrap_err(), CoverError::Cells(80));
    assert_eq!(Sudoku::new(&[5; 16]).unwrap_err(), CoverError::Clue(5));
}

#[test]
fn sudokus() {
    assert_eq!(Search::new(&Sudoku::new(&[0; 16]).unwrap()).count().unwrap().count, 288);
    for side in [9, 16, 25] {
        let (empty, root) = (Sudoku::new(&vec![0; side * side]).unwrap(), usize::isqrt(side));
        let cells =
            empty.digits(Search::new(&empty).find_any().unwrap().solution().unwrap().goal());
        let houses = |cell: usize| {
            [cell / side, cell % side, cell / side / root * root + cell % side / root]
        };
        let sees = |a: usize, b: usize| (0..3).any(|house| houses(a)[house] == houses(b)[house]);
        assert!(
            (0..cells.len())
                .all(|a| cells[a] > 0 && (0..a).all(|b| cells[a] != cells[b] || !sees(a, b)))
        );
    }
    let clashing = Sudoku::new(&[3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]).unwrap();
    assert_eq!(
        clashing.known_unsolvable().unwrap(),
        "the 3 in row 1, column 1 clashes with the one in row 2, column 2"
    );
    assert_eq!(conformance(&clashing).unwrap(), None);
}
