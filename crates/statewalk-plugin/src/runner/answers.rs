//! Converts a puzzle's typed reports into type-erased answers.

use serde_json::Value;
use statewalk::{Cost, Error, Guarantee, Halt, Outcome, Proof, ReportOf, SolutionOf, Solutions};

use crate::draw::{PictureBudget, Place};
use crate::job::Job;
use crate::report::{Answer, AnySolution, Status};
use crate::{Picture, Puzzle};

pub(super) fn answer<'p, P: Puzzle>(
    puzzle: &'p P,
    strategy: String,
    result: Result<ReportOf<P>, Error>,
    job: &Job<'_>,
) -> Answer<'p> {
    let report = match result {
        Ok(report) => report,
        Err(error) => return Answer::failure(strategy, &error),
    };
    let (status, reason) = match report.outcome {
        Outcome::Stopped(stop) => (Status::Stopped, Some(job.reason(stop))),
        ref outcome => Status::of(outcome),
    };
    let solution = match report.outcome {
        Outcome::Solved(solution) => Some(solution),
        _ => report.best_so_far,
    };
    let solution = solution.map(|solution| Box::new(Found { puzzle, solution }) as _);
    let bound = report.best_bound.map(|bound| puzzle.show_cost(bound));
    Answer {
        strategy,
        status,
        reason,
        solution,
        bound,
        stats: report.stats,
        choice: report.choice,
        unique: None,
    }
}

pub(super) fn listed<'p, P: Puzzle>(
    puzzle: &'p P,
    mut solutions: Solutions<'_, P>,
    count: usize,
    job: &Job<'_>,
    take: &mut dyn FnMut(Answer<'p>),
) {
    for number in 0..count {
        let strategy = "astar".to_owned();
        let (status, reason, solution) = match solutions.next() {
            Some(Ok(solution)) => {
                (Status::Solved, None, Some(Box::new(Found { puzzle, solution }) as _))
            }
            Some(Err(Halt::Stopped(stop))) => (Status::Stopped, Some(job.reason(stop)), None),
            Some(Err(failure)) => (Status::Failed, Some(failure.to_string()), None),
            None if number == 0 => (
                Status::Unsolvable,
                puzzle.known_unsolvable().or(Some(Proof::Exhausted.to_string())),
                None,
            ),
            None => break,
        };
        let stats = solutions.stats();
        take(Answer {
            strategy,
            status,
            reason,
            solution,
            bound: None,
            stats,
            choice: None,
            unique: None,
        });
    }
}

struct Found<'p, P: Puzzle> {
    puzzle: &'p P,
    solution: SolutionOf<P>,
}

impl<P: Puzzle> AnySolution for Found<'_, P> {
    fn steps(&self) -> usize {
        self.solution.len()
    }

    fn cost(&self) -> Value {
        self.puzzle.show_cost(self.solution.cost())
    }

    fn is_reward(&self) -> bool {
        P::Cost::LEAST.is_some()
    }

    fn guarantee(&self) -> Guarantee {
        self.solution.guarantee()
    }

    fn overestimated_at(&self) -> Option<usize> {
        self.solution.overestimated_at()
    }

    fn moves(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.puzzle.show_actions(&self.solution))
    }

    fn text(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.puzzle.show_as_text(&self.solution))
    }

    fn path(&self) -> Box<dyn Iterator<Item = Value> + '_> {
        Box::new(self.puzzle.show_states(&self.solution))
    }

    fn bytes(&self) -> usize {
        let step = size_of::<(P::Action, P::State, P::Cost)>()
            + self.puzzle.heap_bytes(self.solution.start());
        (self.solution.len() + 1).saturating_mul(step)
    }

    fn picture(&self, budget: PictureBudget) -> Option<Picture> {
        budget.apply_to(|| self.puzzle.draw_solution(&self.solution))
    }

    fn frames(&self) -> Box<dyn Iterator<Item = Picture> + '_> {
        Box::new(self.puzzle.draw_states(&self.solution))
    }

    fn cells(&self, visit: &mut dyn FnMut(&[Place])) {
        for state in self.solution.states(self.puzzle) {
            visit(&Vec::from_iter(self.puzzle.board_cells(&state)));
        }
    }
}
