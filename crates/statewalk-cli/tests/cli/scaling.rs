//! Threads, the disk, and three processes on loopback.

use std::net::TcpListener;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::shell::{Ran, Shell};

const BOARDS: [(&str, &str); 3] = [
    ("small", "0 1 2 3\n4 5 6 7"),
    ("other", "1 0 2 3\n4 5 6 7"),
    ("huge", "0 1 2 3\n4 5 6 7\n8 9 10 11"),
];

fn start(shell: &Shell, line: &str) -> Child {
    shell.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn instances_at_once_keep_their_order() {
    let shell = Shell::with(&[]);
    let [alone, together] = [1, 3].map(|threads| {
        shell.run(&format!("count knight 5 --start all --json --threads {threads}"))
    });
    assert_eq!(
        (together.column("instance"), together.column("count")),
        (alone.column("instance"), alone.column("count"))
    );
    assert_eq!(shell.run("count knight 5x6 --json --threads 2").column("count"), [4542]);
}

#[test]
fn a_killed_spill_goes_on() {
    let shell = Shell::with(&BOARDS);
    let line = "explore tiles small --json --spill-dir spill --memory-limit 64KiB";
    for moment in 1..12 {
        let mut child = start(&shell, line);
        std::thread::sleep(Duration::from_millis(3 * moment));
        child.kill().unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).err, "");
    }
    assert_eq!(
        shell.run(line).column("per_depth"),
        shell.run("explore tiles small --json").column("per_depth")
    );
    shell.run("explore tiles other --spill-dir spill").assert_refused("another problem");
}

fn cluster(boards: [&str; 3], options: &str) -> (Shell, Vec<Child>) {
    cluster_for("explore tiles", boards, options)
}

fn cluster_for(command: &str, boards: [&str; 3], options: &str) -> (Shell, Vec<Child>) {
    let ports = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let hosts = ports.map(|port| format!("{}\n", port.local_addr().unwrap())).concat();
    let shell = Shell::with(
        &[&BOARDS[..], &[("hosts", &hosts), ("far", "15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0")]]
            .concat(),
    );
    let process = |(number, board)| {
        start(&shell, &format!("{command} {board} --hosts hosts --process {number}{options}"))
    };
    let processes = boards.into_iter().enumerate().map(process).collect();
    (shell, processes)
}

fn finish(processes: Vec<Child>) -> Vec<Ran> {
    processes.into_iter().map(|process| process.wait_with_output().unwrap().into()).collect()
}

#[test]
fn three_processes_count_as_one() {
    let (shell, processes) = cluster(["small"; 3], " --json");
    let ran = finish(processes);
    assert_eq!(
        ran[0].column("per_depth"),
        shell.run("explore tiles small --json").column("per_depth"),
        "{ran:?}"
    );
    assert!(
        ran.iter().all(|ran| ran.status == 0 && ran.err.is_empty()) && ran[1].out.is_empty(),
        "{ran:?}"
    );

    let (_shell, processes) = cluster(["small"; 3], " --json --depth-limit 2");
    let ran = finish(processes);
    assert!(ran.iter().all(|ran| ran.status == 3), "{ran:?}");
    assert_eq!(ran[0].column("states"), [6]);
}

#[test]
fn three_processes_solve_and_count_as_one() {
    for (command, input, options, field) in [
        ("solve tiles", "other", " --strategy bfs", "cost"),
        ("solve tiles", "other", "", "cost"),
        ("solve knight", "5", " --strategy backtracking", "steps"),
        ("count knight", "5", "", "count"),
    ] {
        let (shell, processes) = cluster_for(command, [input; 3], &format!("{options} --json"));
        let (ran, alone) =
            (finish(processes), shell.run(&format!("{command} {input}{options} --json")));
        assert_eq!(ran[0].column(field), alone.column(field), "{ran:?}");
        assert!(
            ran.iter().all(|ran| ran.status == alone.status) && ran[2].out.is_empty(),
            "{ran:?}"
        );
    }
    let (_shell, processes) = cluster_for("count knight", ["5"; 3], " --total");
    finish(processes).iter().for_each(|ran| ran.assert_refused("--total"));
}

#[test]
fn a_process_that_dies_gives_no_answer_and_no_short_count() {
    let runs = [
        ("count knight", "8", ""),
        ("solve tiles", "far", " --heuristic manhattan"),
        ("solve tiles", "far", " --heuristic manhattan --strategy bfs"),
    ];
    let runs = runs.map(|(command, input, options)| cluster_for(command, [input; 3], options));
    std::thread::sleep(Duration::from_secs(3));
    for (_shell, mut processes) in runs {
        let mut victim = processes.remove(2);
        victim.kill().and_then(|()| victim.wait()).unwrap();
        for ran in finish(processes) {
            assert!(
                ran.status == 2 && !ran.out.contains("1:") && !ran.out.contains("0,0:"),
                "{ran:?}"
            );
        }
    }
}

#[test]
fn only_the_first_process_prints_text() {
    let (_shell, processes) = cluster(["small"; 3], " --depth-limit 2");
    let ran = finish(processes);
    assert!(ran[0].out.starts_with("Read small") && ran[1].out.is_empty(), "{ran:?}");
}

#[test]
fn another_instance_ends_every_process() {
    let (_shell, processes) = cluster(["small", "small", "other"], " --json");
    finish(processes).iter().for_each(|ran| ran.assert_refused("another instance"));
}

#[test]
fn a_process_that_dies_or_never_comes_ends_the_others() {
    let runs = [0, 3].map(|seconds| (seconds, cluster(["huge"; 3], " --json")));
    let runs = runs.map(|(seconds, (shell, mut processes))| {
        std::thread::sleep(Duration::from_secs(seconds));
        let mut victim = processes.remove(1);
        victim.kill().and_then(|()| victim.wait()).unwrap();
        (shell, processes)
    });
    for ran in runs.into_iter().flat_map(|(_shell, processes)| finish(processes)) {
        ran.assert_refused("error: ");
        assert_eq!(ran.out, "");
    }
}

/// A folder's first line stands for its puzzle's encoding, so a change here strands users' folders.
#[test]
fn every_puzzle_keeps_its_encoding() {
    let shell = Shell::with(&[
        ("maze", crate::shell::MAZE),
        ("tiles", "1 0 2\n3 4 5"),
        ("rush", "..B.....B...AAB..................CC."),
        ("klotski", "BAAC/BAAC/DFFE/DGHE/I..J"),
        ("map", "..@\nW.."),
        ("edges", "a,b,1\nb,c,2"),
    ]);
    let instances = [
        "knight 3x4",
        "robot maze",
        "tiles tiles",
        "blocks rush",
        "blocks klotski",
        "grid map --start 1,0 --goal 2,1",
        "graph edges --start b --goal c",
    ];
    let header = |(number, instance)| {
        shell.run(&format!("explore {instance} --depth-limit 0 --spill-dir {number}"));
        let file =
            std::fs::read(shell.0.path().join(format!("{number}/layers.statewalk"))).unwrap();
        String::from_utf8_lossy(&file[19..35]).into_owned()
    };
    assert_eq!(
        Vec::from_iter(instances.into_iter().enumerate().map(header)),
        [
            "fd2c429d363fd613",
            "3024ed7edf56e4ae",
            "ad271d31aba4b92a",
            "3e0623e8c666d6cd",
            "dcedeb2f810b469a",
            "55b42fc9516a451c",
            "72137aba06fcd7b6"
        ]
    );
}
