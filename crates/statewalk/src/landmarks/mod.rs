//! Builds a table of [`Landmarks`]. The problem is asked for each state's successors once, and all further
//! searches run on the recorded edges.

mod links;
mod selection;

use std::sync::Arc;

use links::{Links, regions};

use crate::explicit_graph::{Adjacency, ExplicitGraph};
use crate::limits::{Meter, Tracker};
use crate::problem::landmarks::{LANES, LandmarkTable, NO_ROW};
use crate::problem::number_of;
use crate::search::{ParallelBackend, ShareOfCosts};
use crate::storage::{FrozenTable, Id};
use crate::{Cost, Error, Halt, Landmarks, Search, SearchProblem, StateIndex, Stats, Stop};

/// An index is used if it has at most this many numbers for each state.
const MAX_NUMBERS_PER_STATE: usize = 32;

impl<P: SearchProblem> Search<'_, P> {
    /// Prepares for many queries on one space: a table of `count` landmarks over all that the starts reach.
    /// [`with_landmarks`](SearchProblem::with_landmarks) then gives each query a heuristic. Sixteen suit most
    /// maps; the count may be rounded up a little. Goals, dead ends and a depth limit play no part.
    ///
    /// For each state, the table takes two costs a landmark, or one if every step can be taken back at its
    /// cost. Threads share the building, and an index makes the lookups quicker.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, from_successors};
    ///
    /// let road = |&town: &u32| [((town + 1) % 100, 3), ((town + 99) % 100, 4)];
    /// let landmarks = Search::new(&from_successors(0, road)).landmarks(4)?;
    /// let trip = from_successors(10, road).with_landmarks(&landmarks, 30);
    /// let report = Search::new(&trip).solve()?;
    /// assert_eq!((report.solution().map(|route| route.cost()), report.stats.expanded), (Some(60), 20));
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    ///
    /// # Errors
    /// If a limit is reached or the problem misbehaves. It is [`Error::Needs`] for rewards, and for costs that
    /// cannot be [subtracted](Cost::surplus_over), such as tuples.
    pub fn landmarks(self, count: usize) -> Result<Landmarks<P::State, P::Cost>, Halt> {
        Error::refuse_rewards::<P::Cost>()?;
        if P::Cost::ONE.surplus_over(Cost::ZERO).is_none() {
            let needed = "costs that can be subtracted (Cost::surplus_over)";
            return Err(Error::Needs(needed.to_owned()).into());
        }
        let (parallel, (problem, mut tracker)) = (self.parallel(), self.into_tracker());
        tracker.meter.limits.depth = None;
        let (mut graph, ended) = ExplicitGraph::build(problem, &mut tracker);
        ended?;
        let (meter, mut steps) = (&mut tracker.meter, Vec::new());
        let forward = Links::new(&Adjacency::forward(&graph, meter)?, &mut steps, meter)?;
        let backward = Links::new(&Adjacency::reverse(problem, &graph, meter)?, &mut steps, meter)?;
        let rows = graph.nodes.freeze();
        drop(graph);
        // Only the states and the links are left.
        meter.release_to(0);
        let owned: usize = rows.states.iter().map(|state| problem.heap_bytes(state)).sum();
        let per_state =
            size_of::<(P::State, [usize; 2])>() + FrozenTable::<P::State, ()>::LOOKUP_BYTES;
        let edges = steps.len() * size_of::<(P::Cost, Id)>();
        meter.memory.claim(owned + rows.states.len() * per_state + edges)?;
        let mut table =
            measure(rows, [&forward, &backward], steps, count, parallel.as_deref(), &mut tracker)?;
        table.number(problem.index(), &mut tracker.meter)?;
        table.stats = tracker.meter.stats();
        Ok(Landmarks(Arc::new(table)))
    }
}

