//! Replays a tour against the rules, independently of how it was built. It can be stopped and
//! resumed.

use statewalk::{Guarantee, Halt, Monitor, SearchProblem, Solution, SolutionOf};

use super::{JUMPS_PER_CHECK, check_available, construction_error, solution_bytes};
use crate::{Jump, Knight, Position};

pub(super) struct Verification<'k> {
    knight: &'k Knight,
    tour: Vec<Jump>,
    /// The number of jumps checked so far, and the position after them.
    checked: usize,
    position: Position,
}

impl<'k> Verification<'k> {
    pub fn new(knight: &'k Knight, tour: Vec<Jump>) -> Self {
        Self { knight, tour, checked: 0, position: knight.start() }
    }

    pub fn resume(
        &mut self,
        monitor: &mut Monitor<'_, Knight>,
    ) -> Result<SolutionOf<Knight>, Halt> {
        let (knight, board) = (self.knight, self.knight.board());
        for jumps in self.tour[self.checked..].chunks(JUMPS_PER_CHECK) {
            for &jump in jumps {
                let slot = board.after(self.position.slot as usize, jump);
                if !self.position.is_unvisited(slot) {
                    return Err(construction_error("a jump lands on no unvisited square").into());
                }
                self.position.visit(slot);
            }
            self.checked += jumps.len();
            monitor.check_clock()?;
        }
        if !knight.is_goal(&self.position) {
            return Err(construction_error("the jumps are no tour").into());
        }
        check_available(solution_bytes(board))?;
        let steps = std::mem::take(&mut self.tour).into_iter().map(|jump| (jump, 1));
        // All tours are equally long.
        Ok(Solution::from_actions_and_goal(knight.start(), steps, self.position.clone())?
            .with_guarantee(Guarantee::Cheapest))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use statewalk::Search;

    use super::*;
    use crate::{Board, Splicing};

    #[test]
    fn a_turn_with_no_time_checks_one_piece() {
        let knight = Knight::new(Board::new(300, 300).unwrap(), (0, 0)).unwrap();
        let tour = Search::new(&knight).run(Splicing).unwrap().into_solution().unwrap();
        let mut verification = Verification::new(&knight, tour.actions().to_vec());
        let mut turns = (0..100).map(|_| {
            let search = Search::new(&knight).time_limit(Duration::ZERO);
            search.monitored(|_, monitor| verification.resume(monitor)).ok()
        });
        let stops = turns.position(|solution| solution.as_ref() == Some(&tour));
        assert_eq!(stops, Some(tour.len().div_ceil(JUMPS_PER_CHECK)));
    }

    #[test]
    fn a_wrong_tour_is_refused() {
        let knight = Knight::new(Board::new(6, 6).unwrap(), (0, 0)).unwrap();
        let jump = Jump::ALL[0];
        for tour in [vec![jump], vec![jump, jump.reversed()], vec![jump.reversed()]] {
            let mut verification = Verification::new(&knight, tour);
            let result = Search::new(&knight).monitored(|_, monitor| verification.resume(monitor));
            assert!(matches!(result, Err(Halt::Failed(_))));
        }
    }
}
