//! The cost of every state, from the starts or to the goals.

mod difficulty;
mod from_graph;
mod nearest_first;
mod repair;
mod settler;
mod subtrees;
mod table;
mod update;

pub use difficulty::Difficulty;
use from_graph::best_totals;
pub use nearest_first::NearestFirst;
use settler::Settler;
pub use table::Distances;
use table::Extent;

use crate::engine::best_first::{BestFirst, Event, Order};
use crate::explicit_graph::Adjacency;
use crate::limits::{Tracker, stop_of};
use crate::problem::{Reversed, WholeSpace, indexed};
use crate::search::{Help, backward_help, forward_help, looking_ahead};
use crate::storage::FrozenTable;
use crate::{Error, Search, SearchProblem, Stop, cost};

impl<P: SearchProblem> Search<'_, P> {
    /// The least cost from any start to every state that can be reached. Goals, dead ends, symmetry
    /// and the heuristic play no part, so the problem may be a [`space`](crate::space()).
    ///
    /// Under a depth limit it stops at the cost of the first path that is too long, because beyond
    /// that no cost is certain.
    ///
    /// With [rewards](crate::maximise) it gives the greatest total to each state, in linear time if
    /// there is no cycle. No total is certain before the end, so a search that is stopped gives none.
    ///
    /// ```
    /// let roads = statewalk::space('a', |&town, out| match town {
    ///     'a' => out.extend([("lane", 'b', 1), ("motorway", 'c', 5)]),
    ///     'b' => out.push("ferry", 'c', 2),
    ///     _ => {}
    /// });
    /// let distances = statewalk::Search::new(&roads).distances()?;
    /// assert_eq!(Vec::from_iter(distances.iter()), [(&'a', 0), (&'b', 1), (&'c', 3)]);
    /// assert_eq!((distances.cost(&'c'), distances.cost(&'d')), (Some(3), None));
    /// let trip = distances.solution(&roads, &'c')?.expect("it has a cost");
    /// assert_eq!(trip.actions(), ["lane", "ferry"]);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves, a cost overflows, or a cycle gains a reward.
    pub fn distances(self) -> Result<Distances<P::State, P::Cost>, Error> {
        let (threads, (problem, mut tracker)) = (self.parallel(), self.into_tracker());
        measure(
            &WholeSpace::new(problem),
            None,
            false,
            forward_help(threads.as_deref(), problem),
            &mut tracker,
        )
    }

    /// The [`distances`](Self::distances) of at most `cost`. No other state is expanded, so the
    /// space may have no end.
    ///
    /// ```
    /// let plane = statewalk::from_unit_successors((0, 0), |&(x, y)| {
    ///     [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    /// });
    /// assert_eq!(statewalk::Search::new(&plane).distances_within(2)?.len(), 13);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Needs`] for rewards, and otherwise as for `distances`.
    pub fn distances_within(self, cost: P::Cost) -> Result<Distances<P::State, P::Cost>, Error> {
        Error::refuse_rewards::<P::Cost>()?;
        let (threads, (problem, mut tracker)) = (self.parallel(), self.into_tracker());
        measure(
            &WholeSpace::new(problem),
            Some(cost),
            false,
            forward_help(threads.as_deref(), problem),
            &mut tracker,
        )
    }

    /// The least cost from every state to its nearest goal: a flow field, in which
    /// [`parent`](Distances::parent) says where to move, and an exact heuristic. It needs
    /// [`backward`](SearchProblem::backward), and the starts play no part.
    /// [`with_backward`](SearchProblem::with_backward) has an example.
    /// [`difficulty`](Self::difficulty) needs no `backward`.
    ///
    /// # Errors
    /// [`Error::Needs`] without `backward`, and otherwise as for `distances`.
    pub fn distances_to_goals(self) -> Result<Distances<P::State, P::Cost>, Error> {
        let (threads, (problem, mut tracker)) = (self.parallel(), self.into_tracker());
        problem.backward().ok_or_else(Error::needs_backward)?;
        match Reversed::new(problem, false) {
            Some(reversed) => measure(
                &reversed,
                None,
                true,
                backward_help(threads.as_deref(), problem),
                &mut tracker,
            ),
            None => {
                let mut table =
                    Distances { stats: tracker.meter.stats(), ..Distances::empty(true) };
                table.extent.can_be_updated = true;
                Ok(table)
            }
        }
    }
}

fn measure<P: SearchProblem>(
    problem: &P,
    radius: Option<P::Cost>,
    leads_to_goals: bool,
    help: Option<impl Help<P::Action, P::State, P::Cost>>,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<Distances<P::State, P::Cost>, Error> {
    if const { cost::maximises::<P::Cost>() } {
        best_totals(problem, Adjacency::forward, leads_to_goals, tracker)
    } else {
        least_costs(problem, radius, leads_to_goals, help, tracker)
    }
}

fn least_costs<P: SearchProblem>(
    problem: &P,
    radius: Option<P::Cost>,
    leads_to_goals: bool,
    help: Option<impl Help<P::Action, P::State, P::Cost>>,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<Distances<P::State, P::Cost>, Error> {
    let space = indexed(problem);
    let (index, limits) = (space.index.as_ref(), &tracker.meter.limits);
    let mut search = BestFirst::exploring(index, Order::G, limits);
    let mut settler = Settler::new(radius, limits);
    if index.is_some() && limits.memory.is_some() {
        settler.extra_bytes = FrozenTable::<P::State, ()>::LOOKUP_BYTES;
    }
    let event = looking_ahead(help, tracker, |ahead, tracker| {
        search.run_with(&space, &mut settler, ahead, tracker)
    });
    let tree = &mut search.tree;
    let is_held_by_radius = matches!(event, Ok(Event::Held(id)) if settler.is_beyond(tree.g(id)));
    let cutoffs = &tree.cutoffs;
    let ended = match (event, radius) {
        (event, _) if cutoffs.has_cut(|_| false) => cutoffs.conclude::<()>().and(event).map(drop),
        (Err(halt), _) => Err(halt),
        // A number that overflows is beyond any radius.
        (_, Some(radius)) if cutoffs.has_cut(|least| !is_held_by_radius || least <= radius) => {
            Err(Stop::DepthLimit(cutoffs.depth_limit).into())
        }
        (_, Some(_)) => Ok(()),
        (_, None) => cutoffs.conclude::<()>().map(drop),
    };
    let (settled, stop) = (settler.ids.into(), stop_of(ended)?);
    let nodes = tree.nodes.freeze_for_reuse(&tracker.meter.memory);
    let extent = Extent { leads_to_goals, radius, can_be_updated: stop.is_none() };
    Ok(Distances { stop, stats: tracker.meter.stats(), nodes, settled, extent, repair: None })
}
