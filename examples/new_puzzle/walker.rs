use statewalk::{Actions, Walker};

use crate::rules::{Stack, gap};

pub struct Flipper {
    pub stack: Stack,
    pub height: usize,
    pub gaps: u32,
}

impl Flipper {
    /// A flip changes only the pair on either side of the spatula.
    fn gaps_after(&self, flipped: usize) -> u32 {
        let below = self.stack[flipped];
        self.gaps + gap(self.stack[0], below) - gap(self.stack[flipped - 1], below)
    }
}

impl Walker<usize, Stack, u32> for Flipper {
    fn can_revisit(&self) -> bool {
        true
    }

    fn actions(&self, last: Option<&usize>, out: &mut impl Actions<usize, u32>) {
        (2..=self.height)
            .filter(|flipped| Some(flipped) != last)
            .for_each(|flipped| out.step(flipped));
    }

    fn apply(&mut self, &flipped: &usize) {
        self.gaps = self.gaps_after(flipped);
        self.stack[..flipped].reverse();
    }

    fn undo(&mut self, flipped: &usize) {
        self.apply(flipped);
    }

    fn is_goal(&self) -> bool {
        self.gaps == 0
    }

    fn state(&self) -> Stack {
        self.stack
    }

    fn estimate_after(&self, &flipped: &usize) -> Option<u32> {
        Some(self.gaps_after(flipped))
    }
}
