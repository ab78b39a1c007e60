//! Picks the landmarks: each is the state farthest from those before it.
//!
//! Every component gets its own, so one column of the table serves them all. A landmark at the end of a
//! one-way street would give costs in only one direction. So where most of a component is strongly connected,
//! its landmarks lie in that core.

use super::links::Links;
use crate::limits::Meter;
use crate::problem::landmarks::Region;
use crate::storage::Id;
use crate::{Cost, Stop};

/// For each of `count` columns, the landmark of each component.
pub(super) fn select<C: Cost>(
    (links, costs): (&Links, &[C]),
    regions: &[Region],
    count: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<Id>>, Stop> {
    let (cores, mut nearest, mut columns) = (cores(regions, meter)?, Vec::new(), Vec::new());
    meter.memory.reserve(&mut nearest, regions.len())?;
    nearest.resize(regions.len(), None::<C>);
    // The first round picks any state, only to find one that is far from it.
    for round in 0..=count {
        let mut farthest = Vec::new();
        meter.memory.reserve(&mut farthest, cores.len())?;
        farthest.resize(cores.len(), Id::MAX);
        for (id, region) in (0..).zip(regions) {
            let (best, core) =
                (&mut farthest[region.component as usize], cores[region.component as usize]);
            let is_farther = match nearest.get(*best as usize) {
                None => true,
                Some(best) => {
                    best.is_some_and(|best| nearest[id as usize].is_none_or(|own| own > best))
                }
            };
            if is_farther && core.is_none_or(|rank| rank == region.rank) {
                *best = id;
            }
            meter.pulse()?;
        }
        if round == 1 {
            nearest.fill(None);
        }
        if round < count {
            links.lower_totals(costs, &farthest, &mut nearest, meter)?;
        }
        columns.extend((round > 0).then_some(farthest));
    }
    Ok(columns)
}

/// For each component, the rank that more than half of its states have, if there is one.
fn cores(regions: &[Region], meter: &mut Meter) -> Result<Vec<Option<u32>>, Stop> {
    let components = regions.iter().map(|region| region.component as usize + 1).max().unwrap_or(0);
    let mut by_component: Vec<u32> = meter.memory.zeroed(components)?;
    let (mut by_rank, mut cores) = (meter.memory.zeroed::<u32>(regions.len())?, Vec::new());
    meter.memory.reserve(&mut cores, components)?;
    cores.resize(components, None);
    for region in regions {
        by_component[region.component as usize] += 1;
        by_rank[region.rank as usize] += 1;
    }
    for &Region { component, rank } in regions {
        if by_rank[rank as usize] > by_component[component as usize] / 2 {
            cores[component as usize] = Some(rank);
        }
    }
    Ok(cores)
}
