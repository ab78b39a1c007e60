//! Files in the forms that other programs write, and what is said about how they were read.

use crate::shell::{Ran, Shell};

pub fn solve(puzzle: &str, content: &str, options: &str) -> Ran {
    Shell::with(&[("in", content)]).run(format!("solve {puzzle} in {options}").trim())
}

/// The run found this `cost`, its first line has the `reading`, and it warned only of the `doubt`.
#[track_caller]
pub fn assert_read(ran: &Ran, cost: &str, reading: &str, doubt: &str) {
    let first = ran.out.lines().next().unwrap_or("");
    assert!(ran.out.contains(&format!("cost {cost},")), "not {cost}: {ran:?}");
    assert!(first.starts_with("Read in: ") && first.contains(reading), "no {reading:?}: {ran:?}");
    assert!(ran.err.contains(doubt) && ran.err.is_empty() == doubt.is_empty(), "{ran:?}");
}

#[test]
fn edge_lists() {
    for (saved, cost, reading, doubt) in [
        ("a,b,2\nb,c,3", "5", "2 edges among 3 nodes, one-way (--undirected", ""),
        (
            "Roads\n# old\na,b\nb,c",
            "2",
            "each costs 1; skipped line 2 as a comment; skipped line 1 as a title",
            "",
        ),
        ("a,\"p, \"\"q\"\"\",1\n\"p,\"\"q\"\"\",c,1\na,c,7", "7", "4 nodes", ""),
        ("a,\"p\n\n# q\",1\n\"p\n\n# q\",c,1", "2", "2 edges among 3 nodes", ""),
        ("a,\"p; q\",1\n\"p; q\",c,1", "2", "3 nodes", ""),
        ("a Old Mill 1\nOld Mill c 1\na c 7", "7", "skipped lines 1, 2", "--skip-lines 2"),
        ("from,to,route,Length (m)\na,b,7,2\nb,c,8,3", "5", "column \"Length (m)\"", ""),
        ("from,to,year,toll\na,b,7,2\nb,c,8,3", "15", "column \"year\"", "--columns"),
        ("from,to,length,cost\na,b,7,2\nb,c,8,3", "5", "column \"cost\"", "\"length\" may hold"),
        ("id,weight,u,v\n0,2,a,b\n1,3,b,c", "5", "column \"weight\"", ""),
        (
            "Source,Target,Type,Weight\nb,a,Undirected,2\nb,c,Directed,3",
            "5",
            "1 of them two-way",
            "",
        ),
        ("from,to,oneway\nb,a,False\nb,c,True", "2", "1 of them two-way", ""),
        ("# Undirected graph\nb\ta\nc\tb", "2", "two-way as the file declares", ""),
        (
            "source,target,cost,reverse_cost\nb,a,-1,2\nb,c,3,-1\nc,a,1,-1",
            "5",
            "\"reverse_cost\"",
            "",
        ),
        ("a -> b 2\nb <- c 1\nc -- b 3", "5", "1 of them two-way", ""),
        (
            "a b {'hue': 'red', 'weight': 2}\nb c {'weight': np.float64(0.5)}",
            "2.5",
            "\"weight\"",
            "",
        ),
        ("a (0, 1) {}\n(0, 1) c {}", "2", "each costs 1", ""),
        ("3 2\na b 2\nb c 3", "5", "skipped line 1 as the counts", ""),
        ("a,Old\u{a0}Mill,1\nOld Mill,c,1\na,c,7", "7", "4 nodes", "look alike"),
    ] {
        assert_read(&solve("graph", saved, "--start a --goal c"), cost, reading, doubt);
    }
    let tolls = "year,p,q,toll\n7,a,b,2\n8,b,c,3";
    solve("graph", tolls, "--start a --goal c").assert_refused("--columns");
    for (columns, cost) in [("p,q,toll", "5"), ("2,3,1", "15"), ("P,Q", "2")] {
        assert_read(
            &solve("graph", tolls, &format!("--start a --goal c --columns {columns}")),
            cost,
            "2 edges",
            "",
        );
    }
    solve("graph", "a,\"b,1\nb,c,2\nc,\"d,3", "--start a --goal c")
        .assert_refused("line 1: a quote");
    solve("graph", "a;c;1,200", "--start a --goal c")
        .assert_refused("the cost \"1,200\" is ambiguous");
}

#[test]
fn numbered_graphs() {
    let matrix = "%%MatrixMarket matrix coordinate real symmetric\n%note\n3 3 2\n2 1 2.5\n3 2 1\n";
    let counted = "3 3\n3 1\n1 2\n2 3";
    for (saved, options, cost, reading, doubt) in [
        (matrix, "", "3.5", "two-way as the file declares", ""),
        (
            "%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 3",
            "",
            "2",
            "one-way",
            "",
        ),
        ("c\np sp 3 1\nc-- arcs --\na 1 3 4", "", "4", "1 edge among 2 nodes", ""),
        (counted, "", "2", "3 edges among 3 nodes", "--skip-lines 0"),
        (counted, "--skip-lines 0", "2", "4 edges", ""),
        (counted, "--skip-lines 1", "2", "3 edges", ""),
        ("1 2\n2 3\n3 4", "", "2", "3 edges", ""),
    ] {
        assert_read(
            &solve("graph", saved, &format!("--start 1 --goal 3 {options}")),
            cost,
            reading,
            doubt,
        );
    }
    solve("graph", &matrix.replace("3 3 2", "3 3 4"), "--start 1 --goal 3")
        .assert_refused("4 entries");
    solve("graph", &matrix.replace("coordinate", "array"), "--start 1 --goal 3")
        .assert_refused("line 1");
}

