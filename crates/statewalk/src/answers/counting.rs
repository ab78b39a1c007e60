//! The calls that count solutions.

use super::all_paths::count_alone;
use super::{Count, acyclic, cheapest, layers};
use crate::engine::depth_first::DuplicateDetection::ExactCycles;
use crate::limits::{Meter, Tracker, stop_of};
use crate::search::{AtGoal, SharedPass, Task, head_start};
use crate::{Error, Halt, Monitor, Search, SearchProblem, Stats, Stop};

/// How many solutions there are.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Counted {
    /// The number of solutions; after a stop, only of those found until then. It prints, and
    /// compares with a `u64`; [`to_u64`](Count::to_u64) converts it.
    pub count: Count,
    /// Why the count is incomplete, if it is.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
}

impl<P: SearchProblem> Search<'_, P> {
    /// Counts the solutions that [`solutions`](Self::solutions) lists, without building them.
    ///
    /// | Call | Counts | Suits |
    /// |---|---|---|
    /// | `count` | all loop-free solutions, one by one | any problem, up to billions of solutions |
    /// | [`count_up_to`](Self::count_up_to) | the same, until it has enough | telling whether a solution is the only one |
    /// | [`count_paths`](Self::count_paths) | all of them, by expanding each state once | a problem without cycles |
    /// | [`count_by_layers`](Self::count_by_layers) | the same, in less memory | one whose paths to a state are equally long |
    /// | [`count_cheapest`](Self::count_cheapest) | only those of the least cost | any problem |
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn count(self) -> Result<Counted, Error> {
        // Threads share out subtrees on the assumption that paths end at goals.
        let Some(threads) = self
            .parallel()
            .filter(|_| cfg!(feature = "threads") && !crate::cost::maximises::<P::Cost>())
        else {
            return self.count_up_to(u64::MAX);
        };
        self.counting(|problem, tracker, count| {
            let (mut found, held) = (0, tracker.meter.memory.held());
            let alone =
                head_start(tracker, |tracker| count_alone(problem, u64::MAX, &mut found, tracker));
            let ended = alone.unwrap_or_else(|| {
                tracker.meter.release_to(held);
                let mut pass =
                    SharedPass::new(ExactCycles, AtGoal::Count, None, &tracker.meter.limits);
                let mut monitor = Monitor::new(Meter::idle());
                tracker.swap(&mut monitor.tracker);
                let ended = threads.perform(Task::Steps(&mut pass), problem, &mut monitor);
                tracker.swap(&mut monitor.tracker);
                found = found.max(pass.goals);
                ended.and_then(|()| pass.cutoffs.conclude::<()>().map(drop))
            });
            *count = found.into();
            ended
        })
    }

    /// Like [`count`](Self::count), but it ends once it has found `most` solutions, which is no stop. It
    /// runs on one thread.
    ///
    /// A solution is the only one if counting up to 2 gives 1, and nothing has stopped the count:
    ///
    /// ```
    /// let stairs = statewalk::from_unit_successors(0, |&at| [at + 2, at + 3])
    ///     .with_goal(|&at| at >= 30);
    /// let counted = statewalk::Search::new(&stairs).count_up_to(2)?;
    /// let is_unique = counted.count == 1 && counted.stop.is_none();
    /// assert!(!is_unique && counted.count == 2);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn count_up_to(self, most: u64) -> Result<Counted, Error> {
        self.counting(|problem, tracker, count| {
            let mut found = 0;
            let ended = count_alone(problem, most, &mut found, tracker);
            *count = found.into();
            ended
        })
    }

    /// Counts the solutions that [`cheapest_solutions`](Self::cheapest_solutions) lists, by adding
    /// up the paths through each state. Only cycles that cost nothing are walked path by path.
    ///
    /// ```
    /// let blocks = statewalk::unit_problem(
    ///     (0, 0),
    ///     |&(east, north), out| {
    ///         out.step("east", (east + 1, north));
    ///         out.step("north", (east, north + 1));
    ///     },
    ///     |&corner| corner == (40, 40),
    /// );
    /// let counted = statewalk::Search::new(&blocks).count_cheapest()?;
    /// assert_eq!(counted.count.to_string(), "107507208733336176461620");
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves or a cost overflows. The count relies on the heuristic's never
    /// overestimating; where it is seen to, that is [`Error::Overestimate`].
    pub fn count_cheapest(self) -> Result<Counted, Error> {
        Error::refuse_rewards::<P::Cost>()?;
        self.counting(cheapest::count)
    }

    /// Counts the solutions of a problem without cycles. It expands each state once, and symmetric
    /// states as one, however many paths lead there.
    ///
    /// ```
    /// // Up a hundred stairs, any number at a time.
    /// let stairs = statewalk::from_unit_successors(0, |&at| at + 1..=100).with_goal(|&at| at == 100);
    /// let counted = statewalk::Search::new(&stairs).count_paths()?;
    /// assert_eq!((counted.count.to_u128(), counted.stats.expanded), (Some(1 << 99), 101));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves, and [`Error::Needs`] if a cycle lies on a path to a goal.
    /// [`find_cycle`](Self::find_cycle) shows it.
    pub fn count_paths(self) -> Result<Counted, Error> {
        Error::refuse_rewards::<P::Cost>()?;
        self.counting(acyclic::count)
    }

    /// Like [`count_paths`](Self::count_paths), in less memory: it holds only two depths at once.
    /// But it expands a state again at each depth at which it is reached, so it suits problems in
    /// which all paths to a state are about equally long. On a cycle it ends only at a limit, and
    /// its count so far then includes paths that loop.
    ///
    /// ```
    /// // Up a hundred stairs, one or two at a time.
    /// let stairs = statewalk::unit_problem(
    ///     0,
    ///     |&at, out| (1..=2).filter(|up| at + up <= 100).for_each(|up| out.step(up, at + up)),
    ///     |&at| at == 100,
    /// );
    /// let counted = statewalk::Search::new(&stairs).count_by_layers()?;
    /// assert_eq!(counted.count.to_string(), "573147844013817084101");
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn count_by_layers(self) -> Result<Counted, Error> {
        Error::refuse_rewards::<P::Cost>()?;
        self.counting(layers::count)
    }

    pub(crate) fn counting(
        self,
        add_up: impl FnOnce(&P, &mut Tracker<'_, P::State>, &mut Count) -> Result<(), Halt>,
    ) -> Result<Counted, Error> {
        let ((problem, mut tracker), mut count) = (self.into_tracker(), Count::default());
        let is_unsolvable = problem.known_unsolvable().is_some();
        let stop =
            if is_unsolvable { None } else { stop_of(add_up(problem, &mut tracker, &mut count))? };
        Ok(Counted { count, stop, stats: tracker.meter.stats() })
    }
}
