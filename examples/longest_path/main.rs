//! Maximising without a bound.

mod model;

use statewalk::{Search, strategies::BranchAndBound};

fn main() -> Result<(), statewalk::Error> {
    let trails = model::square(5);
    // Few paths meet in one state, so a table of states would cost more than it saves.
    let report = Search::new(&model::walk(&trails)).run(BranchAndBound.with_table(0))?;
    match report.solution() {
        Some(walk) => println!("{}\njunctions {:?}\n{walk}", walk.reward(), walk.actions()),
        None => println!("{}", report.outcome),
    }
    Ok(())
}
