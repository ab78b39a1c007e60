//! Cycles, deadlocks, difficulty, and successors that fail.

use statewalk::{
    Difficulty, Error, Halt, Search, SearchProblem, TryProblem, from_unit_successors, try_problem,
};

#[test]
fn cycles_deadlocks_and_difficulty() -> Result<(), Halt> {
    let ring =
        from_unit_successors(0, |&at| (at < 3).then_some([(at + 1) % 3, 3]).into_iter().flatten())
            .with_goal(|&at| at == 2)
            .with_symmetry(|&at| at);
    let cycle = Search::new(&ring).find_cycle()?.unwrap();
    assert_eq!((cycle.len(), cycle.cycle_start()), (3, Some(0)));
    assert_eq!(Search::new(&ring).find_deadlock()?.unwrap().goal(), &3);
    let difficulty: Difficulty<u8, u32> = Search::new(&ring).difficulty()?;
    assert_eq!((difficulty.hardest(), difficulty.distances.cost(&1)), (Some((&0, 2)), Some(1)));
    assert_eq!(difficulty.per_cost(), [(0, 1), (1, 1), (2, 1)]);
    assert!(difficulty.unsolvable().eq([&3]));
    assert_eq!(Search::new(&ring).explore_classes()?.states(), 4);
    Ok(())
}

#[test]
fn successors_that_fail() {
    let mut calls = 0;
    let line: TryProblem<(), u8, u32, _, _> = try_problem(
        0,
        |&at, out| {
            calls += 1;
            out.step((), u8::try_from(u32::from(at) + 100)?);
            Ok::<_, std::num::TryFromIntError>(())
        },
        |_| false,
    );
    let result = Search::new(&line).solve();
    assert!(
        matches!(result, Err(Error::Successors(cause)) if cause.is::<std::num::TryFromIntError>())
    );
    assert_eq!(calls, 3);
}
