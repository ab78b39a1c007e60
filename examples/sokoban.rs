//! Sokoban in the fewest pushes, written only against the public API.
//!
//! `cargo run --release --example sokoban -- [FILE]` solves each level of an ordinary level file.

#[path = "common/run.rs"]
mod run;

use std::time::Duration;

use statewalk::{Search, SearchProblem, Successors, unit_problem, unit_space};
use statewalk_plugin::{InputError, Text};

/// `@` is the keeper, `$` a box and `.` a target; `+` and `*` are the first two on a target.
const SAMPLE: &str = "
########
#   #  #
# $  $ #
# #$#  #
# .@.  #
#  . # #
########";
const TIME_FOR_A_LEVEL: Duration = Duration::from_secs(10);

type Cell = usize;

/// Walking is free, so the keeper is known only by the first cell that it can walk to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Scene {
    keeper: Cell,
    /// In order.
    boxes: Vec<Cell>,
}

struct Sokoban {
    /// Row by row, within a border of walls.
    is_wall: Vec<bool>,
    width: usize,
    keeper: Cell,
    boxes: Vec<Cell>,
    targets: Vec<Cell>,
    /// For each target and cell, the fewest pushes that take a lone box from the cell to the target.
    pushes: Vec<Vec<Option<u32>>>,
}

impl Sokoban {
    fn new(rows: &[&str]) -> Result<Self, Box<dyn std::error::Error>> {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0) + 2;
        let padded = rows.iter().map(|row| format!("#{row:#<0$}", width - 1));
        let cells = ["#".repeat(width), padded.collect(), "#".repeat(width)].concat();
        let marked = |marks: &str| {
            Vec::from_iter(cells.match_indices(|mark| marks.contains(mark)).map(|found| found.0))
        };
        let (boxes, targets) = (marked("$*"), marked(".*+"));
        let [keeper] = marked("@+")[..] else { return Err("a level needs one keeper".into()) };
        if boxes.len() != targets.len() {
            return Err(format!("{} boxes have {} targets", boxes.len(), targets.len()).into());
        }
        let is_wall = Vec::from_iter(cells.chars().map(|mark| mark == '#'));
        let mut level = Self { is_wall, width, keeper, boxes, targets, pushes: Vec::new() };
        let pushes = level.targets.iter().map(|&target| level.pushes_to(target));
        level.pushes = pushes.collect::<Result<_, _>>()?;
        Ok(level)
    }

    /// Each neighbour with the letter of the step to it.
    fn around(&self, cell: Cell) -> [(char, Cell); 4] {
        [('u', cell - self.width), ('d', cell + self.width), ('l', cell - 1), ('r', cell + 1)]
    }

    /// Found by pulling a box away from the target.
    fn pushes_to(&self, target: Cell) -> Result<Vec<Option<u32>>, statewalk::Error> {
        let pulls = unit_space(target, |&cell, out| {
            for (_, next) in self.around(cell) {
                out.step_if(!self.is_wall[next] && !self.is_wall[2 * next - cell], (), next);
            }
        });
        let distances = Search::new(&pulls).distances()?;
        Ok((0..self.is_wall.len()).map(|cell| distances.cost(&cell)).collect())
    }

    /// For each cell, whether the keeper can walk there.
    fn reach(&self, keeper: Cell, boxes: &[Cell]) -> Vec<bool> {
        let mut is_closed = self.is_wall.clone();
        boxes.iter().for_each(|&cell| is_closed[cell] = true);
        let (mut is_reached, mut open) = (vec![false; is_closed.len()], vec![keeper]);
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut is_closed[cell], true) {
                is_reached[cell] = true;
                open.extend(self.around(cell).map(|(_, next)| next));
            }
        }
        is_reached
    }

    fn scene(&self, keeper: Cell, mut boxes: Vec<Cell>) -> Scene {
        boxes.sort_unstable();
        let first = self.reach(keeper, &boxes).into_iter().position(|is_reached| is_reached);
        Scene { keeper: first.unwrap_or(keeper), boxes }
    }

    /// The usual notation, with the walks between the `pushes`. A capital letter is a push.
    fn notation(&self, pushes: &[Push]) -> Result<String, statewalk::Error> {
        let (mut keeper, mut boxes, mut text) = (self.keeper, self.boxes.clone(), String::new());
        for &(letter, from, to) in pushes {
            let walk = unit_problem(
                keeper,
                |&cell, out| {
                    for (letter, next) in self.around(cell) {
                        out.step_if(!self.is_wall[next] && !boxes.contains(&next), letter, next);
                    }
                },
                |&cell| cell == 2 * from - to,
            );
            text.extend(
                Search::new(&walk).solve()?.solution().iter().flat_map(|walk| walk.actions()),
            );
            text.push(letter.to_ascii_uppercase());
            (keeper, boxes) = (from, moved(&boxes, from, to));
        }
        Ok(text)
    }
}

/// The direction's letter, and the cells that the box leaves and enters.
type Push = (char, Cell, Cell);

