//! A* and jump point search against a second, naive statement of the rules.

use statewalk::strategies::{AStar, Bidirectional};
use statewalk::{Error, Search, Strategy, conformance};
use statewalk_grid::{Grid, GridError, Jps, Map, Neighbours, Point};

/// In billionths of a cell.
fn naive_length(rows: &[String], start: Point, goal: Point) -> Option<u64> {
    naive_cost(rows, (start, goal), Neighbours::Eight, |_| 1)
}

fn naive_cost(
    rows: &[String],
    (start, goal): (Point, Point),
    neighbours: Neighbours,
    cost: impl Fn(Point) -> u8,
) -> Option<u64> {
    let at = |(x, y): (usize, usize)| rows.get(y).and_then(|row| row.as_bytes().get(x)).copied();
    let successors = |&(x, y): &(usize, usize)| {
        let enters = |to| at(to) == Some(b'.') || at(to) == Some(b'W') && at((x, y)) == Some(b'W');
        let mut next = Vec::new();
        for (across, down) in (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down))) {
            let to = (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
            let is_allowed = across * down == 0 || neighbours == Neighbours::Eight;
            if is_allowed && enters(to) && enters((to.0, y)) && enters((x, to.1)) {
                let length = if across * down == 0 { 1_000_000_000 } else { 1_414_213_562 };
                next.push((to, length * u64::from(cost(to))));
            }
        }
        next
    };
    let path = pathfinding::prelude::dijkstra(&start, successors, |&cell| cell == goal);
    path.filter(|_| at(start) != Some(b'@')).map(|path| path.1)
}

#[test]
fn random_maps_with_walls_and_water() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut solved = 0;
    for _ in 0..600 {
        let long = random.usize(1..150);
        let (width, height) =
            [(long, random.usize(1..12)), (random.usize(1..12), long)][random.usize(..2)];
        let (walls, water) = (random.u8(..25), random.u8(..3) * random.u8(..3) * 10);
        let mut cell = || match random.u8(..100) {
            roll if roll < walls => '@',
            roll if roll < walls + water => 'W',
            _ => '.',
        };
        let rows: Vec<String> = (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect();
        let map = Map::from_rows(&rows).unwrap();
        for _ in 0..5 {
            let [start, goal] = [(); 2].map(|()| (random.usize(..width), random.usize(..height)));
            let (grid, expected) =
                (Grid::new(&map, start, goal).unwrap(), naive_length(&rows, start, goal));
            for strategy in [&AStar as &dyn Strategy<Grid>, &Jps] {
                let report = Search::new(&grid).run(strategy).unwrap();
                assert_eq!(
                    report.solution().is_some(),
                    expected.is_some(),
                    "{start:?} {goal:?} {rows:#?}"
                );
                if let Some((solution, expected)) = report.solution().zip(expected) {
                    solution.verify(&grid).unwrap();
                    assert!(
                        (solution.cost().to_f64() - expected as f64 / 1e9).abs() < 1e-6,
                        "{start:?} {goal:?} {rows:#?}"
                    );
                    solved += 1;
                }
            }
        }
    }
    assert!(solved > 2000);
}

#[test]
fn conforms() {
    let map = Map::from_rows(&["WW...", "W.@@.", "..@..", "T...."]).unwrap();
    let length = conformance(&Grid::new(&map, (0, 0), (3, 2)).unwrap()).unwrap().unwrap();
    assert!((length.to_f64() - (5.0 + 2_f64.sqrt())).abs() < 1e-9);
}

#[test]
fn bad_maps() {
    assert_eq!(Map::from_rows(&[""]).unwrap_err(), GridError::Size);
    assert_eq!(
        Map::from_rows(&["..", "."]).unwrap_err(),
        GridError::Ragged { y: 1, found: 1, expected: 2 }
    );
    assert_eq!(
        Map::from_rows(&["..", ".é"]).unwrap_err(),
        GridError::Terrain { point: (1, 1), symbol: 'é' }
    );
    let outside = Grid::new(&Map::from_rows(&["..."]).unwrap(), (0, 0), (0, 1)).unwrap_err();
    assert_eq!(outside.to_string(), "(0, 1) is outside the map, which is 3 wide and 1 high");
}

