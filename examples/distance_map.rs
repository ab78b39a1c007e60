//! The cost of every cell of a hilly map: from a camp, within a day's march, and to the nearest well.

use statewalk::{Distances, Search, SearchProblem, from_successors};

type Point = (usize, usize);

/// A digit is the cost of entering its cell.
const MAP: [&str; 5] = ["1111#1111", "1991#1#11", "1191111#1", "#1119#111", "11#11#191"];
const WELLS: [Point; 2] = [(0, 4), (8, 0)];

fn cost((x, y): Point) -> Option<u32> {
    char::from(*MAP.get(y)?.as_bytes().get(x)?).to_digit(10)
}

fn around((x, y): Point) -> impl Iterator<Item = (Point, u32)> {
    let cells = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
    cells.into_iter().filter_map(|cell| Some((cell, cost(cell)?)))
}

fn show(title: &str, distances: &Distances<Point, u32>) {
    println!("{title}:");
    for (y, row) in MAP.iter().enumerate() {
        for x in 0..row.len() {
            let blank = if cost((x, y)).is_some() { "." } else { "#" };
            print!("{:>3}", distances.cost(&(x, y)).map_or(blank.into(), |cost| cost.to_string()));
        }
        println!();
    }
}

fn main() -> Result<(), statewalk::Error> {
    let hills = from_successors((0, 0), |&at| around(at));
    let from_camp = Search::new(&hills).distances()?;
    let march = Search::new(&hills).distances_within(6)?;
    show("From the camp", &from_camp);
    show("Within a march of 6", &march);

    // A step costs what its end does, so going backwards is not the same as going forwards.
    let thirsty = hills.with_backward(WELLS, |&at, out| {
        out.extend(around(at).filter_map(|(before, _)| Some((before, cost(at)?))));
    });
    let field = Search::new(&thirsty).distances_to_goals()?;
    show("To the nearest well", &field);
    let route = std::iter::successors(Some(&(4, 2)), |at| field.parent(at));
    println!("From (4, 2): {:?}", Vec::from_iter(route));
    Ok(())
}
