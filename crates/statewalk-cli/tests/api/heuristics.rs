//! Perimeter tables, large pattern databases and twisty puzzles.

use statewalk::{
    Backward, Fault, Halt, Limits, Pattern, Perimeter, SearchProblem, Stats, Walker, WithPerimeter,
};
use statewalk_plugin::{Input, TableBuilder, parse_size};
use statewalk_tiles::{Frame, Goal, LargePatterns, Tiles};
use statewalk_twisty::{Definition, Position, Rules, Turn, Twisty, TwistyError};

use crate::stairs::{Stairs, Toll};

fn _unrepeated(walker: &impl Walker<u8, u8, Toll>, out: &mut impl statewalk::Actions<u8, Toll>) {
    walker.unrepeated_actions(None, out);
}

fn _cached(frame: &Frame<u64>) -> (Perimeter<u8, u32>, Result<LargePatterns<u64>, Halt>) {
    (Perimeter::new(1).cached("name"), LargePatterns::cached(frame, 1 << 20, 0))
}

#[test]
fn perimeters() -> Result<(), Halt> {
    let folder = tempfile::tempdir().unwrap();
    let table = Perimeter::new(1 << 10).cached_in(folder.path(), "stairs");
    table.fill(&Stairs(0), Limits::new().depth_limit(1), |_: &Stats| ())?;
    let guided: WithPerimeter<Stairs> = Stairs(0).with_perimeter(&table)?;
    assert_eq!((guided.perimeter().unwrap().depth(), table.estimate(&4_u8)), (Some(1), Toll(0)));
    assert!(!Stairs(0).is_reversible());
    Ok(())
}

#[test]
fn patterns() -> Result<(), Box<dyn std::error::Error>> {
    let line =
        || statewalk::unit_problem(0, |&n, out| out.step_if(n < 300, (), n + 1), |&n| n == 300);
    let table = Pattern::new(line()).wide().threads(2).build_with_progress(|_: &Stats| ())?;
    assert_eq!((table.get(&0), table.get(&301)), (Some(300), None));
    assert!(Fault::OutsideTable.is_warning() && Stats::default().outside_table == 0);
    let input = Input::new("nothing");
    let builder: &TableBuilder = input.table_builder();
    let _: Option<usize> = builder.spare_bytes();
    assert_eq!(builder.build("line", Pattern::new(line()))?.distance(&299), 1);
    let large =
        LargePatterns::new(&Frame::<u64>::new(2, 2, Goal::BlankFirst)?, parse_size("1KiB")?, 1)?;
    let tiles = Tiles::new(&large, &[1, 0, 2, 3])?;
    assert_eq!(tiles.heuristic(&tiles.start()), 1);
    Ok(())
}

#[test]
fn twisty_puzzles() -> Result<(), TwistyError> {
    let definition = Definition::cube(2).unwrap().with_moves(["U"])?;
    assert_eq!(definition.slots(), 8);
    let turned: Twisty<32> = Rules::new(definition, Perimeter::new(0))?.scrambled("U")?;
    let (start, mut turns): (Position<32>, Vec<Turn>) = (turned.start(), Vec::new());
    statewalk::for_each_successor(&turned, &start, |turn, _, _| turns.push(turn)).unwrap();
    assert_eq!(turned.rules().name(turns[2]), "U'");
    assert_eq!(turned.rules().pieces(&start).next().unwrap().1[7], (8, Some(0)));
    assert!(matches!(Definition::new("Moves"), Err(TwistyError::Definition { line: 1, .. })));
    let _ =
        [TwistyError::UnknownMove("x".into(), "U".into()), TwistyError::IllegalMove("U".into(), 1)];
    let _ = TwistyError::TooManySlots(33, 32);
    Ok(())
}
