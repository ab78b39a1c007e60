//! Each puzzle's files, whole and damaged.

use serde_json::json;

use crate::shell::{Ran, Shell};

fn solve(puzzle: &str, content: &str, options: &str) -> Ran {
    Shell::with(&[("in", content)]).run(format!("solve {puzzle} in --json {options}").trim())
}

#[test]
fn tiles() {
    for saved in [
        "1 2 0 3 4 5 6 7 8",
        "7 1 2 0 3 4 5 6 7 8",
        "1,2,0\n3,4,5\n6,7,8",
        "Puzzle\n3\n1 2 0\n3 4 5\n6 7 8",
        "[[1,2,0],[3,4,5],[6,7,8]]",
        "[1,2,0,3,4,5,6,7,8]",
    ] {
        assert_eq!(solve("tiles", saved, "").column("moves"), [json!(["left", "left"])], "{saved}");
    }
    let numbered = solve("tiles", "7 1 0 2 3\n9 0 2 1 3\n", "");
    assert_eq!((numbered.status, numbered.column("instance")), (1, vec!["7".into(), "9".into()]));
    assert!(numbered.column("reason")[1].as_str().unwrap().contains("parity"));
    assert_eq!(
        solve("tiles", "1 2 3 4 0 5", "--size 2x3 --goal blank-last --heuristic pdb")
            .column("cost"),
        [1]
    );
    solve("tiles", "1 2 3 4 0 5", "").assert_refused("--size");
    solve("tiles", "0 1 2 3\n0 1 1 3", "").assert_refused("line 2: tile 2 is missing");
    solve("tiles", "0 1 2 3\n0 1 2", "").assert_refused("line 2");
}

#[test]
fn blocks() {
    let traffic = "oooBoooooBooAAoBoooooooooxoCCooooooo";
    for saved in [
        traffic,
        &format!("Easy ones\n03 {traffic} 40"),
        "oooBoo\noooBoo\nAAoBoo\noooooo\noxoCCo\noooooo",
    ] {
        let ran = solve("blocks", saved, "");
        assert_eq!(ran.column("moves"), [json!(["C right 1", "B down 3", "A right 4"])], "{saved}");
        assert_eq!((&ran.column("path")[0][0], ran.err.as_str()), (&json!(traffic), ""));
    }
    for saved in ["BAAC/BAAC/DFFE/DGHE/I..J", "Klotski\nBAAC\nBAAC\nDFFE\nDGHE\nI..J"] {
        assert_eq!(solve("blocks", saved, "--metric steps").column("cost"), [116]);
    }
    solve("blocks", &format!("{}\n{traffic}", &traffic[1..]), "").assert_refused("line 1: ");
    solve("blocks", &format!("{traffic}\n04 oops 9"), "")
        .assert_refused("line 2: the line has no board");
}

#[test]
fn grid() {
    let map = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n...\r\n@..";
    let scenarios = "version 1.0\n0\ta map\t3\t2\t0\t0\t2\t1\t2.41421\n\n0 m 3 2 0 0 2 0 5";
    let shell = Shell::with(&[("m", map), ("scen", scenarios), ("other", "0 m 9 9 0 0 1 1 1")]);
    let ran = shell.run("solve grid m --scen scen --json");
    assert_eq!((ran.status, &ran.column("path")[0]), (0, &json!([[0, 0], [1, 0], [2, 1]])));
    assert_eq!(
        ran.err,
        "warning: scen, line 2: the scenario is for the map \"a map\", but the map is \"m\"\n\
         warning: instance 2: the input's stated cost of 5 differs: the solution costs 2\n"
    );
    shell
        .run("solve grid m --scen other")
        .assert_refused("other, line 1: the scenario is for a map of 9 by 9");
    solve("grid", &map.replace("height 2", "height 3"), "--start 0,0 --goal 1,1")
        .assert_refused("line 2: the header");
    solve("grid", &map.replace('@', "?"), "--start 0,0 --goal 1,1")
        .assert_refused("line 6: cell (0, 1)");
}

