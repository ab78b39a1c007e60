//! The methods as a textbook gives them, on the standard library's collections. Each finds only the
//! total, where our side builds a solution too.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::hash::Hash;

/// Enough for a recursion that is a million calls deep.
const STACK_BYTES: usize = 1 << 30;

/// What both sides are given. `steps` returns each successor with its cost or its reward.
pub struct Rules<S, N, G> {
    pub start: S,
    pub steps: N,
    pub is_goal: G,
}

pub fn rules<S, N: Fn(&S) -> I, G: Fn(&S) -> bool, I>(
    start: S,
    steps: N,
    is_goal: G,
) -> Rules<S, N, G> {
    Rules { start, steps, is_goal }
}

impl<S, N, G, I> Rules<S, N, G>
where
    S: Clone + Ord + Hash + Sync,
    N: Fn(&S) -> I + Sync,
    G: Fn(&S) -> bool + Sync,
    I: IntoIterator<Item = (S, u32)>,
{
    /// `better` picks one of two totals.
    pub fn memoised(&self, better: impl Fn(u32, u32) -> u32 + Copy + Send) -> Option<u32> {
        std::thread::scope(|scope| {
            let work = move || self.total_from(&self.start, better, &mut HashMap::new());
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, work).ok()?.join().ok()?
        })
    }

    fn total_from(
        &self,
        state: &S,
        better: impl Fn(u32, u32) -> u32 + Copy,
        memo: &mut HashMap<S, Option<u32>>,
    ) -> Option<u32> {
        if let Some(&known) = memo.get(state) {
            return known;
        }
        let mut best = (self.is_goal)(state).then_some(0);
        for (next, step) in (self.steps)(state) {
            if let Some(rest) = self.total_from(&next, better, memo) {
                best = Some(best.map_or(step + rest, |best| better(best, step + rest)));
            }
        }
        memo.insert(state.clone(), best);
        best
    }

    /// Recursion over every path whose `bound` may beat the greatest reward so far.
    pub fn recursion(&self, bound: impl Fn(&S) -> u32 + Copy) -> Option<u32> {
        let mut best = None;
        self.visit(&self.start, 0, bound, &mut best);
        best
    }

    fn visit(
        &self,
        state: &S,
        total: u32,
        bound: impl Fn(&S) -> u32 + Copy,
        best: &mut Option<u32>,
    ) {
        if (self.is_goal)(state) {
            *best = Some(total).max(*best);
        }
        for (next, reward) in (self.steps)(state) {
            if Some(bound(&next).saturating_add(total + reward)) > *best {
                self.visit(&next, total + reward, bound, best);
            }
        }
    }

    /// Whether a goal can be reached from `state`. It enters only the states that are `is_new`.
    pub fn backtrack(&self, state: &S, is_new: &mut impl FnMut(&S) -> bool) -> bool {
        let mut onward = (self.steps)(state).into_iter();
        (self.is_goal)(state)
            || onward.any(|(next, _)| is_new(&next) && self.backtrack(&next, is_new))
    }

    pub fn bfs(&self) -> Option<u32> {
        let mut seen = HashSet::from([self.start.clone()]);
        let mut queue = VecDeque::from([(self.start.clone(), 0)]);
        while let Some((state, depth)) = queue.pop_front() {
            for (next, _) in (self.steps)(&state) {
                if (self.is_goal)(&next) {
                    return Some(depth + 1);
                }
                if seen.insert(next.clone()) {
                    queue.push_back((next, depth + 1));
                }
            }
        }
        None
    }

    /// With an `estimate` of zero, this is Dijkstra's algorithm.
    pub fn astar(&self, estimate: impl Fn(&S) -> u32) -> Option<u32> {
        let mut costs = HashMap::from([(self.start.clone(), 0)]);
        let mut open = BinaryHeap::from([(Reverse(0), 0, self.start.clone())]);
        while let Some((_, cost, state)) = open.pop() {
            if (self.is_goal)(&state) {
                return Some(cost);
            }
            if cost > costs[&state] {
                continue;
            }
            for (next, step) in (self.steps)(&state) {
                match costs.entry(next.clone()) {
                    Entry::Occupied(known) if *known.get() <= cost + step => continue,
                    entry => entry.insert_entry(cost + step),
                };
                open.push((Reverse(cost + step + estimate(&next)), cost + step, next));
            }
        }
        None
    }
}
