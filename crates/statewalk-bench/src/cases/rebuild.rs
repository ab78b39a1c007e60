//! The time to compile a short program again after an edit. With one job, that is processor time.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{CaseResult, Inputs};
use crate::measure::Measurement;

const COMMON: &str = "
    let goal = (std::env::args().count() as i32 + 4, 6);
    let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1_u32));
    let estimate = |&(x, y): &(i32, i32)| x.abs_diff(goal.0) + y.abs_diff(goal.1);";
const OURS: &str = "
    use statewalk::{Search, SearchProblem, from_successors};
    let route = from_successors((0, 0), steps).with_goal(|&at| at == goal).with_heuristic(estimate);
    let cost = Search::new(&route).solve().unwrap().solution().map(|path| path.cost());";
const PEER: &str = "
    let cost = pathfinding::prelude::astar(&(0, 0), steps, estimate, |&at| at == goal).map(|path| path.1);";

/// Writes the program anew, builds it with Cargo's default release profile, and returns its output.
fn rebuild(package: &Path, name: &str, search: &str) -> std::io::Result<String> {
    let source = format!("fn main() {{ {COMMON} {search} print!(\"{{cost:?}}\"); }}");
    fs::write(package.join(format!("src/bin/{name}.rs")), source)?;
    let output = Command::new("cargo")
        .args([
            "run",
            "--release",
            "--quiet",
            "--jobs",
            "1",
            "--target-dir",
            "target",
            "--bin",
            name,
        ])
        .current_dir(package)
        .output()?;
    if !output.status.success() {
        return Err(std::io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn astar(inputs: &Inputs) -> CaseResult {
    let (folder, crates) = (tempfile::tempdir()?, Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let (package, library) = (folder.path(), crates.join("statewalk"));
    let manifest = format!(
        "package = {{ name = 'route', edition = '2024' }}
        dependencies = {{ statewalk.path = {library:?}, pathfinding = '4' }}"
    );
    fs::create_dir_all(package.join("src/bin"))?;
    fs::write(package.join("Cargo.toml"), manifest)?;
    fs::copy(crates.join("../Cargo.lock"), package.join("Cargo.lock"))?;
    rebuild(package, "ours", OURS)?;
    Ok(Measurement::take(
        inputs.schedule,
        || rebuild(package, "ours", OURS).expect("it was built before"),
        || rebuild(package, "peer", PEER).expect("the peer's program is sound"),
    ))
}
