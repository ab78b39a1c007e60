//! The grid on the command line.

use std::path::PathBuf;

use statewalk::{Limits, SearchProblem, SolutionOf, Strategy};
use statewalk_plugin::{
    Fill, Input, InputError, Instance, Picture, Puzzle, TableBuilder, Text, Value, clap, json,
    parse_numbers,
};

use crate::maze::{self, Maze, Spaces};
use crate::reader::has_header;
use crate::terrain::Terrain;
use crate::{Cell, Direction, Grid, Jps, Map, Neighbours, Point};

/// Scenario files round their lengths.
const TOLERANCE: f64 = 0.01;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum HeuristicName {
    /// The length of a route if there were no walls
    Distance,
    /// Also the routes to 16 landmarks, which are found once for all queries
    Landmarks,
}

#[derive(Debug, clap::Args)]
pub struct Options {
    /// A Moving AI scenario file, of which every row is an instance
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "goal"])]
    scen: Option<PathBuf>,
    /// The first cell, column before row [default: a maze's S or A]
    #[arg(long, value_name = "X,Y", value_parser = parse_numbers::<2>)]
    start: Option<[usize; 2]>,
    /// The last cell [default: a maze's E, G or B]
    #[arg(long, value_name = "X,Y", value_parser = parse_numbers::<2>)]
    goal: Option<[usize; 2]>,
    /// The cells to which a step may go [default: 8 on a Moving AI map, 4 in a plain maze]
    #[arg(long, alias = "neighbors", value_enum)]
    neighbours: Option<Neighbours>,
    /// Read a plain maze in which these symbols are walls, and all others free [default: #1]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    walls: Option<String>,
    /// What the spaces in a drawn maze are, where that is not plain to see
    #[arg(long, value_enum)]
    spaces: Option<Spaces>,
    /// [default: landmarks for a scenario that repays them, unless jps is the default strategy]
    #[arg(long, value_enum)]
    heuristic: Option<HeuristicName>,
}

/// Reads a map of either kind, and says which it is.
fn read_map(text: &Text, options: &Options) -> Result<Maze, InputError> {
    let has_ends = options.scen.is_some() || options.start.and(options.goal).is_some();
    let has_terrain = text.lines().any(|(_, line)| line.contains('@'));
    let octile = || {
        Map::from_text(text).map(|map| Maze { map, marks: Default::default(), is_binary: false })
    };
    let octile = match options.walls {
        None if has_header(text) || text.lines().next().is_none() => Some(octile()?),
        None if has_ends && has_terrain && !text.as_str().contains('#') => Some(octile()?),
        None if has_ends => octile().ok(),
        _ => None,
    };
    let (kind, usual) =
        if octile.is_some() { ("map", Neighbours::Eight) } else { ("maze", Neighbours::Four) };
    let mut maze =
        octile.map_or_else(|| maze::read(text, options.walls.as_deref(), options.spaces), Ok)?;
    let neighbours = options.neighbours.unwrap_or(usual);
    maze.map = maze.map.with_neighbours(neighbours);
    let steps = if neighbours == Neighbours::Four { 4 } else { 8 };
    let (width, height) = (maze.map.width(), maze.map.height());
    text.note(format_args!("a {kind} {width} wide and {height} high, {steps} neighbours"));
    if maze.is_binary && options.walls.is_none() {
        text.note("1 is a wall");
    }
    Ok(maze)
}

/// The one query that the options or the maze's marks give.
fn query(text: &Text, maze: &Maze, options: &Options) -> Result<Grid, InputError> {
    let end = |given: Option<[usize; 2]>, marks: &[(usize, Point)], name: &str| match (given, marks)
    {
        (None, [_, (line, _)]) => Err(text
            .error(*line, format_args!("a second {name} is marked; pick one with --{name} X,Y"))),
        _ => Ok(given.map(Point::from).or(marks.first().map(|mark| mark.1))),
    };
    let (start, goal) =
        (end(options.start, &maze.marks[0], "start")?, end(options.goal, &maze.marks[1], "goal")?);
    let (Some(start), Some(goal)) = (start, goal) else {
        let missing = match (start, goal) {
            (None, None) => "no start and no goal; give --start X,Y and --goal X,Y, or --scen FILE",
            (None, _) => "no start; give --start X,Y",
            _ => "no goal; give --goal X,Y",
        };
        return Err(text.file_error(format_args!(
            "there is {missing}. A plain maze may mark them as S and E"
        )));
    };
    let grid = Grid::new(&maze.map, start, goal).map_err(|error| text.file_error(error))?;
    text.note(format_args!("from {},{} to {},{}", start.0, start.1, goal.0, goal.1));
    if maze.is_binary && options.walls.is_none() && grid.known_unsolvable().is_some() {
        text.warn(
            1,
            "1 is taken for a wall, and an end lies on one; if 0 is the wall, give --walls 0",
        );
    }
    Ok(grid)
}

