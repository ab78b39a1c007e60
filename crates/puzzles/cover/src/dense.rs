//! A small problem, as a bit set of the options that are still possible.
//!
//! Each option has a mask of the options that it rules out, so choosing one takes a few word operations.
//! The options of each primary item are counted as they are ruled out. Every depth has its own copy of
//! the set and of the counts, so nothing is undone. The masks take quadratic memory, which is why large
//! problems go to `sparse.rs`.

use std::hint::select_unpredictable;

use wide::i16x16;

use crate::matrix::Matrix;

const MAX_OPTIONS: usize = 1 << 13;
const MAX_PRIMARY: usize = 1 << 10;
/// The count of an item that is covered, or that only pads the last chunk.
const COVERED: i16 = i16::MAX;
/// The counts are copied and compared in chunks of this length, which become vector instructions.
const CHUNK: usize = 16;
type Chunk = [i16; CHUNK];

/// Here the primary items are numbered in the order of `by_conflicts`.
#[derive(Debug)]
pub(crate) struct Masks {
    words: usize,
    primary: usize,
    /// For each option, those that share an item with it.
    conflicts: Vec<u64>,
    /// For each primary item, its options.
    holders: Vec<u64>,
    /// The primary items of each option, padded to `width` with an item that does not exist.
    primary_items: Vec<u16>,
    width: usize,
    first_counts: Vec<Chunk>,
}

impl Masks {
    /// `None` if the problem is too large for them.
    pub fn new(matrix: &Matrix) -> Option<Self> {
        let (options, primary, width) = (matrix.options(), matrix.primary, matrix.widest);
        // One wide option among narrow ones would make the padding most of the work.
        if options > MAX_OPTIONS
            || primary > MAX_PRIMARY
            || options * width > 4 * matrix.entries.len()
        {
            return None;
        }
        let (words, mut of_item) = (options.div_ceil(64).max(1), vec![Vec::new(); matrix.items]);
        for option in 0..options {
            matrix.items_of(option).iter().for_each(|&item| of_item[item as usize].push(option));
        }
        let mask_of = |options: &[usize]| {
            let mut mask = vec![0_u64; words];
            options.iter().for_each(|option| mask[option / 64] |= 1 << (option % 64));
            mask
        };
        let mut conflicts = vec![0; options * words];
        for options in &of_item {
            let mask = mask_of(options);
            for option in options {
                conflicts[option * words..]
                    .iter_mut()
                    .zip(&mask)
                    .for_each(|(word, bits)| *word |= bits);
            }
        }
        let order = by_conflicts(&of_item[..primary], &conflicts, words);
        let (mut places, mut holders) = (vec![0; primary], Vec::new());
        let mut first_counts = vec![[COVERED; CHUNK]; primary / CHUNK + 1];
        for (place, &item) in order.iter().enumerate() {
            places[item] = place as u16;
            first_counts.as_flattened_mut()[place] = of_item[item].len() as i16;
            holders.append(&mut mask_of(&of_item[item]));
        }
        let mut primary_items = Vec::new();
        for option in 0..options {
            primary_items
                .extend(matrix.primary_items(option).iter().map(|&item| places[item as usize]));
            primary_items.resize((option + 1) * width, primary as u16);
        }
        Some(Self { words, primary, conflicts, holders, primary_items, width, first_counts })
    }
}

/// The items, first those whose options rule out the most others. Of items that have equally few
/// options, those leave the smallest tree. For the queens, they are the middle rows.
fn by_conflicts(of_item: &[Vec<usize>], conflicts: &[u64], words: usize) -> Vec<usize> {
    let counts = Vec::from_iter(
        conflicts
            .chunks(words)
            .map(|mask| mask.iter().map(|word| word.count_ones() as usize).sum::<usize>()),
    );
    let mean = |options: &[usize]| {
        1024 * options.iter().map(|&option| counts[option]).sum::<usize>() / options.len().max(1)
    };
    let mut order = Vec::from_iter(0..of_item.len());
    order.sort_by_cached_key(|&item| std::cmp::Reverse(mean(&of_item[item])));
    order
}

pub(crate) struct Dense<'m> {
    masks: &'m Masks,
    /// One set and one row of counts for each depth so far.
    possible: Vec<u64>,
    counts: Vec<Chunk>,
    /// The least count at each depth.
    fewest: Vec<i16>,
    /// The words of the set in which a choice rules options out, each with its first option.
    ruled_out: Vec<(u64, usize)>,
}

