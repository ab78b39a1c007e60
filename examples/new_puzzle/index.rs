use statewalk::StateIndex;

use crate::rules::Stack;

/// Numbers the stacks of this height in dictionary order.
pub struct Rank(pub usize);

impl StateIndex<Stack> for Rank {
    fn size(&self) -> usize {
        (1..=self.0).product()
    }

    fn index_of(&self, stack: &Stack) -> usize {
        // A four-bit counter for each size: the number of smaller sizes not seen yet.
        let (mut rank, mut smaller) = (0, 0xfedc_ba98_7654_3210_u64);
        for (place, &size) in stack[..self.0].iter().enumerate() {
            rank = rank * (self.0 - place) + (smaller >> (4 * size) & 0xf) as usize;
            smaller -= 0x1111_1111_1111_1110 << (4 * size);
        }
        rank
    }
}
