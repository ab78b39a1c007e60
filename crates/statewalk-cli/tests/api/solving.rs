//! Dynamic programming, any solution, and the best one so far.

use statewalk::strategies::DynamicProgramming;
use statewalk::{Error, Reward, Search, SearchProblem, Stats, maximise};

#[test]
fn solving() -> Result<(), Error> {
    let stairs = maximise(
        0_u32,
        |&at, out| {
            out.extend([(at + 1, 1_u32), (at + 2, 3)].into_iter().filter(|step| step.0 <= 4))
        },
        |&at| at == 4,
    );
    let report = Search::new(&stairs).run(DynamicProgramming)?;
    assert_eq!(report.best().map(|best| best.reward()), Some(6));
    assert!(Search::new(&stairs).find_any()?.solution().is_some());
    assert_eq!(Search::new(&stairs).distances()?.cost(&3), Some(Reward(4)));
    let pruned = stairs.with_dominance(|_| (), |a, b| a <= b);
    let Stats { dominated, .. } = Search::new(&pruned).solve()?.stats;
    assert_eq!(dominated, 0);
    Ok(())
}
