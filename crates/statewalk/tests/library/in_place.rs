//! Problems that change one state in place, against the same rules through `successors`.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use statewalk::strategies::{Backtracking, BranchAndBound, Builtin, IdaStar};
use statewalk::{
    Fault, Limits, Outcome, Search, SearchProblem, Stop, Strategy, conformance, in_place, maximise,
    maximise_in_place, problem,
};

use crate::turns::finish;

/// The steps of a random tree from the end of `path`. Every third tree has a spine of 300 steps.
fn steps(seed: u64, path: &[u8]) -> Vec<(u8, u32)> {
    let mut random = fastrand::Rng::with_seed(
        path.iter().fold(seed, |sum, &step| sum.wrapping_mul(31) + u64::from(step) + 1),
    );
    let is_spine = seed.is_multiple_of(3) && path.len() < 300 && path.iter().all(|&step| step == 1);
    let off_spine = path.iter().skip_while(|&&step| step == 1).count();
    let count = if is_spine {
        3
    } else if off_spine < 5 && path.len() < 8 {
        random.u8(..4)
    } else {
        0
    };
    (0..count).filter(|_| !path.ends_with(&[2, 2])).map(|step| (step, random.u32(..9))).collect()
}

fn is_goal(seed: u64, path: &[u8]) -> bool {
    path.len() > 2
        && path.last() != Some(&1)
        && !path.ends_with(&[2, 2])
        && (path.iter().map(|&step| u64::from(step)).sum::<u64>() + seed).is_multiple_of(7)
}

type Path = Vec<u8>;

fn tree(seed: u64) -> impl SearchProblem<State = Path, Action = u8, Cost = u32> + Sync {
    let go = move |path: &mut Path, next: &mut statewalk::Next<'_, u8, Path>| {
        for (step, cost) in steps(seed, path) {
            path.push(step);
            next.push(step, path, cost);
            path.pop();
        }
    };
    in_place(Vec::new(), go, move |path| is_goal(seed, path))
        .with_dead_ends(|path| path.ends_with(&[2, 2]))
}

fn successors(seed: u64, path: &Path) -> impl Iterator<Item = (u8, Path, u32)> {
    steps(seed, path).into_iter().map(|(step, cost)| (step, [&path[..], &[step]].concat(), cost))
}

#[test]
fn it_gives_what_cloning_gives() {
    for seed in 0..45 {
        let tree = tree(seed);
        let cloning = problem(
            Vec::new(),
            |path, out| out.extend(successors(seed, path)),
            |path| is_goal(seed, path),
        )
        .with_dead_ends(|path| path.ends_with(&[2, 2]));
        for depth in [None, Some(4), Some(150)] {
            let mut limits = Limits::new();
            limits.depth = depth;
            let (ours, theirs) = (
                || Search::new(&tree).limits(limits.clone()),
                || Search::new(&cloning).limits(limits.clone()),
            );
            let summary = |counted: statewalk::Counted| {
                (counted.count, counted.stop, counted.stats.expanded, counted.stats.generated)
            };
            assert_eq!(
                summary(ours().count().unwrap()),
                summary(theirs().count().unwrap()),
                "seed {seed}"
            );
            assert_eq!(
                ours().count_up_to(3).unwrap().count,
                theirs().count_up_to(3).unwrap().count
            );
            assert!(
                ours().solutions().map(Result::ok).eq(theirs().solutions().map(Result::ok)),
                "seed {seed}"
            );
            for name in ["backtracking", "branch-and-bound", "idastar", "iddfs", "discrepancy"] {
                let strategy: Builtin = name.parse().unwrap();
                let outcome = ours().run(strategy).unwrap().outcome;
                assert_eq!(outcome, theirs().run(strategy).unwrap().outcome, "seed {seed}, {name}");
                assert_eq!(
                    outcome,
                    finish(ours().node_limit(1 + seed).begin(strategy).unwrap()).outcome
                );
            }
        }
        let cheapest = Search::new(&cloning).solve().unwrap().best().map(|best| best.cost());
        assert_eq!(conformance(&tree).unwrap(), cheapest);
    }
}

#[test]
fn so_it_does_with_rewards() {
    for seed in 0..45 {
        let go = |path: &mut Path, next: &mut statewalk::RewardNext<'_, u8, Path, i32>| {
            successors(seed, path)
                .for_each(|(step, mut to, gain)| next.push(step, &mut to, gain as i32 - 3));
        };
        let tree = maximise_in_place(Vec::new(), go, |path| is_goal(seed, path));
        let cloning = maximise(
            Vec::new(),
            |path, out| {
                out.extend(
                    successors(seed, path).map(|(step, to, gain)| (step, to, gain as i32 - 3)),
                )
            },
            |path| is_goal(seed, path),
        );
        let greatest = Search::new(&cloning).solve().unwrap().best().map(|best| best.reward());
        assert_eq!(Search::new(&tree).solve().unwrap().best().map(|best| best.reward()), greatest);
        assert_eq!(
            Search::new(&tree).count().unwrap().count,
            Search::new(&cloning).count().unwrap().count
        );
    }
}

