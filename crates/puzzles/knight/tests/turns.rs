//! Splicing goes on where it stopped.

use statewalk::{Limits, Outcome, Search, Stop};
use statewalk_knight::{Board, Knight, Splicing};

fn knight(rows: usize, columns: usize) -> Knight {
    Knight::new(Board::new(rows, columns).unwrap(), (0, 0)).unwrap()
}

#[test]
fn turns_of_one_expansion_give_the_tour_of_one_run() {
    let ending = knight(6, 6).ending_at((0, 5)).unwrap();
    for knight in [knight(30, 41), knight(3, 50).closed(), knight(4, 33), ending] {
        let whole = Search::new(&knight).run(Splicing).unwrap();
        let mut search = Search::new(&knight).node_limit(1).begin(Splicing).unwrap();
        let mut turns = (0..=whole.stats.expanded).map(|_| search.resume().unwrap());
        let last = turns.find(|report| report.solution().is_some()).unwrap();
        assert_eq!(last.outcome, whole.outcome);
        assert_eq!(last.stats.expanded, whole.stats.expanded);
    }
}

#[test]
fn a_stop_for_memory_keeps_the_work_so_far() {
    let knight = knight(300, 300);
    let whole = Search::new(&knight).run(Splicing).unwrap();
    let mut search = Search::new(&knight).memory_limit(400_000).begin(Splicing).unwrap();
    assert_eq!(search.resume().unwrap().outcome, Outcome::Stopped(Stop::MemoryLimit(400_000)));
    search.set_limits(Limits::new());
    let report = search.resume().unwrap();
    assert_eq!((report.outcome, report.stats.expanded), (whole.outcome, whole.stats.expanded));
}
