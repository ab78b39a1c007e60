//! Programs written against each release, as an outside crate would write them. They must compile
//! and pass for good: add to them, but never edit them to suit a change.

mod backtracking;
mod comparing;
mod everyday;
mod floods;
mod heuristics;
mod kernel;
mod library;
mod memory;
mod one_map;
mod optimisation;
mod overriding;
mod plugin;
mod puzzles;
mod reading;
mod solving;
mod stairs;
mod together;
mod variants;
mod verifying;
