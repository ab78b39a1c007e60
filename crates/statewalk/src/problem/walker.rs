//! A position that changes in place.

use super::successors::Validating;
use crate::error::Cause;
use crate::{Cost, Error};

/// A position that is changed in place, returned by
/// [`SearchProblem::walker`](super::SearchProblem::walker).
///
/// It must describe the same space as the problem's `successors` and `is_goal`. With one, `iddfs`
/// and `idastar` keep no table, so offer one only where few paths lead to the same state.
///
/// ```
/// use statewalk::{Actions, Search, SearchProblem, Walker};
///
/// /// Up nine stairs, one or two at a time.
/// struct Stairs;
///
/// impl SearchProblem for Stairs {
/// #     type State = u8;
/// #     type Action = u8;
/// #     type Cost = u32;
/// #     fn start(&self) -> u8 { 0 }
/// #     fn is_goal(&self, &at: &u8) -> bool { at == 9 }
/// #     fn successors(&self, &at: &u8, out: &mut impl statewalk::Successors<u8, u8, u32>) {
/// #         out.step_if(at < 9, 1, at + 1);
/// #         out.step_if(at < 8, 2, at + 2);
/// #     }
///     // ..the three required methods, and:
///     fn walker(&self, start: u8) -> Option<impl Walker<u8, u8, u32>> {
///         Some(Climber(start))
///     }
/// }
///
/// struct Climber(u8);
///
/// impl Walker<u8, u8, u32> for Climber {
///     fn can_revisit(&self) -> bool {
///         false
///     }
///
///     fn actions(&self, _last: Option<&u8>, out: &mut impl Actions<u8, u32>) {
///         (1..=2).filter(|up| self.0 + up <= 9).for_each(|up| out.step(up));
///     }
///
///     fn apply(&mut self, up: &u8) {
///         self.0 += up;
///     }
///
///     fn undo(&mut self, up: &u8) {
///         self.0 -= up;
///     }
///
///     fn is_goal(&self) -> bool {
///         self.0 == 9
///     }
///
///     fn state(&self) -> u8 {
///         self.0
///     }
/// }
///
/// assert_eq!(Search::new(&Stairs).count()?.count, 55);
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Walker<A, S, C: Cost> {
    /// Whether some series of actions returns to a state on its own path. If so, strategies that
    /// need loop-free paths check for it themselves.
    fn can_revisit(&self) -> bool;

    /// Hands `out` the actions from here, the most promising first. `last` is the action that led
    /// here; the action that takes it straight back may be left out, as may actions into dead ends.
    fn actions(&self, last: Option<&A>, out: &mut impl Actions<A, C>);

    /// Like [`actions`](Self::actions), without those that after `last` only repeat what other
    /// sequences do, such as a second turn of one face, or one order of two moves that commute.
    /// From any state, every other must still be reached at its least cost, and in as few steps.
    ///
    /// `IdaStar` uses it when it has no transposition table, with which it would be unsound.
    #[inline(always)]
    fn unrepeated_actions(&self, last: Option<&A>, out: &mut impl Actions<A, C>) {
        self.actions(last, out);
    }

    /// Takes an action that [`actions`](Self::actions) offered here.
    fn apply(&mut self, action: &A);

    /// Takes back `action`, the latest action applied.
    fn undo(&mut self, action: &A);

    /// Whether the current position is a goal.
    fn is_goal(&self) -> bool;

    /// The current position as a state.
    fn state(&self) -> S;

    /// The problem's heuristic after `action`, worked out without taking it. With the
    /// default, `None`, the search takes the action and asks the problem.
    fn estimate_after(&self, action: &A) -> Option<C> {
        let _ = action;
        None
    }

    /// Whether it is certain that no goal lies at or beyond the current position.
    fn is_dead_end(&self) -> bool {
        false
    }

    /// The memory that the walker owns outside itself, which counts toward the memory limit. It is
    /// asked once, at a start.
    fn owned_bytes(&self) -> usize {
        0
    }

    /// A copy, if the walker is only a few words. The search then works on copies and undoes
    /// nothing, which is about twice as fast.
    fn snapshot(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// Receives the actions of a [`Walker`]: for each an action `A` and a cost `C`.
pub trait Actions<A, C: Cost> {
    /// `action` is possible for `cost`, which must be zero or more.
    fn push(&mut self, action: A, cost: C);

    /// `action` is possible for a cost of one.
    #[inline(always)]
    fn step(&mut self, action: A) {
        self.push(action, C::ONE);
    }

    /// The actions cannot be given. The search ends with [`Error::Successors`].
    fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>);
}

impl<A, C: Cost, F: FnMut(A, C)> Actions<A, C> for Validating<F> {
    #[inline(always)]
    fn push(&mut self, action: A, cost: C) {
        if self.accepts(cost) {
            (self.visit)(action, cost);
        }
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.failed(error.into());
    }
}

/// Hands `out` the walker's actions, or if it `skips_repeats` only the unrepeated ones.
#[inline(always)]
pub(crate) fn list_actions<A, S, C: Cost>(
    walker: &impl Walker<A, S, C>,
    (last, skips_repeats): (Option<&A>, bool),
    out: &mut impl Actions<A, C>,
) {
    // With rewards, a step straight back may gain, so the walker must not leave it out.
    let last = last.filter(|_| !crate::cost::maximises::<C>());
    if skips_repeats { walker.unrepeated_actions(last, out) } else { walker.actions(last, out) }
}

#[inline(always)]
pub(crate) fn for_each_action<A, S, C: Cost>(
    walker: &impl Walker<A, S, C>,
    after: (Option<&A>, bool),
    visit: impl FnMut(A, C),
) -> Result<(), Error> {
    let mut out = Validating::new(visit);
    list_actions(walker, after, &mut out);
    out.finish()
}
