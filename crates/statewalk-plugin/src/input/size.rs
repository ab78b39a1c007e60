//! Refuses a board that is too large, from a few of its rows.

use super::{InputError, Text};

/// A smaller board is cheap to read in full, and the puzzle can then give a more exact error.
const LEAST_CHECKED_CELLS: usize = 4096;
/// The first and last rows are looked for among this many at each end, past titles.
const SAMPLED_ROWS: usize = 8;

impl Text {
    /// Returns the same text with a size check. Its [`boards`](Self::boards) and
    /// [`number_boards`](Self::number_boards) then pass the rows and columns of a board of
    /// thousands of cells to `check` before parsing it, and fail if `check` does. You must still
    /// check each board that they return: the numbers may be underestimates, and small boards are
    /// not checked.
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

    /// Applies the size check to the board among `rows`, which come with their line numbers.
    /// `width` counts the cells of a valid row.
    ///
    /// Only the middle row and a few at each end are parsed. Any line between two rows of the
    /// middle one's width is either another such row or an error, so it can be counted without
    /// being read.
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
