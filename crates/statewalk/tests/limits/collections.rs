//! The memory limit on states that are standard collections, and the memory that counting takes.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::hash::{Hash, Hasher};
use std::sync::PoisonError;

use statewalk::{Search, SearchProblem, Stop, from_successors, from_unit_successors};

use crate::ALLOCATING;
use crate::allocator::peak_bytes;

const LIMIT: usize = 4 << 20;

/// Explores an endless line of the states that `make` gives for each number.
#[track_caller]
fn assert_within_limit<S: Clone + Eq + Hash>(make: fn(u32) -> S, owned: Option<usize>) {
    let line = from_unit_successors((0, make(0)), |(n, _)| [(n + 1, make(n + 1))]);
    let sized = (&line).with_heap_bytes(|state| owned.unwrap_or_else(|| line.heap_bytes(state)));
    let peak = peak_bytes(|| {
        let explored = Search::new(&sized).memory_limit(LIMIT).explore().unwrap();
        assert_eq!(explored.stop, Some(Stop::MemoryLimit(LIMIT)));
    });
    assert!((LIMIT / 5..LIMIT + LIMIT / 20).contains(&peak), "{peak}");
}

/// A map that hashes a digest of its entries, since their order varies.
#[derive(Clone, PartialEq, Eq)]
struct Unordered(HashMap<u32, u32>);

impl Hash for Unordered {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.0.iter().fold(0, |digest, (key, value)| digest ^ key ^ value));
    }
}

#[test]
fn states_that_are_collections_keep_the_limit() {
    let _guard = ALLOCATING.write().unwrap_or_else(PoisonError::into_inner);
    assert_within_limit(|n| BTreeMap::from_iter((0..3).map(|k| (format!("key {k}"), n))), None);
    assert_within_limit(|n| BTreeMap::from_iter((0..40).map(|k| (format!("key {k}"), n))), None);
    assert_within_limit(|n| BTreeSet::from_iter(n..n + 30), None);
    assert_within_limit(|n| VecDeque::from_iter(n..n + 30), None);
    assert_within_limit(|n| Unordered((0..20).map(|k| (k, n)).collect()), None);
    assert_within_limit(|n| Unordered((0..500).map(|k| (k, n)).collect()), Some(10_000));
}

#[test]
fn counting_the_cheapest_paths_holds_few_large_numbers_at_once() {
    let _guard = ALLOCATING.write().unwrap_or_else(PoisonError::into_inner);
    let doubled = from_successors(0_u32, |&n| [(n + 1, 1_u32); 2]).with_goal(|&n| n == 30_000);
    let peak = peak_bytes(|| {
        let digits = Search::new(&doubled).count_cheapest().unwrap().count.to_string().len();
        assert_eq!(digits, 9031);
    });
    // Keeping the count of every state would take 56 MB more.
    assert!(peak < 20 << 20, "{peak}");
}
