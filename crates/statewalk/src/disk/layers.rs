//! Reading the file of layers, and merging a new layer into it.

use std::fs::File;
use std::io;
use std::path::Path;

use super::records::{Reader, Writer};
use super::sorter::Merge;
use crate::Halt;
use crate::limits::Meter;

/// A position among the states of all layers, which are sorted.
pub(super) struct Known(Option<Reader>);

impl Known {
    pub const NONE: Self = Self(None);

    pub fn open(path: &Path, header: &str, width: usize) -> io::Result<Self> {
        Ok(Self(Some(Reader::new(File::open(path)?, header, width + 4)?)))
    }

    /// The current state, with its depth.
    #[inline]
    pub fn current(&self) -> Option<(&[u8], usize)> {
        let (state, depth) = self.0.as_ref()?.current()?.split_last_chunk()?;
        Some((state, u32::from_le_bytes(*depth) as usize))
    }

    #[inline]
    pub fn advance(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.0.as_mut().map_or(Ok(()), Reader::advance).map_err(super::failed)?;
        Ok(meter.pulse()?)
    }
}

/// Writes the known states and the new ones among the candidates into one file.
pub(super) struct LayerMerge {
    pub known: Known,
    pub candidates: Merge,
    pub out: Writer,
    /// The depth of the new states, and how many were written.
    pub depth: usize,
    pub new: u64,
}

impl LayerMerge {
    pub fn resume(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        loop {
            let (old, candidate) = (self.known.current(), self.candidates.current());
            let mut write = |state: &[u8], depth: usize| {
                let written = self.out.write(state);
                written
                    .and_then(|()| self.out.write(&(depth as u32).to_le_bytes()))
                    .map_err(super::failed)
            };
            match (old, candidate) {
                (Some((state, _)), Some(candidate)) if state == candidate => {
                    self.candidates.advance(meter)?
                }
                (Some((state, depth)), _)
                    if candidate.is_none_or(|candidate| state < candidate) =>
                {
                    write(state, depth)?;
                    self.known.advance(meter)?;
                }
                (_, Some(candidate)) => {
                    write(candidate, self.depth)?;
                    self.new += 1;
                    self.candidates.advance(meter)?;
                }
                (_, None) => return Ok(()),
            }
        }
    }
}
