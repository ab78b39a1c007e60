//! A puzzle designer's questions.

use std::fmt;
use std::hash::Hash;

use super::{Distances, best_totals};
use crate::explicit_graph::Adjacency;
use crate::{Cost, Error, Search, SearchProblem};

impl<P: SearchProblem> Search<'_, P> {
    /// How hard each state that the starts reach would be as a start: its least cost to a goal. It goes on
    /// past goals and dead ends, and needs no `backward`, but stores every step. No cost is
    /// certain before the end, so a search that is stopped gives no states.
    ///
    /// ```
    /// // Take one or three from a heap, and leave exactly two.
    /// let heap = statewalk::from_unit_successors(9_u32, |&n| [1, 3].into_iter().filter_map(move |taken| n.checked_sub(taken)))
    ///     .with_goal(|&n| n == 2);
    /// let difficulty = statewalk::Search::new(&heap).difficulty()?;
    /// assert_eq!(difficulty.per_cost(), [(0, 1), (1, 2), (2, 3), (3, 2)]);
    /// assert_eq!(difficulty.hardest().map(|(_, moves)| moves), Some(3));
    /// assert_eq!(difficulty.unsolvable().count(), 2);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves or a cost overflows, and [`Error::Needs`] for rewards.
    pub fn difficulty(self) -> Result<Difficulty<P::State, P::Cost>, Error> {
        Error::refuse_rewards::<P::Cost>()?;
        let (problem, mut tracker) = self.into_tracker();
        let from_goals = |graph: &_, meter: &mut _| Adjacency::reverse(problem, graph, meter);
        Ok(Difficulty { distances: best_totals(problem, from_goals, true, &mut tracker)? })
    }
}

/// The cost to a goal from each reachable state. [`Search::difficulty`] has an example.
#[derive(Clone)]
#[non_exhaustive]
pub struct Difficulty<S, C> {
    /// Each solvable state's cost and solution, with the statistics and the stop of the search.
    pub distances: Distances<S, C>,
}

impl<S: Clone + Eq + Hash, C: Cost> Difficulty<S, C> {
    /// A solvable state of the greatest cost, and that cost. `distances.iter().rev()` goes on to the
    /// next hardest.
    pub fn hardest(&self) -> Option<(&S, C)> {
        self.distances.iter().next_back()
    }

    /// Each cost with the number of states that have it, cheapest first.
    pub fn per_cost(&self) -> Vec<(C, u64)> {
        let mut counts = Vec::new();
        for (_, cost) in self.distances.iter() {
            match counts.last_mut() {
                Some((last, count)) if *last == cost => *count += 1,
                _ => counts.push((cost, 1)),
            }
        }
        counts
    }

    /// The states from which no goal can be reached, those nearest to the starts first.
    pub fn unsolvable(&self) -> impl Iterator<Item = &S> {
        let nodes = &self.distances.nodes;
        nodes
            .states
            .iter()
            .zip(&nodes.data)
            .filter(|(_, node)| !node.is_closed())
            .map(|pair| pair.0)
    }
}

impl<S, C> fmt::Debug for Difficulty<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Difficulty").field("distances", &self.distances).finish()
    }
}
