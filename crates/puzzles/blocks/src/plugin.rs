//! Rush Hour and Klotski on the command line.

use statewalk::{Limits, SolutionOf};
use statewalk_plugin::{
    Fill, Input, InputError, Instance, Picture, Puzzle, Record, Text, Value, clap,
};

use crate::{Blocks, BlocksError, Metric, Position, Slide};

/// A word at least this long that consists mostly of board symbols is taken for a board, so that a
/// damaged board is reported and not skipped as a title.
const LEAST_BOARD_LENGTH: usize = 16;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// What counts as one
    #[arg(long, value_enum, default_value_t)]
    metric: Metric,
}

fn is_cell(symbol: char) -> bool {
    symbol == '.' || symbol.is_ascii_alphanumeric()
}

fn is_board(word: &str) -> bool {
    let board_like = word
        .chars()
        .filter(|&symbol| symbol.is_ascii_uppercase() || ".ox/".contains(symbol))
        .count();
    word.len() >= LEAST_BOARD_LENGTH && board_like * 2 > word.len()
}

/// Reads one board a line, alone or among other fields. Lines above the first board are titles.
fn listed(text: &Text, metric: Metric) -> Result<Vec<Instance>, InputError> {
    let mut instances = Vec::new();
    for record in text.records() {
        let Record { line, fields, .. } = record?;
        let words = || fields.iter().flat_map(|field| field.split_whitespace());
        let Some(board) = words().rfind(|word| is_board(word)) else {
            if instances.is_empty()
                && words().filter(|word| word.parse::<u32>().is_ok()).count() < 2
            {
                continue;
            }
            return Err(text.error(line, "the line has no board"));
        };
        let blocks = Blocks::new(board, metric).map_err(|error| text.error(line, error))?;
        let stated =
            fields[0].parse::<u32>().ok().filter(|_| fields.len() == 3 && metric == Metric::Moves);
        let instance = Instance::new(instances.len() + 1, blocks);
        instances.push(match stated {
            Some(moves) => instance.with_stated_cost(moves.into(), 0.0),
            None => instance,
        });
    }
    Ok(instances)
}

/// Reads boards whose rows are on separate lines or in lists.
fn laid_out(text: &Text, metric: Metric) -> Result<Vec<Instance>, InputError> {
    let cell = |cell: &str| cell.parse().ok().filter(|&symbol| is_cell(symbol));
    let instance = |(number, board): (usize, statewalk_plugin::Board<char>)| {
        let rows: Vec<_> = board.rows.iter().map(String::from_iter).collect();
        let blocks = Blocks::new(&rows.join("/"), metric)
            .map_err(|error| text.error(board.lines[0], error))?;
        Ok(Instance::new(number, blocks))
    };
    // The check is called only for boards of thousands of cells, so it can always refuse.
    let text = text.with_size_check(|rows, columns| {
        Err(BlocksError::Size(rows.saturating_mul(columns)).to_string())
    });
    (1..).zip(text.boards(cell, "a letter, a digit or a dot")?).map(instance).collect()
}

impl Blocks {
    fn picture(board: &str) -> Picture {
        let symbols: Vec<char> = board.chars().filter(|&symbol| symbol != '/').collect();
        let columns = board.find('/').unwrap_or(6);
        let mut picture = Picture::new(symbols.len() / columns, columns, |_| Fill::Free);
        for (at, &symbol) in symbols.iter().enumerate() {
            let place = (at / columns, at % columns);
            match symbol {
                '.' | 'o' => {}
                'x' => picture.set_fill(place, Fill::Wall),
                letter => {
                    picture.set_fill(
                        place,
                        if letter == 'A' { Fill::Start } else { Fill::Piece(letter as u8) },
                    );
                    picture.set_label(place, letter);
                }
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
        let text = input.text()?;
        let is_list =
            text.lines().any(|(_, line)| line.split([' ', '\t', ',', ';', '"']).any(is_board));
        if is_list { listed(&text, options.metric) } else { laid_out(&text, options.metric) }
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
        Some(Self::picture(&self.board(&self.corners(*position))))
    }

    fn draw_states(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = Picture> {
        self.boards(solution.actions()).map(|board| Self::picture(&board))
    }

    fn default_strategy(&self, _: &Limits) -> String {
        "bfs".to_owned()
    }
}
