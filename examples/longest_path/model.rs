//! The longest walk across a square of junctions that passes none twice.

use statewalk::{Reward, SearchProblem, maximise};

/// A junction's neighbours, with the length of the trail to each.
pub type Trails = Vec<(u8, u32)>;

/// Up to 8 by 8 junctions, joined by trails of uneven lengths.
pub fn square(side: u8) -> Vec<Trails> {
    let mut trails = vec![Vec::new(); usize::from(side * side)];
    for one in 0..side * side {
        let east = (one % side + 1 < side).then_some(one + 1);
        for other in east.into_iter().chain((one / side + 1 < side).then_some(one + side)) {
            let length = 50 + (u32::from(one) * 73 + u32::from(other).pow(2) * 31) % 400;
            trails[usize::from(one)].push((other, length));
            trails[usize::from(other)].push((one, length));
        }
    }
    trails
}

/// From the first junction to the last. A state is a junction and those passed, as bits.
pub fn walk(
    trails: &[Trails],
) -> impl SearchProblem<State = (u8, u64), Action = u8, Cost = Reward<u32>> {
    let end = trails.len() as u8 - 1;
    maximise(
        (0, 1_u64),
        move |&(at, passed), out| {
            for &(next, length) in trails[usize::from(at)].iter().filter(|_| at != end) {
                out.push_if(passed >> next & 1 == 0, next, (next, passed | 1 << next), length);
            }
        },
        move |&(at, _)| at == end,
    )
}
