//! Targets for the stored formats. A damaged file may be refused or rebuilt, but must never change
//! an answer. The fuzzer's input is a list of edits to a valid file, since random bytes would never
//! resemble one.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use statewalk::{Error, Exploration, Pattern, Search, SearchProblem};
use statewalk_robot::{Board, Robot};

fn robot() -> Robot {
    Board::from_rows(&[[0; 3]; 3]).and_then(Robot::new).expect("an open board is sound")
}

/// Applies `edits` to a fresh copy of the valid file that `make` writes in `folder`. `make` is
/// called only the first time.
fn damage(folder: &Path, edits: &[u8], make: impl FnOnce()) -> &'static Path {
    static SOUND: OnceLock<(PathBuf, Vec<u8>)> = OnceLock::new();
    let (path, sound) = SOUND.get_or_init(|| {
        make();
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files = paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?)));
        files.find(|file| !file.1.is_empty()).expect("a file was written")
    });
    let mut bytes = sound.clone();
    for &[kind, at, value] in edits.as_chunks().0 {
        let at = usize::from(at) % (bytes.len() + 1);
        match kind % 4 {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, value),
            _ if at == bytes.len() => {}
            2 => drop(bytes.remove(at)),
            _ => bytes[at] = value,
        }
    }
    fs::write(path, bytes).expect("the folder can be written");
    path
}

pub fn pattern(edits: &[u8], folder: &Path) {
    let distance = || {
        let table = Pattern::new(robot()).cached_in(folder, "robot").build();
        table.expect("a damaged cache is rebuilt").distance(&robot().start())
    };
    damage(folder, edits, || assert_eq!(distance(), 3));
    assert_eq!(distance(), 3);
}

fn explore(folder: &Path, nodes: u64) -> Result<Exploration, Error> {
    Search::new(&robot()).node_limit(nodes).explore_on_disk(folder)
}

pub fn spill(edits: &[u8], folder: &Path) {
    damage(folder, edits, || drop(explore(folder, 6)));
    match explore(folder, u64::MAX) {
        Ok(explored) => assert_eq!(explored.states(), 12),
        Err(error) => assert!(matches!(error, Error::Io(_)), "{error}"),
    }
}

/// Repairs the checksum after the edits. The file may then give any answer, but must not crash the
/// search.
pub fn forged_spill(edits: &[u8], folder: &Path) {
    let path = damage(folder, edits, || drop(explore(folder, 6)));
    let mut bytes = fs::read(path).unwrap_or_default();
    if let Some((content, sum)) = bytes.split_last_chunk_mut() {
        *sum = crc32fast::hash(content).to_le_bytes();
    }
    fs::write(path, bytes).expect("the folder can be written");
    let _ = explore(folder, 0);
}
