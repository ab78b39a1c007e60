//! Runs statewalk and `pathfinding` in turn on the same rules, checks that their answers are equal,
//! and prints time and peak memory as ratios.

mod allocator;
mod cases;
mod measure;
mod model;

use clap::Parser;
use comfy_table::{CellAlignment, Table, presets};

use cases::{CASES, Inputs};

#[derive(Parser)]
#[command(about = "Measures statewalk against the pathfinding crate")]
struct Arguments {
    /// Run only the cases whose name contains one of these
    filters: Vec<String>,
    #[command(flatten)]
    schedule: measure::Schedule,
    /// The folder with the published benchmark inputs (see docs/performance.md)
    #[arg(long)]
    data: Option<std::path::PathBuf>,
}

fn main() {
    let Arguments { filters, schedule, data } = Arguments::parse();
    let inputs = Inputs { schedule, data };
    let mut table = Table::new();
    table.load_preset(presets::ASCII_MARKDOWN);
    table.set_header(["Case", "Ours", "Peer", "Speed-up", "Our MiB", "Peer's MiB", "Memory ratio"]);
    for (name, case) in CASES {
        if !filters.is_empty() && !filters.iter().any(|filter| name.contains(filter)) {
            continue;
        }
        eprintln!("{name}");
        match case(&inputs) {
            Ok(contest) => drop(table.add_row(contest.row(name))),
            Err(why) => eprintln!("  skipped: {why}"),
        }
    }
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    println!("{table}");
}
