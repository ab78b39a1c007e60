//! The benchmark's cases.

#[cfg(feature = "auto")]
pub mod auto;
mod blocks;
mod closures;
mod cover;
mod grid;
mod in_place;
mod knight;
mod newcomer;
mod optimisation;
mod rebuild;
mod robot;
pub mod textbook;
mod threads;
mod tiles;

use std::path::PathBuf;

use self::closures::{
    all_paths, distances, everyday, fifteen, floods, medium, network, one_map, one_path,
    own_strategy, verifying,
};
use crate::measure::{Measurement, Schedule};

pub struct Inputs {
    pub schedule: Schedule,
    pub data: Option<PathBuf>,
    /// Whether the textbook's problems are run against our quickest strategy, in place of its method.
    #[cfg_attr(not(feature = "auto"), expect(dead_code, reason = "only `auto` races"))]
    pub races: bool,
}

impl Inputs {
    fn read(&self, name: &str) -> Result<String, String> {
        let path =
            self.data.as_ref().ok_or_else(|| format!("it needs --data with {name}"))?.join(name);
        std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))
    }

    fn korf_boards(&self) -> Result<Vec<Vec<u8>>, Box<dyn std::error::Error>> {
        let board = |line: &str| line.split_whitespace().skip(1).map(str::parse).collect();
        Ok(self.read("tiles/korf100.txt")?.lines().map(board).collect::<Result<_, _>>()?)
    }
}

/// A case's measurement, or the reason why it was skipped.
pub type CaseResult = Result<Measurement, Box<dyn std::error::Error>>;
type Case = fn(&Inputs) -> CaseResult;

