//! A partial cover that changes in place.

use statewalk::{Actions, Walker};

use crate::cover::Rules;
use crate::dense::Dense;
use crate::sparse::Sparse;

enum Options<'r> {
    Dense(Dense<'r>),
    Sparse(Sparse<'r>),
}

pub(crate) struct PartialCover<'r> {
    rules: &'r Rules,
    options: Options<'r>,
    chosen: Vec<usize>,
    /// The number of primary items that are not covered.
    left: usize,
}

impl<'r> PartialCover<'r> {
    pub fn new(rules: &'r Rules, chosen: &[usize]) -> Self {
        let options = match &rules.masks {
            Some(masks) => Options::Dense(Dense::new(masks, rules.matrix.options())),
            None => Options::Sparse(Sparse::new(&rules.matrix)),
        };
        let mut cover = Self { rules, options, chosen: Vec::new(), left: rules.matrix.primary };
        chosen.iter().for_each(|option| cover.apply(option));
        cover
    }

    /// Visits the options of the first item that has the fewest.
    #[inline]
    pub fn branch(&self, visit: impl FnMut(usize)) {
        match &self.options {
            _ if self.is_dead_end() => {}
            Options::Dense(dense) => dense.branch(visit),
            Options::Sparse(sparse) => sparse.branch(visit),
        }
    }
}

impl Walker<usize, Vec<usize>, u32> for PartialCover<'_> {
    fn can_revisit(&self) -> bool {
        false
    }

    #[inline]
    fn actions(&self, _: Option<&usize>, out: &mut impl Actions<usize, u32>) {
        self.branch(|option| out.step(option));
    }

    fn apply(&mut self, &option: &usize) {
        self.chosen.push(option);
        self.left -= self.rules.sizes[option] as usize;
        match &mut self.options {
            Options::Dense(dense) => dense.choose(option),
            Options::Sparse(sparse) => sparse.choose(option),
        }
    }

    #[inline]
    fn undo(&mut self, &option: &usize) {
        self.chosen.pop();
        self.left += self.rules.sizes[option] as usize;
        match &mut self.options {
            Options::Dense(dense) => dense.undo(),
            Options::Sparse(sparse) => sparse.undo(option),
        }
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.left == 0
    }

    fn state(&self) -> Vec<usize> {
        self.chosen.clone()
    }

    #[inline]
    fn estimate_after(&self, &option: &usize) -> Option<u32> {
        Some(self.rules.fewest_options(self.left - self.rules.sizes[option] as usize))
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        match &self.options {
            Options::Dense(dense) => dense.is_stuck(),
            Options::Sparse(sparse) => sparse.is_stuck(),
        }
    }

    fn owned_bytes(&self) -> usize {
        match &self.options {
            Options::Dense(dense) => {
                dense.bytes(self.rules.matrix.primary.div_ceil(self.rules.matrix.widest))
            }
            Options::Sparse(sparse) => sparse.bytes(),
        }
    }
}
