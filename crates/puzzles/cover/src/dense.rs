//! A small problem, as a bit set of the options that are still possible.
//!
//! Each option has a mask of the options that it rules out, so choosing one takes a few word operations.
//! The options of each primary item are counted as they are ruled out. Every depth has its own copy of
//! the set and of the counts, so nothing is undone. The masks take quadratic memory, which is why large
//! problems go to `sparse.rs`.

use crate::matrix::Matrix;

const MAX_OPTIONS: usize = 1 << 13;
const MAX_PRIMARY: usize = 1 << 10;
/// The count of an item that is covered, or that only pads the last chunk.
const COVERED: i16 = i16::MAX;
/// The counts are copied and compared in chunks of this length, which become vector instructions.
const CHUNK: usize = 16;

#[derive(Debug)]
pub(crate) struct Masks {
    words: usize,
    /// For each option, those that share an item with it.
    conflicts: Vec<u64>,
    /// For each primary item, its options.
    holders: Vec<u64>,
    /// The primary items of each option, padded to `width` with an item that does not exist.
    primary_items: Vec<u16>,
    width: usize,
    first_counts: Vec<[i16; CHUNK]>,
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
        let mut primary_items = Vec::new();
        for option in 0..options {
            matrix.items_of(option).iter().for_each(|&item| of_item[item as usize].push(option));
            primary_items.extend(matrix.primary_items(option).iter().map(|&item| item as u16));
            primary_items.resize((option + 1) * width, primary as u16);
        }
        let (mut conflicts, mut holders) = (vec![0; options * words], Vec::new());
        let mut first_counts = vec![[COVERED; CHUNK]; primary / CHUNK + 1];
        for (item, options) in of_item.iter().enumerate() {
            let mut mask = vec![0_u64; words];
            options.iter().for_each(|option| mask[option / 64] |= 1 << (option % 64));
            for option in options {
                conflicts[option * words..]
                    .iter_mut()
                    .zip(&mask)
                    .for_each(|(word, bits)| *word |= bits);
            }
            if item < primary {
                first_counts.as_flattened_mut()[item] = options.len() as i16;
                holders.append(&mut mask);
            }
        }
        Some(Self { words, conflicts, holders, primary_items, width, first_counts })
    }
}

pub(crate) struct Dense<'m> {
    masks: &'m Masks,
    /// One set and one row of counts for each depth so far.
    possible: Vec<u64>,
    counts: Vec<[i16; CHUNK]>,
    /// The least count at each depth.
    fewest: Vec<i16>,
}

impl<'m> Dense<'m> {
    pub fn new(masks: &'m Masks, options: usize) -> Self {
        let word =
            |word: usize| u64::MAX.unbounded_shr((64 * (word + 1)).saturating_sub(options) as u32);
        let (possible, counts) = ((0..masks.words).map(word).collect(), masks.first_counts.clone());
        Self { masks, possible, fewest: vec![least(&counts)], counts }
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
        for word in 0..words {
            possible[word] = before[word] & !conflicts[word];
            for ruled_out in members(word, before[word] & conflicts[word]) {
                items_of(ruled_out).iter().for_each(|&item| flat[usize::from(item)] -= 1);
            }
        }
        items_of(option).iter().for_each(|&item| flat[usize::from(item)] = COVERED);
        flat[masks.holders.len() / words] = COVERED;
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
        let found = counts.iter().enumerate().find_map(|(chunk, counts)| {
            let is_fewest = u128::from_le_bytes(counts.map(|count| u8::from(count == fewest)));
            (is_fewest != 0).then(|| chunk * CHUNK + is_fewest.trailing_zeros() as usize / 8)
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
fn least(counts: &[[i16; CHUNK]]) -> i16 {
    let lower = |least: [i16; CHUNK], chunk: &[i16; CHUNK]| {
        std::array::from_fn(|at| least[at].min(chunk[at]))
    };
    counts.iter().fold([COVERED; CHUNK], lower).into_iter().fold(COVERED, i16::min)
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
