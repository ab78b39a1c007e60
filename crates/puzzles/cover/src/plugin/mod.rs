//! Exact cover and Sudoku on the command line. Both make instances of `ExactCover`, so the commands
//! are compiled once.

mod dlx;
mod grids;

use statewalk::{Limits, SolutionOf};
use statewalk_plugin::{
    Fill, Input, InputError, Instance, NoOptions, Picture, Puzzle, Text, Value,
};

use crate::cover::Look;
use crate::sudoku::digits;
use crate::{ExactCover, Sudoku};

impl Puzzle for ExactCover {
    const NAME: &str = "cover";
    const ABOUT: &str = "Exact cover: choose options that have every item once";
    const INPUT: &str = "A file in Knuth's DLX format: a line of items, then one option a line";
    const EXAMPLE: &str = "pentominoes.dlx";
    type Options = NoOptions;

    fn read(input: &Input, _: &NoOptions) -> Result<Vec<Instance>, InputError> {
        Ok(vec![Instance::new(1, dlx::read(&input.text()?)?)])
    }

    fn show_state(&self, chosen: &Vec<usize>) -> Value {
        match self.look {
            Look::Items(_) => chosen.iter().map(|option| option + 1).collect(),
            Look::Sudoku(side) => {
                String::from_iter(digits(chosen, side).into_iter().map(grids::symbol)).into()
            }
        }
    }

    fn show_action(&self, &option: &usize) -> String {
        match &self.look {
            Look::Items(names) => {
                let name = |&item: &u32| {
                    names.get(item as usize).cloned().unwrap_or_else(|| item.to_string())
                };
                Vec::from_iter(self.rules.matrix.items_of(option).iter().map(name)).join(" ")
            }
            Look::Sudoku(side) => {
                format!(
                    "r{}c{}={}",
                    option / side / side + 1,
                    option / side % side + 1,
                    option % side + 1
                )
            }
        }
    }

    fn show_as_text(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = String> {
        let is_sudoku = matches!(self.look, Look::Sudoku(_));
        let grid = is_sudoku.then(|| self.show_state(solution.goal()));
        let options = self.show_actions(solution).take_while(move |_| !is_sudoku);
        options.chain(grid.and_then(|grid| grid.as_str().map(str::to_owned)))
    }

    /// A blank row and column lie between the boxes. The clues stand out.
    fn draw(&self, chosen: &Vec<usize>) -> Option<Picture> {
        let Look::Sudoku(side) = self.look else { return None };
        let (box_side, clues) = (side.isqrt(), digits(&self.given, side));
        let spaced = |at: usize| at + at / box_side;
        let mut picture = Picture::new(spaced(side - 1) + 1, spaced(side - 1) + 1, |_| Fill::Blank);
        for (cell, digit) in digits(chosen, side).into_iter().enumerate() {
            let place = (spaced(cell / side), spaced(cell % side));
            picture.set_fill(place, if clues[cell] > 0 { Fill::Start } else { Fill::Free });
            if digit > 0 {
                picture.set_label(place, digit);
            }
        }
        Some(picture)
    }

    fn draw_solution(&self, solution: &SolutionOf<Self>) -> Option<Picture> {
        self.draw(solution.goal())
    }

    fn default_strategy(&self, _: &Limits) -> String {
        "backtracking".to_owned()
    }

    fn should_be_unique(&self) -> bool {
        matches!(self.look, Look::Sudoku(_))
    }
}

impl Puzzle for Sudoku {
    const NAME: &str = "sudoku";
    const ABOUT: &str = "Sudoku, and whether its solution is the only one";
    const INPUT: &str =
        "A file with one puzzle a line or with grids, or a puzzle's 81 cells; . or 0 is empty";
    const EXAMPLE: &str = "puzzles.txt";
    type Options = NoOptions;

    fn read(input: &Input, _: &NoOptions) -> Result<Vec<Instance>, InputError> {
        let argument = input.argument();
        let is_puzzle = argument.len() == 81
            && argument.bytes().all(|cell| cell == b'.' || cell.is_ascii_digit());
        let text = if is_puzzle { Text::new("the argument", argument) } else { input.text()? };
        Ok((1..)
            .zip(grids::read(&text)?)
            .map(|(number, sudoku)| Instance::new(number, sudoku.0))
            .collect())
    }

    fn show_state(&self, chosen: &Vec<usize>) -> Value {
        self.0.show_state(chosen)
    }

    fn show_action(&self, option: &usize) -> String {
        self.0.show_action(option)
    }
}