pub const CASES: &[(&str, Case)] = &[
    ("everyday A*, a hex map, goals within 4 cells", everyday::near_hexes),
    ("everyday A*, a hex map, goals within 25 cells", everyday::far_hexes),
    ("everyday distances on regions of three cells, against bfs_reach", everyday::small_regions),
    ("everyday BFS, a cell and the keys held", everyday::keys),
    ("everyday BFS, a knight's distance on 8x8", everyday::knight_distances),
    ("everyday BFS, two jugs", everyday::jugs),
    ("everyday BFS, word ladders in Strings", everyday::word_ladders),
    ("everyday A*, pancakes in a Vec", everyday::pancakes),
    ("everyday A*, space and time", everyday::space_and_time),
    ("everyday Dijkstra, 300 towns", everyday::towns),
    ("medium distances against dijkstra_all", medium::distances),
    ("medium DFS, all of a maze", medium::dfs),
    ("medium bidirectional against bfs_bidirectional", medium::bidirectional),
    ("medium find_cycle against topological_sort", medium::cycle),
    ("floods of three cells, against bfs_reach", floods::small),
    ("floods of mixed sizes, against bfs_reach", floods::medium),
    ("floods, one of 900,000 cells, against bfs_reach", floods::large),
    ("floods, that one with an index, against bfs_reach", floods::indexed),
    ("floods, components of 490,000 cells, against connected_components", floods::components),
    ("period_of against brent", floods::period),
    ("find_cycle on 262,144 states that have none, against topological_sort", verifying::no_cycle),
    ("find_deadlock on those states, against bfs", verifying::deadlock),
    ("explore_classes on those states, against bfs_reach", verifying::classes),
    ("difficulty of the 8-puzzle, against a loop by hand", verifying::hardest),
    ("try_problem, 400x400, costs 1 to 9, against dijkstra", verifying::fallible),
    ("landmarks, 100 queries on a rough 400x400 map", one_map::queries),
    ("landmarks, those queries with the build", one_map::build_and_queries),
    ("landmarks, the build on two threads against one", one_map::build_on_threads),
    ("landmarks, 16 against our A*, Berlin_0_256", |inputs| {
        grid::landmarks(inputs, "Berlin_0_256", 16)
    }),
    ("landmarks, 16 against our A*, brc202d", |inputs| grid::landmarks(inputs, "brc202d", 16)),
    ("landmarks, 16 against our A*, den520d", |inputs| grid::landmarks(inputs, "den520d", 16)),
    ("landmarks, 16 against our A*, maze512-32-0", |inputs| {
        grid::landmarks(inputs, "maze512-32-0", 16)
    }),
    ("landmarks, 16 against our A*, random512-10-0", |inputs| {
        grid::landmarks(inputs, "random512-10-0", 16)
    }),
    ("landmarks, 32 against our A*, Berlin_0_256", |inputs| {
        grid::landmarks(inputs, "Berlin_0_256", 32)
    }),
    ("landmarks, 32 against our A*, brc202d", |inputs| grid::landmarks(inputs, "brc202d", 32)),
    ("landmarks, 32 against our A*, den520d", |inputs| grid::landmarks(inputs, "den520d", 32)),
    ("landmarks, 32 against our A*, maze512-32-0", |inputs| {
        grid::landmarks(inputs, "maze512-32-0", 32)
    }),
    ("landmarks, 32 against our A*, random512-10-0", |inputs| {
        grid::landmarks(inputs, "random512-10-0", 32)
    }),
    ("update against a fresh table, one random cell of 400x400", one_map::random_cells),
    ("update against a fresh table, cells next to the goal", one_map::all_costs),
    ("rebuild of a six-line A* program", rebuild::astar),
    ("kernel A* against the built-in, 20,000 queries", own_strategy::queries),
    ("kernel A* against the built-in, Korf 2", own_strategy::fifteen),
    ("closures Dijkstra, 1000x1000, costs 1 to 9", one_path::dijkstra),
    ("closures Dijkstra, a 301x301 maze with turns", one_path::turns),
    ("closures A*, f64 costs on open ground", one_path::floats_in_the_open),
    ("closures A*, f64 costs among scattered walls", one_path::floats_among_walls),
    ("closures A*, 20,000 queries of 20 steps", one_path::queries),
    ("closures A*, Korf 2, a packed state", fifteen::astar),
    ("closures IDA*, Korf 9, an array", fifteen::idastar),
    ("closures solve in 16 MiB against idastar, Korf 2", fifteen::little_memory),
    ("closures solve in a fifth of the memory against our A*, Korf 9", fifteen::square_roots),
    ("closures Dijkstra with an index, 504,100 nodes", network::against_pathfinding),
    ("closures Dijkstra with an index, those nodes against petgraph", network::against_petgraph),
    ("closures Dijkstra with an index, against a loop by hand", one_path::indexed_dijkstra),
    (
        "closures Dijkstra with an index, against that loop on 32-bit cells",
        one_path::indexed_dijkstra_against_packed,
    ),
    ("closures A* with an index against ours without, 20,000 queries", one_path::indexed_queries),
    ("closures BFS, a 1000x1000 maze", one_path::bfs),
    ("closures BFS against bfs_loop, a 1000x1000 torus", one_path::bfs_loop),
    ("closures DFS, all of that maze", one_path::dfs),
    ("closures IDDFS, doubling and tripling", one_path::iddfs),
    ("closures A* against fringe, a 301x301 maze", one_path::fringe),
    ("closures bidirectional against bfs_bidirectional", one_path::bidirectional_bfs),
    ("closures bidirectional against dijkstra_bidirectional", one_path::bidirectional_dijkstra),
    ("closures distances against dijkstra_reach", distances::all),
    ("closures distances_within against dijkstra_reach", distances::within),
    ("closures nearest_first against dijkstra_reach", distances::lazily),
    ("closures explore against dfs_reach", distances::flood_fill),
    ("closures cheapest_graph against astar_bag, cells of a maze", all_paths::cells),
    ("closures cheapest_solutions against astar_bag, that maze", all_paths::listing),
    ("closures cheapest_solutions against astar_bag, 184,756 paths", all_paths::long_listing),
    ("closures count_paths, 4,000 chained states", all_paths::counting),
    ("closures best_solutions against yen, 10 paths", all_paths::ranking),
    ("robot BFS 2000x2000, dense index", robot::large_dense),
    ("robot BFS 2000x2000, dense index, reading included", robot::from_file),
    ("robot BFS 2000x2000, three methods", robot::large_hashed),
    ("robot BFS 100x100, three methods, 200 boards", robot::small_hashed),
    ("tiles IDA*, Korf 2, 12 and 79", tiles::idastar),
    ("tiles A*, Korf 2, 12 and 79", tiles::astar),
    ("tiles BFS, all of 2x5, hashed", tiles::two_by_five),
    ("tiles pdb, Korf 100, against IDA* on Korf 1", tiles::pattern_databases),
    ("grid A*, brc202d", grid::astar),
    ("grid jps, brc202d, against A*", grid::jps),
    ("grid jps, random512-10-0, against our A*", grid::jps_among_single_walls),
    ("Rush Hour BFS, 1,000 boards", blocks::rush_hour),
    ("knight, a tour of 1000x1000", knight::large_tour),
    ("knight, all tours of 5x6", knight::count),
    ("newcomer BFS, 3x3 tiles in a Vec", newcomer::vectors),
    ("newcomer BFS, a lock in a String", newcomer::strings),
    ("small BFS, 20,000 searches of 100 states", newcomer::small_bfs),
    ("small A*, 20,000 searches of 100 states", newcomer::small_astar),
    ("optimise six tours, A* against rpid's", optimisation::tours_by_astar),
    ("optimise six tours, cabs against rpid's", optimisation::tours_by_cabs),
    ("optimise six knapsacks, A* against rpid's", optimisation::knapsacks_against_astar),
    ("optimise six knapsacks, A* against rpid's CABS", optimisation::knapsacks_against_cabs),
    (
        "optimise a longest path, no table, against recursion by hand",
        optimisation::longest_without_table,
    ),
    (
        "optimise a longest path, the default table, against the same",
        optimisation::longest_by_default,
    ),
    ("in place, knight's tours of 5x5", in_place::knight),
    ("in place, 11 queens in a Vec", in_place::queens_in_vectors),
    ("in place, 13 queens in bits", in_place::queens_in_bits),
    ("in place, a longest path by branch and bound", in_place::longest_by_bounding),
    ("in place, a longest path by solve", in_place::longest_by_solve),
    ("cover, pentominoes 6x10", cover::pentominoes),
    ("cover, 14 queens", cover::queens),
    ("cover, 1,465 hard Sudokus", cover::hard_sudokus),
    ("cover, 20,000 solutions of a 25x25 Sudoku", cover::large_sudoku),
    ("cover, 100,000 tilings by 99,904 dominoes", cover::many_options),
    ("two threads against our one: IDA*, Korf 1", threads::idastar),
    ("two threads against our one: solve, Korf 1, 2, 4 and 5", threads::solving_tiles),
    ("two threads against our one: branch and bound, 14 cities", threads::branch_and_bound),
    ("two threads against our one: A*, successors of 100 µs", threads::computing),
    ("eight threads against our one: A*, successors that wait 1 ms", threads::waiting),
    ("two threads against our one: A*, 100 µs and an exact heuristic", threads::straight_astar),
    ("two threads against our one: A*, quick successors", threads::quick_astar),
    ("two threads against our one: explore 3x4 tiles", threads::explore),
    ("two threads against our one: BFS, all of 2x5 tiles, hashed", threads::hashed_bfs),
    ("two threads against our one: BFS, slow successors", threads::slow_bfs),
    ("two threads against our one: BFS, 30 million numbers with an index", threads::indexed_bfs),
    ("two threads against our one: BFS, the 2000x2000 robot", threads::thin_layers),
    ("two threads against our one: 20,000 trivial searches", threads::trivial),
];
