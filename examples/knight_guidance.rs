//! Compares plain backtracking with Warnsdorff's ordering, with pruning, with both, and with
//! splicing.

use statewalk::strategies::Backtracking;
use statewalk::{Search, Strategy};
use statewalk_knight::{Board, Guidance, Knight, Splicing};

const NODE_LIMIT: u64 = 20_000_000;

fn work(knight: &Knight, strategy: impl Strategy<Knight>) -> Result<String, statewalk::Error> {
    let report = Search::new(knight).node_limit(NODE_LIMIT).run(strategy)?;
    Ok(if report.stats.expanded == NODE_LIMIT {
        "gave up".to_owned()
    } else {
        report.stats.expanded.to_string()
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!(
        "{:<22}{:>12}{:>12}{:>12}{:>12}{:>12}",
        "states expanded", "plain", "Warnsdorff", "pruned", "both", "splicing"
    );
    for (size, start) in [
        ("6", (0, 0)),
        ("8", (3, 3)),
        ("3x14", (1, 6)),
        ("4x12", (0, 5)),
        ("30", (7, 9)),
        ("3x60", (0, 30)),
    ] {
        let knight = Knight::new(size.parse::<Board>()?, start)?;
        print!("{:<22}", format!("{size} from {start:?}"));
        for guidance in [Guidance::Plain, Guidance::Warnsdorff, Guidance::Pruned, Guidance::Full] {
            print!("{:>12}", work(&knight.clone().with_guidance(guidance), Backtracking)?);
        }
        println!("{:>12}", work(&knight, Splicing)?);
    }
    Ok(())
}
