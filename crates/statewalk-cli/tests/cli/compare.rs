//! `compare`

use crate::shell::{MAZE, Shell};

#[test]
fn every_strategy_gets_a_row() {
    let shell = Shell::with(&[("maze", MAZE)]);
    let ran = shell.run("compare robot maze --json --no-path --csv rows.csv");
    assert_eq!(ran.status, 0);
    assert!(ran.column("strategy").contains(&"pathfinding-astar".into()));
    assert!(ran.column("status").iter().all(|status| status == "solved"), "{ran:?}");
    let rows = shell.read("rows.csv");
    assert_eq!(rows.lines().count(), ran.out.lines().count() + 1);
    assert!(rows.contains("\n1,bfs,solved,11,fewest steps,"), "{rows}");
}

#[test]
fn a_strategy_that_cannot_apply_says_why() {
    let shell = Shell::with(&[]);
    let ran = shell.run("compare knight 5 --strategies bidirectional,dfs");
    assert!(
        ran.status == 0 && ran.out.contains("not applicable") && ran.out.contains("predecessors"),
        "{ran:?}"
    );
    shell.run("solve knight 5 --strategy bidirectional").assert_refused("predecessors");
}

#[test]
fn a_disagreement_is_loud() {
    let shell = Shell::with(&[("edges", "a,b,1\nb,c,1\na,c,10"), ("high", "b,50")]);
    let ran = shell
        .run("compare graph edges --start a --goal c --heuristic high --strategies astar,dijkstra");
    assert!(
        ran.status == 0 && ran.out.contains("DISAGREEMENT on instance 1: astar says"),
        "{ran:?}"
    );
}

#[test]
fn a_hopeless_strategy_spoils_nothing() {
    let line =
        "compare knight 9 --start 0,0 --start 0,1 --strategies bfs,backtracking --node-limit 5000";
    let ran = Shell::with(&[]).run(line);
    assert_eq!(ran.status, 0);
    let words = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("node limit of 5000 reached backtracking solved 80"), "{words}");
    assert!(words.contains("bfs 0 1 1") && words.contains("backtracking 1 1 0"), "{words}");
}
