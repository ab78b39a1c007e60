//! Flood fills, components and sequences.

use statewalk::{
    Components, Period, Reachable, Search, from_unit_successors, period_of, state_after,
};

#[test]
fn floods() -> Result<(), Box<dyn std::error::Error>> {
    let next = |&hour: &u8| (hour + 4) % 12;
    let clock = from_unit_successors(0, |hour| [next(hour)]);
    let hours: Reachable<'_, _> = Search::new(&clock).reachable();
    assert_eq!(hours.collect::<Result<Vec<_>, _>>()?, [0, 4, 8]);
    let groups: Components<u8> = Search::new(&clock).components([1, 2])?;
    assert_eq!((groups.len(), groups.is_empty(), groups.number_of(&10)), (2, false, Some(1)));
    assert!(
        groups.iter().all(|group| group.len() == 3)
            && groups.stop.is_none()
            && groups.stats.expanded == 6
    );
    let Period { lead_in, length, .. } = period_of(0, next);
    assert_eq!((lead_in, length, state_after(0, next, 3001)), (0, 3, 4));
    Ok(())
}