/// Gives the `queries` their landmarks, if those are asked for or pay.
fn add_landmarks(
    queries: &mut [Grid],
    text: &Text,
    options: &Options,
    builder: &TableBuilder,
) -> Result<(), InputError> {
    let count = match options.heuristic {
        Some(HeuristicName::Landmarks) => Some(16),
        None if !queries.iter().any(Grid::suits_jumps) => None,
        _ => return Ok(()),
    };
    let landmarks = builder.landmarks(queries, count);
    if let Some(landmarks) =
        landmarks.map_err(|halt| InputError::new(format_args!("--heuristic landmarks: {halt}")))?
    {
        text.note("with landmarks");
        for grid in queries {
            grid.guide = Some(grid.clone().with_landmarks(&landmarks, grid.goal).into());
        }
    }
    Ok(())
}

/// The row and the column.
fn place(cell: Cell) -> (usize, usize) {
    (cell.point().1, cell.point().0)
}

impl Grid {
    fn suits_jumps(&self) -> bool {
        self.map.movement.is_octile()
            && !self.map.shared.jump_cache.is_cluttered
            && self.guide.is_none()
    }

    fn ground(&self) -> Picture {
        let fill =
            |(y, x)| match self.map.cell((x, y)).map(|cell| self.map.shared.tables.terrain(cell)) {
                Ok(Terrain::Land) => Fill::Free,
                Ok(Terrain::Water) => Fill::Piece(0),
                Ok(Terrain::Wall) | Err(_) => Fill::Wall,
            };
        Picture::new(self.map.height(), self.map.width(), fill)
    }
}

impl Puzzle for Grid {
    const NAME: &str = "grid";
    const ABOUT: &str = "Shortest routes on a grid map or through a maze";
    const INPUT: &str = "A Moving AI .map file, or a plain maze of # and . or of 1 and 0";
    const EXAMPLE: &str = "arena.map --scen arena.map.scen";
    type Options = Options;

    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        let text = input.text()?;
        let maze = read_map(&text, options)?;
        let (mut queries, lengths): (Vec<_>, Vec<_>) = match &options.scen {
            Some(path) => {
                let file = input.argument();
                let file = Some(&*file).filter(|&file| file != "-");
                maze.map.scenarios_on(&input.text_of(path)?, file)?.into_iter().unzip()
            }
            None => (vec![query(&text, &maze, options)?], Vec::new()),
        };
        add_landmarks(&mut queries, &text, options, input.table_builder())?;
        // The stated lengths are those of octile moves.
        let mut lengths = lengths.into_iter().filter(|_| maze.map.movement.is_octile());
        let instance = |(row, grid): (usize, _)| match lengths.next() {
            Some(length) => Instance::new(row, grid).with_stated_cost(length, TOLERANCE),
            None => Instance::new(row, grid),
        };
        Ok((1..).zip(queries).map(instance).collect())
    }

    fn show_state(&self, cell: &Cell) -> Value {
        json!(cell.point())
    }

    fn show_as_input(&self, solution: &SolutionOf<Self>) -> String {
        let [(x, y), (goal_x, goal_y)] = [solution.start().point(), self.goal.point()];
        format!("--start {x},{y} --goal {goal_x},{goal_y}")
    }

    fn show_action(&self, direction: &Direction) -> String {
        direction.to_string()
    }

    fn draw(&self, &cell: &Cell) -> Option<Picture> {
        let mut picture = self.ground();
        picture.set_fill(place(self.goal), Fill::Goal);
        picture.set_fill(place(cell), Fill::Start);
        Some(picture)
    }

    fn draw_solution(&self, solution: &SolutionOf<Self>) -> Option<Picture> {
        let mut picture = self.ground();
        picture.add_route(solution.states(self).map(place));
        Some(picture)
    }

    fn board_cells(&self, &cell: &Cell) -> impl IntoIterator<Item = (usize, usize)> {
        [place(cell)]
    }

    fn default_strategy(&self, limits: &Limits) -> String {
        if self.suits_jumps() && limits.depth.is_none() { "jps" } else { "astar" }.to_owned()
    }

    fn strategies() -> Vec<Box<dyn Strategy<Self>>> {
        vec![Box::new(Jps)]
    }
}
