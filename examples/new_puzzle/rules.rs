use statewalk::{SearchProblem, StateIndex, Successors, Walker};

use crate::index::Rank;
use crate::walker::Flipper;

/// The sizes from the top down, counted from 0. Each unused entry holds its own index.
pub type Stack = [u8; 32];

pub struct Pancakes {
    pub start: Stack,
    pub height: usize,
}

impl Pancakes {
    /// `None` unless `sizes` has each of 1 to n once, for n below 32.
    pub fn new(sizes: &[u8]) -> Option<Self> {
        let mut start: Stack = std::array::from_fn(|place| place as u8);
        let is_complete =
            sizes.len() < 32 && (1..=sizes.len() as u8).all(|size| sizes.contains(&size));
        start.iter_mut().zip(sizes).for_each(|(place, size)| *place = size.wrapping_sub(1));
        is_complete.then_some(Self { start, height: sizes.len() })
    }
}

impl SearchProblem for Pancakes {
    type State = Stack;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Stack {
        self.start
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        stack.is_sorted()
    }

    fn successors(&self, stack: &Stack, out: &mut impl Successors<usize, Stack, u32>) {
        for flipped in 2..=self.height {
            let mut next = *stack;
            next[..flipped].reverse();
            out.step(flipped, next);
        }
    }

    fn heuristic(&self, stack: &Stack) -> u32 {
        stack.windows(2).map(|pair| gap(pair[0], pair[1])).sum()
    }

    fn index(&self) -> Option<impl StateIndex<Stack>> {
        (self.height <= 12).then_some(Rank(self.height))
    }

    fn walker(&self, stack: Stack) -> Option<impl Walker<usize, Stack, u32>> {
        Some(Flipper { stack, height: self.height, gaps: self.heuristic(&stack) })
    }
}

/// One if two adjacent pancakes are not consecutive in size, and zero otherwise.
pub fn gap(upper: u8, lower: u8) -> u32 {
    u32::from(upper.abs_diff(lower) > 1)
}
