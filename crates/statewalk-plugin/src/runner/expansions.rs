//! The first expansions of a search, for `solve --trace`.

use std::collections::HashMap;

use serde_json::Value;
use statewalk::{Cost, Limits, Search, Strategy, for_each_successor, start_states};

use crate::Puzzle;

/// No more expansions than this are listed.
pub(crate) const MAX_EXPANSIONS: u64 = 1000;

#[derive(serde::Serialize)]
pub(crate) struct Expansion {
    pub state: Value,
    /// The cost of the cheapest path to the state through those that were expanded before it, if there is one.
    pub g: Option<Value>,
    pub h: Value,
    pub f: Option<Value>,
}

pub(super) fn list<P: Puzzle>(
    puzzle: &P,
    strategy: &dyn Strategy<P>,
    limits: &Limits,
) -> Vec<Expansion> {
    let stored = |state: P::State| puzzle.canonical(&state).unwrap_or(state);
    let mut costs: HashMap<_, _> =
        start_states(puzzle).into_iter().map(|start| (stored(start), P::Cost::ZERO)).collect();
    let mut expansions = Vec::new();
    let observe = |state: &P::State| {
        let (g, h) = (costs.get(&stored(state.clone())).copied(), puzzle.heuristic(state));
        let [shown_g, f] = [g, g.and_then(|g| g.checked_add(h))]
            .map(|cost| cost.map(|cost| puzzle.show_cost(cost)));
        expansions.push(Expansion {
            state: puzzle.show_state(state),
            g: shown_g,
            h: puzzle.show_cost(h),
            f,
        });
        // The search itself reports any fault.
        let _ = for_each_successor(puzzle, state, |_, next, step| {
            if let Some(g) = g.and_then(|g| g.checked_add(step)) {
                let known = costs.entry(stored(next)).or_insert(g);
                *known = if g < *known { g } else { *known };
            }
        });
    };
    let most = limits.nodes.map_or(MAX_EXPANSIONS, |nodes| nodes.min(MAX_EXPANSIONS));
    drop(
        Search::new(puzzle)
            .limits(limits.clone())
            .node_limit(most)
            .on_expand(observe)
            .run(strategy),
    );
    expansions
}
