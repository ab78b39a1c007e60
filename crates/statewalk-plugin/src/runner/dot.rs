//! A state space in the DOT language.

use std::fmt;

use petgraph::dot::Dot;
use statewalk::SpaceGraph;

use crate::Puzzle;
use crate::escape::printable;
use crate::report::plain;

/// Formats each label as it is written, because all the labels together are larger than the graph.
pub(super) struct LabelledGraph<'p, P: Puzzle> {
    pub puzzle: &'p P,
    pub graph: SpaceGraph<P>,
}

impl<P: Puzzle> fmt::Display for LabelledGraph<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, graph } = self;
        Dot::new(graph).graph_fmt(
            f,
            |state, f| {
                let mark = if puzzle.is_goal(state) { "\n(goal)" } else { "" };
                write!(f, "{}{mark}", plain(&puzzle.show_state(state)))
            },
            |(action, cost), f| {
                let action = printable(&puzzle.show_action(action));
                write!(f, "{action} ({})", plain(&puzzle.show_cost(*cost)))
            },
        )
    }
}
