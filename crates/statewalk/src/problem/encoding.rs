//! States as bytes.

use super::{SearchProblem, start_states};

/// States as bytes of one width, returned by [`SearchProblem::encoding`]. It lets a search keep
/// them on disk or send them to other machines. Equal states must give equal bytes.
///
/// ```
/// use statewalk::{Encoding, Search, SearchProblem};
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
///     fn encoding(&self) -> Option<impl Encoding<u8>> {
///         Some(self)
///     }
/// }
///
/// impl Encoding<u8> for Stairs {
///     fn width(&self) -> usize {
///         1
///     }
///
///     fn encode(&self, &at: &u8, bytes: &mut [u8]) {
///         bytes[0] = at;
///     }
///
///     fn decode(&self, bytes: &[u8]) -> u8 {
///         bytes[0]
///     }
///
///     fn rules(&self) -> Vec<u8> {
///         b"nine stairs".into()
///     }
/// }
///
/// assert!(Search::new(&Stairs).check()?.passed());
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Encoding<S> {
    /// How many bytes a state takes; at least one.
    fn width(&self) -> usize;

    /// Writes `state` into `bytes`, which are [`width`](Self::width) zeros.
    fn encode(&self, state: &S, bytes: &mut [u8]);

    /// The state that was written as `bytes`.
    fn decode(&self, bytes: &[u8]) -> S;

    /// All that decides the successors, the dead ends and the symmetries, such as the puzzle's name
    /// and its board. With the starts, it tells this problem's files and processes from another's.
    fn rules(&self) -> Vec<u8>;

    /// Whether the [`rules`](Self::rules) do decide the dead ends and the symmetries. They cannot
    /// where those come from a closure, as in [`SearchProblem::with_dead_ends`]. If not, a search on
    /// disk neither reuses nor keeps the layers that it has pruned.
    fn rules_cover_pruning(&self) -> bool {
        true
    }
}

impl<S, E: Encoding<S>> Encoding<S> for &E {
    #[inline]
    fn width(&self) -> usize {
        E::width(self)
    }

    #[inline]
    fn encode(&self, state: &S, bytes: &mut [u8]) {
        E::encode(self, state, bytes);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> S {
        E::decode(self, bytes)
    }

    fn rules(&self) -> Vec<u8> {
        E::rules(self)
    }

    fn rules_cover_pruning(&self) -> bool {
        E::rules_cover_pruning(self)
    }
}

/// A number that tells this problem's space from another's, and is the same in every release and on
/// every machine: the FNV-1a hash of its encoding's width, its rules and its starts.
///
/// # Errors
/// [`Error::Needs`](crate::Error::Needs) if the problem has no encoding.
pub fn space_identity<P: SearchProblem>(problem: &P) -> Result<u64, crate::Error> {
    let missing = || crate::Error::Needs("states as bytes (SearchProblem::encoding)".to_owned());
    let encoding =
        problem.encoding().filter(|encoding| encoding.width() > 0).ok_or_else(missing)?;
    let mut bytes = [&(encoding.width() as u64).to_le_bytes()[..], &encoding.rules()].concat();
    for start in start_states(problem) {
        let at = bytes.len();
        bytes.resize(at + encoding.width(), 0);
        encoding.encode(&start, &mut bytes[at..]);
    }
    Ok(bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    }))
}