impl<'m> Dense<'m> {
    pub fn new(masks: &'m Masks, options: usize) -> Self {
        let word =
            |word: usize| u64::MAX.unbounded_shr((64 * (word + 1)).saturating_sub(options) as u32);
        let (possible, counts) = ((0..masks.words).map(word).collect(), masks.first_counts.clone());
        Self {
            masks,
            possible,
            fewest: vec![least(&counts)],
            counts,
            ruled_out: vec![(0, 0); masks.words + 1],
        }
    }

    pub fn bytes(&self, depth: usize) -> usize {
        (depth + 1)
            * (self.masks.words * size_of::<u64>() + size_of_val(&self.masks.first_counts[..]))
    }

    #[inline]
    pub fn choose(&mut self, option: usize) {
        match self.masks.width {
            2 => self.choose_of_width(option, 2),
            3 => self.choose_of_width(option, 3),
            4 => self.choose_of_width(option, 4),
            6 => self.choose_of_width(option, 6),
            width => self.choose_of_width(option, width),
        }
    }

    /// With a constant `width`, the innermost loop is unrolled.
    #[inline(always)]
    fn choose_of_width(&mut self, option: usize, width: usize) {
        let (masks, depth) = (self.masks, self.fewest.len());
        let (words, chunks) = (masks.words, masks.first_counts.len());
        if self.possible.len() == depth * words {
            self.possible.resize((depth + 1) * words, 0);
            self.counts.resize((depth + 1) * chunks, [0; CHUNK]);
        }
        let (before, possible) =
            self.possible[(depth - 1) * words..][..2 * words].split_at_mut(words);
        let (earlier, counts) =
            self.counts[(depth - 1) * chunks..][..2 * chunks].split_at_mut(chunks);
        counts.copy_from_slice(earlier);
        let items_of = |option: usize| &masks.primary_items[option * width..][..width];
        let (flat, conflicts) =
            (counts.as_flattened_mut(), &masks.conflicts[option * words..][..words]);
        let (ruled_out, mut len) = (&mut self.ruled_out[..=words], 0);
        for word in 0..words {
            possible[word] = before[word] & !conflicts[word];
            ruled_out[len] = (before[word] & conflicts[word], 64 * word);
            len += usize::from(ruled_out[len].0 != 0);
        }
        // One loop over all words, since the end of each word's own loop could not be predicted.
        let (mut at, mut bits) = (0, ruled_out[0].0);
        while at < len {
            let lowest = ruled_out[at].1 + bits.trailing_zeros() as usize;
            items_of(lowest).iter().for_each(|&item| flat[usize::from(item)] -= 1);
            let (rest, following) = (bits & (bits - 1), ruled_out[at + 1].0);
            at += usize::from(rest == 0);
            bits = select_unpredictable(rest == 0, following, rest);
        }
        items_of(option).iter().for_each(|&item| flat[usize::from(item)] = COVERED);
        flat[masks.primary] = COVERED;
        self.fewest.push(least(counts));
    }

    #[inline]
    pub fn undo(&mut self) {
        self.fewest.pop();
    }

    /// Whether some item has no option left.
    #[inline]
    pub fn is_stuck(&self) -> bool {
        self.fewest.last() == Some(&0)
    }

    /// Visits the options of the first item that has the fewest.
    #[inline]
    pub fn branch(&self, mut visit: impl FnMut(usize)) {
        let (words, chunks) = (self.masks.words, self.masks.first_counts.len());
        let depth = self.fewest.len() - 1;
        let (fewest, counts) = (self.fewest[depth], &self.counts[depth * chunks..][..chunks]);
        let found = counts.iter().enumerate().find_map(|(chunk, &counts)| {
            let is_fewest = i16x16::from(counts).simd_eq(i16x16::splat(fewest)).to_bitmask();
            (is_fewest != 0).then(|| chunk * CHUNK + is_fewest.trailing_zeros() as usize)
        });
        let Some(item) = found.filter(|_| fewest != COVERED) else { return };
        let sets =
            self.possible[depth * words..].iter().zip(&self.masks.holders[item * words..][..words]);
        for (word, (possible, holders)) in sets.enumerate() {
            members(word, possible & holders).for_each(&mut visit);
        }
    }
}

#[inline(always)]
fn least(counts: &[Chunk]) -> i16 {
    counts.iter().fold(i16x16::splat(COVERED), |least, &chunk| least.min(chunk.into())).reduce_min()
}

/// The options that have their `bits` in this `word` of a set.
#[inline(always)]
fn members(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
