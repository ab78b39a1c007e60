//! The trait that every strategy implements.

use std::fmt;

use super::monitor::Monitor;
use super::report::RunResult;
use crate::{Error, Limits, SearchProblem};

/// A search algorithm. Implement it to run your own beside the [built-in ones](crate::strategies).
///
/// ```
/// use statewalk::{
///     Error, Limits, Run, Search, SearchProblem, Solution, Stop, Strategy, for_each_successor,
/// };
///
/// /// Always takes the last successor.
/// struct Plunge;
///
/// impl<P: SearchProblem> Strategy<P> for Plunge {
///     fn name(&self) -> String {
///         "plunge".into()
///     }
///
///     fn begin<'p>(&self, problem: &'p P, _: &Limits) -> Result<Run<'p, P>, Error> {
///         let mut path = vec![problem.start()];
///         Ok(Run::new(move |monitor| {
///             while let Some(here) = path.last().filter(|state| !problem.is_goal(state)) {
///                 monitor.expand(here)?;
///                 let mut last = None;
///                 for_each_successor(problem, here, |_, next, _| last = Some(next))?;
///                 path.push(last.ok_or(Stop::Incomplete)?);
///             }
///             Ok(Some(Solution::from_states(problem, path.clone())?))
///         }))
///     }
/// }
///
/// let line = statewalk::unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 9);
/// assert_eq!(Search::new(&line).run(Plunge)?.stats.expanded, 9);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search strategy for this problem",
    note = "use a type from `statewalk::strategies`; for a name, `name.parse::<statewalk::strategies::Builtin>()?`"
)]
pub trait Strategy<P: SearchProblem> {
    /// The name shown in comparisons, such as `weighted-astar:1.5`.
    fn name(&self) -> String;

    /// Sets up a search without doing any of it.
    ///
    /// The [`Monitor`] keeps the time, node and memory limits. Keeping `limits.depth` is up to the
    /// strategy; a solution beyond it is reported as a stop. One that says there is no solution
    /// must have searched from all [`start_states`](crate::start_states).
    ///
    /// # Errors
    /// [`Error::Needs`] if the strategy does not apply to the problem.
    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error>;
}

/// A search that a [`Strategy`] has set up.
#[must_use = "a run does nothing until it is resumed"]
pub struct Run<'p, P: SearchProblem> {
    work: Work<'p, P>,
    pub(super) can_keep_closest: bool,
    pub(super) can_retry: bool,
    pub(crate) can_maximise: bool,
}

type Work<'p, P> = Box<dyn FnMut(&mut Monitor<'_, P>) -> RunResult<P> + 'p>;

impl<'p, P: SearchProblem> Run<'p, P> {
    /// The search that `work` does. After a [`Stop`](crate::Stop) it may be called again, and
    /// should then go on where it left off.
    pub fn new(work: impl FnMut(&mut Monitor<'_, P>) -> RunResult<P> + 'p) -> Self {
        Self {
            work: Box::new(work),
            can_keep_closest: false,
            can_retry: false,
            can_maximise: false,
        }
    }

    /// The same run, which is also right for [rewards](crate::maximise): it allows for steps that
    /// lower the total, and goes on past goals. Any other run refuses them.
    pub fn maximising(self) -> Self {
        Self { can_maximise: true, ..self }
    }

    pub(super) fn check_cost_type(&self) -> Result<(), Error> {
        if self.can_maximise { Ok(()) } else { Error::refuse_rewards::<P::Cost>() }
    }

    /// The same run, which fills in `Monitor::closest`.
    pub(crate) fn keeping_closest(self) -> Self {
        Self { can_keep_closest: true, ..self }
    }

    /// The same run, which loses nothing when `successors` fails.
    pub(crate) fn retrying(self) -> Self {
        Self { can_retry: true, ..self }
    }

    /// Searches until there is an answer or `monitor` stops it. A strategy calls this on the runs
    /// of those that it builds on.
    ///
    /// # Errors
    /// If a limit is reached or the problem misbehaves.
    pub fn resume(&mut self, monitor: &mut Monitor<'_, P>) -> RunResult<P> {
        self.check_cost_type()?;
        (self.work)(monitor)
    }
}

impl<P: SearchProblem> fmt::Debug for Run<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").finish_non_exhaustive()
    }
}

macro_rules! forward_strategy {
    ($($pointer:ty),*) => {$(
        impl<P: SearchProblem, T: Strategy<P> + ?Sized> Strategy<P> for $pointer {
            fn name(&self) -> String {
                T::name(self)
            }

            fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
                T::begin(self, problem, limits)
            }
        }
    )*};
}

forward_strategy!(&T, Box<T>);
