//! `solve`, and what all commands share.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::shell::{MAZE, Ran, Shell};

#[test]
fn the_json_contract() {
    let ran = Shell::with(&[("maze", "00\n00\n10")]).run("solve robot maze --json");
    assert_eq!(ran.status, 0);
    assert_eq!(ran.column("status"), ["solved"]);
    assert_eq!(ran.column("cost"), [2]);
    assert_eq!(ran.column("moves"), [json!(["turn left end down", "down"])]);
    assert_eq!(ran.column("path"), [json!([[[0, 0], [0, 1]], [[0, 1], [1, 1]], [[1, 1], [2, 1]]])]);
    for field in ["expanded", "generated", "stored", "peak_bytes", "seconds"] {
        assert!(ran.column("stats")[0][field].as_f64().unwrap() > 0.0, "{field}");
    }
}

#[test]
fn exit_statuses_in_their_order() {
    let shell = Shell::with(&[]);
    assert_eq!(shell.run("solve knight 5").status, 0);
    assert_eq!(shell.run("solve knight 5 --start 0,0 --start 0,1").status, 1);
    let ran =
        shell.run("solve knight 5 --start 0,0 --start 0,1 --strategy bfs --node-limit 3 --json");
    assert_eq!(
        (ran.status, ran.column("status")),
        (3, vec!["stopped".into(), "unsolvable".into()])
    );
    assert_eq!(ran.column("reason")[0], "node limit of 3 reached");
}

#[test]
fn mistakes_are_named() {
    let shell = Shell::with(&[("maze", MAZE), ("walled", "Title\n01\n00")]);
    shell.run("solve robt maze").assert_refused("'robot'");
    shell.run("solve robot maze --strategy A*").assert_refused("did you mean astar?");
    shell.run("solve robot maze --strategy weighted-astar:0").assert_refused("1 or more");
    shell.run("solve robot maze --time-limit soon").assert_refused("such as 2s");
    shell.run("solve robot absent").assert_refused("absent: ");
    shell.run("solve robot walled").assert_refused("walled, line 2: the robot starts on a wall");
    shell.run("solve knight 5 --start 5,0").assert_refused("outside the 5x5 board");
    shell.run("solve robot maze --svg nowhere/route.svg").assert_refused("cannot write");
    shell.run("solve robot maze --svg ./maze").assert_refused("it is an input");
    assert_eq!(shell.read("maze"), MAZE);
}

#[test]
fn size_limits_are_named() {
    let (numbers, cells) = (format!("{}\n", "1 ".repeat(99)), format!("{}\n", "1".repeat(99)));
    let shell = Shell::with(&[("numbers", &numbers.repeat(99)), ("cells", &cells.repeat(99))]);
    shell.run("count knight 11 --total").assert_refused("shorter side is at most 10");
    shell.run("count knight 3x21845 --total").assert_refused("at most 65534 squares");
    assert_eq!(shell.run("count knight 2x32767 --total --json").column("count"), [0]);
    shell.run("solve tiles numbers").assert_refused("25");
    shell.run("solve blocks cells").assert_refused("9801");
}

#[test]
fn drawings() {
    let shell = Shell::with(&[("maze", MAZE)]);
    let ran = shell.run("solve robot maze --svg route.svg");
    assert!(ran.out.contains("S S *") && !ran.out.contains('\x1b'), "{ran:?}");
    assert!(shell.read("route.svg").contains("<polyline"));
    let large = shell.run("solve knight 130");
    assert!(large.out.len() < 2000 && large.out.contains("too large to draw"), "{large:?}");
}

#[test]
fn standard_input() {
    let shell = Shell::with(&[]);
    let mut command = shell.command("solve robot - --json --no-path");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(MAZE.as_bytes()).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!(
        (ran.column("status"), ran.column("path")),
        (vec!["solved".into()], vec![json!(null)])
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::with(&[]);
    let mut command = shell.command("solve knight 200 --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[cfg(unix)]
#[test]
#[allow(unsafe_code, reason = "no safe call resets a signal in a child")]
fn the_process_dies_of_a_signal_so_that_a_shell_loop_ends() {
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let shell = Shell::with(&[]);
        let mut command =
            shell.command("solve knight 9 --start 0,1 --start 0,0 --strategy iddfs --json");
        // Tests that run as a background job ignore SIGINT, and the child would inherit that.
        // SAFETY: `signal` is async-signal-safe.
        unsafe {
            command.pre_exec(move || {
                libc::signal(number, libc::SIG_DFL);
                Ok(())
            })
        };
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.next().unwrap().unwrap().contains("unsolvable"));
        let kill = format!("kill -{signal} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        // The second search is reported only if it began before the signal came.
        assert!(lines.all(|line| line.unwrap().contains("\"reason\":\"cancelled\"")));
        assert_eq!(child.wait().unwrap().signal(), Some(number));
    }
}

#[test]
fn help_list_and_completions() {
    let shell = Shell::with(&[]);
    assert!(shell.run("--help").out.contains("statewalk solve robot maze.txt"));
    assert!(shell.run("list").out.contains("pathfinding-idastar"));
    assert!(shell.run("completions bash").out.contains("--memory-limit"));
}

#[test]
fn twisty_puzzles_by_name_and_from_a_file() {
    let ring = "Set RING 40 1\nSolved\nEnd\nMove A\nRING\n".to_owned()
        + &String::from_iter((2..=40).chain([1]).map(|slot| format!("{slot} ")))
        + "\nEnd";
    let scrambles = "\u{feff}# two\r\n\"R U’\"\r\n\r\nF2,F\r\n";
    let shell = Shell::with(&[("ring", &ring), ("list", scrambles), ("bad", "R\nR X")]);
    let ran = shell.run("solve twisty 3x3x3 --scrambles list --json");
    assert_eq!(ran.column("moves"), [json!(["U", "R'"]), json!(["F"])]);
    assert_eq!(
        shell.run("solve twisty ring --scramble A7 --json").column("moves"),
        [json!(["A7'"])]
    );
    assert_eq!(
        shell.run("explore twisty 2x2x2 --moves U --json").column("per_depth"),
        [json!([1, 3])]
    );
    shell
        .run("solve twisty 2x2x2 --scrambles bad")
        .assert_refused("bad, line 2: no move is named \"X\"");
    shell.run("solve twisty 2x2x2 --moves U,D").assert_refused("--moves: no move is named \"D\"");
    shell.run("solve twisty bad").assert_refused("bad, line 1: the keyword \"R\" is not supported");
}

#[test]
fn tiles_with_a_table_size() {
    let shell = Shell::with(&[("board", "8 7 6 0 4 1 2 5 3")]);
    let ran =
        shell.run("solve tiles board --table-size 1MiB --strategy idastar --threads 1 --json");
    assert_eq!(
        (&ran.column("cost")[0], &ran.column("stats")[0]["expanded"]),
        (&json!(31), &json!(31))
    );
    shell.run("solve tiles board --table-size 9").assert_refused("--table-size: it needs at least");
}