#[test]
fn estimates_in_any_order() {
    let start_estimate = |estimates: &str, options: &str| {
        let shell = Shell::with(&[("edges", "1,2,2\n2,3,1"), ("h", estimates)]);
        let line = format!("compare graph edges --start 1 --goal 3 --heuristic h --json {options}");
        shell.run(line.trim())
    };
    for saved in ["1,3\n2,1", "h,node\n3,1\n1,2", "3.0 1\n0.5 2", "x;Node;Estimate\n9;1;3\n8;2;1"] {
        let ran = start_estimate(saved, "--strategies astar");
        assert_eq!(ran.column("start_estimate")[0].as_f64(), Some(3.0), "{saved}: {ran:?}");
    }
    start_estimate("1,9,3\n2,8,1", "").assert_refused("--heuristic-columns");
    let given = start_estimate("1,9,3\n2,8,1", "--strategies astar --heuristic-columns 1,3");
    assert_eq!(given.column("start_estimate"), [3]);
}

#[test]
fn an_unknown_node_shows_how_the_names_were_split() {
    solve("graph", "a b 1,200", "--start a --goal b")
        .assert_refused("the first are \"a b 1\", \"200\"");
}

#[test]
fn mazes() {
    for (saved, options, cost, reading) in [
        (
            "#####\n#S..#\n#..E#\n#####",
            "",
            "3",
            "a maze 5 wide and 4 high, 4 neighbours; from 1,1 to 3,2",
        ),
        ("#####\n#S..#\n#..E#\n#####", "--neighbours 8", "2.414214", "8 neighbours"),
        ("My maze\n  #####\n  S   #\n  ### #\n  #G\n  #####", "", "7", "skipped line 1 as a title"),
        ("S . #\n# . E", "", "3", "3 wide"),
        ("s..#\n#..e", "", "4", "from 0,0 to 3,1"),
        ("Eggs\n0,0,0,1\n1,1,0,1", "--start 0,0 --goal 2,1", "3", "skipped line 1 as a title"),
        ("[[0,1,0],[0,0,0]]", "--start 0,0 --goal 2,0", "4", "1 is a wall"),
        ("1 0 1\n1 1 1", "--start 0,0 --goal 2,0 --walls 0", "4", "a maze"),
        ("S%E\n~~~", "--walls %", "4", "a maze"),
        ("...\n...", "--start 0,0 --goal 1,1", "1.414214", "a map 3 wide and 2 high, 8 neighbours"),
    ] {
        assert_read(&solve("grid", saved, options), cost, reading, "");
    }
    assert!(solve("grid", "101\n111", "--start 0,0 --goal 2,0").err.contains("--walls 0"));
    solve("grid", "#S.#\n#.S#", "").assert_refused("line 2: a second start");
    solve("grid", "#S.#\n#..#", "").assert_refused("no goal; give --goal X,Y");
    solve("grid", "map\n..", "").assert_refused("give --start X,Y and --goal X,Y, or --scen");
    solve("grid", "\n", "--start 0,0 --goal 0,0").assert_refused("the map has no rows");
}

#[test]
fn the_piece_to_bring_out() {
    let board = "AA----\n----C-\nBB--C-\n------\n------\n------";
    assert_read(
        &solve("blocks", board, ""),
        "2",
        "Rush Hour; the piece to bring out is B",
        "--target A",
    );
    assert_read(&solve("blocks", board, "--target A"), "1", "is A", "");
    assert_read(&solve("blocks", &board.replace('B', "X"), ""), "2", "is X", "");
    solve("blocks", board, "--target C").assert_refused("lies along a row");
}

#[test]
fn tiles_and_their_goals() {
    for saved in ["1 2 3 # top\n4 5 6\n7 _ 8", "123456708", "3\n123\n456\n7_8"] {
        let reading = "a board of 3x3, with the goal 1 2 3 4 5 6 7 8 0 (blank-last)";
        assert_read(&solve("tiles", saved, "--goal blank-last"), "1", reading, "");
    }
    assert!(solve("tiles", "123456708", "").err.contains("much nearer to the other usual goal"));
    for goal in ["1,2,3,8,0,4,7,6,5", "123/8_4/765"] {
        let ran = solve("tiles", "2 0 3 1 8 4 7 6 5", &format!("--goal {goal} --heuristic pdb"));
        assert_read(&ran, "3", "the goal 1 2 3 8 0 4 7 6 5.", "");
    }
    let other = solve("tiles", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "");
    assert!(other.status == 1 && other.out.contains("fits the other usual goal, blank-last"));
    assert!(other.err.contains("give --goal blank-last"), "{other:?}");
    solve("tiles", "1 2\n0 3", "--goal 1,2,0").assert_refused("--goal does not fit");
}

#[test]
fn a_tour_is_listed_as_in_chess() {
    let shell = Shell::with(&[]);
    let ran = shell.run("solve knight 3x4 --start a1");
    assert!(ran.out.starts_with("2,0: solved") && ran.out.contains("\na1, "), "{ran:?}");
    assert_eq!(
        shell.run("solve knight 3x4 --start a1 --json").column("path")[0][0],
        serde_json::json!([2, 0])
    );
}
