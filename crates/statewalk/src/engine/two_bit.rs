//! Two-bit breadth-first search (Korf, 2008), for an index that can be inverted.
//!
//! No state is stored. Each number of the index has two bits: 00 until its state is found, 01 or 10
//! by the parity of its depth while it is open, and 11 once it is expanded. A layer is expanded by
//! scanning for its pattern and turning each number back into a state. Bits are only ever set, so
//! threads need no lock.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::hints::prefetch;
use crate::limits::{Meter, Tracker};
use crate::problem::all_starts;
use crate::problem::number_of;
use crate::storage::set_bits;
use crate::{Error, Halt, Limits, SearchProblem, StateIndex, Stop, for_each_successor};

const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// The words in a block. One bit says whether a block holds states of a layer, so that a thin layer
/// skips the rest of the table.
const BLOCK_WORDS: usize = 16;
/// Without a memory limit, a larger table is not tried.
const MAX_BYTES: u64 = 4 << 30;
/// The number of successors that are marked together, once their words have loaded.
const BATCH: usize = 64;

pub(crate) struct TwoBits {
    words: Vec<AtomicU64>,
    /// For each parity, one bit for each block.
    blocks: [Vec<AtomicU64>; 2],
    /// The next word of `blocks` that no thread has taken.
    next: AtomicUsize,
    /// That of the layer being found. The layer being expanded has the other.
    parity: usize,
}

/// Whether the problem has an invertible index whose table fits the limits.
pub(crate) fn suits<P: SearchProblem>(problem: &P, limits: &Limits) -> bool {
    problem.index().is_some_and(|index| {
        let (start, budget) =
            (problem.start(), limits.memory.map_or(MAX_BYTES, |limit| limit as u64 / 10 * 9));
        index.size() as u64 / 4 < budget && index.state_at(index.index_of(&start)) == Some(start)
    })
}

/// Adds the size of each whole layer to `layers`. `sweep` expands a layer, on one thread or many,
/// and returns the size of the next.
pub(crate) fn explore<P: SearchProblem, S>(
    problem: &P,
    tracker: &mut Tracker<'_, S>,
    layers: &mut Vec<u64>,
    mut sweep: impl FnMut(&TwoBits, u64, &mut Tracker<'_, S>) -> Result<u64, Halt>,
) -> Result<(), Halt> {
    let Some(index) = problem.index() else { return Ok(()) };
    let mut table = TwoBits::new(index.size(), &mut tracker.meter)?;
    let mut starts =
        all_starts(problem).map(|start| number_of(&index, &start)).collect::<Result<_, _>>()?;
    let (mut size, mut stored) = (table.mark::<false>(&mut starts), 0);
    tracker.meter.generated += size;
    while size > 0 {
        stored += size as usize;
        tracker.meter.note_stored(stored);
        tracker.meter.memory.reserve(layers, 1)?;
        layers.push(size);
        if tracker.meter.limits.depth == Some(layers.len() - 1) {
            return Err(Stop::DepthLimit(layers.len() - 1).into());
        }
        table.parity = 1 - table.parity;
        *table.next.get_mut() = 0;
        size = sweep(&table, size, tracker)?;
    }
    Ok(())
}

/// Sets `bits`, and returns the word as it was. Only a `SHARED` word needs an atomic operation.
#[inline]
fn set<const SHARED: bool>(word: &AtomicU64, bits: u64) -> u64 {
    if SHARED {
        return word.fetch_or(bits, Relaxed);
    }
    let before = word.load(Relaxed);
    word.store(before | bits, Relaxed);
    before
}

impl TwoBits {
    fn new(size: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let summary = size.div_ceil(32 * BLOCK_WORDS * 64);
        let words = meter.memory.zeroed(size.div_ceil(32).next_multiple_of(BLOCK_WORDS))?;
        Ok(Self {
            words,
            blocks: [meter.memory.zeroed(summary)?, meter.memory.zeroed(summary)?],
            next: 0.into(),
            parity: 0,
        })
    }

    /// Puts the new ones of `numbers` into the next layer, and counts them.
    #[inline]
    fn mark<const SHARED: bool>(&self, numbers: &mut Vec<usize>) -> u64 {
        let mut new = 0;
        for number in numbers.drain(..) {
            let (word, shift) = (&self.words[number / 32], number % 32 * 2);
            if word.load(Relaxed) >> shift & 3 == 0 {
                new += u64::from(set::<SHARED>(word, 1 << self.parity << shift) >> shift & 3 == 0);
                let block = number / 32 / BLOCK_WORDS;
                let (blocks, bit) = (&self.blocks[self.parity][block / 64], 1 << (block % 64));
                if blocks.load(Relaxed) & bit == 0 {
                    set::<SHARED>(blocks, bit);
                }
            }
        }
        new
    }

    /// Expands parts of the layer until none is left, and counts the new states. `account` is
    /// called with each state before it is expanded, and with the number generated since its last
    /// call. `inspect` is shown the cost of each step.
    pub fn sweep<P: SearchProblem, const SHARED: bool>(
        &self,
        problem: &P,
        inspect: impl Fn(P::Cost),
        mut account: impl FnMut(Option<&P::State>, u64) -> Result<(), Stop>,
    ) -> Result<u64, Halt> {
        let Some(index) = problem.index() else { return Ok(0) };
        let (mut found, mut new, mut generated) = (Vec::with_capacity(2 * BATCH), 0, 0);
        let parts = std::iter::repeat_with(|| self.next.fetch_add(1, Relaxed));
        for (part, blocks) in
            parts.map_while(|part| Some((part, self.blocks[1 - self.parity].get(part)?)))
        {
            let blocks = if blocks.load(Relaxed) == 0 { 0 } else { blocks.swap(0, Relaxed) };
            for at in set_bits(blocks)
                .flat_map(|block| ((part * 64 + block) * BLOCK_WORDS..).take(BLOCK_WORDS))
            {
                let word = self.words[at].load(Relaxed);
                let waiting = word >> (1 - self.parity) & !(word >> self.parity) & LOW_BITS;
                if waiting != 0 {
                    set::<SHARED>(&self.words[at], waiting * 3);
                }
                for number in set_bits(waiting).map(|bit| at * 32 + bit / 2) {
                    let state = index.state_at(number).ok_or_else(|| {
                        Error::InvalidProblem(format!("state_at gives no state for {number}"))
                    })?;
                    account(Some(&state), std::mem::take(&mut generated))?;
                    let mut fault = Ok(());
                    for_each_successor(
                        problem,
                        &state,
                        #[inline(always)]
                        |_, next, cost| {
                            inspect(cost);
                            match number_of(&index, &next) {
                                Ok(number) => found.push(number),
                                Err(error) => {
                                    fault = Err(error);
                                    return;
                                }
                            }
                            prefetch(&self.words, found[found.len() - 1] / 32);
                            generated += 1;
                            if found.len() >= BATCH {
                                new += self.mark::<SHARED>(&mut found);
                            }
                        },
                    )?;
                    fault?;
                }
            }
        }
        account(None, generated)?;
        Ok(new + self.mark::<SHARED>(&mut found))
    }
}
