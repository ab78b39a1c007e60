//! Overriding the optional methods that 0.3 added, and the exact types of its results.

use std::time::Duration;

use statewalk::strategies::{Beam, Bfs, Builtin, IdaStar, Restarts};
use statewalk::{
    Cost, Encoding, Error, Estimate, Search, SearchProblem, SolutionOf, Stats, Successors,
};
use statewalk_cover::{CoverError, ExactCover, Sudoku};
use statewalk_plugin::{Input, InputError, Instance, NoOptions, Puzzle, Value};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Metres(u32);

impl Cost for Metres {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    fn surplus_over(self, other: Self) -> Option<Self> {
        Some(Self(self.0.saturating_sub(other.0)))
    }
}

struct Track;

impl SearchProblem for Track {
    type State = u8;
    type Action = ();
    type Cost = Metres;

    fn start(&self) -> u8 {
        0
    }

    fn is_goal(&self, &at: &u8) -> bool {
        at == 3
    }

    fn successors(&self, &at: &u8, out: &mut impl Successors<(), u8, Metres>) {
        out.step_if(at < 3, (), at + 1);
    }
}

impl Encoding<u8> for Track {
    fn width(&self) -> usize {
        1
    }

    fn encode(&self, &at: &u8, bytes: &mut [u8]) {
        bytes[0] = at;
    }

    fn decode(&self, bytes: &[u8]) -> u8 {
        bytes[0]
    }

    fn rules(&self) -> Vec<u8> {
        b"track".into()
    }

    fn rules_cover_pruning(&self) -> bool {
        false
    }
}

impl Puzzle for Track {
    const NAME: &str = "track";
    const ABOUT: &str = "Three steps";
    const EXAMPLE: &str = "any";
    type Options = NoOptions;

    fn read(_: &Input, _: &NoOptions) -> Result<Vec<Instance>, InputError> {
        Ok(Vec::new())
    }

    fn show_state(&self, &at: &u8) -> Value {
        at.into()
    }

    fn show_action(&self, (): &()) -> String {
        "on".to_owned()
    }

    fn show_as_input(&self, solution: &SolutionOf<Self>) -> String {
        format!("from {}", solution.start())
    }

    fn estimate_count(&self, search: Search<'_, Self>, probes: u64) -> Result<Estimate, Error> {
        search.estimate(probes)
    }

    fn should_be_unique(&self) -> bool {
        true
    }
}

#[test]
fn optional_methods() -> Result<(), Box<dyn std::error::Error>> {
    let landmarks = Search::new(&Track).landmarks(4)?;
    assert_eq!(Track.with_landmarks(&landmarks, 2).heuristic(&0), Metres(2));
    let solution = Search::new(&Track).run(Bfs)?.into_solution().ok_or("it has a goal")?;
    assert_eq!(Track.show_as_input(&solution), "from 0");
    assert!(Track.should_be_unique() && !Track.rules_cover_pruning());
    assert_eq!(Track.estimate_count(Search::new(&Track), 5)?.expanded, 3.0);
    Ok(())
}

#[test]
fn types_of_results() -> Result<(), Box<dyn std::error::Error>> {
    let Estimate { time, probes, stats, .. } = Estimate::default();
    let (time, probes, stats): (Duration, u64, Stats) = (time, probes, stats);
    assert_eq!((time, probes, stats.expanded), (Duration::ZERO, 0, 0));
    assert!(matches!(
        ExactCover::new(2, 0, [[1, 1]]),
        Err(CoverError::RepeatedItem { option: 0_usize, item: 1_usize, .. })
    ));
    assert!(matches!(Sudoku::new(&[5; 16]), Err(CoverError::Clue(5_u8))));
    let sudoku = Sudoku::new(&[0; 16])?;
    assert_eq!((<Sudoku as Puzzle>::NAME, sudoku.clone().start()), ("sudoku", sudoku.start()));
    Ok(())
}

#[test]
fn strategies_become_builtin() {
    let all: [Builtin; 5] = [
        Bfs.into(),
        IdaStar.into(),
        IdaStar.with_table(9).into(),
        Restarts::with_seed(2).into(),
        Beam::with_width(3).into(),
    ];
    assert_eq!(
        all.map(|one| one.to_string()),
        ["bfs", "idastar", "idastar:9", "restarts:2", "beam:3"]
    );
}
