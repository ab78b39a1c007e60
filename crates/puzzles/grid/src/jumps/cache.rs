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
use super::scanner::{BoundingBox, JumpScanner, Node};
use crate::Direction;
use crate::cell::Coords;
use crate::terrain::{Tables, Terrain};

/// Nothing is cached for a map with more jump points than the first limit, nor for a scan with more
/// successors than the second. Together they bound the cache at 15 MiB.
const MAX_CACHED_SCANS: u32 = 40_000;
const MAX_CACHED_SUCCESSORS: usize = 16;

/// The most jump points in a dead-end region. If more are reachable from a jump point, it is never
/// pruned.
const MAX_DEAD_END_JUMP_POINTS: usize = 64;

/// A goal on the border, which no scan reaches.
const NO_GOAL: Coords = Coords { x: 0, y: 0 };

/// The successors of one jump point. They are valid for every goal outside `area`.
struct CachedScan {
    area: BoundingBox,
    /// Each successor, with a copy of its entry in `reachable` to save a cache miss.
    successors: Box<[(Node, OnceLock<BoundingBox>)]>,
}

pub(crate) struct JumpPointCache {
    /// One bitmap for each straight direction: right, down, left, up.
    lines: [Lines; 4],
    /// Jump points are numbered direction by direction. This is the end of each direction's range.
    ends: [u32; 4],
    /// Whether jumps are so short, and scanned so often, that plain A* is faster.
    #[cfg_attr(not(feature = "plugin"), expect(dead_code, reason = "it picks the default"))]
    pub is_cluttered: bool,
    /// The scan from each jump point; `None` if it has too many successors to cache.
    scans: Box<[OnceLock<Option<CachedScan>>]>,
    /// For each jump point, a box that contains every cell reachable from it by jumps.
    reachable: Box<[OnceLock<BoundingBox>]>,
}

impl JumpPointCache {
    pub fn new(terrain: &[Terrain], stride: usize) -> Self {
        let (mut count, mut ends) = (0, [0; 4]);
        let lines = std::array::from_fn(|side| {
            let lines = Lines::new(Direction(2 * side as u8), terrain, stride, &mut count);
            ends[side] = count;
            lines
        });
        let entries = if count <= MAX_CACHED_SCANS { count } else { 0 };
        let scans = (0..entries).map(|_| OnceLock::new()).collect();
        // Among random single walls, the two are level at about one wall in thirteen cells. That
        // makes one jump point for two cells of land.
        let land = terrain.iter().filter(|&&terrain| terrain == Terrain::Land).count();
        let is_cluttered = count > MAX_CACHED_SCANS && count as usize > land / 2;
        Self {
            lines,
            ends,
            is_cluttered,
            scans,
            reachable: (0..entries).map(|_| OnceLock::new()).collect(),
        }
    }

    /// The number of jump points, or `None` if there are too many to cache or to index.
    pub fn indexed_count(&self) -> Option<usize> {
        (self.ends[3] <= MAX_CACHED_SCANS).then_some(self.scans.len())
    }

    #[inline(always)]
    fn cached_scan(&self, tables: &Tables, from: Node) -> Option<&CachedScan> {
        let scan = self.scans.get(from.number as usize)?.get_or_init(|| {
            let (area, nodes) = self.scan(tables, from, NO_GOAL);
            let nodes = nodes.into_iter().map(|node| (node, OnceLock::new()));
            (nodes.len() <= MAX_CACHED_SUCCESSORS)
                .then(|| CachedScan { area, successors: nodes.collect() })
        });
        scan.as_ref()
    }

    /// The cached successors of `from`, each with whether it may lead to `goal`. Returns `None` if
    /// the caller must scan: nothing is cached for `from`, or `goal` is inside the scanned area.
    #[inline(always)]
    pub fn cached_successors(
        &self,
        tables: &Tables,
        from: Node,
        goal: Coords,
    ) -> Option<impl Iterator<Item = (Node, bool)>> {
        let scan = self.cached_scan(tables, from).filter(|scan| !scan.area.contains(goal))?;
        Some(scan.successors.iter().map(move |(node, area)| {
            (*node, area.get_or_init(|| self.reachable_box(tables, *node)).contains(goal))
        }))
    }

    #[cold]
    fn reachable_box(&self, tables: &Tables, from: Node) -> BoundingBox {
        *self.reachable[from.number as usize]
            .get_or_init(|| self.dead_end_region(tables, from).unwrap_or(BoundingBox::ALL))
    }

    /// Searches breadth-first over the cached scans from `entrance`, and returns the bounding box
    /// of them all. Returns `None` if the region is too large, or one of its scans is not cached.
    fn dead_end_region(&self, tables: &Tables, entrance: Node) -> Option<BoundingBox> {
        let (mut nodes, mut area, mut next) = (vec![entrance], BoundingBox::of(entrance.coords), 0);
        while let Some(&node) = nodes.get(next) {
            let scan = self
                .cached_scan(tables, node)
                .filter(|_| nodes.len() <= MAX_DEAD_END_JUMP_POINTS)?;
            // This jump point is known not to be in a dead-end region, so neither is `entrance`.
            if self.reachable[node.number as usize].get() == Some(&BoundingBox::ALL) {
                return None;
            }
            area.extend(scan.area);
            for (node, _) in &scan.successors {
                if !nodes.contains(node) {
                    nodes.push(*node);
                }
            }
            next += 1;
        }
        Some(area)
    }

    /// Scans from `from`, which must be on land. Returns the bounding box of the cells scanned, and
    /// the successors found.
    #[inline(never)]
    pub fn scan(&self, tables: &Tables, from: Node, goal: Coords) -> (BoundingBox, Vec<Node>) {
        let side = self.ends.iter().position(|&end| from.number < end);
        let mut nodes = Vec::with_capacity(MAX_CACHED_SUCCESSORS);
        let (scanned, report) = (BoundingBox::of(from.coords), |node| nodes.push(node));
        let mut scanner = JumpScanner { tables, lines: &self.lines, goal, scanned, report };
        scanner.scan(from.coords, side.map(|side| Direction(2 * side as u8)));
        (scanner.scanned, nodes)
    }
}
