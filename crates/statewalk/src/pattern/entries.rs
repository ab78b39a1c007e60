//! A table while threads build it.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU16};

use super::slots::Width;
use crate::Stop;
use crate::hints::prefetch;
use crate::limits::Meter;

/// Each value is a *nearness*: the cap less a distance. Fresh memory thus stands for the cap.
pub(super) enum Entries {
    Narrow(Vec<AtomicU8>),
    Wide(Vec<AtomicU16>),
}

impl Entries {
    pub fn new(size: usize, width: Width, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(match width {
            Width::Narrow => Self::Narrow(meter.memory.zeroed(size)?),
            Width::Wide => Self::Wide(meter.memory.zeroed(size)?),
        })
    }

    /// The distances as `slots.rs` has them. Collecting reuses the vector, except that a wide table
    /// is copied for its alignment.
    pub fn into_bytes(self, meter: &mut Meter) -> Result<Vec<u8>, Stop> {
        Ok(match self {
            Self::Narrow(entries) => entries.into_iter().map(|entry| !entry.into_inner()).collect(),
            Self::Wide(entries) => {
                meter.memory.claim(size_of_val(&entries[..]))?;
                let pairs = entries.into_iter().map(|entry| (!entry.into_inner()).to_le_bytes());
                Vec::from_iter(pairs).into_flattened()
            }
        })
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> u16 {
        match self {
            Self::Narrow(entries) => entries[number].load(Relaxed).into(),
            Self::Wide(entries) => entries[number].load(Relaxed),
        }
    }

    /// Returns whether that improves the entry.
    #[inline(always)]
    pub fn raise(&self, number: usize, nearness: u16, is_shared: bool) -> bool {
        if self.get(number) >= nearness {
            return false;
        }
        match self {
            Self::Narrow(entries) if is_shared => {
                _ = entries[number].fetch_max(nearness as u8, SeqCst)
            }
            Self::Wide(entries) if is_shared => _ = entries[number].fetch_max(nearness, SeqCst),
            Self::Narrow(entries) => entries[number].store(nearness as u8, Relaxed),
            Self::Wide(entries) => entries[number].store(nearness, Relaxed),
        }
        true
    }

    #[inline(always)]
    pub fn prefetch(&self, number: usize) {
        match self {
            Self::Narrow(entries) => prefetch(entries, number),
            Self::Wide(entries) => prefetch(entries, number),
        }
    }
}
