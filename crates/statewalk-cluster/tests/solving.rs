//! Several processes give the answers and guarantees of one. Here each is a thread, on loopback.

use std::net::TcpListener;

use statewalk::strategies::Builtin;
use statewalk::{Encoding, Error, Limits, Outcome, Search, SearchProblem, Stop, Successors};
use statewalk_cluster::Cluster;

/// A seeded graph on the numbers below `size`, in which `n` and `size - 1 - n` are symmetric.
#[derive(Clone, Copy)]
struct Web {
    seed: u32,
    size: u32,
    most_cost: u32,
    /// It does not pass 1, which any step costs.
    estimate: u32,
}

impl SearchProblem for Web {
    type State = u32;
    type Action = u32;
    type Cost = u32;

    fn start(&self) -> u32 {
        self.size - 1
    }

    fn is_goal(&self, &at: &u32) -> bool {
        self.canonical(&at) == Some(1 + self.seed % 5)
    }

    fn successors(&self, &at: &u32, out: &mut impl Successors<u32, u32, u32>) {
        let low = at.min(self.size - 1 - at);
        for turn in 0..2 + low % 2 {
            let random = (u64::from((low * 3 + turn + 1) ^ (self.seed << 24))
                .pow(2)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                >> 33) as u32;
            let next = random % self.size;
            out.push(
                turn,
                if low == at { next } else { self.size - 1 - next },
                1 + random / 1024 % self.most_cost,
            );
        }
    }

    fn heuristic(&self, at: &u32) -> u32 {
        self.estimate * u32::from(!self.is_goal(at))
    }

    fn canonical(&self, &at: &u32) -> Option<u32> {
        Some(at.min(self.size - 1 - at))
    }

    fn encoding(&self) -> Option<impl Encoding<u32>> {
        Some(self)
    }
}

impl Encoding<u32> for Web {
    fn width(&self) -> usize {
        4
    }

    fn encode(&self, state: &u32, bytes: &mut [u8]) {
        bytes.copy_from_slice(&state.to_be_bytes());
    }

    fn decode(&self, bytes: &[u8]) -> u32 {
        u32::from_be_bytes(bytes.try_into().unwrap())
    }

    fn rules(&self) -> Vec<u8> {
        self.seed.to_be_bytes().into()
    }
}

fn together<T: Send>(work: impl Fn(&Cluster, usize) -> T + Sync) -> [T; 3] {
    let ports = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let (hosts, work) = (&ports.map(|port| port.local_addr().unwrap().to_string()), &work);
    std::thread::scope(|scope| {
        let start =
            |number| scope.spawn(move || work(&Cluster::new(hosts, number).unwrap(), number));
        [0, 1, 2].map(start).map(|process| process.join().unwrap())
    })
}

#[test]
fn answers_and_guarantees_are_those_of_one_process() {
    for seed in 0..36 {
        let web = Web {
            seed,
            size: [16, 24, 600][seed as usize % 3],
            most_cost: [1, 9][seed as usize % 2],
            estimate: seed / 6 % 2,
        };
        let mut limits = Limits::new();
        limits.depth = (seed >= 24).then_some(3);
        let search = || Search::new(&web).limits(limits.clone());
        for name in ["auto", "bfs", "idastar", "backtracking"].into_iter().take(if web.size < 99 {
            4
        } else {
            3
        }) {
            let strategy: Builtin = name.parse().unwrap();
            let summary = |outcome: Outcome<u32, u32, u32>| match outcome {
                Outcome::Solved(solution) => {
                    solution.verify_actions(&web).unwrap();
                    let measure =
                        if name == "bfs" { solution.len() as u32 } else { solution.cost() };
                    Ok(((name != "backtracking").then_some(measure), solution.guarantee()))
                }
                other => Err(other.status()),
            };
            let alone = summary(search().run(strategy).unwrap().outcome);
            // Under a depth limit, the answer of `auto` depends on what it picks.
            if name != "auto" || limits.depth.is_none() {
                for report in together(|cluster, _| cluster.run(search(), strategy).unwrap()) {
                    assert_eq!(summary(report.outcome), alone, "{name}, seed {seed}");
                }
            }
        }
        if web.size < 99 {
            let alone = search().count().unwrap();
            for counted in together(|cluster, _| cluster.count(search()).unwrap()) {
                assert_eq!(
                    (&counted.count, counted.stop),
                    (&alone.count, alone.stop),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_limit_in_one_process_stops_all() {
    let web = Web { seed: 1, size: 1 << 22, most_cost: 1, estimate: 0 };
    let search = |number| Search::new(&web).node_limit(if number == 2 { 9000 } else { u64::MAX });
    for name in ["bfs", "idastar", "backtracking"] {
        for report in together(|cluster, number| {
            cluster.run(search(number), name.parse::<Builtin>().unwrap())
        }) {
            assert_eq!(report.unwrap().outcome, Outcome::Stopped(Stop::NodeLimit(9000)), "{name}");
        }
    }
    for counted in together(|cluster, number| cluster.count(search(number))) {
        assert_eq!(counted.unwrap().stop, Some(Stop::NodeLimit(9000)));
    }
}

#[test]
fn another_problem_or_task_is_an_error() {
    let web = |seed| Web { seed, size: 20, most_cost: 1, estimate: 1 };
    let other_problem =
        together(|cluster, number| cluster.count(Search::new(&web(number as u32 / 2))).map(drop));
    let other_task = together(|cluster, number| match number {
        0 => cluster.count(Search::new(&web(0))).map(drop),
        _ => cluster.solve(Search::new(&web(0))).map(drop),
    });
    assert!(
        other_problem.iter().chain(&other_task).all(|result| matches!(result, Err(Error::Io(_))))
    );
}
