//! The library through its public API. One binary, so that the engines compile once.

mod answers;
mod anytime;
mod auto;
mod capabilities;
mod cases;
mod changing;
mod cheapest;
mod checker;
mod closest;
mod closures;
mod comparing;
mod deadlines;
mod deepening;
mod detached;
#[cfg(feature = "disk")]
mod disk;
mod distances;
mod dominance;
mod dynamic_programs;
mod enumeration;
mod errors;
mod estimates;
mod extremes;
mod fallible;
mod find_any;
mod float_rewards;
mod floods;
mod graph;
mod in_place;
mod kernel;
mod landmarks;
mod large;
mod layers;
mod limits;
mod little_memory;
mod maximising;
mod oracle;
mod outside;
mod owning;
mod patterns;
mod perimeter;
mod properties;
mod repairs;
mod reuse;
mod rounding;
#[cfg(feature = "threads")]
mod threads;
#[cfg(feature = "threads")]
mod threads_solving;
mod turns;
mod verification;

use statewalk::strategies::Builtin;

/// The strategies that apply to a problem without `backward`.
fn forward_strategies() -> impl Iterator<Item = Builtin> {
    Builtin::all().filter(|strategy| strategy.to_string() != "bidirectional")
}
