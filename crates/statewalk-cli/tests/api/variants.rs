//! The variants and fields that the other tests never meet. They count by compiling.

/// The value has the first shape, and its type has the others.
macro_rules! assert_shapes {
    ($value:expr, $($shape:pat),+) => {
        let value = $value;
        assert_eq!([$(matches!(&value, $shape)),+].iter().position(|&fits| fits), Some(0));
    };
}

#[test]
fn library() {
    use statewalk::{Error, Fault, Halt, Outcome, Proof};
    assert_shapes!(
        Halt::from(Error::Ended),
        Halt::Failed(Error::Ended),
        Halt::Failed(Error::IndexOutOfRange { index: 0, size: 0, .. }),
        Halt::Failed(Error::CostOverflow { sum: _, .. })
    );
    assert_eq!(Outcome::<(), (), u8>::Unsolvable(Proof::Exhausted).status(), "unsolvable");
    let faults = [
        (Fault::EqHash, "eq-hash"),
        (Fault::Nondeterministic, "nondeterministic"),
        (Fault::Inadmissible, "inadmissible"),
        (Fault::GoalEstimate, "goal-estimate"),
        (Fault::DeadEnd, "dead-end"),
        (Fault::Index, "index"),
        (Fault::Walker, "walker"),
        (Fault::Predecessors, "predecessors"),
        (Fault::Canonical, "canonical"),
        (Fault::Encoding, "encoding"),
        (Fault::Inconsistent, "inconsistent"),
    ];
    for (fault, name) in faults {
        assert_eq!((&*fault.to_string(), fault.is_warning()), (name, name == "inconsistent"));
    }
}

#[test]
fn knight() {
    use statewalk_knight::{Board, KnightError::*};
    assert_shapes!(
        "x".parse::<Board>().unwrap_err(),
        NotASize(_),
        TooLarge,
        Hole((0, 0)),
        Outside { square: (0, 0), rows: 0, columns: 0 }
    );
}

#[test]
fn robot() {
    use statewalk_robot::{Board, Direction::*, Move, RobotError::*};
    assert_shapes!(
        Board::from_rows(&[[2]]).unwrap_err(),
        ForeignValue { cell: (0, 0), value: 2 },
        TooLarge,
        Ragged { row: 0, found: 0, expected: 0 },
        Outside { cell: (0, 0), rows: 0, columns: 0 },
        StartOnWall((0, 0)),
        NotAdjacent((0, 0), (0, 0))
    );
    let moves = [Move::Turn { end: Up, to: Left }, Move::Shift(Down)];
    assert_eq!(moves.map(|action| action.to_string()), ["turn top end left", "down"]);
}

#[test]
fn tiles() {
    use statewalk_tiles::{Frame, Goal, Slide::*, TilesError::*};
    assert_shapes!(
        Frame::<u64>::new(5, 5, Goal::BlankLast).unwrap_err(),
        Size { rows: 5, columns: 5, most: 16 },
        Count { found: 0, rows: 0, columns: 0 },
        Missing(0, 0)
    );
    assert_eq!(
        [Up, Left, Right, Down].map(|slide| slide.to_string()),
        ["up", "left", "right", "down"]
    );
}

#[test]
fn blocks() {
    use statewalk_blocks::{Blocks, BlocksError::*, Metric};
    assert_shapes!(
        Blocks::new("?", Metric::Moves).unwrap_err(),
        Symbol('?'),
        Scattered('A'),
        NoVehicle('A'),
        Target("")
    );
}

#[test]
fn grid() {
    use statewalk_grid::{GridError::*, Map};
    assert_shapes!(
        Map::from_rows(&["?"]).unwrap_err(),
        Terrain { point: (0, 0), symbol: '?' },
        Size,
        Ragged { y: 0, found: 0, expected: 0 },
        Outside { point: (0, 0), width: 0, height: 0 }
    );
}
