//! Fogleman's Rush Hour boards.

use statewalk::strategies::Bfs;
use statewalk_blocks::{Blocks, Metric};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::{our_solution, peer_bfs};

pub fn boards(inputs: &Inputs) -> Result<Vec<Blocks>, Box<dyn std::error::Error>> {
    let text = inputs.read("blocks/rush-hour.txt")?;
    let boards = text.lines().filter_map(|line| line.split_whitespace().nth(1));
    Ok(boards.map(|board| Blocks::new(board, Metric::Moves)).collect::<Result<_, _>>()?)
}

pub fn rush_hour(inputs: &Inputs) -> CaseResult {
    let boards = boards(inputs)?;
    Ok(Measurement::take(
        inputs.schedule,
        || {
            boards
                .iter()
                .map(|blocks| our_solution(blocks, Bfs).map(|solution| solution.len()))
                .collect::<Vec<_>>()
        },
        || boards.iter().map(peer_bfs::<_, 48>).collect(),
    ))
}
