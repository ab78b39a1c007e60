//! The library's modules import only from lower layers, as docs/architecture.md draws them.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// Each module may import only those before it.
const LAYERS: [&str; 31] = [
    "sequence",
    "hash",
    "hints",
    "scratch",
    "cost",
    "error",
    "limits",
    "slots",
    "problem",
    "cache",
    "solution",
    "storage",
    "engine",
    "perimeter",
    "search",
    "kernel",
    "explicit_graph",
    "explore",
    "disk",
    "strategies",
    "detached",
    "distances",
    "flood",
    "landmarks",
    "verification",
    "answers",
    "check",
    "pattern",
    "compare",
    "conformance",
    "threads",
];

/// The code at or below `path`, without comments and unit tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn there_are_no_import_cycles() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&source.join("lib.rs"));
    let mut homes: HashMap<_, _> = LAYERS.map(|module| (module, module)).into();
    for export in root.split("pub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let module = names.next().unwrap();
        homes.extend(names.map(|name| (name, module)));
    }
    assert_eq!(root.matches("mod ").count(), LAYERS.len());
    for (layer, module) in LAYERS.into_iter().enumerate() {
        let folder = source.join(module);
        let code = code(&if folder.is_dir() { folder } else { folder.with_extension("rs") });
        for path in code.split("crate::").skip(1) {
            let names = match path.strip_prefix('{') {
                Some(list) => words(list.split('}').next().unwrap()).collect(),
                None => Vec::from_iter(words(path).next()),
            };
            for name in names {
                assert!(LAYERS[..=layer].contains(&homes[name]), "{module} imports {name}");
            }
        }
    }
}
