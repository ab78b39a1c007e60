//! Mazes that are pictures, scrambles as cubers write them, and graphs that are no edge lists.

use serde_json::json;

use crate::published::{assert_read, solve};
use crate::shell::Shell;

const PAC_MAN: &str = "%%%%%%%%%\n%o..%GGG%\n%.%.% % %\n%P..   .%\n%%%%%%%%%\n";
const MICROMOUSE: &str = "o---o---o\n| G   G |\no   o---o\n| S     |\no---o---o\n";

#[test]
fn every_character_of_a_picture_is_a_cell() {
    for (saved, options, cost, reading, doubt) in [
        (PAC_MAN, "--walls % --start 1,3 --goal 7,1", 8, "9 wide and 5 high", ""),
        (MICROMOUSE, "--walls o-| --goal 6,1", 6, "9 wide and 5 high", ""),
        ("+-+-+\n|A|B|\n+ + +\n|   |\n+-+-+", "--walls +-|", 6, "5 wide", ""),
        ("My maze\n4 5\n#####\n#A#B#\n#   #\n#####\nby me", "", 4, "5 wide and 4 high", ""),
        (
            "    #####  \n    S # E  \n    #   #  \n    #####  \n  \n",
            "",
            6,
            "5 wide and 4 high",
            "",
        ),
        ("S##E\n\n####", "", 5, "4 wide and 3 high", ""),
        ("S   \n### \n### \nE   ", "", 9, "4 wide", ""),
        ("maze = [\n  'S ##',  # top\n  '# ##',\n  '#  E',\n]", "", 5, "4 wide and 3 high", ""),
        ("S #\n# #\n# E", "--spaces cells", 4, "3 wide and 3 high", ""),
        ("{\"rows\": [\"S#E\", \" # \", \"   \"]}", "", 6, "3 wide and 3 high", ""),
        ("[['S','#','E'],[' ',' ',' ']]", "", 4, "3 wide and 2 high", ""),
        ("S # E\n- # -\n- - -", "--walls #", 6, "3 wide", ""),
        ("# # # #\nS #   E\n      #\n# # # #", "", 5, "4 wide", "--spaces cells"),
        ("# # # #\nS #   E\n      #\n# # # #", "--spaces cells", 8, "7 wide", ""),
        ("1 -1 1\n1 1 1", "--walls -1 --start 0,0 --goal 2,0", 4, "3 wide", ""),
        ("0.0 1.0 2.5\n0.0 0.0 0.0", "--walls 1 --start 0,0 --goal 2,0", 4, "3 wide", ""),
        ("3,12,1\n1,2,10", "--walls 12,7 --start 0,0 --goal 2,0", 4, "3 wide", ""),
    ] {
        assert_read(&solve("grid", saved, options), &cost.to_string(), reading, doubt);
    }
    solve("grid", MICROMOUSE, "--walls o-|").assert_refused("pick one with --goal");
    solve("grid", "S ##\n#  E", "--spaces separators").assert_refused("line 1");
}

fn moves(cube: &str, scramble: &str) -> serde_json::Value {
    let shell = Shell::with(&[("in", scramble)]);
    shell
        .run(&format!("solve twisty {cube} --scrambles in --table-size 1MiB --json"))
        .column("moves")
        .remove(0)
}

#[test]
fn scrambles() {
    for (scramble, solution) in [
        ("12. (R U)2 // twice", &["U'", "R'", "U'", "R'"][..]),
        ("[R, U]", &["U", "R", "U'", "R'"]),
        ("[F: R2]'", &["F", "R2", "F'"]),
        ("([R, U])x6 F", &["F'"]),
        ("RU2F'", &["F", "U2", "R'"]),
        // A cube is solved as it is held at the end.
        ("U x", &["B'"]),
        ("x U x'", &["F'"]),
        ("F y U z", &["R'", "U'"]),
        ("Rw", &["L'"]),
        ("r M R' 2Uw E U' f S' F' x y z", &[]),
        ("R M' L' F x'", &["D'"]),
    ] {
        assert_eq!(moves("3x3x3", scramble), json!(solution), "{scramble}");
    }
    for (scramble, solution) in [
        ("R L'", json!([])),
        ("L", json!(["R'"])),
        ("U L", json!(["R'", "F'"])),
        ("Rw D B'", json!(["F", "R'"])),
    ] {
        assert_eq!(moves("2x2x2", scramble), solution, "{scramble}");
    }
    for (scramble, cause) in [
        ("(R U", "never closed"),
        ("R)", "closes nothing"),
        ("((R)9999)9999", "more than"),
        ("3Rw", "no move"),
    ] {
        Shell::with(&[("in", scramble)])
            .run("solve twisty 3x3x3 --scrambles in")
            .assert_refused(cause);
    }
}

#[test]
fn a_rotation_is_no_move() {
    let rings = "Set P 4 1\nSet C 2 1\nSolved\nEnd\nMove A\nP\n2 1 3 4\nEnd\nMove B\nP\n1 2 4 3\nEnd\n\
                 Move y\nP\n2 1 4 3\nEnd\nMove Uv\nP\n3 4 1 2\nC\n2 1\nEnd\n";
    let shell = Shell::with(&[("rings", rings)]);
    assert_eq!(shell.run("explore twisty rings --json").column("per_depth"), [json!([1, 2, 1])]);
    assert_eq!(shell.run("solve twisty rings --scramble y --json").column("cost"), [2]);
    assert_eq!(
        shell.run("solve twisty rings --scramble Uv,A,Uv --json").column("moves"),
        [json!(["B"])]
    );
    assert_eq!(shell.run("solve twisty rings --scramble Uv").status, 1);
    shell.run("solve twisty rings --moves A,y").assert_refused("rotation");
}