/// Later queries use what earlier ones have scanned. The largest map has too many jump points to
/// keep any of that.
#[test]
fn many_queries_on_one_map_with_rooms_and_dead_ends() {
    let mut random = fastrand::Rng::with_seed(12);
    for (side, walls, longest, queries) in
        [(60, 150, 14, 400), (90, 40, 50, 200), (300, 20_000, 1, 4)]
    {
        let mut cells = vec![vec!['.'; side]; side];
        for _ in 0..walls {
            let (x, y, is_flat) = (random.usize(..side), random.usize(..side), random.bool());
            for along in 0..random.usize(1..=longest) {
                let (x, y) = if is_flat { (x + along, y) } else { (x, y + along) };
                cells[y % side][x % side] = '@';
            }
        }
        let rows: Vec<String> = cells.iter().map(String::from_iter).collect();
        let shared = Map::from_rows(&rows).unwrap();
        for _ in 0..queries {
            let [start, goal] = [(); 2].map(|()| (random.usize(..side), random.usize(..side)));
            let search = |map: &Map, strategy: &dyn Strategy<Grid>| {
                let report =
                    Search::new(&Grid::new(map, start, goal).unwrap()).run(strategy).unwrap();
                (report.solution().map(|solution| solution.cost()), report.stats.expanded)
            };
            let found = search(&shared, &Jps);
            assert_eq!(found.0, search(&shared, &AStar).0, "{start:?} {goal:?} {rows:#?}");
            assert_eq!(found, search(&Map::from_rows(&rows).unwrap(), &Jps));
        }
    }
}

#[test]
fn four_neighbours_and_terrain_costs() {
    let mut random = fastrand::Rng::with_seed(13);
    let mut solved = 0;
    for _ in 0..400 {
        let (width, height) = (random.usize(1..20), random.usize(1..20));
        let mut cell = || char::from(b"........@@W"[random.usize(..11)]);
        let rows: Vec<String> = (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect();
        let range = [1..=1, 1..=9, 3..=4, 200..=255][random.usize(..4)].clone();
        let costs: Vec<u8> = (0..width * height).map(|_| random.u8(range.clone())).collect();
        let cost = |(x, y): Point| costs[y * width + x];
        let neighbours = [Neighbours::Four, Neighbours::Eight][random.usize(..2)];
        let map =
            Map::from_rows(&rows).unwrap().with_costs(cost).unwrap().with_neighbours(neighbours);
        let [start, goal] = [(); 2].map(|()| (random.usize(..width), random.usize(..height)));
        let grid = Grid::new(&map, start, goal).unwrap();
        let expected = naive_cost(&rows, (start, goal), neighbours, cost);
        for strategy in [&AStar as &dyn Strategy<Grid>, &Bidirectional] {
            let found = Search::new(&grid).run(strategy).unwrap().into_solution();
            assert_eq!(found.is_some(), expected.is_some(), "{start:?} {goal:?} {rows:#?}");
            if let Some((solution, expected)) = found.zip(expected) {
                assert!((solution.cost().to_f64() - expected as f64 / 1e9).abs() < 1e-5);
                solved += 1;
            }
        }
        let checkup = Search::new(&grid).check().unwrap();
        assert!(checkup.passed(), "{checkup}");
    }
    assert!(solved > 300);
}

#[test]
fn jump_point_search_says_when_it_does_not_apply() {
    let plain = Map::from_rows(&["...", ".@."]).unwrap();
    let jump = |map: &Map| Search::new(&Grid::new(map, (0, 0), (2, 1)).unwrap()).run(Jps);
    let priced = |cost: fn(Point) -> u8| plain.clone().with_costs(cost);
    for map in [plain.clone().with_neighbours(Neighbours::Four), priced(|_| 2).unwrap()] {
        assert!(matches!(jump(&map), Err(Error::Needs(needed)) if needed.contains("eight")));
    }
    let ones = priced(|point| u8::from(point != (1, 1))).unwrap();
    assert_eq!(jump(&ones).unwrap().solution().unwrap().len(), 3);
    assert_eq!(priced(|(x, _)| x as u8).unwrap_err(), GridError::ZeroCost { point: (0, 0) });
}

#[cfg(feature = "plugin")]
#[test]
fn the_default_is_plain_astar_only_on_a_large_cluttered_map() {
    use statewalk_plugin::Puzzle;
    let mut random = fastrand::Rng::with_seed(14);
    for (side, percent, expected) in [(512, 10, "astar"), (512, 5, "jps"), (50, 10, "jps")] {
        let mut cell = || if random.u8(..100) < percent { '@' } else { '.' };
        let rows: Vec<String> = (0..side).map(|_| (0..side).map(|_| cell()).collect()).collect();
        let grid = Grid::new(&Map::from_rows(&rows).unwrap(), (0, 0), (9, 9)).unwrap();
        assert_eq!(grid.default_strategy(&statewalk::Limits::new()), expected, "{percent}%");
    }
}
