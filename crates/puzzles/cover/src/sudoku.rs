//! Sudoku as an exact cover. An option is a digit in a cell. Its items are that cell, and that digit
//! in the cell's row, in its column and in its box.

use std::sync::OnceLock;

use statewalk::{SearchProblem, Successors, Walker};

use crate::cover::Look;
use crate::{CoverError, ExactCover};

/// The sides of a box.
const BOXES: [usize; 4] = [2, 3, 4, 5];

/// A Sudoku of 4, 9, 16 or 25 cells a side. It is an [`ExactCover`] whose start has the clues.
///
/// ```
/// use statewalk::Search;
/// use statewalk_cover::Sudoku;
///
/// let sudoku = Sudoku::new(&[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let solved = Search::new(&sudoku).find_any()?.into_solution().expect("it has a solution");
/// assert_eq!(sudoku.digits(solved.goal())[..4], [1, 2, 4, 3]);
/// assert_eq!(Search::new(&sudoku).count_up_to(2)?.count, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sudoku(pub(crate) ExactCover);

impl Sudoku {
    /// The Sudoku that has these `cells`, row by row, with zero for an empty one. Clues that clash make
    /// it [unsolvable](SearchProblem::known_unsolvable), and the reason names them.
    ///
    /// # Errors
    /// If the number of cells is not 16, 81, 256 or 625, or a clue is too high.
    pub fn new(cells: &[u8]) -> Result<Self, CoverError> {
        static EMPTY: [OnceLock<Result<ExactCover, CoverError>>; BOXES.len()] =
            [const { OnceLock::new() }; BOXES.len()];
        let size = BOXES.iter().position(|side| side.pow(4) == cells.len());
        let size = size.ok_or(CoverError::Cells(cells.len()))?;
        let side = BOXES[size].pow(2);
        if let Some(&clue) = cells.iter().find(|&&clue| usize::from(clue) > side) {
            return Err(CoverError::Clue(clue));
        }
        let options = (0..side.pow(3)).map(|option| items(option, side));
        let empty =
            EMPTY[size].get_or_init(|| ExactCover::new(4 * cells.len(), 0, options)).clone()?;
        let clues = cells.iter().enumerate().filter(|(_, clue)| **clue > 0);
        let given = Vec::from_iter(clues.map(|(cell, &clue)| cell * side + usize::from(clue) - 1));
        Ok(Self(ExactCover {
            clash: clash(&given, side),
            given,
            look: Look::Sudoku(side),
            ..empty
        }))
    }

    /// The cells of a `state`, row by row, with zero for an empty one.
    pub fn digits(&self, state: &[usize]) -> Vec<u8> {
        digits(state, (self.0.rules.matrix.primary / 4).isqrt())
    }
}

pub(crate) fn digits(chosen: &[usize], side: usize) -> Vec<u8> {
    let mut cells = vec![0; side * side];
    chosen.iter().for_each(|option| cells[option / side] = (option % side) as u8 + 1);
    cells
}

fn items(option: usize, side: usize) -> [usize; 4] {
    let (cell, digit, box_side) = (option / side, option % side, side.isqrt());
    let (row, column) = (cell / side, cell % side);
    let block = row / box_side * box_side + column / box_side;
    [
        cell,
        (side + row) * side + digit,
        (2 * side + column) * side + digit,
        (3 * side + block) * side + digit,
    ]
}

/// Names the first two clues that share an item.
fn clash(given: &[usize], side: usize) -> Option<String> {
    let mut holders = vec![None; 4 * side * side];
    let place = |option: usize| {
        format!("row {}, column {}", option / side / side + 1, option / side % side + 1)
    };
    given.iter().find_map(|&option| {
        let earlier =
            items(option, side).into_iter().find_map(|item| holders[item].replace(option))?;
        Some(format!(
            "the {} in {} clashes with the one in {}",
            option % side + 1,
            place(earlier),
            place(option)
        ))
    })
}

impl SearchProblem for Sudoku {
    type State = Vec<usize>;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Vec<usize> {
        self.0.start()
    }

    fn is_goal(&self, chosen: &Vec<usize>) -> bool {
        self.0.is_goal(chosen)
    }

    fn successors(&self, chosen: &Vec<usize>, out: &mut impl Successors<usize, Vec<usize>, u32>) {
        self.0.successors(chosen, out);
    }

    fn heuristic(&self, chosen: &Vec<usize>) -> u32 {
        self.0.heuristic(chosen)
    }

    fn known_unsolvable(&self) -> Option<String> {
        self.0.known_unsolvable()
    }

    fn walker(&self, chosen: Vec<usize>) -> Option<impl Walker<usize, Vec<usize>, u32>> {
        self.0.walker(chosen)
    }
}
