//! `auto` on each problem of the other cases, against the quickest general strategy that gives the
//! same costs there.

use std::time::{Duration, Instant};

use statewalk::strategies::{
    AStar, AnytimeAStar, Auto, Bfs, Bidirectional, BranchAndBound, Cabs, Dijkstra,
    DynamicProgramming, IdaStar, Iddfs,
};
use statewalk::{Cost, Limits, Outcome, Search, SearchProblem, Strategy, from_unit_successors};
use statewalk_knight::{Board, Knight, Sweep};
use statewalk_tiles::{Frame, Goal, Manhattan, Patterns, Tiles};

use super::closures::maps::{Map, Point};
use super::closures::one_path::{self, QUERIES, SIDE, route, short_query};
use super::closures::{ORIGIN, fifteen, network, pushing};
use super::optimisation::{self, longest_path};
use super::{Case, CaseResult, Inputs, blocks, grid, newcomer, robot, textbook, tiles};
use crate::measure::Measurement;
use crate::model::ThreeMethods;

const CORNER: Point = (SIDE - 1, SIDE - 1);
/// Keeps a hopeless rival from filling the machine while the quickest is sought.
const TRIAL_BYTES: usize = 8 << 30;

pub fn cases() -> impl Iterator<Item = (String, Case)> {
    let solved = textbook::CASES.iter().filter(|(name, _)| !name.contains("find_any"));
    let renamed = solved.map(|&(name, case)| (format!("auto, {name}"), case));
    CASES.iter().map(|&(name, case)| (name.to_owned(), case)).chain(renamed)
}

