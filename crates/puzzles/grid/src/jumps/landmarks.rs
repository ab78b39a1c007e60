//! The jump point cache: a map's jump points, and the scans that earlier queries made from them.
//!
//! A scan from a jump point finds the same successors for every goal that lies outside the area
//! scanned. So the first query to expand a jump point stores its successors with the bounding box
//! of that area, and later queries scan again only if their goal is inside the box.
//!
//! The stored scans also reveal dead-end regions, such as a room with one door. If only a few jump
//! points are reachable from a successor, and the goal is outside the bounding box of all their
//! scans, then no path through that successor reaches the goal, and it is pruned.
//!
//! Entries are filled on first use through `OnceLock`, so threads can share one map.

use std::sync::OnceLock;

use super::lines::Lines;
use super::scout::{Area, Scout, Turn};
use crate::Direction;
use crate::cell::Place;
use crate::terrain::{Tables, Terrain};

/// Nothing is cached for a map with more jump points than the first limit, nor for a scan with more
/// successors than the second. Together they bound the cache at 15 MiB.
const MAX_KEPT_VIEWS: u32 = 40_000;
const MAX_KEPT_TURNS: usize = 16;

/// The most jump points in a dead-end region. If more are reachable from a jump point, it is never
/// pruned.
const MAX_NOOK: usize = 64;

/// A goal on the border, which no scan reaches.
const NO_GOAL: Place = Place { x: 0, y: 0 };

/// The successors of one jump point. They are valid for every goal outside `area`.
struct View {
    area: Area,
    /// Each successor, with a copy of its entry in `reaches` to save a cache miss.
    turns: Box<[(Turn, OnceLock<Area>)]>,
}

pub(crate) struct Landmarks {
    /// One bitmap for each straight direction: right, down, left, up.
    lines: [Lines; 4],
    /// Jump points are numbered direction by direction. This is the end of each direction's range.
    ends: [u32; 4],
    /// The scan from each jump point; `None` if it has too many successors to cache.
    views: Box<[OnceLock<Option<View>>]>,
    /// For each jump point, a box that contains every cell reachable from it by jumps.
    reaches: Box<[OnceLock<Area>]>,
}

impl Landmarks {
    pub fn new(terrain: &[Terrain], stride: usize) -> Self {
        let (mut count, mut ends) = (0, [0; 4]);
        let lines = std::array::from_fn(|side| {
            let lines = Lines::new(Direction(2 * side as u8), terrain, stride, &mut count);
            ends[side] = count;
            lines
        });
        let kept = if count <= MAX_KEPT_VIEWS { count } else { 0 };
        let views = (0..kept).map(|_| OnceLock::new()).collect();
        Self { lines, ends, views, reaches: (0..kept).map(|_| OnceLock::new()).collect() }
    }

    /// The number of jump points, or `None` if there are too many to cache or to index.
    pub fn few(&self) -> Option<usize> {
        (self.ends[3] <= MAX_KEPT_VIEWS).then_some(self.views.len())
    }

    #[inline(always)]
    fn view(&self, tables: &Tables, from: Turn) -> Option<&View> {
        let view = self.views.get(from.number as usize)?.get_or_init(|| {
            let (area, turns) = self.scan(tables, from, NO_GOAL);
            let turns = turns.into_iter().map(|turn| (turn, OnceLock::new()));
            (turns.len() <= MAX_KEPT_TURNS).then(|| View { area, turns: turns.collect() })
        });
        view.as_ref()
    }

    /// The cached successors of `from`, each with whether it may lead to `goal`. Returns `None` if
    /// the caller must scan: nothing is cached for `from`, or `goal` is inside the scanned area.
    #[inline(always)]
    pub fn kept(
        &self,
        tables: &Tables,
        from: Turn,
        goal: Place,
    ) -> Option<impl Iterator<Item = (Turn, bool)>> {
        let view = self.view(tables, from).filter(|view| !view.area.contains(goal))?;
        Some(view.turns.iter().map(move |(turn, reach)| {
            (*turn, reach.get_or_init(|| self.reach(tables, *turn)).contains(goal))
        }))
    }

    #[cold]
    fn reach(&self, tables: &Tables, from: Turn) -> Area {
        *self.reaches[from.number as usize]
            .get_or_init(|| self.nook(tables, from).unwrap_or(Area::ALL))
    }

    /// Searches breadth-first over the cached scans from `entrance`, and returns the bounding box
    /// of them all. Returns `None` if the region is too large, or one of its scans is not cached.
    fn nook(&self, tables: &Tables, entrance: Turn) -> Option<Area> {
        let (mut turns, mut area, mut next) = (vec![entrance], Area::of(entrance.place), 0);
        while let Some(&turn) = turns.get(next) {
            let view = self.view(tables, turn).filter(|_| turns.len() <= MAX_NOOK)?;
            // This jump point is known not to be in a dead-end region, so neither is `entrance`.
            if self.reaches[turn.number as usize].get() == Some(&Area::ALL) {
                return None;
            }
            area.extend(view.area);
            for (turn, _) in &view.turns {
                if !turns.contains(turn) {
                    turns.push(*turn);
                }
            }
            next += 1;
        }
        Some(area)
    }

    /// Scans from `from`, which must be on land. Returns the bounding box of the cells scanned, and
    /// the successors found.
    #[inline(never)]
    pub fn scan(&self, tables: &Tables, from: Turn, goal: Place) -> (Area, Vec<Turn>) {
        let side = self.ends.iter().position(|&end| from.number < end);
        let mut turns = Vec::with_capacity(MAX_KEPT_TURNS);
        let (scanned, report) = (Area::of(from.place), |turn| turns.push(turn));
        let mut scout = Scout { tables, lines: &self.lines, goal, scanned, report };
        scout.scan(from.place, side.map(|side| Direction(2 * side as u8)));
        (scout.scanned, turns)
    }
}
