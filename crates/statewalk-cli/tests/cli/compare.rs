//! `compare`

use crate::shell::{MAZE, Ran, Shell};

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

/// The direct road is the one that the estimates favour, and costs half as much again.
const ROADS: [(&str, &str); 2] = [("edges", "a,b,4\nb,c,4\na,c,12"), ("near", "a,4\nb,4")];

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_conclusion_comes_first_and_quality_is_shown() {
    let line = "compare graph edges --start a --goal c --heuristic near --strategies greedy,astar";
    let text = words(&Shell::with(&ROADS).run(line).out);
    assert!(text.starts_with("Only astar proved its answers the best (cost 8 in "), "{text}");
    assert!(text.contains("greedy solved 12 +50% 4") && text.contains("astar solved 8 best 4"));
}

#[test]
fn many_instances_give_only_the_summary() {
    let ran = Shell::with(&[]).run("compare knight 5 --start all --strategies splicing,restarts");
    assert!(ran.out.contains("Summary of 25 instances") && ran.out.lines().count() < 15, "{ran:?}");
    assert!(words(&ran.out).contains("splicing 13 12 0 best"), "{ran:?}");
}

#[test]
fn the_values_of_an_option_compete() {
    let shell = Shell::with(&[("board", "2 1 0 5 4 3 6 7 8")]);
    let mut command = shell.command("compare tiles - --vary heuristic --json --csv rows.csv");
    let board = std::fs::File::open(shell.0.path().join("board")).unwrap();
    let ran = Ran::from(command.stdin(board).output().unwrap());
    let names = ["misplaced", "manhattan", "linear-conflict", "pdb"]
        .map(|name| format!("heuristic={name}"));
    assert_eq!(ran.column("variant"), names, "{ran:?}");
    assert_eq!(ran.column("start_estimate")[..3], [3, 6, 12]);
    let factors = ran.column("branching_factor");
    assert!(factors[3].as_f64() < factors[1].as_f64(), "{factors:?}");
    assert!(shell.read("rows.csv").contains(",heuristic=pdb,"));

    let line = "compare knight 6 --vary guidance=pruned,full --vary closed --strategies restarts";
    let variants = shell.run(&format!("{line} --json")).column("variant");
    assert_eq!(variants[1..3], ["guidance=pruned closed", "guidance=full no closed"]);
    shell.run("compare knight 5 --vary colour").assert_refused("no option \"colour\"; it has");
    shell.run("compare knight 5 --vary guidance=best").assert_refused("warnsdorff");
}

#[test]
fn variants_whose_optima_differ_are_pointed_out() {
    let shell = Shell::with(&[ROADS[0], ("high", "b,50")]);
    let ran = shell.run("compare graph edges --start a --goal c --vary heuristic=,high");
    assert!(words(&ran.out).contains("The variants' optima differ on 1 instance"), "{ran:?}");
    let said = words(&shell.run("compare knight 5 --vary closed --strategies backtracking").out);
    assert!(said.contains("optima differ") && !said.contains("inexact"), "{said}");
}
