//! The manual shows only code that compiles.

use std::fs;
use std::path::Path;

fn sources(folder: &Path) -> String {
    let read =
        |path: &Path| if path.is_dir() { sources(path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_rust_block_is_part_of_an_example() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let examples = sources(&root.join("examples"));
    let manual = sources(&root.join("docs")) + &fs::read_to_string(root.join("README.md")).unwrap();
    let blocks: Vec<_> =
        manual.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() > 5);
    for block in blocks {
        assert!(examples.contains(block), "no example has:\n{block}");
    }
}
