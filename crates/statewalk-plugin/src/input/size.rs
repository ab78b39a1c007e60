//! Refuses a board that is too large, from a few of its rows.

use super::{InputError, Text};

/// Takes a number of rows and of columns, and says why the puzzle has no board that large.
pub(super) type SizeCheck = fn(usize, usize) -> Result<(), String>;

/// A smaller board is cheap to read, and the puzzle can then say more exactly what is wrong with it.
const LEAST_CHECKED_CELLS: usize = 4096;
/// The first and last rows are looked for among this many at each end, past titles.
const SAMPLED_ROWS: usize = 8;

impl Text {
    /// The same text, whose [`boards`](Self::boards) and [`number_boards`](Self::number_boards)
    /// refuse a board of thousands of cells before reading it, if `check` refuses its number of
    /// rows and of columns. Check each board that they return all the same: the numbers may fall
    /// short of the true ones, and small boards are not checked.
    ///
    /// ```
    /// use statewalk_plugin::{Text, free_or_wall};
    ///
    /// let text = Text::new("maze", "010\n".repeat(5000)).with_size_check(|rows, _| {
    ///     if rows > 100 { Err(format!("{rows} rows are too many")) } else { Ok(()) }
    /// });
    /// let error = text.boards(free_or_wall, "0 or 1").unwrap_err();
    /// assert_eq!(error.to_string(), "maze, line 1: 5000 rows are too many");
    /// ```
    #[must_use]
    pub fn with_size_check(&self, check: fn(usize, usize) -> Result<(), String>) -> Self {
        Self { size_check: Some(check), ..self.clone() }
    }

    /// Checks the board among `rows`, each with its line. `width` counts the cells of a valid row.
    ///
    /// Whatever stands between two rows as wide as the middle one is another such row or an error,
    /// so it need not be read.
    pub(super) fn check_size<R>(
        &self,
        rows: impl Iterator<Item = (usize, R)> + Clone,
        width: impl Fn(R) -> Option<usize>,
    ) -> Result<(), InputError> {
        let Some(check) = self.size_check.filter(|_| self.content.len() > LEAST_CHECKED_CELLS)
        else {
            return Ok(());
        };
        let (count, rows) = (rows.clone().count(), rows.enumerate());
        let measure = |(at, (line, row))| Some((at, line, width(row)?));
        let Some(middle) = rows.clone().nth(count / 2).and_then(measure) else { return Ok(()) };
        let like_middle = |row: (usize, (usize, R))| {
            (row.0 != middle.0).then(|| measure(row))?.filter(|found| found.2 == middle.2)
        };
        let first = rows.clone().take(SAMPLED_ROWS.min(middle.0)).find_map(like_middle);
        let last = rows
            .skip(count.saturating_sub(SAMPLED_ROWS).max(middle.0))
            .filter_map(like_middle)
            .last();
        let ((top, line, columns), (bottom, ..)) =
            (first.unwrap_or(middle), last.unwrap_or(middle));
        let height = bottom - top + 1;
        if height.saturating_mul(columns) < LEAST_CHECKED_CELLS {
            return Ok(());
        }
        check(height, columns).map_err(|cause| self.error(line, cause))
    }
}