const CASES: &[(&str, Case)] = &[
    ("auto, 1000x1000, costs 1 to 9", |inputs| {
        race(inputs, &[route(&Map::weighted(SIDE), ORIGIN, CORNER)])
    }),
    ("auto, the same with an index", |inputs| {
        let map = Map::weighted(SIDE);
        race(inputs, &[route(&map, ORIGIN, CORNER).with_index(SIDE * SIDE, |&at| map.number(at))])
    }),
    ("auto, the same with predecessors", |inputs| {
        let map = &Map::weighted(SIDE);
        let both_ways = route(map, ORIGIN, CORNER).with_backward([CORNER], |&at, out| {
            out.extend(map.neighbours(at).map(|before| (before, map.cost(at))));
        });
        race(inputs, &[both_ways])
    }),
    ("auto, a 1000x1000 maze", |inputs| {
        let map = Map::maze(SIDE);
        race(inputs, &[route(&map, ORIGIN, map.far_corner())])
    }),
    ("auto, all of that maze", |inputs| {
        race(inputs, &[route(&Map::maze(SIDE), ORIGIN, (SIDE, SIDE))])
    }),
    ("auto, that maze with reversible moves", |inputs| {
        let map = Map::maze(SIDE);
        let goal = map.far_corner();
        race(inputs, &[route(&map, ORIGIN, goal).with_reversible_moves([goal])])
    }),
    ("auto, a 301x301 maze with a heuristic", |inputs| {
        let map = Map::maze(301);
        race(inputs, &[short_query(&map, (ORIGIN, map.far_corner()))])
    }),
    ("auto, a 301x301 maze with turns", |inputs| {
        let map = Map::maze(301);
        let is_goal = |at: &(Point, u8)| at.0 == map.far_corner();
        race(inputs, &[pushing((ORIGIN, 0), |&at| map.steps_and_turns(at), is_goal)])
    }),
    ("auto, f64 costs on open ground", |inputs| floats(inputs, &Map::weighted(SIDE))),
    ("auto, f64 costs among scattered walls", |inputs| floats(inputs, &Map::scattered(SIDE))),
    ("auto, 20,000 queries of 20 steps", |inputs| {
        let map = Map::scattered(512);
        let queries = map.short_queries(QUERIES).into_iter();
        race(inputs, &Vec::from_iter(queries.map(|query| short_query(&map, query))))
    }),
    ("auto, 20,000 queries with an index", |inputs| {
        let map = Map::scattered(2048);
        let indexed =
            |query| short_query(&map, query).with_index(2048 * 2048, |&at| map.number(at));
        race(inputs, &Vec::from_iter(map.short_queries(QUERIES).into_iter().map(indexed)))
    }),
    ("auto, Korf 2, a packed state", |inputs| {
        race(inputs, &[fifteen::packed(fifteen::korf(inputs, 2)?)])
    }),
    ("auto, Korf 9, an array", |inputs| race(inputs, &[fifteen::array(fifteen::korf(inputs, 9)?)])),
    ("auto, 504,100 nodes", |inputs| race(inputs, &[network::across(&network::streets())])),
    ("auto, a 1000x1000 torus", |inputs| race(inputs, &[one_path::round_trip()])),
    ("auto, doubling and tripling", |inputs| race(inputs, &[one_path::doubling()])),
    ("auto, 30 million numbers with an index", |inputs| {
        const SIZE: u32 = 30_000_001;
        let ring = from_unit_successors(1, |&n| [n * 2, n * 7, n + 1].map(|to| to % SIZE));
        race(inputs, &[ring.with_index(SIZE as usize, |&n| n as usize)])
    }),
    ("auto, robot 2000x2000", |inputs| race(inputs, &robot::solvable_robots(2000, 1))),
    ("auto, 20,000 robots 5x5", |inputs| race(inputs, &robot::solvable_robots(5, 20_000))),
    ("auto, robot 2000x2000, three methods", |inputs| stripped_robots(inputs, 2000, 1)),
    ("auto, 200 robots 100x100, three methods", |inputs| stripped_robots(inputs, 100, 200)),
    ("auto, tiles, Korf 2, 12 and 79", |inputs| {
        race(inputs, &tiles::korf(inputs, &tiles::QUICK_INSTANCES)?)
    }),
    ("auto, tiles, Korf 1", |inputs| race(inputs, &tiles::korf(inputs, &[1])?)),
    ("auto, tiles pdb, Korf 100", |inputs| {
        let patterns = Patterns::new(&Frame::<u64>::new(4, 4, Goal::BlankFirst)?)?;
        let boards = inputs.korf_boards()?;
        race(inputs, &Vec::from_iter(boards.iter().flat_map(|board| Tiles::new(&patterns, board))))
    }),
    ("auto, all of 2x5 tiles, three methods", |inputs| {
        let manhattan = Manhattan::new(&Frame::<u64>::new(2, 5, Goal::BlankFirst)?);
        race(inputs, &[ThreeMethods(&Tiles::new(&manhattan, &[0, 2, 1, 3, 4, 5, 6, 7, 8, 9])?)])
    }),
    ("auto, grid brc202d", |inputs| race(inputs, &grid::queries(inputs, "brc202d")?()?)),
    ("auto, grid random512-10-0", |inputs| {
        race(inputs, &grid::queries(inputs, "random512-10-0")?()?)
    }),
    ("auto, Rush Hour, 1,000 boards", |inputs| race(inputs, &blocks::boards(inputs)?)),
    ("auto, knight, a tour of 1000x1000", |inputs| {
        race(inputs, &[Knight::new(Board::new(SIDE, SIDE)?, (0, 0))?])
    }),
    ("auto, knight, a sweep of 5x6", |inputs| race(inputs, &[Sweep::open(&Board::new(5, 6)?)])),
    ("auto, 3x3 tiles in a Vec", |inputs| race(inputs, &[newcomer::EightPuzzle])),
    ("auto, a lock in a String", |inputs| race(inputs, &[newcomer::Lock])),
    ("auto, 20,000 searches of 100 states", |inputs| race(inputs, &newcomer::rooms())),
    ("auto, six tours", |inputs| {
        let instances = optimisation::tour_instances(inputs)?;
        race(inputs, &Vec::from_iter(instances.iter().map(optimisation::tour)))
    }),
    ("auto, six knapsacks", |inputs| race(inputs, &optimisation::six_knapsacks(inputs)?)),
    ("auto, a longest path", |inputs| {
        race(inputs, &[longest_path::walk(&longest_path::square(6))])
    }),
];

