//! The checker finds each fault, and no other.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use statewalk::{
    Actions, Backward, Fault, Search, SearchProblem, StateIndex, Successors, Walker, unit_problem,
};

use crate::graph::Graph;

/// From 0 to 6 or -6 by ones, broken as `flaw` says at 3.
struct Line {
    flaw: &'static str,
    calls: Cell<u32>,
}

impl Line {
    fn is(&self, flaw: &str, at: i32) -> bool {
        self.flaw == flaw && at == 3
    }

    fn neighbours(at: i32) -> impl Iterator<Item = i32> {
        [at + 1, at - 1].into_iter().filter(|next| next.abs() <= 6)
    }
}

impl SearchProblem for Line {
    type State = i32;
    type Action = i32;
    type Cost = u32;

    fn start(&self) -> i32 {
        0
    }
    fn is_goal(&self, at: &i32) -> bool {
        at.abs() == 6
    }
    fn successors(&self, &at: &i32, out: &mut impl Successors<i32, i32, u32>) {
        let extra = self.is("moody", at) && self.calls.replace(1) == 0;
        Self::neighbours(at).chain(extra.then_some(at)).for_each(|next| out.step(next - at, next));
    }
    fn heuristic(&self, &at: &i32) -> u32 {
        let exact = 6 - at.unsigned_abs();
        exact + u32::from(self.is("high", at) || self.flaw == "goal" && at == 6)
            - 2 * u32::from(self.is("dip", at))
    }
    fn is_dead_end(&self, &at: &i32) -> bool {
        self.is("dead", at)
    }
    fn known_unsolvable(&self) -> Option<String> {
        (self.flaw == "parity").then(|| "parity".into())
    }
    fn index(&self) -> Option<impl StateIndex<i32>> {
        Some(self)
    }
    fn walker(&self, at: i32) -> Option<impl Walker<i32, i32, u32>> {
        Some(Stroller(self, at))
    }
    fn backward(&self) -> Option<impl Backward<i32, u32>> {
        Some(self)
    }
    fn canonical(&self, &at: &i32) -> Option<i32> {
        Some(at.abs() + i32::from(self.is("merge", at)))
    }
}

impl StateIndex<i32> for Line {
    fn size(&self) -> usize {
        13
    }
    fn index_of(&self, &at: &i32) -> usize {
        (at + 6 - i32::from(self.is("collide", at)) + 50 * i32::from(self.is("range", at))) as usize
    }
}

impl Backward<i32, u32> for Line {
    fn goals(&self) -> Vec<i32> {
        if self.flaw == "goals" { vec![-6] } else { vec![6, -6] }
    }
    fn predecessors(&self, &at: &i32, out: &mut impl Successors<(), i32, u32>) {
        let previous = Self::neighbours(at).skip(usize::from(self.is("missing", at)));
        previous
            .chain(self.is("invented", at).then_some(0))
            .for_each(|previous| out.step((), previous));
    }
}

struct Stroller<'l>(&'l Line, i32);

impl Walker<i32, i32, u32> for Stroller<'_> {
    fn can_revisit(&self) -> bool {
        true
    }
    fn actions(&self, last: Option<&i32>, out: &mut impl Actions<i32, u32>) {
        let steps = Line::neighbours(self.1)
            .skip(usize::from(self.0.is("moves", self.1)))
            .map(|next| next - self.1);
        steps.filter(|step| Some(&-step) != last).for_each(|step| out.step(step));
    }
    fn apply(&mut self, step: &i32) {
        self.1 += step;
    }
    fn undo(&mut self, step: &i32) {
        self.1 -= step * i32::from(!self.0.is("undo", self.1));
    }
    fn is_goal(&self) -> bool {
        self.0.is_goal(&self.1)
    }
    fn state(&self) -> i32 {
        self.1
    }
    fn estimate_after(&self, step: &i32) -> Option<u32> {
        Some(self.0.heuristic(&(self.1 + step)) + u32::from(self.0.is("estimate", self.1 + step)))
    }
}

#[test]
fn each_kind_with_a_shortest_path() {
    use Fault::*;
    for (flaw, expected) in [
        ("none", &[][..]),
        ("high", &[(Inadmissible, 3), (Inconsistent, 3)]),
        ("dip", &[(Inconsistent, 2)]),
        ("goal", &[(Inadmissible, 6), (GoalEstimate, 6)]),
        ("moody", &[(Nondeterministic, 3)]),
        ("dead", &[(DeadEnd, 3)]),
        ("parity", &[(DeadEnd, 0)]),
        ("collide", &[(Index, 3)]),
        ("range", &[(Index, 3)]),
        ("undo", &[(Walker, 1)]),
        ("moves", &[(Walker, 2)]),
        ("estimate", &[(Walker, 1)]),
        ("missing", &[(Predecessors, 3)]),
        ("invented", &[(Predecessors, 3)]),
        ("goals", &[(Predecessors, 6)]),
        ("merge", &[(Canonical, 2)]),
    ] {
        let checkup = Search::new(&Line { flaw, calls: Cell::new(0) }).check().unwrap();
        let found: Vec<_> =
            checkup.findings.iter().map(|finding| (finding.kind, finding.actions.len())).collect();
        assert_eq!(found, expected, "{flaw}");
        assert_eq!(
            (checkup.stop, checkup.states, checkup.passed()),
            (None, 13, ["none", "dip"].contains(&flaw))
        );
    }
}

/// Hashes its step count, which `Eq` ignores.
#[derive(Clone, Eq)]
struct Sloppy(u8, u32);

impl PartialEq for Sloppy {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Hash for Sloppy {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0, self.1).hash(hasher);
    }
}

#[test]
fn eq_and_hash_that_disagree() {
    let ring = unit_problem(
        Sloppy(0, 0),
        |state, out| out.step((), Sloppy((state.0 + 1) % 4, state.1 + 1)),
        |_| false,
    );
    let checkup = Search::new(&ring).node_limit(50).check().unwrap();
    assert_eq!((checkup.findings[0].kind, checkup.findings[0].actions.len()), (Fault::EqHash, 4));
}

#[test]
fn no_false_alarm_in_whole_spaces_or_samples() {
    for seed in 0..500 {
        for (_, graph) in Graph::random(seed).configurations().into_iter().take(3) {
            for search in [Search::new(&graph), Search::new(&graph).node_limit(2)] {
                let checkup = search.check().unwrap();
                assert!(checkup.passed(), "{checkup:?} on {graph:?}");
            }
        }
    }
}
