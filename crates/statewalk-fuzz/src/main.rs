//! One libFuzzer target for every format; `FORMAT` picks which. docs/architecture.md has the
//! command.
#![no_main]

mod parsers;
mod stored;

use std::path::Path;
use std::sync::LazyLock;

/// Reads the bytes, with a folder for its files, and panics on a fault.
type Target = fn(&[u8], &Path);

const FORMATS: [(&str, Target); 16] = [
    ("knight", parsers::knight),
    ("robot", parsers::robot),
    ("tiles", parsers::tiles),
    ("blocks", parsers::blocks),
    ("cover", parsers::cover),
    ("sudoku", parsers::sudoku),
    ("twisty", parsers::twisty),
    ("map", parsers::map),
    ("maze", parsers::maze),
    ("scenario", parsers::scenario),
    ("graph", parsers::graph),
    ("estimates", parsers::estimates),
    ("arguments", parsers::arguments),
    ("pattern", stored::pattern),
    ("spill", stored::spill),
    ("forged-spill", stored::forged_spill),
];

static CHOSEN: LazyLock<(Target, tempfile::TempDir)> = LazyLock::new(|| {
    let name = std::env::var("FORMAT").unwrap_or_default();
    let Some(&(_, target)) = FORMATS.iter().find(|format| format.0 == name) else {
        eprintln!("set FORMAT to one of {:?}", FORMATS.map(|format| format.0));
        std::process::exit(2);
    };
    (target, tempfile::tempdir().expect("a temporary folder"))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| (CHOSEN.0)(bytes, CHOSEN.1.path()));
