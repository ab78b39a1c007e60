//! Maximising without a bound.

mod model;

use statewalk::Search;

fn main() -> Result<(), statewalk::Error> {
    let trails = model::square(5);
    let report = Search::new(&model::walk(&trails)).solve()?;
    match report.solution() {
        Some(walk) => println!("{}\njunctions {:?}\n{walk}", walk.reward(), walk.actions()),
        None => println!("{}", report.outcome),
    }
    Ok(())
}
