//! The grid on the command line.

use std::path::PathBuf;

use statewalk::{Limits, SolutionOf, Strategy};
use statewalk_plugin::{
    Fill, Input, InputError, Instance, Picture, Puzzle, Value, clap, json, parse_numbers,
};

use crate::terrain::Terrain;
use crate::{Cell, Direction, Grid, Jps, Map};

/// Scenario files round their lengths.
const TOLERANCE: f64 = 0.01;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// A Moving AI scenario file, of which every row is an instance
    #[arg(long, value_name = "FILE", required_unless_present_any = ["start", "goal"], conflicts_with_all = ["start", "goal"])]
    scen: Option<PathBuf>,
    /// The first cell, column before row
    #[arg(long, value_name = "X,Y", value_parser = parse_numbers::<2>, requires = "goal")]
    start: Option<[usize; 2]>,
    /// The last cell
    #[arg(long, value_name = "X,Y", value_parser = parse_numbers::<2>, requires = "start")]
    goal: Option<[usize; 2]>,
}

/// The row and the column.
fn place(cell: Cell) -> (usize, usize) {
    (cell.point().1, cell.point().0)
}

impl Grid {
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
    const ABOUT: &str = "Shortest routes on an octile grid map";
    const INPUT: &str = "A Moving AI .map file";
    const EXAMPLE: &str = "arena.map --scen arena.map.scen";
    type Options = Options;

    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        let text = input.text()?;
        let map = Map::from_text(&text)?;
        let Some(path) = &options.scen else {
            let [start, goal] =
                [options.start, options.goal].map(|point| point.unwrap_or_default().into());
            let grid = Self::new(&map, start, goal).map_err(|error| text.file_error(error))?;
            return Ok(vec![Instance::new(1, grid)]);
        };
        let queries = (1..).zip(map.scenarios(&input.text_of(path)?)?);
        Ok(queries
            .map(|(row, (grid, length))| {
                Instance::new(row, grid).with_stated_cost(length, TOLERANCE)
            })
            .collect())
    }

    fn show_state(&self, cell: &Cell) -> Value {
        json!(cell.point())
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
        let suits_jumps = self.map.movement.is_octile() && !self.map.shared.jump_cache.is_cluttered;
        if suits_jumps && limits.depth.is_none() { "jps" } else { "astar" }.to_owned()
    }

    fn strategies() -> Vec<Box<dyn Strategy<Self>>> {
        vec![Box::new(Jps)]
    }
}
