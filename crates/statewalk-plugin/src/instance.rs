//! One problem of a puzzle, with its name.

use std::fmt;

use crate::Puzzle;
use crate::runner::Runner;
use crate::variants::Variant;

/// One problem to run a command on, such as one board or one start square.
pub struct Instance {
    pub(crate) name: String,
    pub(crate) runner: Box<dyn Runner>,
    /// The cheapest cost according to the input, and its tolerance.
    pub(crate) stated: Option<(f64, f64)>,
    /// Under `--vary`, the variant that it is, and the same instance in each of the others.
    pub(crate) variant: Option<Box<Variant>>,
}

impl Instance {
    /// An instance of `puzzle`, called `name` in the output.
    pub fn new(name: impl ToString, puzzle: impl Puzzle) -> Self {
        Self { name: name.to_string(), runner: Box::new(puzzle), stated: None, variant: None }
    }

    /// Its name in the output.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Records the cheapest `cost` according to the input. `solve` warns if an exact strategy's
    /// answer differs by more than `tolerance`.
    #[must_use]
    pub fn with_stated_cost(self, cost: f64, tolerance: f64) -> Self {
        Self { stated: Some((cost, tolerance)), ..self }
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Instance").field(&self.name).finish()
    }
}
