//! Counts the tours of a whole board without walking them.

use statewalk::{Counted, Error, Search, SearchProblem, Stop, Successors};

use crate::{Board, Jump};

const BITS: usize = 5;
/// The frontier of a wider board does not fit a state, nor its layers any memory.
const MAX_BREADTH: usize = 10;
/// Above the cells come the number of tour ends placed, then the number of squares swept.
const ENDS_SHIFT: usize = BITS * (2 * MAX_BREADTH + 2);
const SWEPT_SHIFT: usize = ENDS_SHIFT + 2;
/// The count of squares swept must fit its bits, and differ from that in `DONE`.
const MAX_SQUARES: usize = (1 << (128 - SWEPT_SHIFT)) - 2;
const DONE: u128 = u128::MAX;

/// What a cell of the frontier holds. A square with one jump is the loose end of a path, and holds
/// where that path's other end is: `TOUR_END`, or `FIRST_CELL` plus a cell.
const UNTOUCHED: usize = 0;
const FULL: usize = 1;
const TOUR_END: usize = 2;
const FIRST_CELL: usize = 3;

/// All the tours of a board as one problem. A step gives the next square its jumps. A state is how
/// the paths so far end among the next squares, so partial tours that look alike from there merge.
///
/// ```
/// use statewalk::Search;
/// use statewalk_knight::{Board, Sweep};
///
/// let sweep = Sweep::open(&Board::new(5, 5)?);
/// assert_eq!(Sweep::count(Search::new(&sweep))?.count, 1728);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    is_closed: bool,
    /// For each square, whether an open tour can end there, as far as colour tells.
    may_end: Vec<bool>,
    /// Squares share a cell when they are this far apart.
    cells: usize,
    /// For each square, line by line across the board: the cells of its later neighbours, or `None`
    /// for a hole. Empty if the board is too large.
    later: Vec<Option<Vec<usize>>>,
}

impl Sweep {
    /// The open tours of `board`, each direction counting as one.
    pub fn open(board: &Board) -> Self {
        let is_tall = board.rows() > board.columns();
        let (breadth, area) = (board.rows().min(board.columns()), board.rows() * board.columns());
        let number =
            |(row, column)| if is_tall { row * breadth + column } else { column * breadth + row };
        let (cells, mut later, mut may_end) = (2 * breadth + 2, Vec::new(), Vec::new());
        if Self::check_size(board).is_ok() {
            later.resize(area, None);
            may_end.resize(area, false);
            let colour = |(row, column): (usize, usize)| {
                if (row + column).is_multiple_of(2) { 1 } else { -1 }
            };
            let surplus: isize = board.squares().map(colour).sum();
            for square in board.squares() {
                may_end[number(square)] = surplus * colour(square) >= 0;
                let neighbours = Jump::ALL
                    .into_iter()
                    .map(|jump| jump.from(square))
                    .filter(|&next| board.contains(next));
                later[number(square)] = Some(
                    neighbours
                        .map(number)
                        .filter(|&next| next > number(square))
                        .map(|next| next % cells)
                        .collect(),
                );
            }
            while later.pop_if(|square| square.is_none()).is_some() {}
        }
        Self { is_closed: false, may_end, cells, later }
    }

    /// Fails, and names the limit, if `board` is too large for a sweep.
    pub(crate) fn check_size(board: &Board) -> Result<(), Error> {
        let (rows, columns) = (board.rows(), board.columns());
        let limit = match (rows.min(columns), rows * columns) {
            (..=MAX_BREADTH, ..=MAX_SQUARES) => return Ok(()),
            (..=MAX_BREADTH, _) => format!("of at most {MAX_SQUARES} squares"),
            _ => format!("whose shorter side is at most {MAX_BREADTH}"),
        };
        Err(Error::Needs(format!("a board {limit} to count the total, not {rows}x{columns}")))
    }

    /// The closed tours of `board`, each cycle counting once.
    pub fn closed(board: &Board) -> Self {
        Self { is_closed: true, ..Self::open(board) }
    }