/// `steps` has the costs of the forward edges, then those of the
/// backward ones.
fn measure<P: SearchProblem>(
    rows: FrozenTable<P::State, ()>,
    [forward, backward]: [&Links; 2],
    steps: Vec<P::Cost>,
    count: usize,
    threads: Option<&dyn ParallelBackend<P>>,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<LandmarkTable<P::State, P::Cost>, Halt> {
    let (meter, states, edges) = (&mut tracker.meter, forward.states(), forward.edges());
    let (regions, count) =
        (regions(forward, backward, meter)?, count.min(states).next_multiple_of(LANES));
    let landmarks = selection::select((forward, &steps[..edges]), &regions, count, meter)?;
    let is_symmetric = forward.has_same_edges(backward) && steps[..edges] == steps[edges..];
    let (width, mut costs) = (if is_symmetric { count } else { 2 * count }, Vec::new());
    meter.memory.reserve(&mut costs, states.saturating_mul(width))?;
    let column = |share: &mut ShareOfCosts<P::Cost>, meter: &mut Meter| {
        let (links, steps) = match share.number < count {
            true => (forward, &share.input[..edges]),
            false => (backward, &share.input[edges..]),
        };
        fill_column((links, steps), &landmarks[share.number % count], &mut share.output, meter)
    };
    let mut shares = Vec::new();
    for _ in 0..threads.map_or(1, |threads| threads.size()).min(width) {
        meter.memory.claim(size_of_val(&steps[..]) + states * size_of::<P::Cost>())?;
        shares.push(ShareOfCosts {
            number: 0,
            input: steps.clone(),
            output: Vec::with_capacity(states),
        });
    }
    for _ in 0..states {
        costs.extend(std::iter::repeat_n(P::Cost::ZERO, width));
        meter.pulse()?;
    }
    for first in (0..width).step_by(shares.len().max(1)) {
        shares.truncate(width - first);
        shares.iter_mut().zip(first..).for_each(|(share, number)| share.number = number);
        match threads {
            Some(threads) => threads.share_out(&mut shares, &column, tracker)?,
            None => column(&mut shares[0], &mut tracker.meter)?,
        }
        for (id, row) in costs.chunks_exact_mut(width).enumerate() {
            shares.iter().for_each(|share| row[share.number] = share.output[id]);
            tracker.meter.pulse()?;
        }
        tracker.idle()?;
    }
    let (rows, rows_by_number, stats) = (rows.with_data(regions), Vec::new(), Stats::default());
    Ok(LandmarkTable { rows, rows_by_number, costs, count, width, stats })
}

/// The cost from the `landmarks` to each state. A state that they do not reach gets the greatest cost of any
/// other. No step then raises the value by more than it costs, which is all that the estimates rely on.
fn fill_column<C: Cost>(
    (links, steps): (&Links, &[C]),
    landmarks: &[Id],
    column: &mut Vec<C>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (held, mut totals) = (meter.memory.held(), Vec::new());
    meter.memory.reserve(&mut totals, links.states())?;
    totals.resize(links.states(), None);
    links.lower_totals(steps, landmarks, &mut totals, meter)?;
    let greater = |greatest: C, &total: &C| if total > greatest { total } else { greatest };
    let greatest = totals.iter().flatten().fold(C::ZERO, greater);
    column.clear();
    column.extend(totals.iter().map(|total| total.unwrap_or(greatest)));
    meter.release_to(held);
    Ok(())
}

impl<S, C> LandmarkTable<S, C> {
    fn number(&mut self, index: Option<impl StateIndex<S>>, meter: &mut Meter) -> Result<(), Halt> {
        let states = &self.rows.states;
        let Some(index) =
            index.filter(|index| index.size() / MAX_NUMBERS_PER_STATE <= states.len())
        else {
            return Ok(());
        };
        meter.memory.reserve(&mut self.rows_by_number, index.size())?;
        self.rows_by_number.resize(index.size(), NO_ROW);
        for (row, state) in (0..).zip(states) {
            self.rows_by_number[number_of(&index, state)?] = row;
            meter.pulse()?;
        }
        Ok(())
    }
}
