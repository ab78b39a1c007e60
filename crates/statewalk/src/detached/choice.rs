//! The strategies that a detached search can run, as plain values.

use crate::engine::best_first::{Order, UniformCost};
use crate::strategies::{
    AStar, AnytimeAStar, Beam, Bfs, Builtin, BuiltinKind, Cabs, Dijkstra, Greedy, Inexact,
    WeightedAStar,
};
use crate::{Cost, Error, Guarantee};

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
        fn choice(self) -> super::Choice;
    }
}

/// Opaque, since the sealed trait makes it reachable from outside.
#[derive(Clone, Copy, Debug)]
pub struct Choice(pub(super) Kind);

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Bfs,
    BestFirst(AnyOrder),
    Anytime(WeightedAStar),
    Cabs(Beam),
    Unsupported(Builtin),
}

macro_rules! detachable {
    ($($type:ty: $strategy:pat => $kind:expr,)*) => {$(
        impl Detachable for $type {}

        impl sealed::Sealed for $type {
            fn choice(self) -> Choice {
                let $strategy = self;
                Choice($kind)
            }
        }
    )*};
}

detachable! {
    Bfs: _ => Kind::Bfs,
    Dijkstra: _ => Kind::BestFirst(AnyOrder::Dijkstra),
    AStar: _ => Kind::BestFirst(AnyOrder::AStar),
    WeightedAStar: weighted => Kind::BestFirst(AnyOrder::Weighted(weighted)),
    AnytimeAStar: anytime => Kind::Anytime(anytime.0),
    Greedy: _ => Kind::BestFirst(AnyOrder::Greedy),
    Beam: beam => Kind::BestFirst(AnyOrder::Beam(beam)),
    Cabs: cabs => Kind::Cabs(cabs.0),
    Builtin: builtin => match builtin.0 {
        BuiltinKind::Bfs(strategy) => strategy.choice().0,
        BuiltinKind::Dijkstra(strategy) => strategy.choice().0,
        BuiltinKind::AStar(strategy) => strategy.choice().0,
        BuiltinKind::WeightedAStar(strategy) => strategy.choice().0,
        BuiltinKind::AnytimeAStar(strategy) => strategy.choice().0,
        BuiltinKind::Greedy(strategy) => strategy.choice().0,
        BuiltinKind::Beam(strategy) => strategy.choice().0,
        BuiltinKind::Cabs(strategy) => strategy.choice().0,
        _ => Kind::Unsupported(builtin),
    },
}

/// An order chosen at run time, so that the type of a detached search does not name its strategy.
#[derive(Clone, Copy, Debug)]
pub(super) enum AnyOrder {
    Dijkstra,
    AStar,
    Weighted(WeightedAStar),
    Greedy,
    Beam(Beam),
}

impl AnyOrder {
    pub fn validated_for<C: Cost>(self) -> Result<Self, Error> {
        match self {
            Self::Weighted(weighted) => weighted.validated_for::<C>().map(Self::Weighted),
            Self::Beam(beam) => beam.validated().map(Self::Beam),
            Self::Dijkstra | Self::AStar | Self::Greedy => Ok(self),
        }
    }
}

macro_rules! dispatch {
    ($order:ident.$method:ident($($argument:ident),*)) => {
        match $order {
            AnyOrder::Dijkstra => UniformCost.$method($($argument),*),
            AnyOrder::AStar => AStar.$method($($argument),*),
            AnyOrder::Weighted(order) => order.$method($($argument),*),
            AnyOrder::Greedy => Inexact::Greedy.$method($($argument),*),
            AnyOrder::Beam(beam) => Inexact::Beam(beam).$method($($argument),*),
        }
    };
}

impl Order for AnyOrder {
    const MAY_GROUP: bool = true;

    #[inline]
    fn is_informed(self) -> bool {
        dispatch!(self.is_informed())
    }

    #[inline]
    fn reopens(self) -> bool {
        dispatch!(self.reopens())
    }

    #[inline]
    fn groups_ties(self) -> bool {
        dispatch!(self.groups_ties())
    }

    #[inline]
    fn rank<C: Cost>(self, g: C, h: C, f: C) -> (C, C) {
        dispatch!(self.rank(g, h, f))
    }

    fn width(self) -> Option<usize> {
        dispatch!(self.width())
    }

    fn guarantee(self) -> Guarantee {
        dispatch!(self.guarantee())
    }
}