    /// Counts the tours of the sweep that `search` is of, under its limits. A board whose shorter
    /// side is above 10, or whose area is above 65,534, stops at once with [`Stop::OutOfMemory`].
    ///
    /// # Errors
    /// As for [`Search::count_by_layers`].
    pub fn count(search: Search<'_, Self>) -> Result<Counted, Error> {
        let (sweep, mut counted) = (search.problem(), Counted::default());
        match sweep.later.iter().flatten().count() {
            0 => counted.stop = Some(Stop::OutOfMemory),
            1 => counted.count = u64::from(!sweep.is_closed).into(),
            _ => {
                counted = search.count_by_layers()?;
                if !sweep.is_closed {
                    counted.count += &counted.count.clone();
                }
            }
        }
        Ok(counted)
    }

    /// Joins the squares in two cells, or one to the tour's end. That may complete the tour.
    #[inline(always)]
    fn join(&self, state: u128, here: usize, there: Option<usize>, square: usize) -> Option<u128> {
        let far_end = |cell: usize| match get(state, cell) {
            UNTOUCHED => Some(FIRST_CELL + cell),
            FULL => None,
            end => Some(end),
        };
        let (one, other) = (far_end(here)?, there.map_or(Some(TOUR_END), far_end)?);
        let filled = [Some(here), there]
            .into_iter()
            .flatten()
            .fold(state, |state, cell| set(state, cell, FULL));
        let is_cycle = there.is_some_and(|there| one == FIRST_CELL + there);
        if is_cycle || (one == TOUR_END && other == TOUR_END) {
            let mut rest =
                (square..).zip(&self.later[square..]).filter(|(_, later)| later.is_some());
            let is_whole = rest.all(|(rest, _)| {
                rest < square + self.cells && get(filled, rest % self.cells) == FULL
            });
            return (is_whole && is_cycle == self.is_closed).then_some(DONE);
        }
        let tie = |state, end: usize, to| {
            end.checked_sub(FIRST_CELL).map_or(state, |cell| set(state, cell, to))
        };
        Some(tie(tie(filled, one, other), other, one))
    }
}

#[inline(always)]
fn get(state: u128, cell: usize) -> usize {
    (state >> (cell * BITS)) as usize % (1 << BITS)
}

#[inline(always)]
fn set(state: u128, cell: usize, value: usize) -> u128 {
    state ^ ((get(state, cell) ^ value) as u128) << (cell * BITS)
}

/// A state of a [`Sweep`]: how the paths so far end among the next squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frontier(u128);

impl SearchProblem for Sweep {
    type State = Frontier;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> Frontier {
        Frontier(0)
    }

    #[inline]
    fn is_goal(&self, &Frontier(state): &Frontier) -> bool {
        state == DONE
    }

    #[inline]
    fn successors(
        &self,
        &Frontier(state): &Frontier,
        out: &mut impl Successors<(), Frontier, u32>,
    ) {
        let square = (state >> SWEPT_SHIFT) as usize;
        let (Some(later), here) = (self.later.get(square), square % self.cells) else { return };
        let mut finish = |next: u128| {
            out.step(
                (),
                Frontier(if next == DONE {
                    DONE
                } else {
                    set(next, here, UNTOUCHED) + (1 << SWEPT_SHIFT)
                }),
            )
        };
        let Some(later) = later.as_ref().filter(|_| get(state, here) != FULL) else {
            return finish(state);
        };
        let may_end = !self.is_closed && self.may_end[square] && (state >> ENDS_SHIFT) % 4 < 2;
        let choices = later.len() + usize::from(may_end);
        let take = |state: u128, choice: usize| match later.get(choice) {
            Some(&there) => self.join(state, here, Some(there), square),
            None => self.join(state + (1 << ENDS_SHIFT), here, None, square),
        };
        for (first, once) in (0..choices).filter_map(|first| Some((first, take(state, first)?))) {
            if get(state, here) == UNTOUCHED {
                (first + 1..choices).filter_map(|second| take(once, second)).for_each(&mut finish);
            } else {
                finish(once);
            }
        }
    }
}
