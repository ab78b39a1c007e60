//! The knight on the command line.

use statewalk::{Limits, SolutionOf};
use statewalk_plugin::{
    Fill, Input, InputError, Instance, Picture, Puzzle, Value, clap, json, numbers,
};

use crate::{Board, Jump, Knight, MoveOrder, Position, Square};

/// On larger boards a tour is drawn without its numbers.
const MAX_NUMBERED_SQUARES: usize = 1600;

#[derive(Clone, Copy, Debug)]
enum Start {
    At(Square),
    All,
}

fn start(text: &str) -> Result<Start, String> {
    if text == "all" {
        Ok(Start::All)
    } else {
        numbers(text).map(|square| Start::At(square.into()))
    }
}

#[derive(Debug, clap::Args)]
pub struct Options {
    /// A start square, or `all`; may be repeated
    #[arg(long, value_name = "R,C", default_value = "0,0", value_parser = start)]
    start: Vec<Start>,
    /// Have depth-first strategies try the jumps in one fixed order, not by Warnsdorff's rule
    #[arg(long)]
    plain: bool,
}

impl Puzzle for Knight {
    const NAME: &str = "knight";
    const ABOUT: &str = "The knight's tour: visit every square of a board once";
    const INPUT: &str = "A size, such as 8 or 5x6 (rows x columns)";
    const EXAMPLE: &str = "5x6 --start 0,0 --start 2,2";
    type Options = Options;

    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        let board: Board = input.argument().parse().map_err(InputError::new)?;
        let order = if options.plain { MoveOrder::Plain } else { MoveOrder::Warnsdorff };
        let starts = options.start.iter().flat_map(|&start| match start {
            Start::At(square) => vec![square],
            Start::All => board.squares().collect(),
        });
        let instance = |start: Square| {
            let knight = Self::new(board.clone(), start).map_err(InputError::new)?;
            Ok(Instance::new(format_args!("{},{}", start.0, start.1), knight.with_order(order)))
        };
        starts.map(instance).collect()
    }

    fn show_state(&self, position: &Position) -> Value {
        json!(self.board().square(position.slot as usize))
    }

    fn show_action(&self, jump: &Jump) -> String {
        jump.to_string()
    }

    fn show_path(&self, plan: &SolutionOf<Self>) -> impl Iterator<Item = Value> {
        self.squares(plan.actions()).map(|square| json!(square))
    }

    fn draw_plan(&self, plan: &SolutionOf<Self>) -> Option<Picture> {
        let mut picture = Picture::new(self.board().rows(), self.board().columns(), |_| Fill::Free);
        picture.add_route(self.squares(plan.actions()));
        if plan.len() < MAX_NUMBERED_SQUARES {
            (1..)
                .zip(self.squares(plan.actions()))
                .for_each(|(step, square)| picture.label(square, step));
        }
        Some(picture)
    }

    fn default_strategy(&self, _: &Limits) -> &str {
        "backtracking"
    }
}
