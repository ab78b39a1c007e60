//! Sokoban in the fewest steps, written only against the public API, and checked before it is
//! solved.

use statewalk::{Search, SearchProblem, Successors};

/// `@` is the keeper, `$` a box and `.` a target.
const LEVEL: [&str; 7] = [
    "########", //
    "#   #  #", "# $  $ #", "# #$#  #", "# .@.  #", "#  . # #", "########",
];
const WIDTH: usize = 8;

/// The keeper's cell, and one bit for each box.
type Scene = (usize, u64);

struct Sokoban {
    start: Scene,
    walls: u64,
    targets: u64,
}

fn cells(set: u64) -> impl Iterator<Item = usize> {
    (0..64).filter(move |cell| set >> cell & 1 == 1)
}

impl Sokoban {
    fn new() -> Self {
        let marked = |mark| {
            (0..)
                .zip(LEVEL.concat().chars())
                .map(|(cell, found)| u64::from(found == mark) << cell)
                .sum::<u64>()
        };
        Self {
            start: (marked('@').ilog2() as usize, marked('$')),
            walls: marked('#'),
            targets: marked('.'),
        }
    }
}

impl SearchProblem for Sokoban {
    type State = Scene;
    /// The usual notation: a capital letter is a push.
    type Action = char;
    type Cost = u32;

    fn start(&self) -> Scene {
        self.start
    }

    fn is_goal(&self, &(_, boxes): &Scene) -> bool {
        boxes == self.targets
    }

    fn successors(&self, &(keeper, boxes): &Scene, out: &mut impl Successors<char, Scene, u32>) {
        for (name, next) in
            [('u', keeper - WIDTH), ('d', keeper + WIDTH), ('l', keeper - 1), ('r', keeper + 1)]
        {
            if boxes >> next & 1 == 0 {
                out.step_if(self.walls >> next & 1 == 0, name, (next, boxes));
            } else {
                let beyond = 1 << (2 * next - keeper);
                out.step_if(
                    (self.walls | boxes) & beyond == 0,
                    name.to_ascii_uppercase(),
                    (next, boxes ^ 1 << next ^ beyond),
                );
            }
        }
    }

    /// Every box must at least travel to its nearest target.
    fn heuristic(&self, &(_, boxes): &Scene) -> u32 {
        let distance = |from: usize, to: usize| {
            (from / WIDTH).abs_diff(to / WIDTH) + (from % WIDTH).abs_diff(to % WIDTH)
        };
        cells(boxes)
            .filter_map(|from| cells(self.targets).map(|to| distance(from, to)).min())
            .sum::<usize>() as u32
    }

    /// A box in a corner never moves again.
    fn is_dead_end(&self, &(_, boxes): &Scene) -> bool {
        let corners =
            (self.walls << 1 | self.walls >> 1) & (self.walls << WIDTH | self.walls >> WIDTH);
        boxes & corners & !self.targets != 0
    }
}

fn main() -> Result<(), statewalk::Error> {
    let level = Sokoban::new();
    println!("{}\n{}", LEVEL.join("\n"), Search::new(&level).check()?);
    let report = Search::new(&level).solve()?;
    println!("{}", report.outcome);
    report
        .solution()
        .iter()
        .for_each(|solution| println!("{}", String::from_iter(solution.actions())));
    Ok(())
}

#[test]
fn conforms() {
    assert!(statewalk::conformance(&Sokoban::new()).unwrap().is_some());
}
