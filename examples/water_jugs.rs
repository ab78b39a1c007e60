//! A whole puzzle: measure four litres with a three-litre jug and a five-litre jug.

use statewalk::{Search, SearchProblem, Successors};

struct Jugs;

impl SearchProblem for Jugs {
    type State = (u8, u8);
    type Action = &'static str;
    type Cost = u32;

    fn start(&self) -> (u8, u8) {
        (0, 0)
    }

    fn is_goal(&self, &(_, large): &(u8, u8)) -> bool {
        large == 4
    }

    fn successors(&self, jugs: &(u8, u8), out: &mut impl Successors<&'static str, (u8, u8), u32>) {
        let (small, large) = *jugs;
        let (to_large, to_small) = (small.min(5 - large), large.min(3 - small));
        out.step("fill the small jug", (3, large));
        out.step("fill the large jug", (small, 5));
        out.step("empty the small jug", (0, large));
        out.step("empty the large jug", (small, 0));
        out.step("pour small into large", (small - to_large, large + to_large));
        out.step("pour large into small", (small + to_small, large - to_small));
    }
}

fn main() -> Result<(), statewalk::Error> {
    let report = Search::new(&Jugs).solve()?;
    println!("{}", report.outcome);
    report.choice.iter().for_each(|choice| println!("picked {choice}"));
    if let Some(solution) = report.solution() {
        for (action, jugs) in solution.actions().iter().zip(solution.states(&Jugs).skip(1)) {
            println!("{action:<22} {jugs:?}");
        }
    }
    Ok(())
}
