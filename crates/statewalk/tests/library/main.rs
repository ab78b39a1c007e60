//! The library through its public API. One binary, so that the engines compile once.

mod answers;
mod capabilities;
mod cases;
mod checker;
mod comparing;
mod errors;
mod graph;
mod limits;
mod patterns;
mod properties;
