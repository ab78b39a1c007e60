//! A repeated call begins with the tables of the one before, also if that returned a table.

use std::sync::PoisonError;

use statewalk::strategies::Dfs;
use statewalk::{Search, from_unit_successors};

use crate::ALLOCATING;
use crate::allocator::peak_bytes;

const STATES: usize = 20_000;

#[test]
fn a_repeated_call_allocates_no_table_of_slots() {
    let _alone = ALLOCATING.write().unwrap_or_else(PoisonError::into_inner);
    let tree =
        from_unit_successors(1, |&n| [2 * n, 2 * n + 1].into_iter().filter(|&n| n <= STATES));
    let search = || Search::new(&tree);
    // The slots alone take 52 bytes a state.
    let calls: [(&str, usize, &dyn Fn()); 4] = [
        ("distances", 35, &|| assert_eq!(search().distances().unwrap().len(), STATES)),
        ("components", 35, &|| assert_eq!(search().components([1]).unwrap().len(), 1)),
        ("dfs", 5, &|| assert_eq!(search().run(Dfs).unwrap().stats.expanded, STATES as u64)),
        ("find_cycle", 50, &|| assert!(search().find_cycle().unwrap().is_none())),
    ];
    for (name, most, call) in calls {
        // `find_cycle` swaps two tables, so both have grown only after two calls.
        call();
        call();
        let bytes_per_state = peak_bytes(call) / STATES;
        assert!(bytes_per_state <= most, "{name}: {bytes_per_state}");
    }
}
