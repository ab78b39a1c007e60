//! One pass of depth-first search, whose subtrees several threads share.

use crate::engine::Cutoffs;
use crate::engine::depth_first::DuplicateDetection;
use crate::hash::HashSet;
use crate::{Cost, Limits, SearchProblem, SolutionOf};

/// What the threads do at a goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AtGoal<V> {
    Count,
    End,
    /// They lower the threshold to its g. They end if that is at most this bound.
    Improve(Option<V>),
}

/// All the progress of a pass, so that it can go on after a stop. Only the subtrees that were under way are then
/// searched again.
#[cfg_attr(not(feature = "threads"), expect(dead_code, reason = "only the threads read it all"))]
pub(crate) struct SharedPass<P: SearchProblem, V> {
    pub duplicates: DuplicateDetection,
    pub at_goal: AtGoal<V>,
    pub threshold: Option<V>,
    /// The least f that was over the threshold.
    pub next: Option<V>,
    pub cutoffs: Cutoffs<V>,
    pub goals: u64,
    /// The best solution with its g.
    pub best: Option<(V, SolutionOf<P>)>,
    /// The depth at which subtrees begin, once it is chosen.
    pub depth: Option<u32>,
    /// The subtrees that are taken, each named by the positions of the steps that lead to it.
    pub claims: HashSet<Vec<u32>>,
}

impl<P: SearchProblem, V: Cost> SharedPass<P, V> {
    pub fn new(
        duplicates: DuplicateDetection,
        at_goal: AtGoal<V>,
        threshold: Option<V>,
        limits: &Limits,
    ) -> Box<Self> {
        let (cutoffs, claims) = (Cutoffs::new(limits), HashSet::default());
        Box::new(Self {
            duplicates,
            at_goal,
            threshold,
            next: None,
            cutoffs,
            goals: 0,
            best: None,
            depth: None,
            claims,
        })
    }
}
