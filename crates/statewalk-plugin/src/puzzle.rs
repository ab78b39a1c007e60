//! The one trait that a plugin implements.

use serde_json::Value;
use statewalk::{Counted, Error, Estimate, Limits, Search, SearchProblem, SolutionOf, Strategy};

use crate::{Input, InputError, Instance, Picture};

/// A problem that can be read and shown. The [crate's front page](crate) has an example.
///
/// Rust allows the impl only in the crate that defines the type, so keep it beside the rules.
pub trait Puzzle:
    SearchProblem<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync>
    + Send
    + Sync
    + Sized
    + 'static
{
    /// Its name on the command line.
    const NAME: &str;
    /// What it is, in a line.
    const ABOUT: &str;
    /// What INPUT is, for `--help`.
    const INPUT: &str = "The instance";
    /// An INPUT with options, for `--help`.
    const EXAMPLE: &str;

    /// Its own flags: a struct that derives `clap::Args`, or [`NoOptions`]. If one has the name
    /// of a shared flag, such as `--best`, the shared one becomes `--search-best`.
    ///
    /// ```
    /// // The derive needs the name `clap` in scope.
    /// use statewalk_plugin::{clap, parse_numbers};
    ///
    /// #[derive(clap::Args)]
    /// struct Options {
    ///     /// The hole that is empty at first
    ///     #[arg(long, default_value = "3,3", value_parser = parse_numbers::<2>)]
    ///     hole: [usize; 2],
    /// }
    /// ```
    type Options: clap::Args;

    /// The instances in `input`. They need not be of type `Self`, so options may choose between
    /// several problem types.
    ///
    /// # Errors
    /// If the input or the options are wrong. Say where, with [`Text::error`](crate::Text::error).
    fn read(input: &Input, options: &Self::Options) -> Result<Vec<Instance>, InputError>;

    /// A state, as it appears in `path`.
    fn show_state(&self, state: &Self::State) -> Value;

    /// An action, as it appears in `moves`.
    fn show_action(&self, action: &Self::Action) -> String;

    /// A cost. The default is its `Debug` text, as a number if it is one.
    fn show_cost(&self, cost: Self::Cost) -> Value {
        debug_value(cost)
    }

    /// The states of a solution. Override it if they can be derived from the actions more cheaply
    /// than by replaying the solution.
    fn show_states(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = Value> {
        solution.states(self).map(|state| self.show_state(&state))
    }

    /// The actions of a solution. Override it where an action's name depends on those before it.
    fn show_actions(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = String> {
        solution.actions().iter().map(|action| self.show_action(action))
    }

    /// What text output lists for a solution, where that should differ from its `moves` in JSON.
    fn show_as_text(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = String> {
        self.show_actions(solution)
    }

    /// The start of `solution` in a form that `solve` reads: as the text of an input, or as the options
    /// that select it. `explore --hardest` prints it. The default is the text of
    /// [`show_state`](Self::show_state).
    fn show_as_input(&self, solution: &SolutionOf<Self>) -> String {
        crate::report::plain(&self.show_state(solution.start())).to_string()
    }

    /// A picture of one state.
    fn draw(&self, state: &Self::State) -> Option<Picture> {
        let _ = state;
        None
    }

    /// A picture of each state of a solution, to step through.
    fn draw_states(&self, solution: &SolutionOf<Self>) -> impl Iterator<Item = Picture> {
        solution.states(self).map_while(|state| self.draw(&state))
    }

    /// A picture of a whole solution. The default is that of its start.
    fn draw_solution(&self, solution: &SolutionOf<Self>) -> Option<Picture> {
        self.draw(solution.start())
    }

    /// For a puzzle on a board: the cells, as rows and columns, that `state` occupies. With them,
    /// `compare --html` and `solve --svg --expanded` show where each search went. The board beneath
    /// is that of [`draw`](Self::draw) or [`draw_solution`](Self::draw_solution), if there is one.
    fn board_cells(&self, state: &Self::State) -> impl IntoIterator<Item = (usize, usize)> {
        let _ = state;
        None
    }

    /// The name of the strategy that `solve` uses under these `limits` unless told otherwise.
    fn default_strategy(&self, limits: &Limits) -> String {
        let _ = limits;
        "astar".to_owned()
    }

    /// Runs the `count` command. Override it if the puzzle has a faster method.
    ///
    /// # Errors
    /// If the search fails.
    fn count(&self, search: Search<'_, Self>) -> Result<Counted, Error> {
        search.count()
    }

    /// Runs `count --estimate`, and lets `count` forecast its remaining time.
    ///
    /// If [`count`](Self::count) does not give the number that [`Search::count`] would, or does not
    /// backtrack, return [`Error::Needs`]. That also refuses `count --hosts`, which always uses
    /// `Search::count`.
    ///
    /// # Errors
    /// If the search fails.
    fn estimate_count(&self, search: Search<'_, Self>, probes: u64) -> Result<Estimate, Error> {
        search.estimate(probes)
    }

    /// Whether a sound instance has just one solution, as a Sudoku does. `solve` then says if it has.
    fn should_be_unique(&self) -> bool {
        false
    }

    /// Runs `count --cheapest`.
    ///
    /// # Errors
    /// If the search fails.
    fn count_cheapest(&self, search: Search<'_, Self>) -> Result<Counted, Error> {
        search.count_cheapest()
    }

    /// Strategies that only this puzzle has. One that has the name of a built-in one replaces it.
    fn strategies() -> Vec<Box<dyn Strategy<Self>>> {
        Vec::new()
    }
}

/// The `Debug` text of `value`, as a number if it is one.
pub(crate) fn debug_value(value: impl std::fmt::Debug) -> Value {
    let text = format!("{value:?}");
    text.parse().map_or(Value::String(text), Value::Number)
}

/// The options of a puzzle that has none.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct NoOptions;
