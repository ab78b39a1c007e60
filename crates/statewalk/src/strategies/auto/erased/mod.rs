//! The IDA* to which `solve` changes when memory runs out, compiled once.
//!
//! Few searches get that far, yet compiling the depth-first loop for the user's types would take a
//! quarter of each rebuild. So the library holds two copies, for integer and for float costs, which
//! reach the problem through trait objects. The price is the speed and the size of a state in the
//! table; docs/performance.md has the figures.
#![allow(unsafe_code, reason = "`Any` cannot hold the types of states that borrow")]

mod problem;

use std::rc::Rc;

use problem::{AnyState, Erased, WideCost};

use super::table_size::table_size;
use crate::engine::depth_first::DuplicateDetection::Table;
use crate::limits::Loan;
use crate::solution::Retrace;
use crate::strategies::IdaStar;
use crate::{Cost, Error, Guarantee, Halt, Limits, Monitor, Run, SearchProblem};

/// Whether [`idastar`] takes these costs: integers of up to 64 bits, and floats.
pub(super) const fn suits<C: Cost>() -> bool {
    C::ALWAYS_HAS_KEY && C::LEAST.is_none()
}

/// IDA* with as large a table as fits.
pub(super) fn idastar<'p, P: SearchProblem>(
    problem: &'p P,
    monitor: &Monitor<'_, P>,
) -> Run<'p, P> {
    let (spare, limits) = (monitor.tracker.meter.memory.spare(), monitor.limits());
    if const { P::Cost::IS_BUILT_IN_FLOAT } {
        with_real_types(problem, on_floats(Erased::new(problem), spare, limits))
    } else {
        with_real_types(problem, on_integers(Erased::new(problem), spare, limits))
    }
}

fn with_real_types<'p, P: SearchProblem, W: WideCost + 'p>(
    problem: &'p P,
    mut run: Box<dyn ErasedRun<'p, W> + 'p>,
) -> Run<'p, P> {
    Run::new(move |monitor: &mut Monitor<'_, P>| {
        // SAFETY: all states of the run come from `problem`.
        let typed = |state: &AnyState<'p>| unsafe { state.get::<P::State>() }.clone();
        let mut states = Vec::new();
        let ended = monitor.tracker.loan(
            |state, show| show(&typed(state)),
            |loan| run.resume(loan, &mut |state| states.push(typed(state))),
        );
        let wide_bound = run.bound();
        monitor.hints.bound = wide_bound.and_then(W::narrow);
        if let Some(bound) = wide_bound
            && monitor.hints.bound.is_none()
            && matches!(ended, Err(Halt::Stopped(_)))
        {
            // The wide costs would go on where no solution can fit the real ones.
            let (sum, cost_type) = (format!("{bound:?}"), std::any::type_name::<P::Cost>());
            return Err(Error::CostOverflow { sum, cost_type }.into());
        }
        let Some(is_proved) = ended? else { return Ok(None) };
        let solution = Retrace::from_real_states(states).into_solution(problem)?;
        Ok(Some(match is_proved {
            true => solution.with_guarantee_if_admissible(problem, Guarantee::Cheapest),
            false => solution,
        }))
    })
}

trait ErasedRun<'p, W> {
    /// Returns `None` if there is no solution. Otherwise it gives `take` the solution's states, and
    /// returns whether that solution is the cheapest, provided that the heuristic never overestimates.
    fn resume(
        &mut self,
        loan: Loan<'_, '_, AnyState<'p>>,
        take: &mut dyn FnMut(&AnyState<'p>),
    ) -> Result<Option<bool>, Halt>;

    /// No solution costs less.
    fn bound(&self) -> Option<W>;
}

// These two are not generic, so they and all that they call are compiled here.

#[inline(never)]
fn on_integers<'p>(
    problem: Erased<'p, u64>,
    spare: Option<usize>,
    limits: &Limits,
) -> Box<dyn ErasedRun<'p, u64> + 'p> {
    Box::new(OwningRun::new(problem, spare, limits))
}

#[inline(never)]
fn on_floats<'p>(
    problem: Erased<'p, f64>,
    spare: Option<usize>,
    limits: &Limits,
) -> Box<dyn ErasedRun<'p, f64> + 'p> {
    Box::new(OwningRun::new(problem, spare, limits))
}

struct OwningRun<'p, W: WideCost> {
    /// It borrows from `problem`, and so must be dropped first.
    run: Run<'p, Erased<'p, W>>,
    problem: Rc<Erased<'p, W>>,
    bound: Option<W>,
}

impl<'p, W: WideCost + 'p> OwningRun<'p, W> {
    fn new(problem: Erased<'p, W>, spare: Option<usize>, limits: &Limits) -> Self {
        let problem = Rc::new(problem);
        // SAFETY: the problem stays in its place until `run` is dropped, and no result of that borrows it.
        let borrowed = unsafe { &*Rc::as_ptr(&problem) };
        let table = Table(table_size(borrowed, spare));
        Self { run: IdaStar::detecting(borrowed, table, limits), problem, bound: None }
    }
}

impl<'p, W: WideCost> ErasedRun<'p, W> for OwningRun<'p, W> {
    fn resume(
        &mut self,
        loan: Loan<'_, '_, AnyState<'p>>,
        take: &mut dyn FnMut(&AnyState<'p>),
    ) -> Result<Option<bool>, Halt> {
        let resume = |monitor: &mut Monitor<'_, _>| (self.run.resume(monitor), monitor.hints.bound);
        let (found, bound) = loan.run(|tracker| Monitor::around(tracker, resume));
        self.bound = bound;
        self.problem.pending.take()?;
        let Some(solution) = found? else { return Ok(None) };
        solution.states(&*self.problem).for_each(|state| take(&state));
        // Only the real cost type can tell an overestimate from its rounding.
        Ok(Some(solution.is_optimal() || solution.overestimated_at().is_some()))
    }

    fn bound(&self) -> Option<W> {
        self.bound
    }
}
