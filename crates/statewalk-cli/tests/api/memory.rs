//! Saying what states own, and what an encoding's rules cover.

use statewalk::{Encoding, SearchProblem, WithHeapBytes, unit_space};

#[test]
fn heap_bytes_from_a_closure() {
    let sized: WithHeapBytes<_, _> =
        unit_space(0, |&n, out| out.step((), n + 1)).with_heap_bytes(|_| 9);
    assert_eq!(sized.clone().heap_bytes(&0), 9);
}

struct Byte;

impl Encoding<u8> for Byte {
    fn width(&self) -> usize {
        1
    }

    fn encode(&self, &state: &u8, bytes: &mut [u8]) {
        bytes[0] = state;
    }

    fn decode(&self, bytes: &[u8]) -> u8 {
        bytes[0]
    }

    fn rules(&self) -> Vec<u8> {
        Vec::new()
    }
}

#[test]
fn rules_cover_pruning_by_default() {
    assert!(Byte.rules_cover_pruning());
}
