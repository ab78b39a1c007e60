//! Five hundred units walk to one base, on a map whose walls come and go in every frame. All follow one flow
//! field, which is repaired and not built again.

use std::time::{Duration, Instant};

use statewalk::{Error, Limits, Search, SearchProblem, from_unit_successors};

type Point = (usize, usize);

const SIDE: usize = 400;
const BASE: Point = (200, 200);

fn walk(is_wall: &[Vec<bool>]) -> impl SearchProblem<State = Point, Cost = u32> {
    let is_free = |&(x, y): &Point| x < SIDE && y < SIDE && !is_wall[y][x];
    from_unit_successors(BASE, move |&(x, y)| {
        [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]
            .into_iter()
            .filter(is_free)
    })
    .with_reversible_moves([BASE])
}

fn main() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cell = || (random.usize(..SIDE), random.usize(..SIDE));
    let mut is_wall = vec![vec![false; SIDE]; SIDE];
    (0..SIDE * SIDE / 4)
        .map(|_| cell())
        .filter(|&at| at != BASE)
        .for_each(|(x, y)| is_wall[y][x] = true);

    let mut field = Search::new(&walk(&is_wall)).distances_to_goals()?;
    println!("a fresh field takes {:.1?}", field.stats.elapsed);
    let placed = std::iter::repeat_with(&mut cell).filter(|at| field.cost(at).is_some());
    let mut units = Vec::from_iter(placed.take(500));

    let (budget, mut times) = (Limits::new().time_limit(Duration::from_millis(2)), Vec::new());
    for frame in 1..=400 {
        let started = Instant::now();
        let changed = [cell(), cell(), cell()];
        for &(x, y) in changed.iter().filter(|&at| *at != BASE && !units.contains(at)) {
            is_wall[y][x] ^= true;
        }
        field.update_within(&walk(&is_wall), changed, budget.clone())?;
        for unit in &mut units {
            // While a repair is unfinished, the field may have no step, or one into a new wall.
            *unit = *field.parent(unit).filter(|&&(x, y)| !is_wall[y][x]).unwrap_or(unit);
        }
        times.push(started.elapsed());
        if frame % 100 == 0 {
            let arrived = units.iter().filter(|&&unit| unit == BASE).count();
            times.sort();
            let (median, longest) = (times[50], times[99]);
            println!(
                "frame {frame}: {arrived} units at the base; a frame takes {median:.1?}, and {longest:.1?} at most"
            );
            times.clear();
        }
    }
    Ok(())
}
