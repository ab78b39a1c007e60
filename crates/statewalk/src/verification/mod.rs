//! The questions of a model checker: can it get stuck, and can it go on for ever?

mod cycle;
mod deadlock;
