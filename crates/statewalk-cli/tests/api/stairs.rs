//! A problem and a cost with every optional method.

use statewalk::*;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Toll(pub u32);

impl Cost for Toll {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
    fn scaled(self, factor: f64) -> Option<Self> {
        self.0.scaled(factor).map(Self)
    }
    fn to_key(self) -> Option<u64> {
        self.0.to_key()
    }
    fn is_clearly_below(self, other: Self, _additions: usize) -> bool {
        self < other
    }
}

/// Up four stairs, one or two at a time, with every optional method.
#[derive(Clone, Copy)]
pub struct Stairs(pub u8);

impl SearchProblem for Stairs {
    type State = u8;
    type Action = u8;
    type Cost = Toll;

    fn start(&self) -> u8 {
        0
    }
    fn is_goal(&self, &at: &u8) -> bool {
        at == 4
    }
    fn successors(&self, &at: &u8, out: &mut impl Successors<u8, u8, Toll>) {
        match at {
            0 => [1, 2].into_iter().for_each(|up| out.push(up, up, Toll(1))),
            3 => out.step(1, 4),
            5.. => out.fail("past the top"),
            _ => {
                out.step_if(at < 4, 1, at + 1);
                out.push_if(at < 3, 2, at + 2, Toll(1));
            }
        }
    }
    fn heuristic(&self, &at: &u8) -> Toll {
        Toll(u32::from(4 - at).div_ceil(2))
    }
    fn is_dead_end(&self, _: &u8) -> bool {
        false
    }
    fn further_starts(&self) -> Vec<u8> {
        Vec::new()
    }
    fn known_unsolvable(&self) -> Option<String> {
        None
    }
    fn index(&self) -> Option<impl StateIndex<u8>> {
        Some(self)
    }
    fn walker(&self, start: u8) -> Option<impl Walker<u8, u8, Toll>> {
        Some(Stairs(start))
    }
    fn backward(&self) -> Option<impl Backward<u8, Toll>> {
        Some(self)
    }
    fn encoding(&self) -> Option<impl Encoding<u8>> {
        Some(self)
    }
    fn canonical(&self, _: &u8) -> Option<u8> {
        None
    }
    fn heap_bytes(&self, _: &u8) -> usize {
        0
    }
}

impl StateIndex<u8> for Stairs {
    fn size(&self) -> usize {
        5
    }
    fn index_of(&self, &at: &u8) -> usize {
        at.into()
    }
    fn state_at(&self, index: usize) -> Option<u8> {
        index.try_into().ok()
    }
}

impl Walker<u8, u8, Toll> for Stairs {
    fn can_revisit(&self) -> bool {
        false
    }
    fn actions(&self, _last: Option<&u8>, out: &mut impl Actions<u8, Toll>) {
        match self.0 {
            ..3 => [1, 2].into_iter().for_each(|up| out.push(up, Toll(1))),
            3 => out.step(1),
            4 => {}
            _ => out.fail("past the top"),
        }
    }
    fn apply(&mut self, up: &u8) {
        self.0 += up;
    }
    fn undo(&mut self, up: &u8) {
        self.0 -= up;
    }
    fn is_goal(&self) -> bool {
        self.0 == 4
    }
    fn state(&self) -> u8 {
        self.0
    }
    fn estimate_after(&self, up: &u8) -> Option<Toll> {
        Some(self.heuristic(&(self.0 + up)))
    }
    fn is_dead_end(&self) -> bool {
        false
    }
    fn snapshot(&self) -> Option<Self> {
        Some(*self)
    }
}

impl Backward<u8, Toll> for Stairs {
    fn goals(&self) -> Vec<u8> {
        vec![4]
    }
    fn predecessors(&self, &at: &u8, out: &mut impl Successors<(), u8, Toll>) {
        (at.saturating_sub(2)..at).for_each(|below| out.step((), below));
    }
}

impl Encoding<u8> for Stairs {
    fn width(&self) -> usize {
        1
    }
    fn encode(&self, &at: &u8, bytes: &mut [u8]) {
        bytes[0] = at;
    }
    fn decode(&self, bytes: &[u8]) -> u8 {
        bytes[0]
    }
    fn rules(&self) -> Vec<u8> {
        b"stairs".into()
    }
}
