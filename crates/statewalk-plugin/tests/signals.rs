//! A program that hosts an `App` keeps its own handling of signals.

#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::raise;
use statewalk::{SearchProblem, Successors};
use statewalk_plugin::{App, Input, InputError, Instance, NoOptions, Puzzle, Value};

/// A line of a million states, at the tenth of which the process gets a signal.
struct Line(i32);

impl SearchProblem for Line {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &n: &u32) -> bool {
        n == 1_000_000
    }

    fn successors(&self, &n: &u32, out: &mut impl Successors<(), u32, u32>) {
        if n == 10 {
            raise(self.0).unwrap();
        }
        out.step((), n + 1);
    }
}

impl Puzzle for Line {
    const NAME: &str = "line";
    const ABOUT: &str = "Sends itself a signal";
    const EXAMPLE: &str = "2";
    type Options = NoOptions;

    fn read(input: &Input, _: &NoOptions) -> Result<Vec<Instance>, InputError> {
        Ok(vec![Instance::new(1, Line(input.argument().parse().map_err(InputError::new)?))])
    }

    fn show_state(&self, &n: &u32) -> Value {
        n.into()
    }

    fn show_action(&self, (): &()) -> String {
        "on".to_owned()
    }
}

/// Handles Ctrl-C itself, and leaves SIGTERM alone.
fn host() {
    let heard = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, heard.clone()).unwrap();
    for (signal, status) in [(SIGINT, 130), (SIGTERM, 143), (SIGINT, 130), (0, 0)] {
        let line = format!("host solve line {signal} --no-path");
        let ended = App::new("host", "1").with::<Line>().run_from(line.split(' '));
        assert_eq!((ended, heard.swap(false, SeqCst)), (ExitCode::from(status), signal == SIGINT));
    }
    for _ in 0..2 {
        raise(SIGINT).unwrap();
        assert!(heard.swap(false, SeqCst));
    }
    raise(SIGTERM).unwrap();
}

#[test]
fn every_run_is_stopped_and_the_host_keeps_its_signals() {
    // The host ends by a signal, so this test runs itself as that process.
    if std::env::var_os("STATEWALK_TEST_HOST").is_some() {
        return host();
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    let ran = command.arg("every_run").env("STATEWALK_TEST_HOST", "1").output().unwrap();
    let out = String::from_utf8_lossy(&ran.stdout);
    assert_eq!(
        (out.matches("stopped: cancelled").count(), out.matches("solved").count()),
        (3, 1),
        "{out}"
    );
    assert_eq!(ran.status.signal(), Some(SIGTERM), "{out}");
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    const NAME: &str = "a_signal_that_the_parent_ignores_stays_ignored";
    if std::env::var_os("STATEWALK_TEST_IGNORING").is_some() {
        let line = format!("host solve line {SIGINT} --no-path");
        let ended = App::new("host", "1").with::<Line>().run_from(line.split(' '));
        return assert_eq!(ended, ExitCode::SUCCESS);
    }
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' INT; exec \"$0\" \"$1\""]).arg(std::env::current_exe().unwrap());
    let ran = command.arg(NAME).env("STATEWALK_TEST_IGNORING", "1").output().unwrap();
    let out = String::from_utf8_lossy(&ran.stdout);
    assert!(ran.status.success() && out.contains("solved"), "{out}");
}
