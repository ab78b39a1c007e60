//! Rush Hour and Klotski on the command line.

use statewalk::{Limits, SolutionOf};
use statewalk_plugin::{Fill, Input, InputError, Instance, Picture, Puzzle, Value, clap};

use crate::{Blocks, Metric, Position, Slide, reader};

#[derive(Debug, clap::Args)]
pub struct Options {
    /// What counts as one
    #[arg(long, value_enum, default_value_t)]
    metric: Metric,
    /// The piece to bring out [default: the one along the third row, or in Klotski the 2x2 one]
    #[arg(long, value_name = "LETTER")]
    target: Option<char>,
}

impl Blocks {
    fn picture(&self, board: &str) -> Picture {
        let symbols: Vec<char> = board.chars().filter(|&symbol| symbol != '/').collect();
        let columns = board.find('/').unwrap_or(6);
        let mut picture = Picture::new(symbols.len() / columns, columns, |_| Fill::Free);
        for (at, &symbol) in symbols.iter().enumerate() {
            let place = (at / columns, at % columns);
            if self.layout.pieces.iter().any(|piece| piece.letter == symbol) {
                let is_target = symbol == self.target();
                picture.set_fill(
                    place,
                    if is_target { Fill::Start } else { Fill::Piece(symbol as u8) },
                );
                picture.set_label(place, symbol);
            } else if symbol == 'x' {
                picture.set_fill(place, Fill::Wall);
            }
        }
        picture
    }
}

impl Puzzle for Blocks {
    const NAME: &str = "blocks";
    const ABOUT: &str = "Rush Hour and Klotski";
    const INPUT: &str =
        "A file with one board a line (Klotski's rows joined by /), or one board as rows";
    const EXAMPLE: &str = "rush-hour.txt --metric steps";
    type Options = Options;

    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        let boards = (1..).zip(reader::read(&input.text()?, options.metric, options.target)?);
        let instance = |(number, (blocks, stated)): (usize, (Self, Option<u32>))| match stated {
            Some(moves) => Instance::new(number, blocks).with_stated_cost(moves.into(), 0.0),
            None => Instance::new(number, blocks),
        };
        Ok(boards.map(instance).collect())
    }

    fn show_state(&self, position: &Position) -> Value {
        self.board(&self.corners(*position)).into()
    }

    fn show_action(&self, slide: &Slide) -> String {
        slide.to_string()
    }

    fn show_states(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = Value> {
        self.boards(solution.actions()).map(Value::from)
    }

    fn show_actions(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = String> {
        let columns = self.layout.game.size()[1];
        self.boards(solution.actions()).zip(solution.actions()).map(move |(board, slide)| {
            let [(row, column), _] = slide.cells();
            let letter = board.chars().filter(|&symbol| symbol != '/').nth(row * columns + column);
            format!("{} {}", letter.unwrap_or('?'), slide.displacement())
        })
    }

    fn draw(&self, position: &Position) -> Option<Picture> {
        Some(self.picture(&self.board(&self.corners(*position))))
    }

    fn draw_states(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = Picture> {
        self.boards(solution.actions()).map(|board| self.picture(&board))
    }

    fn default_strategy(&self, _: &Limits) -> String {
        "bfs".to_owned()
    }
}
