//! Problems in place, counting up to a number, estimates, and exact cover.

use statewalk::{
    Estimate, Fault, InPlaceProblem, Next, RewardNext, Search, SearchProblem, in_place,
    maximise_in_place, minimise_in_place,
};
use statewalk_cover::{CoverError, ExactCover, Sudoku};
use statewalk_plugin::Puzzle;

fn climb(at: &mut u32, next: &mut Next<'_, u32, u32>) {
    for up in 1..=2.min(4 - *at) {
        *at += up;
        next.step(up, at);
        *at -= up;
    }
}

#[test]
fn backtracking() -> Result<(), Box<dyn std::error::Error>> {
    let stairs: InPlaceProblem<_, _, _, _, _> = in_place(0, climb, |&at| at == 4);
    assert_eq!(Search::new(&stairs).count_up_to(2)?.count, 2);
    let estimate = Search::new(&stairs).estimate(10)?;
    let Estimate { expanded, relative_error, time: _, probes: _, stop, stats: _, .. } = estimate;
    assert_eq!((expanded, relative_error, stop), (7.0, 0.0, None));
    assert!(!estimate.to_string().is_empty() && !Fault::InPlace.is_warning());

    let fares =
        minimise_in_place(0_u8, |at, next| next.push((), &mut (*at + 1), 0.5), |&at| at == 2);
    assert_eq!(Search::new(&fares).solve()?.best().map(|best| best.cost()), Some(1.0));
    let gain = |at: &mut u8, next: &mut RewardNext<'_, (), u8, i32>| {
        (*at + 1..3).for_each(|mut to| next.push((), &mut to, 4));
    };
    let gains = maximise_in_place(0, gain, |_| true).with_bound(|_| 8);
    assert_eq!(Search::new(&gains).solve()?.best().map(|best| best.reward()), Some(8));
    Ok(())
}

#[test]
fn exact_cover() -> Result<(), Box<dyn std::error::Error>> {
    let cover = ExactCover::new(2, 1, [[0, 2], [0, 1]])?;
    assert_eq!(cover.estimate_count(Search::new(&cover), 1)?.expanded, 1.0);
    assert!(!cover.should_be_unique());
    assert!(matches!(
        ExactCover::new(1, 0, [[1]]),
        Err(CoverError::UnknownItem { option: 0, item: 1, .. })
    ));
    assert!(matches!(ExactCover::new(1, 0, [[0, 0]]), Err(CoverError::RepeatedItem { .. })));
    assert!(matches!(
        Sudoku::new(&[]),
        Err(CoverError::Cells(0) | CoverError::Clue(_) | CoverError::TooLarge)
    ));
    let sudoku = Sudoku::new(&[0; 16])?;
    assert_eq!(sudoku.digits(&sudoku.start()), [0; 16]);
    Ok(())
}
