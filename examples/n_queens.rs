//! In-place backtracking: n queens, by default 8, that do not attack each other.
//!
//! The three required methods would do. The walker lets the search change one board instead of
//! cloning a vector for every queen.

use statewalk::strategies::Backtracking;
use statewalk::{Actions, Search, SearchProblem, Successors, Walker};

struct Queens {
    size: usize,
}

impl Queens {
    /// The columns of the next row that no queen in `placed` attacks.
    fn safe_columns(&self, placed: &[usize]) -> impl Iterator<Item = usize> {
        (0..self.size).filter(move |&column| {
            let mut above = (1..).zip(placed.iter().rev());
            above.all(|(rows_up, &other)| other != column && other.abs_diff(column) != rows_up)
        })
    }
}

impl SearchProblem for Queens {
    /// The column of the queen in each row so far.
    type State = Vec<usize>;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Vec<usize> {
        Vec::new()
    }

    fn is_goal(&self, placed: &Vec<usize>) -> bool {
        placed.len() == self.size
    }

    fn successors(&self, placed: &Vec<usize>, out: &mut impl Successors<usize, Vec<usize>, u32>) {
        for column in self.safe_columns(placed) {
            out.step(column, [placed, &[column][..]].concat());
        }
    }

    fn walker(&self, placed: Vec<usize>) -> Option<impl Walker<usize, Vec<usize>, u32>> {
        Some(Board { queens: self, placed })
    }
}

struct Board<'q> {
    queens: &'q Queens,
    placed: Vec<usize>,
}

impl Walker<usize, Vec<usize>, u32> for Board<'_> {
    fn can_revisit(&self) -> bool {
        false
    }

    fn actions(&self, _last: Option<&usize>, out: &mut impl Actions<usize, u32>) {
        self.queens.safe_columns(&self.placed).for_each(|column| out.step(column));
    }

    fn apply(&mut self, &column: &usize) {
        self.placed.push(column);
    }

    fn undo(&mut self, _column: &usize) {
        self.placed.pop();
    }

    fn is_goal(&self) -> bool {
        self.queens.is_goal(&self.placed)
    }

    fn state(&self) -> Vec<usize> {
        self.placed.clone()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size = std::env::args().nth(1).map_or(Ok(8), |size| size.parse());
    let queens = Queens { size: size.map_err(|_| "the argument must be a board size")? };
    let report = Search::new(&queens).run(Backtracking)?;
    println!("{}", report.outcome);
    for &column in report.solution().map_or(&[][..], |solution| solution.actions()) {
        println!("{}Q{}", ". ".repeat(column), " .".repeat(queens.size - column - 1));
    }
    let counted = Search::new(&queens).time_limit(std::time::Duration::from_secs(10)).count()?;
    println!(
        "{}{} solutions",
        if counted.stop.is_some() { "at least " } else { "" },
        counted.count
    );
    Ok(())
}

#[test]
fn twelve_queens() {
    assert_eq!(Search::new(&Queens { size: 12 }).count().unwrap().count, 14_200);
}
