//! Runs the binary in a folder of its own.

use std::process::Command;

use serde_json::Value;

pub const MAZE: &str = "00001\n11000\n00001\n00111\n00000\n";

pub struct Shell(pub tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
        command.args(line.split(' ')).current_dir(&self.0);
        command.env("STATEWALK_CACHE", self.0.path().join("cache")).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::from(self.command(line).output().unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    /// One field of every JSON line.
    pub fn column(&self, field: &str) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()[field].take())
            .collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "expected {cause:?}: {self:?}");
    }
}
