//! `--best`, `count`, `explore` and `check`.

use serde_json::json;

use crate::shell::{MAZE, Shell};

const EDGES: &str =
    "a,b,1\nb,b,0\nb,\"c\"\"\\\",0\n\"c\"\"\\\",b,0\nb,z,1\n\"c\"\"\\\",z,1\na,z,5\na,z,6";

#[test]
fn best_and_count() {
    let shell = Shell::with(&[("edges", EDGES)]);
    assert_eq!(
        shell.run("solve graph edges --start a --goal z --best 9 --json").column("cost"),
        [2, 2, 5, 6]
    );
    assert_eq!(
        shell.run("solve graph edges --start z --goal a --best 2 --json").column("status"),
        ["unsolvable"]
    );
    assert_eq!(shell.run("count graph edges --start a --goal z --json").column("count"), [4]);
    assert_eq!(
        shell.run("count graph edges --start a --goal z --cheapest --json").column("count"),
        [2]
    );
    assert_eq!(shell.run("count graph edges --start a --goal z --node-limit 1 --json").status, 3);
}

#[test]
fn a_count_beyond_128_bits() {
    let doubled: String = (0..130).map(|node| format!("{node},{}\n", node + 1).repeat(2)).collect();
    let ran = Shell::with(&[("edges", &doubled)])
        .run("count graph edges --start 0 --goal 130 --cheapest --json");
    assert!(ran.out.contains("\"count\":1361129467683753853853498429727072845824,"), "{ran:?}");
}

#[test]
fn solve_reads_the_hardest_start() {
    let rush_hour = "oooBoooooBooAAoBoooooooooooooooooooo";
    let shell = Shell::with(&[
        ("edges", EDGES),
        ("tiles", "1 0 2\n3 4 5"),
        ("cars", rush_hour),
        ("maze", MAZE),
    ]);
    for (puzzle, cost) in [("tiles", 21), ("blocks", 2)] {
        let file = if puzzle == "tiles" { "tiles" } else { "cars" };
        let found = shell.run(&format!("explore {puzzle} {file} --hardest"));
        let again = Shell::with(&[("hardest", &found.out)]);
        assert_eq!(again.run(&format!("solve {puzzle} hardest --json")).column("cost"), [cost]);
    }
    for input in ["robot maze", "grid maze --start 0,0 --goal 1,0"] {
        let found = shell.run(&format!("explore {input} --hardest --json"));
        let (input, start) = (input.split(" --").next().unwrap(), &found.column("hardest")[0]);
        let solved = shell.run(&format!("solve {input} {} --json", start.as_str().unwrap()));
        assert_eq!(solved.column("cost"), found.column("cost"));
    }
    let found = shell.run("explore graph edges --start a --goal b --hardest --json");
    assert_eq!(found.column("hardest"), ["--start 'a'"]);
    assert_eq!(found.column("per_cost"), [json!([[0, 2], [1, 1]])]);
    assert_eq!(found.column("unsolvable"), [1]);
    assert_eq!(shell.run("explore graph edges --start z --goal a --hardest").status, 1);
    assert_eq!(shell.run("explore tiles tiles --hardest --node-limit 5").status, 3);
    assert_eq!(shell.run("explore tiles tiles --classes --json").column("states"), [360]);
}

#[test]
fn many_queries_with_landmarks() {
    let line: String = (0..50).map(|node| format!("{node},{},2\n", node + 1)).collect();
    let shell = Shell::with(&[
        ("line", &line),
        ("few", "goal,start,remark\n9,2,near\n2,9,back"),
        ("many", &"0 50\n".repeat(200)),
        ("titled", "Deliveries,\n,\nstart,goal\n2,9"),
        ("bad", "1,2\n1,77"),
        ("wide", "1,2,3"),
        ("maze", "S#.\n.#E\n##."),
    ]);
    let few = shell.run("solve graph line --queries few --landmarks 4 --json");
    assert_eq!(few.column("status"), ["solved", "unsolvable"]);
    assert_eq!(few.column("stats")[1]["expanded"], 0);
    assert!(shell.run("solve graph line --queries many").out.contains("with landmarks"));
    assert!(!shell.run("solve graph line --queries few").out.contains("with landmarks"));
    assert_eq!(shell.run("solve graph line --queries titled --json").column("cost"), [14]);
    assert!(shell.run("solve graph line --queries bad").err.contains("bad, line 2"));
    assert!(shell.run("solve graph line --queries wide").err.contains("head them"));
    let walled = shell.run("solve grid maze --heuristic landmarks --json");
    assert_eq!((walled.status, &walled.column("stats")[0]["expanded"]), (1, &json!(0)));
}

#[test]
fn explore() {
    let shell = Shell::with(&[("edges", EDGES), ("odd", "0 2 1 3")]);
    let ran = shell.run("explore tiles odd --json");
    assert_eq!((ran.status, ran.column("per_depth")), (0, vec![json!([1, 2, 2, 2, 2, 2, 1])]));
    assert_eq!(
        shell.run("explore graph edges --start a --goal b --dot space.dot --json").column("states"),
        [4]
    );
    let dot = shell.read("space.dot");
    assert!(dot.contains(r#"label = "c\"\\""#) && dot.matches("\n    ").count() == 4 + 8, "{dot}");
}

#[test]
fn check() {
    let shell = Shell::with(&[("edges", EDGES), ("high", "b,3"), ("maze", MAZE)]);
    let ran = shell.run("check graph edges --start a --goal z --heuristic high --json");
    let finding = &ran.column("findings")[0][0];
    assert_eq!(
        (ran.status, &finding["kind"], &finding["path"]),
        (1, &json!("inadmissible"), &json!(["a", "b"]))
    );
    assert!(shell.run("check robot maze").out.contains("no fault in the whole space"));
    let sample = shell.run("check knight 8 --node-limit 500");
    assert!(sample.status == 0 && sample.out.contains("no fault in a sample"), "{sample:?}");
}