fn moved(boxes: &[Cell], from: Cell, to: Cell) -> Vec<Cell> {
    boxes.iter().map(|&cell| if cell == from { to } else { cell }).collect()
}

impl SearchProblem for Sokoban {
    type State = Scene;
    type Action = Push;
    type Cost = u32;

    fn start(&self) -> Scene {
        self.scene(self.keeper, self.boxes.clone())
    }

    fn is_goal(&self, scene: &Scene) -> bool {
        scene.boxes == self.targets
    }

    fn successors(
        &self,
        Scene { keeper, boxes }: &Scene,
        out: &mut impl Successors<Push, Scene, u32>,
    ) {
        let is_reached = self.reach(*keeper, boxes);
        for &from in boxes {
            for (letter, to) in self.around(from) {
                let leads_on = || self.pushes.iter().any(|pushes| pushes[to].is_some());
                if is_reached[2 * from - to] && !boxes.contains(&to) && leads_on() {
                    out.step((letter, from, to), self.scene(from, moved(boxes, from, to)));
                }
            }
        }
    }

    /// Every box must travel to some target, and to every target some box.
    fn heuristic(&self, Scene { boxes, .. }: &Scene) -> u32 {
        let to_targets =
            boxes.iter().map(|&cell| self.pushes.iter().filter_map(|to| to[cell]).min());
        let from_boxes =
            self.pushes.iter().map(|to| boxes.iter().filter_map(|&cell| to[cell]).min());
        to_targets.flatten().sum::<u32>().max(from_boxes.flatten().sum())
    }

    /// A box in a solid square of four never moves again.
    fn is_dead_end(&self, Scene { boxes, .. }: &Scene) -> bool {
        let is_solid = |cell: Cell| self.is_wall[cell] || boxes.contains(&cell);
        boxes.iter().filter(|cell| !self.targets.contains(cell)).any(|&cell| {
            let is_stuck =
                |row: Cell, side: Cell| [row, side, row + side - cell].into_iter().all(is_solid);
            [cell - self.width, cell + self.width]
                .into_iter()
                .any(|row| is_stuck(row, cell - 1) || is_stuck(row, cell + 1))
        })
    }
}

/// Levels are parted by blank lines, or by titles and comments.
fn levels(text: &Text) -> Result<Vec<Sokoban>, InputError> {
    let is_row = |line: &str| {
        let line = line.trim_matches([' ', '-', '_']);
        line.starts_with(['#', '*']) && line.ends_with(['#', '*'])
    };
    let mut levels = Vec::new();
    for block in text.blocks() {
        let lines = Vec::from_iter(block.lines());
        for lines in lines
            .chunk_by(|one, next| is_row(one.1) == is_row(next.1))
            .filter(|lines| is_row(lines[0].1))
        {
            if let Some((line, _)) =
                lines.iter().find(|(_, row)| row.contains(|mark| !"#@+$*. -_".contains(mark)))
            {
                return Err(
                    text.error(*line, "a row may hold only # @ + $ * . and spaces or dashes")
                );
            }
            let rows = Vec::from_iter(lines.iter().map(|(_, row)| row.trim_end()));
            levels.push(Sokoban::new(&rows).map_err(|cause| text.error(lines[0].0, cause))?);
        }
    }
    if levels.is_empty() { Err(text.file_error("found no level")) } else { Ok(levels) }
}

fn solve(text: &Text) -> Result<String, Box<dyn std::error::Error>> {
    let mut lines = Vec::new();
    for (number, level) in (1..).zip(levels(text)?) {
        let report = Search::new(&level).time_limit(TIME_FOR_A_LEVEL).solve()?;
        lines.push(match report.solution() {
            Some(pushes) => {
                format!("{number}: {} pushes, {}", pushes.len(), level.notation(pushes.actions())?)
            }
            None => format!("{number}: {}", report.outcome),
        });
    }
    Ok(lines.join("\n"))
}

fn main() -> std::process::ExitCode {
    run::on_file(SAMPLE, solve)
}

#[test]
fn conforms() {
    let level = &levels(&Text::new("sample", SAMPLE)).unwrap()[0];
    assert!(Search::new(level).check().unwrap().passed());
    assert!(statewalk::conformance(level).unwrap().is_some());
}

#[test]
fn reads_each_level_of_a_file() {
    let wide = format!("{0}\n#@{1}$ .#\n{0}", "#".repeat(76), " ".repeat(70));
    let file = format!("; 1\n\n####\n#. #\n#$@###\n#    #\n######\nTitle: 2\n{wide}\n\n#$@.#");
    let answer = solve(&Text::new("levels", file)).unwrap();
    let second = format!("2: 2 pushes, {}RR", "r".repeat(70));
    assert!(answer.starts_with(&format!("1: 1 pushes, dlU\n{second}\n3: unsolvable")), "{answer}");
    let damaged = solve(&Text::new("levels", "#####\n#@$.#\n# ? #\n#####")).unwrap_err();
    assert!(damaged.to_string().starts_with("levels, line 3: "));
}
