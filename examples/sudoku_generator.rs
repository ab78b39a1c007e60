//! Makes a Sudoku that has one solution, and no clue to spare. The argument is a seed.

use statewalk::Search;
use statewalk_cover::Sudoku;

fn generate(seed: u64) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    // The three boxes on the diagonal share no row or column, so any digits there can be completed.
    let (mut random, mut cells) = (fastrand::Rng::with_seed(seed), vec![0; 81]);
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut digits);
        (0..9).for_each(|at| cells[corner + at / 3 * 9 + at % 3] = digits[at]);
    }
    let begun = Sudoku::new(&cells)?;
    let full = Search::new(&begun).find_any()?.into_solution().ok_or("it cannot be completed")?;
    cells = begun.digits(full.goal());

    let mut order = Vec::from_iter(0..81);
    random.shuffle(&mut order);
    for cell in order {
        let clue = std::mem::take(&mut cells[cell]);
        let counted = Search::new(&Sudoku::new(&cells)?).count_up_to(2)?;
        if counted.count != 1 {
            cells[cell] = clue;
        }
    }
    Ok(cells)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse());
    let cells = generate(seed.map_err(|_| "the argument must be a whole number")?)?;
    for row in cells.chunks(9) {
        let symbols =
            row.iter().map(|&digit| if digit == 0 { ".".to_owned() } else { digit.to_string() });
        println!("{}", Vec::from_iter(symbols).join(" "));
    }
    Ok(())
}
