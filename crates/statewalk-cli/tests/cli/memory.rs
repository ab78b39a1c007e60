//! Searches and outputs under a limit that the system enforces.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::shell::{Ran, Shell};

/// Runs `line` after `ulimit` has set the limit that `flag` names.
fn run_within(shell: &Shell, flag: &str, mebibytes: usize, line: &str) -> Ran {
    let script = format!("ulimit {flag} {} && exec \"$0\" {line}", mebibytes << 10);
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_statewalk")]).current_dir(&shell.0);
    command.output().unwrap().into()
}

/// Runs `line` with no more memory than the manual promises for this limit.
fn run_as_promised(shell: &Shell, mebibytes: usize, line: &str) -> Ran {
    let line = format!("{line} --memory-limit {mebibytes}MiB");
    run_within(shell, "-d", mebibytes + mebibytes / 10 + 20, &line)
}

#[test]
fn pictures_are_written_within_the_limit() {
    let shell = Shell::with(&[]);
    let ran = run_as_promised(&shell, 30, "solve knight 1000 --svg tour.svg");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    let line = "compare knight 1000 --strategies splicing --time-limit 100s --html page.html";
    assert_eq!(run_as_promised(&shell, 30, line).status, 0);
    let tour = shell.read("tour.svg");
    let points = tour.split("points=\"").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(points.split(' ').count(), 1_000_000);
    let page = shell.read("page.html");
    assert!(page.len() < 1 << 20 && page.contains("The picture is too large for this page"));
}

#[test]
fn a_picture_that_does_not_fit_loses_nothing_else() {
    let shell = Shell::with(&[("tour.svg", "older")]);
    let ran = run_as_promised(&shell, 50, "solve knight 2400 --svg tour.svg --json --no-path");
    assert_eq!((ran.status, ran.column("cost")), (3, vec![5_759_999.into()]));
    assert_eq!(ran.err, "no SVG was written: the picture does not fit the memory limit\n");
    assert_eq!(shell.read("tour.svg"), "older");
}

#[test]
fn a_long_list_of_solutions_is_whole_and_in_order() {
    let shell =
        Shell::with(&[("mazes", &format!("[{}]\n", ["\"000000000000\""; 12].join(",")).repeat(3))]);
    let ran = shell.run("solve robot mazes --best 5000 --no-path --threads 3");
    let instances = ran.out.lines().filter_map(|line| Some(line.split_once(": solved")?.0));
    assert!(instances.eq(["1", "2", "3"].into_iter().flat_map(|name| [name; 5000])));
    assert!(ran.out.lines().last().unwrap().starts_with("3 solved, 0 unsolvable, 0 undecided"));
}

#[test]
fn resource_limits_stop_a_search_and_abort_nothing() {
    let shell = Shell::with(&[("maze", crate::shell::MAZE)]);
    for flag in ["-v", "-d"] {
        let ran = run_within(&shell, flag, 300, "solve knight 10000 --json");
        assert!(ran.status == 3 && ran.out.contains("memory limit of"), "{ran:?}");
        let ran = run_within(&shell, flag, 300, "solve knight 10000 --json --memory-limit 9GiB");
        assert_eq!((ran.status, ran.column("reason")), (3, vec!["out of memory".into()]));
        let ran = run_within(&shell, flag, 300, "solve robot maze --strategy pathfinding-idastar");
        assert_eq!(ran.status, 0, "{ran:?}");
    }
}
