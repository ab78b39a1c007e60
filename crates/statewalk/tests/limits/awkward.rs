//! Trees without end that make limits hard to keep, and that count the work asked of them.

use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use statewalk::{
    Actions, Backward, CancelToken, Encoding, Reward, SearchProblem, StateIndex, Successors, Walker,
};

/// The number of expansions before `TurnsSlow` becomes slow.
pub const QUICK_CALLS: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Slow,
    TurnsSlow,
    /// A million successors, or as many as `width` says.
    Wide,
    /// Each step makes a state four times as large, up to 256 KiB.
    Growing,
}

/// What a state owns.
pub trait Load: Clone + Eq + Hash + Send + Sync + 'static {
    fn at(depth: u32) -> Self;
}

impl Load for () {
    fn at(_: u32) {}
}

impl Load for Vec<u8> {
    fn at(depth: u32) -> Self {
        vec![0; 1 << (2 * depth.min(9))]
    }
}

/// A name, a depth and a load. The goal lies in another tree than the start.
type State<L> = (u32, u32, L);
const GOAL: u32 = u32::MAX;

pub struct Awkward<L> {
    pub kind: Kind,
    pub width: u32,
    /// Whether it offers a walker and an index, which bring in other loops.
    pub is_equipped: bool,
    pub has_backward: bool,
    /// How often successors, predecessors or actions were asked for.
    pub calls: AtomicU64,
    /// How many of those calls began after the token was cancelled or the time was up.
    pub late_calls: AtomicU64,
    pub deepest: AtomicU64,
    pub token: CancelToken,
    /// The call that cancels the token.
    pub cancelling_call: Option<u64>,
    pub time_limit: Option<Duration>,
    /// The search's own clock started earlier, so a call that is late by this one is surely late.
    first_call: OnceLock<Instant>,
    load: PhantomData<L>,
}

impl<L: Load> Awkward<L> {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            width: if kind == Kind::Wide { 1_000_000 } else { 3 },
            is_equipped: false,
            has_backward: true,
            calls: 0.into(),
            late_calls: 0.into(),
            deepest: 0.into(),
            token: CancelToken::new(),
            cancelling_call: None,
            time_limit: None,
            first_call: OnceLock::new(),
            load: PhantomData,
        }
    }

    /// The names of a state's children, which lie on the same side of 2³¹ as it does.
    fn children(&self, name: u32, depth: u32) -> impl Iterator<Item = u32> {
        let (call, first) =
            (self.calls.fetch_add(1, SeqCst), self.first_call.get_or_init(Instant::now));
        if self.token.is_cancelled() || self.time_limit.is_some_and(|limit| first.elapsed() > limit)
        {
            assert!(self.late_calls.fetch_add(1, SeqCst) < 300, "the search does not stop");
        }
        if self.cancelling_call == Some(call) {
            self.token.cancel();
        }
        self.deepest.fetch_max(depth.into(), SeqCst);
        if self.kind == Kind::Slow || self.kind == Kind::TurnsSlow && call >= QUICK_CALLS {
            std::thread::sleep(Duration::from_micros(500));
        }
        let scramble = move |child| name.wrapping_mul(747_796_405).wrapping_add(child) % (1 << 26);
        (1..=self.width).map(move |child| name & 1 << 31 | scramble(child))
    }
}

impl<L: Load> SearchProblem for Awkward<L> {
    type State = State<L>;
    type Action = u32;
    type Cost = u32;

    fn start(&self) -> State<L> {
        (0, 0, L::at(0))
    }
    fn is_goal(&self, state: &State<L>) -> bool {
        state.0 == GOAL
    }
    fn successors(
        &self,
        &(name, depth, _): &State<L>,
        out: &mut impl Successors<u32, State<L>, u32>,
    ) {
        // Equipped states forget their depth, so that a name is enough for an index.
        let below = if self.is_equipped { 0 } else { depth + 1 };
        self.children(name, depth).for_each(|child| out.step(child, (child, below, L::at(below))));
    }
    fn backward(&self) -> Option<impl Backward<State<L>, u32>> {
        (self.has_backward && !self.is_equipped).then_some(self)
    }
    fn encoding(&self) -> Option<impl Encoding<State<L>>> {
        Some(self)
    }
    fn index(&self) -> Option<impl StateIndex<State<L>>> {
        self.is_equipped.then_some(self)
    }
    fn walker(&self, start: State<L>) -> Option<impl Walker<u32, State<L>, u32>> {
        self.is_equipped.then_some(Descender(self, start.0, 0))
    }
}

impl<L: Load> Backward<State<L>, u32> for Awkward<L> {
    fn goals(&self) -> Vec<State<L>> {
        vec![(GOAL, 0, L::at(0))]
    }
    fn predecessors(
        &self,
        &(name, depth, _): &State<L>,
        out: &mut impl Successors<(), State<L>, u32>,
    ) {
        self.children(name, depth)
            .for_each(|child| out.step((), (child, depth + 1, L::at(depth + 1))));
    }
}

impl<L: Load> Encoding<State<L>> for Awkward<L> {
    fn width(&self) -> usize {
        8
    }
    fn encode(&self, state: &State<L>, bytes: &mut [u8]) {
        bytes.copy_from_slice(&(u64::from(state.0) << 32 | u64::from(state.1)).to_be_bytes());
    }
    fn decode(&self, bytes: &[u8]) -> State<L> {
        let word = u64::from_be_bytes(bytes.try_into().unwrap());
        ((word >> 32) as u32, word as u32, L::at(word as u32))
    }
    fn rules(&self) -> Vec<u8> {
        Vec::new()
    }
}

impl<L: Load> StateIndex<State<L>> for Awkward<L> {
    fn size(&self) -> usize {
        1 << 26
    }
    fn index_of(&self, state: &State<L>) -> usize {
        state.0 as usize
    }
    fn state_at(&self, index: usize) -> Option<State<L>> {
        Some((index as u32, 0, L::at(0)))
    }
}

/// A name and a depth. An action is the bits of the name that change.
struct Descender<'a, L>(&'a Awkward<L>, u32, u32);

impl<L: Load> Walker<u32, State<L>, u32> for Descender<'_, L> {
    fn can_revisit(&self) -> bool {
        false
    }
    fn actions(&self, _: Option<&u32>, out: &mut impl Actions<u32, u32>) {
        self.0.children(self.1, self.2).for_each(|child| out.step(child ^ self.1));
    }
    fn apply(&mut self, change: &u32) {
        (self.1, self.2) = (self.1 ^ change, self.2 + 1);
    }
    fn undo(&mut self, change: &u32) {
        (self.1, self.2) = (self.1 ^ change, self.2 - 1);
    }
    fn is_goal(&self) -> bool {
        false
    }
    fn state(&self) -> State<L> {
        (self.1, 0, L::at(0))
    }
    fn snapshot(&self) -> Option<Self> {
        Some(Self(self.0, self.1, self.2))
    }
}

/// The same tree, in which each step gains one.
pub struct Rewarding<'a, L>(pub &'a Awkward<L>);

impl<L: Load> SearchProblem for Rewarding<'_, L> {
    type State = State<L>;
    type Action = u32;
    type Cost = Reward<u32>;

    fn start(&self) -> State<L> {
        self.0.start()
    }
    fn is_goal(&self, _: &State<L>) -> bool {
        false
    }
    fn successors(&self, state: &State<L>, out: &mut impl Successors<u32, State<L>, Reward<u32>>) {
        let (name, depth) = (state.0, state.1 + 1);
        self.0
            .children(name, depth - 1)
            .for_each(|child| out.step(child, (child, depth, L::at(depth))));
    }
}
