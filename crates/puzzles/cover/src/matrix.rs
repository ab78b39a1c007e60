//! Which options have which items.

use crate::CoverError;

const MAX_ENTRIES: usize = 1 << 30;

/// The items below `primary` are the primary ones.
#[derive(Debug)]
pub(crate) struct Matrix {
    pub primary: usize,
    pub items: usize,
    /// The items of one option after another, each option's in ascending order.
    pub entries: Vec<u32>,
    /// Where each option begins in `entries`, and where the last ends.
    pub firsts: Vec<u32>,
    /// The most primary items in one option.
    pub widest: usize,
}

impl Matrix {
    pub fn new(
        primary: usize,
        secondary: usize,
        options: impl IntoIterator<Item: IntoIterator<Item = usize>>,
    ) -> Result<Self, CoverError> {
        let items = primary.checked_add(secondary).filter(|&items| items < MAX_ENTRIES);
        let items = items.ok_or(CoverError::TooLarge)?;
        let mut matrix = Self { primary, items, entries: Vec::new(), firsts: vec![0], widest: 1 };
        let mut sorted = Vec::new();
        for option in options {
            sorted.clear();
            sorted.extend(option);
            matrix.add(&mut sorted)?;
        }
        Ok(matrix)
    }

    fn add(&mut self, items: &mut [usize]) -> Result<(), CoverError> {
        let option = self.options();
        items.sort_unstable();
        if let Some(&item) = items.last().filter(|&&last| last >= self.items) {
            return Err(CoverError::UnknownItem { option, item });
        }
        if let Some(pair) = items.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(CoverError::RepeatedItem { option, item: pair[0] });
        }
        if option.max(self.entries.len() + items.len()) >= MAX_ENTRIES {
            return Err(CoverError::TooLarge);
        }
        self.entries.extend(items.iter().map(|&item| item as u32));
        self.firsts.push(self.entries.len() as u32);
        self.widest = self.widest.max(self.primary_items(option).len());
        Ok(())
    }

    pub fn options(&self) -> usize {
        self.firsts.len() - 1
    }

    /// Where the items of `option` lie in `entries`.
    #[inline]
    pub fn span(&self, option: usize) -> std::ops::Range<usize> {
        self.firsts[option] as usize..self.firsts[option + 1] as usize
    }

    #[inline]
    pub fn items_of(&self, option: usize) -> &[u32] {
        &self.entries[self.span(option)]
    }

    #[inline]
    pub fn primary_items(&self, option: usize) -> &[u32] {
        let items = self.items_of(option);
        &items[..items.partition_point(|&item| (item as usize) < self.primary)]
    }
}
