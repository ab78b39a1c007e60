//! `solve`, variants in a comparison, and its page.

use std::time::Duration;

use statewalk::strategies::{AStar, Auto, Bfs};
use statewalk::{Choice, Comparison, Monitor, Search, SearchProblem, Trial, from_unit_successors};
use statewalk_plugin::{ComparisonPage, Fill, Picture, Puzzle};
use statewalk_robot::{Board, Robot};

use crate::stairs::Stairs;

fn _mapped(monitor: &mut Monitor<'_, Stairs>) -> u8 {
    monitor.delegate_mapped(|&stair: &u8| stair, |_: &mut Monitor<'_, Stairs>| 1)
}

fn line() -> impl SearchProblem<State = usize, Action = (), Cost = u32> {
    from_unit_successors(0, |&n| [n + 1]).with_goal(|&n| n == 4)
}

#[test]
fn solving() -> Result<(), statewalk::Error> {
    let choice: Option<Choice> = Search::new(&line()).solve()?.choice;
    let Choice { strategy, reason, .. } = choice.unwrap();
    assert_eq!(choice.unwrap().to_string(), format!("{strategy}, since {reason}"));
    assert_eq!(Search::new(&line()).run(Auto)?.choice, choice);
    Ok(())
}

#[test]
fn variants_and_pages() -> std::io::Result<()> {
    let (blind, guided) = (line(), line().with_heuristic(|&n| 4_u32.saturating_sub(n as u32)));
    let comparison = Comparison::new(&blind).with(Bfs).with_variant("guided", &guided, AStar);
    let page = ComparisonPage::new("a line", &comparison)
        .with_board(Picture::new(1, 5, |_| Fill::Free), |&n| [(0, n)]);
    let trial @ Trial { variant, set_up, start_estimate, .. } = &page.table().trials[1];
    assert_eq!((variant.as_deref(), *start_estimate), (Some("guided"), Some(4)));
    assert!(*set_up < Duration::MAX && trial.branching_factor() < Some(1.01));
    assert!(!page.table().conclusion().is_empty());

    let folder = tempfile::tempdir()?;
    let [html, csv] = ["page.html", "rows.csv"].map(|name| folder.path().join(name));
    page.save_html(&html)?;
    page.save_csv(&csv)?;
    assert_eq!(std::fs::read_to_string(html)?.matches("<canvas").count(), 2);
    assert!(std::fs::read_to_string(csv)?.contains("\n1,astar,solved,4,cheapest,"));
    Ok(())
}

#[test]
fn board_cells() {
    let robot = Robot::new(Board::from_rows(&[[0, 0]]).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(robot.board_cells(&robot.start())), [(0, 0), (0, 1)]);
}
