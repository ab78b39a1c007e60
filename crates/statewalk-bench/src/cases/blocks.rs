//! Fogleman's Rush Hour boards.

use statewalk::strategies::Bfs;
use statewalk_blocks::{Blocks, Metric};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::{our_solution, peer_bfs};

pub fn rush_hour(inputs: &Inputs) -> CaseResult {
    let text = inputs.read("blocks/rush-hour.txt")?;
    let boards = text.lines().filter_map(|line| line.split_whitespace().nth(1));
    let boards =
        boards.map(|board| Blocks::new(board, Metric::Moves)).collect::<Result<Vec<_>, _>>()?;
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
