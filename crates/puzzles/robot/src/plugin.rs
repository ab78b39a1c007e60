//! The robot on the command line.

use statewalk::{Limits, SearchProblem, SolutionOf};
use statewalk_plugin::{
    Fill, Input, InputError, Instance, Picture, Puzzle, Text, Value, clap, free_or_wall, json,
    parse_numbers,
};

use crate::{Board, Cell, Move, Pose, Robot, RobotError};

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The robot's two cells
    #[arg(long, value_name = "R,C,R,C", default_value = "0,0,0,1", value_parser = parse_numbers::<4>)]
    start: [usize; 4],
    /// The cell to reach [default: the bottom-right corner]
    #[arg(long, value_name = "R,C", value_parser = parse_numbers::<2>)]
    goal: Option<[usize; 2]>,
}

impl Robot {
    /// Reads a robot for each board in `text`. The default `goal` is the bottom-right corner.
    ///
    /// # Errors
    /// If a board is damaged, or the start or the goal does not fit it.
    pub fn from_text(
        text: &Text,
        start: [Cell; 2],
        goal: Option<Cell>,
    ) -> Result<Vec<Self>, InputError> {
        let robot = |saved: statewalk_plugin::Board<u8>| {
            let robot = Board::from_rows(&saved.rows).and_then(|board| {
                let corner = (board.rows() - 1, board.columns() - 1);
                Self::between(board, start, goal.unwrap_or(corner))
            });
            robot.map_err(|error| match error {
                RobotError::StartOnWall((row, _)) => text.error(saved.lines[row], error),
                _ => text.error(saved.lines[0], error),
            })
        };
        text.with_size_check(|rows, columns| {
            Board::check_size(rows, columns).map_err(|error| error.to_string())
        })
        .boards(free_or_wall, "0 or . (free), or 1 or # (wall)")?
        .into_iter()
        .map(robot)
        .collect()
    }

    fn picture(&self, pose: Pose, crossed: impl Iterator<Item = Pose>) -> Picture {
        let board = self.board();
        let ground = |cell| if board.is_free(cell) { Fill::Free } else { Fill::Wall };
        let mut picture = Picture::new(board.rows(), board.columns(), ground);
        for cells in crossed.map(|pose| self.cells(pose)) {
            cells.into_iter().for_each(|cell| picture.set_fill(cell, Fill::Route));
            picture.extend_route(&cells);
        }
        picture.set_fill(self.goal(), Fill::Goal);
        self.cells(pose).into_iter().for_each(|cell| picture.set_fill(cell, Fill::Start));
        picture
    }
}

impl Puzzle for Robot {
    const NAME: &str = "robot";
    const ABOUT: &str = "A two-cell robot that slides and turns through a maze";
    const INPUT: &str = "A file with a board of 0 (free) and 1 (wall)";
    const EXAMPLE: &str = "maze.txt --goal 4,4";
    type Options = Options;

    // Inline, so that the strategies are compiled only by a program that runs the commands. The
    // README's first example needs just the reader and the drawing.
    #[inline]
    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        let [first_row, first_column, row, column] = options.start;
        let start = [(first_row, first_column), (row, column)];
        let robots = Self::from_text(&input.text()?, start, options.goal.map(Cell::from))?;
        Ok((1..).zip(robots).map(|(number, robot)| Instance::new(number, robot)).collect())
    }

    fn show_state(&self, &pose: &Pose) -> Value {
        json!(self.cells(pose))
    }

    fn show_as_input(&self, solution: &SolutionOf<Self>) -> String {
        let [(first_row, first_column), (row, column)] = self.cells(*solution.start());
        format!("--start {first_row},{first_column},{row},{column}")
    }

    fn show_action(&self, action: &Move) -> String {
        action.to_string()
    }

    fn draw(&self, &pose: &Pose) -> Option<Picture> {
        Some(self.picture(pose, std::iter::empty()))
    }

    fn draw_solution(&self, solution: &SolutionOf<Self>) -> Option<Picture> {
        Some(self.picture(self.start(), solution.states(self)))
    }

    fn board_cells(&self, &pose: &Pose) -> impl IntoIterator<Item = Cell> {
        self.cells(pose)
    }

    fn default_strategy(&self, _: &Limits) -> String {
        "bfs".to_owned()
    }
}
