//! A puzzle that maximises gets the commands, in its own words.

use std::process::Command;

use statewalk::{Reward, SearchProblem, Successors};
use statewalk_plugin::{App, Input, InputError, Instance, NoOptions, Puzzle, Value};

/// Nine hours, for jobs that pay at most 4 an hour. The best pay is stated to be 35, and is 36.
struct Day;

impl SearchProblem for Day {
    type State = u32;
    type Action = u32;
    type Cost = Reward<u32>;

    fn start(&self) -> u32 {
        9
    }
    fn is_goal(&self, _: &u32) -> bool {
        true
    }
    fn successors(&self, &left: &u32, out: &mut impl Successors<u32, u32, Reward<u32>>) {
        for (hours, pay) in [(2, 7), (3, 12)].into_iter().filter(|job| job.0 <= left) {
            out.push(hours, left - hours, Reward(pay));
        }
    }
    fn heuristic(&self, &left: &u32) -> Reward<u32> {
        Reward(4 * left)
    }
}

impl Puzzle for Day {
    const NAME: &str = "day";
    const ABOUT: &str = "Jobs";
    const EXAMPLE: &str = "monday";
    type Options = NoOptions;

    fn read(input: &Input, _: &NoOptions) -> Result<Vec<Instance>, InputError> {
        Ok(vec![Instance::new(input.argument(), Day).with_stated_cost(35.0, 0.0)])
    }
    fn show_state(&self, &left: &u32) -> Value {
        left.into()
    }
    fn show_action(&self, hours: &u32) -> String {
        hours.to_string()
    }
}

/// The test runs itself again as the program, to read what that prints.
#[test]
fn solving_comparing_and_checking() {
    if let Ok(line) = std::env::var("DAY_ARGUMENTS") {
        let _ = App::new("day", "1").with::<Day>().run_from(line.split(' '));
        return;
    }
    for (arguments, expected) in [
        ("solve day monday", "solved: 3 moves, reward 36, greatest"),
        ("solve day monday", "the solution gains 36"),
        ("solve day monday --node-limit 1", "reward 12, no guarantee; best bound 36"),
        ("solve day monday --node-limit 1 --json", r#""cost":12,"bound":36"#),
        ("solve day monday --strategy bfs", "astar, cabs and branch-and-bound can maximise"),
        ("compare day monday", "reward"),
        ("compare day monday --node-limit 1", "best bound 36"),
        ("check day monday", "no fault"),
    ] {
        let mut program = Command::new(std::env::current_exe().unwrap());
        let output = program
            .arg("--nocapture")
            .env("DAY_ARGUMENTS", format!("day {arguments}"))
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains(expected), "{arguments}: {printed}");
    }
}