thread_local!(static COPIES: Cell<u64> = const { Cell::new(0) });

/// Counts its clones and its hashes.
#[derive(Debug, PartialEq, Eq)]
struct Watched(u32);

impl Clone for Watched {
    fn clone(&self) -> Self {
        COPIES.set(COPIES.get() + 1);
        Self(self.0)
    }
}

impl Hash for Watched {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        COPIES.set(COPIES.get() + 1);
        self.0.hash(hasher);
    }
}

fn binary(
    height: u32,
    goal: fn(u32) -> bool,
) -> impl SearchProblem<State = Watched, Action = u32, Cost = u32> + Sync {
    let go = move |node: &mut Watched, next: &mut statewalk::Next<'_, u32, Watched>| {
        for side in 0..2 * u32::from(node.0 >> height == 0) {
            node.0 = 2 * node.0 + side;
            next.step(side, node);
            node.0 /= 2;
        }
    };
    in_place(Watched(1), go, move |node| node.0 >> height == 1 && goal(node.0))
}

#[test]
fn hardly_any_state_is_cloned_or_hashed() {
    // A debug build clones a sample, to see that it is restored.
    let assert_few = |expanded: u64| assert!(COPIES.take() < expanded / 4, "{expanded}");
    let counted = Search::new(&binary(18, |_| true)).count().unwrap();
    assert_eq!(counted.count, 1 << 18);
    assert_few(counted.stats.expanded);
    let last = binary(18, |node| node.count_ones() == 19).with_heuristic(|_| 0);
    for strategy in [
        &Backtracking as &dyn Strategy<_>,
        &BranchAndBound,
        &BranchAndBound.with_table(0),
        &IdaStar,
    ] {
        assert_few(Search::new(&last).run(strategy).unwrap().stats.expanded);
    }
    assert_few(Search::new(&last).find_any().unwrap().stats.expanded);
}

#[cfg(feature = "threads")]
#[test]
fn threads_share_it() {
    let tree = binary(19, |node| node % 3 == 0);
    assert_eq!(Search::new(&tree).threads(2).count().unwrap().count, 174_763);
    let last = binary(19, |node| node.count_ones() == 20);
    assert_eq!(
        Search::new(&last).threads(2).run(Backtracking).unwrap().solution().unwrap().len(),
        19
    );
}

#[test]
fn a_million_steps_fit_a_small_stack() {
    let search = || {
        let line = in_place(0_u32, |at, next| next.step((), &mut (*at + 1)), |&at| at == 1_000_000);
        Search::new(&line).run(Backtracking).unwrap().solution().unwrap().len()
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), 1_000_000);
}

#[test]
fn large_states_keep_the_memory_limit() {
    let go = |state: &mut Vec<u64>, next: &mut statewalk::Next<'_, (), Vec<u64>>| {
        for by in 1..10 {
            state[0] += by;
            next.step((), state);
            state[0] -= by;
        }
    };
    let report = Search::new(&in_place(vec![0; 1000], go, |_| false))
        .memory_limit(20 << 20)
        .run(Backtracking)
        .unwrap();
    assert_eq!(report.outcome, Outcome::Stopped(Stop::MemoryLimit(20 << 20)));
    assert!(
        report.stats.peak_bytes < 21 << 20 && report.stats.expanded < 1000,
        "{:?}",
        report.stats
    );
}

#[test]
fn a_forgotten_undo_is_caught() {
    for from_length in [0, 3] {
        let go = |path: &mut Path, next: &mut statewalk::Next<'_, u8, Path>| {
            let length = path.len();
            for step in 0..2 * u8::from(length < 5) {
                path.push(step);
                next.step(step, path);
                if length != from_length {
                    path.truncate(length);
                }
            }
        };
        let forgetful = in_place(Vec::new(), go, |_| false);
        let error = Search::new(&forgetful).count().unwrap_err();
        assert!(error.to_string().contains("undo each change"), "{error}");
        let finding = Search::new(&forgetful).check().unwrap().findings.remove(0);
        assert_eq!((finding.kind, finding.actions.len()), (Fault::InPlace, from_length));
    }
}

#[test]
fn a_cycle_is_an_error() {
    let ring = in_place(
        0_u32,
        |at, next| next.step((), &mut if *at == 500 { 200 } else { *at + 1 }),
        |_| false,
    );
    for error in [
        Search::new(&ring).count().unwrap_err(),
        Search::new(&ring).run(BranchAndBound).unwrap_err(),
    ] {
        assert!(error.to_string().contains("returns to its state after 301 steps"), "{error}");
    }
    let finding = Search::new(&ring).check().unwrap().findings.remove(0);
    assert_eq!((finding.kind, finding.actions.len()), (Fault::InPlace, 200));
}
