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
fn a_hopeless_strategy_spoils_nothing() {
    let line =
        "compare knight 9 --start 0,0 --start 0,1 --strategies bfs,backtracking --node-limit 5000";
    let ran = Shell::with(&[]).run(line);
    assert_eq!(ran.status, 0);
    let words = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("node limit of 5000 reached backtracking solved 80"), "{words}");
    assert!(words.contains("bfs 0 1 1") && words.contains("backtracking 1 1 0"), "{words}");
}
