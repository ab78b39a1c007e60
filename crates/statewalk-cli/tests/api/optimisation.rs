//! Maximising, dominance and anytime search.

use statewalk::strategies::{AStar, Cabs};
use statewalk::{
    Cost, Dominance, Error, Fault, Guarantee, Limits, Reward, RewardProblem, Run, Search,
    SearchProblem, Stop, Strategy, WithBound, WithDominance, maximise,
};

struct Earlier;

impl Dominance<u8> for Earlier {
    type Key = ();

    fn key(&self, _: &u8) {}
    fn dominates(&self, one: &u8, other: &u8) -> bool {
        one <= other
    }
}

/// Knows a bound, and nothing else.
struct Bounding;

impl<P: SearchProblem> Strategy<P> for Bounding {
    fn name(&self) -> String {
        "bounding".to_owned()
    }
    fn begin<'p>(&self, problem: &'p P, _: &Limits) -> Result<Run<'p, P>, Error> {
        let run = Run::new(move |monitor| {
            monitor.report_bound(problem.heuristic(&problem.start()));
            Err(Stop::Incomplete.into())
        });
        Ok(run.maximising())
    }
}

#[test]
fn maximising() -> Result<(), Error> {
    let climb: RewardProblem<_, u8, u32, _, _> =
        maximise(0, |&at, out| out.push_if(at < 3, "up", at + 1, 2), |_| true);
    let climb: WithBound<_, _> = climb.with_bound(|&at| 2 * u32::from(3 - at));
    let climb: WithDominance<_, _, _> =
        climb.with_dominance(|at| Earlier.key(at), |a, b| Earlier.dominates(a, b));
    assert!(climb.dominance().is_some_and(|dominance| dominance.dominates(&0, &1)));
    let best = Search::new(&climb).run(Cabs::with_width(2))?.into_solution().unwrap();
    assert_eq!((best.reward(), best.cost(), best.guarantee()), (6, Reward(6), Guarantee::Greatest));
    assert_eq!(Search::new(&climb).run(Bounding)?.best_bound.map(|bound| bound.0), Some(6));
    assert_eq!((u8::LEAST, Reward::<u8>::LEAST), (None, Some(Reward(255))));
    assert_eq!((Reward(2).to_string(), Reward(2) < Reward::default()), ("2".to_owned(), true));
    assert_eq!(
        (Fault::Dominance.to_string(), Cabs::default()),
        ("dominance".into(), Cabs::with_width(1))
    );
    let circle = maximise(0, |&at, out| out.push((), 1 - at, 1), |_| true);
    assert!(matches!(Search::new(&circle).run(AStar), Err(Error::RewardCycle)));
    Ok(())
}

#[test]
fn every_way_to_give_a_reward() -> Result<(), Error> {
    let moves = |&at: &u8, out: &mut statewalk::RewardBatch<'_, (), u8, i32>| match at {
        0 => out.extend([(1, -1), (2, 0)]),
        1 => out.push((), 2, 5),
        2 => {}
        _ => out.fail("no such place"),
    };
    let best = Search::new(&maximise(0, moves, |_| true)).solve()?.into_solution().unwrap();
    assert_eq!(best.reward(), 4);
    assert!(Search::new(&maximise(3, moves, |_| true)).solve().is_err());
    Ok(())
}
