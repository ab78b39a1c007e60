//! Targets for the input formats. Input may be refused, but only with a message that names its
//! file.

use std::path::{Path, PathBuf};

use statewalk::strategies::{AStar, Bfs, Builtin, IdaStar};
use statewalk::{Perimeter, Search, SearchProblem, Strategy};
use statewalk_blocks::{Blocks, Metric};
use statewalk_grid::{Grid, Jps, Map};
use statewalk_plugin::clap::{Args, Command, FromArgMatches};
use statewalk_plugin::{Input, Puzzle, Text, parse_numbers};
use statewalk_twisty::{Definition, Rules, Twisty};

fn saved(folder: &Path, name: &str, bytes: &[u8]) -> PathBuf {
    let path = folder.join(name);
    std::fs::write(&path, bytes).expect("the folder can be written");
    path
}

fn read<P: Puzzle>(bytes: &[u8], folder: &Path, flags: &[&str]) {
    let command = P::Options::augment_args(Command::new("").no_binary_name(true));
    let options = P::Options::from_arg_matches(&command.get_matches_from(flags));
    let input = Input::new(saved(folder, "input", bytes));
    if let Err(error) = P::read(&input, &options.expect("the flags are right")) {
        assert!(error.to_string().starts_with(&*folder.to_string_lossy()), "{error}");
    }
}

/// Searches a problem that the reader accepted, and verifies any solution.
fn cost<P: SearchProblem>(problem: &P, strategy: impl Strategy<P>, nodes: u64) -> Option<P::Cost> {
    let report = Search::new(problem).node_limit(nodes).run(strategy).expect("the rules are sound");
    let solution = report.into_solution()?;
    solution.verify(problem).expect("the solution replays");
    Some(solution.cost())
}

pub fn knight(bytes: &[u8], folder: &Path) {
    read::<statewalk_knight::Knight>(bytes, folder, &["--total"]);
}

pub fn robot(bytes: &[u8], folder: &Path) {
    read::<statewalk_robot::Robot>(bytes, folder, &[]);
}

pub fn tiles(bytes: &[u8], folder: &Path) {
    let flags = ["--heuristic", "manhattan", "--size", "2x3"];
    read::<statewalk_tiles::Tiles>(bytes, folder, &flags[..2 + bytes.len() % 2 * 2]);
}

pub fn blocks(bytes: &[u8], folder: &Path) {
    read::<Blocks>(bytes, folder, &[]);
    if let Ok(blocks) = Blocks::new(&String::from_utf8_lossy(bytes), Metric::Moves) {
        cost(&blocks, Bfs, 50);
    }
}

pub fn cover(bytes: &[u8], folder: &Path) {
    read::<statewalk_cover::ExactCover>(bytes, folder, &[]);
}

pub fn sudoku(bytes: &[u8], folder: &Path) {
    read::<statewalk_cover::Sudoku>(bytes, folder, &[]);
}

/// The last line is also tried as a scramble.
pub fn twisty(bytes: &[u8], folder: &Path) {
    read::<Twisty>(bytes, folder, &[]);
    let text = String::from_utf8_lossy(bytes);
    let (definition, scramble) = text.rsplit_once('\n').unwrap_or_default();
    let rules = Definition::new(definition)
        .and_then(|read| Rules::<128>::new(read, Perimeter::new(1 << 12)));
    if let Ok(scrambled) = rules.and_then(|rules| rules.scrambled(scramble)) {
        let (deepening, broad) = (cost(&scrambled, IdaStar, 500), cost(&scrambled, Bfs, 50));
        assert!(deepening.zip(broad).is_none_or(|(one, other)| one == other));
    }
}

pub fn map(bytes: &[u8], folder: &Path) {
    let text = Text::read(saved(folder, "input", bytes));
    let Ok(map) = text.and_then(|text| Map::from_text(&text)) else { return };
    let grid = Grid::new(&map, (0, 0), (map.width() - 1, map.height() / 2));
    let grid = grid.expect("both points are on the map");
    assert_eq!(cost(&grid, Jps, u64::MAX), cost(&grid, AStar, u64::MAX));
}

pub fn maze(bytes: &[u8], folder: &Path) {
    let flags = ["--start=0,0", "--goal=1,1", "--walls=+-|0"];
    read::<Grid>(bytes, folder, [&[], &flags[..2], &flags[2..]][bytes.len() % 3]);
}

pub fn scenario(bytes: &[u8], folder: &Path) {
    let scenario = saved(folder, "scenario", bytes);
    read::<Grid>(b"...\n.@.", folder, &["--scen", &scenario.to_string_lossy()]);
}

pub fn graph(bytes: &[u8], folder: &Path) {
    let option =
        ["--undirected", "--columns=2,to,3", "--skip-lines=1", "--matrix"][bytes.len() % 4];
    read::<statewalk_graph::NamedGraph>(bytes, folder, &["--start=1", "--goal=2", option]);
}

pub fn estimates(bytes: &[u8], folder: &Path) {
    let estimates = saved(folder, "estimates", bytes);
    let flags = ["--start=a", "--goal=b", "--heuristic", &estimates.to_string_lossy()];
    read::<statewalk_graph::NamedGraph>(b"a,b,1\nb,c,2", folder, &flags);
}

pub fn arguments(bytes: &[u8], _: &Path) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(strategy) = text.parse::<Builtin>() {
        assert_eq!(strategy.to_string().parse::<Builtin>().ok(), Some(strategy));
        let line = statewalk::unit_problem(0_u8, |&n, out| out.step((), n + 1), |&n| n == 3);
        let line = line.with_heuristic(|&n| 3_u32.saturating_sub(n.into()));
        if !text.starts_with("bidirectional") {
            assert_eq!(cost(&line, strategy, 99), Some(3));
        }
    }
    let _ = (text.parse::<statewalk_knight::Board>(), parse_numbers::<2>(&text));
    let _ = statewalk_cluster::Cluster::new(text.lines(), 0);
}
