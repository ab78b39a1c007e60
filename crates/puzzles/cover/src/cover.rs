//! Exact cover as a search problem.

use std::sync::Arc;

use statewalk::{SearchProblem, Successors, Walker};

use crate::CoverError;
use crate::dense::Masks;
use crate::matrix::Matrix;
use crate::walker::PartialCover;

/// What problems with the same options share.
#[derive(Debug)]
pub(crate) struct Rules {
    pub matrix: Matrix,
    /// `None` for a large problem.
    pub masks: Option<Masks>,
    /// The number of each option's primary items.
    pub sizes: Vec<u32>,
}

impl Rules {
    /// At least this many options are needed to cover this number of `items`.
    #[inline]
    pub fn fewest_options(&self, items: usize) -> u32 {
        items.div_ceil(self.matrix.widest) as u32
    }
}

/// How a problem is shown on the command line.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "plugin"), expect(dead_code, reason = "only the plugin shows a problem"))]
pub(crate) enum Look {
    /// The name of each item, or none.
    Items(Arc<[String]>),
    /// A Sudoku with this number of cells in a row.
    Sudoku(usize),
}

/// An exact cover problem. The [crate's front page](crate) has an example.
///
/// An action is the number of an option, and a state lists the options chosen so far. Each step covers
/// a primary item that has the fewest options left, so each cover is found once. A step costs
/// one, so `solve` finds a cover of the fewest options, where `find_any` finds any.
///
/// The depth-first strategies change one partial cover in place. The others set it up anew for each
/// state, which is slow on a large problem.
#[derive(Clone, Debug)]
pub struct ExactCover {
    pub(crate) rules: Arc<Rules>,
    /// The options that are chosen at the start.
    pub(crate) given: Vec<usize>,
    /// Why the given options cannot all be chosen, if so.
    pub(crate) clash: Option<String>,
    #[cfg_attr(not(feature = "plugin"), expect(dead_code, reason = "only the plugin draws"))]
    pub(crate) look: Look,
}

impl ExactCover {
    /// The problem whose items are numbered from zero: first the `primary` ones, then the `secondary`
    /// ones. An option without a primary item is never chosen.
    ///
    /// # Errors
    /// If an option has an item twice or one that does not exist, or if the problem is too large.
    pub fn new(
        primary: usize,
        secondary: usize,
        options: impl IntoIterator<Item: IntoIterator<Item = usize>>,
    ) -> Result<Self, CoverError> {
        Matrix::new(primary, secondary, options).map(Self::of)
    }

    fn of(matrix: Matrix) -> Self {
        let sizes =
            (0..matrix.options()).map(|option| matrix.primary_items(option).len() as u32).collect();
        let rules = Rules { masks: Masks::new(&matrix), matrix, sizes };
        Self { rules: rules.into(), given: Vec::new(), clash: None, look: Look::Items([].into()) }
    }

    fn items_left(&self, chosen: &[usize]) -> usize {
        let covered: u32 = chosen.iter().map(|&option| self.rules.sizes[option]).sum();
        self.rules.matrix.primary.saturating_sub(covered as usize)
    }

    fn partial(&self, chosen: &[usize]) -> Option<PartialCover<'_>> {
        self.clash.is_none().then(|| PartialCover::new(&self.rules, chosen))
    }
}

impl SearchProblem for ExactCover {
    type State = Vec<usize>;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Vec<usize> {
        self.given.clone()
    }

    fn is_goal(&self, chosen: &Vec<usize>) -> bool {
        self.clash.is_none() && self.items_left(chosen) == 0
    }

    fn successors(&self, chosen: &Vec<usize>, out: &mut impl Successors<usize, Vec<usize>, u32>) {
        if let Some(partial) = self.partial(chosen) {
            partial.branch(|option| out.step(option, [chosen, &[option][..]].concat()));
        }
    }

    fn heuristic(&self, chosen: &Vec<usize>) -> u32 {
        self.rules.fewest_options(self.items_left(chosen))
    }

    fn known_unsolvable(&self) -> Option<String> {
        self.clash.clone()
    }

    fn walker(&self, chosen: Vec<usize>) -> Option<impl Walker<usize, Vec<usize>, u32>> {
        self.partial(&chosen)
    }
}