fn floats(inputs: &Inputs, map: &Map) -> CaseResult {
    let routes = one_path::far_goals(map).map(|goal| one_path::octile_route(map, goal));
    race(inputs, &Vec::from_iter(routes))
}

fn stripped_robots(inputs: &Inputs, side: usize, count: usize) -> CaseResult {
    race(inputs, &Vec::from_iter(robot::solvable_robots(side, count).iter().map(ThreeMethods)))
}

fn rivals<P: SearchProblem>() -> [Box<dyn Strategy<P> + Sync>; 11] {
    [
        Box::new(DynamicProgramming),
        Box::new(AStar),
        Box::new(Bfs),
        Box::new(Dijkstra),
        Box::new(IdaStar),
        Box::new(Bidirectional),
        Box::new(Iddfs),
        Box::new(BranchAndBound),
        Box::new(BranchAndBound.with_table(0)),
        Box::new(AnytimeAStar::default()),
        Box::new(Cabs::default()),
    ]
}

/// Each problem's cost, or `None` if the strategy did not decide them all within `time`.
fn costs<P: SearchProblem>(
    problems: &[P],
    strategy: &dyn Strategy<P>,
    time: Option<Duration>,
) -> Option<Vec<Option<P::Cost>>> {
    let started = Instant::now();
    let cost = |problem| {
        let mut limits = Limits::new();
        if let Some(time) = time {
            limits =
                limits.time_limit(time.checked_sub(started.elapsed())?).memory_limit(TRIAL_BYTES);
        }
        match Search::new(problem).limits(limits).run(strategy).ok()?.outcome {
            Outcome::Solved(solution) => Some(Some(solution.cost())),
            Outcome::Unsolvable(_) => Some(None),
            _ => None,
        }
    };
    problems.iter().map(cost).collect()
}

pub fn race<P: SearchProblem + Sync>(inputs: &Inputs, problems: &[P]) -> CaseResult {
    let started = Instant::now();
    let cheapest = costs(problems, &Auto, None).ok_or("auto was stopped")?;
    // Equally cheap sums of floats may round differently.
    let differs = |pair: (&Option<P::Cost>, &Option<P::Cost>)| match pair {
        (&Some(one), &Some(other)) => {
            one.is_clearly_below(other, 2 * SIDE) || other.is_clearly_below(one, 2 * SIDE)
        }
        (one, other) => one != other,
    };
    let is_right = |found: Option<Vec<Option<P::Cost>>>| {
        found.is_some_and(|found| !found.iter().zip(&cheapest).any(differs))
    };
    let (mut least, mut quickest) = (4 * started.elapsed(), None);
    for rival in rivals() {
        // The best of two runs, since the first may have to fetch its memory from the system.
        let timed = || {
            let started = Instant::now();
            is_right(costs(problems, &rival, Some(least * 3 / 2))).then(|| started.elapsed())
        };
        if let Some(time) =
            timed().map(|first| first.min(timed().unwrap_or(first))).filter(|&time| time < least)
        {
            least = time;
            quickest = Some(rival);
        }
    }
    let rival = quickest.ok_or("no rival gives the same costs")?;
    let decides = |strategy: &dyn Strategy<P>| costs(problems, strategy, None).is_some();
    let mut measurement = Measurement::take(inputs.schedule, || decides(&Auto), || decides(&rival));
    let choice = Search::new(&problems[0]).solve()?.choice;
    let picked = choice.map_or("no search", |choice| choice.strategy);
    measurement.peer_name = Some(format!("{} (picks {picked})", rival.name()));
    Ok(measurement)
}
