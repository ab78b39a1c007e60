//! Counts the tours of a whole board by frontier dynamic programming, without enumerating them.
//!
//! The sweep takes the squares in order, line by line across the board's shorter side, and chooses
//! each square's jumps to later squares. The jumps chosen so far form disjoint path fragments. How
//! they can be completed depends only on the frontier, the squares within a jump of the swept part:
//! which of them are full, and which pairs of them are the two ends of one fragment.
//!
//! Partial solutions with the same frontier are therefore one state, and each tour is one path from
//! the start state to `DONE`. `count_by_layers` counts those paths while it expands each state only
//! once, so the work grows with the number of frontiers and not with the number of tours.
//!
//! A state is one `u128`. Its low bits are a ring buffer of cells, in which square n has cell
//! `n % cells`. No jump spans `cells` squares, so a cell is cleared before it is needed again.

use statewalk::{Counted, Error, Search, SearchProblem, Stop, Successors};

use crate::{Board, Jump};

/// The bits in one cell of the frontier.
const BITS: usize = 5;
/// A wider board's frontier would not fit a state, and its layers would not fit in memory.
const MAX_BREADTH: usize = 10;
/// Above the cells, a state holds the number of tour ends placed so far (two bits), then the number
/// of squares swept.
const ENDS_SHIFT: usize = BITS * (2 * MAX_BREADTH + 2);
const SWEPT_SHIFT: usize = ENDS_SHIFT + 2;
/// The number of squares swept must fit its bits, and must not be all ones, as it is in `DONE`.
const MAX_SQUARES: usize = (1 << (128 - SWEPT_SHIFT)) - 2;
/// The goal state: the tour is complete.
const DONE: u128 = u128::MAX;

/// The values of a cell. Its square has no jump yet (`UNTOUCHED`), needs no more (`FULL`), or is
/// the loose end of a fragment. A loose end holds the fragment's other end: `TOUR_END` if that is
/// an end of the tour, or else `FIRST_CELL` plus that end's cell.
const UNTOUCHED: usize = 0;
const FULL: usize = 1;
const TOUR_END: usize = 2;
const FIRST_CELL: usize = 3;

/// All the tours of a board as one problem, for counting by frontier dynamic programming. A step
/// chooses the jumps of the next square. A state records only how the path fragments so far end
/// among the squares that follow, so partial tours that can be completed alike are merged.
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
    /// For each square, whether the count of each colour allows an open tour to end there.
    may_end: Vec<bool>,
    /// The number of cells in the ring buffer.
    cells: usize,
    /// For each square in sweep order, the cells of its later neighbours, or `None` for a hole.
    /// Empty if the board is too large.
    later: Vec<Option<Vec<usize>>>,
}

impl Sweep {
    /// The open tours of `board`. A tour and its reverse count as two.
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

    /// Counts the tours of `search`'s problem, under its limits. A board whose shorter side is
    /// above 10, or whose area is above 65,534, stops at once with [`Stop::OutOfMemory`].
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

    /// Adds the jump between the squares in cells `here` and `there`, or makes `here` an end of the
    /// tour if `there` is `None`. `square` is the square being swept.
    ///
    /// Returns the new state, which is `DONE` if this completes the tour. Returns `None` if a
    /// square is already full, or if this finishes a path or a cycle that is not a whole tour of
    /// the kind wanted.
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
        // Point the two ends of the merged fragment at each other.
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
    debug_assert!(value < 1 << BITS && cell * BITS < ENDS_SHIFT);
    state ^ ((get(state, cell) ^ value) as u128) << (cell * BITS)
}

/// A state of a [`Sweep`]: how the path fragments so far end among the next squares.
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
        // An untouched square takes two of the choices, and a loose end takes one.
        for (first, once) in (0..choices).filter_map(|first| Some((first, take(state, first)?))) {
            if get(state, here) == UNTOUCHED {
                (first + 1..choices).filter_map(|second| take(once, second)).for_each(&mut finish);
            } else {
                finish(once);
            }
        }
    }
}
