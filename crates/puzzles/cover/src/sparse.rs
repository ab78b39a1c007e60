//! A large problem, as a sparse set of options for each item ("dancing cells": Knuth, 2023).
//!
//! An option leaves a set by changing places with the set's last member. It is then still behind the
//! end, so undoing that only makes the set longer again. The memory is linear in the problem's size.

use crate::matrix::Matrix;

/// The bit of an item's size that says that it is covered.
const COVERED: u32 = 1 << 30;
/// The sizes are compared in chunks of this length, which become vector instructions.
const CHUNK: usize = 32;

#[derive(Clone, Copy, Default)]
struct Member {
    entry: u32,
    option: u32,
}

/// What is restored when a choice is undone.
#[derive(Clone, Copy)]
struct Level {
    trail: usize,
    /// The number of primary items that are neither covered nor have an option.
    empty: usize,
    first_uncovered: usize,
}

pub(crate) struct Sparse<'m> {
    matrix: &'m Matrix,
    /// The sets of one item after another, and where each begins.
    sets: Vec<Member>,
    firsts: Vec<u32>,
    sizes: Vec<u32>,
    /// For each of the matrix's entries, its place in `sets`.
    places: Vec<u32>,
    /// The items whose sets have lost a member, in order.
    trail: Vec<u32>,
    current: Level,
    earlier: Vec<Level>,
}

impl<'m> Sparse<'m> {
    pub fn new(matrix: &'m Matrix) -> Self {
        let mut sizes = vec![0; matrix.items];
        matrix.entries.iter().for_each(|&item| sizes[item as usize] += 1);
        let mut end = 0;
        let mut firsts = Vec::from_iter(sizes.iter().map(|size| {
            end += size;
            end
        }));
        let (mut sets, mut places) = (vec![Member::default(); end as usize], vec![0; end as usize]);
        for option in 0..matrix.options() {
            for entry in matrix.span(option) {
                let first = &mut firsts[matrix.entries[entry] as usize];
                *first -= 1;
                sets[*first as usize] = Member { entry: entry as u32, option: option as u32 };
                places[entry] = *first;
            }
        }
        let empty = sizes[..matrix.primary].iter().filter(|&&size| size == 0).count();
        let current = Level { trail: 0, empty, first_uncovered: 0 };
        Self {
            matrix,
            sets,
            firsts,
            sizes,
            places,
            trail: Vec::new(),
            current,
            earlier: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.sets.len() * size_of::<(Member, [u32; 2])>()
            + self.sizes.len() * size_of::<([u32; 2], Level)>()
    }

    pub fn choose(&mut self, option: usize) {
        self.earlier.push(self.current);
        for &item in self.matrix.items_of(option) {
            self.cover(item as usize);
        }
        let rest = &self.sizes[self.current.first_uncovered..self.matrix.primary];
        self.current.first_uncovered += rest.iter().take_while(|&&size| size >= COVERED).count();
        self.current.trail = self.trail.len();
    }

    /// Takes the options of `item` out of the sets of all other items that are not covered.
    #[inline]
    fn cover(&mut self, item: usize) {
        let Self { matrix, sets, firsts, sizes, places, trail, current, .. } = self;
        let (first, size) = (firsts[item] as usize, sizes[item] as usize);
        current.empty -= usize::from(size == 0 && item < matrix.primary);
        sizes[item] |= COVERED;
        for member in first..first + size {
            let span = matrix.span(sets[member].option as usize);
            for (entry, &other) in span.clone().zip(&matrix.entries[span]) {
                let size = &mut sizes[other as usize];
                if *size < COVERED {
                    *size -= 1;
                    let (place, last) = (places[entry], firsts[other as usize] + *size);
                    sets.swap(place as usize, last as usize);
                    places[sets[place as usize].entry as usize] = place;
                    places[entry] = last;
                    current.empty += usize::from(*size == 0 && (other as usize) < matrix.primary);
                    trail.push(other);
                }
            }
        }
    }

    pub fn undo(&mut self, option: usize) {
        self.current = self.earlier.pop().unwrap_or(self.current);
        self.matrix.items_of(option).iter().for_each(|&item| self.sizes[item as usize] &= !COVERED);
        self.trail.drain(self.current.trail..).for_each(|item| self.sizes[item as usize] += 1);
    }

    /// Whether some item has no option left.
    pub fn is_stuck(&self) -> bool {
        self.current.empty > 0
    }

    /// Visits the options of the first item that has the fewest.
    pub fn branch(&self, visit: impl FnMut(usize)) {
        let (first, mut fewest) = (self.current.first_uncovered, (COVERED, 0));
        let sizes = &self.sizes[first..self.matrix.primary];
        for (chunk, sizes) in sizes.chunks(CHUNK).enumerate() {
            if sizes.iter().fold(false, |is_fewer, &size| is_fewer | (size < fewest.0)) {
                fewest = sizes.iter().copied().zip(first + chunk * CHUNK..).fold(fewest, Ord::min);
                if fewest.0 <= 1 {
                    break;
                }
            }
        }
        let (size @ ..COVERED, item) = fewest else { return };
        let set = &self.sets[self.firsts[item] as usize..][..size as usize];
        // The order within a set depends on what was searched before, which a search must not see.
        let mut options =
            smallvec::SmallVec::<[u32; 32]>::from_iter(set.iter().map(|member| member.option));
        options.sort_unstable();
        options.into_iter().map(|option| option as usize).for_each(visit);
    }
}
