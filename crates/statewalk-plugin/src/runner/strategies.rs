//! Every strategy that a puzzle can be asked for by name.

use statewalk::strategies::Builtin;
use statewalk::{Error, Strategy};
use statewalk_baselines::Baseline;

use crate::Puzzle;

pub(super) fn all_strategies<P: Puzzle>() -> impl Iterator<Item = Box<dyn Strategy<P>>> {
    let builtin = Builtin::all().map(|strategy| Box::new(strategy) as _);
    let baselines = Baseline::all().map(|strategy| Box::new(strategy) as _);
    let mut names = std::collections::HashSet::new();
    let all = P::strategies().into_iter().chain(builtin).chain(baselines);
    all.filter(move |strategy| names.insert(strategy.name()))
}

pub(super) fn strategy_named<P: Puzzle>(name: &str) -> Result<Box<dyn Strategy<P>>, Error> {
    match all_strategies::<P>().find(|strategy| strategy.name() == name) {
        Some(strategy) => Ok(strategy),
        None => Ok(Box::new(name.parse::<Builtin>()?)),
    }
}

/// The strategy of this `name` for a cluster, which can run neither a puzzle's own nor a baseline.
#[cfg(feature = "cluster")]
pub(super) fn builtin_named<P: Puzzle>(name: &str) -> Result<Builtin, Error> {
    let is_own = P::strategies().iter().any(|own| own.name() == name);
    let needed =
        "to be the built-in auto, bfs, idastar or backtracking, to run on several machines";
    name.parse().ok().filter(|_| !is_own).ok_or_else(|| Error::Needs(needed.to_owned()))
}
