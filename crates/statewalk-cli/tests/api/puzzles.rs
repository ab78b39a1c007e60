//! Every public item of the puzzle crates.

use statewalk::strategies::Bfs;
use statewalk::{Search, SearchProblem, SolutionOf, Strategy};
use statewalk_plugin::Text;

fn solution<P: SearchProblem>(problem: &P, strategy: impl Strategy<P>) -> SolutionOf<P> {
    Search::new(problem).run(strategy).unwrap().solution().unwrap().clone()
}

#[test]
fn knight() {
    use statewalk_knight::*;
    let board: Board = "3".parse::<Board>().unwrap().with_holes([(1, 1)]).unwrap();
    assert_eq!(
        (
            board.rows(),
            board.columns(),
            board.square_count(),
            board.squares().count(),
            board.contains((1, 1))
        ),
        (3, 3, 8, 8, false)
    );
    let knight = Knight::new(board.clone(), (0, 0)).unwrap().closed().ending_at((1, 2)).unwrap();
    for guidance in [Guidance::Plain, Guidance::Warnsdorff, Guidance::Pruned, Guidance::Full] {
        let tour: statewalk::Solution<Jump, Position, u32> =
            solution(&knight.clone().with_guidance(guidance), Splicing);
        assert_eq!(
            (tour.actions()[0].offset(), knight.squares(tour.actions()).last()),
            ((2, 1), Some::<Square>((1, 2)))
        );
    }
    let counts = [Sweep::open(knight.board()), Sweep::closed(&board)]
        .map(|sweep| Sweep::count(Search::new(&sweep)).unwrap().count.to_u64());
    let _: Frontier = Sweep::open(&board).start();
    assert_eq!((counts, Board::new(0, 1)), ([Some(16), Some(1)], Err(KnightError::Empty)));
}

#[test]
fn robot() {
    use statewalk_robot::*;
    let board = Board::from_rows(&[[0, 0, 0]]).unwrap();
    assert!(board.is_free((board.rows() - 1, board.columns() - 1)));
    let read =
        Robot::from_text(&Text::new("board", "000"), [(0, 0), (0, 1)], None).unwrap().remove(0);
    for robot in [
        read,
        Robot::new(board.clone()).unwrap(),
        Robot::between(board.clone(), [(0, 0), (0, 1)], (0, 2)).unwrap(),
    ] {
        assert_eq!(solution(&robot, Bfs).actions(), [Move::Shift(Direction::Right)]);
        assert_eq!(
            (robot.cells(robot.start() as Pose)[1], robot.goal() as Cell, robot.board()),
            ((0, 1), (0, 2), &board)
        );
    }
    assert_eq!(Board::from_rows(&[[0; 0]]), Err(RobotError::Empty));
}

#[test]
fn tiles() {
    use statewalk_tiles::*;
    fn slides<W: Word>(heuristic: &impl Heuristic<W>) -> Vec<Slide> {
        let tiles = Tiles::new(heuristic, &[1, 0, 2, 3]).unwrap();
        assert_eq!(
            tiles.frame().unpack(tiles.start()).len(),
            tiles.frame().rows() * tiles.frame().columns()
        );
        solution(&tiles, Bfs).actions().to_vec()
    }
    let (narrow, wide) = (
        Frame::<u64>::new(2, 2, Goal::BlankFirst).unwrap(),
        Frame::<u128>::new(2, 2, Goal::BlankFirst).unwrap(),
    );
    assert_eq!(
        [
            slides(&Manhattan::new(&narrow)),
            slides(&LinearConflict::new(&wide)),
            slides(&Patterns::new(&narrow).unwrap())
        ],
        [[Slide::Left]; 3]
    );
    let _: fn(&Frame<u64>) -> Result<Patterns<u64>, statewalk::Halt> = Patterns::cached;
    assert!(matches!(Frame::<u64>::new(0, 0, Goal::BlankLast), Err(TilesError::Size { .. })));
}

#[test]
fn blocks() {
    use statewalk_blocks::*;
    let blocks = Blocks::new("..../..../.AA./.AA./....", Metric::Steps).unwrap();
    let slides: statewalk::Solution<Slide, Position, u32> = solution(&blocks, Bfs);
    assert_eq!(
        (slides.actions()[0].cells(), blocks.boards(slides.actions()).count()),
        ([(2, 1), (3, 1)], 2)
    );
    assert_eq!(Blocks::new("", Metric::Moves).unwrap_err(), BlocksError::Size(0));
}

#[test]
fn grid() {
    use statewalk_grid::*;
    let map = Map::from_text(&Text::new("map", "..")).unwrap();
    let (grid, stated) = map.scenarios(&Text::new("scen", "0 m 2 1 0 0 1 0 1")).unwrap().remove(0);
    let route: statewalk::Solution<Direction, Cell, Length> = solution(&grid, Jps);
    assert_eq!(
        (route.cost().to_f64(), route.actions()[0].offset(), route.start().point() as Point),
        (stated, (1, 0), (0, 0))
    );
    assert!(matches!(
        Grid::new(&Map::from_rows(&["."]).unwrap(), (0, 0), (grid.map().width(), map.height())),
        Err(GridError::Outside { .. })
    ));
}

#[test]
fn graph() {
    use statewalk_graph::*;
    let roads = petgraph::Graph::<(), ()>::from_edges([(0, 1)]);
    let trip = GraphProblem::new(&roads, 0.into(), [1.into()], |_| 7);
    assert_eq!((solution(&trip, Bfs).cost(), trip.graph().node_count()), (7, 2));
    assert_eq!(<NamedGraph as statewalk_plugin::Puzzle>::NAME, "graph");
}