#[test]
fn graphs() {
    let links = r#"{"directed": false, "nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}],
        "links": [{"source": 1, "target": 0, "weight": 2}, {"source": 1, "target": 2, "weight": 3}]}"#;
    for (saved, cost, reading, doubt) in [
        (links, "5", "two-way as the file declares", ""),
        (r#"{"edges": [{"from": "a", "to": "c", "value": 4}]}"#, "1", "each costs 1", "--columns"),
        (",a,b,c\na,0,2,9\nb,0,0,3\nc,0,0,0", "5", "matrix in which 0 is no edge", ""),
        ("a b c\na 0 0 inf\nb inf 0 3\nc inf inf 0", "3", "a free edge", ""),
        ("a->b 2\nc<-b 3", "5", "2 edges", ""),
        ("a -> Old Mill;\nOld Mill -- c;", "2", "3 nodes", ""),
        ("from,to,oneway\nb,a,-1\nc,b,", "2", "1 of them two-way", ""),
        ("from,to,oneway\nb,a,-1.0\nc,b,", "2", "1 of them two-way", ""),
        (
            "source,target,cost_s,reverse_cost_s,one_way\nb,a,9,2,2\nb,c,3,-3,1",
            "5",
            "reverse_cost_s",
            "",
        ),
        (
            "a b {'name': \"St John's, (east\", 'weight': 2}\nb c {'weight': 3}",
            "5",
            "\"weight\"",
            "",
        ),
    ] {
        assert_read(&solve("graph", saved, "--start a --goal c"), cost, reading, doubt);
    }
    let (three, repeated) = (
        "0 1 5\n1 0 1\n5 1 0",
        "%%MatrixMarket matrix coordinate unsigned-integer general\n2 2 2\n1 2 4\n1 2 3",
    );
    for (saved, options, cost, reading, doubt) in [
        (three, "--start 0 --goal 2 --matrix", "2", "nodes from 0", ""),
        (three, "--start 0 --goal 1", "5", "3 edges", "--matrix"),
        (three, "--start 0 --goal 1 --columns 1,2,3", "5", "3 edges", ""),
        ("4\n0 1 0 9\n0 0 1 0\n0 0 0 1\n0 0 0 0", "--start 0 --goal 3", "3", "matrix", ""),
        ("[[0,1,0,9],[0,0,1,0],[0,0,0,1],[0,0,0,0]]", "--start 0 --goal 3", "3", "matrix", ""),
        (repeated, "--start 1 --goal 2", "3", "2 edges", "given twice"),
    ] {
        assert_read(&solve("graph", saved, options), cost, reading, doubt);
    }
    for (saved, name) in [
        ("// roads\nstrict graph\n{\na -- c\n}", "DOT"),
        ("Creator \"x\"\ngraph\n[\nnode [ id 1 ]\n]", "GML"),
        ("<?xml version=\"1.0\"?>\n<graphml xmlns=\"x\">", "GraphML"),
        ("*Network n\n*Vertices 2\n*Arcs\n1 2", "Pajek"),
        ("% bip positive\n1 2 3", "bipartite"),
    ] {
        solve("graph", saved, "--start a --goal c").assert_refused(name);
    }
}

#[test]
fn tiles_and_blocks() {
    assert_read(
        &solve("tiles", "1 2 3\n4 9 6\n7 5 8", "--goal 1,2,3,4,5,6,7,8,9"),
        "2",
        "9 is the blank",
        "",
    );
    assert_read(&solve("tiles", "1-0-2\n3-4-5", ""), "1", "2x3", "");
    assert_read(&solve("tiles", "1-2\n345", ""), "1", "2x3", "");
    let cars = "0 0 0 0 0 0\n0 0 0 12 0 0\n1 1 0 12 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0\n10 10 0 0 0 0";
    assert_read(&solve("blocks", cars, ""), "2", "numbered from 10", "");
}

#[test]
fn for_students() {
    let shell = Shell::with(&[
        ("edges", "s,a,1\ns,b,4\na,b,2\nb,t,1"),
        ("h", "s,3\na,2\nb,1"),
        ("board", "1 4 2 3 0 5 6 7 8"),
    ]);
    let line = "solve graph edges --start s --goal t --heuristic h";
    let rows = shell.run(&format!("{line} --trace")).out;
    let rows = Vec::from_iter(
        rows.lines().skip(1).take(4).map(|row| Vec::from_iter(row.split_whitespace()).join(" ")),
    );
    assert_eq!(rows, ["# g h f state", "1 0 3 3 s", "2 1 2 3 a", "3 3 1 4 b"]);
    assert_eq!(
        shell.run(&format!("{line} --strategy ucs --json")).column("stats")[0]["frontier"],
        2
    );
    let misplaced =
        shell.run("compare tiles board --heuristic misplaced --strategies astar --json");
    assert_eq!(misplaced.column("start_estimate"), [2]);
}

#[test]
fn json_below_a_remark_is_no_edge_list() {
    for top in ["// roads", "```json"] {
        let saved = format!("{top}\n{{\"links\": [{{\"source\": \"a\", \"target\": \"c\"}}]}}");
        solve("graph", &saved, "--start a --goal c").assert_refused("not valid JSON");
    }
}
