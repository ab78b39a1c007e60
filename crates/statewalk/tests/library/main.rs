//! The library through its public API. One binary, so that the engines compile once.

mod answers;
mod capabilities;
mod cases;
mod checker;
mod comparing;
#[cfg(feature = "disk")]
mod disk;
mod errors;
mod graph;
mod limits;
mod patterns;
mod properties;
#[cfg(feature = "threads")]
mod threads;
