//! A map's jump points, and what the queries so far have seen from each.

use std::sync::OnceLock;

use super::lines::Lines;
use super::scout::{Area, Scout, Turn};
use crate::Direction;
use crate::cell::Place;
use crate::map::{Tables, Terrain};

/// A map with more jump points, or a view with more turns, is scanned each time. Together they
/// bound the kept views at 15 MiB.
const MAX_KEPT_VIEWS: u32 = 40_000;
const MAX_KEPT_TURNS: usize = 16;

/// Jump points that lead to no more than so many are a nook, which only a goal in it makes worth
/// entering.
const MAX_NOOK: usize = 64;

const NO_GOAL: Place = Place { x: 0, y: 0 };

/// What a jump point sees, for every goal outside `area`.
struct View {
    area: Area,
    /// Each with a copy of its reach, which saves a cache miss.
    turns: Box<[(Turn, OnceLock<Area>)]>,
}

pub(crate) struct Landmarks {
    /// For each straight direction.
    lines: [Lines; 4],
    /// Where the numbers of each direction's jump points end.
    ends: [u32; 4],
    views: Box<[OnceLock<Option<View>>]>,
    /// For each jump point, an area that holds all that can be reached from it.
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

    /// How many jump points there are, if they are few enough for a table.
    pub(super) fn few(&self) -> Option<usize> {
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

    /// The turns that `from` sees, if they are kept and hold for `goal`, and whether each can lead
    /// there.
    #[inline(always)]
    pub(super) fn kept(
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

    fn nook(&self, tables: &Tables, entrance: Turn) -> Option<Area> {
        let (mut turns, mut area, mut next) = (vec![entrance], Area::of(entrance.place), 0);
        while let Some(&turn) = turns.get(next) {
            let view = self.view(tables, turn).filter(|_| turns.len() <= MAX_NOOK)?;
            // The way out of a wide space need not be counted again.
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

    /// The area that `from`, which is on land, overlooks, and the turns in it.
    #[inline(never)]
    pub(super) fn scan(&self, tables: &Tables, from: Turn, goal: Place) -> (Area, Vec<Turn>) {
        let side = self.ends.iter().position(|&end| from.number < end);
        let mut turns = Vec::with_capacity(MAX_KEPT_TURNS);
        let (scanned, report) = (Area::of(from.place), |turn| turns.push(turn));
        let mut scout = Scout { tables, lines: &self.lines, goal, scanned, report };
        scout.scan(from.place, side.map(|side| Direction(2 * side as u8)));
        (scout.scanned, turns)
    }
}
