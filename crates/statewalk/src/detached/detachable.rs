//! The strategies that a detached search can run, as plain values.

use crate::engine::best_first::Order;
use crate::strategies::{
    AStar, AnytimeAStar, Beam, Bfs, Builtin, BuiltinKind, Cabs, Dijkstra, Greedy, WeightedAStar,
};

/// A strategy that a [`DetachedSearch`](super::DetachedSearch) can run: [`Bfs`], [`Dijkstra`],
/// [`AStar`], [`WeightedAStar`], [`AnytimeAStar`], [`Greedy`], [`Beam`], [`Cabs`], or a [`Builtin`]
/// that is one of these. It cannot be implemented elsewhere.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run detached from its problem",
    note = "use `Bfs` or a best-first strategy such as `AStar`; `Search::begin` runs any strategy in turns"
)]
pub trait Detachable: sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        fn method(self) -> super::Method;
    }
}

/// Opaque, since the sealed trait makes it reachable from outside.
#[derive(Clone, Copy, Debug)]
pub struct Method(pub(super) Kind);

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Bfs,
    BestFirst(Order),
    Weighted(WeightedAStar),
    Beam(Beam),
    Anytime(WeightedAStar),
    Cabs(Beam),
    Unsupported(Builtin),
}

macro_rules! detachable {
    ($($type:ty: $strategy:pat => $kind:expr,)*) => {$(
        impl Detachable for $type {}

        impl sealed::Sealed for $type {
            fn method(self) -> Method {
                let $strategy = self;
                Method($kind)
            }
        }
    )*};
}

detachable! {
    Bfs: _ => Kind::Bfs,
    Dijkstra: _ => Kind::BestFirst(Order::G),
    AStar: _ => Kind::BestFirst(Order::F),
    WeightedAStar: weighted => Kind::Weighted(weighted),
    AnytimeAStar: anytime => Kind::Anytime(anytime.0),
    Greedy: _ => Kind::BestFirst(Order::H),
    Beam: beam => Kind::Beam(beam),
    Cabs: cabs => Kind::Cabs(cabs.0),
    Builtin: builtin => match builtin.0 {
        BuiltinKind::Bfs(strategy) => strategy.method().0,
        BuiltinKind::Dijkstra(strategy) => strategy.method().0,
        BuiltinKind::AStar(strategy) => strategy.method().0,
        BuiltinKind::WeightedAStar(strategy) => strategy.method().0,
        BuiltinKind::AnytimeAStar(strategy) => strategy.method().0,
        BuiltinKind::Greedy(strategy) => strategy.method().0,
        BuiltinKind::Beam(strategy) => strategy.method().0,
        BuiltinKind::Cabs(strategy) => strategy.method().0,
        _ => Kind::Unsupported(builtin),
    },
}
