//! The knight on the command line.

use std::sync::{Arc, PoisonError};

use statewalk::{Counted, Error, Estimate, Limits, Search, SolutionOf, Strategy};
use statewalk_plugin::{
    Fill, Input, InputError, Instance, Picture, Puzzle, Value, clap, free_or_wall, json,
    parse_numbers,
};

use crate::counting::Counting;
use crate::knight::Finish;
use crate::{Board, Guidance, Jump, Knight, KnightError, Position, Splicing, Square, Sweep};

/// On larger boards a tour is drawn without its numbers.
const MAX_NUMBERED_SQUARES: usize = 1600;

/// Chess has a letter for each column, and a rank counts up from the last row.
const FILES: &str = "abcdefghijklmnopqrstuvwxyz";

#[derive(Clone, Copy, Debug)]
enum Place {
    At(Square),
    Chess { column: usize, rank: usize },
}

fn place(text: &str) -> Result<Place, String> {
    let chess = text.split_at_checked(1).and_then(|(file, rank)| {
        Some(Place::Chess { column: FILES.find(&file.to_lowercase())?, rank: rank.parse().ok()? })
    });
    let numbered = || parse_numbers(text).map(|square| Place::At(square.into()));
    chess.map_or_else(numbered, Ok).map_err(|cause| cause + ", or a square such as b1")
}

