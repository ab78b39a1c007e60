//! Checks three ways for philosophers to share forks: can all get stuck, or go on without end?

use statewalk::{Halt, Search, SearchProblem, unit_problem};

const SEATS: usize = 3;

/// Each philosopher holds no fork, one or two, or has eaten.
type Table = [usize; SEATS];
const FED: usize = 3;

/// Each takes two forks in the order that `forks` gives, and eats. A polite one may put the first back.
fn dinner(
    forks: fn(usize) -> [usize; 2],
    is_polite: bool,
) -> impl SearchProblem<State = Table, Action = (usize, &'static str)> {
    let is_taken = move |table: &Table, fork| {
        (0..SEATS).any(|seat| forks(seat)[..table[seat] % FED].contains(&fork))
    };
    unit_problem(
        [0; SEATS],
        move |table, out| {
            for seat in 0..SEATS {
                let (action, held) = match table[seat] {
                    2 => ("eats", FED),
                    held @ ..2 if !is_taken(table, forks(seat)[held]) => ("takes", held + 1),
                    1 if is_polite => ("puts back", 0),
                    _ => continue,
                };
                let mut next = *table;
                next[seat] = held;
                out.step((seat, action), next);
            }
        },
        |&table| table == [FED; SEATS],
    )
}

fn main() -> Result<(), Halt> {
    let left_first = |seat| [seat, (seat + 1) % SEATS];
    let lower_first = |seat| if seat + 1 < SEATS { [seat, seat + 1] } else { [0, seat] };
    for (name, protocol) in [
        ("left fork first", dinner(left_first, false)),
        ("polite", dinner(left_first, true)),
        ("lower fork first", dinner(lower_first, false)),
    ] {
        if let Some(path) = Search::new(&protocol).find_deadlock()? {
            println!("{name}: stuck after {:?}", path.actions());
        } else if let Some(path) = Search::new(&protocol).find_cycle()? {
            let (lead_in, cycle) = path.actions().split_at(path.cycle_start().unwrap_or(0));
            println!("{name}: after {lead_in:?}, {cycle:?} can repeat for ever");
        } else {
            println!("{name}: everyone eats");
        }
    }
    Ok(())
}
