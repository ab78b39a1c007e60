//! The 0/1 knapsack: the most valuable choice of items that fits.

use statewalk::{Reward, SearchProblem, maximise};

#[derive(Clone, Copy)]
pub struct Item {
    pub number: usize,
    pub value: u64,
    pub weight: u64,
}

/// A state is how many items are decided and the room that is left. An action is the item taken.
pub fn knapsack(
    mut items: Vec<Item>,
    capacity: u64,
) -> impl SearchProblem<State = (usize, u64), Action = Option<usize>, Cost = Reward<u64>> {
    items.retain(|item| item.value > 0);
    items.sort_by(|a, b| (b.value * a.weight).cmp(&(a.value * b.weight)));
    let (count, bound) = (items.len(), fractional_bound(items.clone()));
    maximise(
        (0, capacity),
        move |&(decided, room), out| {
            let Some(item) = items.get(decided) else { return };
            if item.weight <= room {
                out.push(Some(item.number), (decided + 1, room - item.weight), item.value);
            }
            out.push(None, (decided + 1, room), 0);
        },
        move |&(decided, _)| decided == count,
    )
    .with_bound(bound)
    .with_dominance(|&(decided, _)| decided, |a, b| a.1 >= b.1)
}

/// Dantzig's bound: fill the room with the best value for weight first, and cut the last item to fit.
fn fractional_bound(items: Vec<Item>) -> impl Fn(&(usize, u64)) -> u64 {
    let mut sums = vec![(0, 0)];
    for (before, item) in items.iter().enumerate() {
        sums.push((sums[before].0 + item.value, sums[before].1 + item.weight));
    }
    move |&(decided, room)| {
        let full = sums[decided].1 + room;
        let cut = sums.partition_point(|&(_, weight)| weight <= full) - 1;
        let part = items.get(cut).map_or(0, |item| item.value * (full - sums[cut].1) / item.weight);
        sums[cut].0 - sums[decided].0 + part
    }
}
