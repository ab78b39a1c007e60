//! The page and the CSV file of `compare`, for a problem that is no plugin.

use std::fmt::{self, Debug};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde_json::Value;
use statewalk::{Comparison, ComparisonTable, Cost, Guarantee, SearchProblem, SolutionOf};

use crate::Picture;
use crate::draw::{PictureBudget, Place};
use crate::puzzle::debug_value;
use crate::report::{AnySolution, Exhibit, Page, Results, Row, Steppers, Trace, write_csv};

type Cells<'c, S> = Box<dyn Fn(&S, &mut dyn FnMut(Place)) + 'c>;

/// Runs a [`Comparison`], and saves it as the web page or the CSV file that `compare` writes. States
/// and actions are shown by their `Debug` text.
///
/// ```
/// use statewalk::{Comparison, SearchProblem, from_unit_successors, strategies::{AStar, Bfs}};
/// use statewalk_plugin::{ComparisonPage, Fill, Picture};
///
/// let field = from_unit_successors((0, 0), |&(row, column): &(usize, usize)| {
///     [(row + 1, column), (row, column + 1)].into_iter().filter(|&(row, column)| row < 20 && column < 30)
/// })
/// .with_goal(|&at| at == (19, 29))
/// .with_heuristic(|&(row, column)| (48 - row - column) as u32);
/// let comparison = Comparison::new(&field).with(Bfs).with(AStar);
/// let page = ComparisonPage::new("an open field", &comparison)
///     .with_board(Picture::new(20, 30, |_| Fill::Free), |&at| [at]);
/// println!("{}", page.table());
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// page.save_html(folder.join("field.html"))?;
/// page.save_csv(folder.join("field.csv"))?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use = "nothing is written until it is saved"]
pub struct ComparisonPage<'c, 'p, P: SearchProblem> {
    comparison: &'c Comparison<'p, P>,
    table: ComparisonTable<P::Action, P::State, P::Cost>,
    results: Results,
    board: Option<(Picture, Cells<'c, P::State>)>,
}

impl<'c, 'p, P: SearchProblem<Action: Debug, State: Debug>> ComparisonPage<'c, 'p, P> {
    /// Runs `comparison`. The `title` says what the problem is.
    pub fn new(title: &str, comparison: &'c Comparison<'p, P>) -> Self {
        let table = comparison.run();
        let row = |scored| Row::new("1", scored, debug_value, |stop| stop.to_string());
        let rows = table.trials.iter().zip(table.scores()).map(row).collect();
        let disagreements = Vec::from_iter(table.disagreements().iter().map(ToString::to_string));
        let mut results = Results::new(title, comparison.row_limits(), 1);
        results.add("1", rows, &disagreements);
        Self { comparison, table, results, board: None }
    }

    /// For a problem on a `board`: the page then shows where each search went. `cells` gives the
    /// rows and columns that a state occupies.
    pub fn with_board<I>(self, board: Picture, cells: impl Fn(&P::State) -> I + 'c) -> Self
    where
        I: IntoIterator<Item = (usize, usize)>,
    {
        let cells: Cells<'c, P::State> =
            Box::new(move |state, mark| cells(state).into_iter().for_each(mark));
        Self { board: Some((board, cells)), ..self }
    }

    /// What the comparison found.
    pub fn table(&self) -> &ComparisonTable<P::Action, P::State, P::Cost> {
        &self.table
    }

    /// Writes one self-contained page. To see how each search unfolds, this runs them again, which
    /// does not change their times.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_html(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let reports = self.table.trials.iter().map(|trial| trial.result.as_ref().ok());
        let found = Vec::from_iter(reports.map(|report| {
            let solution = report?.solution().or(report?.best_so_far.as_ref())?;
            Some(Shown { page: self, solution })
        }));
        let solutions =
            Vec::from_iter(found.iter().map(|found| found.as_ref().map(|one| one as _)));
        let (rows, mut steppers) = (&self.results.rows[..], Steppers::default());
        steppers.add(rows, &solutions, usize::MAX);
        let exhibit = Exhibit::new(
            (rows, &solutions),
            usize::MAX,
            |_| self.board.as_ref().map(|(board, _)| board.clone()),
            |number, budget| {
                let cells = |state: &P::State, mark: &mut dyn FnMut(Place)| self.cells(state, mark);
                Some(Trace::record((self.comparison, number), budget, cells, debug_value))
            },
        );
        let page = Page { results: &self.results, exhibit: Some(exhibit), steppers };
        save(path.as_ref(), |out| page.write(out))
    }

    /// Writes a row for each strategy.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_csv(&self, path: impl AsRef<Path>) -> io::Result<()> {
        save(path.as_ref(), |out| write_csv(out, &self.results.rows))
    }

    fn cells(&self, state: &P::State, mark: &mut dyn FnMut(Place)) {
        self.board.iter().for_each(|(_, cells)| cells(state, mark));
    }
}

fn save(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    content(&mut out)?;
    out.flush()
}

impl<P: SearchProblem> Debug for ComparisonPage<'_, '_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ComparisonPage").field("title", &self.results.title).finish_non_exhaustive()
    }
}

struct Shown<'s, 'c, 'p, P: SearchProblem> {
    page: &'s ComparisonPage<'c, 'p, P>,
    solution: &'s SolutionOf<P>,
}

impl<P: SearchProblem<Action: Debug, State: Debug>> AnySolution for Shown<'_, '_, '_, P> {
    fn steps(&self) -> usize {
        self.solution.len()
    }

    fn cost(&self) -> Value {
        debug_value(self.solution.cost())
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
        Box::new(self.solution.actions().iter().map(|action| format!("{action:?}")))
    }

    fn path(&self) -> Box<dyn Iterator<Item = Value> + '_> {
        Box::new(self.solution.states(self.page.comparison.problem()).map(debug_value))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }

    fn picture(&self, _: PictureBudget) -> Option<Picture> {
        let mut picture = self.page.board.as_ref()?.0.clone();
        self.cells(&mut |places| picture.extend_route(places));
        Some(picture)
    }

    fn frames(&self) -> Box<dyn Iterator<Item = Picture> + '_> {
        Box::new(std::iter::empty())
    }

    fn cells(&self, visit: &mut dyn FnMut(&[Place])) {
        for state in self.solution.states(self.page.comparison.problem()) {
            let mut places = Vec::new();
            self.page.cells(&state, &mut |place| places.push(place));
            visit(&places);
        }
    }
}