#[test]
fn graph() {
    for saved in [
        "a,b,1.5\nb,c,1\na,c,3",
        "Roads of 2026\n\nfrom,to,cost\n\"a\", \"b\", 1.5\nb,c,1\na,c,3",
        "weight;target;source\n1,5;b;a\n1;c;b\n3;c;a\n;;",
        "# roads\nVon\tNach\tKosten\na\tb\t1.5\nb\tc\t1\na\tc\t3",
        "My roads\na b 1.5\nb  c 1\na c 3",
    ] {
        let ran = solve("graph", saved, "--start a --goal c");
        assert_eq!(
            (ran.column("cost"), ran.column("path")),
            (vec![json!(2.5)], vec![json!(["a", "b", "c"])]),
            "{saved}: {ran:?}"
        );
    }
    let dimacs = "c tiny\np sp 4 2\na 1 2 7\na 3 2 4\n";
    assert_eq!(solve("graph", dimacs, "--start 1 --goal 3 --undirected").column("cost"), [11]);
    assert_eq!(solve("graph", dimacs, "--start 1 --goal 4").status, 1);
    solve("graph", &dimacs.replace("4 2", "4 3"), "--start 1 --goal 2")
        .assert_refused("should have 3 arcs");
    for (saved, cause) in [
        ("a,b,x\nb,c,1", "line 1: the cost \"x\""),
        ("a,b,1\nb,c,-1", "line 2: the cost -1 is negative"),
        ("a,b,1\nb,c,NaN", "line 2: the cost \"NaN\""),
        ("a,b,1\nb,c\na,c,4", "line 2: every edge"),
        ("a;b;1,5\nb;c;1.000", "line 2: some costs"),
        ("a;b;1,500\nb;c;1", "thousands"),
        ("a,b,1", "no node is named \"c\""),
        ("a,b,18446744073709551615\nb,c,1", "cost overflow"),
    ] {
        solve("graph", saved, "--start a --goal c").assert_refused(cause);
    }
}

#[test]
fn graph_sums_and_heuristics() {
    let wide = solve("graph", "a,b,4294967295\nb,c,9007199254740993", "--start a --goal c");
    assert_eq!(wide.column("cost"), [9_007_203_549_708_288_u64]);
    let edges = "a,c,7\na,b,2\nb,c,2\nc,d,5";
    let shell = Shell::with(&[("edges", edges), ("uneven", "node,estimate\nb,7"), ("high", "d,6")]);
    assert_eq!(
        shell.run("solve graph edges --start a --goal d --heuristic uneven --json").column("cost"),
        [9]
    );
    let high = shell.run("solve graph edges --start a --goal d --heuristic high --json");
    assert!(high.column("cost") == [9] && high.err.contains("overestimates"), "{high:?}");
}

#[test]
fn names_stay_text() {
    let shell = Shell::with(&[("edges", "a,=1+1\n=1+1,\x1b[31m<script>&\n\x1b[31m<script>&,z")]);
    let ran = shell.run("solve graph edges --start a --goal z --svg solution.svg");
    shell.run("compare graph edges --start a --goal z --html page.html");
    assert!(ran.out.contains("\\u{1b}[31m<script>& -> z"), "{ran:?}");
    for written in [shell.read("solution.svg"), shell.read("page.html")] {
        assert!(
            !written.contains('\x1b') && !written.contains("m<s") && written.contains("m&lt;s")
        );
    }
}

#[test]
fn tiles_of_mixed_sizes_keep_their_order() {
    let shell = Shell::with(&[("boards", "[[1,0,2],[3,4,5]]\n[[0,1],[2,3]]\n[[1,2,0],[3,4,5]]")]);
    let ran = shell.run("solve tiles boards --json");
    assert_eq!(ran.column("instance"), ["1", "2", "3"]);
    assert_eq!(ran.column("cost"), [1, 0, 2]);
}
