//! `cover` and `sudoku`, and estimating a count.

use serde_json::json;

use crate::shell::{Ran, Shell};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn run(command: &str, content: &str) -> Ran {
    Shell::with(&[("in", content)]).run(command)
}

/// The puzzle as nine lines, each made by `line` from its cells.
fn grid(line: impl Fn(Vec<&str>) -> String) -> Vec<String> {
    (0..9)
        .map(|row| line((0..9).map(|column| &PUZZLE[9 * row + column..][..1]).collect()))
        .collect()
}

#[test]
fn a_sudoku_is_read_as_people_write_it() {
    let boxed = grid(|cells| {
        format!("| {} |", Vec::from_iter(cells.chunks(3).map(|part| part.join(" "))).join(" | "))
    });
    let boxed = Vec::from_iter(boxed.chunks(3).map(|rows| rows.join("\n")))
        .join("\n+-------+-------+-------+\n");
    for saved in [
        PUZZLE.to_owned(),
        format!("quizzes,solutions\n{},{SOLVED}", PUZZLE.replace('.', "0")),
        format!("# hard\n17 {PUZZLE} 4.5"),
        format!("Grid 01\n{}", grid(|cells| cells.concat().replace('.', "0")).join("\r\n")),
        format!(".-------.-------.-------.\n{boxed}\n"),
        grid(|cells| cells.join(",").replace('.', "")).join("\n"),
        grid(|cells| cells.join("\t").replace('.', "")).join("\n"),
        format!(
            "Monday,,,,,,,,\n,,,,,,,,\n{}",
            grid(|cells| cells.join(",").replace('.', "0")).join("\n")
        ),
        grid(|cells| cells.join(",").replace('.', "0").replace(',', ".0,") + ".0").join("\n"),
        format!("board = [{}]", grid(|cells| format!("{cells:?}")).join(",\n")),
    ] {
        let ran = run("solve sudoku in --json", &saved);
        assert_eq!(ran.column("unique"), [true], "{saved}: {ran:?}");
        assert_eq!(ran.column("path")[0][51], SOLVED);
    }
}

#[test]
fn solve_draws_a_sudoku_and_judges_it() {
    let ran = Shell::with(&[]).run(&format!("solve sudoku {PUZZLE}"));
    assert!(
        ran.out.contains("the only solution") && ran.out.contains("5 3 4   6 7 8   9 1 2\n"),
        "{ran:?}"
    );
    let (loose, clashing) = (".".repeat(81), PUZZLE.replacen("53.", "535", 1));
    let ran = run("solve sudoku in --json", &format!("{loose}\n{clashing}\n1.....2..3.....4"));
    assert_eq!(ran.column("unique"), [json!(false), json!(null), json!(true)]);
    assert_eq!(
        ran.column("reason")[1],
        "the 5 in row 1, column 1 clashes with the one in row 1, column 3"
    );
}

#[test]
fn faulty_sudokus_are_refused() {
    let rows = grid(|cells| cells.concat());
    run("solve sudoku in", &rows[..8].join("\n"))
        .assert_refused("line 1: this grid ends after 8 of its 9 rows");
    run("solve sudoku in", &rows.join("\n").replace("6..195", "6.195"))
        .assert_refused("line 2: this line has 8 cells");
    run("solve sudoku in", &grid(|cells| cells.join(",")).join("\n").replacen('5', "NaN", 1))
        .assert_refused("line 1: \"NaN\" is no digit");
    run("solve sudoku in", &PUZZLE.replace('.', "x")).assert_refused("\"x\" is no digit");
    run("solve sudoku in", &format!("0F{}", ".".repeat(254)))
        .assert_refused("0 seems to be a digit");
}

#[test]
fn dlx_files() {
    let options = "C E F\nA D G\n| a comment\nB C F\nA D\nB G\nD E G\n";
    let ran = run("solve cover in --json", &format!("| first\nA B C D E | F G\n{options}"));
    let mut moves = ran.column("moves")[0].as_array().unwrap().clone();
    moves.sort_by_key(ToString::to_string);
    assert_eq!(moves, ["A D", "B G", "C E F"]);
    assert_eq!(run("count cover in --json", "a b | x\na x\nb x\na\nb").column("count"), [3]);
    for (saved, cause) in [
        ("a | x\na x:1", "line 2: \"x:1\" gives an item a colour"),
        ("2|a b\na b", "multiplicity"),
        ("a b\na c", "line 2: \"c\" is not among the items on line 1"),
        ("a b\n\nb a b", "line 3: this option has the item \"b\" twice"),
        ("a b a", "\"a\" is listed twice"),
        ("| nothing", "no line of items"),
    ] {
        run("solve cover in", saved).assert_refused(cause);
    }
}

#[test]
fn a_count_can_be_estimated() {
    let shell = Shell::with(&[("in", &".".repeat(81))]);
    // There are 6.7e21 grids, and the last cells of each are a chain.
    let states =
        shell.run("count sudoku in --estimate --json").column("estimated_expanded")[0].as_f64();
    assert!((3e22..3e23).contains(&states.unwrap()), "{states:?}");
    assert!(shell.run("count knight 4 --estimate").out.contains(" states, in "));
    shell.run("count knight 5 --total --estimate").assert_refused("--total");
}
