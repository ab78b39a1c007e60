//! Runs statewalk and a peer, mostly `pathfinding`, in turn on the same rules, checks that their answers are equal,
//! and prints time and peak memory as ratios.

mod allocator;
mod cases;
mod measure;
mod model;
mod turns;

use clap::Parser;
use comfy_table::{CellAlignment, Table, presets};

use cases::{CASES, Inputs, textbook};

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
    let inputs = Inputs { schedule, data, races: false };
    let is_chosen =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let cases = CASES.iter().chain(textbook::CASES);
    let cases = cases.map(|&(name, case)| (name.to_owned(), case, &inputs));
    #[cfg(feature = "auto")]
    let racing = Inputs { data: inputs.data.clone(), races: true, ..inputs };
    #[cfg(feature = "auto")]
    let cases = cases.chain(cases::auto::cases().map(|(name, case)| (name, case, &racing)));
    let measurements =
        cases.filter(|(name, ..)| is_chosen(name)).filter_map(|(name, case, inputs)| {
            eprintln!("{name}");
            Some(case(inputs).inspect_err(|why| eprintln!("  skipped: {why}")).ok()?.row(&name))
        });
    let header = ["Case", "Ours", "Peer", "Speed-up", "Our MiB", "Peer's MiB", "Memory ratio"];
    print_table(header, measurements);
    if is_chosen(turns::NAME) {
        print_table(turns::HEADER, turns::rows(schedule.runs));
    }
}

fn print_table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) {
    let mut table = Table::new();
    table.load_preset(presets::ASCII_MARKDOWN).set_header(header).add_rows(rows);
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    if !table.is_empty() {
        println!("{table}\n");
    }
}
