//! Raw text and blocks, remarks on a reading, and the choice of a target or a goal.

use statewalk::{Search, SearchProblem};
use statewalk_blocks::{Blocks, Metric};
use statewalk_plugin::{Puzzle, Text};
use statewalk_tiles::{Frame, Manhattan, Tiles};

#[test]
fn text() {
    let text = Text::new("file", "1 _\r\n\r\n2 3");
    assert_eq!(text.as_str(), "1 _\n\n2 3");
    let blocks: Vec<Text> = text.blocks().collect();
    let blank = |cell: &str| (cell == "_").then_some(0);
    assert_eq!(blocks[0].number_boards_with(blank).unwrap()[0].rows, [[1, 0]]);
    assert_eq!(blocks[1].number_boards().unwrap()[0].lines, [3]);
    text.note("two boards");
    text.skip(2, "a gap");
    text.warn(3, format_args!("this may be a board"));
}

#[test]
fn targets_and_goals() -> Result<(), Box<dyn std::error::Error>> {
    let blocks = Blocks::with_target("..../..../.BB./.BB./....", Metric::Moves, 'B')?;
    let solution = Search::new(&blocks).solve()?.into_solution().unwrap();
    assert_eq!(blocks.target(), 'B');
    assert!(blocks.show_as_text(&solution).eq(blocks.show_actions(&solution)));
    let frame = Frame::<u64>::with_goal(2, 2, &[3, 0, 2, 1])?;
    let tiles = Tiles::new(&Manhattan::new(&frame), &[3, 0, 2, 1])?;
    assert!(tiles.is_goal(&tiles.start()));
    Ok(())
}

#[test]
fn misplaced_tiles_and_the_frontier() -> Result<(), Box<dyn std::error::Error>> {
    let frame = Frame::<u64>::with_goal(2, 2, &[0, 1, 2, 3])?;
    let tiles = Tiles::new(&Manhattan::misplaced_tiles(&frame), &[3, 2, 1, 0])?;
    assert_eq!(tiles.heuristic(&tiles.start()), 3);
    let report = Search::new(&tiles).run(statewalk::strategies::AStar)?;
    assert!(report.stats.frontier > 0);
    let solution = report.into_solution().unwrap();
    assert!(tiles.show_as_input(&solution).contains('3'));
    let notation = statewalk_twisty::TwistyError::Notation("a bracket".into());
    assert_eq!(notation.to_string(), "a bracket");
    Ok(())
}