impl Place {
    fn on(self, board: &Board) -> Result<Square, InputError> {
        let rows = board.rows();
        match self {
            Self::At(square) => Ok(square),
            Self::Chess { column, rank } if (1..=rows).contains(&rank) => Ok((rows - rank, column)),
            Self::Chess { rank, .. } => {
                Err(InputError::new(format_args!("there is no rank {rank} among {rows} rows")))
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Start {
    At(Place),
    All,
}

fn start(text: &str) -> Result<Start, String> {
    if text == "all" { Ok(Start::All) } else { place(text).map(Start::At) }
}

#[derive(Debug, clap::Args)]
pub struct Options {
    /// A start square, also as in chess (b1), or `all`; may be repeated
    #[arg(long, value_name = "R,C", default_value = "0,0", value_parser = start)]
    start: Vec<Start>,
    /// End one jump from the start
    #[arg(long)]
    closed: bool,
    /// The last square
    #[arg(long, value_name = "R,C", value_parser = place, conflicts_with = "closed")]
    end: Option<Place>,
    /// Count for the whole board: directed open tours, or with --closed undirected cycles
    #[arg(long, conflicts_with_all = ["start", "end"])]
    total: bool,
    /// How much help the general strategies get
    #[arg(long, value_enum, default_value_t)]
    guidance: Guidance,
}

fn read_board(input: &Input) -> Result<Board, InputError> {
    let argument = input.argument();
    match argument.parse() {
        Err(KnightError::NotASize(_))
            if argument == "-" || std::path::Path::new(&argument).exists() => {}
        Err(error @ KnightError::NotASize(_)) => {
            return Err(InputError::new(format_args!("{error}, or name a board file that exists")));
        }
        sized => return sized.map_err(InputError::new),
    }
    let text = input.text()?.with_size_check(|rows, columns| {
        Board::new(rows, columns).map(drop).map_err(|error| error.to_string())
    });
    let boards = text.boards(free_or_wall, "0 or . (a square), or 1 or # (a hole)")?;
    if let Some(second) = boards.get(1) {
        return Err(
            text.error(second.lines[0], "a second board begins here; give one board a file")
        );
    }
    let rows = &boards[0].rows;
    let board = Board::new(rows.len(), rows[0].len()).and_then(|full| {
        let holes: Vec<_> =
            full.squares().filter(|&(row, column)| rows[row][column] == 1).collect();
        full.with_holes(holes)
    });
    board.map_err(|error| text.error(boards[0].lines[0], error))
}

impl Knight {
    /// The canonical representative of the start under the symmetries of a board without holes.
    fn canonical_start(&self) -> Square {
        let (rows, columns, (row, column)) =
            (self.board().rows(), self.board().columns(), self.start);
        let (row, column) = (row.min(rows - 1 - row), column.min(columns - 1 - column));
        if rows == columns { (row.min(column), row.max(column)) } else { (row, column) }
    }
}

impl Knight {
    /// A count takes every move, so it need not order them.
    fn for_counting(&self) -> Self {
        let guidance =
            if self.guidance == Guidance::Full { Guidance::Pruned } else { self.guidance };
        self.clone().with_guidance(guidance)
    }
}

impl Puzzle for Knight {
    const NAME: &str = "knight";
    const ABOUT: &str = "The knight's tour: visit every square of a board once";
    const INPUT: &str = "A size, such as 8 or 5x6 (rows x columns), or a file with a board of 0 (square) and 1 (hole)";
    const EXAMPLE: &str = "5x6 --start 0,0 --start 2,2";
    type Options = Options;

    // A test build leaves the strategies to the program, which it does not optimise.
    #[cfg_attr(debug_assertions, inline)]
    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        let board = read_board(input)?;
        let mut starts = Vec::new();
        for &start in &options.start {
            match start {
                _ if options.total => starts.extend(board.squares().take(1)),
                Start::At(place) => starts.push(place.on(&board)?),
                Start::All => starts.extend(board.squares()),
            }
        }
        let end = options.end.map(|end| end.on(&board)).transpose()?;
        let counting = match board.is_full() && options.end.is_none() {
            _ if options.total => Counting::Total,
            true => Counting::Mirrored(Arc::default()),
            false => Counting::Tours,
        };
        let instance = |start: Square| {
            let mut knight = Self::new(board.clone(), start)?.with_guidance(options.guidance);
            knight.counting = counting.clone();
            let knight = match end {
                Some(end) => knight.ending_at(end)?,
                None if options.closed => knight.closed(),
                None => knight,
            };
            let name =
                if options.total { "total".to_owned() } else { format!("{},{}", start.0, start.1) };
            Ok(Instance::new(name, knight))
        };
        starts
            .into_iter()
            .map(instance)
            .collect::<Result<_, KnightError>>()
            .map_err(InputError::new)
    }

    fn show_state(&self, position: &Position) -> Value {
        json!(self.board().square(position.slot as usize))
    }

    fn show_action(&self, jump: &Jump) -> String {
        jump.to_string()
    }

    fn show_states(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = Value> {
        self.squares(solution.actions()).map(|square| json!(square))
    }

    /// Every square as in chess, if there are enough letters, and otherwise as its row and column.
    fn show_as_text(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = String> {
        let board = self.board();
        self.squares(solution.actions()).map(|(row, column)| match board.columns() <= FILES.len() {
            true => format!("{}{}", &FILES[column..=column], board.rows() - row),
            false => format!("{row},{column}"),
        })
    }

    fn draw_solution(&self, solution: &SolutionOf<Self>) -> Option<Picture> {
        let board = self.board();
        let ground = |square| if board.contains(square) { Fill::Free } else { Fill::Wall };
        let mut picture = Picture::new(board.rows(), board.columns(), ground);
        picture.add_route(self.squares(solution.actions()));
        if self.finish == Finish::Closed {
            picture.extend_route(&[self.start]);
        }
        if solution.len() < MAX_NUMBERED_SQUARES {
            (1..)
                .zip(self.squares(solution.actions()))
                .for_each(|(step, square)| picture.set_label(square, step));
        }
        Some(picture)
    }

    fn board_cells(&self, position: &Position) -> impl IntoIterator<Item = Square> {
        [self.board().square(position.slot as usize)]
    }

    fn default_strategy(&self, _: &Limits) -> String {
        "splicing".to_owned()
    }

    /// All tours are equally long, so all are the cheapest.
    fn count_cheapest(&self, search: Search<'_, Self>) -> Result<Counted, Error> {
        self.count(search)
    }

    fn estimate_count(&self, search: Search<'_, Self>, probes: u64) -> Result<Estimate, Error> {
        if matches!(self.counting, Counting::Total) {
            return Err(Error::Needs("a count by backtracking, which --total is not".to_owned()));
        }
        search.for_problem(&self.for_counting()).estimate(probes)
    }

    fn count(&self, search: Search<'_, Self>) -> Result<Counted, Error> {
        let known = match &self.counting {
            Counting::Total => {
                Sweep::check_size(self.board())?;
                let sweep = if self.finish == Finish::Closed { Sweep::closed } else { Sweep::open }(
                    self.board(),
                );
                return Sweep::count(search.for_problem(&sweep));
            }
            Counting::Mirrored(known) => known.clone(),
            Counting::Tours => Arc::default(),
        };
        let known = || known.lock().unwrap_or_else(PoisonError::into_inner);
        let mut counted = Counted::default();
        if let Some(count) = known().get(&self.canonical_start()) {
            counted.count = count.clone();
            return Ok(counted);
        }
        let threads = search.thread_count();
        counted = search.for_problem(&self.for_counting()).threads(threads).count()?;
        if counted.stop.is_none() {
            known().insert(self.canonical_start(), counted.count.clone());
        }
        Ok(counted)
    }

    fn strategies() -> Vec<Box<dyn Strategy<Self>>> {
        vec![Box::new(Splicing)]
    }
}
