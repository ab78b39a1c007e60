//! The states at which a search begins. There may be millions.

use super::{SearchProblem, representative};
use crate::Stop;
use crate::hash::HashSet;
use crate::limits::Meter;

/// How many starts are looked at to choose a method.
const SAMPLED_STARTS: usize = 64;

/// The problem's start, then its further starts, each once.
pub fn start_states<P: SearchProblem>(problem: &P) -> Vec<P::State> {
    let mut starts = Vec::from_iter(all_starts(problem));
    if starts.len() > 1 {
        let mut seen = HashSet::default();
        starts.retain(|start| seen.insert(start.clone()));
    }
    starts
}

/// The starts as the problem gives them, repeats included. It asks for the further starts only
/// when the first is passed.
pub(crate) fn all_starts<P: SearchProblem>(problem: &P) -> impl Iterator<Item = P::State> {
    let (mut first, mut further) = (Some(problem.start()), None);
    // By hand, since a chain of adapters takes far longer to compile.
    std::iter::from_fn(move || {
        let ask = || problem.further_starts().into_iter();
        first.take().or_else(|| further.get_or_insert_with(ask).next())
    })
}

/// The starts as a search stores them: canonical, and without dead ends.
pub(crate) fn live_starts<P: SearchProblem>(problem: &P) -> impl Iterator<Item = P::State> {
    let live = all_starts(problem).filter(|start| !problem.is_dead_end(start));
    live.map(|start| representative(problem, start))
}

/// The first few [`live_starts`].
pub(crate) fn sampled_starts<P: SearchProblem>(problem: &P) -> impl Iterator<Item = P::State> {
    live_starts(problem).take(SAMPLED_STARTS)
}

/// The starts that a search has not yet taken, repeats included. The problem is asked for them
/// once, and taking them can be spread over any number of turns.
pub(crate) struct Starts<S> {
    first: Option<S>,
    /// `None` until the problem is asked.
    further: Option<std::vec::IntoIter<S>>,
    /// What is charged for `further`.
    bytes: usize,
}

impl<S> Starts<S> {
    pub fn new() -> Self {
        Self { first: None, further: None, bytes: 0 }
    }

    /// Whether a start is left. Call this before taking each, since it keeps the limits.
    pub fn remain(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(further) = &mut self.further else {
            let further = problem.further_starts();
            meter.memory.recharge(&mut self.bytes, size_of_val(&further[..]));
            self.further = Some(further.into_iter());
            self.first = Some(problem.start());
            return Ok(true);
        };
        if self.first.is_some() {
            return Ok(true);
        }
        self.first = further.next();
        if self.first.is_some() {
            return meter.pulse().map(|()| true);
        }
        *further = Vec::new().into_iter();
        meter.memory.recharge(&mut self.bytes, 0);
        Ok(false)
    }

    /// Takes the start that `remain` announced.
    pub fn next(&mut self) -> Option<S> {
        self.first.take()
    }

    /// Whether the start that `remain` announced is the last.
    pub fn is_last(&self) -> bool {
        self.further.as_ref().is_some_and(|further| further.len() == 0)
    }
}
