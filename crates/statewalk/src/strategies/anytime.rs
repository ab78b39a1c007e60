//! The best-first strategies that go on after their first solution.

use super::improving::{Improvement, improving};
use super::{Beam, WeightedAStar, with_parameter};
use crate::{Error, Limits, Run, SearchProblem, Strategy};

/// Anytime A*: finds a solution as [`WeightedAStar`] does with a weight, by default two, then
/// better ones, and ends with the cheapest.
///
/// Each solution goes to [`Search::on_improvement`](crate::Search::on_improvement) with the factor
/// by which it may miss the cheapest. A stopped search leaves the last in
/// [`Report::best_so_far`](crate::Report::best_so_far), beside a
/// [`best_bound`](crate::Report::best_bound).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnytimeAStar(pub(crate) WeightedAStar);

impl AnytimeAStar {
    /// The strategy that begins with this weight, as for [`WeightedAStar::with_weight`].
    pub const fn with_weight(weight: f64) -> Self {
        Self(WeightedAStar::with_weight(weight))
    }
}

impl<P: SearchProblem> Strategy<P> for AnytimeAStar {
    fn name(&self) -> String {
        with_parameter("anytime-astar", self.0.weight, Self::default().0.weight)
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let improvement = Improvement::Weighted(self.0.validated_for::<P::Cost>()?);
        Ok(improving(problem, limits, improvement))
    }
}

/// Complete anytime beam search (Zhang, 1998): beam searches of doubling width, by default from
/// one, each pruned by the best solution so far. It ends with the cheapest solution, or the
/// [greatest reward](crate::maximise), once a beam has dropped nothing that could beat that.
///
/// It suits spaces in which every path ends, such as tours and packings, and finds good solutions
/// there long before A* finds any. Each goes to
/// [`Search::on_improvement`](crate::Search::on_improvement).
///
/// ```
/// use statewalk::{Search, SearchProblem, strategies::Cabs};
///
/// // Pay 60 with the fewest coins.
/// let change = statewalk::unit_problem(
///     60_u32,
///     |&due, out| out.extend([25, 20, 1].into_iter().filter_map(|coin| Some((coin, due.checked_sub(coin)?, 1)))),
///     |&due| due == 0,
/// )
/// .with_heuristic(|&due| due.div_ceil(25));
/// let report = Search::new(&change).run(Cabs::default())?;
/// assert_eq!(report.solution().map(|coins| coins.actions()), Some(&[20, 20, 20][..]));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cabs(pub(crate) Beam);

impl Default for Cabs {
    fn default() -> Self {
        Self::with_width(1)
    }
}

impl Cabs {
    /// The strategy whose first beam has this width, as for [`Beam::with_width`].
    pub const fn with_width(width: usize) -> Self {
        Self(Beam::with_width(width))
    }
}

impl<P: SearchProblem> Strategy<P> for Cabs {
    fn name(&self) -> String {
        with_parameter("cabs", self.0.width, Self::default().0.width)
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(improving(problem, limits, Improvement::Widening(self.0.validated()?)))
    }
}
