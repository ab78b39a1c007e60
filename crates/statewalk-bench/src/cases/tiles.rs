//! Sliding tiles, mostly Korf's fifteen-puzzles.

use std::error::Error;

use statewalk::strategies::{AStar, Bfs, IdaStar};
use statewalk::{Search, SearchProblem, Strategy};
use statewalk_tiles::{Frame, Goal, Manhattan, Patterns, Tiles};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::{ThreeMethods, our_solution, peer_astar, peer_idastar, peer_reach};

pub const QUICK_INSTANCES: [usize; 3] = [2, 12, 79];
/// From Korf, 1985.
const SUM_OF_OPTIMA: u32 = 5305;

pub fn korf(inputs: &Inputs, numbers: &[usize]) -> Result<Vec<Tiles>, Box<dyn Error>> {
    let (boards, manhattan) =
        (inputs.korf_boards()?, Manhattan::new(&Frame::new(4, 4, Goal::BlankFirst)?));
    numbers
        .iter()
        .map(|number| Ok(Tiles::new(&manhattan, boards.get(number - 1).ok_or("too few boards")?)?))
        .collect()
}

fn total<P: SearchProblem<Cost = u32>>(boards: &[P], strategy: impl Strategy<P>) -> Option<u32> {
    boards.iter().map(|tiles| our_solution(tiles, &strategy).map(|solution| solution.cost())).sum()
}

pub fn idastar(inputs: &Inputs) -> CaseResult {
    let boards = korf(inputs, &QUICK_INSTANCES)?;
    Ok(Measurement::take(
        inputs.schedule,
        || total(&boards, IdaStar),
        || boards.iter().map(peer_idastar::<_, 4>).sum(),
    ))
}

pub fn astar(inputs: &Inputs) -> CaseResult {
    let boards = korf(inputs, &QUICK_INSTANCES)?;
    let peer = |tiles| peer_astar::<_, _, 4>(tiles, |cost| cost);
    Ok(Measurement::take(
        inputs.schedule,
        || total(&boards, AStar),
        || boards.iter().map(peer).sum(),
    ))
}

pub fn two_by_five(inputs: &Inputs) -> CaseResult {
    let manhattan = Manhattan::new(&Frame::<u64>::new(2, 5, Goal::BlankFirst)?);
    let unsolvable = Tiles::new(&manhattan, &[0, 2, 1, 3, 4, 5, 6, 7, 8, 9])?;
    Ok(Measurement::take(
        inputs.schedule,
        || Search::new(&ThreeMethods(&unsolvable)).run(Bfs).ok().map(|report| report.stats.stored),
        || Some(peer_reach::<_, 4>(&unsolvable)),
    ))
}

/// The two sides solve different instances, so each is checked against its published answer.
pub fn pattern_databases(inputs: &Inputs) -> CaseResult {
    let (boards, first) = (inputs.korf_boards()?, korf(inputs, &[1])?);
    let frame = Frame::<u64>::new(4, 4, Goal::BlankFirst)?;
    let ours = || {
        let patterns = Patterns::new(&frame).expect("the tables fit");
        let boards: Vec<_> = boards.iter().flat_map(|board| Tiles::new(&patterns, board)).collect();
        assert_eq!(total(&boards, IdaStar), Some(SUM_OF_OPTIMA));
    };
    Ok(Measurement::take(inputs.schedule.once(), ours, || {
        assert_eq!(peer_idastar::<_, 4>(&first[0]), Some(57))
    }))
}
