//! Exact cover: packs the twelve pentominoes into a rectangle, by default of 6 rows, and draws them.

mod model;

use model::{PIECES, placements};
use statewalk::Search;
use statewalk_cover::ExactCover;
use statewalk_plugin::{Fill, Picture};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let height = std::env::args().nth(1).map_or(Ok(6), |height| height.parse::<usize>());
    let height = height.ok().filter(|&height| height > 0 && 60 % height == 0);
    let height = height.ok_or("the argument must be a number of rows that divides 60")?;
    let (width, options) = (60 / height, placements(height, 60 / height));
    let packing = ExactCover::new(PIECES.len() + 60, 0, options.clone())?;
    let report = Search::new(&packing).find_any()?;
    let Some(solution) = report.solution() else {
        println!("{}", report.outcome);
        return Ok(());
    };
    let mut picture = Picture::new(height, width, |_| Fill::Free);
    for &option in solution.actions() {
        let piece = options[option][0];
        for cell in options[option][1..].iter().map(|item| item - PIECES.len()) {
            picture.set_fill((cell / width, cell % width), Fill::Piece(piece as u8));
            picture.set_label((cell / width, cell % width), PIECES[piece].0);
        }
    }
    print!("{picture}");
    println!("counting all packings would take {}", Search::new(&packing).estimate(2000)?);
    Ok(())
}
