//! Choosing a strategy for the user.
//!
//! `rules.rs` says where to begin, and when to change. The rules look only at the problem and at
//! counts of states, never at a clock, so the choice is the same on every run. `planner.rs` follows
//! them. Neither is generic: they reach the problem through `runs.rs`. Each strategy is right by
//! itself, so a poor choice costs only time.

mod erased;
mod method;
mod planner;
mod rules;
mod runs;
mod table_size;
mod unit_bfs;

use runs::Chooser;

use crate::{Error, Limits, ReportOf, Run, Search, SearchProblem, Strategy, cost};

/// Finds a cheapest solution, or the [greatest reward](crate::maximise), by whichever strategy suits
/// the problem. [`Search::solve`] runs it, and [`Report::choice`](crate::Report::choice) says what
/// it picked and why.
///
/// | The problem has | It begins with | And changes to |
/// |---|---|---|
/// | no heuristic | `bfs` | `dijkstra` if a step does not cost 1; `bidirectional` if it has `backward` and the states multiply |
/// | a heuristic | `astar` | `idastar` if it has a perimeter table and the states multiply |
/// | a heuristic and a walker, or is [in place](crate::in_place()) | `idastar` | `astar`, which runs beside it, if that gets further |
/// | successors from [`try_problem`](crate::try_problem) | `dijkstra` or `astar` | |
/// | rewards | `dynamic-programming` | `astar` at a cycle; `branch-and-bound` while few paths meet |
/// | rewards, and is in place | `branch-and-bound` | `dynamic-programming`, or with a bound `astar`, if that ends first |
/// | rewards with a bound or dominance | `astar` | `dynamic-programming` if there is no bound and hardly anything is pruned |
///
/// The states *multiply* when many are still waiting, compared with those expanded.
///
/// When the states outgrow the memory limit, it goes on with `idastar` or `branch-and-bound`, and
/// dynamic programming forgets the states that are quickest to work out again. That may take very
/// long where many paths meet, so set a time limit too. Without a memory limit, this happens at 2 GiB
/// if the states are still multiplying.
///
/// Under a time or node limit, a long search gives a small share of its work to beam search. So a
/// stopped report has a [`best_so_far`](crate::Report::best_so_far) if that found one, and a
/// [`best_bound`](crate::Report::best_bound).
///
/// It passes its threads on to the strategies, and on one thread makes the same choice on every run. The limits and statistics cover
/// all that it tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Auto;

impl<P: SearchProblem> Search<'_, P> {
    /// Finds a cheapest solution, or proves that there is none, with no strategy to choose. It is
    /// short for `run(Auto)`; [`Auto`] says how it chooses.
    ///
    /// ```
    /// use statewalk::{Search, problem};
    ///
    /// let doubling = problem(
    ///     1_u32,
    ///     |&n, out| out.extend([("double", n * 2, 3), ("add one", n + 1, 1)]),
    ///     |&n| n == 20,
    /// );
    /// let report = Search::new(&doubling).solve()?;
    /// assert_eq!(report.solution().map(|solution| solution.cost()), Some(10));
    /// assert_eq!(report.choice.map(|choice| choice.strategy), Some("dijkstra"));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves or a cost overflows.
    pub fn solve(self) -> Result<ReportOf<P>, Error> {
        // This is `run(Auto)` without a boxed `Run`, which a tiny search would notice.
        let (problem, mut chooser) = (self.problem(), Chooser::<P, false>::new());
        self.run_unboxed(!cost::maximises::<P::Cost>(), |monitor| chooser.resume(problem, monitor))
    }

    /// Finds some solution quickly, or proves that there is none. Use it where one solution is as
    /// good as another, as in a Sudoku.
    ///
    /// Depth-first search takes turns with breadth-first search, or with weighted A* if there is a
    /// heuristic. So it finds a goal deep in a large tree, and also a near one in a space that has
    /// cycles or no end. The depth-first side may go far from the start, so `successors` should not
    /// panic on large numbers.
    ///
    /// ```
    /// use statewalk::{Search, from_unit_successors};
    ///
    /// // Forty letters, of which no two neighbours are alike.
    /// let words = from_unit_successors(String::new(), |word| {
    ///     let letters = ('a'..='z').filter(|&letter| !word.ends_with(letter));
    ///     Vec::from_iter(letters.map(|letter| format!("{word}{letter}")))
    /// })
    /// .with_goal(|word| word.len() == 40);
    /// let found = Search::new(&words).find_any()?.into_solution().expect("there are many");
    /// assert_eq!(found.goal(), &"ab".repeat(20));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves or a cost overflows.
    pub fn find_any(self) -> Result<ReportOf<P>, Error> {
        let (problem, mut chooser) = (self.problem(), Chooser::<P, true>::new());
        self.run_unboxed(false, |monitor| chooser.resume(problem, monitor))
    }
}

impl<P: SearchProblem> Strategy<P> for Auto {
    fn name(&self) -> String {
        "auto".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, _: &Limits) -> Result<Run<'p, P>, Error> {
        let mut chooser = Chooser::<P, false>::new();
        let run = Run::new(move |monitor| chooser.resume(problem, monitor));
        Ok(if cost::maximises::<P::Cost>() {
            run.maximising()
        } else {
            run.keeping_closest().retrying()
        })
    }
}
